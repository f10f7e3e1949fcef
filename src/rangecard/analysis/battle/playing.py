"""Plays battles, each from its own seed."""

import time
from bisect import bisect
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, filterfalse
from typing import Any, NamedTuple

from rangecard.analysis.battle.plain import PlainTurns, bare_attacks
from rangecard.analysis.battle.quick import QuickTurns
from rangecard.analysis.battle.score import Figures, Score
from rangecard.analysis.battle.states import CannotShare
from rangecard.analysis.battle.tables import Shelf
from rangecard.analysis.battle.unseen import UNSEEN, FieldNeeded, Looked
from rangecard.core.memo import Memo, Scratch
from rangecard.dice import Chance, certain
from rangecard.dice.sampling import Drawing, Sampler, drawn
from rangecard.play.fight import Combatant, Fight
from rangecard.play.rounds import turns_of

_MARKS = (0.4, 0.55, 0.65, 0.75, 0.85)
"""Full tables are cut back to what they held at one of these shares of their memory: the highest that makes room."""
_WORTH_KEEPING = 0.92
"""There is room if they then take no more than this share. If no cut makes room, they are thrown away."""
_SECONDS_BETWEEN_WEIGHINGS = 0.25
_STRETCH = 8
"""The most rounds that are played between two looks at the clock."""
_LONGEST_OPENING = 30
"""Rounds. They are played by the plain turn, which is slow."""


@dataclass(frozen=True)
class Battle:
    """All that decides how a simulation's battles go. The fight may be in mid-round, which then counts as the first."""

    fight: Fight
    seed: str
    most_rounds: int
    holds_range: bool = False


class Ending(NamedTuple):
    rounds: int | None
    """`None` if it was still undecided at the cap."""
    out: frozenset[int]
    figures: list[tuple[int, Figures]]


class Battlefield:
    """Plays one battle over and over. What it remembers between them makes it quicker, and changes no result.

    With `plainly` it uses no tables. That gives the same battles, and is the check on them.
    Fields that are given one `shelf` share its tables.
    """

    def __init__(self, battle: Battle, *, plainly: bool = False, shelf: Shelf | None = None) -> None:
        self.battle, self.plainly, self.shelf = battle, plainly, shelf or Shelf()
        self.scales, self._random = self.shelf.scales, self.shelf.random
        self._sides = {id: each.side for id, each in battle.fight.combatants.items()}
        self._turns: PlainTurns | QuickTurns | None = None
        self._initiatives: dict[int, tuple[Drawing, Memo[int, Any]]] = {}
        self._weighed = time.perf_counter()
        self._begins_elsewhere = False
        self._fixed_order: list[list[int]] | None = None
        self._start, self._rounds_before = (battle.fight, 0) if plainly else _after_the_opening(battle)

    def score(self, numbers: Iterable[int]) -> Score:
        score, endings = Score(), list(map(self.played, numbers))
        score.count([(it.rounds, it.out) for it in endings], self._sides)
        score.add_figures(Counter(chain.from_iterable(it.figures for it in endings)))
        return score

    def played(self, number: int) -> Ending:
        """Python keeps `Random.random` the same for a seed everywhere."""
        while True:
            self._random.seed(f"{self.battle.seed}/{number}")
            try:
                return self._played()
            except FieldNeeded as needed:
                self.shelf.keep_field(needed.field)
            except CannotShare:
                self._turns, self.plainly = None, True

    def clear(self) -> None:
        """Throws away all but the shelf's tables."""
        turns, self._turns, self._initiatives = self._turns, None, {}
        if isinstance(turns, QuickTurns):
            turns.take_apart()

    def weight(self) -> float:
        """About how many megabytes the tables take."""
        return self.scales.megabytes(sum(map(len, chain(*self._scratches()))))

    def _played(self) -> Ending:
        fight = self._start
        turns = self._turns
        if not turns or self._begins_elsewhere or (type(turns) is QuickTurns and turns.tables is not self.shelf.tables):
            turns = self._drawn_up(fight)
        turns.begin()
        order = self._order_of_turns()
        round, most = self._rounds_before, self.battle.most_rounds
        while round < most:
            if time.perf_counter() - self._weighed > _SECONDS_BETWEEN_WEIGHINGS and self._is_too_heavy():
                turns = self._drawn_up(turns.as_it_stands(), afresh=True)
            # A round with no dice and no change would only be repeated. Looking takes time, so it is seldom done.
            looks = round >= 32 and round.bit_count() == 1
            before = (turns.snapshot(), self._random.getstate()) if looks else None
            done = () if round else fight.done
            stretch = 1 if looks or done else min(most - round, _STRETCH - round % _STRETCH)
            if rounds := _take_rounds(turns, _without(done, order) if done else order, stretch):
                return Ending(round + rounds, frozenset(turns.out), turns.figures())
            if before and before[0] == turns.snapshot() and before[1] == self._random.getstate():
                break
            round += stretch
        return Ending(None, frozenset(turns.out), turns.figures())

    def _order_of_turns(self) -> list[list[int]]:
        if self._fixed_order is not None:
            return self._fixed_order
        initiatives = {id: ranks[drawn(roll)] for id, (roll, ranks) in self._initiatives.items()}
        order = turns_of(self._start.play.pace(self._start.rules), self._sides, initiatives)
        if all(isinstance(roll, int) for roll, _ in self._initiatives.values()):
            self._fixed_order = order
        return order

    def _is_too_heavy(self) -> bool:
        """Tables that are full are first lightened of what is cheap to fill again."""
        self._weighed = time.perf_counter()
        scratches, most = self._scratches(), self.scales.most
        if (weight := self.weight()) <= most:
            if passed := bisect(_MARKS, weight / most):
                for scratch in scratches:
                    scratch.mark(passed - 1)
            return False
        self.scales.lightened()
        for level in range(len(_MARKS), -1, -1):
            for scratch in scratches:
                scratch.cut_back(level)
            if self.weight() <= _WORTH_KEEPING * most:
                return False
        return True

    def _scratches(self) -> list[Scratch]:
        own = [self._turns.scratch] if isinstance(self._turns, QuickTurns) else []
        return [*own, self.shelf.tables.sampler.scratch] if self.shelf.tables else own

    def _drawn_up(self, fight: Fight, *, afresh: bool = False) -> PlainTurns | QuickTurns:
        """For battles that begin as that fight stands. `afresh` empties the shelf first."""
        self.clear()
        if afresh:
            self.shelf.empty()
        holds_range = self.battle.holds_range
        if self.plainly:
            sampler = Sampler(self._random.random)
            self._turns = PlainTurns(fight, sampler, bare_attacks(fight), holds_range=holds_range)
        else:
            tables = self.shelf.tables_for(fight, holds_range=holds_range)
            sampler, self._turns = tables.sampler, QuickTurns(fight, tables, holds_range=holds_range)
        # Fractions are slow to compare.
        ranks: Memo[int, Any] = Memo(lambda number: tuple(map(float, sampler.outcomes[number])))
        for id, each in fight.combatants.items():
            self._initiatives[id] = sampler.drawing(_initiative(fight, each)), ranks
        self._turns.begin()
        self._begins_elsewhere = fight is not self._start
        return self._turns


def _take_rounds(turns: PlainTurns | QuickTurns, order: Sequence[Sequence[int]], rounds: int) -> int:
    """Says in which of them the battle ends, or 0 if in none."""
    out, take, end_round = turns.out, turns.take, turns.end_round
    fallen = len(out)
    for round in range(1, rounds + 1):
        for units in filterfalse(out.issuperset, order):
            take(units)
            if len(out) != fallen:
                if turns.is_over:
                    break
                fallen = len(out)
        end_round()
        if turns.is_over:
            return round
    return 0


def _without(done: Collection[int], order: Sequence[Sequence[int]]) -> list[list[int]]:
    """What is left of a round in which some have had their turn."""
    return [[id for id in units if id not in done] for units in order]


def _after_the_opening(battle: Battle) -> tuple[Fight, int]:
    """The fight after the rounds that have no dice, as when fleets close, and how many they are. They never differ."""
    fight, rounds, sampler = battle.fight, 0, Sampler(UNSEEN)
    turns = PlainTurns(fight, sampler, bare_attacks(fight), holds_range=battle.holds_range)
    with suppress(Looked):
        sides = {id: each.side for id, each in fight.combatants.items()}
        initiatives = {id: sampler.sample(_initiative(fight, each)) for id, each in fight.combatants.items()}
        order = turns_of(fight.play.pace(fight.rules), sides, initiatives)
        while rounds + 1 < min(battle.most_rounds, _LONGEST_OPENING):
            before = turns.snapshot()
            if _take_rounds(turns, _without(fight.done, order), 1) or turns.snapshot() == before:
                break
            fight, rounds = turns.as_it_stands(), rounds + 1
    return fight, rounds


def _initiative(fight: Fight, unit: Combatant) -> Chance[Any]:
    return certain(unit.initiative) if unit.initiative or unit.out else fight.play.initiative(unit.fighter, fight.rules)
