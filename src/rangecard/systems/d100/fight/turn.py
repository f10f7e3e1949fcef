"""A d100 fight: a turn at a time, in the order of initiative."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from rangecard.core.messages import Message, Phrase
from rangecard.core.numerals import Exact
from rangecard.dice import Chance, dice, shared
from rangecard.systems.attack import Fact
from rangecard.systems.d100 import say
from rangecard.systems.d100.fight import adjustments, effects, tactics
from rangecard.systems.d100.fight.actions import Turn
from rangecard.systems.d100.fight.engagement import Engagement, bystander_of, exchange_in, place_of
from rangecard.systems.d100.forms.attack import shot_of
from rangecard.systems.d100.forms.shot import D100Shot
from rangecard.systems.d100.model.carried import attacker_with, carried_by, shoot_with
from rangecard.systems.d100.model.character import Character
from rangecard.systems.d100.model.exchange import AT_NO_RANGE, Exchange
from rangecard.systems.d100.model.names import CHARACTERISTICS, LOCATIONS, suppresses
from rangecard.systems.d100.model.order import DEFENCES, TurnOrder
from rangecard.systems.d100.model.outcome import CONDITIONS, Outcome
from rangecard.systems.d100.model.settings import Rules
from rangecard.systems.d100.model.state import Battlefield, InFight, State
from rangecard.systems.d100.report.questions import attack_of
from rangecard.systems.d100.report.status import status_of
from rangecard.systems.d100.rules.bystanders import Exposure, can_dodge, exposed_to, exposures
from rangecard.systems.d100.rules.ranged import ways_to_shoot
from rangecard.systems.d100.rules.skills import dodge_of
from rangecard.systems.turns import Between, Bystander, Pace, Plan, Play, Secret, Tells

INITIATIVE = say("initiative", "initiative")
DEAD = say("out_dead", "dead")
DOWN = say("out_down", "down with critical damage")
NO_DODGE = say("no_dodge", "{name} cannot dodge, as its {characteristic} is not given.")
IN_SMOKE = say("in_smoke", "In smoke for {count} round.", "In smoke for {count} rounds.")

# The questions and amounts that are settled before each of the defender's figures comes into an attack.
_BEFORE_THE_DEFENDER = ("direct", "jam", "overheat")
_BEFORE_THE_DODGE = (*_BEFORE_THE_DEFENDER, "hit", "pinned", "others_hit")
_BEFORE_ARMOUR = (*_BEFORE_THE_DODGE, "lands", "hits", *LOCATIONS.terms, "fury", "burning", "snared")
_BEFORE_WOUNDS = (*_BEFORE_ARMOUR, "damaged", "damage", "others_damage", *CONDITIONS)


class D100Fight(Play[Character, State]):
    state = State
    order = TurnOrder
    scene = Battlefield
    defences = DEFENCES
    tactics = tactics.TACTICS
    attack = staticmethod(attack_of)
    shooter_fields = (
        *("rounds", "jam", "overheat", "recharges", "leaves_hand", "fate", "backfire"),
        *("landing", "bursts", "strays", "smoke"),
    )
    effect_fields = (
        *shooter_fields,
        *("hits", "reacted", "target_fate", "injury", "dead", "cover_lost", "corroded"),
        *(*CONDITIONS, "snare_rating", "toxic_rating", "crippling_rating"),
    )
    secrets: Mapping[str, Secret] = {
        # The number against a spray is the target's own Agility.
        "characteristics": Secret(
            tuple(Tells), unit=("characteristics", "unnatural", "skills", "bonus"), spares=_BEFORE_THE_DEFENDER
        ),
        "weapons": Secret(
            (Tells.OWN_SHOTS,), ("weapon", "grenades"), ("ready", "ammo", "jammed", "cooling", "reloading")
        ),
        "wounds": Secret(
            (Tells.HARM,), unit=("wounds",), state=("damage",), spares=_BEFORE_WOUNDS, in_shot=("damage_taken",)
        ),
        "armour": Secret(
            (Tells.HARM,), unit=("armour", "sealed"), state=("armour_lost",), spares=_BEFORE_ARMOUR, in_shot=("sealed",)
        ),
        "size": Secret((Tells.SHOTS_AT,), unit=("size",)),
        # A dodge is rerolled only while there is a fate point left.
        "fate": Secret((Tells.HARM,), unit=("fate",), state=("fate",), spares=_BEFORE_THE_DODGE),
    }

    # Joining the fight, and the game master's changes.

    def pace(self, rules: Rules) -> Pace:
        return Pace.BY_UNIT

    def fresh(self, unit: Character, rules: Rules) -> State:
        ready = next((it.name for it in carried_by(unit) if it.weapon and it.can_fire(rules)), None)
        return State.of(fate=unit.fate or 0, ready=ready, ammo=adjustments.full_loads(unit))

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
        return status_of(fighter, rules)

    def adjusted(self, before: InFight, after: InFight, rules: Rules) -> State:
        return adjustments.adjusted(before, after, rules)

    def adjusted_order(self, order: TurnOrder, before: Character, after: Character, rules: Rules) -> TurnOrder:
        return adjustments.adjusted_order(order, before, after, rules)

    def doubts(self, fighter: InFight, rules: Rules) -> Iterator[Message]:
        return adjustments.doubts(fighter, rules)

    # A turn.

    def begin_turn(self, fighter: InFight, rules: Rules) -> Chance[State]:
        return effects.turn_begun(fighter, rules)

    def plan(self, fighter: InFight, order: TurnOrder, rules: Rules) -> Plan[State]:
        return Turn(fighter, order, rules).plan()

    def moved(self, fighter: InFight, distance: Exact, rules: Rules) -> State:
        state = fighter.state
        if not distance:
            return state.but(running=False) if state.running else state
        return state.but(braced=False, cover=0) if state.braced or state.cover else state

    def exchange(self, engagement: Engagement, rules: Rules) -> Exchange:
        return exchange_in(engagement, rules)

    def shot(self, engagement: Engagement, rules: Rules) -> D100Shot:
        return shot_of(exchange_in(engagement, rules))

    def can_defend(self, engagement: Engagement, rules: Rules) -> bool:
        return engagement.target.state.can_react and dodge_of(engagement.target.unit, rules) is not None

    def lacks_defence(self, fighter: InFight, rules: Rules) -> Message | None:
        if dodge_of(fighter.unit, rules) is not None:
            return None
        return NO_DODGE(name=fighter.unit.name, characteristic=CHARACTERISTICS(rules.skills["dodge"].uses))

    def land(self, effect: Outcome, engagement: Engagement, state: State, rules: Rules) -> State:
        state = effects.after_being_attacked(state, effect)
        return effects.in_smoke(state, effect.smoke) if effect.smoke and effect.hits else state

    def spend(self, effect: Outcome, engagement: Engagement, state: State, rules: Rules) -> State:
        return effects.after_attacking(state, effect, engagement.strike.detail)

    def spill(
        self, effect: Outcome, engagement: Engagement, bystanders: Iterable[Bystander], rules: Rules
    ) -> Iterable[tuple[Bystander, Chance[State]]]:
        if effect.backfire:
            own = (other for other in bystanders if other.fighter.unit is engagement.shooter.unit)
            return [(other, effects.after_backfire(other.fighter, effect.backfire, rules)) for other in own]
        reached = _reached(effect, engagement, bystanders, rules)
        return [(other, _spilled_on(other, exposure, engagement, rules)) for other, exposure in reached]

    def can_escape(self, effect: Outcome, engagement: Engagement, bystander: Bystander, rules: Rules) -> bool:
        willing = bystander_of(bystander._replace(defence="dodge"), engagement, rules)
        reached = _reached(effect, engagement, engagement.others(), rules)
        return any(it.fighter.unit is bystander.fighter.unit and can_dodge(how, willing, rules) for it, how in reached)

    def end_turn(self, fighter: InFight, rules: Rules) -> Chance[State]:
        return effects.turn_ended(fighter, rules)

    def end_round(self, fighter: InFight, rules: Rules) -> State:
        return effects.round_ended(fighter.state)

    # Duels and simulations.

    def tactic(self, fighter: InFight, enemy: InFight, between: Between, rules: Rules) -> dict[str, Any]:
        return tactics.tactic(fighter, enemy.unit, between.straight, rules)

    def shooter_view(self, fighter: InFight, rules: Rules) -> Hashable:
        state = fighter.state
        # A clip that holds more than any one attack spends is as good as full.
        rounds = min(state.ammo.get(state.ready or "", 0), _most_rounds(fighter.unit, state.ready, rules))
        return state.ready, rounds, state.aim, state.pinned, state.braced, state.in_melee, bool(state.smoke)

    def target_view(self, fighter: InFight, rules: Rules) -> Hashable:
        state = fighter.state
        exposure = (state.unaware, bool(state.stunned), state.prone, state.running, state.in_melee, state.is_helpless)
        protection = (state.armour_lost, state.cover, state.covered, bool(state.smoke), state.can_react)
        return state.damage, bool(state.fate), exposure, protection


def _reached(
    outcome: Outcome, engagement: Engagement, bystanders: Iterable[Bystander], rules: Rules
) -> Sequence[tuple[Bystander, Exposure]]:
    pins = suppresses(engagement.order.mode) and not (outcome.jam or outcome.overheat)
    if not (outcome.bursts or outcome.smoke or pins):
        return ()
    others = list(bystanders)
    places = [place_of(other, engagement) for other in others]
    return [(others[at], it) for at, it in exposures(outcome, exchange_in(engagement, rules), places, rules).items()]


def _spilled_on(other: Bystander, exposure: Exposure, engagement: Engagement, rules: Rules) -> Chance[State]:
    outcome, smoke = exposed_to(exposure, bystander_of(other, engagement, rules), rules), exposure.smoke
    after = outcome.map(lambda it: effects.after_being_attacked(other.fighter.state, it))
    return after.map(lambda it: effects.in_smoke(it, smoke)).note(lambda _: IN_SMOKE(count=smoke)) if smoke else after


@shared
def _most_rounds(unit: Character, weapon: str | None, rules: Rules) -> int:
    held = [it for it in carried_by(unit) if it.name == weapon and it.weapon]
    ways = (ways_to_shoot(attacker_with(unit, it), shoot_with(unit, it, rules), AT_NO_RANGE, rules) for it in held)
    return max((declared.firing.rounds for each in ways for _, declared in each), default=0)


PLAY = D100Fight()
