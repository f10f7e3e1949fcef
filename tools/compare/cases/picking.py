"""Random choices from tables of options."""

import random
from collections.abc import Mapping
from typing import Any

ON = [True]


class Picker(random.Random):
    """Options are a list or range to choose from, a function of the picker, or a plain value."""

    def one(self, options: Any) -> Any:
        if callable(options):
            return options(self)
        return self.choice(options) if isinstance(options, list | range) else options

    def chance(self, share: float) -> bool:
        return self.random() < share

    def each(self, table: Mapping[str, Any]) -> dict[str, Any]:
        return {key: self.one(options) for key, options in table.items()}

    def some(self, share: float, table: Mapping[str, Any]) -> dict[str, Any]:
        """A value for about that share of the keys."""
        return {key: self.one(options) for key, options in table.items() if self.chance(share)}

    def settings(self, share: float, tables: Mapping[str, Mapping[str, Any]]) -> dict[str, Any]:
        """House rules, with about that share of each table's settings."""
        return {name: chosen for name, table in tables.items() if (chosen := self.some(share, table))}


def few(options: list[Any], most: int = 2) -> Any:
    """Options for a list of one or more of these."""
    return lambda pick: pick.sample(options, pick.randint(1, most))


BONUS = few(["Luck=+1", "Rain=-2", "Blessing=+5", "Glare=-10", "3"])
