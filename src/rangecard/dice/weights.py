"""Whole-number weights over one total: the exact form of a small distribution."""

from collections.abc import Iterable
from math import gcd, lcm
from typing import Any, NamedTuple

from rangecard.dice.chance import Chance


class Deferred(NamedTuple):
    """An outcome not yet added up: `start`, plus each chance tried so many times, in order.

    Leaving sums in this form lets each question add up only the fields that it needs.
    """

    start: Any
    tries: tuple[tuple[Chance[Any], int], ...]


class Weights(NamedTuple):
    """Outcomes and their weights. These come to `total`, except in a part that was cut from a distribution."""

    of: dict[Any, int]
    total: int
    has_deferred: bool = False


def mixed(parts: Iterable[tuple[Weights, int]], total: int) -> Weights:
    """One of several distributions, each chosen with its weight out of `total`."""
    listed = list(parts)
    common = lcm(*(part.total for part, _ in listed))
    merged: dict[Any, int] = {}
    for part, weight in listed:
        scale = weight * (common // part.total)
        for outcome, share in part.of.items():
            merged[outcome] = merged.get(outcome, 0) + share * scale
    total *= common
    if (divisor := gcd(total, *merged.values())) > 1:
        merged = {outcome: weight // divisor for outcome, weight in merged.items()}
    return Weights(merged, total // divisor, any(part.has_deferred for part, _ in listed))


def gathered(pairs: Iterable[tuple[Any, int]], total: int, has_deferred: bool = False) -> Weights:
    """Weights in which equal outcomes have merged."""
    merged: dict[Any, int] = {}
    for outcome, weight in pairs:
        merged[outcome] = merged.get(outcome, 0) + weight
    return Weights(merged, total, has_deferred)


def added(first: Any, second: Any) -> Any:
    """The sum of two outcomes, where `None` is nothing at all."""
    return second if first is None else first if second is None else first + second
