"""A d100 fight: a turn at a time, in the order of initiative."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from math import prod
from typing import Any

from rangecard.core.measures import Length
from rangecard.core.messages import Message, Phrase
from rangecard.core.numerals import Exact
from rangecard.dice import Chance, dice
from rangecard.systems.attack import Fact
from rangecard.systems.d100 import adjustments, say, spillover, suffering, tactics
from rangecard.systems.d100.actions import Turn, as_ordered, gun_in
from rangecard.systems.d100.assumptions import class_of
from rangecard.systems.d100.character import Character, Weapon
from rangecard.systems.d100.criticals import level_at
from rangecard.systems.d100.description import LABELS, armour_told
from rangecard.systems.d100.gun import THROWN, Gun, gun_of
from rangecard.systems.d100.names import CHARACTERISTICS, LOCATIONS
from rangecard.systems.d100.records import Harm
from rangecard.systems.d100.results import CONDITIONS, OUTCOMES
from rangecard.systems.d100.rules import Rules
from rangecard.systems.d100.shot import AIMS, D100Shot
from rangecard.systems.d100.skills import dodge_of
from rangecard.systems.d100.standing import DEFENCES, Battlefield, InFight, Standing, TurnOrder
from rangecard.systems.d100.units import Arm, arms_of, as_target, can_fire
from rangecard.systems.turns import Between, Bystander, Engagement, Pace, Plan, Play, Secret, Tells

INITIATIVE = say("initiative", "initiative")
DEAD = say("out_dead", "dead")
DOWN = say("out_down", "down with critical damage")
OUT_OF = say("out_of", "{left}/{full}")
ROUNDS_IN = say("rounds_in", "{weapon} {rounds}")
NO_DODGE = say("no_dodge", "{name} cannot dodge, as its {characteristic} is not given.")

Engaged = Engagement[Character, Standing]

_TARGET_STATES = ("unaware", "stunned", "prone", "running")
_SHOWN_ANOTHER_WAY = ("damage", "dead", "armour_lost", "ammo", "aim", "cooling", "covered", "under_fire")
_LINGERING = ("snared", "poisoned", "crippled")
_BEFORE_THE_DEFENDER = ("direct", "jam", "overheat")
_BEFORE_THE_DODGE = (*_BEFORE_THE_DEFENDER, "hit", "pinned", "others_hit")
_BEFORE_ARMOUR = (*_BEFORE_THE_DODGE, "lands", "hits", *LOCATIONS.terms, "fury", "burning", "snared")
_BEFORE_WOUNDS = (*_BEFORE_ARMOUR, "damaged", "damage", "others_damage", *CONDITIONS)


class D100Fight(Play[Character, Standing]):
    state = Standing
    order = TurnOrder
    scene = Battlefield
    defences = DEFENCES
    tactics = tactics.TACTICS
    effect_fields = (
        *("hits", "damage", "dead", "cover_lost", "corroded", "smoke", "reacted", "target_fate"),
        *("stunned", "hallucinating", "fatigue", "prone", "burning", "pinned", *_LINGERING),
        *("rounds", "jam", "overheat", "fate", "backfire", "landing", "bursts", "strays"),
    )
    shooter_fields = ("rounds", "jam", "overheat", "fate", "backfire", "landing", "bursts", "strays", "smoke")
    secrets: Mapping[str, Secret] = {
        # The number against a spray is the target's own Agility.
        "characteristics": Secret(
            tuple(Tells), unit=("characteristics", "unnatural", "skills", "bonus"), spares=_BEFORE_THE_DEFENDER
        ),
        "weapons": Secret(
            (Tells.OWN_SHOTS,), ("weapon", "grenades"), ("ready", "ammo", "jammed", "cooling", "reloading")
        ),
        "wounds": Secret((Tells.HARM,), unit=("wounds",), state=("damage",), spares=_BEFORE_WOUNDS),
        "armour": Secret((Tells.HARM,), unit=("armour", "sealed"), state=("armour_lost",), spares=_BEFORE_ARMOUR),
        "size": Secret((Tells.SHOTS_AT,), unit=("size",)),
        # A dodge is rerolled only while there is a fate point left.
        "fate": Secret((Tells.HARM,), unit=("fate",), state=("fate",), spares=_BEFORE_THE_DODGE),
    }

    def pace(self, rules: Rules) -> Pace:
        return Pace.BY_UNIT

    def fresh(self, unit: Character, rules: Rules) -> Standing:
        arms = arms_of(unit.weapon, unit.grenades)
        return Standing.of(
            fate=unit.fate or 0,
            ready=next((arm.name for arm in arms if arm.weapon and can_fire(arm, rules)), None),
            ammo=adjustments.full_loads(unit),
        )

    def adjusted(self, before: InFight, after: InFight, rules: Rules) -> Standing:
        return adjustments.adjusted(before, after, rules)

    def adjusted_order(self, order: TurnOrder, before: Character, after: Character, rules: Rules) -> TurnOrder:
        return adjustments.adjusted_order(order, before, after, rules)

    def doubts(self, fighter: InFight, rules: Rules) -> Iterator[Message]:
        return adjustments.doubts(fighter, rules)

    def initiative(self, fighter: InFight, rules: Rules) -> Chance[tuple[Exact, ...]]:
        bonus, agility = fighter.unit.bonus_of("AG"), fighter.unit.score("AG") or 0
        added = rules.play.agility_bonus if bonus is None else bonus
        return dice(1, rules.play.initiative_die, INITIATIVE).map(lambda face: (face + added, agility))

    def out(self, fighter: InFight, rules: Rules) -> Phrase | None:
        unit, state = fighter.unit, fighter.state
        if state.dead:
            return DEAD
        level = rules.play.minor_out_at_critical if unit.minor else rules.play.out_at_critical
        return DOWN if level and unit.wounds is not None and state.damage - unit.wounds >= level else None

    def status(self, fighter: InFight, rules: Rules) -> list[Fact]:
        return [*_health(fighter, rules), *_weapons(fighter), *_conditions(fighter.state)]

    def begin_turn(self, fighter: InFight, rules: Rules) -> Chance[Standing]:
        return suffering.turn_begun(fighter, rules)

    def plan(self, fighter: InFight, order: TurnOrder, rules: Rules) -> Plan[Standing]:
        return Turn(fighter, order, rules).plan()

    def moved(self, fighter: InFight, distance: Exact, rules: Rules) -> Standing:
        state = fighter.state
        if not distance:
            return state.but(running=False) if state.running else state
        return state.but(braced=False, cover=0) if state.braced or state.cover else state

    def shot(self, engagement: Engaged, rules: Rules) -> D100Shot:
        shooter, target, metres = engagement.shooter, engagement.target, engagement.between.straight
        arm, mine, theirs = _arm(engagement), shooter.state, target.state
        own = as_ordered(shooter.unit, arm, engagement.order, rules)
        hindrances = {
            "pinned": mine.pinned,
            "unbraced": own.get("class_") == "heavy" and not mine.braced,
            "off_hand": engagement.order.off_hand,
        }
        engaged = mine.in_melee and theirs.in_melee and metres <= rules.range.point_blank
        states = {name: getattr(theirs, name) for name in _TARGET_STATES}
        states |= {"in_melee": theirs.in_melee and not engaged, "helpless": theirs.is_helpless}
        dodges = theirs.can_react and engagement.defence != "none"
        own |= as_target(target.unit, rules) | {
            "range": Length(metres, "m"),
            "aim": mine.aim,
            "ammo": min(mine.ammo[arm.name], 100_000) if arm.weapon and arm.name in mine.ammo else None,
            "shooter_state": (*own.get("shooter_state", ()), *(name for name, holds in hindrances.items() if holds)),
            "target_state": tuple(name for name, holds in states.items() if holds),
            "engaged": engaged,
            "light": engagement.scene.light + (("smoke",) if mine.smoke or theirs.smoke else ()),
            "cover": str(theirs.cover) if theirs.cover else None,
            "covered": theirs.covered,
            "armour": suffering.armour_of(target),
            "damage_taken": theirs.damage or 0,
            "target_fate": dodges and engagement.defence == "fate" and bool(theirs.fate),
        }
        shot = D100Shot.of(**own if dodges else own | {"dodge": None})
        if not _suppresses(engagement):
            return shot
        return shot.but(
            crowd=len(spillover.in_the_arc(engagement.others(), shooter, metres, gun_of(shot, rules), rules))
        )

    def can_defend(self, engagement: Engaged, rules: Rules) -> bool:
        return engagement.target.state.can_react and dodge_of(engagement.target.unit, rules) is not None

    def can_escape(self, effect: Harm, engagement: Engaged, bystander: Bystander, rules: Rules) -> bool:
        if not (effect.bursts or effect.strays):
            return False
        others, metres, gun = list(engagement.others()), engagement.between.straight, self._gun(engagement, rules)
        return spillover.can_escape(effect, bystander, others, engagement.shooter, metres, gun, rules)

    def lacks_defence(self, fighter: InFight, rules: Rules) -> Message | None:
        if dodge_of(fighter.unit, rules) is not None:
            return None
        return NO_DODGE(name=fighter.unit.name, characteristic=CHARACTERISTICS(rules.skills["dodge"].uses))

    def land(self, effect: Harm, engagement: Engaged, state: Standing, rules: Rules) -> Standing:
        lingers = effect.snared or effect.poisoned or effect.crippled
        state = suffering.harmed(state, effect, self._gun(engagement, rules).blow.effects if lingers else ())
        return spillover.smoked(state, effect) if effect.smoke and effect.hits else state

    def spend(self, effect: Harm, engagement: Engaged, state: Standing, rules: Rules) -> Standing:
        arm = _arm(engagement)
        changes: dict[str, Any] = {"aim": "none", "fate": state.fate - effect.fate}
        if arm.name in state.ammo:
            changes["ammo"] = state.ammo.but(arm.name, max(0, state.ammo[arm.name] - effect.rounds))
        thrown = arm.weapon is None or class_of(arm.weapon, rules) in THROWN
        if thrown or (effect.overheat and rules.readings.overheat == "drop"):
            changes["ready"] = None
        if effect.jam and not thrown:
            changes["jammed"] = (*state.jammed, arm.name)
        recharges = arm.weapon and any(quality.id == "recharge" for quality in arm.weapon.qualities)
        if effect.overheat or recharges or engagement.order.maximal:
            changes["cooling"] = state.cooling.but(arm.name, 2)  # This round's end, and the next one's.
        return state.but(**changes)

    def spill(
        self, effect: Harm, engagement: Engaged, bystanders: Iterable[Bystander], rules: Rules
    ) -> Iterable[tuple[Bystander, Chance[Standing]]]:
        shooter, metres = engagement.shooter, engagement.between.straight
        if effect.backfire:
            own = (other for other in bystanders if other.fighter.unit is shooter.unit)
            return [(other, spillover.burnt(other.fighter, effect, rules)) for other in own]
        if effect.bursts or effect.smoke or (_suppresses(engagement) and not (effect.jam or effect.overheat)):
            return spillover.spilled(effect, list(bystanders), shooter, metres, self._gun(engagement, rules), rules)
        return ()

    def end_turn(self, fighter: InFight, rules: Rules) -> Chance[Standing]:
        return suffering.turn_ended(fighter, rules)

    def end_round(self, fighter: InFight, rules: Rules) -> Standing:
        return suffering.round_ended(fighter.state)

    def tactic(self, fighter: InFight, enemy: InFight, between: Between, rules: Rules) -> dict[str, Any]:
        return tactics.tactic(fighter, between.straight, rules)

    def shooter_view(self, fighter: InFight, rules: Rules) -> Hashable:
        state = fighter.state
        held = [arm.weapon for arm in arms_of(fighter.unit.weapon, fighter.unit.grenades) if arm.name == state.ready]
        rounds = min(state.ammo.get(state.ready or "", 0), _most_rounds(held[0], rules)) if held and held[0] else None
        return state.ready, rounds, state.aim, state.pinned, state.braced, state.in_melee, bool(state.smoke)

    def target_view(self, fighter: InFight, rules: Rules) -> Hashable:
        state = fighter.state
        exposure = (state.unaware, bool(state.stunned), state.prone, state.running, state.in_melee, state.is_helpless)
        protection = (state.armour_lost, state.cover, state.covered, bool(state.smoke), state.can_react)
        return state.damage, bool(state.fate), exposure, protection

    def _gun(self, engagement: Engaged, rules: Rules) -> Gun:
        return gun_in(engagement.shooter.unit, _arm(engagement), engagement.order, rules)


def _arm(engagement: Engaged) -> Arm:
    unit = engagement.shooter.unit
    return next(arm for arm in arms_of(unit.weapon, unit.grenades) if arm.name == engagement.strike.detail)


def _most_rounds(weapon: Weapon, rules: Rules) -> int:
    """No fewer than any one attack with it spends: a clip that holds more is as good as full."""
    factors = {"storm": 2, "twin_linked": 2, "maximal": rules.qualities.maximal.ammunition}
    rate = max(1, weapon.rof.semi or 0, weapon.rof.full or 0) if weapon.rof else 1
    return rate * prod(factors.get(quality.id, 1) for quality in weapon.qualities)


def _suppresses(engagement: Engaged) -> bool:
    return (engagement.order.mode or "").startswith("suppress")


def _label(field: str) -> Message | Phrase:
    return next(offered.flag.label for offered in Standing.fields() if offered.name == field)


def _health(fighter: InFight, rules: Rules) -> Iterator[Fact]:
    unit, state = fighter.unit, fighter.state
    if state.damage is not None:
        if unit.wounds is not None:
            left = max(0, unit.wounds - state.damage)
            level = level_at(unit.wounds - state.damage, rules)
            yield Fact("wounds", LABELS["wounds"], left, OUT_OF(left=left, full=unit.wounds))
            yield Fact("critical_level", OUTCOMES["critical_level"], level, shown=bool(level))
        yield Fact("damage", _label("damage"), state.damage, shown=unit.wounds is None and bool(state.damage))
    if state.armour_lost is not None and (armour := suffering.armour_of(fighter)):
        yield Fact("armour", LABELS["armour"], dict(armour), armour_told(armour), shown=any(state.armour_lost.values()))


def _weapons(fighter: InFight) -> Iterator[Fact]:
    unit, state = fighter.unit, fighter.state
    if state.ammo is not None:
        labels = {arm.name: arm.label for arm in arms_of(unit.weapon, unit.grenades)}
        loads = tuple(ROUNDS_IN(weapon=labels.get(name, name), rounds=rounds) for name, rounds in state.ammo.items())
        yield Fact("ammo", _label("ammo"), dict(state.ammo), loads, shown=bool(loads))
        yield Fact("cooling", _label("cooling"), tuple(state.cooling), shown=bool(state.cooling))
    yield Fact("aim", AIMS[state.aim], state.aim, True, shown=state.aim != "none")


def _conditions(state: Standing) -> Iterator[Fact]:
    for field in Standing.fields():
        value = getattr(state, field.attribute)
        secret = value is None and field.default is not None
        if field.name not in _SHOWN_ANOTHER_WAY and not secret:
            rated = field.name in ("snared", "poisoned") and value is not None
            yield Fact(field.name, field.flag.label, value, rated or None, shown=rated or bool(value))


PLAY = D100Fight()
