"""A GURPS fight: one second a turn, one manoeuvre a turn, and the defender has a say."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import partial
from typing import Any

from rangecard.core.measures import Length
from rangecard.core.messages import Message, Phrase
from rangecard.core.numerals import Exact
from rangecard.core.spelling import unknown
from rangecard.dice import Chance, dice
from rangecard.systems.attack import Fact
from rangecard.systems.gurps import adjusting, handling, limbs, manoeuvres, say, terms, wounds
from rangecard.systems.gurps.aftermath import certain_death_at
from rangecard.systems.gurps.armour import protection_of
from rangecard.systems.gurps.attack import blast, check_hp_left
from rangecard.systems.gurps.body import location_id
from rangecard.systems.gurps.character import Character, as_shooter, as_target
from rangecard.systems.gurps.defence import base_dodge, effective_dodge
from rangecard.systems.gurps.firing import rapid_fire_bonus, with_strength
from rangecard.systems.gurps.harm import MALFUNCTION_LEVELS, Harm
from rangecard.systems.gurps.hits import blast_radius, fragment_radius
from rangecard.systems.gurps.outcomes import damages
from rangecard.systems.gurps.rules import Rules
from rangecard.systems.gurps.shot import GurpsShot
from rangecard.systems.gurps.size_table import row_for, yards
from rangecard.systems.gurps.state import HEALTH, CharacterOrder, Field, InFight, State
from rangecard.systems.gurps.status import status
from rangecard.systems.gurps.weapon_notation import Burst
from rangecard.systems.turns import Between, Bystander, Engagement, Pace, Plan, Play, Secret, Tells

TIE_BREAK = say("tie_break", "order of turns, for ties")
TACTICS = say(
    "tactics",
    "A unit fires its full rate at the torso, and aims for a second first if it would need less than 8."
    " It reloads when it must, closes in when it cannot hit, and always dodges.",
)
NO_DODGE = say("has_no_dodge", "{name} has no Dodge or Basic Speed, and cannot dodge.")

_ATTACK_ROLL = ("hit", "critical", "critical_miss", "malfunction")
_DODGE_ROLL = ("lands", "hits")
_INJURY = ("injured", "damage", "fatigue", "major_wound", "crippled", "reeling", "zero_hp")
_STEADY_SKILL = 8
_SEEN_ON_THE_TARGET = ("speed", "cover", "covered", "half_covered", "cover_dr", "head_down", "unaware", "visibility")
_SEEN_ON_THE_SHOOTER = ("aim", "shock_now", "posture", "bad_footing", "distraction", "visibility")
_ORDERED = ("mode", "slug", "braced", "close_combat", "in_the_way", "attacked_from")

Engaged = Engagement[Character, State]


class GurpsFight(Play[Character, State]):
    state = State
    order = CharacterOrder
    scene = Field
    unit_of_length = "yd"
    defences = terms.DEFENCES
    effect_fields = wounds.EFFECT_FIELDS
    shooter_fields = ("malfunction", "explosions")
    naming = ("aim_at",)
    tactics = TACTICS
    secrets: Mapping[str, Secret] = {
        # A weapon can carry a skill of its own.
        "skill": Secret((Tells.OWN_SHOTS,), unit=("skill", "bonus", "weapon")),
        "weapons": Secret((Tells.OWN_SHOTS,), unit=("weapon",), state=("ammunition", "stowed")),
        "sm": Secret((Tells.SHOTS_AT,), unit=("sm",)),
        # Shock shows in the lines of its own next shot, and reeling halves its Dodge.
        "hp": Secret(
            (Tells.HARM, Tells.OWN_SHOTS),
            ("hp", "current_hp"),
            ("hp", "injury", "shock", "shock_now", "fresh_injury", "fresh_doubled"),
            spares=_ATTACK_ROLL,
        ),
        "ht": Secret(
            (Tells.HARM,),
            unit=("ht", "will"),
            spares=(*_ATTACK_ROLL, *_DODGE_ROLL, *_INJURY, "knockdown_roll", "death_check"),
        ),
        "dr": Secret(
            (Tells.HARM,),
            unit=("dr", "armour", "body", "hardened", "damage_reduction", "tolerance"),
            spares=(*_ATTACK_ROLL, *_DODGE_ROLL, "affected"),
        ),
        "dodge": Secret((Tells.HARM,), unit=("dodge", "basic_speed"), spares=_ATTACK_ROLL),
    }

    def pace(self, rules: Rules) -> Pace:
        return Pace.BY_UNIT

    def fresh(self, unit: Character, rules: Rules) -> State:
        check_hp_left(unit.current_hp, unit.hp)
        protection_of(GurpsShot.of(**as_target(unit)), rules)
        state = State.of(hp=unit.hp if unit.current_hp is None else unit.current_hp)
        if not unit.usable():
            return state
        place = unit.usual_weapon()
        return state.but(weapon=place, ammunition=handling.loaded(unit.weapon[place]), committed=len(unit.weapon) == 1)

    def adjusted(self, before: InFight, after: InFight, rules: Rules) -> State:
        return adjusting.adjusted(before, after)

    def doubts(self, fighter: InFight, rules: Rules) -> list[Message]:
        return list(adjusting.doubts(fighter))

    def in_plain_sight(self, unit: Character, redacted: Character) -> Character:
        return redacted.but(body=unit.body.without_armour()) if unit.body and not redacted.body else redacted

    def check(self, form: State | Field, rules: Rules) -> None:
        for field in ("covered", "half_covered") if isinstance(form, State) else ():
            for name in getattr(form, field):
                if location_id(name) not in (*terms.LOCATIONS, *rules.locations) or location_id(name) == terms.RANDOM:
                    raise unknown(name, rules.locations).at(field=field)

    def shooter_view(self, fighter: InFight, rules: Rules) -> Hashable:
        state = fighter.state
        seen = tuple(getattr(state, name) for name in _SEEN_ON_THE_SHOOTER)
        return seen, _few_shots_left(fighter), limbs.lacks_weapon_arm(state)

    def target_view(self, fighter: InFight, rules: Rules) -> Hashable:
        state = fighter.state
        seen = tuple(getattr(state, name) for name in _SEEN_ON_THE_TARGET)
        return seen, state.hp, state.posture, state.stunned, state.manoeuvre

    def out(self, fighter: InFight, rules: Rules) -> Phrase | None:
        full, state = fighter.unit.hp, fighter.state
        if full is not None and state.hp is not None and state.hp <= certain_death_at(full, rules):
            return HEALTH["dead"]
        return None if state.condition == "conscious" else HEALTH[state.condition]

    def status(self, fighter: InFight, rules: Rules) -> list[Fact]:
        return list(status(fighter, rules))

    def initiative(self, fighter: InFight, rules: Rules) -> Chance[tuple[Exact, ...]]:
        unit, usual = fighter.unit, rules.play
        speed = usual.basic_speed if unit.basic_speed is None else unit.basic_speed
        return dice(1, 6, TIE_BREAK).map(lambda face: (speed, usual.dx if unit.dx is None else unit.dx, face))

    def begin_turn(self, fighter: InFight, rules: Rules) -> Chance[State]:
        return wounds.turn_begun(fighter, rules)

    def plan(self, fighter: InFight, order: CharacterOrder, rules: Rules) -> Plan[State]:
        return manoeuvres.plan(fighter, order, rules)

    def shot(self, engagement: Engaged, rules: Rules) -> GurpsShot:
        order, state = engagement.order, engagement.shooter.state
        return GurpsShot.of(
            **_weapon_figures(engagement, rules),
            **_target_figures(engagement.target, engagement.defence),
            **{name: getattr(order, name) for name in _ORDERED},
            off_hand=order.off_hand or _uses_off_hand(engagement),
            light=engagement.scene.light,
            darkness=engagement.scene.darkness,
            manoeuvre=order.manoeuvre or "attack",
            location=order.location or "torso",
            aim=state.aim,
            shock=state.shock_now,
            posture=state.posture,
            bad_footing=state.bad_footing,
            distraction=state.distraction,
            attacker_unseen=state.visibility != "seen",
        )

    def can_defend(self, engagement: Engaged, rules: Rules) -> bool:
        return effective_dodge(self.shot(engagement, rules), rules) is not None

    def can_escape(self, effect: Harm, engagement: Engaged, bystander: Bystander, rules: Rules) -> bool:
        diving = _blasts(effect, engagement, [bystander._replace(defence="dodge_and_drop")], rules)
        return any(effective_dodge(near, rules) is not None for _, near in diving)

    def lacks_defence(self, fighter: InFight, rules: Rules) -> Message | None:
        unit = fighter.unit
        dodge = base_dodge(unit.dodge, unit.basic_speed, unit.combat_reflexes, rules)
        return NO_DODGE(name=unit.name) if dodge is None else None

    def land(self, effect: Harm, engagement: Engaged, state: State, rules: Rules) -> State:
        return wounds.harmed(engagement.target.unit, state, effect, engagement.defence == "dodge_and_drop", rules)

    def spend(self, effect: Harm, engagement: Engaged, state: State, rules: Rules) -> State:
        place, shells = engagement.strike.detail
        return handling.fired(
            engagement.shooter.unit.weapon[place], state, shells, MALFUNCTION_LEVELS[effect.malfunction]
        )

    def spill(
        self, effect: Harm, engagement: Engaged, bystanders: Iterable[Bystander], rules: Rules
    ) -> Iterator[tuple[Bystander, Chance[State]]]:
        for bystander, near in _blasts(effect, engagement, bystanders, rules):
            fighter = bystander.fighter
            harmed = partial(wounds.harmed, fighter.unit, fighter.state, dropped_to_dodge=True, rules=rules)
            yield bystander, blast(near, effect.explosions, rules).map(harmed)

    def end_turn(self, fighter: InFight, rules: Rules) -> Chance[State]:
        return wounds.turn_ended(fighter, rules)

    def tactic(self, fighter: InFight, enemy: InFight, between: Between, rules: Rules) -> dict[str, Any]:
        unit, state = fighter.unit, fighter.state
        weapon = unit.weapon[state.weapon] if unit.weapon else None
        skill = unit.skill_with(weapon) if weapon else None
        if weapon is None or skill is None or state.stunned or state.loses_turn or handling.is_broken(state):
            return {"hold": True}
        if limbs.too_few_hands(weapon, state):
            return {"hold": True}
        most = weapon.rof.modes[0].most if weapon.rof else Burst(1)
        shots = min(most.shells, state.ammunition or most.shells) * (most.pellets or 1)
        skill += sum(bonus.value for bonus in unit.bonus + weapon.bonus) + (enemy.unit.sm or 0)
        skill += rapid_fire_bonus(shots, rules) - row_for(between.along_ground, rules)
        reach = weapon.range and yards(weapon.range.lengths(weapon.rated_st or unit.st or 1)[2], rules)
        if (reach and between.along_ground > reach) or skill + (weapon.acc or 0) < rules.success.least_skill:
            return {"hold": True, "toward": True}
        return {"shots": Burst(most.shells), "aim": int(skill < _STEADY_SKILL and bool(weapon.acc)), "as_needed": True}

    def in_units(self, measure: Length) -> Fraction:
        """On the map a metre is always a yard."""
        return measure.paces if measure.unit else Fraction(measure.amount)


def _blasts(
    effect: Harm, engagement: Engaged, bystanders: Iterable[Bystander], rules: Rules
) -> Iterator[tuple[Bystander, GurpsShot]]:
    """Each shot that lands goes off where the target stands."""
    if not effect.explosions:
        return
    shot = GurpsShot.of(**_weapon_figures(engagement, rules))
    charges = [with_strength(damage, shot, rules) or damage for damage in damages(shot)]
    radius = max((reach(charge, rules) for charge in charges for reach in (blast_radius, fragment_radius)), default=0)
    for bystander in bystanders:
        if (distance := max(1, bystander.from_target.straight)) <= radius:
            figures = _target_figures(bystander.fighter, bystander.defence)
            yield bystander, shot.but(**figures, blast_distance=Length(distance, "yd"))


def _weapon_figures(engagement: Engaged, rules: Rules) -> dict[str, Any]:
    shooter, order, between = engagement.shooter, engagement.order, engagement.between
    place, shells = engagement.strike.detail
    figures = as_shooter(shooter.unit, shooter.unit.weapon[place], rules) | shooter.unit.riders_named(order.weapon[1:])
    figures["bonus"] += order.bonus
    shots = Burst(shells, order.shots.pellets if order.shots else None)
    return figures | {
        "range": Length(between.along_ground, "yd"),
        "height": Length(between.height, "yd") if between.height else None,
        "shots": shots,
        "ammunition": _few_shots_left(shooter),
        "in_fight": True,
    }


def _uses_off_hand(engagement: Engaged) -> bool:
    shooter = engagement.shooter
    return limbs.lacks_weapon_arm(shooter.state) and not shooter.unit.weapon[engagement.strike.detail.weapon].innate


def _few_shots_left(shooter: InFight) -> int | None:
    """What is left changes a shot only when a full-auto weapon has less than its rate."""
    left, weapons = shooter.state.ammunition, shooter.unit.weapon
    rate = weapons[shooter.state.weapon].rof if weapons else None
    short = left is not None and rate and any(mode.full_auto and left < mode.most.shells for mode in rate.modes)
    return left if short else None


def _target_figures(target: InFight, defence: str | None) -> dict[str, Any]:
    unit, state = target.unit, target.state
    known = unit.hp is not None and state.hp is not None
    return as_target(unit) | {
        **{name: getattr(state, name) for name in _SEEN_ON_THE_TARGET},
        "hp": unit.hp if known else None,
        "current_hp": min(state.hp or 0, unit.hp or 0) if known else None,
        "target_posture": state.posture,
        "target_stunned": state.stunned,
        "all_out_defence": state.manoeuvre == "all_out_defence",
        "defence": "none" if state.manoeuvre == "all_out_attack" else defence if defence in terms.DEFENCES else "dodge",
    }


PLAY = GurpsFight()
