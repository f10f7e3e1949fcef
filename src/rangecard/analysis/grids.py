"""A card cut into grids, each of which is one table on the page or one panel of a chart."""

from collections.abc import Sequence
from typing import NamedTuple

from rangecard.analysis import say
from rangecard.analysis.card import Card, Entry, Weapon, merged
from rangecard.analysis.figures import Figure, Value
from rangecard.analysis.spans import Span
from rangecard.analysis.sweeps import Point
from rangecard.core.document import Cell

EVERY_COLUMN = say("every_column", "{first} … {last}")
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
        return [
            _across(card, weapon, figure)
            for weapon in card.weapons
            for figure in card.figures
            if any(_has(card, place, figure) for place, column in columns if column.weapon is weapon)
        ]
    if len(columns) > 1:
        return [
            grid(
                card,
                figure.label,
                [Series(own.weapon.name, figure, at) for at, own in columns if _has(card, at, figure)],
            )
            for figure in card.figures
        ]
    return [grid(card, None, [Series(figure.label, figure, 0) for figure in card.figures])]


def grid(card: Card, title: Cell, series: Sequence[Series]) -> Grid:
    """These series alone, with a row only where one of them changes."""
    rows = [(row.key, tuple(_reading(row.entries[one.place], one.figure) for one in series)) for row in card.rows]
    return Grid(title, tuple(series), merged(rows))


def _across(card: Card, weapon: Weapon, figure: Figure) -> Grid:
    """One figure over both sweeps. If the second makes no difference to it, one column stands for all."""
    title = OF_WEAPON(weapon=weapon.name, text=figure.label) if len(card.weapons) > 1 else figure.label
    columns = enumerate(card.columns)
    series = [Series(own.point.label, figure, place) for place, own in columns if own.weapon is weapon and own.point]
    whole = grid(card, title, series)
    if len(series) > 1 and all(len(set(readings)) == 1 for _, readings in whole.rows):
        span = EVERY_COLUMN(first=series[0].head, last=series[-1].head)
        return grid(card, title, [series[0]._replace(head=span)])
    return whole


def _has(card: Card, place: int, figure: Figure) -> bool:
    """A smoke grenade needs no column in the table of damage."""
    entries = (entry for row in card.rows if (entry := row.entries[place]))
    return figure.kind == "target" or any(figure.id in entry.values for entry in entries)


def _reading(entry: Entry | None, figure: Figure) -> Reading:
    return Reading(entry.values.get(figure.id), entry.allowed) if entry else Reading(None)
