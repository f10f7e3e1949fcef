"""The answer that `odds` gives."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import Any, TypeVar

from flint import fmpq_poly

from rangecard.dice.weights import Weights, gathered

T = TypeVar("T")
U = TypeVar("U")


class Odds(Mapping[T, Fraction]):
    """Each possible outcome and its exact chance. Numbers come in order, lowest first."""

    def __init__(self, source: Weights | fmpq_poly) -> None:
        self._source = source
        self._weights: Weights | None = None

    @property
    def weights(self) -> Weights:
        """The same odds as whole numbers over one total."""
        if self._weights is None:
            if isinstance(self._source, fmpq_poly):
                ways = enumerate(self._source.numer().coeffs())
                self._weights = Weights({n: int(weight) for n, weight in ways if weight}, int(self._source.denom()))
            elif all(isinstance(outcome, int) for outcome in self._source.of):
                self._weights = Weights(dict(sorted(self._source.of.items())), self._source.total)
            else:
                self._weights = self._source
        return self._weights

    def __getitem__(self, outcome: T) -> Fraction:
        return Fraction(self.weights.of[outcome], self.weights.total)

    def __iter__(self) -> Iterator[T]:
        return iter(self.weights.of)

    def __len__(self) -> int:
        return len(self.weights.of)

    def __repr__(self) -> str:
        return f"Odds({self.floats()})"

    def chance(self, happened: Callable[[T], object] = bool) -> Fraction:
        """The chance of an outcome that passes the test; by default, of any but 0 or False."""
        return Fraction(
            sum(weight for outcome, weight in self.weights.of.items() if happened(outcome)), self.weights.total
        )

    def above(self: "Odds[int]", level: int) -> Fraction:
        """The chance of more than `level`."""
        if isinstance(self._source, fmpq_poly) and level >= 0:
            return 1 - _fraction(self._source.truncate(level + 1)(1))
        return self.chance(lambda outcome: outcome > level)

    def mean(self: "Odds[int]") -> Fraction:
        if isinstance(self._source, fmpq_poly):
            return Fraction(int(self._source.numer().derivative()(1)), int(self._source.denom()))
        return Fraction(sum(outcome * weight for outcome, weight in self._source.of.items()), self._source.total)

    def floats(self) -> dict[T, float]:
        """The chances, rounded for printing."""
        return {outcome: weight / self.weights.total for outcome, weight in self.weights.of.items()}

    def map(self, rule: Callable[[T], U]) -> "Odds[U]":
        return Odds(
            gathered(((rule(outcome), weight) for outcome, weight in self.weights.of.items()), self.weights.total)
        )


def _fraction(number: Any) -> Fraction:
    return Fraction(int(number.p), int(number.q))
