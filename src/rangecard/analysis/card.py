"""A range card: the same shot worked out over one or two sweeps, for one weapon or several."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from rangecard.analysis import say
from rangecard.analysis.collector import collecting_rarely
from rangecard.analysis.figures import TARGET, Figure, Value, common_remarks, figures_of, put_down, values_of
from rangecard.analysis.spans import Span, amount_in, pieces
from rangecard.analysis.sweeps import Point, Sweep
from rangecard.core import limits
from rangecard.core.errors import Malformed, located
from rangecard.core.measures import Length
from rangecard.core.messages import Message, Phrase
from rangecard.core.numerals import Exact
from rangecard.core.spelling import look_up
from rangecard.systems.attack import Attack
from rangecard.systems.registry import System

BEYOND_CARD = say(
    "beyond_card", "With no range for the weapon, the card stops at {range}. List the ranges to go further."
)

T = TypeVar("T")


class Weapon(NamedTuple):
    name: str | Phrase | None
    shot: Callable[[Mapping[str, Any]], Any]
    """Its shot, given the values of the swept flags."""


class Column(NamedTuple):
    weapon: Weapon
    point: Point | None = None
    """The second sweep's value, if there is one."""


@dataclass(frozen=True)
class Entry:
    """One cell's answer. Two are equal if a player would read the same in them."""

    values: Mapping[str, Value]
    allowed: bool
    attack: Attack = field(compare=False)


class Row(NamedTuple):
    key: Point | Span
    entries: tuple[Entry | None, ...]
    """One for each column. `None` is further than the system follows that weapon."""


@dataclass(frozen=True)
class Card:
    sweeps: tuple[Sweep, ...]
    columns: tuple[Column, ...]
    figures: tuple[Figure, ...]
    rows: tuple[Row, ...]

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        return tuple(dict.fromkeys(column.weapon for column in self.columns))

    def remarks(self, weapon: Weapon) -> tuple[Message, ...]:
        own = [place for place, column in enumerate(self.columns) if column.weapon is weapon]
        return common_remarks(entry.attack for row in self.rows for place in own if (entry := row.entries[place]))


_Attacks = list[tuple[Point | Span, list[Attack | None]]]


@collecting_rarely()
def range_card(
    system: System, rules: Any, weapons: Sequence[Weapon], sweeps: Sequence[Sweep], show: Sequence[str] = ()
) -> Card:
    """`show` holds the ids of the figures wanted. With none, the card has those that suit its shape."""
    down, across = sweeps[0], sweeps[1] if len(sweeps) > 1 else None
    points: Sequence[Point | None] = across.points if across else [None]
    columns = [Column(weapon, point) for weapon in weapons for point in points]
    _check_size(len(columns) * len(down.points or [down]))

    def shot(column: Column, swept: Mapping[str, Any]) -> Any:
        return column.weapon.shot(
            {**swept, across.field.name: column.point.written} if across and column.point else swept
        )

    attacks: _Attacks
    if down.points:
        swept = [(point, {down.field.name: point.written}) for point in down.points]
        attacks = [(point, [system.attack(shot(column, own), rules) for column in columns]) for point, own in swept]
    else:
        attacks = _by_range(system, rules, [shot(column, {}) for column in columns], down)

    distinct = {id(attack): attack for _, row in attacks for attack in row if attack}
    known = figures_of(distinct.values())
    figures = _chosen(show, known, system) if show else _usual(known, system, len(weapons), len(sweeps))
    entries = {key: _entry(attack, figures) for key, attack in distinct.items()}
    rows = [Row(key, tuple(entries.get(id(attack)) for attack in row)) for key, row in attacks]
    if not show:
        figures = _telling(figures, entries.values())
    return Card(tuple(sweeps), tuple(columns), tuple(figures), tuple(Row(*row) for row in merged(rows)))


def merged(rows: Iterable[tuple[Point | Span, T]]) -> list[tuple[Point | Span, T]]:
    """Neighbouring stretches of range that hold the same become one row. Listed values keep a row each."""
    kept: list[tuple[Point | Span, T]] = []
    for key, held in rows:
        if kept and isinstance(key, Span) and isinstance(before := kept[-1][0], Span) and kept[-1][1] == held:
            kept[-1] = (before.through(key), kept[-1][1])
        else:
            kept.append((key, held))
    return kept


def _by_range(system: System, rules: Any, shots: Sequence[Any], sweep: Sweep) -> _Attacks:
    edges = [list(system.choices.range_edges(shot, rules)) for shot in shots]
    unit = next((edge.unit for own in edges for edge in own), shots[0].range.unit)
    lines = [
        _Line(system, rules, shot, [amount_in(edge, unit) for edge in own], unit)
        for shot, own in zip(shots, edges, strict=True)
    ]
    nearest, farthest = (amount_in(bound, unit) if bound else None for bound in (sweep.nearest, sweep.farthest))
    stops = {edge for line in lines for edge in line.edges} | {end for end in (nearest, farthest) if end is not None}
    spans = [
        span
        for span in pieces(stops, unit)
        if (nearest is None or span.inside.amount >= nearest) and (farthest is None or span.inside.amount <= farthest)
    ]
    _check_size(sum(min(len(line.edges), len(spans)) for line in lines))
    rows: _Attacks = [(span, [line.attack(span.inside.amount) for line in lines]) for span in spans]
    rows = [(span, row) for span, row in rows if any(row)]
    if not rows:
        raise Malformed(BEYOND_CARD(range=Length(max(line.edges[-1] for line in lines), unit)), field="sweep")
    return rows


class _Line:
    """One shot at every range. Each stretch between its own edges is worked out once, however others cut it up."""

    def __init__(self, system: System, rules: Any, shot: Any, edges: Iterable[Exact], unit: str) -> None:
        self.edges = sorted(set(edges))
        self._system, self._rules, self._shot, self._unit = system, rules, shot, unit
        self._known: dict[tuple[int, bool], Attack] = {}
        self._stops = bool(self.edges) and not system.choices.has_no_limit(shot, rules)

    def attack(self, range: Exact) -> Attack | None:
        place = bisect_left(self.edges, range)
        beyond = place == len(self.edges)
        stretch = (place, not beyond and self.edges[place] == range)
        if stretch not in self._known:
            self._known[stretch] = self._system.attack(self._shot.but(range=Length(range, self._unit)), self._rules)
        attack = self._known[stretch]
        # Past its last edge a system promises nothing, unless that is where the weapon's reach ends.
        return None if beyond and self._stops and not attack.forbidden else attack


def _check_size(cells: int) -> None:
    with located(field="sweep"):
        limits.CARD_CELLS.check(cells)


def _entry(attack: Attack, figures: Sequence[Figure]) -> Entry:
    if attack.forbidden:
        return Entry(values_of(attack, (figure for figure in figures if figure is not TARGET)), False, attack)
    return Entry(values_of(attack, figures), True, attack)


def _chosen(show: Sequence[str], known: Mapping[str, Figure], system: System) -> list[Figure]:
    down = put_down(known, system.choices)
    with located(field="show"):
        return list(dict.fromkeys(look_up(id, ({"down": down} if down else {}) | dict(known)) for id in show))


def _usual(known: Mapping[str, Figure], system: System, weapons: int, sweeps: int) -> list[Figure]:
    """A lone weapon's card has a column for each figure. Otherwise each takes a whole table, so there are fewer."""
    if sweeps > 1:
        ids = ["hit", "damage"]
    elif weapons > 1:
        ids = ["target", "hit", "damage"]
    else:
        down = put_down(known, system.choices)
        ids = ["target", "hit", "lands", "hits", "damage", *([down.id] if down else [])]
    return [known[id] for id in ids if id in known and known[id].shown]


def _telling(figures: Sequence[Figure], entries: Iterable[Entry]) -> list[Figure]:
    """Without the mean number of hits where there is never more than one, as it repeats a chance."""
    others = [figure for figure in figures if figure.id != "hits"]
    if len(others) < len(figures) and any(_several_hits(entry.attack) for entry in entries):
        return list(figures)
    return others


def _several_hits(attack: Attack) -> bool:
    return any(attack.odds(amount).above(1) for amount in attack.amounts if amount.id == "hits")
