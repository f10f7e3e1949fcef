"""Hits whose order matters, as products of FLINT matrices over the target's few states."""

from math import lcm
from typing import Any, NamedTuple

from flint import fmpz_mat

from rangecard.core import limits
from rangecard.dice import chance as c
from rangecard.dice.algebra import Algebra, Unsuited
from rangecard.dice.chance import Chance
from rangecard.dice.survey import check_adds, survey
from rangecard.dice.weighing import Weigher, bare, remembered
from rangecard.dice.weights import Weights, gathered, mixed


class Scaled(NamedTuple):
    """Whole-number weights over one total: a row of states, or a matrix of moves between them."""

    weights: Any
    total: int


class Moves(NamedTuple):
    """The pairs of states, by number, that some items move between, and their weights over `total`."""

    cells: list[tuple[tuple[int, int], int]]
    total: int


def finished(weigher: Weigher, node: c.InOrder[Any]) -> Weights:
    """The records that the last state can add."""
    return remembered(node, finished, lambda: Transitions(weigher, node).endings())


class Transitions(Algebra[Scaled]):
    def __init__(self, weigher: Weigher, node: c.InOrder[Any]) -> None:
        super().__init__(weigher)
        self.node = node
        self.states = {node.start: 0}
        self._steps: dict[tuple[Any, Any], Weights] = {}
        self._moves: dict[tuple[Any, ...], Moves] = {}
        self._matrices: dict[Chance[Any], Scaled] = {}
        self._alike: dict[object, Scaled] = {}
        self._find_states([item for field, item in survey(self.weigher, node.source).items if field == node.items])

    def endings(self) -> Weights:
        at_start = fmpz_mat(1, len(self.states), [1] + [0] * (len(self.states) - 1))
        last = self.after(Scaled(at_start, 1), self.node.source)
        shares = zip(self.states, last.weights.entries(), strict=True)
        endings = gathered(((self.node.finish(state), int(share)) for state, share in shares if share), last.total)
        for record in endings.of:
            check_adds(survey(self.weigher, c.Certain(record)), self.node.adds)
        return endings

    def after(self, before: Scaled, chance: Chance[Any]) -> Scaled:
        node = bare(chance)
        if node not in self._matrices:
            if isinstance(node, c.LowestSwapped):
                return self.after_swap(before, node)
            if isinstance(node, c.Followed | c.InOrder):
                if self.node.items in node.adds:
                    raise Unsuited
                return self.after(before, node.source)
            if self.weigher.weigh(node).has_deferred:
                return self.after_each(before, self.weigher.weigh(node))
            self._matrices[node] = self._matrix(self.weigher.weigh(node))
        matrix = self._matrices[node]
        return Scaled(before.weights * matrix.weights, before.total * matrix.total)

    def plus(self, before: Scaled, outcome: Any) -> Scaled:
        return self.after(before, c.Certain(outcome)) if getattr(outcome, self.node.items) else before

    def blend(self, parts: list[tuple[Scaled, int]], total: int) -> Scaled:
        common = lcm(*[part.total for part, _ in parts])
        row = fmpz_mat(1, len(self.states))
        for part, weight in parts:
            scale = weight * (common // part.total)
            row += part.weights if scale == 1 else part.weights * scale
        return Scaled(row, common * total)

    def _find_states(self, items: list[Any]) -> None:
        found = [self.node.start]
        for state in found:
            for item in items:
                self._steps[state, item] = self.weigher.outcomes(self.node.step(state, item))
                for reached in self._steps[state, item].of:
                    if reached not in self.states:
                        self.states[reached] = len(found)
                        found.append(reached)
            limits.ODDS_STATES.check(len(found))
            limits.ODDS_STEPS.check(len(found) * len(items))

    def _matrix(self, hit: Weights) -> Scaled:
        by_items = gathered(
            ((getattr(record, self.node.items), weight) for record, weight in hit.of.items()), hit.total
        )
        # Hits that differ only in other fields move the states alike.
        key = (frozenset(by_items.of.items()), hit.total)
        if key not in self._alike:
            self._alike[key] = self._summed(by_items)
        return self._alike[key]

    def _summed(self, by_items: Weights) -> Scaled:
        moves = [(self._moves_by(items), weight) for items, weight in by_items.of.items()]
        common = lcm(*[move.total for move, _ in moves])
        cells: dict[tuple[int, int], int] = {}
        for move, weight in moves:
            scale = weight * (common // move.total)
            for cell, share in move.cells:
                cells[cell] = cells.get(cell, 0) + share * scale
        matrix: Any = fmpz_mat(len(self.states), len(self.states))
        for cell, share in cells.items():
            matrix[cell] = share
        return Scaled(matrix, common * by_items.total)

    def _moves_by(self, items: tuple[Any, ...]) -> Moves:
        if items not in self._moves:
            reached = [self._reached(state, items) for state in self.states]
            common = lcm(*[weights.total for weights in reached])
            cells = [
                ((source, self.states[state]), share * (common // weights.total))
                for source, weights in enumerate(reached)
                for state, share in weights.of.items()
            ]
            self._moves[items] = Moves(cells, common)
        return self._moves[items]

    def _reached(self, state: Any, items: tuple[Any, ...]) -> Weights:
        now = self._steps[state, items[0]] if items else Weights({state: 1}, 1)
        for item in items[1:]:
            now = mixed(((self._steps[before, item], weight) for before, weight in now.of.items()), now.total)
        return now
