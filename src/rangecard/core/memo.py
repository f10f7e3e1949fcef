"""A table that fills itself."""

from collections.abc import Callable
from itertools import chain, islice, repeat
from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    """Asks its rule for each key that is new. Looking up a known one calls no Python, which `functools.cache` does."""

    __slots__ = ("_rule",)

    def __init__(self, rule: Callable[[K], V]) -> None:
        self._rule = rule

    def __missing__(self, key: K) -> V:
        value = self[key] = self._rule(key)
        return value


class Scratch(list[dict[Any, Any]]):
    """Tables that are cheap to fill again, and so are the first to be emptied when memory is short."""

    _marks: list[int] | None = None

    def table(self, rule: Callable[[K], V]) -> Memo[K, V]:
        self.append(table := Memo(rule))
        return table

    def blank(self) -> dict[Any, Any]:
        self.append({})
        return self[-1]

    def mark(self) -> None:
        """Notes what they hold now, unless that has been done. What was met first is what is met most often."""
        if self._marks is None:
            self._marks = list(map(len, self))

    def cut_back(self) -> None:
        """Drops all that has been added since the mark."""
        for table, kept in zip(self, chain(self._marks or (), repeat(0)), strict=False):
            if len(table) > kept:
                first = list(islice(table.items(), kept))
                table.clear()  # Nothing else makes a table smaller.
                table.update(first)

    def wipe(self) -> None:
        self._marks = None
        self.cut_back()
