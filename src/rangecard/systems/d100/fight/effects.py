"""What an attack's outcome does to each character's state, and the fire, poison and pinning that go on afterwards."""

from rangecard.core.messages import Message
from rangecard.dice import Chance, certain
from rangecard.systems.d100 import say
from rangecard.systems.d100.model.character import Character
from rangecard.systems.d100.model.names import LOCATIONS
from rangecard.systems.d100.model.outcome import Outcome, Wound, after_note
from rangecard.systems.d100.model.scores import NONE, Scores
from rangecard.systems.d100.model.settings import Rules
from rangecard.systems.d100.model.state import MOST, InFight, State, armour_of
from rangecard.systems.d100.rules.conditions import AGAINST
from rangecard.systems.d100.rules.critical_damage import Life, wounded
from rangecard.systems.d100.rules.tests import characteristic_test

FIRE = say("fire", "fire")
POISON = say("poison", "poison")
TAKES = say("takes", "Takes {damage} damage.")
UNPINNED = say("unpinned", "No longer pinned.")


def after_attacking(state: State, outcome: Outcome, weapon: str) -> State:
    state = state.but(aim="none", fate=state.fate - outcome.fate)
    if weapon in state.ammo:
        state = state.but(ammo=state.ammo.but(weapon, max(0, state.ammo[weapon] - outcome.rounds)))
    if outcome.leaves_hand:
        state = state.but(ready=None)
    elif outcome.jam:
        state = state.but(jammed=(*state.jammed, weapon))
    if outcome.overheat or outcome.recharges:
        state = state.but(cooling=state.cooling.but(weapon, 2))  # This round's end, and the next one's.
    return state


def after_backfire(fighter: InFight, damage: int, rules: Rules) -> Chance[State]:
    """An overheated weapon that is not dropped burns the arm that holds it."""
    armour = (armour_of(fighter) or NONE).get("right_arm", 0)
    wound = Wound("arm", max(0, damage - armour - (fighter.unit.bonus_of("T") or 0)))
    return after_wound(fighter.unit, fighter.state, wound, "E", rules)


def after_being_attacked(state: State, outcome: Outcome) -> State:
    if outcome.reacted:
        state = state.but(reacted=True, aim="none", fate=state.fate - outcome.target_fate)
    if outcome.injury:
        state = state.but(damage=min(MOST, state.damage + outcome.injury), dead=state.dead or outcome.dead)
    if outcome.cover_lost:
        state = state.but(cover=max(0, state.cover - outcome.cover_lost))
    if outcome.corroded:
        lost = {at: state.armour_lost.get(at, 0) for at in LOCATIONS.terms}
        for at, points in outcome.corroded:
            lost[at] = min(1000, lost[at] + points)
        state = state.but(armour_lost=Scores(lost))
    if any(outcome.conditions.values()):
        state = _afflicted(state, outcome)
    return state.but(under_fire=True) if state.pinned and not state.under_fire else state


def in_smoke(state: State, rounds: int) -> State:
    return state.but(smoke=min(MOST, max(state.smoke, rounds)))


def after_wound(unit: Character, state: State, wound: Wound, type: str, rules: Rules) -> Chance[State]:
    """Injury that is not a hit, with whatever critical damage it does."""
    after, told = state.but(damage=min(MOST, state.damage + wound.injury)), TAKES(damage=wound.injury)
    if unit.wounds is None:
        return after_note(told, certain(after))
    life = wounded(Life(unit.wounds - state.damage, state.dead), wound, type, unit.score("T"), rules)
    return after_note(told, life.map(lambda it: after.but(dead=it.dead)))


def turn_begun(fighter: InFight, rules: Rules) -> Chance[State]:
    """One who is on fire takes damage, less Toughness, and gains Fatigue."""
    unit, state = fighter.unit, fighter.state
    if state.running or state.delayed or state.unaware:
        state = state.but(running=False, delayed=False, unaware=False)
    if not state.burning:
        return certain(state)
    toughness, tired = unit.bonus_of("T") or 0, state.but(fatigue=min(MOST, state.fatigue + 1))
    burnt = rules.play.fire_damage.chance(FIRE).map(lambda rolled: Wound("body", max(0, rolled - toughness)))
    return burnt.then(lambda wound: after_wound(unit, tired, wound, "E", rules))


def turn_ended(fighter: InFight, rules: Rules) -> Chance[State]:
    """A stun wears off by a turn, poison is tested against, and then pinning."""
    unit, state = fighter.unit, fighter.state
    if state.stunned or state.hallucinating:
        state = state.but(stunned=max(0, state.stunned - 1), hallucinating=max(0, state.hallucinating - 1))
    after = _poisoned(unit, state, state.poisoned, rules) if state.poisoned is not None else certain(state)
    return after.then(lambda it: _unpinned(unit, it, rules)) if state.pinned else after


def round_ended(state: State) -> State:
    if not (state.reacted or state.cooling or state.smoke):
        return state
    cooling = Scores((name, rounds - 1) for name, rounds in state.cooling.items() if rounds > 1)
    return state.but(reacted=False, cooling=cooling, smoke=max(0, state.smoke - 1))


def _afflicted(state: State, outcome: Outcome) -> State:
    """Fatigue adds up. Of any other condition, the worse of the old and the new stands."""
    return state.but(
        aim="none" if outcome.stunned else state.aim,
        stunned=max(state.stunned, outcome.stunned),
        hallucinating=max(state.hallucinating, outcome.hallucinating),
        fatigue=min(MOST, state.fatigue + outcome.fatigue),
        prone=state.prone or outcome.prone,
        burning=state.burning or outcome.burning,
        pinned=state.pinned or outcome.pinned,
        snared=max(outcome.snare_rating, state.snared or 0) if outcome.snared else state.snared,
        poisoned=max(outcome.toxic_rating, state.poisoned or 0) if outcome.poisoned else state.poisoned,
        crippled=max(outcome.crippling_rating, state.crippled),
    )


def _poisoned(unit: Character, state: State, rating: int, rules: Rules) -> Chance[State]:
    clean = state.but(poisoned=None)
    dose = rules.play.toxic_damage.chance(POISON).map(lambda rolled: Wound("body", max(0, rolled)))
    sickened = dose.then(lambda wound: after_wound(unit, clean, wound, rules.assumed.damage_type, rules))
    test = characteristic_test(unit.score("T"), rules.qualities.test_step * rating, AGAINST["toxic"], rules)
    return test.map(lambda degrees: (degrees or 0) < 0).then(lambda fails: sickened if fails else certain(clean))


def _unpinned(unit: Character, state: State, rules: Rules) -> Chance[State]:
    def told(is_free: bool) -> Message | None:
        return UNPINNED() if is_free else None

    test = characteristic_test(
        unit.score("WP"), 0 if state.under_fire else rules.play.unpinning, AGAINST["pinning"], rules
    )
    is_free = test.map(lambda degrees: (degrees or 0) > 0).note(told)
    return is_free.map(lambda is_free: state.but(pinned=not is_free, under_fire=False))
