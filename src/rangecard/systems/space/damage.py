"""What a volley does: shields first, then the hull, and with the hull the top speed."""

from dataclasses import dataclass
from fractions import Fraction
from math import floor
from typing import NamedTuple

from rangecard.core.measures import Speed
from rangecard.dice import Tally, any_hit, shared, summed
from rangecard.systems.space.rules import Rules


@dataclass(frozen=True)
class Volley(Tally):
    hits: int = summed()
    against_shield: int = summed()
    """What the weapon rolled, whatever the target's state. A fight applies these two."""
    against_hull: int = summed()
    shield_lost: int = summed()
    hull_lost: int = summed()
    damage: int = summed()
    shield_down: bool = any_hit()
    destroyed: bool = any_hit()


class Loss(NamedTuple):
    shield: int
    hull: int


def loss(against_shield: int, against_hull: int, pierces: bool, shield: int, hull: int | None, rules: Rules) -> Loss:
    """What a ship with this much shield and hull loses. A hull of `None` is not known, and sets no limit."""
    if not shield or (pierces and rules.readings.shield_piercing):
        shield_lost, through = 0, against_hull
    elif against_shield <= shield or rules.readings.broken_shield == "stops":
        shield_lost, through = min(shield, against_shield), 0
    else:
        shield_lost, through = shield, against_hull * (against_shield - shield) // against_shield
    return Loss(shield_lost, through if hull is None else min(through, hull))


@shared
def top_speed(unharmed: Speed, hull: int, full_hull: int, rules: Rules) -> int:
    """In whole m/s: at 88% of its hull, a ship has 88% of its speed."""
    share = Fraction(min(hull, full_hull), full_hull) if rules.play.speed_falls_with_hull else 1
    return floor(unharmed.per_second.metres * share)
