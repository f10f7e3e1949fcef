"""Shares a simulation's battles between this process and one more for each further core."""

import os
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from threading import Condition, Thread

from rangecard.analysis.battle.playing import Battle, Battlefield
from rangecard.analysis.battle.score import Score
from rangecard.analysis.battle.worker import Worker, WorkerGone

Progress = Callable[[int, int], None]
"""Is told how many battles are done, and of how many."""

_BATCH_SECONDS = 0.05
# A worker takes a good part of a second to start.
_WORTH_SHARING_SECONDS = 1.0


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def simulated(battle: Battle, battles: int, cores: int, progress: Progress | None = None) -> Score:
    """The score of battles 0 onward. After Ctrl-C it is that of the first so many, if there are any."""
    field, batches = Battlefield(battle), _Batches(battles)
    workers: list[tuple[Worker, Thread]] = []
    started, seats = time.perf_counter(), cores - 1
    try:
        while numbers := batches.take(wait=True):
            batch_started = time.perf_counter()
            batches.finish(numbers, field.score(numbers))
            now = time.perf_counter()
            batches.size = max(
                1, min(2 * len(numbers), int(len(numbers) * _BATCH_SECONDS / (now - batch_started + 1e-9)))
            )
            if progress:
                progress(batches.score.battles, battles)
            seconds_to_go = (now - started) * (battles / numbers.stop - 1)
            while seats and now - started > _BATCH_SECONDS and seconds_to_go > _WORTH_SHARING_SECONDS:
                seats -= 1
                with suppress(WorkerGone):
                    workers.append(_employed(battle, batches))
    except KeyboardInterrupt:
        if not batches.score.battles:
            raise
    finally:
        for worker, _ in workers:
            worker.stop()
        for _, thread in workers:
            thread.join()
    return batches.score


class _Batches:
    """Hands out runs of battle numbers, and adds up their scores in order."""

    def __init__(self, battles: int) -> None:
        self.size = 1
        self.score = Score()
        self._battles = battles
        self._next = 0
        self._returned: list[range] = []
        self._finished: dict[int, Score] = {}
        self._changed = Condition()

    def take(self, *, wait: bool = False) -> range:
        """Empty when none are left. With `wait`, that is only once the others have finished theirs."""
        with self._changed:
            while wait and not self._returned and self._next == self._battles > self.score.battles:
                self._changed.wait(_BATCH_SECONDS)  # On Windows a wait with no end is deaf to Ctrl-C.
            if self._returned:
                return self._returned.pop()
            numbers = range(self._next, min(self._battles, self._next + self.size))
            self._next = numbers.stop
            return numbers

    def give_back(self, numbers: range) -> None:
        with self._changed:
            self._returned.append(numbers)
            self._changed.notify_all()

    def finish(self, numbers: range, score: Score) -> None:
        with self._changed:
            self._finished[numbers.start] = score
            while self.score.battles in self._finished:
                # A new score, so that Ctrl-C never finds one half added up.
                self.score += self._finished.pop(self.score.battles)
            self._changed.notify_all()


def _employed(battle: Battle, batches: _Batches) -> tuple[Worker, Thread]:
    worker = Worker(battle)
    thread = Thread(target=_keep_busy, args=(worker, batches), daemon=True)
    thread.start()
    return worker, thread


def _keep_busy(worker: Worker, batches: _Batches) -> None:
    """A worker has its next batch before it ends the last. One that fails leaves its battles to the others."""
    asked: deque[range] = deque()
    try:
        with suppress(WorkerGone), worker.ready():
            while True:
                while len(asked) < 2 and (numbers := batches.take()):
                    asked.append(numbers)
                    worker.ask(numbers)
                if not asked:
                    return
                batches.finish(asked[0], worker.answer())
                asked.popleft()
    finally:
        for numbers in asked:
            batches.give_back(numbers)
