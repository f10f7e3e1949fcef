"""Critical damage and death. Each hit is looked up by its own location, so the order of the hits matters."""

from collections.abc import Iterator
from typing import NamedTuple

from rangecard.core.messages import Message
from rangecard.dice import Chance, certain, shared
from rangecard.dice.chance import HIT
from rangecard.systems.d100 import say
from rangecard.systems.d100.afflictions import AGAINST, TEST_DUE
from rangecard.systems.d100.degrees import d100_test
from rangecard.systems.d100.names import DAMAGE_TYPES, LOCATIONS, PARTS, part_of
from rangecard.systems.d100.records import Harm, Victim, Wound
from rangecard.systems.d100.rules import Rules

EFFECT = say("critical_effect", "level {level} ({type}, {location})")
WORDED = say("critical_worded", "{effect} “{wording}”")
CRITICAL = say("critical_damage", "Critical damage: {effect}.")
FURY_EFFECT = say("fury_effect", "Righteous Fury's critical effect: {effect}.")
DIES = say("dies", "Dies.")


class Life(NamedTuple):
    wounds_left: int
    dead: bool = False
    test_due: bool = False


class Critical(NamedTuple):
    type: str
    location: str
    level: int
    fury: bool
    wording: str | None

    def text(self, language: str = "en") -> str:
        place = PARTS(self.location) if self.location in PARTS.terms else LOCATIONS(self.location)
        effect = EFFECT(level=self.level, type=DAMAGE_TYPES(self.type), location=place)
        return (WORDED(effect=effect, wording=self.wording) if self.wording else effect).text(language)


_DEAD = Life(0, dead=True)


def critical(type: str, location: str, level: int, rules: Rules, *, fury: bool = False) -> Critical:
    wording = rules.critical_effects.get(type, {}).get(part_of(location), {}).get(level)
    return Critical(type, location, level, fury, wording)


def level_at(wounds_left: int, rules: Rules) -> int:
    return max(0, min(-wounds_left, rules.damage.highest_critical))


def hurt(life: Life, wound: Wound, type: str, toughness: int | None, rules: Rules) -> Chance[Life]:
    if life.dead or not wound.damage:
        return certain(life)
    left = max(life.wounds_left - wound.damage, -rules.damage.highest_critical)
    return _brought_to(left, life.test_due, wound.part if left < 0 else "body", type, toughness, rules)


@shared
def _brought_to(left: int, test_due: bool, part: str, type: str, toughness: int | None, rules: Rules) -> Chance[Life]:
    alive, level, death = Life(left, False, test_due), level_at(left, rules), rules.death[type][part]
    if not level:
        return certain(alive)
    suffered = certain(alive).note(lambda _: CRITICAL(effect=critical(type, part, level, rules)))
    if level >= death.dies:
        return suffered.map(lambda _: _DEAD).note(_told)
    if death.test is None or level < death.test:
        return suffered
    if toughness is None:
        due = suffered.map(lambda _: alive._replace(test_due=True))
        return due.note(lambda _: TEST_DUE(test=AGAINST["death"], modifier=0))
    passed = _survives(toughness, rules)
    return suffered.then(lambda _: passed).map(lambda survives: alive if survives else _DEAD).note(_told)


def with_criticals(harm: Chance[Harm], victim: Victim, type: str, rules: Rules) -> Chance[Harm]:
    """Adds whether the victim dies of its wounds."""
    if victim.wounds_left is None:
        return harm
    toughness = victim.body.toughness
    return harm.applied_in_order(
        "wounds",
        start=Life(max(victim.wounds_left, -rules.damage.highest_critical)),
        step=lambda life, wound: hurt(life, wound, type, toughness, rules),
        finish=lambda life: Harm(dead=life.dead, death_test=life.test_due),
        adds=("dead", "death_test"),
        each=HIT,
    )


def criticals_of(harm: Harm, wounds_left: int | None, type: str, rules: Rules) -> Iterator[Critical]:
    """The critical effects of a rolled attack, hit by hit."""
    for location, mark in zip(harm.locations, harm.marks, strict=False):
        if mark.fury:
            yield critical(type, location, mark.fury, rules, fury=True)
        if wounds_left is not None and mark.damage:
            wounds_left -= mark.damage
            if level := level_at(wounds_left, rules):
                yield critical(type, location, level, rules)


def fury_told(harm: Harm, type: str, rules: Rules) -> list[Message]:
    return [FURY_EFFECT(effect=effect) for effect in criticals_of(harm, None, type, rules)]


@shared
def _survives(toughness: int, rules: Rules) -> Chance[bool]:
    return d100_test(toughness, AGAINST["death"], rules, by_target=True).map(lambda degrees: degrees > 0)


def _told(life: Life) -> Message | None:
    return DIES() if life.dead else None
