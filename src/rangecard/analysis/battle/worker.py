"""Another process that plays battles: it is sent a battle and then runs of numbers, and answers each with a score.

`multiprocessing` would run a script's own code again in each process, pass Ctrl-C on to them, and leave them behind
if this one were killed. A worker here is a fresh Python in a process group of its own, and ends when its input does.
"""

import gc
import pickle
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import replace
from importlib import import_module
from typing import IO, Any, cast

from rangecard.analysis.battle.playing import Battle, Battlefield
from rangecard.analysis.battle.score import Score
from rangecard.core.errors import RangecardError
from rangecard.play.saving import restored, saved
from rangecard.systems.rulebook import Ruleset

# The import path comes first, so that the worker finds this package, and a system from outside it, where we did.
_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


class WorkerGone(Exception):
    """The process could not start, or has ended."""


class Worker:
    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-c", _PROGRAM, *map(str, sys.path)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            raise WorkerGone from error

    @contextmanager
    def ready(self) -> Iterator[None]:
        """Waits until the worker has the battle, and afterwards until it has ended."""
        fight = self._battle.fight
        try:
            with self._process:
                # `replace` leaves behind the parts of a system that it has loaded.
                self._send((replace(fight.system), fight.ruleset.contents, saved(fight)))
                self._send((self._battle.seed, self._battle.most_rounds, self._battle.holds_range))
                self.answer()
                yield
        except (OSError, EOFError, pickle.PickleError) as error:
            raise WorkerGone from error

    def ask(self, numbers: range) -> None:
        self._send(numbers)

    def answer(self) -> Score:
        score: Score = pickle.load(cast(IO[bytes], self._process.stdout))
        return score

    def stop(self) -> None:
        self._process.kill()

    def _send(self, value: object) -> None:
        _write(value, cast(IO[bytes], self._process.stdin))


def serve() -> None:
    """An error in a battle only ends the worker. The first process then plays that battle, and reports it."""
    gc.set_threshold(200_000)
    asked, answers = sys.stdin.buffer, sys.stdout.buffer
    with suppress(EOFError, OSError, RangecardError), redirect_stdout(sys.stderr):
        system, contents, parts = pickle.load(asked)
        import_module(system.package)
        fight = restored(parts, system, Ruleset(system.rulebook.model.read(contents), contents, ""))
        field = Battlefield(Battle(fight, *pickle.load(asked)))
        _write(Score(), answers)
        while True:
            _write(field.score(pickle.load(asked)), answers)


def _write(value: Any, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(value))
    pipe.flush()
