import pytest

from rangecard.core.messages import word
from rangecard.dice import odds, read_dice
from rangecard.systems.showing import bars


def test_bars_are_as_wide_as_a_whole_number_of_the_dices_steps():
    rows = bars("", odds(read_dice("4d6x100").chance()), most=12).rows
    assert [word(label) for label, _ in rows[:2]] == ["400–600", "700–900"]
    assert rows[0][1] == pytest.approx((1 + 4 + 10) / 6**4)


@pytest.mark.parametrize("dice", ["1000d6", "d%", "10d6-30", "9d6x7+3"])
def test_bars_are_few_and_leave_nothing_out(dice):
    rows = bars("", odds(read_dice(dice).chance()), most=12).rows
    assert len(rows) <= 12
    assert sum(chance for _, chance in rows) == pytest.approx(1)
