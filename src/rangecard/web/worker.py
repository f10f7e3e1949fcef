"""A worker process: it takes one job at a time from a socket, and sends back what came of it."""

import gc
import pickle
import signal
import socket
import struct
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any

from rangecard.core.errors import RangecardError
from rangecard.core.messages import LANGUAGES, Phrase, Worded
from rangecard.systems.registry import System, all_systems, register
from rangecard.web import say

LENGTH = struct.Struct("!Q")
"""What comes before each pickle on the socket."""


class WorkerFault(Exception):
    """A job failed through a bug. It holds the worker's traceback."""


def framed(value: object) -> bytes:
    data = pickle.dumps(value)
    return LENGTH.pack(len(data)) + data


def work(connection: socket.socket, systems: Sequence[System], prepare: Callable[[], object]) -> None:
    """Runs until the server closes the socket. Each reply is an error or `None`, and a result."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then stops its workers.
    for system in systems:
        if system.name not in all_systems():
            import_module(system.package)
            register(system)
    prepare()
    # The odds make many small objects and few cycles, so the collector would mostly search in vain.
    gc.freeze()
    gc.set_threshold(20_000)
    connection.setblocking(True)
    with suppress(ConnectionError), connection, connection.makefile("rb") as jobs:
        connection.sendall(framed((None, None)))
        while header := jobs.read(LENGTH.size):
            connection.sendall(_done(jobs.read(*LENGTH.unpack(header))))


def _done(job: bytes) -> bytes:
    try:
        try:
            function, arguments = pickle.loads(job)
            return framed((None, function(*arguments)))
        except RangecardError as error:
            return framed((_portable(error), None))
    except Exception:
        return framed((WorkerFault(traceback.format_exc()), None))


def _portable(error: RangecardError) -> Any:
    """The same error with its message worded already, so that the server needs none of the code that raised it."""
    texts = {language: error.message.text(language) for language in LANGUAGES}
    error.message = Phrase(say.package, error.message.id, "{worded}")(worded=Worded(texts))
    error.args = (error.message,)
    return error
