"""What a fight does to a character: an attack's harm, and the fire, poison and pinning that go on afterwards."""

from collections.abc import Iterable
from typing import Any

from rangecard.core.messages import Message, Phrase
from rangecard.dice import Chance, certain
from rangecard.systems.d100 import say
from rangecard.systems.d100.afflictions import AGAINST, TEST_DUE
from rangecard.systems.d100.character import Character
from rangecard.systems.d100.criticals import Life, hurt
from rangecard.systems.d100.damage import after_note
from rangecard.systems.d100.degrees import d100_test, modified
from rangecard.systems.d100.names import LOCATIONS
from rangecard.systems.d100.piece import Piece
from rangecard.systems.d100.records import Body, Harm, Victim, Wound
from rangecard.systems.d100.rules import Rules
from rangecard.systems.d100.scores import NONE, Scores
from rangecard.systems.d100.standing import MOST, InFight, Standing

FIRE = say("fire", "fire")
POISON = say("poison", "poison")
TAKES = say("takes", "Takes {damage} damage.")
UNPINNED = say("unpinned", "No longer pinned.")


def armour_of(fighter: InFight) -> Scores | None:
    armour, lost = fighter.unit.armour, fighter.state.armour_lost
    if not (armour and lost):
        return armour
    return Scores((at, max(0, points - lost.get(at, 0))) for at, points in armour.items())


def victim_in(fighter: InFight, rules: Rules) -> Victim:
    unit, state = fighter.unit, fighter.state
    body = Body(
        unit.bonus_of("T") or 0,
        unit.unnatural_in("T"),
        unit.score("T"),
        unit.score("AG"),
        unit.bonus_of("S"),
        unit.sealed,
    )
    wounds_left = None if unit.wounds is None else unit.wounds - state.damage
    covered = tuple(dict.fromkeys(state.covered or rules.cover.hides))
    return Victim(body, armour_of(fighter) or NONE, state.cover, covered, wounds_left)


def harmed(state: Standing, harm: Harm, effects: Iterable[Piece]) -> Standing:
    """`effects` are the weapon's afflicting qualities, which hold the ratings."""
    changes: dict[str, Any] = {flag: True for flag in ("dead", "prone", "burning", "pinned") if getattr(harm, flag)}
    for field in ("damage", "fatigue"):
        if more := getattr(harm, field):
            changes[field] = min(MOST, getattr(state, field) + more)
    for field in ("stunned", "hallucinating"):
        if getattr(harm, field) > getattr(state, field):
            changes[field] = getattr(harm, field)
    for piece in effects:
        for field in ("snared", "poisoned", "crippled"):
            if field in piece.causes and getattr(harm, field):
                changes[field] = max(piece.rating, getattr(state, field) or 0)
    if harm.cover_lost:
        changes["cover"] = max(0, state.cover - harm.cover_lost)
    if harm.corroded:
        changes["armour_lost"] = Scores(
            (at, min(1000, state.armour_lost.get(at, 0) + sum(lost for where, lost in harm.corroded if where == at)))
            for at in LOCATIONS.terms
        )
    if harm.reacted or harm.stunned:
        changes |= {"aim": "none", "reacted": state.reacted or harm.reacted}
    if harm.target_fate:
        changes["fate"] = state.fate - 1
    if (state.pinned or harm.pinned) and not state.under_fire:
        changes["under_fire"] = True
    return state.but(**changes) if changes else state


def damaged(unit: Character, state: Standing, wound: Wound, type: str, rules: Rules) -> Chance[Standing]:
    """Damage that is not a hit, with whatever critical damage it does."""
    after = state.but(damage=min(MOST, state.damage + wound.damage))
    if unit.wounds is None:
        return after_note(TAKES(damage=wound.damage), certain(after))
    life = hurt(Life(unit.wounds - state.damage, state.dead), wound, type, unit.score("T"), rules)
    return after_note(TAKES(damage=wound.damage), life.map(lambda it: after.but(dead=it.dead)))


def turn_begun(fighter: InFight, rules: Rules) -> Chance[Standing]:
    unit, state = fighter.unit, fighter.state
    if state.running or state.delayed or state.unaware:
        state = state.but(running=False, delayed=False, unaware=False)
    if not state.burning:
        return certain(state)
    toughness, tired = unit.bonus_of("T") or 0, state.but(fatigue=min(MOST, state.fatigue + 1))
    burnt = rules.play.fire_damage.chance(FIRE).map(lambda rolled: Wound("body", max(0, rolled - toughness)))
    return burnt.then(lambda wound: damaged(unit, tired, wound, "E", rules))


def turn_ended(fighter: InFight, rules: Rules) -> Chance[Standing]:
    unit, state = fighter.unit, fighter.state
    if state.stunned or state.hallucinating:
        state = state.but(stunned=max(0, state.stunned - 1), hallucinating=max(0, state.hallucinating - 1))
    after = _poisoned(unit, state, state.poisoned, rules) if state.poisoned is not None else certain(state)
    return after.then(lambda it: _unpinned(unit, it, rules)) if state.pinned else after


def round_ended(state: Standing) -> Standing:
    if not (state.reacted or state.cooling or state.smoke):
        return state
    cooling = Scores((name, rounds - 1) for name, rounds in state.cooling.items() if rounds > 1)
    return state.but(reacted=False, cooling=cooling, smoke=max(0, state.smoke - 1))


def passes(score: int | None, modifier: int, purpose: Phrase, rules: Rules, *, otherwise: bool) -> Chance[bool]:
    """`otherwise` stands when the figure is not known, and the test is left to the game master."""
    if score is None:
        return certain(otherwise).note(lambda _: TEST_DUE(test=purpose, modifier=modifier))
    return d100_test(modified(score, modifier, rules), purpose, rules).map(lambda degrees: degrees > 0)


def _poisoned(unit: Character, state: Standing, rating: int, rules: Rules) -> Chance[Standing]:
    clean = state.but(poisoned=None)
    dose = rules.play.toxic_damage.chance(POISON).map(lambda rolled: Wound("body", max(0, rolled)))
    sickened = dose.then(lambda wound: damaged(unit, clean, wound, rules.assumed.damage_type, rules))
    test = passes(unit.score("T"), rules.qualities.test_step * rating, AGAINST["toxic"], rules, otherwise=True)
    return test.then(lambda resisted: certain(clean) if resisted else sickened)


def _unpinned(unit: Character, state: Standing, rules: Rules) -> Chance[Standing]:
    def told(free: bool) -> Message | None:
        return UNPINNED() if free else None

    modifier = 0 if state.under_fire else rules.play.unpinning
    test = passes(unit.score("WP"), modifier, AGAINST["pinning"], rules, otherwise=False)
    return test.note(told).map(lambda free: state.but(pinned=not free, under_fire=False))
