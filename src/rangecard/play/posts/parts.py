"""The parts of an order that a post gives, and the doubts that it leaves."""

from typing import Any, NamedTuple

from rangecard.core.errors import Quoted
from rangecard.core.messages import Message, Phrase
from rangecard.play import say

NOT_UNDERSTOOD = say("words_not_understood", "“{words}” looks like part of the order, and is not understood.")
UNKNOWN_WORD = say(
    "unknown_word", "“{words}” is not understood, and was left out. If it changes the order, give that again."
)
"""This alone holds no order back. Such a word is nearly always a cry, a name or a joke."""
WHICH_UNIT = say("which_unit", "Who is meant by “{words}”?")
WHICH_TARGET = say("which_target", "There is more than one target. Which is meant?")
NO_TARGET = say("no_target", "Who is the target of “{words}”?")
NO_DIRECTION = say("no_direction", "Where to? “{words}” names no unit and no position.")
WHICH_WEAPON = say("which_weapon", "Which weapon is meant by “{words}”?")
OWN_SIDE = say("target_on_own_side", "{unit} is on the same side. Is it really the target?")
ON_A_CONDITION = say("on_a_condition", "The order depends on a condition: “{words}”.")
EITHER = say("either_or", "The post leaves a choice open: “{words}”.")
UNSURE = say("sounds_unsure", "The post sounds undecided: “{words}”.")
CONTRADICTS = say("parts_contradict", "“{words}” contradicts another part of the order.")
ONLY_SPOKEN = say("only_spoken", "The order is only in a character's speech. Is it meant?")
MAY_BE_TALK = say("may_be_talk", "“{words}” may be an order, or only talk.")
HOW_MUCH_CHANGED = say("how_much_changed", "The post corrects the order. Does the rest of it still stand?")
WITHDRAWN = say("order_withdrawn", "The order is taken back, and no other is given.")
NO_COVER_ORDER = say(
    "no_cover_order", "“{words}” is no order in these rules. The game master gives cover by an adjustment."
)
WHOSE = say("whose_order", "Whose order is this?")
FOR_ANOTHER = say("order_for_another", "This speaks of {unit}, which is not its author's unit. Is it an order?")


DIRECTIONS = ("toward", "away", "to")


class Part(NamedTuple):
    """An idea of the vocabulary, or with the kind `flag` a key of the order and its value."""

    kind: str
    idea: str
    value: Any = None
    words: str = ""
    clause: int = 0
    """Tells the clauses of a post apart."""
    is_negated: bool = False
    is_conditional: bool = False
    place: tuple[int, int] = (0, 0)
    """Its line, and where it starts in it."""
    version: int = 0
    """A correction's parts have a higher one than those that it corrects."""

    def gives(self, *keys: str) -> bool:
        return self.kind == "flag" and self.idea in keys


class Doubt(NamedTuple):
    question: Message
    choices: tuple[str, ...] = ()
    """The targets to choose from."""
    is_firm: bool = True
    """One that is not counts only beside an order."""
    unless: tuple[str, ...] = ()
    """It is settled if the order has any of these keys, or leaves the fight in that way."""
    idea: str = ""
    """A deed that may be only talk. It is settled if the post also says so plainly."""


def doubt(question: Phrase, words: str = "", choices: tuple[str, ...] = (), *, is_firm: bool = True) -> Doubt:
    return Doubt(question(words=Quoted(words)), choices, is_firm)
