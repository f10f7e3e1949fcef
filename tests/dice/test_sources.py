import hmac

import pytest

from rangecard.core.errors import Malformed
from rangecard.dice import AskedDice, KeyedDice, SeededDice, TypedDice, dice, faces, roll
from rangecard.dice.sources import DiceNeeded


def test_a_seed_gives_the_faces_that_openssl_does():
    # printf %s roll/1/0 | openssl dgst -sha256 -hmac 42, and so on
    assert roll(dice(3, 6), SeededDice(42)).dice[0].throw.faces == (6, 4, 2)


def test_a_number_in_the_last_incomplete_run_is_drawn_again(monkeypatch):
    digests = {b"p/roll/1/0": b"\xff\xff\xff\xfc", b"p/roll/1/1": b"\xff\xff\xff\xfb"}
    monkeypatch.setattr(hmac, "digest", lambda key, address, name: digests[address])
    assert roll(dice(1, 6), KeyedDice(b"key", "p")).outcome == 6


def test_typed_dice_are_marked_and_may_be_a_total():
    (drawn,) = roll(dice(3, 6), TypedDice("=11")).dice
    assert drawn.throw == ((), 11, True)
    assert not roll(dice(3, 6), SeededDice(1)).dice[0].throw.typed


def test_real_percentile_dice_show_00_for_a_hundred():
    assert roll(dice(1, 100), TypedDice("00")).outcome == 100
    assert roll(dice(2, 10), TypedDice("０、０７")).outcome == 17


@pytest.mark.parametrize(
    ("chance", "typed", "problem"),
    [
        (dice(3, 6), "3,4,7", "7 cannot come up"),
        (dice(3, 6), "=19", "3 to 18"),
        (dice(3, 6), "3,=8", "give 3 faces"),
        (dice(3, 6), "3,x", "“x”"),
        (faces(2, 10), "=11", "each die matters"),
        (dice(3, 6, keep=2), "=11", "each die matters"),
    ],
)
def test_typed_dice_that_cannot_be(chance, typed, problem):
    with pytest.raises(Malformed, match=problem):
        roll(chance, TypedDice(typed))


def test_when_typed_dice_run_out_the_next_roll_is_named():
    with pytest.raises(DiceNeeded, match=r"hit 2, roll \(2d6\)"):
        roll(dice(2, 6).times(2), TypedDice("1,2,3"))


def test_asking_goes_on_until_the_answer_can_be_used():
    answers, problems = iter(["19", "1 2", "11"]), []

    def ask(draw, problem):
        problems.append(problem and problem.id)
        return next(answers)

    assert roll(dice(3, 6), AskedDice(ask)).outcome == 11
    assert problems == [None, "no_such_total", "wrong_count"]
