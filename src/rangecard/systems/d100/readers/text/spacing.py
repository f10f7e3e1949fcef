"""Tells two spaces between the words of one text from the gap between two columns."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from rangecard.systems.d100.readers.text.markup import Line

_GAP = re.compile(r"(?<=\S) +(?=\S)")
_WIDE_GAP = re.compile(r"(?<=[^\s.,;:]) {2,}(?=\S)")
_BETWEEN_WORDS = re.compile(r"(?<=[^\W\d]) {2}(?=[^\W\d])")
_FEWEST_GAPS = 20


def single_spaced(lines: Sequence[Line]) -> Iterator[Line]:
    widths = Counter(min(len(gap), 3) for line in lines for gap in _GAP.findall(line.text))
    is_doubled = widths[2] > max(_FEWEST_GAPS, 10 * (widths[1] + widths[3]))
    for place, (number, text) in enumerate(lines):
        if is_doubled:
            yield Line(number, text.replace("  ", " "))
        elif len(_WIDE_GAP.findall(text)) == 1 and (gap := _BETWEEN_WORDS.search(text)):
            # A column starts at the same place in the line above or below.
            around = (*lines[max(0, place - 1) : place], *lines[place + 1 : place + 2])
            is_column = any(other.end() == gap.end() for line in around for other in _WIDE_GAP.finditer(line.text))
            yield Line(number, text if is_column else text[: gap.start()] + text[gap.start() + 1 :])
        else:
            yield Line(number, text)
