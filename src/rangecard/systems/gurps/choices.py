"""A shooter's choices of manoeuvre, aim, shots and location, and the ranges at which a shot's answer changes."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product

from rangecard.core import limits
from rangecard.core.measures import Length
from rangecard.systems.choices import Choices, Option
from rangecard.systems.gurps import say, size_table, terms, to_hit
from rangecard.systems.gurps.firing import counted_height, fire, rapid_fire_bonus, reach, shell_limits
from rangecard.systems.gurps.rules import Rules
from rangecard.systems.gurps.shot import GurpsShot
from rangecard.systems.gurps.weapon_notation import Burst

AIM = say("option_aim", "aim {seconds} s")
SHOTS = say("option_shots", "{count} shot", "{count} shots")
ALL_OUT = say("option_all_out", "All-Out Attack (no defence)")
MODE = say("option_mode", "RoF {rate}")

_EVERY_COUNT_UP_TO = 3
_FARTHEST_STEP = 60


class ShooterChoices(Choices):
    put_down = ("unconscious", "zero_hp")

    def range_edges(self, shot: GurpsShot, rules: Rules) -> list[Length]:
        height = counted_height(shot, rules)
        above = size_table.yards(height, rules) if height else Fraction(0)
        reach_above = above if rules.readings.height_changes_reach else Fraction(0)
        speed = size_table.yards(shot.speed.per_second, rules) if shot.speed else 0
        steps = [_ground(step - speed, above, rules) for step in _scale_steps(shot, rules)]
        least, half, most = (size_table.yards(end, rules) if end else None for end in reach(shot))
        laser = size_table.yards(shot.laser_range, rules) if shot.laser and shot.laser_range else None
        point_blank = half * rules.attack.point_blank if half and fire(shot, rules).pellets > 1 else None
        own = [_ground(edge, reach_above, rules) for edge in (least, half, most, laser, point_blank) if edge]
        farthest = _ground(most, reach_above, rules) if most else _useful_range(steps, shot, rules)
        edges = sorted({edge for edge in (*steps, *own, farthest) if 0 < edge <= farthest})
        return [size_table.in_table_units(edge, shot.range, rules) for edge in edges] or [shot.range]

    def options(self, shot: GurpsShot, rules: Rules) -> Iterator[Option]:
        locations = list(_locations(shot, rules))
        for (manoeuvre, aim), (mode, shots), location in product(
            _stances(shot, rules), _bursts(shot, rules), locations
        ):
            chosen = shot.but(manoeuvre=manoeuvre, aim=aim, mode=mode, shots=shots, location=location)
            yield Option(chosen, tuple(_label(chosen, shots)), turns=aim + 1, ammunition=shots.shells)


def _label(chosen: GurpsShot, shots: Burst) -> Iterator[object]:
    if chosen.aim:
        yield AIM(seconds=chosen.aim)
    if chosen.manoeuvre != "attack":
        yield ALL_OUT if chosen.manoeuvre == "all_out_attack" else terms.ATTACKS[chosen.manoeuvre]
    if chosen.mode and chosen.rof:
        yield MODE(rate=str(chosen.rof.modes[chosen.mode - 1]))
    yield SHOTS(count=shots.shells)
    yield terms.LOCATIONS(chosen.location)


def _scale_steps(shot: GurpsShot, rules: Rules) -> list[Fraction]:
    """Where the penalty for range goes from 0 to -1, from -1 to -2, and so on."""
    scale = size_table.shifted_scale(shot.scale, shot.long_range, shot.short_range)
    if shot.close_combat or scale == "no_penalty":
        return []
    most = reach(shot)[2]
    if scale == "per_yard":
        return [Fraction(step) for step in range(min(limits.CARD_CELLS.most, int(most.paces) * 2 + 2 if most else 100))]
    step_at = size_table.row_length if scale == "table" else size_table.long_distance_step
    return [step_at(step, rules) for step in range(_FARTHEST_STEP)]


def _useful_range(steps: list[Fraction], shot: GurpsShot, rules: Rules) -> Fraction:
    """About where the shot becomes impossible, for a weapon whose range is not known."""
    best = shot.skill + sum(bonus.value for bonus in shot.bonus) + max(0, shot.sm or 0)
    best += rapid_fire_bonus(fire(shot, rules).shots, rules) + ((shot.acc or 0) + shot.scope + 2 if shot.aim else 0)
    useful = steps[: max(1, best - rules.success.least_skill + 1)]
    return max([size_table.yards(shot.range, rules), *useful])


def _ground(counted: Fraction, above: Fraction, rules: Rules) -> Fraction:
    """The real range that height makes count as `counted`."""
    if above <= 0:
        return counted - size_table.elevated(Fraction(0), above, rules)
    nearer = counted + above // rules.table.step_down
    return min(nearer, counted / rules.table.least_share) if rules.table.least_share else nearer


def _stances(shot: GurpsShot, rules: Rules) -> list[tuple[str, int]]:
    """Moving or popping up only makes a shot worse, so each is offered only to a shooter who says that they must."""
    if shot.manoeuvre in to_hit.UNAIMED:
        return [(shot.manoeuvre, 0)]
    longest = max(
        len(rules.attack.longer_aim), min(shot.scope, shot.acc or 0), shot.scope * (rules.readings.scope == "fixed")
    )
    return list(product(("attack", "all_out_attack"), range(longest + 1)))


def _bursts(shot: GurpsShot, rules: Rules) -> list[tuple[int | None, Burst]]:
    """A few shots, the fewest that earn each bonus, and the most. With no RoF, the shots given stand for it."""
    pellets = shot.shots.pellets if shot.shots else None
    allowed: list[tuple[int | None, range, int]]
    if shot.rof is None:
        allowed = [(None, range(1, shot.shots.shells + 1 if shot.shots else 2), pellets or 1)]
    else:
        several = len(shot.rof.modes) > 1
        allowed = [
            (place if several else None, shell_limits(mode, shot.ammunition, rules), pellets or mode.most.pellets or 1)
            for place, mode in enumerate(shot.rof.modes, 1)
        ]
    bursts = []
    for mode, counts, each in allowed:
        most = counts[-1] if shot.ammunition is None else min(counts[-1], max(1, shot.ammunition))
        for shells in range(counts.start, most + 1):
            earns_more = shells > 1 and rapid_fire_bonus(shells * each, rules) > rapid_fire_bonus(
                (shells - 1) * each, rules
            )
            if shells <= _EVERY_COUNT_UP_TO or shells in (counts.start, most) or earns_more:
                bursts.append((mode, Burst(shells, pellets)))
    return bursts


def _locations(shot: GurpsShot, rules: Rules) -> Iterator[str]:
    if to_hit.is_blast(shot) or to_hit.visibility(shot, rules) != "seen":
        yield "torso" if to_hit.is_blast(shot) else terms.RANDOM
        return
    body = shot.body or rules.body
    for id in dict.fromkeys(part.id for part in body.every_part()):
        if not to_hit.unreachable(shot, to_hit.mark_of(shot.but(location=id), body, rules), rules):
            yield id
    yield terms.RANDOM


CHOICES = ShooterChoices()
