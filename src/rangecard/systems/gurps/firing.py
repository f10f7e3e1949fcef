"""What leaves the weapon: how many shots, how far they carry, and the damage that they bring."""

from dataclasses import replace
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from rangecard.core import limits
from rangecard.core.bands import band_for
from rangecard.core.errors import Malformed
from rangecard.core.measures import Length
from rangecard.core.messages import Message
from rangecard.dice import Expression, shared
from rangecard.systems import phrases
from rangecard.systems.gurps import say
from rangecard.systems.gurps.damage_notation import Damage
from rangecard.systems.gurps.rules import Rules
from rangecard.systems.gurps.shot import GurpsShot
from rangecard.systems.gurps.size_table import elevated, in_table_units, yards
from rangecard.systems.gurps.terms import PIERCING
from rangecard.systems.gurps.weapon_notation import FireMode, Recoil

OVER_RATE = say("over_rate", "A weapon with RoF {rate} fires from {least} to {most} shots, and not {shots}.")
OVER_FIXED_RATE = say("over_fixed_rate", "A weapon with RoF {rate} fires {most} at a time, and not {shots}.")
NO_SUCH_MODE = say("no_such_mode", "The weapon has no fire mode {mode}. Its RoF is {rate}.")
TOO_FEW_LEFT = say("too_few_left", "The shots left in the weapon are {left}, and this takes {shots}.")
TOO_CLOSE = say("too_close", "The target is {range} away, inside the weapon's minimum range of {least}.")
NEEDS_STRENGTH = say(
    "needs_strength", "“{value}” depends on Strength. Give the shooter's ST, or the weapon's rated ST."
)
OFF_STRENGTH_TABLE = say(
    "off_strength_table", "The rules list no thrust or swing for ST {st}. Write the damage as dice."
)

_ONE = Fraction(1)


class Fire(NamedTuple):
    shells: int
    pellets: int
    recoil: Fraction
    distance: Fraction
    """In yards, as it counts against the weapon's range."""
    half_range: Fraction | None
    halved: bool
    bunched: int
    """What damage and DR are multiplied by where pellets strike as one; otherwise 0."""
    refusal: Message | None

    @property
    def shots(self) -> int:
        return self.shells if self.bunched else self.shells * self.pellets


def fire(shot: GurpsShot, rules: Rules) -> Fire:
    shells, mode, refusal = _shells(shot, rules)
    pellets = 1 if shot.slug else (shot.shots and shot.shots.pellets) or (mode and mode.most.pellets) or 1
    limits.SHOTS.check(shells * pellets)
    rcl = shot.rcl or Recoil(_ONE)
    recoil = _ONE if mode and mode.controlled else rcl.slug if shot.slug and rcl.slug else rcl.shot

    distance = yards(shot.range, rules)
    if (height := counted_height(shot, rules)) and rules.readings.height_changes_reach:
        distance = elevated(distance, yards(height, rules), rules)
    least, half, most = reach(shot)
    if most and distance > yards(most, rules):
        refusal = phrases.OUT_OF_RANGE(range=_as_counted(distance, shot, rules), most=most)
    elif least and distance < yards(least, rules):
        refusal = TOO_CLOSE(range=_as_counted(distance, shot, rules), least=least)
    if half is None:
        return Fire(shells, pellets, recoil, distance, None, False, 0, refusal)
    half_range = yards(half, rules)
    halved = distance >= half_range if rules.readings.at_half_damage == "halved" else distance > half_range
    bunched = pellets // 2 if pellets > 1 and distance < half_range * rules.attack.point_blank else 0
    return Fire(shells, pellets, recoil, distance, half_range, halved, bunched, refusal)


def counted_height(shot: GurpsShot, rules: Rules) -> Length | None:
    ignored = rules.readings.height == "ignored" or (rules.readings.height == "not_for_beams" and shot.beam)
    return None if ignored else shot.height


def reach(shot: GurpsShot) -> tuple[Length | None, Length | None, Length | None]:
    """The minimum range, 1/2D and Max."""
    if shot.weapon_range is None:
        return None, None, None
    return shot.weapon_range.lengths(_strength(shot, shot.weapon_range) if shot.weapon_range.times_strength else 1)


def shell_limits(mode: FireMode, ammunition: int | None, rules: Rules) -> range:
    """A full-auto weapon that is nearly empty fires what it has."""
    least = max(1, ceil(mode.most.shells * rules.attack.full_auto_share)) if mode.full_auto else 1
    return range(min(least, ammunition or least), mode.most.shells + 1)


@shared
def rapid_fire_bonus(shots: int, rules: Rules) -> int:
    bands = rules.attack.rapid_fire
    if bands[-1].high is None or shots <= bands[-1].high:
        return band_for(shots, bands).bonus
    return bands[-1].bonus + int(shots // (bands[-1].high + 1)).bit_length()


def with_strength(damage: Damage | None, shot: GurpsShot, rules: Rules) -> Damage | None:
    """The damage with dice in place of thrust or swing."""
    if damage is None or damage.muscle is None:
        return damage
    strength = _strength(shot, damage)
    for row in rules.damage.by_strength:
        if row.st == strength:
            return damage.with_muscle(getattr(row, damage.muscle))
    raise Malformed(OFF_STRENGTH_TABLE(st=strength), field="damage")


def bunched_damage(damage: Damage, times: int, rules: Rules) -> Damage:
    more_dice = rules.readings.point_blank == "more_dice"
    terms = tuple(
        term._replace(number=term.number * times) if more_dice else term._replace(factor=term.factor * times)
        for term in damage.dice.terms
    )
    return replace(damage, dice=Expression(terms, damage.dice.constant * times))


def is_tight_beam(shot: GurpsShot) -> bool:
    damage = shot.damage
    return bool(damage and damage.type == "burn" and (shot.beam or "tbb" in damage.traits) and not damage.fills_an_area)


def is_firearm(shot: GurpsShot) -> bool:
    if shot.firearm is not None:
        return shot.firearm
    if (shot.damage and shot.damage.muscle) or (shot.weapon_range and shot.weapon_range.times_strength):
        return False
    return shot.beam or shot.damage is None or shot.damage.type in PIERCING


def malfunction_number(shot: GurpsShot, rules: Rules) -> int | None:
    table = rules.malfunction
    if shot.malf is not None:
        return shot.malf + table.quality[shot.quality]
    if not rules.readings.malfunctions or not is_firearm(shot):
        return None
    band = table.by_tech_level[-1] if shot.tl is None else band_for(shot.tl, table.by_tech_level)
    return band.malf + table.quality[shot.quality]


def _shells(shot: GurpsShot, rules: Rules) -> tuple[int, FireMode | None, Message | None]:
    """With no mode named, the first that can fire so many."""
    modes = shot.rof.modes if shot.rof else ()
    if shot.mode and shot.mode > max(1, len(modes)):
        raise Malformed(NO_SUCH_MODE(mode=shot.mode, rate=str(shot.rof or 1)), field="mode")
    if shot.mode:
        modes = modes[shot.mode - 1 : shot.mode]
    allowed = [shell_limits(mode, shot.ammunition, rules) for mode in modes]
    shells = shot.shots.shells if shot.shots else allowed[0].start if allowed else 1
    mode = next((mode for mode, counts in zip(modes, allowed, strict=True) if shells in counts), None)
    if modes and mode is None:
        least, most = min(counts[0] for counts in allowed), max(counts[-1] for counts in allowed)
        refusal = OVER_RATE if least < most else OVER_FIXED_RATE
        return shells, modes[0], refusal(rate=str(shot.rof), least=least, most=most, shots=shells)
    if shot.ammunition is not None and shells > shot.ammunition:
        return shells, mode, TOO_FEW_LEFT(left=shot.ammunition, shots=shells)
    return shells, mode, None


def _strength(shot: GurpsShot, needed_for: object) -> int:
    strength = shot.rated_st or shot.st
    if not strength:
        raise Malformed(NEEDS_STRENGTH(value=str(needed_for)), field="st")
    return strength


def _as_counted(distance: Fraction, shot: GurpsShot, rules: Rules) -> Length:
    return shot.range if distance == yards(shot.range, rules) else in_table_units(round(distance, 2), shot.range, rules)
