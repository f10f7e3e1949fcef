"""The first half of `odds`: follows every branch of a chance, merging equal outcomes and deferring sums."""

from collections.abc import Callable, Iterable
from itertools import product, starmap
from math import prod
from typing import Any, TypeVar

from rangecard.core import limits
from rangecard.dice import chance as c
from rangecard.dice.chance import Candidate, Chance
from rangecard.dice.pools import sorted_faces, totals
from rangecard.dice.tally import Tally
from rangecard.dice.weights import Deferred, Weights, added, gathered, mixed

T = TypeVar("T")

# Beyond this many combinations, a part of a sum is cheaper as one factor than multiplied out.
_MOST_MULTIPLIED_OUT = 256
# Calling a rule, and keeping the record that it gives, costs about this many plain steps.
_STEPS_A_RULE = 8
_ONLY_FOR_A_ROLL = (c.Noted, c.Placed, c.Due)

WEIGHTS = "weights"
"""The key of a chance's weights in its `working`."""


class Part(Chance[Any]):
    """Some of the outcomes of a chance, with the weights that they have in the whole."""

    def __init__(self, weights: Weights) -> None:
        self.working = {WEIGHTS: weights}


def bare(chance: Chance[T]) -> Chance[T]:
    """The chance without the notes and paths that only a roll needs."""
    while isinstance(chance, _ONLY_FOR_A_ROLL):
        chance = chance.source
    return chance


def remembered(chance: Chance[Any], key: Any, work: Callable[[], T]) -> T:
    """Keeps a result with the chance that it is about, so that it lasts as long as the chance does."""
    if chance.working is None:
        chance.working = {}
    if key not in chance.working:
        chance.working[key] = work()
    result: T = chance.working[key]
    return result


class Weigher:
    def __init__(self, add_up: Callable[[Chance[Any]], Weights]) -> None:
        """`add_up` is the second half of `odds`, which is needed early where a rule reads a sum."""
        self._add_up = add_up

    def weigh(self, chance: Chance[Any]) -> Weights:
        """The chance's outcomes, some of which may be `Deferred`."""
        if type(chance) is c.Certain:
            return Weights({chance.outcome: 1}, 1)
        node = bare(chance)
        return remembered(node, WEIGHTS, lambda: _WEIGHERS[type(node)](self, node))

    def outcomes(self, chance: Chance[Any]) -> Weights:
        """The chance's outcomes, with every sum added up."""
        weights = self.weigh(chance)
        if not weights.has_deferred:
            return weights
        return remembered(bare(chance), "outcomes", lambda: self._add_up(chance))

    def unswapped(self, candidate: Candidate[Any], least: int) -> Part:
        """The draws of a hit that have no die under `least`, left as they are."""
        part: Part | None = candidate.working.get(least)
        if part is None:
            faces = (face for face in self.lowest_faces(candidate) if face is None or face >= least)
            part = candidate.working[least] = Part(
                mixed(((self.weigh(self.swapped(candidate, face, None)), 1) for face in faces), 1)
            )
        return part

    def swapped(self, candidate: Candidate[Any], face: int | None, replacement: int | None) -> Part:
        """The draws of a hit whose lowest die is `face`, with that die replaced, or with `None` left as it is."""
        part: Part | None = candidate.working.get((face, replacement))
        if part is None:
            draws = self.lowest_faces(candidate).get(face, ())
            results = ((self.weigh(candidate.outcome(draw, replacement)), weight) for draw, weight in draws)
            part = candidate.working[face, replacement] = Part(mixed(results, self.outcomes(candidate.draw).total))
        return part

    def lowest_faces(self, candidate: Candidate[Any]) -> dict[int | None, list[tuple[Any, int]]]:
        """A hit's draws and their weights, by their lowest die."""
        if "lowest" not in candidate.working:
            candidate.working["lowest"] = {}
            for draw, weight in self.outcomes(candidate.draw).of.items():
                candidate.working["lowest"].setdefault(candidate.lowest(draw), []).append((draw, weight))
        by_face: dict[int | None, list[tuple[Any, int]]] = candidate.working["lowest"]
        return by_face

    def _mapped(self, node: c.Mapped[Any]) -> Weights:
        source = self.outcomes(node.source)
        return gathered(zip(map(node.rule, source.of), source.of.values(), strict=True), source.total)

    def _then(self, node: c.Then[Any]) -> Weights:
        source = self.outcomes(node.source)
        return mixed(((self.weigh(node.rule(outcome)), weight) for outcome, weight in source.of.items()), source.total)

    def _joint(self, node: c.Joint[Any]) -> Weights:
        parts = [self.outcomes(part) for part in node.parts]
        limits.ODDS_STEPS.check(_STEPS_A_RULE * prod(len(part.of) for part in parts))
        results = starmap(node.rule, product(*(part.of for part in parts)))
        weights = map(prod, product(*(part.of.values() for part in parts)))
        return gathered(zip(results, weights, strict=True), prod(part.total for part in parts))

    def _fold(self, node: c.Fold[Any]) -> Weights:
        states = Weights({node.start: 1}, 1)
        moves: dict[tuple[Any, Any], Weights] = {}
        work = 0
        for item in node.items:
            for state in states.of:
                if (state, item) not in moves:
                    moves[state, item] = self.outcomes(node.step(state, item))
                work += len(moves[state, item].of)
                limits.ODDS_STEPS.check(work)
            states = mixed(((moves[state, item], weight) for state, weight in states.of.items()), states.total)
        return states

    def _times(self, node: c.Times[Any]) -> Weights:
        counts = Weights({node.count: 1}, 1) if isinstance(node.count, int) else self.outcomes(node.count)
        if min(counts.of) < 0:
            raise ValueError("a chance cannot be tried a negative number of times")
        one = bare(node.one)
        sums = {Deferred(node.start, ((one, count),) if count else ()): weight for count, weight in counts.of.items()}
        return Weights(sums, counts.total, has_deferred=True)

    def _sum_of(self, node: c.SumOf[Any]) -> Weights:
        sums = Weights({Deferred(node.start, ()): 1}, 1, has_deferred=True)
        for part in node.parts:
            is_first = not any(outcome.tries for outcome in sums.of)
            terms = self._terms(bare(part), _MOST_MULTIPLIED_OUT // len(sums.of), is_first)
            pairs = product(sums.of.items(), terms.of.items())
            sums = gathered(((_joined(a, b), x * y) for (a, x), (b, y) in pairs), sums.total * terms.total, True)
        return sums

    def _terms(self, part: Chance[Any], room: int, is_first: bool) -> Weights:
        """A part of a sum as deferred outcomes: its own if it has a few, so that like tries can be counted together."""
        if isinstance(part, c.Certain | c.Then | c.Times | c.SumOf):
            weights = self.weigh(part)
            if len(weights.of) == 1 or (weights.has_deferred and len(weights.of) <= room):
                terms = gathered(_as_deferred(weights.of.items()), weights.total, True)
                if is_first or not any(_has_order(term.start) for term in terms.of):
                    return terms
        return _opaque(part)


def _as_deferred(pairs: Iterable[tuple[Any, int]]) -> Iterable[tuple[Deferred, int]]:
    return ((outcome if type(outcome) is Deferred else Deferred(outcome, ()), weight) for outcome, weight in pairs)


def _has_order(start: Any) -> bool:
    """Whether moving this start ahead of earlier tries would change the order of some items."""
    return isinstance(start, Tally) and any(value and isinstance(value, tuple) for value in vars(start).values())


def _joined(first: Deferred, second: Deferred) -> Deferred:
    tries = first.tries + second.tries
    if first.tries and second.tries and first.tries[-1][0] is second.tries[0][0]:
        both = (second.tries[0][0], first.tries[-1][1] + second.tries[0][1])
        tries = (*first.tries[:-1], both, *second.tries[1:])
    return Deferred(added(first.start, second.start), tries)


def _opaque(node: Chance[Any]) -> Weights:
    return Weights({Deferred(None, ((node, 1),)): 1}, 1, has_deferred=True)


_WEIGHERS: dict[type, Callable[[Weigher, Any], Weights]] = {
    c.Certain: Weigher.weigh,
    c.Dice: lambda _, node: totals(node.count, node.sides, node.keep),
    c.Faces: lambda _, node: sorted_faces(node.count, node.sides),
    c.Mapped: Weigher._mapped,
    c.Then: Weigher._then,
    c.Joint: Weigher._joint,
    c.Fold: Weigher._fold,
    c.Times: Weigher._times,
    c.SumOf: Weigher._sum_of,
    c.Followed: lambda _, node: _opaque(node),
    c.InOrder: lambda _, node: _opaque(node),
    c.LowestSwapped: lambda _, node: _opaque(node),
}
