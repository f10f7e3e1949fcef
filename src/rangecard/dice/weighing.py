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
_ONLY_FOR_A_ROLL = (c.Noted, c.Placed)


class Part(Chance[Any]):
    """Some of the outcomes of a chance, with the weights that they have in the whole."""

    def __init__(self, weights: Weights) -> None:
        self.working = {weigh: weights}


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


def weigh(chance: Chance[Any]) -> Weights:
    """The chance's outcomes, some of which may be `Deferred`."""
    if type(chance) is c.Certain:
        return Weights({chance.outcome: 1}, 1)
    node = bare(chance)
    return remembered(node, weigh, lambda: _WEIGHERS[type(node)](node))


def outcomes(chance: Chance[Any]) -> Weights:
    """The chance's outcomes, with every sum added up."""
    weights = weigh(chance)
    if not weights.has_deferred:
        return weights
    from rangecard.dice.exact import added_up  # A rule can read a sum, and a sum repeats a rule.

    return remembered(bare(chance), outcomes, lambda: added_up(chance))


def unswapped(candidate: Candidate[Any], least: int) -> Part:
    """The draws of a hit that have no die under `least`, left as they are."""
    part: Part | None = candidate.working.get(least)
    if part is None:
        faces = (face for face in lowest_faces(candidate) if face is None or face >= least)
        part = candidate.working[least] = Part(mixed(((weigh(swapped(candidate, face, None)), 1) for face in faces), 1))
    return part


def swapped(candidate: Candidate[Any], face: int | None, replacement: int | None) -> Part:
    """The draws of a hit whose lowest die is `face`, with that die replaced, or with `None` left as it is."""
    part: Part | None = candidate.working.get((face, replacement))
    if part is None:
        draws = lowest_faces(candidate).get(face, ())
        results = ((weigh(candidate.outcome(draw, replacement)), weight) for draw, weight in draws)
        part = candidate.working[face, replacement] = Part(mixed(results, outcomes(candidate.draw).total))
    return part


def lowest_faces(candidate: Candidate[Any]) -> dict[int | None, list[tuple[Any, int]]]:
    """A hit's draws and their weights, by their lowest die."""
    if lowest_faces not in candidate.working:
        candidate.working[lowest_faces] = {}
        for draw, weight in outcomes(candidate.draw).of.items():
            candidate.working[lowest_faces].setdefault(candidate.lowest(draw), []).append((draw, weight))
    by_face: dict[int | None, list[tuple[Any, int]]] = candidate.working[lowest_faces]
    return by_face


def _mapped(node: c.Mapped[Any]) -> Weights:
    source = outcomes(node.source)
    return gathered(zip(map(node.rule, source.of), source.of.values(), strict=True), source.total)


def _then(node: c.Then[Any]) -> Weights:
    source = outcomes(node.source)
    return mixed(((weigh(node.rule(outcome)), weight) for outcome, weight in source.of.items()), source.total)


def _joint(node: c.Joint[Any]) -> Weights:
    parts = [outcomes(part) for part in node.parts]
    limits.ODDS_STEPS.check(_STEPS_A_RULE * prod(len(part.of) for part in parts))
    results = starmap(node.rule, product(*(part.of for part in parts)))
    weights = map(prod, product(*(part.of.values() for part in parts)))
    return gathered(zip(results, weights, strict=True), prod(part.total for part in parts))


def _fold(node: c.Fold[Any]) -> Weights:
    states = Weights({node.start: 1}, 1)
    moves: dict[tuple[Any, Any], Weights] = {}
    work = 0
    for item in node.items:
        for state in states.of:
            if (state, item) not in moves:
                moves[state, item] = outcomes(node.step(state, item))
            work += len(moves[state, item].of)
            limits.ODDS_STEPS.check(work)
        states = mixed(((moves[state, item], weight) for state, weight in states.of.items()), states.total)
    return states


def _times(node: c.Times[Any]) -> Weights:
    counts = Weights({node.count: 1}, 1) if isinstance(node.count, int) else outcomes(node.count)
    if min(counts.of) < 0:
        raise ValueError("a chance cannot be tried a negative number of times")
    one = bare(node.one)
    sums = {Deferred(node.start, ((one, count),) if count else ()): weight for count, weight in counts.of.items()}
    return Weights(sums, counts.total, has_deferred=True)


def _sum_of(node: c.SumOf[Any]) -> Weights:
    sums = Weights({Deferred(node.start, ()): 1}, 1, has_deferred=True)
    for part in node.parts:
        is_first = not any(outcome.tries for outcome in sums.of)
        terms = _terms(bare(part), _MOST_MULTIPLIED_OUT // len(sums.of), is_first)
        pairs = product(sums.of.items(), terms.of.items())
        sums = gathered(((_joined(a, b), x * y) for (a, x), (b, y) in pairs), sums.total * terms.total, True)
    return sums


def _terms(part: Chance[Any], room: int, is_first: bool) -> Weights:
    """A part of a sum as deferred outcomes: its own if it has a few, so that like tries can be counted together."""
    if isinstance(part, c.Certain | c.Then | c.Times | c.SumOf):
        weights = weigh(part)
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


_WEIGHERS: dict[type, Callable[[Any], Weights]] = {
    c.Certain: weigh,
    c.Dice: lambda node: totals(node.count, node.sides, node.keep),
    c.Faces: lambda node: sorted_faces(node.count, node.sides),
    c.Mapped: _mapped,
    c.Then: _then,
    c.Joint: _joint,
    c.Fold: _fold,
    c.Times: _times,
    c.SumOf: _sum_of,
    c.Followed: _opaque,
    c.InOrder: _opaque,
    c.LowestSwapped: _opaque,
}
