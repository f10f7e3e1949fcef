"""Shares the server's sums among its workers, within limits of time and memory.

FLINT holds the GIL, so a thread could be neither stopped nor worked beside.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from contextvars import ContextVar
from functools import cached_property
from typing import TypeVar, TypeVarTuple

import psutil

from rangecard.analysis.jobs import worded_as
from rangecard.analysis.pool import Worker, WorkerGone
from rangecard.core import limits
from rangecard.core.errors import RangecardError
from rangecard.core.messages import PLAIN_WORDS
from rangecard.systems.registry import all_systems
from rangecard.web import say
from rangecard.web.refusals import Busy

BUSY = say("busy", "The server is busy with other long sums. Try again in a few seconds.")

FOR_A_FIGHT = ContextVar("for_a_fight", default=False)
"""Whether the jobs of this request are for somebody at a fight. The largest needs more time and room than a sum."""

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_KEPT = 2
_MOST = 3
_MEGABYTES_IN_ALL = 265
"""For sums and battles together. The server holds 85 more, and a job can overshoot."""
_GROWTH_MEGABYTES = 28
"""A worker's first fights load some 20 MB of code and models. It must not be replaced just as it is warm."""
HEAVY_AFTER_SECONDS = 2.0
_WATCHED_EVERY_SECONDS = 0.1
_WEIGHED_EVERY_SECONDS = 0.01
_LOOKED_FOR_EVERY_SECONDS = 0.005
_PATIENCE_SECONDS = 0.5


class Workers:
    def __init__(
        self,
        prepare: Callable[[], object] = all_systems,
        seconds: limits.Limit = limits.REQUEST_SECONDS,
        megabytes: limits.Limit = limits.WORKERS_MEGABYTES,
        growth: int = _GROWTH_MEGABYTES,
        *,
        single: bool = False,
    ) -> None:
        """A worker calls `prepare` to load what jobs will need, and is replaced once it has grown by `growth` MB.

        A `single` worker is started only when there is a job for it.
        """
        self._kept, self._most_alone = (0, 1) if single else (_KEPT, _MOST)
        self._beside: Workers | None = None
        self._megabytes, self._growth = megabytes, growth
        self._prepare = prepare
        self._seconds = seconds
        self._idle: list[_Weighed] = []
        self._all: set[_Weighed] = set()
        self._turns = asyncio.Semaphore(self._most_alone)
        self._unlimited = asyncio.Lock()
        self._heavy: set[_Weighed] = set()

    def share_room_with(self, other: "Workers") -> None:
        """From now on the two have `_MOST` workers and one limit of memory between them."""
        self._beside, other._beside = other, self

    def start(self) -> None:
        while len(self._all) < self._kept:
            self._idle.insert(0, self._hired())

    def stop(self) -> None:
        self._idle.clear()
        while self._all:
            self._all.pop().stop()

    async def run(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """What `function` returns or raises in a worker, where it may be stopped at any moment.

        Keep FastAPI out of the imports of its module, or each worker will carry it.
        """
        return await self._run(function, arguments, limited=True)

    async def run_unlimited(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """The same for work that streams, and so needs little memory however long it takes. One runs at a time."""
        async with self._unlimited:
            return await self._run(function, arguments, limited=False)

    async def _run(self, function: Callable[[*Arguments], T], arguments: tuple[*Arguments], *, limited: bool) -> T:
        async with self._turns:
            # A third worker makes the warm ones give way to cold ones, so a short wait is cheaper than hiring it.
            patient_until = time.monotonic() + _PATIENCE_SECONDS
            while not self._idle and len(self._all) >= (_KEPT if time.monotonic() < patient_until else self._most):
                await asyncio.sleep(_LOOKED_FOR_EVERY_SECONDS)
            worker = self._free()
            try:
                # One that is starting takes a second or more, and a busy one is usually free far sooner.
                while not worker.prepared.done():
                    if self._idle and self._idle[-1].prepared.done() and self._idle[-1].is_alive:
                        self._idle.insert(0, worker)
                        worker = self._idle.pop()
                    else:
                        await asyncio.sleep(_LOOKED_FOR_EVERY_SECONDS)
                await worker.ready()  # Starting up does not count against a job's time.
                if not limited:
                    self._heavy.add(worker)
                job = worker.ask(worded_as, PLAIN_WORDS.get(), function, *arguments)
                return await (self._watched(worker, job) if limited else job)
            finally:
                self._heavy.discard(worker)
                allowance = self._growth if len(self._all) <= _KEPT else self._growth / 2
                self._release(worker, worker.is_free and worker.is_fit(allowance))
                self._make_room()

    @property
    def _most(self) -> int:
        taken = len(self._beside._all) if self._beside else 0
        return min(self._most_alone, max(_KEPT, _MOST - taken))

    def _held(self) -> float:
        return sum(each.megabytes() for each in self._all)

    def _make_room(self) -> bool:
        """Whether both pools fit, once idle workers have given way: the spare ones, and then those that have grown."""
        if not (self._beside and self._beside._all and self._all):
            return True
        pools = sorted((self, self._beside), key=lambda pool: -pool._kept)
        for pool in pools:
            while pool._idle and len(pool._all) > pool._most:
                pool._release(pool._idle.pop(0), fit=False)
        for pool, worker in [(each, worker) for each in pools for worker in each._idle]:
            if self._held() + self._beside._held() <= _MEGABYTES_IN_ALL:
                return True
            if worker.growth() > _GROWTH_MEGABYTES / 4:
                pool._idle.remove(worker)
                pool._release(worker, fit=False)
        return self._held() + self._beside._held() <= _MEGABYTES_IN_ALL

    def _free(self) -> "_Weighed":
        """The worker that was used last, whose caches are the warmest."""
        while self._idle and not self._idle[-1].is_alive:
            self._release(self._idle.pop(), fit=False)
        return self._idle.pop() if self._idle else self._hired()

    async def _watched(self, worker: "_Weighed", job: Awaitable[T]) -> T:
        started, loop = time.monotonic(), asyncio.get_running_loop()
        reason: RangecardError | None = None
        timer: asyncio.TimerHandle

        def watch() -> None:
            nonlocal reason, timer
            if reason := self._reason_to_stop(worker, time.monotonic() - started):
                deadline.reschedule(loop.time())
            else:
                timer = loop.call_later(_WATCHED_EVERY_SECONDS, watch)  # noqa: F821 (deleted only once cancelled)

        timer = loop.call_later(_WATCHED_EVERY_SECONDS, watch)
        try:
            async with asyncio.timeout(None) as deadline:
                return await job
        except TimeoutError as error:
            raise reason or error from None
        finally:
            timer.cancel()
            del watch  # It refers to itself, and would keep the task's answer until Python's next full collection.

    def _reason_to_stop(self, worker: "_Weighed", seconds: float) -> RangecardError | None:
        is_roomy = bool(self._kept) and FOR_A_FIGHT.get()  # Battles keep their own limits.
        allowed = limits.FIGHTS_SECONDS if is_roomy else self._seconds
        megabytes = limits.FIGHTS_MEGABYTES if is_roomy else self._megabytes
        if seconds >= allowed.most:
            return allowed.exceeded()
        if self._kept and seconds >= HEAVY_AFTER_SECONDS and worker not in self._heavy:
            if len(self._heavy) >= self._most - 1:  # One worker is always kept for quick jobs.
                return Busy(BUSY)
            self._heavy.add(worker)
        has_room, is_large = self._make_room(), worker.growth() > self._growth
        if is_large:
            while len(self._idle) > 1:
                self._release(self._idle.pop(0), fit=False)
            if self._held() > self._megabytes.most and self._idle and self._idle[0].growth() > self._growth / 4:
                self._release(self._idle.pop(), fit=False)
            if self._held() > megabytes.most:
                is_crowded = len(self._all) > _KEPT or any(it.megabytes() > worker.megabytes() for it in self._all)
                return Busy(BUSY) if is_crowded else megabytes.exceeded()
        return Busy(BUSY) if is_large and not (has_room or is_roomy) else None

    def _hired(self) -> "_Weighed":
        worker = _Weighed(self._prepare)
        self._all.add(worker)
        return worker

    def _release(self, worker: "_Weighed", fit: bool) -> None:
        if fit:
            self._idle.append(worker)
        elif worker in self._all:
            self._all.remove(worker)
            worker.stop()
            self.start()


class _Weighed(Worker):
    """A worker whose memory is watched."""

    _size_when_ready: float | None = None
    _weighed_at = 0.0

    async def ready(self) -> None:
        if self._size_when_ready is None:
            await asyncio.shield(asyncio.wrap_future(self.prepared))
            self._size_when_ready = self.megabytes()

    def is_fit(self, allowance: float) -> bool:
        """Python seldom gives memory back, so a worker that has grown is replaced."""
        if (now := time.monotonic()) < self._weighed_at + _WEIGHED_EVERY_SECONDS:
            return True
        self._weighed_at = now
        return self.growth() < allowance

    def growth(self) -> float:
        return self.megabytes() - (self._size_when_ready or 0)

    def megabytes(self) -> float:
        with suppress(psutil.Error, WorkerGone):
            if self.prepared.done():
                return float(self._process.memory_info().rss / 2**20)
        return 0

    @cached_property
    def _process(self) -> psutil.Process:
        return psutil.Process(self.prepared.result())
