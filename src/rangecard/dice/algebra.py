"""The second half of `odds`: adding up deferred sums. Each kind of question has its own arithmetic."""

from abc import ABC, abstractmethod
from typing import Any, Generic, TypeVar

from rangecard.dice.chance import Candidate, Chance, LowestSwapped
from rangecard.dice.weighing import Weigher
from rangecard.dice.weights import Deferred, Weights

V = TypeVar("V")


class Unsuited(Exception):
    """A quick way of adding up cannot answer this question; the general way can."""


class Algebra(ABC, Generic[V]):
    """A `V` is how things stand so far, as a distribution. Values are keyed by identity, and so kept alive here."""

    def __init__(self, weigher: Weigher) -> None:
        self.weigher = weigher
        self._repeats: dict[tuple[int, Chance[Any]], dict[int, V]] = {}
        self._unswapped: dict[tuple[int, Candidate[Any], int], tuple[V, V]] = {}
        self._swaps: dict[tuple[int, int, Candidate[Any], int, int], tuple[V, V | None, V]] = {}

    @abstractmethod
    def after(self, before: V, chance: Chance[Any]) -> V:
        """How things stand once the chance's outcome is added."""

    @abstractmethod
    def plus(self, before: V, outcome: Any) -> V:
        """How things stand once a known outcome is added."""

    @abstractmethod
    def blend(self, parts: list[tuple[V, int]], total: int) -> V:
        """The sum of the parts, each times its weight over `total`."""

    def after_each(self, before: V, weights: Weights) -> V:
        parts = []
        for outcome, weight in weights.of.items():
            start, tries = outcome if type(outcome) is Deferred else (outcome, ())
            now = before if start is None else self.plus(before, start)
            for one, count in tries:
                now = self._repeated(now, one, count)
            parts.append((now, weight))
        return self.blend(parts, weights.total)

    def after_swap(self, before: V, node: LowestSwapped[Any]) -> V:
        """Conditions on the lowest face and on the first hit that shows it."""
        untouched = before
        for candidate in node.candidates:
            untouched = self._after_unswapped(untouched, candidate, node.replacement)
        parts = [(untouched, 1)]
        faces = {
            face for candidate in node.candidates for face in self.weigher.lowest_faces(candidate) if face is not None
        }
        for face in sorted(face for face in faces if face < node.replacement):
            waiting, done = before, None
            for candidate in node.candidates:
                done = self._after_swapping(waiting, done, candidate, face, node.replacement)
                waiting = self._after_unswapped(waiting, candidate, face + 1)
            parts += [] if done is None else [(done, 1)]
        return self.blend(parts, 1)

    def _repeated(self, before: V, one: Chance[Any], count: int) -> V:
        known = self._repeats.setdefault((id(before), one), {0: before})
        nearest = max(done for done in known if done <= count)
        now = known[nearest]
        for _ in range(count - nearest):
            now = self.after(now, one)
        known[count] = now
        return now

    # Attacks that differ only in how many hits land share their first hits, so each step is remembered.

    def _after_unswapped(self, before: V, candidate: Candidate[Any], least: int) -> V:
        key = (id(before), candidate, least)
        if key not in self._unswapped:
            self._unswapped[key] = (before, self.after(before, self.weigher.unswapped(candidate, least)))
        return self._unswapped[key][-1]

    def _after_swapping(self, waiting: V, done: V | None, candidate: Candidate[Any], face: int, replacement: int) -> V:
        """One more hit, in the cases where a `face` has been swapped by the end of it."""
        key = (id(waiting), id(done), candidate, face, replacement)
        if key not in self._swaps:
            now = self.after(waiting, self.weigher.swapped(candidate, face, replacement))
            if done is not None:
                now = self.blend([(now, 1), (self.after(done, self.weigher.unswapped(candidate, face)), 1)], 1)
            self._swaps[key] = (waiting, done, now)
        return self._swaps[key][-1]
