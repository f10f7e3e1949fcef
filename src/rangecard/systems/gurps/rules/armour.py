"""Damage Resistance: what a part has against a type of damage, and what an armour divisor leaves of it."""

from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from rangecard.systems.gurps.model.body import Armour
from rangecard.systems.gurps.model.settings import Rules
from rangecard.systems.gurps.rules.hit_location import Exposure, Landing, landing_on, location_of, parts_named
from rangecard.systems.notes import Notes


class Site(NamedTuple):
    """A part that is hit, as one type of damage finds it. Two legs with the same armour are the same site."""

    id: str
    dr: int
    flexible: bool = False
    cover_dr: int = 0
    limb: str | None = None


class Averaging(NamedTuple):
    """How the DR against large-area injury is found."""

    rounds_up: bool = True
    with_eyes: bool = False


def whole_body(type: str, exposure: Exposure, averaging: Averaging | None, rules: Rules) -> Site:
    """The torso, with its own DR or the mean of that and the weakest exposed part's."""
    torso = site_of(landing_on(exposure.body.torso, exposure), type, exposure, rules)._replace(id="torso", limb=None)
    if averaging is None:
        return torso
    parts = (part for part in exposure.body.every_part() if part.rolls or averaging.with_eyes)
    exposed = [part for part in parts if exposure.cover_over(part) != "full"]
    weakest = min((site_of(Landing(part), type, exposure, rules).dr for part in exposed), default=torso.dr)
    return torso._replace(dr=(ceil if averaging.rounds_up else floor)(Fraction(torso.dr + weakest, 2)))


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
    dr += exposure.own_dr + exposure.eye_dr * (part.id == "eye")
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
