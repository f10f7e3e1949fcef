"""What is worth asking about an attack, and what a rolled one means. Each needs only the figures that it uses."""

from collections.abc import Iterator

from rangecard.systems import phrases
from rangecard.systems.attack import Amount, Fact, Question
from rangecard.systems.gurps import say
from rangecard.systems.gurps.aftermath import certain_death_at, death_checks, shock, steady_from
from rangecard.systems.gurps.armour import location_of
from rangecard.systems.gurps.burst import Receiving
from rangecard.systems.gurps.damage_notation import Damage
from rangecard.systems.gurps.harm import MALFUNCTION_LEVELS, Harm
from rangecard.systems.gurps.rules import Rules
from rangecard.systems.gurps.shot import GurpsShot
from rangecard.systems.gurps.terms import MALFUNCTIONS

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


def damages(shot: GurpsShot) -> list[Damage]:
    return [damage for damage in (shot.damage, shot.follow_up, shot.linked) if damage]


def hp_left(shot: GurpsShot) -> int:
    return (shot.hp or 0) if shot.current_hp is None else shot.current_hp


def questions(shot: GurpsShot, receiving: Receiving, dodges: bool, jams: bool, rules: Rules) -> Iterator[Question]:
    yield Question("hit", phrases.CHANCE_TO_HIT, "hit")
    yield Question("lands", phrases.CHANCE_TO_LAND, "hits", shown=dodges)
    yield _own("critical")
    yield _own("critical_miss", shown=False)
    if jams:
        yield _own("malfunction")
    if shot.resist is not None and shot.ht is not None:
        yield _own("affected")
    if shot.damage is None:
        return
    yield Question("injured", OUTCOMES["injured"], _loss(shot))
    if shot.hp is None or _loss(shot) == "fatigue":
        return
    left, part = hp_left(shot), receiving.part
    yield _own("major_wound")
    yield _own("crippled", shown=part is None or location_of(part, rules).crippled_by is not None)
    yield Question("reeling", OUTCOMES["reeling"], "damage", left - steady_from(shot.hp, rules), shown=False)
    yield Question("zero_hp", OUTCOMES["zero_hp"], "damage", left - 1)
    yield _own("knockdown_roll", shown=shot.ht is None)
    next_check = max(1, -left // shot.hp + 1) * shot.hp
    yield Question("death_check", OUTCOMES["death_check"], "damage", left + next_check - 1, shown=shot.ht is None)
    if shot.ht is not None:
        yield from (_own(id) for id in reversed(list(CONDITIONS)))


def amounts(shot: GurpsShot) -> Iterator[Amount]:
    yield Amount("hits", phrases.HITS, "hits")
    if shot.damage:
        yield Amount("damage", FATIGUE if _loss(shot) == "fatigue" else INJURY, _loss(shot))
    if _tires_too(shot):
        yield Amount("fatigue", FATIGUE, "fatigue")


def facts(record: Harm, shot: GurpsShot, rules: Rules) -> Iterator[Fact]:
    yield Fact("hits", phrases.HITS, record.hits)
    lost = getattr(record, _loss(shot)) if shot.damage else None
    yield Fact("damage", FATIGUE if _loss(shot) == "fatigue" else INJURY, lost, shown=lost is not None)
    if _tires_too(shot):
        yield Fact("fatigue", FATIGUE, record.fatigue)
    yield _whether("critical", record.critical)
    yield _whether("critical_miss", record.critical_miss)
    if malfunction := MALFUNCTION_LEVELS[record.malfunction]:
        yield Fact("malfunction", OUTCOMES["malfunction"], malfunction, MALFUNCTIONS[malfunction])
    if shot.resist is not None and shot.ht is not None:
        yield Fact("affected", OUTCOMES["affected"], record.affected)
    if shot.damage and shot.hp is not None:
        yield from _wounds(record, shot, shot.hp, rules)


def condition_of(record: Harm) -> str | None:
    return next((id for id in CONDITIONS if getattr(record, id)), None)


def _wounds(record: Harm, shot: GurpsShot, hp: int, rules: Rules) -> Iterator[Fact]:
    before = hp_left(shot)
    after = before - record.damage
    penalty = shock(record.damage, record.doubly_painful, hp, shot.pain_threshold, rules)
    checks = 0 if after <= certain_death_at(hp, rules) else death_checks(before, after, hp, rules)
    condition = condition_of(record)
    yield Fact("hp", HP_LEFT, after)
    yield Fact("shock", SHOCK, -penalty, shown=penalty > 0 and not record.unconscious)
    yield _whether("major_wound", record.major_wound)
    yield _whether("crippled", record.crippled)
    yield _whether("reeling", after < steady_from(hp, rules), not record.unconscious)
    yield _whether("knockdown_roll", record.knockdown_roll, shot.ht is None)
    yield Fact("death_checks", DEATH_CHECKS, checks, shown=checks > 0)
    yield Fact("condition", CONDITION, condition, CONDITIONS(condition or ""), shown=condition is not None)


def _own(id: str, shown: bool = True) -> Question:
    return Question(id, OUTCOMES[id], id, shown=shown)


def _whether(id: str, value: bool, worth_showing: bool = True) -> Fact:
    return Fact(id, OUTCOMES[id], value, shown=value and worth_showing)


def _loss(shot: GurpsShot) -> str:
    """The field that holds what the target loses."""
    return "fatigue" if shot.damage and all(damage.type == "fat" for damage in damages(shot)) else "damage"


def _tires_too(shot: GurpsShot) -> bool:
    return _loss(shot) == "damage" and any(damage.type == "fat" for damage in damages(shot))
