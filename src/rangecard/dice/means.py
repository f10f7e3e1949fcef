"""The exact mean of a field. The mean of a sum is the sum of the means, so a burst need never be added up."""

from fractions import Fraction
from typing import Any

from flint import fmpq

from rangecard.dice import chance as c
from rangecard.dice.algebra import Unsuited
from rangecard.dice.chance import Chance
from rangecard.dice.exact import WEIGHER, odds, record_type
from rangecard.dice.polynomials import Polynomials, Query
from rangecard.dice.tally import Combine, combines
from rangecard.dice.weighing import WEIGHTS, bare
from rangecard.dice.weights import Deferred, Weights

Mean = int | fmpq


def mean(chance: Chance[Any], field: str) -> Fraction:
    """The same as `odds(chance, field).mean()`, for when the distribution is not wanted."""
    try:
        exact = fmpq(_Means(field).of(chance))
    except Unsuited:
        return odds(chance, field).mean()
    return Fraction(int(exact.p), int(exact.q))


class _Means:
    def __init__(self, field: str) -> None:
        self.field = field
        self._key = (mean, field)
        self._sums = Polynomials(WEIGHER, Query(field))
        self._checked: type | None = None

    def of(self, chance: Chance[Any]) -> Mean:
        node = bare(chance)
        if type(node) is c.Certain:
            return self._amount(node.outcome)
        if node.working is None:
            node.working = {}
        if self._key not in node.working:
            node.working[self._key] = self._work_out(node, weighed=WEIGHTS in node.working)
        known: Mean = node.working[self._key]
        return known

    def _work_out(self, node: Chance[Any], weighed: bool) -> Mean:
        if isinstance(node, c.Followed | c.InOrder) and self.field not in node.adds:
            return self.of(node.source)
        if isinstance(node, c.Followed | c.InOrder | c.LowestSwapped):
            self._check(record_type(node))
            of_its_odds: fmpq = self._sums.of(node).derivative()(1)
            return of_its_odds
        if isinstance(node, c.SumOf):
            return sum(map(self.of, node.parts), self._amount(node.start))
        if isinstance(node, c.Times) and isinstance(node.count, int) and node.count > 0:
            return self._amount(node.start) + node.count * self.of(node.one)
        if isinstance(node, c.Then) and not weighed:  # Each branch by itself, as merging their records is the cost.
            source = WEIGHER.outcomes(node.source)
            return (
                fmpq(sum(weight * self.of(node.rule(outcome)) for outcome, weight in source.of.items())) / source.total
            )
        return self._weighted(WEIGHER.weigh(node))

    def _weighted(self, weights: Weights) -> Mean:
        total = 0
        tried: dict[Chance[Any], int] = {}
        for outcome, weight in weights.of.items():
            start, tries = outcome if type(outcome) is Deferred else (outcome, ())
            total += weight * self._amount(start)
            for one, count in tries:
                tried[one] = tried.get(one, 0) + weight * count
        return fmpq(sum((count * self.of(one) for one, count in tried.items()), total)) / weights.total

    def _amount(self, record: Any) -> int:
        if record is None:
            return 0
        if type(record) is not self._checked:
            self._check(type(record))
        amount: int = getattr(record, self.field)
        return amount

    def _check(self, kind: type) -> None:
        if combines(kind)[self.field] is not Combine.SUM:
            raise Unsuited
        self._checked = kind
