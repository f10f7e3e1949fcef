"""Worker processes, for the server's requests and for simulations. Import this module only when one is needed.

Each is a fresh Python with a socket to its parent. It copies no lock or secret, and does not run a script again.
`jobs.py` is its own side of that socket.
"""

import pickle
import socket
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar, TypeVarTuple, cast

from rangecard.analysis import jobs
from rangecard.systems.registry import all_systems

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_START = f"import sys; sys.path[:] = sys.argv[2:]; from {jobs.__name__} import work; work(int(sys.argv[1]))"


class WorkerGone(Exception):
    """The process could not start, or ended before it had answered."""


class Worker:
    """A process that knows every registered system, and does its jobs in order.

    A job's function must be a module's own, and its arguments and result must pickle.
    """

    def __init__(self, prepare: Callable[[*Arguments], object], *arguments: *Arguments) -> None:
        try:
            theirs, self._line = socket.socketpair()
            with theirs:
                for end in (theirs, self._line):
                    end.settimeout(None)  # Whatever the program's default is.
                self._child = _started(theirs)
        except OSError as error:
            raise WorkerGone(error) from error
        self._listener = ThreadPoolExecutor(1)
        self.is_free = False
        """Whether it has answered the last job that it was asked."""
        # A copy of a system has none of the parts that it has loaded, which could not be pickled.
        self.submit(jobs.learn, [replace(system) for system in all_systems().values()])
        self.prepared = self.submit(jobs.prepared, prepare, arguments)
        """The process's id, once `prepare` has run."""

    @property
    def is_alive(self) -> bool:
        return self._child.poll() is None

    def submit(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> Future[T]:
        """Queues a job, which only stopping the worker cancels. A very large one waits here for those before it."""
        with suppress(ConnectionError):  # The listener finds that out too.
            self._line.sendall(pickle.dumps((function, arguments)))
        return self._listener.submit(self._listened)

    async def ask(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """What a job returns or raises, with no thread between. It must be idle, and takes no `submit` after."""
        import asyncio  # It takes 3 MB, which a simulation can use.

        self.is_free, loop, reply = False, asyncio.get_running_loop(), bytearray()
        self._line.setblocking(False)
        with suppress(ConnectionError):
            await loop.sock_sendall(self._line, pickle.dumps((function, arguments)))
            while _lacking(reply) and (more := await loop.sock_recv(self._line, 2**16)):
                reply += more
        self.is_free = not _lacking(reply)
        return cast(T, _answer(reply))

    def stop(self) -> None:
        """Kills the process, whatever it is doing."""
        with self._child, self._line, self._listener:
            self._child.kill()

    def _listened(self) -> Any:
        reply = bytearray()
        with suppress(ConnectionError):
            while (lacking := _lacking(reply)) and (more := self._line.recv(min(lacking, 2**16))):
                reply += more
        return _answer(reply)


def _started(line: socket.socket) -> subprocess.Popen[bytes]:
    """In a group of its own, so that Ctrl-C reaches only the parent. It ends when its standard input does."""
    command = [sys.executable, "-c", _START, str(line.fileno()), *map(str, sys.path)]
    if sys.platform == "win32":
        line.set_inheritable(True)
        apart = subprocess.CREATE_NEW_PROCESS_GROUP
        return subprocess.Popen(command, stdin=subprocess.PIPE, close_fds=False, creationflags=apart)
    return subprocess.Popen(command, stdin=subprocess.PIPE, pass_fds=[line.fileno()], start_new_session=True)


def _lacking(reply: bytearray) -> int:
    """The bytes that are known to be still to come."""
    length = int.from_bytes(reply[: jobs.LENGTH_BYTES]) if len(reply) >= jobs.LENGTH_BYTES else 0
    return jobs.LENGTH_BYTES + length - len(reply)


def _answer(reply: bytearray) -> Any:
    if _lacking(reply):
        raise WorkerGone
    result, trace = pickle.loads(memoryview(reply)[jobs.LENGTH_BYTES :])
    if isinstance(result, Exception):
        raise result from (Exception(trace) if trace else None)
    return result
