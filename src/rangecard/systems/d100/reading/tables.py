"""Writes tables out as labels with their values, whichever way they run. What follows need know nothing of layout."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rangecard.systems.d100.reading.rows import Row, starts_of
from rangecard.systems.d100.reading.tokens import Token, Tokeniser, text_of

_LABELS = ("figure", "bonus", "field", "name", "part", "location", "caption", "aside", "section", "rank")
_NUMBERED = ("figure", "bonus", "location")
_RANK = re.compile(r"\+ ?[123]?0|trained", re.IGNORECASE)
_HIT_ROLLS = re.compile(r"\(?\d{1,2} ?- ?\d{1,3}\)?$")
_WORDS = re.compile(r"\S+")
_WIDEST = 80


class Column(NamedTuple):
    text: str
    senses: dict[str, str]

    @property
    def is_numbered(self) -> bool:
        return any(kind in self.senses for kind in _NUMBERED)

    @property
    def weapon_field(self) -> str | None:
        return None if "aside" in self.senses or "figure" in self.senses else self.senses.get("field")


class Header(NamedTuple):
    row: Row
    columns: list[Column]

    @property
    def fields(self) -> tuple[str, ...]:
        return tuple(field for column in self.columns if (field := column.weapon_field))

    @property
    def lists_weapons(self) -> bool:
        return len(self.fields) > 1 and not any("figure" in column.senses for column in self.columns)

    @property
    def lists_skills(self) -> bool:
        return any(column.senses.get("section") == "skills" for column in self.columns[:1])


class Tables:
    def __init__(self, tokeniser: Tokeniser) -> None:
        self._tokens = tokeniser.cell

    def written_out(self, rows: Sequence[Row]) -> Iterator[Row]:
        upright = [row for _, block in groupby(rows, lambda row: bool(row.cells)) for row in self._upright(list(block))]
        header: Header | None = None
        waiting: list[Row] = []
        for row in upright:
            if not row.cells:
                yield row
            elif (found := self._header(row)) and len(found.columns) > 1:
                yield from waiting
                header, waiting = found, [row]
            elif header and (record := self._record(header, row, first=bool(waiting))):
                if waiting and header.lists_skills:
                    yield Row(header.row.line, (header.columns[0].text,))
                waiting = []
                yield record
            else:
                yield from waiting
                waiting = []
                if header and (not header.lists_weapons or self._label(row.cells[0]).senses):
                    header = None
                yield row
        yield from waiting

    def _upright(self, block: list[Row]) -> Iterator[Row]:
        """Puts captions above their values, and columns of labelled lines one after another."""
        if len(block) > 1 and self._header(block[-1]) and (flipped := self._captions_first(block)):
            yield from flipped
            return
        for _, run in groupby(block, lambda row: len(self._across(row))):
            rows = list(run)
            lines = [self._across(row) for row in rows]
            labels = [self._label(line[0].partition(":")[0]) for line in lines if line]
            of_weapons = len({label.weapon_field for label in labels} & {"damage", "range", "rate", "pen", "clip"}) > 1
            of_characters = len(labels) > 5 and "name" in labels[0].senses
            if not (of_weapons or of_characters):
                yield from rows
                continue
            for column in zip(*lines, strict=True):
                yield Row(rows[0].line, ())
                yield from (Row(row.line, (cell,)) for row, cell in zip(rows, column, strict=True) if cell[-1] != ":")

    def _captions_first(self, block: list[Row]) -> list[Row] | None:
        """A paper form has each caption under its line."""
        records: list[Row] = []
        place = len(block)
        while place > 1 and (header := self._header(block[place - 1])):
            if not (record := self._record(header, block[place - 2], first=True)):
                return None
            records.append(record)
            place -= 2
        if (
            place
            and self._header(block[place - 1])
            and not self._label(block[place - 1].cells[0]).senses.get("section")
        ):
            return None
        return [*block[:place], *reversed(records)]

    def _across(self, row: Row) -> list[str]:
        """One label's values for several things side by side, each with the label: `Range | 100 | 30`."""
        cells = list(row.cells)
        while cells and not cells[0]:
            del cells[0]
        if not 2 <= len(cells) <= _WIDEST:
            return []
        label = self._label(cells[0].partition(":")[0])
        if not label.senses.keys() & {"field", "name", "figure", "aside"}:
            return []
        again = [place for place, cell in enumerate(cells) if self._opens_with(cell, label)]
        if len(again) > 1:
            parts = [" ".join(cells[start:stop]) for start, stop in zip(again, [*again[1:], len(cells)], strict=True)]
            return [part if ":" in part else f"{label.text}: {part[len(label.text) :]}".strip() for part in parts]
        if cells[0].partition(":")[2] or len(cells) < 3 or any(self._is_labelled(cell) for cell in cells[1:]):
            return []
        return [f"{label.text}: {cell}".strip() for cell in cells[1:]]

    def _opens_with(self, cell: str, label: Column) -> bool:
        return self._label(cell.partition(":")[0]).senses == label.senses

    def _is_labelled(self, cell: str) -> bool:
        label = self._label(cell.partition(":")[0])
        return len(label.text) > 2 and label.senses.get("field") != "full" and bool(label.senses.keys() - {"aside"})

    def _label(self, cell: str) -> Column:
        """The cell as a label. It has no senses if it is not one."""
        if len(cell) > 48:
            return Column(cell, {})
        if _RANK.fullmatch(cell):
            return Column(cell, {"rank": cell})
        text = _HIT_ROLLS.sub("", cell).strip(' :"')
        words = [token for token in self._tokens(text) if token.kind != "mark"]
        # A label may be followed by its short form, its unit or its part: `Range (m)`, `Wounds max`.
        if not words or not all(_belongs(word, words[0]) for word in words[1:]):
            return Column(cell, {})
        senses = {kind: meaning for word in words[::-1] for kind, meaning in word.senses.items() if kind in _LABELS}
        return Column(text_of(word for word in words if "unit" not in word.senses), senses)

    def _header(self, row: Row) -> Header | None:
        if len(row.cells) > _WIDEST or sum(map(len, row.cells)) > 1000:
            return None
        columns = [self._label(cell) for cell in row.cells]
        if not all(column.senses for column in columns if column.text):
            words = [token for cell in row.cells for token in self._tokens(cell) if token.kind != "mark"]
            if any(word.kind != "word" for word in words):
                return None
            if len(words) > 1 and all(word.senses.keys() & _LABELS for word in words) and ":" not in row.cells[0][-1:]:
                columns = [self._label(word.text) for word in words]
                row = Row(row.line, row.cells)
        known = [column for column in columns if column.senses]
        if len(known) * 2 <= sum(bool(column.text) for column in columns):
            return None
        # `Type | E` and `Reload | Full` are a label and its value.
        if len(known) == 2 and known[0].senses.get("field") in ("reload", "type", "rate"):
            return None
        return Header(row, columns)

    def _record(self, header: Header, row: Row, first: bool) -> Row | None:
        """The row with a label on each value, or nothing if it is no row of this table."""
        tokens = [token for cell in row.cells for token in self._tokens(cell)]
        has_profile = any(token.kind in ("dice", "rate") for token in tokens)
        if self._has_own_labels(header, row):
            return None
        caption, values = self._lined_up(header, row)
        if not values:
            return row._replace(order=header.fields) if header.lists_weapons and has_profile else None
        pairs = [(column, value) for column, value in zip(header.columns, values, strict=False) if value]
        numbered = [value for column, value in pairs if column.is_numbered]
        if sum(any(map(str.isdigit, value)) for value in numbered) * 2 < len(numbered):
            return None
        if header.lists_weapons and not (first or has_profile or len(pairs) > 2):
            return None
        if len(pairs) < 2 and not (first and len(header.columns) < 3) and not header.lists_skills:
            return None
        if header.lists_skills:
            return Row(row.line, (self._skill(pairs),))
        return Row(row.line, (*self._labelled(header, caption, pairs), *values[len(header.columns) :]))

    def _has_own_labels(self, header: Header, row: Row) -> bool:
        if header.lists_skills:
            return not any("skill" in token.senses for token in self._tokens(next(filter(None, row.cells)))[:1])
        if any("part" in column.senses and not column.is_numbered for column in header.columns):
            return not self._label(next(filter(None, row.cells))).is_numbered
        for cell in row.cells:
            first = next(iter(self._tokens(cell)), None)
            if first and first.kind == "word" and not first.slip_for:
                if "figure" in first.senses and len(self._tokens(cell)) < 5 and len(first.text) > 1:
                    return True
                if first.senses.keys() & {"field", "name", "section", "aside"} and ":" in cell:
                    return True
                if first.senses.get("section") and first.text == cell and cell == row.cells[0]:
                    return True
        return False

    def _labelled(self, header: Header, caption: str, pairs: list[tuple[Column, str]]) -> Iterator[str]:
        if pairs and not pairs[0][0].senses.keys() - {"caption", "section"} and not pairs[0][0].weapon_field:
            caption, pairs = pairs[0][1], pairs[1:]
        named = self._label(caption)
        part = named.text if "part" in named.senses else ""
        if caption and not part:
            yield f"Weapon: {caption}" if header.lists_weapons else caption
        for column, value in pairs:
            if not column.text:
                yield value
            elif header.lists_weapons and "name" in column.senses:
                yield f"Weapon: {value}"
            elif value.strip("-"):
                yield f"{column.text}: {part} {value}"

    def _skill(self, pairs: list[tuple[Column, str]]) -> str:
        """A row of a table of skills, as `Dodge +10`. Its other columns follow from the rank."""
        name, rank = pairs[0][1], ""
        for column, value in pairs[1:]:
            if "rank" in column.senses:
                ticked = any("yes" in token.senses or token.text == "1" for token in self._tokens(value))
                rank = column.text if ticked else rank
            elif "figure" not in self._label(value).senses and not rank:
                rank = value
        has_boxes = any("rank" in column.senses for column, _ in pairs)
        return f"{name} {rank or 'untrained' * has_boxes}"

    def _lined_up(self, header: Header, row: Row) -> tuple[str, list[str]]:
        """The row's own caption, if the header has no column for it, and a value for each column."""
        count, cells = len(header.columns), list(row.cells)
        ruled = row.spaced is None and len(cells) > 1
        if ruled and header.row.spaced is None and len(header.row.cells) == count:
            if len(cells) == count + 1 and "part" in self._label(cells[0]).senses:
                return cells[0], cells[1:]
            return "", cells
        if len(cells) == count:
            return "", cells
        if all(column.is_numbered for column in header.columns[1:]):
            tokens = [token for cell in cells for token in self._tokens(cell)]
            start = next((place for place, token in enumerate(tokens) if token.kind != "word"), 0)
            values = _numbers(tokens[start:])
            if len(values) == count - (not header.columns[0].is_numbered):
                caption = text_of(tokens[:start])
                return (caption, values) if len(values) == count else ("", [caption, *values])
        if header.row.spaced and row.spaced and len(header.row.cells) == count:
            return "", _under(starts_of(header.row.spaced), row.spaced, header.lists_weapons)
        return "", []


def _belongs(word: Token, label: Token) -> bool:
    if word.senses.get("unit") in ("m", "kg") or ("part" in word.senses and "figure" in label.senses):
        return True
    if "part" in label.senses and "figure" in word.senses:
        return True
    return any(label.senses.get(kind) == word.senses[kind] for kind in ("figure", "field") if kind in word.senses)


def _numbers(tokens: Sequence[Token]) -> list[str]:
    """The values in a row of nothing but numbers. A dash is a value that is left out."""
    if any(token.kind not in ("number", "mark") for token in tokens):
        return []
    return [token.text for token in tokens if token.kind == "number" or (token.text == "-" and token.spaced)]


def _under(headings: Sequence[tuple[int, int]], line: str, by_words: bool) -> list[str]:
    """The text under each heading, or nothing if the line is not laid out in these columns."""
    values = [""] * len(headings)
    starts = {start for start, _ in headings}
    for start, stop in starts_of(line)[:_WIDEST]:
        # One space may be all that divides a full column from the next.
        cuts = [word.start() for word in _WORDS.finditer(line, start, stop) if by_words and word.start() in starts]
        edges = sorted({start, *cuts, stop})
        for left, right in zip(edges, edges[1:], strict=False):
            under = [
                place
                for place, (first, last) in enumerate(headings)
                if first < right - 1 + (right == stop) and left < last
            ]
            if len(under) != 1 or values[under[0]]:
                return []
            values[under[0]] = line[left:right].strip()
    return values
