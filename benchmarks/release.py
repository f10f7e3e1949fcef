"""This checkout beside the release, on the other benchmarks' work. Ends with status 1 if any is a fifth slower."""

import argparse
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from benchmarks.timing import print_table
from benchmarks.workloads import GROUPS
from tools import release

SLOWEST = 1.2
LEAST_PAIRS, MOST_PAIRS = 3, 15
SECONDS, QUICK_SECONDS = 12, 1.5
"""A workload is given more than the least number of pairs until it has taken this long."""


class Side(NamedTuple):
    """A process that has one checkout's rangecard, and does a workload when it is asked."""

    process: subprocess.Popen
    names: list[str]

    def milliseconds(self, name: str) -> float:
        print(json.dumps(name), file=self.process.stdin, flush=True)
        return float(self.process.stdout.readline() or sys.exit(f"“{name}” failed; its message is above."))


@contextmanager
def side(checkout: Path, group: str, quick: bool) -> Iterator[Side]:
    command = [sys.executable, "-P", "-m", "benchmarks.workloads", group, *["--quick"] * quick]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, **pipes, text=True, env=release.environment(checkout)) as process:
        ready = json.loads(process.stdout.readline() or sys.exit(f"{group} could not start; its message is above."))
        if not Path(ready["source"]).is_relative_to(checkout):
            sys.exit(f"Python took rangecard from {ready['source']}, and not from {checkout}.")
        yield Side(process, ready["names"])


def pairs(old: Side, new: Side, name: str, seconds: float) -> list[tuple[float, float]]:
    """The release's time and this checkout's, some times over. They take turns at going first."""
    times: list[tuple[float, float]] = []
    end = time.monotonic() + seconds
    while len(times) < LEAST_PAIRS or (len(times) < MOST_PAIRS and time.monotonic() < end):
        step = -1 if len(times) % 2 else 1
        before, now = [each.milliseconds(name) for each in (old, new)[::step]][::step]
        times.append((before, now))
    return times


def ratio(times: list[tuple[float, float]]) -> float:
    return statistics.median(now / before for before, now in times)


def rows(group: str, quick: bool) -> Iterator[tuple[str, float, float, float]]:
    seconds = QUICK_SECONDS if quick else SECONDS
    with side(release.unpacked(), group, quick) as old, side(release.ROOT, group, quick) as new:
        for name in old.names:
            for each in (old, new):  # The first run pays for imports, bytecode and a server's workers.
                each.milliseconds(name)
            times = pairs(old, new, name, seconds)
            if ratio(times) > SLOWEST:  # More runs tell a slower program from a busy moment.
                times += pairs(old, new, name, 2 * seconds)
            before, now = map(statistics.median, zip(*times, strict=True))
            yield name, before, now, ratio(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"any of {', '.join(GROUPS)}; all by default")
    parser.add_argument("--quick", action="store_true", help="fewer runs, and without the largest sizes")
    asked = parser.parse_args()
    if unknown := [group for group in asked.groups if group not in GROUPS]:
        parser.error(f"There is no group “{unknown[0]}”. Choose from {', '.join(GROUPS)}.")
    ratios = {}
    for group in asked.groups or GROUPS:
        measured = list(rows(group, asked.quick))
        print_table([f"`{group}`", "Release, ms", "Now, ms", "Ratio"], measured)
        sys.stdout.flush()
        ratios |= {f"{group}, {name}": times for name, _, _, times in measured}
    print(f"Geometric mean of {len(ratios)} ratios: {statistics.geometric_mean(ratios.values()):.2f}.")
    if slower := [f"{name}: {times:.2f}" for name, times in ratios.items() if times > SLOWEST]:
        sys.exit("\n".join(["More than a fifth slower than the release:", *slower]))


if __name__ == "__main__":
    main()
