"""Finds which of a row's text stands in each column of a header."""

import re
from collections.abc import Sequence
from itertools import pairwise

from rangecard.systems.d100.readers.text.headers import WIDEST, Header, Headers
from rangecard.systems.d100.readers.text.rows import Row, spans_of
from rangecard.systems.d100.readers.text.tokens import text_of

_WORD = re.compile(r"\S+")


def lined_up(headers: Headers, header: Header, row: Row) -> tuple[str, list[str]]:
    """The row's own caption, if the header has no column for it, and its values. None, if it does not fit."""
    count, cells = len(header.columns), list(row.cells)
    if len(cells) > 1 and row.spaced is None and header.row.spaced is None and header.has_own_cells:
        if len(cells) == count + 1 and headers.label(cells[0]).is_a("part"):
            return cells[0], cells[1:]
        return "", cells if len(cells) == count and _is_in_step(header, cells) else _without_padding(
            headers, header, cells
        )
    if len(cells) == count:
        return "", cells
    if all(column.takes_a_number for column in header.columns[1:]):
        caption, numbers = _numbers(headers, row)
        if header.columns[0].takes_a_number and len(numbers) == count:
            return caption, numbers
        if not header.columns[0].takes_a_number and len(numbers) == count - 1:
            return "", [caption, *numbers]
    if header.row.spaced and row.spaced and len(cells) > 1:
        words = [word.span() for word in _WORD.finditer(header.row.spaced)]
        spans = spans_of(header.row.spaced) if header.has_own_cells else words
        if len(spans) == count:
            return "", _under(spans, row.spaced, by_words=header.lists == "weapons" or not header.has_own_cells)
    return "", []


def _is_in_step(header: Header, cells: list[str]) -> bool:
    return all(column.text or not cell for column, cell in zip(header.columns[1:], cells[1:], strict=True))


def _without_padding(headers: Headers, header: Header, cells: list[str]) -> list[str]:
    """Typists line columns up with as many tabs as it takes."""
    filled = [cell for cell in cells if cell]
    if len(filled) == sum(bool(column.text) for column in header.columns):
        values = iter(filled)
        return [next(values) if column.text else "" for column in header.columns]
    with_dice = [at for at, cell in enumerate(cells) if any(token.kind == "dice" for token in headers.tokens(cell))]
    damages = [at for at, column in enumerate(header.columns) if column.weapon_field == "damage"]
    return cells if with_dice[:1] in ([], damages[:1]) else []


def _numbers(headers: Headers, row: Row) -> tuple[str, list[str]]:
    """The words that open a row of numbers, and the numbers. A dash is one left out, and `32 (6)` is one value."""
    tokens = [token for cell in row.cells for token in headers.tokens(cell)]
    start = next((place for place, token in enumerate(tokens) if token.kind != "word"), 0)
    if any(token.kind not in ("number", "mark") for token in tokens[start:]):
        return "", []
    values: list[str] = []
    is_boxed = tokens[start].text == "("
    for before, token in pairwise([tokens[start], *tokens[start:]]):
        if token.kind == "number" and values and before.text == "(" and not is_boxed:
            values[-1] += f" ({token.text})"
        elif token.kind == "number" or (token.text == "-" and token.spaced):
            values.append(token.text)
    return text_of(tokens[:start]), values


def _under(headings: Sequence[tuple[int, int]], line: str, by_words: bool) -> list[str]:
    values = [""] * len(headings)
    starts = {start for start, _ in headings} if by_words else set()
    for start, stop in spans_of(line)[:WIDEST]:
        # One space may be all that divides a full column from the next.
        cuts = [word.start() for word in _WORD.finditer(line, start, stop) if word.start() in starts]
        for left, right in pairwise(sorted({start, *cuts, stop})):
            text = line[left:right].rstrip()
            under = [at for at, (first, last) in enumerate(headings) if first < left + len(text) and left < last]
            if len(under) != 1 or values[under[0]]:
                return []
            values[under[0]] = text
    return values
