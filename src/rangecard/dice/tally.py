"""The record that a hit returns. Each field declares how several hits combine."""

import dataclasses
import operator
from collections.abc import Callable, Collection, Mapping
from enum import Enum
from functools import cache
from typing import Any, Self


class Combine(Enum):
    SUM = "sum"
    WORST = "worst"
    IN_ORDER = "in order"


def summed() -> int:
    """A count or an amount, never negative, that adds up: hits, injury."""
    return dataclasses.field(default=0, metadata={"combine": Combine.SUM})


def any_hit() -> bool:
    """True if it is true of any hit: a major wound."""
    return dataclasses.field(default=False, metadata={"combine": Combine.WORST})


def worst() -> int:
    """A small level from 0 up, of which the highest counts."""
    return dataclasses.field(default=0, metadata={"combine": Combine.WORST})


def in_order() -> tuple[Any, ...]:
    """Items whose order matters, for `Chance.applied_in_order`."""
    return dataclasses.field(default=(), metadata={"combine": Combine.IN_ORDER})


@dataclasses.dataclass(frozen=True)
class Tally:
    """The base of a frozen dataclass whose fields are `summed`, `any_hit`, `worst` or `in_order`."""

    def __add__(self, other: Self) -> Self:
        kind: Any = type(self)
        total: Self = kind(*map(operator.call, _operators(kind), vars(self).values(), vars(other).values()))
        return total

    def only(self, fields: Collection[str]) -> Self:
        """The same record with every other field empty."""
        return type(self)(**{name: value for name, value in vars(self).items() if name in fields})


@cache
def combines(kind: type) -> Mapping[str, Combine]:
    return {field.name: field.metadata["combine"] for field in dataclasses.fields(kind)}


@cache
def _operators(kind: type) -> tuple[Callable[[Any, Any], Any], ...]:
    return tuple(max if combine is Combine.WORST else operator.add for combine in combines(kind).values())
