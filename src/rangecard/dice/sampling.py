"""The sampling interpreter: draws outcomes with no record, for simulations, and asks each rule only once for each.

Outcomes go by numbers, so that a draw is a few look-ups. What has been remembered never changes a draw: the same
random numbers give the same outcome.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate, combinations_with_replacement, product
from math import comb, factorial, floor, inf, lcm, prod
from typing import Any, NamedTuple, TypeVar

from rangecard.core.memo import Memo, Scratch
from rangecard.dice import chance as c
from rangecard.dice.chance import Chance
from rangecard.dice.tally import Combine, Tally, combines

T = TypeVar("T")

Fields = frozenset[str] | None
"""Those of a record that are wanted. The others may be left empty. `None` is all."""
Drawing = int | Callable[[], int]
"""An outcome's number if it is certain, and otherwise what draws one."""

_MOST_LISTED = 1296
"""Dice with no more results than this are thrown with one random number."""
_MANY_TRIES = 2
"""From so many, it pays to list the results of one try."""
_MOST_MIXED = 3000
"""Tries are drawn all at once if a list of the ways in which they can fall holds no more of them than this."""


@dataclass(eq=False)
class Stage:
    """What `followed_by` or `applied_in_order` adds to a record, by the record's number."""

    goes_by: str
    adds: frozenset[str]
    after: Memo[int, Drawing]


class _Few(NamedTuple):
    places: list[int]
    """For each equally likely throw, the place of its result among the different results, lowest first."""
    outcome: Callable[[int], int]
    """By that place."""


def sample(chance: Chance[T], uniform: Callable[[], float]) -> T:
    """One outcome and no record. `uniform` gives numbers from 0 up to 1, like `Random.random`."""
    return Sampler(uniform).sample(chance)


class Sampler:
    def __init__(self, uniform: Callable[[], float]) -> None:
        self.outcomes: list[Any] = []
        """By number."""
        self.scratch = Scratch()
        self._uniform = uniform
        self._numbers: dict[tuple[type, Any], int] = {}
        self._sums: list[Memo[int, int] | None] = []
        self._drawings: dict[tuple[Chance[Any], Fields], Drawing] = {}
        self._mappings: dict[Chance[Any], _Few] = {}
        self._tries: Memo[tuple[Chance[Any], Fields], list[int] | None] = Memo(lambda it: self._all_results(*it))
        self.cut_to: Memo[Fields, Memo[int, int]] = Memo(
            lambda fields: Memo(lambda number: self.number(self.outcomes[number], fields))
        )
        """For some fields, the number of each record once it is cut down to those."""
        self._steps: Memo[Callable[[Any, Any], Chance[Any]], _Steps] = Memo(
            lambda step: Memo(lambda at: self.drawing(step(self.outcomes[at[0]], at[1])))
        )
        self._one_more: Memo[tuple[int, Drawing], Drawing] = self.scratch.table(lambda it: self._added(it[0], it[1:]))
        """A record with one more part. Stages share these, as targets that differ in HP often make the same rolls."""
        self._hits: dict[tuple[c.Candidate[Any], Fields], _Hit] = {}

    def sample(self, chance: Chance[T]) -> T:
        """A rule that comes last is not remembered, as it is often made for the one occasion."""
        last: Any = _bare(chance)
        outcome: T
        if type(last) is c.Mapped:
            outcome = last.rule(self.sample(last.source))
        elif type(last) is c.Then:
            outcome = self.sample(last.rule(self.sample(last.source)))
        else:
            outcome = last.outcome if type(last) is c.Certain else self.outcomes[drawn(self.drawing(last))]
        return outcome

    def drawing(self, chance: Chance[Any], fields: Fields = None) -> Drawing:
        chance = _bare(chance)
        if type(chance) is c.Certain:
            return self.number(chance.outcome, fields)
        if (known := self._drawings.get((chance, fields))) is None:
            known = self._drawings[chance, fields] = _MAKERS[type(chance)](self, chance, fields)
        return known

    def staged(self, chance: Chance[Any], fields: Fields) -> tuple[Drawing, tuple[Stage, ...]]:
        """A chance as its first part, and the stages that follow from that in turn."""
        chance = _bare(chance)
        if not isinstance(chance, c.Followed | c.InOrder):
            return self.drawing(chance, fields), ()
        first, stages = self.staged(chance.source, _with_source(chance, fields))
        return first, (*stages, self._stage(chance, fields))

    def results(self, chance: Chance[Any]) -> set[int] | None:
        """The number of each outcome that it can have, if it is a short chain of rolls."""
        results = self._tries[chance, None]
        return None if results is None else set(results)

    def number(self, outcome: Any, fields: Fields = None) -> int:
        if fields is not None and isinstance(outcome, Tally) and not vars(outcome).keys() <= fields:
            outcome = outcome.only(fields)
        number = self._numbers.setdefault((type(outcome), outcome), len(self.outcomes))
        if number == len(self.outcomes):
            self.outcomes.append(outcome)
            self._sums.append(None)
        return number

    def _plus(self, first: int) -> Memo[int, int]:
        if (sums := self._sums[first]) is None:
            outcomes, number = self.outcomes, self.number
            sums = self._sums[first] = self.scratch.table(lambda second: number(outcomes[first] + outcomes[second]))
        return sums

    def _dice(self, node: c.Dice | c.Faces, fields: Fields) -> Drawing:
        uniform, count, sides = self._uniform, node.count, node.sides
        number, keep, as_faces = self.number, _keep(node), isinstance(node, c.Faces)
        if few := self._few(node):
            return self._thrown(*few)
        return lambda: number(_result(as_faces, [floor(uniform() * sides) + 1 for _ in range(count)], keep))

    def _few(self, node: Chance[Any]) -> _Few | None:
        """For a few dice, or for what follows from them with no more."""
        if type(node) is c.Mapped:
            if (known := self._mappings.get(node)) is None and (few := self._few(_bare(node.source))):
                outcomes, rule, before = self.outcomes, node.rule, few.outcome
                numbers: Memo[int, int] = Memo(lambda place: self.number(rule(outcomes[before(place)])))
                known = self._mappings[node] = _Few(few.places, numbers.__getitem__)
            return known
        if not isinstance(node, c.Dice | c.Faces) or node.count > 10 or node.sides**node.count > _MOST_LISTED:
            return None
        places, results = _results(isinstance(node, c.Faces), node.count, node.sides, _keep(node))
        return _Few(places, lambda place: self.number(results[place]))

    def _thrown(self, places: list[int], leads_to: Callable[[int], Drawing]) -> Drawing:
        uniform, size = self._uniform, len(places)
        known: list[Any] = [None] * (places[-1] + 1)

        def throw() -> int:
            following = known[place := places[floor(uniform() * size)]]
            if type(following) is int:
                return following
            if following is None:
                following = known[place] = leads_to(place)
                return drawn(following)
            return following()  # type: ignore[no-any-return]

        return throw

    def _leading(self, source: Chance[Any], fields: Fields, after: Memo[int, Drawing]) -> Drawing:
        """Draws from the source, and then from whatever its outcome leads to."""
        if few := self._few(_bare(source)):
            outcome = few.outcome
            return self._thrown(few.places, lambda place: after[outcome(place)])
        if isinstance(first := self.drawing(source, fields), int):
            return after[first]

        def draw() -> int:
            following = after[first()]
            return following if type(following) is int else following()  # type: ignore[operator]

        return draw

    def _mapped(self, node: c.Mapped[Any], fields: Fields) -> Drawing:
        outcomes, number, rule = self.outcomes, self.number, node.rule
        return self._leading(node.source, None, Memo(lambda it: number(rule(outcomes[it]), fields)))

    def _then(self, node: c.Then[Any], fields: Fields) -> Drawing:
        outcomes, drawing, rule = self.outcomes, self.drawing, node.rule
        return self._leading(node.source, None, Memo(lambda it: drawing(rule(outcomes[it]), fields)))

    def _joint(self, node: c.Joint[Any], fields: Fields) -> Drawing:
        outcomes, parts = self.outcomes, [self.drawing(part) for part in node.parts]
        joined: Memo[tuple[int, ...], int] = Memo(
            lambda each: self.number(node.rule(*[outcomes[it] for it in each]), fields)
        )
        return lambda: joined[tuple(map(drawn, parts))]

    def _added(self, start: int, parts: Iterable[Drawing]) -> Drawing:
        rest, sums, plus = list(parts), self._sums, self._plus
        while rest and isinstance(rest[0], int):
            start = plus(start)[drawn(rest.pop(0))]
        if not rest:
            return start
        if len(rest) == 1 and not isinstance(only := rest[0], int):
            return _Through(plus(start), only).draw

        def draw() -> int:
            total = start
            for part in rest:
                total = (sums[total] or plus(total))[part if type(part) is int else part()]  # type: ignore[operator]
            return total

        return draw

    def _sum_of(self, node: c.SumOf[Any], fields: Fields) -> Drawing:
        return self._added(self.number(node.start, fields), [self.drawing(part, fields) for part in node.parts])

    def _times(self, node: c.Times[Any], fields: Fields) -> Drawing:
        def tried(count: int) -> Drawing:
            if count < 0:
                raise ValueError("a chance cannot be tried a negative number of times")
            start = self.number(node.start, fields)
            if count >= _MANY_TRIES and (results := self._tries[node.one, None]):
                return self._repeated(start, results, count, self.cut_to[fields])
            return self._added(start, [self.drawing(node.one, fields)] * count)

        if isinstance(node.count, int):
            return tried(node.count)
        return self._leading(node.count, None, Memo(lambda count: tried(self.outcomes[count])))

    def _repeated(self, start: int, whole: list[int], count: int, cut: Mapping[int, int]) -> Drawing:
        """It goes by whole records, so that the fields that are wanted change no draw."""
        uniform, sums, plus, kinds = self._uniform, self._sums, self._plus, Counter(whole)
        is_short = count * comb(count + len(kinds) - 1, count) <= _MOST_MIXED
        if is_short and _add_in_any_order([self.outcomes[it] for it in kinds]):
            (shares, mixes), parts = _mixes(tuple(kinds.values()), count), [cut[it] for it in kinds]
            totals = Memo[int, int](lambda it: drawn(self._added(start, map(parts.__getitem__, mixes[it]))))
            return lambda: totals[bisect(shares, uniform())]
        results, size, tries = [cut[it] for it in whole], len(whole), range(count)

        def draw() -> int:
            total = start
            for _ in tries:
                total = (sums[total] or plus(total))[results[floor(uniform() * size)]]
            return total

        return draw

    def _all_results(self, chance: Chance[Any], fields: Fields) -> list[int] | None:
        """The number of each equally likely outcome of a short chain of rolls, such as to hit, to wound and to save."""
        chance = _bare(chance)
        if isinstance(chance, c.Certain):
            return [self.number(chance.outcome, fields)]
        if not isinstance(chance, c.Mapped | c.Then):
            return [few.outcome(place) for place in few.places] if (few := self._few(chance)) else None
        if (first := self._tries[chance.source, None]) is None:
            return None
        following, width = {}, 1
        for number in dict.fromkeys(first):
            after = chance.rule(self.outcomes[number])
            results = self._tries[after, fields] if isinstance(chance, c.Then) else [self.number(after, fields)]
            if results is None or len(first) * (width := lcm(width, len(results))) > _MOST_LISTED:
                return None
            following[number] = results
        return [it for number in first for it in following[number] * (width // len(following[number]))]

    def _fold(self, node: c.Fold[Any], fields: Fields) -> Drawing:
        start, places, outcomes = self.number(node.start), range(len(node.items)), self.outcomes
        steps: _Steps = Memo(lambda at: self.drawing(node.step(outcomes[at[0]], node.items[at[1]])))
        return (lambda: _folded(start, places, steps)) if places else start

    def _followed(self, node: c.Followed[Any] | c.InOrder[Any], fields: Fields) -> Drawing:
        return self._leading(node.source, _with_source(node, fields), self._stage(node, fields).after)

    def _stage(self, node: c.Followed[Any] | c.InOrder[Any], fields: Fields) -> Stage:
        outcomes = self.outcomes
        if isinstance(node, c.Followed):
            by_total: Memo[Any, Drawing] = Memo(lambda total: self.drawing(node.rule(total), fields))

            def follows(record: int) -> Drawing:
                return self._one_more[record, by_total[node.held(getattr(outcomes[record], node.total))]]

            return Stage(node.total, node.adds, self.scratch.table(follows))

        start = self.number(node.start)
        steps = self._steps[node.step]
        finished: Memo[int, int] = Memo(lambda state: self.number(node.finish(outcomes[state]), fields))

        wanted = self.cut_to[fields]

        def applied(record: int) -> Drawing:
            whole = outcomes[record]
            if node.only_above and getattr(whole, node.only_above[0]) <= node.only_above[1]:
                return wanted[record]
            items, more, state = getattr(whole, node.items), self._plus(wanted[record]), start
            for done, item in enumerate(items):
                if not isinstance(after := steps[state, item], int):
                    rest = items[done:]
                    return lambda: more[finished[_folded(state, rest, steps)]]
                state = after
            return more[finished[state]]

        return Stage(node.items, node.adds, self.scratch.table(applied))

    def _lowest_swapped(self, node: c.LowestSwapped[Any], fields: Fields) -> Drawing:
        hits = [self._hit(each, fields) for each in node.candidates]
        replacement, sums, plus = node.replacement, self._sums, self._plus

        def draw() -> int:
            throws: list[_Throw] = []
            least: float = replacement
            chosen = -1
            for dice, throw_of in hits:
                throw = throw_of[dice if type(dice) is int else dice()]  # type: ignore[operator]
                if throw.lowest < least:
                    least, chosen = throw.lowest, len(throws)
                throws.append(throw)
            total = -1
            for place, (_, outcomes) in enumerate(throws):
                outcome = outcomes[replacement if place == chosen else None]
                number = outcome if type(outcome) is int else outcome()  # type: ignore[operator]
                total = (sums[total] or plus(total))[number] if place else number
            return total

        return draw

    def _hit(self, hit: c.Candidate[Any], fields: Fields) -> "_Hit":
        def throw(number: int) -> _Throw:
            lowest = hit.lowest(faces := self.outcomes[number])
            outcomes: Memo[int | None, Drawing] = Memo(lambda swap: self.drawing(hit.outcome(faces, swap), fields))
            return _Throw(inf if lowest is None else lowest, outcomes)

        if (known := self._hits.get((hit, fields))) is None:
            known = self._hits[hit, fields] = self.drawing(hit.draw), Memo(throw)
        return known


@dataclass(slots=True)
class _Through:
    """A table of what each draw comes to. There are very many, and a closure would take three times the memory."""

    table: Mapping[int, int]
    first: Callable[[], int]

    def draw(self) -> int:
        return self.table[self.first()]


class _Throw(NamedTuple):
    """One draw of a candidate's dice."""

    lowest: float
    outcomes: Memo[int | None, Drawing]
    """By the value that replaces its lowest die, if any does."""


_Hit = tuple[Drawing, Memo[int, _Throw]]
_Steps = Memo[tuple[int, Any], Drawing]


def drawn(drawing: Drawing) -> int:
    return drawing if type(drawing) is int else drawing()  # type: ignore[operator]


def last_rule_apart(chance: Chance[T]) -> tuple[Chance[Any], Callable[[Any], T]]:
    """A chance that throws the same dice, and the rule that turns its outcome into this one's."""
    last: Any = _bare(chance)
    while type(last) is c.Then and type(first := _bare(last.source)) is c.Certain:
        last = _bare(last.rule(first.outcome))
    return (last.source, last.rule) if type(last) is c.Mapped else (last, _itself)


def _itself(outcome: T) -> T:
    return outcome


def _folded(state: int, items: Iterable[Any], steps: _Steps) -> int:
    for item in items:
        state = drawn(steps[state, item])
    return state


def _bare(chance: Chance[Any]) -> Chance[Any]:
    """Without its notes and paths, which nobody reads in a simulation."""
    while type(chance) in _WRAPPERS:
        chance = chance.source  # type: ignore[attr-defined]
    return chance


def _with_source(node: c.Followed[Any] | c.InOrder[Any], fields: Fields) -> Fields:
    """The wanted fields, and those that the stage goes by."""
    needed = (node.total,) if isinstance(node, c.Followed) else (node.items, *(node.only_above or ())[:1])
    return None if fields is None else _wider(fields, needed)


@cache
def _wider(fields: frozenset[str], more: tuple[str, ...]) -> frozenset[str]:
    return fields.union(more)


def _keep(node: c.Dice | c.Faces) -> int | None:
    return node.keep if isinstance(node, c.Dice) else None


def _result(as_faces: bool, faces: Sequence[int], keep: int | None) -> Any:
    if as_faces:
        return tuple(sorted(faces))
    return sum(faces if keep is None else sorted(faces, reverse=keep > 0)[: abs(keep)])


@cache
def _results(as_faces: bool, count: int, sides: int, keep: int | None) -> tuple[list[int], list[Any]]:
    every = sorted(_result(as_faces, faces, keep) for faces in product(range(1, sides + 1), repeat=count))
    places = {result: place for place, result in enumerate(dict.fromkeys(every))}
    return [places[result] for result in every], list(places)


def _add_in_any_order(outcomes: Sequence[Any]) -> bool:
    """Records do if no two of them have different items to put in order."""
    if not isinstance(outcomes[0], Tally):
        return all(isinstance(it, int) for it in outcomes)
    kind: type = type(outcomes[0])
    ordered = (name for name, combine in combines(kind).items() if combine is Combine.IN_ORDER)
    return all(len({item for it in outcomes for item in getattr(it, name)}) < 2 for name in ordered)


@lru_cache(64)
def _mixes(weights: tuple[int, ...], count: int) -> tuple[list[float], list[tuple[int, ...]]]:
    """Each way in which so many tries can fall among kinds of these weights, after the running total of its chance."""
    kinds, orders, every_way = range(len(weights)), factorial(count), sum(weights) ** count
    mixes = list(combinations_with_replacement(kinds, count))
    ways = (orders // prod(factorial(mix.count(it)) for it in kinds) * prod(weights[it] for it in mix) for mix in mixes)
    return [so_far / every_way for so_far in accumulate(ways)], mixes


_WRAPPERS = frozenset((c.Noted, c.Placed, c.Due))
_MAKERS: dict[type, Callable[[Sampler, Any, Fields], Drawing]] = {
    c.Dice: Sampler._dice,
    c.Faces: Sampler._dice,
    c.Mapped: Sampler._mapped,
    c.Then: Sampler._then,
    c.Joint: Sampler._joint,
    c.Fold: Sampler._fold,
    c.Times: Sampler._times,
    c.SumOf: Sampler._sum_of,
    c.Followed: Sampler._followed,
    c.InOrder: Sampler._followed,
    c.LowestSwapped: Sampler._lowest_swapped,
}
