"""A round of a duel as tables: every moment that each duellist can come to, and where each step takes it.

The two are explored side by side, never as pairs. They meet only in a strike, whose odds depend on a view of each.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, product
from typing import Any, assert_never

import numpy as np

from rangecard.analysis.duel import work
from rangecard.analysis.duel.chain import OUT, Chain, Table
from rangecard.analysis.duel.steps import Duellist, Effect, Moment, Moments
from rangecard.analysis.duel.work import Work
from rangecard.core import limits
from rangecard.systems.turns import Step, Upkeep

Turns = Sequence[Sequence[int]]
"""Who shares each turn of a round, as places in the pair: `[[0, 1]]`, or `[[1], [0]]`."""

_NO_SHOT = 0


class _Place:
    """The moments that one duellist can be in at one point of the round, numbered from `OUT`."""

    def __init__(self) -> None:
        self.moments: list[Any] = [None]
        self._numbers: dict[Moment | None, int] = {None: OUT}

    def __len__(self) -> int:
        return len(self.moments)

    def number(self, moment: Moment | None) -> int:
        number = self._numbers.setdefault(moment, len(self.moments))
        if number == len(self.moments):
            self.moments.append(moment)
        return number


class _OwnStep:
    """A step that one duellist takes by itself."""

    def __init__(self, side: int, rule: Callable[[Moment], Moments], before: Sequence[_Place], work: Work) -> None:
        self.before, self.after = before, [_Place() if each == side else before[each] for each in (0, 1)]
        self._side, self._rule, self._work = side, rule, work
        self._rows = [{OUT: 1.0}]

    def explore(self) -> bool:
        """Takes the step from each moment that is new since the last time. False if none is."""
        new, number = self.before[self._side].moments[len(self._rows) :], self.after[self._side].number
        self._work.spend(work.RULE * len(new))
        self._rows += [{number(after): chance for after, chance in self._rule(moment).items()} for moment in new]
        return bool(new)

    def tabulated(self) -> Table:
        width, others = max(map(len, self._rows)), len(self.before[1 - self._side])
        chances = np.array([[*row.values(), *[0.0] * (width - len(row))] for row in self._rows])
        leads = np.array([[*row, *[next(iter(row))] * (width - len(row))] for row in self._rows])
        own = np.arange(len(self._rows))
        stays = np.arange(others).repeat(width).reshape(others, width)
        return _seen_from(self._side, (own, np.zeros(others, int)), own[:, None], chances, (leads, stays))


@dataclass
class _View:
    """The moments that look alike in a strike, and the effects that they can meet."""

    key: Any
    number: int
    members: list[int] = field(default_factory=list)
    effects: list[int] = field(default_factory=list)
    matchups: set[int] = field(default_factory=set)


class _Party:
    """The shooter's or the target's half of a strike."""

    def __init__(
        self, before: _Place, view: Callable[[Moment], Hashable], rule: Callable[[Moment, Effect], Moment | None]
    ) -> None:
        self.before, self.after = before, _Place()
        self.views = [_View(None, 0)]
        self.view_of = [0]
        self._by_key: dict[Hashable, _View] = {None: self.views[0]}
        self._view, self._rule = view, rule
        self._leads: list[dict[int, int]] = [{}]
        self._behind: dict[int, _View] = {}

    def sort_new(self) -> int:
        """Gives each new moment its view, and says how many there were."""
        new = self.before.moments[len(self.view_of) :]
        for moment in new:
            if (view := self._by_key.get(key := self._view(moment))) is None:
                view = self._by_key[key] = _View(key, len(self.views))
                self.views.append(view)
            view.members.append(len(self.view_of))
            self.view_of.append(view.number)
            self._leads.append({})
            self._behind[view.number] = view
        return len(new)

    def example(self, view: _View) -> Moment:
        moment: Moment = self.before.moments[view.members[0]]
        return moment

    def meets(self, view: _View, matchup: int, columns: Iterable[int]) -> None:
        if matchup not in view.matchups:
            view.matchups.add(matchup)
            view.effects = list(dict.fromkeys([*view.effects, *columns]))
            self._behind[view.number] = view

    def unmet(self) -> int:
        """How many pairs of a moment and an effect `follow` has yet to go through."""
        return sum(
            len(view.effects) - len(self._leads[each]) for view in self._behind.values() for each in view.members
        )

    def follow(self, effects: Sequence[Effect | None]) -> None:
        """Finds where each effect leads from each moment that has not met it yet. Columns may share an effect."""
        number, rule = self.after.number, self._rule
        for view in self._behind.values():
            for member in view.members:
                moment, leads = self.before.moments[member], self._leads[member]
                found: dict[Effect | None, int] = {}
                for column in view.effects[len(leads) :]:
                    if (effect := effects[column]) not in found:
                        found[effect] = number(rule(moment, effect) if effect else moment)
                    leads[column] = found[effect]
        self._behind = {}

    def table(self, width: int) -> Any:
        """An effect that a moment never meets has no chance. It is entered as leading where another does."""
        table = np.array([next(iter(leads.values()), OUT) for leads in self._leads]).repeat(width).reshape(-1, width)
        rows = np.arange(len(table)).repeat([len(leads) for leads in self._leads])
        columns = np.fromiter(chain.from_iterable(self._leads), int)
        table[rows, columns] = np.fromiter(chain.from_iterable(map(dict.values, self._leads)), int)
        return table


class _Strike:
    """One duellist's first, second or later strike in its turn."""

    def __init__(self, side: int, strike: int, pair: Sequence[Duellist], before: Sequence[_Place], work: Work) -> None:
        self._side, self._strike, self._work = side, strike, work
        self._me, enemy = pair[side], pair[1 - side]
        self._shooter = _Party(before[side], lambda moment: self._me.as_shooter(moment, strike), self._me.fired)
        self._target = _Party(before[1 - side], enemy.as_target, enemy.struck)
        self.before, self.after = before, [self._shooter.after, self._target.after][:: -1 if side else 1]
        self._columns: dict[Effect | None, int] = {None: _NO_SHOT}
        self._matchups: dict[Hashable, int] = {None: 0}
        self._chances: list[dict[int, float]] = [{_NO_SHOT: 1.0}]
        self._rows: list[list[int]] = []
        """For each view of the shooter, its matchup with each view of the target."""

    def explore(self) -> bool:
        shooter, target = self._shooter, self._target
        if not shooter.sort_new() + target.sort_new():
            return False
        self._work.foresee(work.RULE * target.unmet())
        self._match()
        self._work.spend(work.LOOK_UP * (shooter.unmet() + target.unmet()))
        self._work.foresee(work.RULE * target.unmet())
        shooter.follow([effect and effect.on_shooter for effect in self._columns])
        target.follow(list(self._columns))
        return True

    def tabulated(self) -> Table:
        width, parties = len(self._columns), (self._shooter, self._target)
        self._work.spend(work.SUM * 10 * width * (len(self._chances) + sum(len(party.view_of) for party in parties)))
        chances = np.zeros((len(self._chances), width))
        for row, known in zip(chances, self._chances, strict=True):
            row[list(known)] = list(known.values())
        views = np.array(self._shooter.view_of), np.array(self._target.view_of)
        leads = self._shooter.table(width), self._target.table(width)
        return _seen_from(self._side, views, np.array(self._rows), chances, leads)

    def _match(self) -> None:
        """Gives each pair of views that is new its matchup, and each matchup that is new its odds."""
        shooter, target = self._shooter, self._target
        self._rows += [[] for _ in shooter.views[len(self._rows) :]]
        self._work.spend(work.LOOK_UP * sum(len(target.views) - len(row) for row in self._rows))
        met: list[tuple[_View, _View, int]] = []
        examples: dict[Hashable, tuple[Moment, Moment]] = {}
        for mine, row in zip(shooter.views, self._rows, strict=True):
            for theirs in target.views[len(row) :]:
                key = mine.key and theirs.key and self._me.matchup(mine.key, theirs.key)
                if (matchup := self._matchups.get(key)) is None:
                    self._work.foresee(work.SHOT * len(examples))
                    matchup = self._matchups[key] = len(self._matchups)
                    examples[key] = shooter.example(mine), target.example(theirs)
                row.append(matchup)
                if matchup not in mine.matchups or matchup not in theirs.matchups:
                    met.append((mine, theirs, matchup))
        for effects in self._me.effects(self._strike, examples):
            columns = {self._columns.setdefault(each, len(self._columns)): effects[each] for each in effects}
            self._chances.append(columns or {_NO_SHOT: 1.0})
        for mine, theirs, matchup in met:
            shooter.meets(mine, matchup, self._chances[matchup])
            target.meets(theirs, matchup, self._chances[matchup])


def chain_of(pair: Sequence[Duellist], turns: Turns, sequence: Sequence[Step | Upkeep], work: Work) -> Chain:
    """`sequence` is the steps of each turn. Raises `OverLimit` for a duel that is too large."""
    while True:
        for duellist in pair:
            duellist.planned(duellist.start)
        strikes = [duellist.most_strikes for duellist in pair]
        explored = _explored(pair, turns, sequence, strikes, work)
        if strikes == [duellist.most_strikes for duellist in pair]:
            return explored


def _explored(
    pair: Sequence[Duellist], turns: Turns, sequence: Sequence[Step | Upkeep], strikes: Sequence[int], work: Work
) -> Chain:
    first = [_Place(), _Place()]
    start = first[0].number(pair[0].start), first[1].number(pair[1].start)
    steps: list[_OwnStep | _Strike] = []
    openings: dict[int, Sequence[_Place]] = {}

    def add(side: int, rule: Callable[[Moment], Moments]) -> None:
        steps.append(_OwnStep(side, rule, steps[-1].after if steps else first, work))

    def take(number: int, side: int) -> None:
        me, step = pair[side], sequence[number]
        if isinstance(step, Upkeep):
            add(side, partial(me.kept_up, step, Step.STRIKE in sequence[number:]))
        elif step is Step.PLAN:
            add(side, me.planned)
        elif step is Step.STRIKE:
            for strike in range(strikes[side]):
                steps.append(_Strike(side, strike, pair, steps[-1].after, work))
                add(side, me.recoiled)
        elif step is not Step.MOVE and step is not Step.LEAVE:  # Duellists hold their range, and never flee.
            assert_never(step)

    for sides in turns:
        openings[len(steps)] = steps[-1].after if steps else first
        for number, side in product(range(len(sequence)), sides):
            take(number, side)
    for side in (0, 1):
        add(side, pair[side].rested)
        steps[-1].after = [first[each] if each == side else steps[-1].after[each] for each in (0, 1)]

    while any([step.explore() for step in steps]):  # noqa: C419 (every step must explore)
        limits.DUEL_STATES.check(len(first[0]) * len(first[1]))
    return Chain(_tabulated(steps, openings, pair), start)


def _tabulated(
    steps: Sequence[_OwnStep | _Strike], openings: Mapping[int, Sequence[_Place]], pair: Sequence[Duellist]
) -> list[Table]:
    """`openings` are the steps that begin a turn, by number. Any other with one outcome joins the table before it."""
    tables: list[Table] = []
    for number, step in enumerate(steps):
        table = step.tabulated()
        if number in openings:
            # Between turns the round has yet to end, and its end may still put the winner out.
            places = zip(pair, openings[number], strict=True)
            lasts = [
                [bool(each) and (not number or None not in me.rested(each)) for each in at.moments] for me, at in places
            ]
            tables.append(table._replace(survives=(np.array(lasts[0]), np.array(lasts[1]))))
        elif table.chances.shape[1] == 1:
            tables[-1] = tables[-1].followed_by(table)
        else:
            tables.append(table)
    return tables


def _seen_from(side: int, views: tuple[Any, Any], matchups: Any, chances: Any, leads: tuple[Any, Any]) -> Table:
    """A step from tables that have the acting duellist first."""
    if side:
        return Table((views[1], views[0]), matchups.T, chances, (leads[1], leads[0]))
    return Table(views, matchups, chances, leads)
