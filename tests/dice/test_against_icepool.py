"""The engine agrees with icepool, an independent route, on whole distributions."""

from dataclasses import dataclass
from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rangecard.dice import (
    Tally,
    any_hit,
    certain,
    dice,
    fold,
    in_order,
    joint,
    joint_odds,
    odds,
    read_dice,
    summed,
    worst,
)


def die(sides):
    return icepool.Die(range(1, sides + 1))


def chances(theirs):
    return {outcome: Fraction(ways, theirs.denominator()) for outcome, ways in theirs.items() if ways}


@pytest.mark.parametrize(
    ("expression", "theirs"),
    [
        ("3d6+2", 3 @ die(6) + 2),
        ("2d-5", 2 @ die(6) - 5),
        ("6dx3", (6 @ die(6)) * 3),
        ("d%", die(100)),
        ("40d6", 40 @ die(6)),
        ("4d6kh3", die(6).highest(4, 3)),
        ("1d10+2d4-1d6", die(10) + 2 @ die(4) - die(6)),
    ],
)
def test_dice_expressions(expression, theirs):
    assert dict(odds(read_dice(expression).chance())) == chances(theirs)


@given(st.integers(2, 7), st.integers(2, 10), st.integers(1, 6), st.booleans())
def test_keeping_some_dice(count, sides, kept, highest):
    kept = min(kept, count)
    theirs = die(sides).highest(count, kept) if highest else die(sides).lowest(count, kept)
    assert dict(odds(dice(count, sides, keep=kept if highest else -kept))) == chances(theirs)


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(1, 5)), min_size=1, max_size=4), st.integers(0, 11))
def test_one_hit_shared_by_bursts_of_any_length_in_any_order(bursts, armour):
    def through(damage):
        return max(0, damage - armour)

    hit, their_hit = dice(2, 6).map(through), (2 @ die(6)).map(through)
    for least, sides in bursts:
        ours = hit.times(dice(1, sides).map(lambda face, least=least: least + face - 1))
        assert dict(odds(ours)) == chances((die(sides) + (least - 1)) @ their_hit)


def test_a_burst_too_long_for_its_powers_to_be_kept():
    ours = dice(1, 30).times(dice(1, 3).map(lambda face: 55 + face))
    assert dict(odds(ours)) == chances((die(3) + 55) @ die(30))


@dataclass(frozen=True)
class Harm(Tally):
    injury: int = summed()
    major: bool = any_hit()
    level: int = worst()


def test_the_sum_the_any_and_the_worst_of_a_burst():
    def injury(place, damage):
        return max(0, damage - 4) * (2 if place == 6 else 1)

    hit = joint(injury, dice(1, 6), dice(2, 6)).map(lambda amount: Harm(amount, amount > 6, amount // 5))
    burst = hit.times(dice(1, 5).map(lambda face: face - 1), start=Harm())
    theirs, counts = icepool.map(injury, die(6), 2 @ die(6)), die(5) - 1
    largest = counts.map(lambda count: theirs.highest(count, 1) if count else 0)
    assert dict(odds(burst, "injury")) == chances(counts @ theirs)
    assert dict(odds(burst, "major")) == chances(largest.map(lambda amount: int(amount > 6)))
    assert dict(odds(burst, "level")) == chances(largest // 5)


def test_hits_whose_order_matters():
    def worn(armour, damage):
        return max(0, armour - 2) if damage > armour else armour

    ours = fold(7, range(5), lambda armour, _: dice(1, 10).map(lambda damage: worn(armour, damage)))
    theirs = icepool.Die([7])
    for _ in range(5):
        theirs = icepool.map(worn, theirs, die(10))
    assert dict(odds(ours)) == chances(theirs)


@dataclass(frozen=True)
class Battering(Tally):
    blows: tuple = in_order()
    armour_left: int = summed()
    stripped: bool = any_hit()


def test_two_fields_together_after_more_ordered_hits_than_could_be_listed():
    def worn(armour, blow):
        return max(0, armour - 1) if blow > armour else armour

    volley = dice(1, 10).map(lambda blow: Battering((blow,))).times(20, start=Battering())
    ours = volley.applied_in_order(
        "blows",
        start=9,
        step=lambda armour, blow: certain(worn(armour, blow)),
        finish=lambda armour: Battering(armour_left=armour, stripped=not armour),
        adds=("armour_left", "stripped"),
    )
    theirs = icepool.Die([9])
    for _ in range(20):
        theirs = icepool.map(worn, theirs, die(10))
    both = joint_odds(ours, "armour_left", "stripped").map(lambda record: (record.armour_left, record.stripped))
    assert dict(both) == {(armour, not armour): chance for armour, chance in chances(theirs).items()}
