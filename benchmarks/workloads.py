"""The other benchmarks' work, without their peers, for `benchmarks.release` to time.

`python -m benchmarks.workloads GROUP` prints the group's names, and then the milliseconds for each name that it reads.
Nothing here, or in a module that it imports, may use a name that the release lacks.
"""

import json
import shlex
import shutil
import statistics
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count, cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import rangecard
from benchmarks import (
    cards,
    d100,
    duel,
    fights,
    ground,
    gurps,
    orders,
    problems,
    server,
    sheets,
    simulate,
    startup,
    timing,
)

Workloads = Iterator[dict[str, Callable[[], float]]]
"""A group sets itself up, gives a function for each workload that does it and returns its time, and cleans up."""

LEAST_MILLISECONDS = 50


def command(line: str) -> Callable[[], float]:
    return lambda: timing.whole_commands([timing.rangecard(line)], runs=1)[0].milliseconds


def in_process(work: Callable[..., object], *arguments: object, **keywords: object) -> Callable[[], float]:
    """Work that is over in a moment is repeated, and its best time is taken."""

    def milliseconds() -> float:
        times: list[float] = []
        while sum(times) < LEAST_MILLISECONDS:
            times.append(timing.cold(partial(work, *arguments, **keywords), runs=1)[0])
        return min(times)

    return milliseconds


def _startup(folder: Path, quick: bool) -> Workloads:
    yield {f"`odds {system}`": command(f"odds {system} {shot}") for system, shot in startup.SHOTS.items()}


def _engine(folder: Path, quick: bool) -> Workloads:
    yield {name: in_process(problem, problems.Rangecard()) for name, problem in problems.PROBLEMS.items()}


def _gurps(folder: Path, quick: bool) -> Workloads:
    bursts = gurps.BURSTS.items()
    engine = {f"up to {hits} hits": in_process(rangecard.odds, "gurps", **shot) for hits, shot in bursts}
    yield engine | {
        f"up to {hits} hits, as a command": command(f"odds gurps {gurps.flags(shot)}") for hits, shot in bursts
    }


def _d100(folder: Path, quick: bool) -> Workloads:
    yield {
        name: command(line) for name, line in d100.COMMANDS.items() if line.startswith("odds") and "--melee" not in line
    }


def _ground(folder: Path, quick: bool) -> Workloads:
    lines = ground.command_lines(folder).items()
    yield {name: command(line) for name, line in lines if not (quick and name.endswith("forum"))}


def _sheets(folder: Path, quick: bool) -> Workloads:
    kilobytes = sheets.KILOBYTES[0 if quick else 1]
    texts = {f"{name}, {kilobytes} KB": text(kilobytes * 1024) for name, text in sheets.TEXTS.items()}
    texts["The example sheet"] = sheets.SHEET
    yield {name: in_process(sheets.read, text.encode()) for name, text in texts.items()}


def _cards(folder: Path, quick: bool) -> Workloads:
    yield {"GURPS card": in_process(cards.mean_injuries), "`advise gurps`": command(cards.ADVICE)}


def _duel(folder: Path, quick: bool) -> Workloads:
    hulls = (30, 200) if quick else (30, 200, 2000)
    yield {f"{hull:,} points a side": in_process(duel.in_rangecard, hull) for hull in hulls}


def _simulate(folder: Path, quick: bool) -> Workloads:
    runs = [(system, 30 if quick else 200, 1) for system in simulate.LINES]
    runs += [("space", 300, 2)] if quick else [(system, 1000, 2) for system in simulate.LINES]
    yield {
        f"{system}, {battles:,} battles, `--cores {cores}`": in_process(
            rangecard.simulate, simulate.ten_against_ten(system), battles=battles, seed=1, cores=cores
        )
        for system, battles, cores in runs
    }


def _fights(folder: Path, quick: bool) -> Workloads:
    files = {round: folder / f"{round}.fight" for round in ((5,) if quick else (5, 500))}
    fight = rangecard.FightFile.new(folder / "played.fight", fights.roster(), seed=1)
    for round in range(2, max(files) + 1):
        fight.resolve()
        if round in files:
            shutil.copy(fight.path, files[round])
    yield {
        f"`{name}` at round {round}": command(f"fight {name} {shlex.quote(str(file))} {flags}")
        for round, file in files.items()
        for name, flags in fights.COMMANDS.items()
    }


def _server(folder: Path, quick: bool) -> Workloads:
    def requests(system: str, shot: server.Shot, at_a_time: int) -> Callable[[], float]:
        numbers = count()

        def median() -> float:
            client = server.Client(port)  # The server closes a connection that waits out the other side's turn.
            shots = [shot(next(numbers)) for _ in range(at_a_time)]
            return statistics.median(client.milliseconds(f"/api/odds/{system}", each) for each in shots)

        return median

    with server.serving() as (port, _):
        to_hit = {f"{system}: odds to hit": requests(system, shot, 60) for system, shot in server.TO_HIT.items()}
        yield to_hit | {f"{system}: 10 shots": requests(system, shot, 15) for system, shot in server.WHOLE.items()}


def _orders(folder: Path, quick: bool) -> Workloads:
    with orders.game_master(str(folder)) as master:
        players, bursts = orders.seated(master), cycle(range(1, orders.PLAYERS))
        yield {
            "50 orders, one after another": lambda: orders.give_orders(players, next(bursts), 1)[0],
            "50 orders at once": lambda: orders.give_orders(players, next(bursts), orders.PLAYERS)[0],
        }


GROUPS = {
    group.__name__.removeprefix("_"): contextmanager(group)
    for group in (
        _startup,
        _engine,
        _gurps,
        _d100,
        _ground,
        _sheets,
        _cards,
        _duel,
        _simulate,
        _fights,
        _server,
        _orders,
    )
}


def main(group: str, *flags: str) -> None:
    with TemporaryDirectory() as folder, GROUPS[group](Path(folder), "--quick" in flags) as workloads:
        print(json.dumps({"source": rangecard.__file__, "names": list(workloads)}), flush=True)
        for line in sys.stdin:
            print(workloads[json.loads(line)](), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
