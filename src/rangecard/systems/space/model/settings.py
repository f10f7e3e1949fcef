"""The model of `rules.toml`."""

from fractions import Fraction
from typing import Annotated, Self

from pydantic import model_validator

from rangecard.core.bands import Band, covering
from rangecard.core.errors import Malformed
from rangecard.core.forms import Settings
from rangecard.core.readers import SWITCH, TEXT, many, number, one_of, whole
from rangecard.systems.space import say

FLOOR_OVER_CEILING = say("floor_over_ceiling", "The floor of {floor} is above the ceiling of {ceiling}.")

Points = Annotated[int, whole(-1000, 1000)]
Percent = Annotated[int, whole(0, 100)]


class SpeedBand(Band):
    accuracy: Points


class RangeBand(Band):
    name: Annotated[str, TEXT] = ""
    accuracy: Points


class Movement(Settings):
    normal: Points
    evade: Points
    emergency: Points


class Projectile(Settings):
    first_second: Points
    each_further_second: Points


class Classes(Settings):
    per_rank: Annotated[Fraction, number(-1, 1)]
    ranks: dict[str, Annotated[int, whole(-100, 100)]]


class Terrain(Settings):
    points: Points = 0
    factor: Annotated[Fraction, number(0, 100)] = Fraction(1)


class Readings(Settings):
    roll: Annotated[str, one_of("under", "over")]
    speed_difference: Annotated[str, one_of("shooter_minus_target", "target_minus_shooter")]
    fractional_speed: Annotated[str, one_of("outward", "nearest", "inward")]
    disputed_ranges: Annotated[tuple[Fraction, ...], many(number(0))]
    range_edge: Annotated[str, one_of("nearer", "farther")]
    projectile_edge: Annotated[str, one_of("better", "worse")]
    beam: Points
    terrain_points: Annotated[str, one_of("before_factors", "after_factors", "as_factor")]
    rounding: Annotated[str, one_of("down", "nearest")]
    least_sum: Points
    floor: Percent
    ceiling: Percent
    beyond_range: Annotated[str, one_of("no_shot", "allowed")]
    broken_shield: Annotated[str, one_of("goes_on", "stops")]
    shield_piercing: Annotated[bool, SWITCH]

    @model_validator(mode="after")
    def _bounds_in_order(self) -> Self:
        if self.floor > self.ceiling:
            raise Malformed(FLOOR_OVER_CEILING(floor=self.floor, ceiling=self.ceiling), field="floor")
        return self


class Rounds(Settings):
    round_seconds: Annotated[Fraction, number(0, 3600)]
    recharge: Annotated[int, whole(0)]
    speed_falls_with_hull: Annotated[bool, SWITCH]


class Rules(Settings):
    speed_bands: Annotated[tuple[SpeedBand, ...], covering(None, None, whole=True)]
    range_bands: Annotated[tuple[RangeBand, ...], covering(0, None)]
    movement: Movement
    projectile: Projectile
    classes: Classes
    terrain: dict[str, Terrain]
    readings: Readings
    play: Rounds
