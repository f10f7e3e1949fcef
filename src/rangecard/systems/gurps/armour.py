"""What stands between a hit and the flesh: cover, DR by location and by type, and armour divisors."""

from fractions import Fraction
from math import ceil
from typing import NamedTuple

from rangecard.core.errors import located
from rangecard.dice import shared
from rangecard.systems.gurps.body import Armour, Body, Part
from rangecard.systems.gurps.rules import Location, Rules
from rangecard.systems.gurps.shot import GurpsShot


class Protection(NamedTuple):
    body: Body
    dr: int | None
    armour: tuple[Armour, ...]
    flexible: bool
    cover: str
    covered: tuple[str, ...]
    half_covered: tuple[str, ...]
    cover_dr: int | None
    from_behind: bool


class Spot(NamedTuple):
    """A place that is hit, as one type of damage finds it. Two legs with the same armour are one spot."""

    id: str
    dr: int
    flexible: bool = False
    cover_dr: int = 0
    limb: str | None = None


def protection_of(shot: GurpsShot, rules: Rules) -> Protection:
    body = shot.body or rules.body
    worn = [armour.location for armour in shot.armour if armour.location]
    for field, names in (("armour", worn), ("covered", shot.covered), ("half_covered", shot.half_covered)):
        for name in names:
            with located(field=field):
                _parts_named(name, body)
    from_behind = shot.attacked_from == "behind"
    return Protection(
        body,
        shot.dr,
        shot.armour,
        shot.flexible,
        shot.cover,
        shot.covered,
        shot.half_covered,
        shot.cover_dr,
        from_behind,
    )


def location_of(part: Part | Spot, rules: Rules) -> Location:
    return rules.locations.get(part.id) or rules.locations["torso"]


def cover_over(part: Part, protection: Protection) -> str:
    for cover, names in (("full", protection.covered), ("half", protection.half_covered)):
        if any(part in _parts_named(name, protection.body) for name in names):
            return cover
    return protection.cover


def spot_on(part: Part, type: str, behind_cover: bool, protection: Protection, rules: Rules) -> Spot:
    """What the user gave overrides the body's own DR, and the most particular armour overrides the rest."""
    location = location_of(part, rules)
    given = [
        armour
        for armour in protection.armour
        if armour.location is None or part in _parts_named(armour.location, protection.body)
    ]
    flexible = protection.flexible
    if armour := _most_particular(given, type):
        dr, flexible = armour.dr + location.dr, armour.flexible or flexible
    elif protection.dr is not None or part.dr is None:
        dr = (protection.dr or 0) + location.dr
    elif armour := _most_particular(list(part.armour), type):
        dr, flexible = armour.dr, armour.flexible or flexible
    else:
        dr = part.dr
    id = part.id if part.id in rules.locations else "torso"
    return Spot(id, dr, flexible and dr > location.dr, (protection.cover_dr or 0) * behind_cover, part.limb)


def blast_spot(type: str, protection: Protection, rules: Rules) -> Spot:
    body = protection.body
    torso = spot_on(body.torso, type, cover_over(body.torso, protection) == "full", protection, rules)
    if rules.readings.blast_dr == "torso":
        return torso._replace(id="torso", limb=None)
    exposed = [part for part in body.every_part() if part.rolls and cover_over(part, protection) != "full"]
    weakest = min((spot_on(part, type, False, protection, rules).dr for part in exposed), default=torso.dr)
    return torso._replace(id="torso", limb=None, dr=ceil(Fraction(torso.dr + weakest, 2)))


def weakened(divisor: Fraction | None, hardened: int, rules: Rules) -> Fraction | None:
    for _ in range(hardened):
        divisor = max((step for step in rules.damage.hardened if divisor is None or step < divisor), default=divisor)
    return divisor


def divided(dr: int, divisor: Fraction | None, rules: Rules) -> int:
    if divisor is None:
        return 0
    if dr == 0 and divisor < 1:
        return 1 if rules.readings.no_armour == "one" else 1 // divisor
    return dr // divisor


def _most_particular(armours: list[Armour], type: str) -> Armour | None:
    """Of two that are alike, the later."""
    fitting = [armour for armour in reversed(armours) if armour.stops(type)]
    return max(fitting, key=lambda it: (bool(it.location), it.against == type, bool(it.against)), default=None)


@shared
def _parts_named(name: str, body: Body) -> tuple[Part, ...]:
    return body.named(name)
