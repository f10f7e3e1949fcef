"""A card cut into grids, each of which is one table on the page or one panel of a chart."""

from collections.abc import Sequence
from typing import NamedTuple

from rangecard.analysis import say
from rangecard.analysis.card import Card, Entry, merged
from rangecard.analysis.figures import Figure, Value
from rangecard.analysis.spans import Span
from rangecard.analysis.sweeps import Point
from rangecard.core.document import Cell

OF_WEAPON = say("of_weapon", "{weapon}: {text}")


class Reading(NamedTuple):
    """One figure in one cell."""

    value: Value | None
    allowed: bool = True


class Series(NamedTuple):
    """One column of a grid: a figure, read from the card's column at `place`."""

    head: Cell
    figure: Figure
    place: int


class Grid(NamedTuple):
    title: Cell
    """`None` where the grid is the whole card."""
    series: tuple[Series, ...]
    rows: Sequence[tuple[Point | Span, tuple[Reading, ...]]]

    @property
    def labels(self) -> list[Cell]:
        keys = (key for key, _ in self.rows)
        return [key.label(first=not place) if isinstance(key, Span) else key.label for place, key in enumerate(keys)]


def grids(card: Card) -> list[Grid]:
    columns = list(enumerate(card.columns))
    if len(card.sweeps) > 1:
        several = len(card.weapons) > 1
        return [
            grid(
                card,
                OF_WEAPON(weapon=weapon.name, text=figure.label) if several else figure.label,
                [
                    Series(own.point.label, figure, place)
                    for place, own in columns
                    if own.weapon is weapon and own.point
                ],
            )
            for weapon in card.weapons
            for figure in card.figures
        ]
    if len(columns) > 1:
        return [
            grid(card, figure.label, [Series(column.weapon.name, figure, place) for place, column in columns])
            for figure in card.figures
        ]
    return [grid(card, None, [Series(figure.label, figure, 0) for figure in card.figures])]


def grid(card: Card, title: Cell, series: Sequence[Series]) -> Grid:
    """These series alone, with a row only where one of them changes."""
    rows = [(row.key, tuple(_reading(row.entries[one.place], one.figure) for one in series)) for row in card.rows]
    return Grid(title, tuple(series), merged(rows))


def _reading(entry: Entry | None, figure: Figure) -> Reading:
    return Reading(entry.values.get(figure.id), entry.allowed) if entry else Reading(None)
