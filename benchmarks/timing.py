"""How every benchmark measures and prints."""

import os
import shlex
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from rangecard.dice import forget

T = TypeVar("T")


class Run(NamedTuple):
    milliseconds: float
    megabytes: float


def cold(work: Callable[[], T], runs: int = 3) -> tuple[float, T]:
    """The best time of some runs in milliseconds, with no shared sub-rule carried between them, and the answer."""
    times = []
    for _ in range(runs):
        forget()
        start = time.perf_counter()
        answer = work()
        times.append((time.perf_counter() - start) * 1000)
    return min(times), answer


def rangecard(line: str) -> list[str]:
    return [sys.executable, "-m", "rangecard", *shlex.split(line)]


def whole_commands(commands: Sequence[Sequence[str]], runs: int = 7) -> list[Run]:
    """Each command's median time and peak memory. They take turns, so that a busy moment slows them all alike."""
    rounds = [[_once(command) for command in commands] for _ in range(runs)]
    return [
        Run(statistics.median(run.milliseconds for run in own), max(run.megabytes for run in own))
        for own in zip(*rounds, strict=True)
    ]


def print_table(columns: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """A Markdown table, as docs/performance.md holds them."""
    cells = [
        [
            f"{cell:,.{2 if cell < 10 else 1 if cell < 100 else 0}f}" if isinstance(cell, float) else str(cell)
            for cell in row
        ]
        for row in rows
    ]
    for row in (columns, ["---", *["---:"] * (len(columns) - 1)], *cells):
        print("| " + " | ".join(row) + " |")
    print()


# A child starts out with its parent's peak memory, so a bare Python stands between the benchmark and the command.
_MEASURE = """
import os, sys, time
start = time.perf_counter()
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
print(time.perf_counter() - start, usage.ru_maxrss)
sys.exit(os.waitstatus_to_exitcode(status))
"""


def _once(command: Sequence[str]) -> Run:
    # An installed package has its bytecode cached, and so may this checkout.
    english = os.environ | {"RANGECARD_LANG": "en", "PYTHONDONTWRITEBYTECODE": ""}
    printed = subprocess.check_output([sys.executable, "-S", "-c", _MEASURE, *command], env=english)
    seconds, peak = map(float, printed.split())
    return Run(seconds * 1000, peak / (2**20 if sys.platform == "darwin" else 2**10))
