"""Damage Resistance: what a part has against a type of damage, and what an armour divisor leaves of it."""

from fractions import Fraction
from typing import NamedTuple

from rangecard.systems.gurps.model.body import Armour
from rangecard.systems.gurps.model.settings import Rules
from rangecard.systems.gurps.rules.hit_location import Exposure, Landing, location_of, parts_named
from rangecard.systems.notes import Notes


class Site(NamedTuple):
    """A part that is hit, as one type of damage finds it. Two legs with the same armour are the same site."""

    id: str
    dr: int
    flexible: bool = False
    cover_dr: int = 0
    limb: str | None = None


def site_of(landing: Landing, type: str, exposure: Exposure, rules: Rules) -> Site:
    """What the user gave overrides the body's own DR, and the most particular armour overrides the rest."""
    part, (all_over, worn, flexible) = landing.part, exposure.protection
    own = location_of(part.id, rules).dr
    given = [armour for armour in worn if not armour.location or part in parts_named(armour.location, exposure.body)]
    if armour := _most_particular(given, type):
        dr, flexible = armour.dr + own, armour.flexible or flexible
    elif all_over is not None or part.dr is None:
        dr = (all_over or 0) + own
    elif armour := _most_particular(list(part.armour), type):
        dr, flexible = armour.dr, armour.flexible or flexible
    else:
        dr = part.dr
    id = part.id if part.id in rules.locations else "torso"
    return Site(id, dr, flexible and dr > own, (exposure.cover.dr or 0) * landing.behind_cover, part.limb)


def _most_particular(armours: list[Armour], type: str) -> Armour | None:
    """Of two that are alike, the later."""
    fitting = [armour for armour in reversed(armours) if armour.stops(type)]
    return max(fitting, key=lambda it: (bool(it.location), it.against == type, bool(it.against)), default=None)


def bare_dr(divisor: Fraction | None, rules: Rules, notes: Notes) -> int:
    """What DR 0 counts as. Even bare skin resists a divisor under 1."""
    if divisor is None or divisor >= 1:
        return 0
    return 1 if notes.reading(rules.readings).no_armour == "one" else 1 // divisor
