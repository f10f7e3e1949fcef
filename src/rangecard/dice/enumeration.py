"""The general way to add up: every combination of outcomes, one by one. Always right, and slow for large sums."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from rangecard.core import limits
from rangecard.dice import chance as c
from rangecard.dice.algebra import Algebra, Unsuited
from rangecard.dice.chance import Chance
from rangecard.dice.polynomials import sequel
from rangecard.dice.survey import adds_nothing, survey
from rangecard.dice.tally import Tally
from rangecard.dice.transitions import finished
from rangecard.dice.weighing import Weigher, bare
from rangecard.dice.weights import Weights, added, gathered, mixed

_NOTHING = Weights({None: 1}, 1)


class Enumeration(Algebra[Weights]):
    """Keeps only `fields` of each record, or all of them for `None`."""

    def __init__(
        self, weigher: Weigher, fields: frozenset[str] | None, spend: Callable[[int], None] | None = None
    ) -> None:
        """`spend` is told how many combinations come next, and may raise an error to stop there."""
        super().__init__(weigher)
        self.fields = fields
        self._known: dict[Chance[Any], Weights] = {}
        self._steps = 0
        self._also_spend = spend

    def of(self, chance: Chance[Any]) -> Weights:
        node = bare(chance)
        if node not in self._known:
            self._known[node] = self._work_out(node)
        return self._known[node]

    def after(self, before: Weights, chance: Chance[Any]) -> Weights:
        more = self.of(chance)
        self._spend(len(before.of) * len(more.of))
        pairs = ((added(a, b), x * y) for a, x in before.of.items() for b, y in more.of.items())
        return gathered(pairs, before.total * more.total)

    def plus(self, before: Weights, outcome: Any) -> Weights:
        cut = self._cut(outcome)
        return gathered(((added(old, cut), weight) for old, weight in before.of.items()), before.total)

    def blend(self, parts: list[tuple[Weights, int]], total: int) -> Weights:
        return mixed(parts, total)

    def _work_out(self, node: Chance[Any]) -> Weights:
        if isinstance(node, c.Followed):
            return self._with_sequel(node, node.total, lambda total: sequel(self.weigher, node, node.held(total)))
        if isinstance(node, c.InOrder):
            if adds_nothing(self.weigher, node):
                return self.of(node.source)
            if self._wants_only_the_ending(node):
                with suppress(Unsuited):
                    endings = finished(self.weigher, node)
                    return gathered(((self._cut(end), weight) for end, weight in endings.of.items()), endings.total)
            return self._with_sequel(
                node, node.items, lambda items: c.fold(node.start, items, node.step).map(node.finish)
            )
        if isinstance(node, c.LowestSwapped):
            return self.after_swap(_NOTHING, node)
        weights = self.weigher.weigh(node)
        if weights.has_deferred:
            return self.after_each(_NOTHING, weights)
        return gathered(((self._cut(outcome), weight) for outcome, weight in weights.of.items()), weights.total)

    def _wants_only_the_ending(self, node: c.InOrder[Any]) -> bool:
        """Then the target's states will do, and the orders that the items can come in need not be listed."""
        if self.fields is None or node.adds.isdisjoint(self.fields):
            return False
        return survey(self.weigher, node.source).fields.isdisjoint(self.fields)

    def _with_sequel(
        self, node: c.Followed[Any] | c.InOrder[Any], read: str, rule: Callable[[Any], Chance[Any]]
    ) -> Weights:
        if self.fields is not None and node.adds.isdisjoint(self.fields):
            return self.of(node.source)
        source = Enumeration(self.weigher, None if self.fields is None else self.fields | {read}, self._spend).of(
            node.source
        )
        sequels = {value: rule(value) for value in {getattr(record, read) for record in source.of}}
        parts = [
            (self.after(Weights({self._cut(record): 1}, 1), sequels[getattr(record, read)]), weight)
            for record, weight in source.of.items()
        ]
        return mixed(parts, source.total)

    def _cut(self, outcome: Any) -> Any:
        return outcome.only(self.fields) if self.fields is not None and isinstance(outcome, Tally) else outcome

    def _spend(self, steps: int) -> None:
        self._steps += steps
        limits.ODDS_STEPS.check(self._steps)
        if self._also_spend:
            self._also_spend(steps)
