"""Mends a label or a weapon's name that a line break has cut in two."""

import re
from collections.abc import Iterator, Sequence

from rangecard.systems.d100.readers.text.markup import Line
from rangecard.systems.d100.readers.text.rows import spans_of
from rangecard.systems.d100.readers.text.tokens import Tokeniser

_LAST_WORD = re.compile(r"(?<=[,;.] )[^\W\d]+$|(?<=\d )[^\W\d]+$")
_FIRST_WORD = re.compile(r"[^\W\d]+")
_START_OF_NAME = re.compile(r"(?<=\), )[^\W\d]+(?:[ -][^\W\d]+){0,2}$")
_END_OF_NAME = re.compile(r"[^\W\d]+(?:[ -][^\W\d]+){0,2} \(")
_TAIL = 60


def unwrapped(lines: Sequence[Line], tokeniser: Tokeniser) -> Iterator[Line]:
    """The first part moves down to the second."""
    held: Line | None = None
    for line in lines:
        if held and (header := _stacked(held.text, line.text, tokeniser)):
            line = line._replace(text=header)
        elif held and (part := _cut_off(held.text.rstrip()[-_TAIL:], line.text.lstrip()[:_TAIL], tokeniser)):
            yield held._replace(text=held.text.rstrip().removesuffix(part))
            line = line._replace(text=f"{part} {line.text.lstrip()}")
        elif held:
            yield held
        held = line
    yield from [held] if held else []


def _cut_off(end: str, start: str, tokeniser: Tokeniser) -> str | None:
    last, first = _LAST_WORD.search(end), _FIRST_WORD.match(start)
    if last and first and _is_figure(f"{last[0]} {first[0]}", tokeniser):
        return last[0]
    name = _START_OF_NAME.search(end) if _END_OF_NAME.match(start) else None
    return name[0] if name and not tokeniser.cell(name[0])[0].means("skill") and ";" in start else None


def _stacked(upper: str, lower: str, tokeniser: Tokeniser) -> str | None:
    """A header whose long labels take two lines."""
    if max(len(upper), len(lower)) > 5 * _TAIL or not 2 <= len(tops := spans_of(upper)) <= len(
        under := spans_of(lower)
    ):
        return None
    if any(map(str.isdigit, upper + lower)):
        return None
    cells = [lower[start:stop] for start, stop in under]
    for left, right in tops:
        at = next((at for at, (start, stop) in enumerate(under) if start < right and left < stop), None)
        if at is None or not _is_figure(label := f"{upper[left:right]} {cells[at]}", tokeniser):
            return None
        cells[at] = label
    return "  ".join(cells)


def _is_figure(text: str, tokeniser: Tokeniser) -> bool:
    first, *others = tokeniser.cell(text)
    return not others and bool(first.surely("figure"))
