"""What is worth asking about an attack, and what a rolled one means. Each needs only the figures that it uses."""

from collections.abc import Iterator
from functools import cache

from rangecard.systems import phrases
from rangecard.systems.attack import Amount, Fact, Question
from rangecard.systems.gurps import say
from rangecard.systems.gurps.model.exchange import Exchange
from rangecard.systems.gurps.model.outcome import MALFUNCTION_LEVELS, Outcome
from rangecard.systems.gurps.model.settings import Rules
from rangecard.systems.gurps.model.terms import MALFUNCTIONS
from rangecard.systems.gurps.model.weapon import Weapon
from rangecard.systems.gurps.rules.attack import Resolved
from rangecard.systems.gurps.rules.conditions import death_checks, is_reeling, steady_from
from rangecard.systems.gurps.rules.hit_location import location_of
from rangecard.systems.gurps.rules.injury import shock

OUTCOMES = say.terms(
    "outcome",
    {
        "critical": "Critical hit",
        "critical_miss": "Critical miss",
        "malfunction": "Malfunction",
        "affected": "Fails to resist",
        "injured": "Injured",
        "major_wound": "Major wound",
        "crippled": "Crippled",
        "reeling": "Reeling",
        "zero_hp": "At 0 HP or less",
        "knockdown_roll": "Knockdown roll due",
        "death_check": "Death check due",
        "stunned": "Stunned, or worse",
        "unconscious": "Unconscious, or worse",
        "mortal_wound": "Mortally wounded, or dead",
        "dead": "Dead",
    },
)
CONDITIONS = say.terms(
    "condition",
    {"dead": "dead", "mortal_wound": "mortally wounded", "unconscious": "unconscious", "stunned": "stunned"},
)
"""Worst first."""
INJURY = say("injury", "Injury")
FATIGUE = say("fatigue", "FP lost")
HP_LEFT = say("hp", "HP left")
SHOCK = say("shock", "Shock")
CONDITION = say("condition", "Condition")
DEATH_CHECKS = say("death_checks", "Death checks")


def questions(exchange: Exchange, resolved: Resolved, rules: Rules) -> Iterator[Question]:
    weapon, defender, part = exchange.action.weapon, exchange.defender, resolved.aimed.mark.part
    hp, left, ht = defender.hp, defender.hp_left, defender.ht
    yield Question("hit", phrases.CHANCE_TO_HIT, "hit")
    yield Question("lands", phrases.CHANCE_TO_LAND, "hits", shown=resolved.dodge is not None)
    yield _own("critical")
    yield _own("critical_miss", shown=False)
    if resolved.roll.malf is not None:
        yield _own("malfunction")
    if weapon.resist is not None and ht is not None:
        yield _own("affected")
    if weapon.damage is None:
        return
    only_tires = _tiring(weapon) == "all"
    yield Question("injured", OUTCOMES["injured"], "fatigue" if only_tires else "injury")
    if hp is None or left is None or only_tires:
        return
    yield _own("major_wound")
    yield _own("crippled", shown=part is None or location_of(part.id, rules).crippled_by is not None)
    yield Question("reeling", OUTCOMES["reeling"], "injury", left - steady_from(hp, rules), shown=False)
    yield Question("zero_hp", OUTCOMES["zero_hp"], "injury", left - 1)
    yield _own("knockdown_roll", shown=ht is None)
    next_check = max(1, -left // hp + 1) * hp
    yield Question("death_check", OUTCOMES["death_check"], "injury", left + next_check - 1, shown=ht is None)
    if ht is not None:
        yield from (_own(id) for id in reversed(list(CONDITIONS)))


def amounts(weapon: Weapon) -> Iterator[Amount]:
    """The id `damage` is for whatever the defender loses, as in every system's JSON."""
    tiring = _tiring(weapon)
    yield Amount("hits", phrases.HITS, "hits")
    if weapon.damage:
        yield Amount("damage", FATIGUE, "fatigue") if tiring == "all" else Amount("damage", INJURY, "injury")
    if tiring == "some":
        yield Amount("fatigue", FATIGUE, "fatigue")


def facts(outcome: Outcome, exchange: Exchange, rules: Rules) -> Iterator[Fact]:
    weapon, defender, tiring = exchange.action.weapon, exchange.defender, _tiring(exchange.action.weapon)
    yield Fact("hits", phrases.HITS, outcome.hits)
    if tiring == "all":
        yield Fact("damage", FATIGUE, outcome.fatigue)
    else:
        yield Fact("damage", INJURY, outcome.injury if weapon.damage else None, shown=weapon.damage is not None)
    if tiring == "some":
        yield Fact("fatigue", FATIGUE, outcome.fatigue)
    yield _whether("critical", outcome.critical)
    yield _whether("critical_miss", outcome.critical_miss)
    if malfunction := MALFUNCTION_LEVELS[outcome.malfunction]:
        yield Fact("malfunction", OUTCOMES["malfunction"], malfunction, MALFUNCTIONS[malfunction])
    if weapon.resist is not None and defender.ht is not None:
        yield Fact("affected", OUTCOMES["affected"], outcome.affected)
    hp, before = defender.hp, defender.hp_left
    if weapon.damage is None or hp is None or before is None:
        return
    after, condition = before - outcome.injury, outcome.condition
    penalty = shock(outcome.injury, outcome.doubly_painful, hp, defender.traits, rules)
    checks = death_checks(before, after, hp, rules)
    yield Fact("hp", HP_LEFT, after)
    yield Fact("shock", SHOCK, -penalty, shown=penalty > 0 and not outcome.unconscious)
    yield _whether("major_wound", outcome.major_wound)
    yield _whether("crippled", outcome.crippled)
    yield _whether("reeling", is_reeling(after, hp, rules), not outcome.unconscious)
    yield _whether("knockdown_roll", outcome.knockdown_roll, defender.ht is None)
    yield Fact("death_checks", DEATH_CHECKS, checks, shown=checks > 0)
    yield Fact("condition", CONDITION, condition, CONDITIONS(condition or ""), shown=condition is not None)


@cache
def _own(id: str, shown: bool = True) -> Question:
    return Question(id, OUTCOMES[id], id, shown=shown)


def _whether(id: str, value: bool, worth_showing: bool = True) -> Fact:
    return Fact(id, OUTCOMES[id], value, shown=value and worth_showing)


def _tiring(weapon: Weapon) -> str:
    """How much of its damage comes off FP: `none`, `some` or `all`."""
    tires = [damage.type == "fat" for damage in weapon.damages]
    return "none" if not any(tires) else "all" if all(tires) else "some"
