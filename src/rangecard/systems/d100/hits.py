"""The attack roll, the locations of its hits, and the dodge."""

from itertools import cycle
from typing import NamedTuple

from rangecard.core.bands import band_for
from rangecard.core.messages import Message
from rangecard.dice import Chance, Needs, certain, dice, shared
from rangecard.systems import phrases
from rangecard.systems.d100 import say
from rangecard.systems.d100.degrees import REROLL, d100_test, degrees_of, rerolled, verdict
from rangecard.systems.d100.names import part_of
from rangecard.systems.d100.records import Firing
from rangecard.systems.d100.rules import Rules

LOCATION = say("location", "location")
DODGE = say("dodge", "dodge")
JAMS = say("jams", "The weapon jams.")
DUD = say("dud", "The grenade is a dud.")
OVERHEATS = say("overheats", "The weapon overheats.")
FATE_DEGREE = say("fate_degree", "A fate point makes it {count} degree.", "A fate point makes it {count} degrees.")
DODGED = say("dodged", "The dodge removes {count} hit.", "The dodge removes {count} hits.")


class AttackRoll(NamedTuple):
    """The roll, cut down to what the rest of the attack reads."""

    result: str
    """`hit`, `miss`, `jam` or `overheat`."""
    degrees: int = 0
    location: str = "body"
    fate: bool = False


class Dodge(NamedTuple):
    target: int
    unnatural: int
    fate: bool


def location_of(face: int, rules: Rules) -> str:
    """The roll with its digits swapped: 07 is 70, and 00 stays 100."""
    return _by_roll(rules)[face % 10 * 10 + face // 10 % 10 or 100]


@shared
def any_location(rules: Rules) -> Chance[str]:
    return dice(1, 100, LOCATION).map(_by_roll(rules).__getitem__)


@shared
def locations_from(first: str, hits: int, rules: Rules) -> tuple[str, ...]:
    later = rules.later_hits[part_of(first)]
    side = first.rpartition("_")[0] or rules.readings.later_limbs
    sides = cycle(("right", "left") if side == "alternate" else (side,))
    parts = (later[min(place, len(later) - 1)] for place in range(hits - 1))
    return (first, *(f"{next(sides)}_{part}" if part in ("arm", "leg") else part for part in parts))[:hits]


@shared
def attack_roll(
    target: int, firing: Firing, called: str | None, unnatural: int, fate: str | None, grenade: bool, rules: Rules
) -> Chance[AttackRoll]:
    def read(face: int) -> AttackRoll:
        degrees = degrees_of(face, target, rules, unnatural)
        if face >= firing.overheats_from:
            return AttackRoll("overheat")
        jam = face >= firing.jams_from or (firing.jams_on_a_miss and degrees < 0)
        if jam and (degrees < 0 or rules.readings.jam_on_success == "jam"):
            return AttackRoll("jam")
        return AttackRoll("hit", degrees, called or location_of(face, rules)) if degrees > 0 else AttackRoll("miss")

    def told(face: int) -> Message:
        mishap = {"overheat": OVERHEATS, "jam": DUD if grenade else JAMS}.get(read(face).result)
        return mishap() if mishap else verdict(degrees_of(face, target, rules, unnatural), target)

    roll = dice(1, 100, phrases.TO_HIT, needs=Needs(target)).note(told).map(read)
    if fate == "bonus":
        return roll.map(_fated)
    if fate == "degree":
        return roll.map(_one_degree_more).note(lambda it: FATE_DEGREE(count=it.degrees) if it.fate else None)
    if fate == "reroll":
        again = roll.at(REROLL).map(_fated)
        return roll.then(lambda first: certain(first) if first.result == "hit" else again)
    return roll


@shared
def dodged(dodge: Dodge, hits: int, rules: Rules) -> Chance[tuple[int, bool]]:
    """How many hits it removes, and whether it took a fate point."""
    test = d100_test(dodge.target, DODGE, rules, dodge.unnatural, by_target=True)
    tried = rerolled(test) if dodge.fate else test.map(lambda degrees: (degrees, False))
    removed = tried.map(lambda result: (max(0, min(result[0], hits)), result[1]))
    return removed.note(lambda result: DODGED(count=result[0]) if result[0] else None)


@shared
def _by_roll(rules: Rules) -> dict[int, str]:
    return {roll: band_for(roll, rules.locations).location for roll in range(1, 101)}


def _fated(roll: AttackRoll) -> AttackRoll:
    return roll._replace(fate=True)


def _one_degree_more(roll: AttackRoll) -> AttackRoll:
    return roll._replace(degrees=roll.degrees + 1, fate=True) if roll.result == "hit" else roll
