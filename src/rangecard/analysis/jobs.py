"""What runs in a worker of `pool.py`: it reads jobs from its socket, and answers each in turn."""

import gc
import os
import pickle
import socket
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from threading import Thread
from typing import Any, TypeVar, TypeVarTuple

from rangecard.analysis.collector import collect_for_a_long_life
from rangecard.core.errors import RangecardError
from rangecard.core.messages import LANGUAGES, PLAIN_WORDS, Phrase, Worded, say
from rangecard.systems.registry import System, all_systems, register

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

LENGTH_BYTES = 8
"""An answer begins with its length."""


def work(descriptor: int) -> None:
    Thread(target=_end_with_parent, args=(os.dup(0),), daemon=True).start()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # On Windows a library cannot load while standard input is being read.
    with socket.socket(fileno=descriptor) as line, line.makefile("rb") as jobs, suppress(EOFError, ConnectionError):
        while True:
            line.sendall(_reply(*pickle.load(jobs)))  # An idle worker is weighed, and holds nothing of its last job.


def learn(systems: Sequence[System]) -> None:
    for system in systems:
        if system.name not in all_systems() or all_systems()[system.name].package != system.package:
            import_module(system.package)
            register(system)


def prepared(prepare: Callable[..., object], arguments: tuple[Any, ...]) -> int:
    collect_for_a_long_life()
    prepare(*arguments)
    gc.freeze()
    return os.getpid()


def worded_as(plain: bool, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """`PLAIN_WORDS` stays set when the job ends, since an error is worded after that."""
    PLAIN_WORDS.set(plain)
    return function(*arguments)


def _end_with_parent(lifeline: int) -> None:
    with suppress(OSError):
        os.read(lifeline, 1)
    os._exit(1)


def _reply(function: Callable[..., object], arguments: tuple[Any, ...]) -> bytes:
    try:
        reply = pickle.dumps((_done(function, arguments), None))
    except Exception as fault:
        reply = pickle.dumps((fault, traceback.format_exc()))
    return len(reply).to_bytes(LENGTH_BYTES) + reply


def _done(function: Callable[..., object], arguments: tuple[Any, ...]) -> object:
    """A refusal comes back worded already, so that the parent needs none of the code that raised it."""
    try:
        return function(*arguments)
    except RangecardError as error:
        texts = {language: error.message.text(language) for language in LANGUAGES}
        error.message = Phrase(say.package, error.message.id, "{worded}")(worded=Worded(texts))
        error.args = (error.message,)
        return error
