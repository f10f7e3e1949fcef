"""One open handle a file, shared by all the threads of a process.

On POSIX, closing any handle to a file drops every lock that the process holds on it, SQLite's too. So whatever reads
a file that may be a fight does it through here, and a transaction keeps the handle open for as long as it lasts.
"""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock


class Handle:
    def __init__(self, path: Path) -> None:
        self.file = path.open("rb")
        self.users = 0
        self._reading = Lock()

    def first_bytes(self, count: int) -> bytes:
        with self._reading:
            if not self.file.seekable():
                return self.file.read(count)
            # A buffer would give what the file held when it was last read.
            with open(self.file.fileno(), "rb", closefd=False) as afresh:
                afresh.seek(0)
                return afresh.read(count)

    def status(self) -> os.stat_result:
        return os.fstat(self.file.fileno())


_handles: dict[tuple[int, int], Handle] = {}
_counting = Lock()


@contextmanager
def handle_of(path: Path) -> Iterator[Handle]:
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):  # A pipe takes no locks, and opening one may have to wait.
        with (handle := Handle(path)).file:
            yield handle
        return
    identity = status.st_dev, status.st_ino
    with _counting:
        handle = _handles[identity] = _handles.get(identity) or Handle(path)
        handle.users += 1
    try:
        yield handle
    finally:
        with _counting:
            handle.users -= 1
            if not handle.users:
                _handles.pop(identity).file.close()
