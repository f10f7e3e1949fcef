"""A volley's accuracy, in the order that the source tells it."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil, floor

from rangecard.core.bands import band_for
from rangecard.core.errors import Malformed, Quoted, located
from rangecard.core.measures import Length, Speed
from rangecard.core.messages import Message
from rangecard.core.modifiers import Sum
from rangecard.core.numerals import Exact
from rangecard.core.spelling import fold, look_up, name_among
from rangecard.systems.space import say
from rangecard.systems.space.rules import RangeBand, Rules
from rangecard.systems.space.shot import MOVES, TERRAINS, SpaceShot

SKILL = say("skill", "Pilot's skill")
OWN_MOVE = say("move", "Shooter: {move}")
TARGET_MOVE = say("target_move", "Target: {move}")
SPEED_DIFFERENCE = say("speed_difference", "Speed difference {difference:+} m/s")
RANGE = say("range", "Range {range}, {band}")
UNNAMED_RANGE = say("range_unnamed", "Range {range}")
PROJECTILE = say("projectile", "Projectile at {speed} flies {seconds:2} s")
BEAM = say("beam", "Beam, with no flight time")
TERRAIN = say("terrain", "Terrain: {terrain}")
LEAST_SUM = say("least_sum", "The sum counts as at least {least}")
SHIP_CLASS = say("class", "Class: {shooter} at {target}")
ROUNDING = say("rounding", "Rounding")
BOUNDS = say("bounds", "Held to {floor}–{ceiling}")
BANDS = say.terms(
    "band",
    {"very_short": "very short", "short": "short", "medium": "medium", "long": "long", "very_long": "very long"},
)

NO_RANK = say(
    "no_rank",
    "Class “{name}” has no rank. Use one of {classes}, or add it to a rules file under [classes.ranks]"
    " with a line like {name} = 4, and pass that file with --rules.",
)
STILL_PROJECTILE = say("still_projectile", "A projectile's speed must be more than 0. For a beam, use --beam.")
ONE_SPEED = say("one_speed", "Only one ship's speed is given, so the speed difference is left out.")
ONE_CLASS = say("one_class", "Only one ship's class is given, so the class factor is left out.")
NO_PROJECTILE = say("no_projectile", "No projectile speed is given, so its modifier is left out.")


def accuracy(shot: SpaceShot, rules: Rules) -> Sum:
    readings = rules.readings
    name = terrain_named(shot.terrain, rules)
    terrain, terrain_label = rules.terrain[name], TERRAIN(terrain=TERRAINS(name))

    total = Sum().plus(SKILL, shot.skill, even_zero=True).with_bonuses(shot.bonus)
    total = total.plus(OWN_MOVE(move=MOVES[shot.move]), getattr(rules.movement, shot.move))
    total = total.plus(TARGET_MOVE(move=MOVES[shot.target_move]), getattr(rules.movement, shot.target_move))
    if (difference := speed_difference(shot, rules)) is not None:
        label = SPEED_DIFFERENCE(difference=difference)
        total = total.plus(label, speed_modifier(difference, rules), even_zero=True)
    band = range_band(shot.range, rules)
    label = RANGE(range=shot.range, band=BANDS(band.name)) if band.name else UNNAMED_RANGE(range=shot.range)
    total = total.plus(label, band.accuracy, even_zero=True)
    if shot.beam:
        total = total.plus(BEAM, readings.beam, even_zero=True)
    elif shot.projectile_speed:
        seconds = flight_time(shot.range, shot.projectile_speed)
        label = PROJECTILE(speed=shot.projectile_speed, seconds=seconds)
        total = total.plus(label, projectile_modifier(seconds, rules), even_zero=True)
    if readings.terrain_points == "before_factors":
        total = total.plus(terrain_label, terrain.points)
    total = total.becomes(LEAST_SUM(least=readings.least_sum), max(total.total, readings.least_sum))

    total = _times_class(total, shot, rules).times(terrain_label, terrain.factor)
    if readings.terrain_points == "as_factor":
        total = total.times(terrain_label, 1 + Fraction(terrain.points, 100))
    elif readings.terrain_points == "after_factors":
        total = total.plus(terrain_label, terrain.points)

    total = total.becomes(ROUNDING, floor(total.total if readings.rounding == "down" else total.total + Fraction(1, 2)))
    bounds = BOUNDS(floor=readings.floor, ceiling=readings.ceiling)
    return total.becomes(bounds, min(max(total.total, readings.floor), readings.ceiling))


def speed_difference(shot: SpaceShot, rules: Rules) -> Exact | None:
    if shot.speed is None or shot.target_speed is None:
        return None
    difference = shot.speed.per_second.metres - shot.target_speed.per_second.metres
    return difference if rules.readings.speed_difference == "shooter_minus_target" else -difference


def speed_modifier(difference: Exact, rules: Rules) -> int:
    size = abs(Fraction(difference))
    whole = {"outward": ceil(size), "nearest": floor(size + Fraction(1, 2)), "inward": floor(size)}
    return band_for(whole[rules.readings.fractional_speed] * (-1 if difference < 0 else 1), rules.speed_bands).accuracy


def range_band(range: Length, rules: Rules) -> RangeBand:
    metres = range.metres
    if metres in rules.readings.disputed_ranges:
        for band in rules.range_bands:
            if metres == (band.high if rules.readings.range_edge == "nearer" else band.low):
                return band
    return band_for(metres, rules.range_bands)


def flight_time(range: Length, speed: Speed) -> Fraction:
    if not speed.length.amount:
        raise Malformed(STILL_PROJECTILE, field="projectile_speed")
    return range.metres / speed.per_second.metres


def projectile_modifier(seconds: Fraction, rules: Rules) -> int:
    further = max(0, ceil(seconds) - 1) if rules.readings.projectile_edge == "better" else floor(seconds)
    return rules.projectile.first_second + further * rules.projectile.each_further_second


def class_named(written: str, rules: Rules) -> str:
    """The source writes class names with a Cyrillic М, so either alphabet will do."""
    ranks = rules.classes.ranks
    name = written if written in ranks else next((name for name in ranks if fold(name) == fold(written)), None)
    if name is None:
        raise Malformed(NO_RANK(name=Quoted(written), classes=tuple(ranks)))
    return name


def terrain_named(written: str, rules: Rules) -> str:
    if written in rules.terrain:
        return written
    with located(field="terrain"):
        try:
            return look_up(written, TERRAINS.spellings())
        except Malformed:
            return name_among(written, rules.terrain)


def left_out(shot: SpaceShot) -> Iterator[Message]:
    if (shot.speed is None) != (shot.target_speed is None):
        yield ONE_SPEED()
    if (shot.class_ is None) != (shot.target_class is None):
        yield ONE_CLASS()
    if shot.projectile_speed is None and not shot.beam:
        yield NO_PROJECTILE()


def readings_used(shot: SpaceShot, rules: Rules, total: Sum) -> Iterator[str]:
    """The readings whose other value could have changed this number."""
    lines = {line.id for line in total.lines}
    difference = speed_difference(shot, rules)
    projectile = None if shot.beam else shot.projectile_speed
    used = {
        "roll": True,
        "speed_difference": bool(difference),
        "fractional_speed": difference is not None and difference.denominator != 1,
        "range_edge": shot.range.metres in rules.readings.disputed_ranges,
        "projectile_edge": projectile is not None and flight_time(shot.range, projectile).denominator == 1,
        "beam": shot.beam,
        "terrain_points": bool(rules.terrain[terrain_named(shot.terrain, rules)].points),
        "least_sum": LEAST_SUM.id in lines,
        "rounding": ROUNDING.id in lines,
    }
    return (f"readings.{name}" for name, bore in used.items() if bore)


def _times_class(total: Sum, shot: SpaceShot, rules: Rules) -> Sum:
    with located(field="class"):
        shooter = shot.class_ and class_named(shot.class_, rules)
    with located(field="target_class"):
        target = shot.target_class and class_named(shot.target_class, rules)
    if not shooter or not target:
        return total
    ranks_above = rules.classes.ranks[target] - rules.classes.ranks[shooter]
    return total.times(SHIP_CLASS(shooter=shooter, target=target), 1 + rules.classes.per_rank * ranks_above)
