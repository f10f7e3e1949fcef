"""The shape of an answer, with no wording or markup yet. `render/` turns it into each format.

A cell is anything that `messages.word` can say. A `str` is a user's own text, and stays text in every format.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, Protocol

Cell = object


@dataclass(frozen=True, eq=False, repr=False)
class Heading:
    text: Cell
    level: int = 1


@dataclass(frozen=True, eq=False, repr=False)
class Paragraph:
    text: Cell
    tone: Literal["plain", "strong", "aside", "warning"] = "plain"


@dataclass(frozen=True, eq=False, repr=False)
class Items:
    """A list with bullets."""

    items: Sequence[Cell]


@dataclass(frozen=True, eq=False, repr=False)
class Figures:
    """Labelled values, one a line. A row may have a third cell, which is an aside."""

    rows: Sequence[Sequence[Cell]]
    totalled: bool = False
    """Whether the last row is what the others come to."""


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    columns: Sequence[Cell]
    rows: Sequence[Sequence[Cell]]


@dataclass(frozen=True, eq=False, repr=False)
class Bars:
    """A bar chart of chances."""

    title: Cell
    rows: Sequence[tuple[Cell, Fraction | float]]


@dataclass(frozen=True, eq=False, repr=False)
class Verbatim:
    """Lines to be copied exactly, such as order templates."""

    lines: Sequence[Cell]


Block = Heading | Paragraph | Items | Figures | Table | Bars | Verbatim


class Answer(Protocol):
    """What every command gives."""

    def data(self) -> Mapping[str, Any]:
        """The answer for programs. A `Fraction` becomes `{"value", "exact"}`, and a message its text."""

    def blocks(self) -> Sequence[Block]:
        """The answer for people."""


@dataclass(frozen=True, eq=False, repr=False)
class Findings:
    """An answer too simple to need a class of its own. Index it like its JSON: `answer["cost"]`."""

    values: Mapping[str, Any]
    shown: Sequence[Block]

    def __getitem__(self, key: str) -> Any:
        return self.values[key]

    def data(self) -> Mapping[str, Any]:
        return self.values

    def blocks(self) -> Sequence[Block]:
        return self.shown
