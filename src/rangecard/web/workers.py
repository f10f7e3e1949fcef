"""The processes that do the server's sums.

FLINT holds the GIL, so a thread could be neither stopped nor worked beside. The server speaks to each worker
over a socket from its own event loop: a pool with threads in between would take longer than most shots do.
"""

import asyncio
import multiprocessing
import pickle
import socket
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar, TypeVarTuple

import psutil

from rangecard.core import limits
from rangecard.core.errors import RangecardError
from rangecard.systems.registry import System, all_systems
from rangecard.web import say
from rangecard.web.refusals import Busy
from rangecard.web.worker import LENGTH, WorkerFault, framed, work

BUSY = say("busy", "The server is busy with other long sums. Try again in a few seconds.")

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_KEPT = 2
_MOST = 3
HEAVY_AFTER_SECONDS = 2.0
_GROWTH_MEGABYTES = 16
_WATCHED_EVERY_SECONDS = 0.1
_WEIGHED_EVERY_SECONDS = 0.01


class Workers:
    def __init__(
        self, prepare: Callable[[], object] = all_systems, seconds: limits.Limit = limits.REQUEST_SECONDS
    ) -> None:
        """A worker calls `prepare` before its first job, to load what jobs will need."""
        # A copy of a system has none of the parts that it has loaded, which could not be pickled.
        self._start_with = ([replace(system) for system in all_systems().values()], prepare)
        self._seconds = seconds
        self._idle: list[_Worker] = []
        self._all: set[_Worker] = set()
        self._turns = asyncio.Semaphore(_MOST)
        self._heavy: set[_Worker] = set()

    def start(self) -> None:
        while len(self._all) < _KEPT:
            self._idle.insert(0, self._hired())

    def stop(self) -> None:
        self._idle.clear()
        while self._all:
            self._all.pop().stop()

    async def run(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """What `function` returns or raises in a worker, where it may be stopped at any moment.

        It must be a module's own function, and its arguments and result must pickle. Keep FastAPI out of that
        module's imports, or each worker will carry it.
        """
        job = framed((function, arguments))
        async with self._turns:
            worker = self._free()
            fit = False
            try:
                error, result = await self._timed(worker, job)
                fit = worker.is_fit(_GROWTH_MEGABYTES if len(self._all) <= _KEPT else _GROWTH_MEGABYTES / 2)
            finally:
                self._release(worker, fit)
        if error:
            raise error
        answer: T = result
        return answer

    def _free(self) -> "_Worker":
        """The worker that was used last, whose caches are the warmest."""
        while self._idle and not self._idle[-1].process.is_alive():
            self._release(self._idle.pop(), fit=False)
        return self._idle.pop() if self._idle else self._hired()

    async def _timed(self, worker: "_Worker", job: bytes) -> Any:
        await worker.ready()
        loop = asyncio.get_running_loop()
        start = loop.time()
        refusal: RangecardError = self._seconds.exceeded()
        watching: asyncio.TimerHandle

        def watch() -> None:
            nonlocal refusal, watching
            if deadline.expired():
                return
            if reason := self._reason_to_stop(worker, loop.time() - start):
                refusal = reason
                deadline.reschedule(loop.time())
            else:
                watching = loop.call_later(_WATCHED_EVERY_SECONDS, watch)

        watching = loop.call_later(_WATCHED_EVERY_SECONDS, watch)
        try:
            async with asyncio.timeout(self._seconds.most) as deadline:
                await worker.send(job)
                return await worker.receive()
        except TimeoutError:
            raise refusal from None
        finally:
            watching.cancel()
            self._heavy.discard(worker)

    def _reason_to_stop(self, worker: "_Worker", seconds: float) -> RangecardError | None:
        if seconds >= HEAVY_AFTER_SECONDS and worker not in self._heavy:
            if len(self._heavy) == _MOST - 1:  # One worker is always kept for quick jobs.
                return Busy(BUSY)
            self._heavy.add(worker)
        if worker.growth() > 2 * _GROWTH_MEGABYTES:
            while len(self._idle) > 1:
                self._release(self._idle.pop(0), fit=False)
            if sum(each.megabytes() for each in self._all) > limits.WORKERS_MEGABYTES.most:
                return Busy(BUSY) if len(self._all) > _KEPT else limits.WORKERS_MEGABYTES.exceeded()
        return None

    def _hired(self) -> "_Worker":
        worker = _Worker(*self._start_with)
        self._all.add(worker)
        return worker

    def _release(self, worker: "_Worker", fit: bool) -> None:
        if fit:
            self._idle.append(worker)
        elif worker in self._all:
            self._all.remove(worker)
            worker.stop()
            self.start()


class _Worker:
    def __init__(self, systems: Sequence[System], prepare: Callable[[], object]) -> None:
        self._socket, theirs = socket.socketpair()
        # A fork would copy the server's threads' locks, its listening socket and its secrets.
        spawn = multiprocessing.get_context("spawn")
        self.process = spawn.Process(target=work, args=(theirs, systems, prepare), daemon=True)
        with theirs:
            self.process.start()
        self._socket.setblocking(False)
        self._watched = psutil.Process(self.process.pid)
        self._received = bytearray()
        self._weighed_at = 0.0
        self._size_when_ready: float | None = None

    async def ready(self) -> None:
        """Starting up does not count against a job's time."""
        if self._size_when_ready is None:
            await self.receive()
            self._size_when_ready = self.megabytes()

    async def send(self, job: bytes) -> None:
        await asyncio.get_running_loop().sock_sendall(self._socket, job)

    async def receive(self) -> Any:
        await self._fill(LENGTH.size)
        await self._fill(LENGTH.size + LENGTH.unpack_from(self._received)[0])
        reply, self._received = self._received, bytearray()
        return pickle.loads(memoryview(reply)[LENGTH.size :])

    def is_fit(self, allowance: float) -> bool:
        """Python seldom gives memory back, so a worker that has grown is replaced."""
        if (now := time.monotonic()) < self._weighed_at + _WEIGHED_EVERY_SECONDS:
            return True
        self._weighed_at = now
        return self.growth() < allowance

    def growth(self) -> float:
        return self.megabytes() - (self._size_when_ready or 0)

    def megabytes(self) -> float:
        try:
            return float(self._watched.memory_info().rss / 2**20)
        except psutil.Error:
            return 0

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.process.close()
        self._socket.close()

    async def _fill(self, size: int) -> None:
        while len(self._received) < size:
            if not (data := await asyncio.get_running_loop().sock_recv(self._socket, 2**16)):
                raise WorkerFault("a worker ended before it had answered")
            self._received += data
