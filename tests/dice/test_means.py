"""A mean that is found without adding up is that of rolling every result."""

from fractions import Fraction

import pytest

from rangecard.dice import dice, odds
from rangecard.dice.means import mean
from tests.dice.test_interpreters import FIELDS, RECORDS, Harm
from tests.support.every_roll import every_roll, field_of


@pytest.mark.parametrize("name", RECORDS)
def test_the_mean_of_each_field(name):
    rolled = every_roll(RECORDS[name])
    for field in FIELDS:
        assert mean(RECORDS[name], field) == sum(n * chance for n, chance in field_of(rolled, field).items()), field


@pytest.mark.parametrize("odds_first", [False, True])
def test_it_does_not_matter_whether_the_odds_are_known_already(odds_first):
    hit = dice(1, 6).map(lambda face: Harm(hits=1, injury=face))
    burst = dice(1, 4).then(lambda face: hit.times(face - 1, start=Harm(injury=1)))
    if odds_first:
        odds(burst, "hits")
    assert mean(burst, "injury") == 1 + Fraction(3, 2) * Fraction(7, 2)


def test_a_burst_far_too_long_for_its_odds():
    assert mean(dice(100, 6).map(lambda total: Harm(injury=total)).times(2000, start=Harm()), "injury") == 700_000
