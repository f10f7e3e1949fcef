"""Writes tables out as labels with their values, whichever way they run. What follows need know nothing of layout."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from rangecard.systems.d100.readers.text import turning
from rangecard.systems.d100.readers.text.columns import lined_up
from rangecard.systems.d100.readers.text.headers import Header, Headers, Label
from rangecard.systems.d100.readers.text.rows import Row
from rangecard.systems.d100.readers.text.tokens import Tokeniser

Pairs = Sequence[tuple[Label, str]]

# What these headings mean over a column of weapons.
_IN_WEAPONS = {"weapons": "Weapon", "gear": "Weapon", "talents": "Special"}
_NUMBERING = ("#", "No", "No.")


class Tables:
    def __init__(self, tokeniser: Tokeniser) -> None:
        self._headers = Headers(tokeniser)
        self._label = self._headers.label

    def written_out(self, rows: Sequence[Row]) -> Iterator[Row]:
        header: Header | None = None
        unused: list[Row] = []
        for row in self._upright(rows):
            if not row.cells:
                yield row
            elif (found := self._headers.header(row)) and len(found.columns) > 1:
                yield from unused
                says_nothing = all(at.is_a("caption", "part", "points") or not at.text for at in found.columns)
                header, unused = found, [Row(row.line, ()) if says_nothing else row]
            elif header and (record := self._record(header, row, first=bool(unused))):
                headings = [column.text for column in header.columns if column.is_heading and column.is_a("section")]
                yield from [Row(header.row.line, (headings[0],))] if unused and headings else ()
                unused = []
                yield record
            else:
                # A row of units may stand under a header.
                if header and unused and len(row.cells) == len(header.columns) > 3 and not _has_digit(*row.cells):
                    yield row
                    continue
                yield from (*unused, row)
                unused = []
                header = header if header and self._outlasts(header, row) else None
        yield from unused

    def _outlasts(self, header: Header, row: Row) -> bool:
        """A long cell may run on between two weapons, and a name may stand in a column of figures."""
        if header.lists == "figures":
            return row.spaced is None and len(row.cells) == len(header.columns)
        return header.lists == "weapons" and not self._label(row.cells[0]).senses

    def _upright(self, rows: Sequence[Row]) -> Iterator[Row]:
        for is_written, group in groupby(rows, lambda row: bool(row.cells)):
            if not is_written:
                yield from group
                continue
            for table in turning.tables_apart(self._headers, list(group)):
                turned = [turning.label_last(self._headers, row) for row in table]
                block = list(turning.cell_to_a_line(self._headers, turned))
                end = self._end_of_captions(block)
                captioned = self._captions_first(block[:end])
                yield from captioned
                yield from turning.one_after_another(self._headers, block[end:] if captioned else block)

    def _end_of_captions(self, block: Sequence[Row]) -> int:
        """The place after the first header that has no values under it, or the end of the block."""
        for place, (row, following) in enumerate(pairwise(block), 1):
            header = self._headers.header(row) if len(row.cells) > 1 else None
            if header and header.lists == "values" and not self._record(header, following, first=True):
                return place
        return len(block)

    def _captions_first(self, block: Sequence[Row]) -> list[Row]:
        """A paper form has each caption under its line. Nothing, if the block is not like that."""
        records: list[Row] = []
        place = len(block)
        while place and (header := self._headers.header(block[place - 1])):
            if len(header.columns) == 1 and header.columns[0].is_heading:
                break
            if place < 2 or not (record := self._record(header, block[place - 2], first=True)):
                return []
            records.append(record)
            place -= 2
        return [*block[:place], *reversed(records)] if records else []

    def _record(self, header: Header, row: Row, first: bool) -> Row | None:
        """The row with a label on each value, or nothing if it is no row of this table."""
        if self._is_outside(header, row):
            return None
        has_profile = any(token.kind in ("dice", "rate") for cell in row.cells for token in self._headers.tokens(cell))
        caption, values = lined_up(self._headers, header, row)
        pairs = [(column, value) for column, value in zip(header.columns, values, strict=False) if value]
        if not pairs:
            return row._replace(order=header.fields) if header.lists == "weapons" and has_profile else None
        if header.lists == "skills":
            return Row(row.line, (self._skill(pairs), *values[len(header.columns) :]))
        numbers = [_has_digit(value) for column, value in pairs if column.takes_a_number]
        fewest = 3 if header.lists == "weapons" and not (first or has_profile) else 2
        if sum(numbers) * 2 < len(numbers) or len(pairs) < min(fewest, len(header.columns) - first):
            return None
        return Row(row.line, (*self._labelled(header, caption, pairs), *values[len(header.columns) :]))

    def _is_outside(self, header: Header, row: Row) -> bool:
        """Whether the row has labels of its own, or lacks the one that this table's rows have."""
        cells = [cell for cell in row.cells if cell]
        first = self._label(cells[0])
        if header.lists == "skills":
            return "skill" not in self._headers.tokens(cells[0])[0].senses
        if header.lists == "figures":
            captions = sum(column.is_a("caption") for column in header.columns)
            return not 1 <= sum(self._label(cell).takes_a_number for cell in cells) <= max(captions, 1)
        if any(label.is_a("figure") and len(label.text) > 2 for label in map(self._label, cells)):
            return True
        if first.is_a("part"):
            # A row of totals, unless the table's rows are the parts of its figures.
            return any(column.is_a("name", "field") for column in header.columns)
        return first.is_a("section", "name", "aside") or any(map(self._has_label, cells))

    def _has_label(self, cell: str) -> bool:
        word, *rest = self._headers.tokens(cell)
        is_figure = word.surely("figure") and len(word.text) > 1 and len(rest) < 4
        return bool(is_figure or (":" in cell and self._headers.label_of(cell).senses))

    def _labelled(self, header: Header, caption: str, pairs: Pairs) -> Iterator[str]:
        """What the row is about comes first, whichever column it is in."""
        if header.lists == "weapons":
            pairs = [(self._over_weapons(column), value) for column, value in pairs]
        uncaptioned = [(column, value) for column, value in pairs if not column.senses or column.is_heading]
        captions = [value for _, value in uncaptioned if self._label(value).is_a("part", "figure", "location")]
        caption = caption or next(iter(captions), "")
        part = caption if self._label(caption).is_a("part") and not self._label(caption).takes_a_number else ""
        if caption and not part:
            yield caption
        if header.lists == "figures":
            pairs = sorted(pairs, key=lambda pair: not pair[0].is_a("part"))
        elif header.lists == "weapons" and sum(column.weapon_field == "name" for column, _ in pairs) == 1:
            pairs = sorted(pairs, key=lambda pair: pair[0].weapon_field != "name")
        for column, value in pairs:
            if value == caption or not value.strip("-[x] " if "[" in value else "-") or column.text in _NUMBERING:
                continue
            yield f"{column.text}: {part} {value}" if column.text and not column.is_a("caption") else value

    def _over_weapons(self, column: Label) -> Label:
        meant = "Weapon" if column.is_a("name") else _IN_WEAPONS.get(column.senses.get("section", ""))
        return self._label(meant) if meant else column

    def _skill(self, pairs: Pairs) -> str:
        """A row of a table of skills, as `Dodge +10`. Its other columns follow from the rank."""
        name, rank = pairs[0][1], ""
        for column, value in pairs[1:]:
            if column.is_a("rank"):
                is_ticked = any("yes" in token.senses or token.text == "1" for token in self._headers.tokens(value))
                rank = column.text if is_ticked else rank or "untrained"
            elif not (rank or self._label(value).is_a("figure")):
                rank = value
        return f"{name} {rank}"


def _has_digit(*cells: str) -> bool:
    return any(map(str.isdigit, "".join(cells)))
