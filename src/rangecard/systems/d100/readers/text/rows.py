"""Cuts each line into cells: at tabs, at bars, at a spreadsheet's commas or semicolons, or at wide gaps."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rangecard.systems.d100.readers.text.markup import Line

_SPACED_CELL = re.compile(r"\S+(?: \S+)*")
_QUOTED = re.compile(r'"[^"]*"')
_EXPONENT = re.compile(r"[0-9](?:[.,][0-9]{1,9})?[Ee]\+0?[0-4]")
_KEYED = re.compile(r'"\s{0,3}:\s{0,3}["\d\[{]')
_FRAMED = re.compile(r"\s{0,40}\|[^|]*\|\s*")
_LONGEST_RECORD = 20_000


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]
    """Empty for a blank line."""
    spaced: str | None = None
    """The line itself, if only spaces divide its cells: a cell then belongs to the heading that it stands under."""
    order: tuple[str, ...] = ()
    """The weapon fields of the header above, for a row that could not be lined up with it."""


def rows_of(lines: Sequence[Line]) -> Iterator[Row]:
    delimiter = _delimiter(lines)
    bars_open_lines = all(line.text.lstrip().startswith("|") for line in lines if "|" in line.text)
    for number, text in _whole_records(lines) if delimiter else lines:
        # A frame round a line divides nothing.
        text = text.replace("|", " ") if _FRAMED.fullmatch(text) else text
        if "|" in text:
            is_framed = text.lstrip().startswith("|") and (text.rstrip().endswith("|") or bars_open_lines)
            cells = (text.strip()[1:].removesuffix("|") if is_framed else text).split("|")
        elif delimiter and len(text) < _LONGEST_RECORD and (delimiter != "\t" or '"' in text):
            record = [text.replace("\r", " ").replace("\n", " ")]
            cells = next(csv.reader(record, delimiter=delimiter, skipinitialspace=True), [])
        elif "\t" in text.strip() or (delimiter and "\t" in text):
            cells = text.split("\t")
        else:
            yield Row(number, tuple(_SPACED_CELL.findall(text)), text)
            continue
        tidy = tuple(map(_tidy, cells))
        yield Row(number, tidy if any(tidy) else ())


def spans_of(spaced: str) -> list[tuple[int, int]]:
    """Where each cell of a spaced line starts and ends."""
    return [cell.span() for cell in _SPACED_CELL.finditer(spaced)]


def _tidy(cell: str) -> str:
    text = " ".join(cell.split())
    return f"{float(text.replace(',', '.')):g}" if _EXPONENT.fullmatch(text) else text


def _delimiter(lines: Sequence[Line]) -> str | None:
    """The mark between cells, if most of the text is a spreadsheet's export."""
    written = [line.text for line in lines[:500] if line.text.strip()]
    if any(_KEYED.search(text) for text in written):
        return None
    bare = [_QUOTED.sub("q", text) for text in written]
    shares = {"\t": sum(len(text) for text in bare if "\t" in text)}
    for mark in ";,":
        # People put a space after a comma, and do not put the same number of commas on every line.
        alike = Counter(text.count(mark) for text in bare if ":" not in text and text.count(mark) > 3)
        shares[mark] = sum(
            len(text)
            for text in bare
            if text.count(mark) > 2 * text.count(f"{mark} ") or alike[text.count(mark)] * 2 > max(len(bare), 2)
        )
    best = max(shares, key=shares.__getitem__)
    is_usual = sum(text.count(best) for text in bare) > 2 and shares[best] * 2 > sum(map(len, bare))
    return best if is_usual else None


def _whole_records(lines: Sequence[Line]) -> Iterator[Line]:
    """A quoted cell may hold line breaks, which become commas."""
    place = 0
    while place < len(lines):
        number, text = lines[place]
        place += 1
        if text.count('"') % 2:
            ahead = [line.text for line in lines[place : place + 12]]
            last = next((step for step, more in enumerate(ahead, 1) if '"' in more), 0)
            if last and ahead[last - 1].count('"') % 2:
                text, place = ", ".join([text, *ahead[:last]]), place + last
        yield Line(number, text)
