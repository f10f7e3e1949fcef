"""What a hit does: it takes the shield first and then the hull, and top speed falls with the hull."""

from dataclasses import dataclass
from fractions import Fraction
from math import floor
from typing import NamedTuple

from rangecard.core.measures import Speed
from rangecard.dice import Chance, Tally, any_hit, certain, joint, shared, summed
from rangecard.systems.notes import Notes
from rangecard.systems.phrases import DAMAGE_ROLL
from rangecard.systems.space import say
from rangecard.systems.space.model.exchange import Defender
from rangecard.systems.space.model.settings import Readings, Rules
from rangecard.systems.space.model.weapon import Weapon

HULL_DAMAGE_ROLL = say("hull_damage", "hull damage")
LOSS = say("loss", "The shield loses {shield} and the hull {hull}.")
HULL_OVER_FULL = say("hull_over_full", "The hull left, {hull}, is more than the full hull of {full}.")
NO_SHIELD = say("no_shield", "The target's shield is not given, and counts as 0.")
SPEED_NEEDS_HULL = say("speed_needs_hull", "The target's hull is not given, so its loss of speed is not worked out.")


@dataclass(frozen=True)
class Outcome(Tally):
    hits: int = summed()
    shield_damage: int = summed()
    """What the weapon rolled, whatever the defender's state. A fight applies this and `hull_damage`."""
    hull_damage: int = summed()
    shield_lost: int = summed()
    hull_lost: int = summed()
    injury: int = summed()
    """The shield and the hull lost together."""
    shield_down: bool = any_hit()
    destroyed: bool = any_hit()


class Injury(NamedTuple):
    shield: int
    hull: int


def damage_of_a_hit(weapon: Weapon, defender: Defender, rules: Rules, notes: Notes) -> Chance[Outcome]:
    shield, hull = defender.shield or 0, defender.hull
    if defender.shield is None and (weapon.hull_damage or (weapon.damage and hull is not None)):
        notes.remark(NO_SHIELD())
    if hull is None and defender.top_speed and weapon.does_damage:
        notes.remark(SPEED_NEEDS_HULL())
    # The heaviest hit meets every reading that any hit can, so working it out notes them.
    heaviest = weapon.damage.most if weapon.damage else 0
    injury(weapon, heaviest, heaviest, shield, hull, notes.reading(rules.readings))
    return rolled_damage(weapon, shield, hull, rules)


def injury(
    weapon: Weapon, shield_damage: int, hull_damage: int, shield: int, hull: int | None, readings: Readings
) -> Injury:
    """What a ship with this much shield and hull loses. A hull of `None` is not known, and sets no limit."""
    if not shield or (weapon.pierces_shields and readings.shield_piercing):
        shield_lost, through = 0, hull_damage
    elif shield_damage <= shield or readings.broken_shield == "stops":
        shield_lost, through = min(shield, shield_damage), 0
    else:
        shield_lost, through = shield, hull_damage * (shield_damage - shield) // shield_damage
    return Injury(shield_lost, through if hull is None else min(through, hull))


@shared
def top_speed(unharmed: Speed, hull: int, full_hull: int, rules: Rules) -> int:
    """In whole m/s: at 88% of its hull, a ship has 88% of its speed."""
    share = Fraction(min(hull, full_hull), full_hull) if rules.play.speed_falls_with_hull else 1
    return floor(unharmed.per_second.metres * share)


@shared
def rolled_damage(weapon: Weapon, shield: int, hull: int | None, rules: Rules) -> Chance[Outcome]:
    """A weapon with one figure uses it against shield and hull alike."""

    def outcome(shield_damage: int, hull_damage: int) -> Outcome:
        shield_damage, hull_damage = max(0, shield_damage), max(0, hull_damage)
        lost = injury(weapon, shield_damage, hull_damage, shield, hull, rules.readings)
        return Outcome(
            hits=1,
            shield_damage=shield_damage,
            hull_damage=hull_damage,
            shield_lost=lost.shield,
            hull_lost=lost.hull,
            injury=lost.shield + lost.hull,
            shield_down=0 < shield == lost.shield,
            destroyed=lost.hull == hull,
        )

    if weapon.damage and weapon.hull_damage:
        rolled = joint(outcome, weapon.damage.chance(DAMAGE_ROLL), weapon.hull_damage.chance(HULL_DAMAGE_ROLL))
    elif weapon.damage:
        rolled = weapon.damage.chance(DAMAGE_ROLL).map(lambda amount: outcome(amount, amount))
    elif weapon.hull_damage:
        rolled = weapon.hull_damage.chance(HULL_DAMAGE_ROLL).map(lambda amount: outcome(0, amount))
    else:
        return certain(Outcome(hits=1))
    return rolled.note(lambda hit: LOSS(shield=hit.shield_lost, hull=hit.hull_lost) if shield or hull else None)
