"""Where hits land."""

from itertools import cycle

from rangecard.core.bands import band_for
from rangecard.core.messages import Message
from rangecard.dice import Chance, dice, shared
from rangecard.systems.d100 import say
from rangecard.systems.d100.model.exchange import Defender
from rangecard.systems.d100.model.names import LOCATIONS, part_of
from rangecard.systems.d100.model.outcome import Outcome
from rangecard.systems.d100.model.settings import Rules
from rangecard.systems.notes import Notes

LOCATION = say("location", "location")
HITS_AT = say("hits_at", "{count} hit: {locations}.", "{count} hits: {locations}.")


def location_of(attack_roll: int, rules: Rules) -> str:
    """The first hit's location, from the roll with its digits swapped: 07 is 70, and 00 stays 100."""
    return _table(rules)[attack_roll % 10 * 10 + attack_roll // 10 % 10 or 100]


@shared
def any_location(rules: Rules) -> Chance[str]:
    """For a hit that has no attack roll of its own."""
    return dice(1, 100, LOCATION).map(_table(rules).__getitem__)


def side_of_later_limbs(defender: Defender, can_hit_twice: bool, rules: Rules, notes: Notes) -> str:
    """Which arm or leg is hit after a first hit on the head or the body."""
    is_uneven = defender.armour is not None and len(set(defender.armour.values())) > 1
    return notes.reading(rules.readings, matters=can_hit_twice and is_uneven).later_limbs


@shared
def locations_from(first: str, hits: int, later_limbs: str, rules: Rules) -> tuple[str, ...]:
    """Later hits follow the first by the table, and limbs stay on its side."""
    later = rules.later_hits[part_of(first)]
    side = first.rpartition("_")[0] or later_limbs
    sides = cycle(("right", "left") if side == "alternate" else (side,))
    parts = (later[min(place, len(later) - 1)] for place in range(hits - 1))
    return (first, *(f"{next(sides)}_{part}" if part in ("arm", "leg") else part for part in parts))[:hits]


@shared
def hits_on(locations: tuple[str, ...]) -> Outcome:
    return Outcome(
        hits=len(locations),
        locations=locations,
        head="head" in locations,
        right_arm="right_arm" in locations,
        left_arm="left_arm" in locations,
        body="body" in locations,
        right_leg="right_leg" in locations,
        left_leg="left_leg" in locations,
    )


@shared
def locations_told(locations: tuple[str, ...]) -> Message:
    return HITS_AT(count=len(locations), locations=tuple(map(LOCATIONS, locations)))


@shared
def _table(rules: Rules) -> dict[int, str]:
    return {roll: band_for(roll, rules.locations).location for roll in range(1, 101)}
