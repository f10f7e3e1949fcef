"""Tells a cell that is a label, and a row that is a table's header."""

import re
from functools import lru_cache
from typing import NamedTuple

from rangecard.systems.d100.readers.text.rows import Row
from rangecard.systems.d100.readers.text.tokens import Token, Tokeniser

WIDEST = 80
"""A row of more cells than this is no table."""

_KINDS = ("figure", "bonus", "field", "name", "part", "location", "caption", "aside", "section", "rank", "points")
_RANK = re.compile(r"\+ ?[123]?0|trained", re.IGNORECASE)
_NUMBERING = re.compile(r"\(?\d{1,2} ?- ?\d{1,3}\)?$|(?<=[^\W\d]{3})\d$")
_LONGEST_LABEL = 48


class Label(NamedTuple):
    text: str
    senses: dict[str, str]
    """Empty for a cell that is no label."""

    def is_a(self, *kinds: str) -> bool:
        return not self.senses.keys().isdisjoint(kinds)

    @property
    def takes_a_number(self) -> bool:
        return self.is_a("figure", "bonus", "location")

    @property
    def weapon_field(self) -> str | None:
        return None if self.is_a("aside", "figure") else self.senses.get("field")

    @property
    def is_heading(self) -> bool:
        """A word like `Weapons` or `Stat`, which is over a list and has no value of its own."""
        is_singular = self.is_a("field") and not self.text.lower().endswith("s")
        return self.is_a("section", "caption") and not is_singular


class Header(NamedTuple):
    row: Row
    columns: list[Label]
    fields: tuple[str, ...]
    lists: str
    """What each row under it is: `weapons`, `skills`, `figures` (with their parts in columns), or `values`."""

    @property
    def has_own_cells(self) -> bool:
        return len(self.row.cells) == len(self.columns)


class Headers:
    def __init__(self, tokeniser: Tokeniser) -> None:
        self.tokens = tokeniser.cell
        self.label = lru_cache(maxsize=2048)(self._label)

    def label_of(self, cell: str) -> Label:
        """The label of `Range: 30`."""
        return self.label(cell.partition(":")[0])

    def header(self, row: Row) -> Header | None:
        if len(row.cells) > WIDEST or sum(map(len, row.cells)) > 20 * WIDEST:
            return None
        columns = [self.label(cell) for cell in row.cells]
        if others := [column.text for column in columns if column.text and not column.senses]:
            if any(map(str.isdigit, "".join(others))):
                return None
            columns = self._word_by_word(row) or columns
        known = [column for column in columns if column.senses]
        # `Type | I` and `Reload | Full` are a label and its value.
        is_pair = len(known) == 2 and known[0].weapon_field in ("reload", "type", "rate")
        is_skill = any("skill" in token.senses for cell in row.cells[:2] for token in self.tokens(cell)[:1])
        is_lone = len(known) == 1 < len(columns)
        if is_pair or is_skill or is_lone or len(known) * 2 <= sum(bool(column.text) for column in columns):
            return None
        fields = tuple(field for column in columns if (field := column.weapon_field))
        return Header(row, columns, fields, _listed(known, fields))

    def _word_by_word(self, row: Row) -> list[Label]:
        """The labels of a header that has no more than a space or a comma between them."""
        words = [self.label(word.text) for cell in row.cells for word in self.tokens(cell) if word.kind != "mark"]
        is_enough = len(words) > max(2, len(row.cells)) or (len(words) == 2 and words[0].takes_a_number)
        has_value = any(":" in cell for cell in row.cells)
        return words if is_enough and not has_value and all(word.senses for word in words) else []

    def _label(self, cell: str) -> Label:
        if len(cell) > _LONGEST_LABEL:
            return Label(cell, {})
        if _RANK.fullmatch(cell):
            return Label(cell, {"rank": cell})
        words = [token for token in self.tokens(_NUMBERING.sub("", cell)) if token.kind != "mark"]
        if len(words) == 2 and words[0].senses.get("field") == "name" and words[1].kind == "number":
            del words[1]
        if not words or not all(_goes_with(word, words[0]) for word in words[1:]):
            return Label(cell, {})
        senses = {kind: meaning for word in words[::-1] for kind, meaning in word.senses.items() if kind in _KINDS}
        return Label(" ".join(word.text for word in words if "unit" not in word.senses) if senses else cell, senses)


def _listed(columns: list[Label], fields: tuple[str, ...]) -> str:
    if columns[0].senses.get("section") == "skills":
        return "skills"
    if len(fields) > 1 and not any(column.is_a("figure") for column in columns):
        return "weapons"
    has_parts = any(column.is_a("part") and not column.takes_a_number for column in columns)
    return "figures" if has_parts else "values"


def _goes_with(word: Token, label: Token) -> bool:
    """A label may be followed by its short form, its unit or its part: `Strength (S)`, `Range (m)`, `Wounds max`."""
    is_part = any("part" in one.senses and "figure" in other.senses for one, other in ((word, label), (label, word)))
    is_short_form = any(label.senses.get(kind) == word.senses.get(kind, "") for kind in ("figure", "field"))
    return is_part or is_short_form or word.senses.get("unit") in ("m", "kg")
