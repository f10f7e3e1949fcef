"""Shares a simulation's battles between this process and one more for each further core."""

import gc
import os
import time
from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import Future, wait
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from rangecard.analysis.battle.memory import share_of
from rangecard.analysis.battle.playing import Battle, Battlefield
from rangecard.analysis.battle.score import Score
from rangecard.analysis.battle.tables import Shelf
from rangecard.analysis.collector import collecting_rarely
from rangecard.play.saving import Saved, restored, saved
from rangecard.systems.registry import find_system
from rangecard.systems.rulebook import Ruleset

if TYPE_CHECKING:
    from rangecard.analysis.pool import Worker

Progress = Callable[[int, int], None]
"""Is told how many battles are done, and of how many."""

_BATCH_SECONDS = 0.05
# A worker takes a good part of a second to start.
_WORTH_SHARING_SECONDS = 1.0
# Battles times units. So many take more than that even where a battle is quickest.
_PLAINLY_LONG = 200_000
# The first battles fill the tables, and say little of how long the rest will take.
_BATCHES_TO_SETTLE = 5
# Workers are given more only between this process's own batches, and must not run out while it lightens its tables.
_BATCHES_AHEAD = 8
# Tables are no garbage, and a battlefield collects for itself when it has grown too large.
HARDLY_EVER = 5_000_000

_BATTLES_TO_WEIGH = 1000
"""After so many the tables have about a third of the size that they will grow to."""

_field: Battlefield
"""In a worker, the battle that it plays."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@collecting_rarely(HARDLY_EVER)
def simulated(
    battle: Battle,
    battles: int,
    cores: int | None,
    progress: Progress | None = None,
    so_far: Callable[[Score], None] | None = None,
    shelf: Shelf | None = None,
) -> Score:
    """The score of battles 0 onward. After Ctrl-C it is that of the first so many, if there are any.

    `so_far` is given each such score on the way. It or `progress` may raise `KeyboardInterrupt` to stop there.
    With no number of `cores` it uses as many as the machine has and the memory allows. A `shelf` is the caller's to
    clear.
    """
    run = _Run(Battlefield(battle, shelf=shelf), battles)
    started, seats = time.perf_counter(), (cores or usable_cores()) - 1
    is_plainly_long = battles * len(battle.fight.combatants) >= _PLAINLY_LONG
    try:
        while run.score.battles < battles:
            counted = run.score.battles
            run.step()
            if so_far and run.score.battles > counted:
                so_far(run.score)
            if progress:
                progress(run.score.battles, battles)
            has_settled = time.perf_counter() - started > _BATCHES_TO_SETTLE * _BATCH_SECONDS
            is_long = is_plainly_long or (has_settled and run.seconds_left > _WORTH_SHARING_SECONDS)
            while seats and is_long and (cores or run.has_room()):
                seats -= 1
                run.employ()
    except KeyboardInterrupt:
        if not run.score.battles:
            raise
    finally:
        for worker in run.workers:
            worker.stop()
        run.field.clear()
        if not shelf:
            run.field.shelf.clear()
    return run.score


class _Batch(NamedTuple):
    numbers: range
    job: Future[Any]


class _Run:
    """Hands out runs of battle numbers, and adds up their scores in order."""

    def __init__(self, field: Battlefield, battles: int) -> None:
        self.field, self.battles = field, battles
        self.score = Score()
        self.taken = 0
        self.seconds_left = 0.0
        """On one core, at the pace of the latest batch that was played here."""
        self.workers: dict[Worker, list[Future[Any]]] = {}
        """Each one's latest jobs."""
        self._size = 1
        self._batches: deque[_Batch] = deque()

    def has_room(self) -> bool:
        """Whether one more process fits in the memory. A second always does, and more only if the tables are small."""
        if not self.workers:
            return True
        share = share_of(len(self.workers) + 2)
        return share > 0 and self.score.battles >= _BATTLES_TO_WEIGH and 3 * self.field.weight() < share

    def employ(self) -> None:
        from rangecard.analysis.pool import Worker, WorkerGone

        battle, fight, fits = self.field.battle, self.field.battle.fight, self.has_room()
        setting = battle.seed, battle.most_rounds, battle.holds_range
        with suppress(WorkerGone):
            self.workers[Worker(_draw_up, fight.system.name, fight.ruleset.contents, saved(fight), setting)] = []
            # Whoever asks for more cores than fit is given more memory too, or they would only fill tables.
            self.field.scales.most = share_of(len(self.workers) + 1 if fits else 2)

    def step(self) -> None:
        for worker, jobs in self.workers.items():
            if all(map(_succeeded, (worker.prepared, *filter(Future.done, jobs)))):
                jobs[:] = [job for job in jobs if not job.done()]
                while len(jobs) < _BATCHES_AHEAD and (numbers := self._take()):
                    jobs.append(worker.submit(_play, numbers, self.field.scales.most))
                    self._batches.append(_Batch(numbers, jobs[-1]))
        if numbers := self._take():
            self._batches.append(_Batch(numbers, self._played_here(numbers)))
        else:
            wait([self._batches[0].job], _BATCH_SECONDS)  # On Windows a wait with no end is deaf to Ctrl-C.
        while self._batches and self._batches[0].job.done():
            numbers, job = self._batches.popleft()
            # What a worker failed at is played here, where an error can be reported.
            # The sum is a new score, so that Ctrl-C never finds one half added up.
            self.score += job.result() if _succeeded(job) else self.field.score(numbers)

    def _take(self) -> range:
        """Batches shrink towards the end, so that every process finishes at about the same time."""
        left = self.battles - self.taken
        share = -(-left // (1 + 2 * _BATCHES_AHEAD * len(self.workers)))
        numbers = range(self.taken, self.taken + min(self._size, share))
        self.taken = numbers.stop
        return numbers

    def _played_here(self, numbers: range) -> Future[Score]:
        """By processor time, so that a busy machine does not spend itself on handing out tiny batches."""
        started, job = time.process_time(), Future[Score]()
        job.set_result(self.field.score(numbers))
        seconds_each = (time.process_time() - started + 1e-9) / len(numbers)
        self.seconds_left = seconds_each * (self.battles - self.taken)
        self._size = max(1, min(2 * len(numbers), int(_BATCH_SECONDS / seconds_each)))
        return job


def _succeeded(job: Future[Any]) -> bool:
    return job.done() and not job.exception()


def _draw_up(name: str, rules: Mapping[str, Any], parts: Saved, setting: tuple[str, int, bool]) -> None:
    global _field
    gc.set_threshold(HARDLY_EVER)
    system = find_system(name)
    fight = restored(parts, system, Ruleset(system.rulebook.model.read(rules), rules, ""))
    _field = Battlefield(Battle(fight, *setting))


def _play(numbers: range, megabytes: float) -> Score:
    _field.scales.most = megabytes
    return _field.score(numbers)
