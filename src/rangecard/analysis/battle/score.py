"""What many battles come to. It is all whole numbers, so the order in which they are counted changes nothing."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence, Set
from copy import copy
from dataclasses import dataclass, field
from itertools import chain
from math import inf, sqrt
from typing import Any, NamedTuple

from rangecard.analysis.battle.counts import Whole
from rangecard.systems.attack import Fact
from rangecard.systems.turns import Fighter, Play

CONFIDENCE = 0.95
_Z = 1.959963984540054
"""The standard deviations either side of a mean that hold `CONFIDENCE` of a normal distribution."""

Figures = tuple[tuple[str, int], ...]
"""A unit's figures, such as its hull, each with its id."""
DEAD = "is dead"
"""The id of one more figure, which is 1 for a unit that is dead or destroyed."""


class Estimate(NamedTuple):
    """A chance or a mean. One that was computed, and not sampled, has no interval."""

    value: float
    interval: tuple[float, float] | None = None

    def data(self) -> dict[str, Any]:
        return {"value": self.value, "interval": self.interval}


@dataclass
class Score:
    battles: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    all_out: int = 0
    rounds: Counter[int] = field(default_factory=Counter)
    """How many of the battles that ended did so in each round."""
    out: Counter[int] = field(default_factory=Counter)
    """How often each unit, by id, was out at the end."""
    losses: Counter[tuple[str, int]] = field(default_factory=Counter)
    """How often each side had each number of units out."""
    left: Counter[tuple[int, str]] = field(default_factory=Counter)
    """The sum over the battles of each unit's figures at the end, such as its hull."""

    @property
    def undecided(self) -> int:
        return self.battles - self.rounds.total()

    def count(self, endings: Sequence[tuple[int | None, Set[int]]], sides: Mapping[int, str]) -> None:
        """Adds battles: the round in which each ended, if it did, and who was out. `sides` has every unit's."""
        self.battles += len(endings)
        self.out.update(chain.from_iterable(out for _, out in endings))
        self.rounds.update(rounds for rounds, _ in endings if rounds is not None)
        for side in dict.fromkeys(sides.values()):
            members = {id for id, its in sides.items() if its == side}
            self.losses.update([(side, len(members & out)) for _, out in endings])
            self.wins.update([side for rounds, out in endings if rounds is not None and not members <= out])
        self.all_out = self.rounds.total() - self.wins.total()

    def add_figures(self, times: Mapping[tuple[int, Figures], int]) -> None:
        """Adds how often each unit ended with each set of figures."""
        by_unit: defaultdict[int, defaultdict[str, int]] = defaultdict(lambda: defaultdict(int))
        for (id, figures), often in times.items():
            totals = by_unit[id]
            for name, value in figures:
                totals[name] += value * often
        self.left.update({(id, name): total for id, totals in by_unit.items() for name, total in totals.items()})

    def __add__(self, other: "Score") -> "Score":
        both = copy(self)
        for name, more in vars(other).items():
            # Adding counters would drop the totals that are negative, as hit points can be.
            total = copy(getattr(self, name))
            if isinstance(total, Counter):
                total.update(more)
            else:
                total += more
            setattr(both, name, total)
        return both

    def rate(self, times: int) -> Estimate:
        """With Wilson's interval, which holds good near 0 and 1."""
        share, weight = times / self.battles, _Z**2 / self.battles
        middle = (share + weight / 2) / (1 + weight)
        reach = sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
        return Estimate(share, (middle - reach if times else 0.0, middle + reach if share < 1 else 1.0))


def figures(play: Play[Any, Any], fighter: Fighter[Any, Any], rules: Any) -> list[Fact]:
    """The parts of a unit's status that are whole numbers."""
    return [fact for fact in play.status(fighter, rules) if type(fact.value) in (int, Whole)]


def figures_of(play: Play[Any, Any], fighter: Fighter[Any, Any], rules: Any) -> list[tuple[str, Any]]:
    dead = [(DEAD, 1)] if play.out(fighter, rules) and play.is_dead(fighter, rules) else []
    return [(fact.id, fact.value) for fact in figures(play, fighter, rules)] + dead


def mean_of(times: Mapping[int, int], most: float = inf) -> Estimate | None:
    """The mean of values that each came so many times. They, and so its interval, lie from 0 to `most`."""
    count, total = sum(times.values()), sum(value * often for value, often in times.items())
    if count < 2:
        return Estimate(float(total)) if count else None
    squares = sum(value * value * often for value, often in times.items())
    mean, reach = total / count, _Z * sqrt((count * squares - total * total) / (count * count * (count - 1)))
    return Estimate(mean, (max(0.0, mean - reach), min(float(most), mean + reach)))
