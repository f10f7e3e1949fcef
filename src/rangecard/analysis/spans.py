"""Stretches of range over which an answer stays the same."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from typing import Any

from rangecard.analysis import say
from rangecard.core.measures import Length
from rangecard.core.messages import Message
from rangecard.core.numerals import Exact, plain

UP_TO = say("span_up_to", "up to {high}")
UNDER = say("span_under", "under {high}")
EXACTLY = say("span_exactly", "at {high}")
OVER = say("span_over", "over {low}")
FROM = say("span_from", "from {low}")
FROM_TO = say("span_from_to", "{low} to {high}")
FROM_TO_UNDER = say("span_from_to_under", "{low} to under {high}")
ANY_RANGE = say("span_any", "any range")


@dataclass(frozen=True)
class Span:
    """From `low` to `high`, in one unit. With no `high` it has no end."""

    low: Exact
    high: Exact | None
    unit: str
    holds_low: bool = False
    holds_high: bool = False

    @property
    def inside(self) -> Length:
        """One range that the span holds."""
        return Length(self.low + 1 if self.high is None else Fraction(self.low + self.high, 2), self.unit)

    def through(self, later: "Span") -> "Span":
        return replace(self, high=later.high, holds_high=later.holds_high)

    def label(self, first: bool = False) -> Message:
        """A row starts where the one above it ends, so only the first has to say where it starts."""
        low, high = Length(self.low, self.unit), Length(self.high or 0, self.unit)
        if self.high is None:
            return ANY_RANGE() if first and not self.low else (FROM if self.holds_low else OVER)(low=low)
        if self.low == self.high:
            return EXACTLY(high=high)
        if first and self.low:
            return (FROM_TO if self.holds_high else FROM_TO_UNDER)(low=low, high=high)
        return (UP_TO if self.holds_high else UNDER)(high=high)

    def data(self) -> dict[str, Any]:
        """The keys are those of a band in a rules file: `from` and `to` hold their edge, `above` and `below` do not."""
        end = {} if self.high is None else {"to" if self.holds_high else "below": plain(self.high)}
        return {"from" if self.holds_low else "above": plain(self.low), **end, "unit": self.unit}


def pieces(edges: Iterable[Exact], unit: str) -> Iterator[Span]:
    """Each edge on its own, and the stretches between and beyond them: an edge may go with either side, or neither."""
    ordered = sorted(set(edges))
    for low, high in pairwise([0, *ordered]):
        if high:
            yield Span(low, high, unit)
        yield Span(high, high, unit, holds_low=True, holds_high=True)
    yield Span(ordered[-1] if ordered else 0, None, unit)


def amount_in(length: Length, unit: str) -> Exact:
    return length.amount if length.unit == unit else length.metres / Length(1, unit).metres
