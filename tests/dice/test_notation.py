from fractions import Fraction
from itertools import product

import pytest

from rangecard.core.errors import Malformed, OverLimit
from rangecard.dice import TypedDice, odds, read_dice, roll
from tests.support.command_line import answer, printed


@pytest.mark.parametrize(
    ("written", "standard", "mean"),
    [
        ("3d6+2", "3d6+2", "25/2"),
        ("3d", "3d6", "21/2"),
        ("2d-1", "2d6-1", "6"),
        ("2d − 1", "2d6-1", "6"),
        ("6dx3", "6d6×3", "63"),
        ("6d×3", "6d6×3", "63"),
        ("d%", "1d100", "101/2"),
        ("1к10+3", "1d10+3", "17/2"),
        ("1Д10", "1d10", "11/2"),
        ("３Ｄ６＋２", "3d6+2", "25/2"),
        ("4d6kh3", "4d6kh3", "15869/1296"),
        ("4d6dl1", "4d6kh3", "15869/1296"),
        ("2d20kl1", "2d20kl1", "287/40"),
        ("2d6 + 1d4 - d8 + 1", "2d6+1d4-1d8+1", "6"),
        ("1,500", "1500", "1500"),
        ("1d6x1000000+1d6", "1d6×1000000+1d6", "7000007/2"),
        ("1000d6", "1000d6", "3500"),
        ("300d6-300d6", "300d6-300d6", "0"),
    ],
)
def test_dice_as_players_type_them(written, standard, mean):
    expression = read_dice(written)
    assert str(expression) == standard
    assert read_dice(standard) == expression
    assert odds(expression.chance()).mean() == Fraction(mean)


@pytest.mark.parametrize(("count", "sides", "keep"), [(4, 6, 3), (5, 4, 2), (5, 3, -2), (3, 5, -1), (3, 1, 2)])
def test_keeping_dice_agrees_with_counting_every_fall(count, sides, keep):
    falls = [sum(sorted(fall, reverse=keep > 0)[: abs(keep)]) for fall in product(range(1, sides + 1), repeat=count)]
    chance = read_dice(f"{count}d{sides}k{'h' if keep > 0 else 'l'}{abs(keep)}").chance()
    assert dict(odds(chance)) == {total: Fraction(falls.count(total), len(falls)) for total in falls}


@pytest.mark.parametrize("written", ["", "d0", "3d6 2", "3d6+", "3x", "2d6kh3", "2d6dl2", "1.5d6", "3d6!", "(1d6)"])
def test_what_is_not_dice(written):
    with pytest.raises(Malformed):
        read_dice(written)


@pytest.mark.parametrize("written", ["999999999d999999999", "2001d6", "1500d6+1500d6", "d10001", "d6x" + "9" * 20])
def test_too_many_dice_or_sides_are_refused(written):
    with pytest.raises(OverLimit, match="limit"):
        read_dice(written)


def test_terms_are_rolled_in_the_order_written():
    assert roll(read_dice("4d6kh3-1d4x2+1").chance(), TypedDice("1,6,5,4,3")).outcome == 15 - 6 + 1


def test_the_command_draws_bars_and_rolls():
    assert "10   12.5%  ████" in printed("dice 3d6")
    assert answer("dice 3d6 + 2 --dice 1,2,3")["result"]["total"] == 8
    assert 3 <= answer("dice 3d --roll")["result"]["total"] <= 18


def test_odds_of_over_4300_digits_are_printed():
    mean = answer("dice 1500d1000kh1")["mean"]
    assert len(mean["exact"].partition("/")[2]) > 4300
    assert mean["value"] == pytest.approx(sum(1 - (face / 1000) ** 1500 for face in range(1000)))
