"""Turns rows that run another way, so that a label comes before its value and one weapon before the next."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from rangecard.systems.d100.readers.text.headers import WIDEST, Headers, Label
from rangecard.systems.d100.readers.text.lexicon import names_a_weapon
from rangecard.systems.d100.readers.text.rows import Row

_OF_A_PROFILE = frozenset(("damage", "range", "rate", "pen", "clip"))
_WITH_WORDS = ("name", "qualities", "type", "class")
_SHORTEST_HEADER = 4


def label_last(headers: Headers, row: Row) -> Row:
    """`Lasgun ..... Weapon`. A number before its label needs no turning."""
    if len(row.cells) != 2 or headers.label(row.cells[0]).senses or ":" in "".join(row.cells):
        return row
    label = headers.label(row.cells[1])
    is_turned = not label.is_heading and (label.is_a("name") or label.weapon_field in _WITH_WORDS)
    return Row(row.line, (f"{label.text}: {row.cells[0]}",)) if is_turned and row.cells[0] else row


def cell_to_a_line(headers: Headers, rows: Sequence[Row]) -> Iterator[Row]:
    """A table pasted from a web page may have each cell on a line of its own, the header's first."""
    place = 0
    while place < len(rows):
        ahead = rows[place : place + WIDEST] if _is_lone_label(headers, rows[place]) else ()
        width = next((at for at, row in enumerate(ahead) if not _is_lone_label(headers, row)), 0)
        header = headers.header(_joined(rows[place : place + width])) if width >= _SHORTEST_HEADER else None
        yield header.row if header else rows[place]
        place += width if header else 1
        while header and len(record := rows[place : place + width]) == width:
            kinds = [{token.kind for token in headers.tokens(row.cells[0])} for row in record]
            needs = ["dice" if at.weapon_field == "damage" else "number" * at.takes_a_number for at in header.columns]
            if not any(needs) or any(need and need not in found for need, found in zip(needs, kinds, strict=True)):
                break
            yield _joined(record)
            place += width


def _is_lone_label(headers: Headers, row: Row) -> bool:
    label = headers.label(row.cells[0])
    return len(row.cells) == 1 and label.is_a("figure", "field", "name") and not label.is_heading


def _joined(rows: Sequence[Row]) -> Row:
    return Row(rows[0].line, tuple(" ".join(row.cells) for row in rows))


def tables_apart(headers: Headers, rows: Sequence[Row]) -> Iterator[list[Row]]:
    """A spreadsheet's tables that stand side by side, with an empty column between them."""
    header = next(filter(None, map(headers.header, rows[:3])), None)
    columns = header.columns if header and header.row.spaced is None else []
    cuts = [
        place
        for place in range(2, len(columns) - 2)
        if [bool(column.senses) for column in columns[place - 2 : place + 3]] == [True, True, False, True, True]
        and columns[place + 1].is_a("name", "caption", "section")
        and not any("".join(row.cells[place : place + 1]) for row in rows)
    ]
    for start, stop in pairwise([0, *(cut + 1 for cut in cuts), None]):
        parts = [row._replace(cells=row.cells[start:stop]) for row in rows] if cuts else rows
        yield [part for part in parts if any(part.cells)]


def one_after_another(headers: Headers, rows: Sequence[Row]) -> Iterator[Row]:
    """Weapons or characters that stand side by side, each in a column."""
    spread = [(row, _across(headers, row)) for row in rows]
    for _, group in groupby(spread, lambda entry: len(entry[1])):
        run, lines = zip(*group, strict=True)
        labels = [headers.label_of(line[0]) for line in lines if line]
        of_weapons = len({label.weapon_field for label in labels} & _OF_A_PROFILE) > 1
        of_characters = len(labels) > 5 and labels[0].is_a("name") and _are_characters(labels, lines)
        if not (of_weapons or of_characters):
            yield from run
            continue
        for column in zip(*lines, strict=True):
            if not (of_characters or _is_a_weapon(headers, column)):
                cells = ((row.line, cell.partition(":")[2].strip()) for row, cell in zip(run, column, strict=True))
                yield from (Row(line, (f"Notes: {text}",)) for line, text in cells if _is_a_remark(headers, text))
                continue
            yield from (Row(run[0].line, ()), Row(run[0].line, ("Weapons",) * (not of_characters)))
            yield from (Row(row.line, (cell,)) for row, cell in zip(run, column, strict=True) if cell[-1] != ":")


def _is_a_weapon(headers: Headers, column: Sequence[str]) -> bool:
    """Not a column of remarks. It has dice, a rate of fire, a bare figure, or a weapon's name."""
    for cell in column:
        field, value = headers.label_of(cell).weapon_field, cell.partition(":")[2].strip()
        kinds = {token.kind for token in headers.tokens(value) if "unit" not in token.senses}
        if field in _OF_A_PROFILE and (kinds == {"number"} or not kinds.isdisjoint(("dice", "rate"))):
            return True
        if field not in _OF_A_PROFILE and names_a_weapon(value) and cell is column[0]:
            return True
    return False


def _is_a_remark(headers: Headers, text: str) -> bool:
    return bool(text) and not headers.label(text).is_a("aside")


def _are_characters(labels: Sequence[Label], lines: Sequence[Sequence[str]]) -> bool:
    """Each column has a set of scores, and not bonuses or remarks."""
    scores = [line for label, line in zip(labels, lines, strict=True) if label.is_a("figure")]
    columns = zip(*scores, strict=True)
    return bool(scores) and all(sum(cell[-2:].isdigit() for cell in column) > 3 for column in columns)


def _across(headers: Headers, row: Row) -> list[str]:
    """One label's values, each with the label: from `Range | 100 | 30`, or from `Range: 100   Range: 30`."""
    corner, *names = map(headers.label, row.cells[: WIDEST + 1])
    is_plain = all(name.text[:1].isalpha() and not name.senses and ":" not in name.text for name in names)
    if len(names) > 1 and is_plain and (not corner.text or corner.is_a("caption")):
        return [f"Name: {name.text}" for name in names]
    cells = row.cells[next((place for place, cell in enumerate(row.cells) if cell), 0) :]
    label = headers.label_of(cells[0])
    if not (2 <= len(cells) <= WIDEST and label.is_a("field", "name", "figure", "aside")):
        return []
    labels = [headers.label_of(cell) for cell in cells]
    if len(again := [place for place, other in enumerate(labels) if other.senses == label.senses]) > 1:
        parts = [cells[start:stop] for start, stop in pairwise([*again, len(cells)])]
        return [" ".join((first if ":" in first else f"{first}:", *rest)).strip() for first, *rest in parts]
    # A last label with no value after it heads a column of remarks.
    *inner, last = [other for other in labels if other.text]
    others = inner[1:] if last.is_a("aside") else labels[1:]
    has_others = any(len(other.text) > 2 and other.senses and other.weapon_field != "full" for other in others)
    if cells[0].partition(":")[2] or len(cells) < 3 or has_others:
        return []
    return [f"{label.text}: {cell}".strip() for cell in cells[1:]]
