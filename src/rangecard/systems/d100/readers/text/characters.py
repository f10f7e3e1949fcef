"""Divides a text that holds several characters, such as a game master's list of enemies."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from rangecard.systems.d100.readers.text.figures import paired
from rangecard.systems.d100.readers.text.page import Page
from rangecard.systems.d100.readers.text.tokens import Token
from rangecard.systems.d100.readers.text.values import POOLS

_A_SET = 5
_ROWS_ABOVE = 6


def characters_in(page: Page) -> Iterator[Sequence[Token]]:
    """Another character starts where a set of characteristics comes again under a name of its own."""
    sets: list[dict[str, int]] = [{}]
    for figure, place, numbers in paired(page):
        if figure not in POOLS and any(number.part in (None, "total") and number.value >= 10 for number in numbers):
            if figure in sets[-1] and len(sets[-1]) >= _A_SET:
                sets.append({})
            sets[-1].setdefault(figure, place)
    start = 0
    for earlier, later in pairwise(sets):
        if len(later) >= _A_SET and (cut := _heading_above(page, min(later.values()), max(earlier.values()))):
            yield page.tokens[start:cut]
            start = cut
    yield page.tokens[start:]


def _heading_above(page: Page, place: int, floor: int) -> int | None:
    """The start of the nearest row that opens with a name, or with the label of one."""
    rows = 0
    unlabelled = None
    for start in range(place, floor, -1):
        if page[start - 1].kind != "end" or page[start].kind == "end":
            continue
        first = page[page.past(start, ('"', "{", "["))]
        if first.surely("name"):
            return start
        is_text = first.kind == "word" and not (first.senses.keys() & {"figure", "section", "aside", "field", "part"})
        if is_text and unlabelled is None and start < place and rows < 3:
            unlabelled = start
        rows += 1
        if rows > _ROWS_ABOVE or (unlabelled is not None and page[start - 2].kind == "end"):
            break
    return unlabelled
