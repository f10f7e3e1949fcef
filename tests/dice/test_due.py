"""The dice of a new rule, which a list typed for an earlier release does not hold."""

from fractions import Fraction

import pytest

from rangecard.api.throws import Throws
from rangecard.dice import Note, TypedDice, dice, joint, odds, roll
from rangecard.dice.sources import DiceNeeded

KNOCKBACK = joint(lambda *faces: sum(faces), dice(1, 6).at("first"), dice(1, 6).at("second")).due(0)
BLOW = joint(lambda damage, yards: 100 * damage + yards, dice(1, 4), KNOCKBACK)


def test_a_list_that_ends_before_the_new_rule_is_complete():
    rolled = roll(BLOW, TypedDice("3"))
    assert rolled.outcome == 300
    assert [step.message.id for step in rolled.steps if isinstance(step, Note)] == ["is_due"]


def test_a_list_that_goes_on_rolls_it():
    assert roll(BLOW, TypedDice("3,2,6")).outcome == 308


@pytest.mark.parametrize("source", [TypedDice("3,2"), Throws(["3"])], ids=["half typed", "asked roll by roll"])
def test_otherwise_the_next_roll_is_asked_for(source):
    with pytest.raises(DiceNeeded):
        roll(BLOW, source)


def test_its_odds_are_unchanged():
    assert (odds(BLOW).mean(), odds(BLOW)[102]) == (257, Fraction(1, 4 * 36))
