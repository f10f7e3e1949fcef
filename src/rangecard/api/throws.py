"""Real dice, roll by roll, with nothing kept between calls: each repeats the throws so far."""

from collections import deque
from collections.abc import Iterable

from rangecard.api.footnotes import UNUSED_DICE, Footnotes
from rangecard.core.errors import Malformed
from rangecard.core.messages import Message
from rangecard.dice import AskedDice, Draw, RandomDice
from rangecard.dice.sources import DiceNeeded, Throw


class Throws:
    """Unlike one list of faces, an entry with a face too many cannot spill into the next roll."""

    def __init__(self, entries: Iterable[str], roll_rest: bool = False) -> None:
        self._left = deque(entries)
        self._roll_rest = roll_rest

    def throw(self, draw: Draw) -> Throw:
        if self._left:
            return AskedDice(self._next).throw(draw)
        if self._roll_rest:
            return RandomDice().throw(draw)
        raise DiceNeeded.for_draw(draw, field="throws")

    def footnotes(self) -> Footnotes:
        unused = tuple(self._left)
        return Footnotes({"unused_dice": unused}, warnings=(UNUSED_DICE(faces=unused),)) if unused else Footnotes()

    def _next(self, draw: Draw, problem: Message | None) -> str:
        if problem:
            raise Malformed(problem, field="throws")
        return self._left.popleft()
