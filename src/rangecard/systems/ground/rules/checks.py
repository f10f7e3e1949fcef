"""A roll against one figure of a unit's profile, outside any volley."""

from collections.abc import Sequence

from rangecard.core.errors import Forbidden
from rangecard.core.modifiers import Bonus, Sum
from rangecard.dice import Chance, Needs, certain, dice
from rangecard.systems.checks import check_named, explained
from rangecard.systems.ground import say
from rangecard.systems.ground.model.exchange import Attacker, Exchange, Shoot, Situation
from rangecard.systems.ground.model.outcome import Outcome
from rangecard.systems.ground.model.settings import Rules
from rangecard.systems.ground.model.state import UnitInFight
from rangecard.systems.ground.model.terms import SAVES
from rangecard.systems.ground.model.unit import GroundUnit
from rangecard.systems.ground.model.weapon import Weapon
from rangecard.systems.ground.rules.saves import protection, save_roll
from rangecard.systems.ground.rules.shooting import batteries
from rangecard.systems.ground.rules.to_hit import hit_roll, one_shot
from rangecard.systems.notes import Notes

FIGURES = say.terms("check", {"skill": "skill", "toughness": "toughness"})
ONE_FAILS = say("one_fails", "A 1 always fails")
SIX_FAILS = say("six_fails", "A 6 always fails")
NOTHING_TO_ROLL = say("nothing_to_roll", "{name} has no skill, toughness or save to roll against.")

_CALLED = {"bs": "skill", "crew": "skill", "t": "toughness", "armor": "armour"}
_ANY_SAVE = ("save", "sv", "спасбросок", "セーヴ")


def test(fighter: UnitInFight, name: str, bonuses: Sequence[Bonus], rules: Rules) -> Chance[bool]:
    """A plain `save` is the best that the unit has."""
    unit = fighter.unit
    protected = protection(unit.as_defender(rules), fighter.state.cover, rules, Notes(rules))
    saves = {kind: roll for kind, roll in protected._asdict().items() if roll}
    figures = {"skill": unit.crew or unit.skill, "toughness": unit.toughness}
    checks = {id: FIGURES[id] for id, figure in figures.items() if figure} | {kind: SAVES[kind] for kind in saves}
    if not checks:
        raise Forbidden(NOTHING_TO_ROLL(name=unit.name))
    best = protected.best(None)
    id = check_named(name, checks, _CALLED | (dict.fromkeys(_ANY_SAVE, best[1]) if best else {}))
    if id in saves:
        return _save(id, saves[id], bonuses)
    return _toughness(unit.toughness, bonuses) if id == "toughness" and unit.toughness else _skill(unit, bonuses, rules)


def _skill(unit: GroundUnit, bonuses: Sequence[Bonus], rules: Rules) -> Chance[bool]:
    """The roll to hit, with nothing for standing still, and none of the unit's own bonuses to its guns."""
    attacker, notes = Attacker(unit.skill, unit.crew, move="walk", bonus=tuple(bonuses)), Notes(rules)
    (bare,) = batteries(Exchange(attacker, Shoot((Weapon.of(),)), unit.as_defender(rules), Situation()), rules, notes)
    if bare.silent:
        raise Forbidden(bare.silent)
    total, second_roll = hit_roll(bare, attacker, rules, notes)
    passes = one_shot(total.whole, second_roll, certain(Outcome(hits=1))).map(lambda shot: shot.hits > 0)
    return explained(passes, total, Needs(total.whole, or_more=True), 6)


def _save(kind: str, roll: int, bonuses: Sequence[Bonus]) -> Chance[bool]:
    total = Sum().plus(SAVES[kind], roll)
    for bonus in bonuses:
        total = total.plus(bonus.label, -bonus.value, even_zero=True)
    total = total.becomes(ONE_FAILS, max(total.total, min(roll, 2)))
    needs = Needs(total.whole, or_more=True)
    return explained(save_roll(needs.number).map(lambda face: face >= needs.number), total, needs, 6)


def _toughness(toughness: int, bonuses: Sequence[Bonus]) -> Chance[bool]:
    """The wargame's test of a characteristic: a d6 at or under it."""
    total = Sum().plus(FIGURES["toughness"], toughness).with_bonuses(bonuses)
    total = total.becomes(SIX_FAILS, min(total.total, 5))
    needs = Needs(total.whole)
    return explained(dice(1, 6, needs=needs).map(lambda face: face <= needs.number), total, needs, 6)
