"""Simulations beside the release's. Ends with status 1 if a target is missed.

Each figure comes from a process of its own, which has played nothing. The whole takes twenty minutes. Name sections,
systems or both to run only those: `ratios`, `long gurps`.
"""

import argparse
import atexit
import json
import os
import statistics
import subprocess
import sys
import time
import tomllib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from random import Random
from select import select
from tempfile import TemporaryDirectory
from typing import Any

import psutil
import tomli_w

from benchmarks.timing import print_table
from rangecard import simulate
from rangecard.dice import roll
from rangecard.dice.sources import Throw
from rangecard.play.roster import read_roster
from rangecard.play.rounds import play_round
from tools import release

MEAN_RATIO, LEAST_RATIO, LEAST_MIXED_RATIO = 20, 10, 5
MOST_MEGABYTES, LEAST_GAIN = 300, 1.7
MANY = 10_000
_USUAL_RATIO = 14
THOUSANDS = {"space": 150, "ground": 80, "gurps": 100, "d100": 130}
MIXED_THOUSANDS = {"space": 400, "ground": 200, "gurps": 500, "d100": 200}
"""The battles of a long run, which takes half a minute or more on one core."""
MIXED = release.ROOT.parent / "shared" / "samples" / "rosters"

SHIP = {
    "class": "M4",
    "skill": 60,
    "top_speed": 250,
    "shield": 20,
    "hull": 30,
    "weapon": [{"name": "Gun", "damage": "4d6", "range": "1500 m", "projectile_speed": 700}],
}
SQUAD = {"models": 5, "skill": 3, "toughness": 4, "save": "4+", "weapon": ["Rifle: 24in S4 Rapid Fire"]}
GUNMAN = {
    "skill": 13,
    "hp": 11,
    "ht": 10,
    "dodge": 8,
    "dr": 2,
    "weapon": [{"name": "Pistol", "damage": "2d+2 pi", "acc": 2, "rof": 3, "rcl": 2, "shots": "15+1(3)"}],
}
GANGER = {
    "characteristics": {"BS": 40, "T": 30, "Ag": 30},
    "wounds": 10,
    "minor": True,
    "armour": 2,
    "weapon": [
        {
            "name": "Gun",
            "class": "basic",
            "range": 100,
            "rof": "S/3/-",
            "damage": "1d10+3 I",
            "clip": 30,
            "reload": "full",
        }
    ],
}
# The unit, the gap between the two lines, and the gap within one.
LINES = {"space": (SHIP, 2500, 100), "ground": (SQUAD, 30, 3), "gurps": (GUNMAN, 15, 2), "d100": (GANGER, 40, 3)}
AXEMAN = {"hp": 13, "ht": 11, "st": 13, "dx": 12, "basic_speed": 6, "dr": 3} | {
    "melee": [{"name": "Axe", "skill": 14, "damage": "sw+2 cut", "reach": 1, "parry": "0"}]
}
BOMBER = GUNMAN | {"weapon": [{"name": "Grenade", "damage": "3d [1d] cr ex", "range": "40", "shots": "3(2)"}]}
SWORDSMAN = GANGER | {
    "characteristics": {"WS": 45, "S": 40, "T": 35, "Ag": 35},
    "weapon": [{"name": "Sword", "class": "melee", "damage": "1d10+4 R"}],
}
GRENADIER = GANGER | {"characteristics": {"BS": 40, "S": 40, "T": 30, "Ag": 30}, "weapon": [], "grenades": {"frag": 4}}
PARTIES = {"gurps": (AXEMAN, BOMBER, 12), "d100": (SWORDSMAN, GRENADIER, 12)}


def ten_against_ten(system: str) -> dict:
    unit, apart, abreast = LINES[system]
    return _lines(system, [unit] * 10, [unit] * 10, apart, abreast)


def party(system: str) -> dict:
    """Two swordsmen, a grenadier and a gunman against three swordsmen and three gunmen."""
    (gunman, _, abreast), (swordsman, grenadier, apart) = LINES[system], PARTIES[system]
    return _lines(system, [swordsman, swordsman, grenadier, gunman], [swordsman, gunman] * 3, apart, abreast)


def _lines(system: str, blue: list[dict], red: list[dict], apart: int, abreast: int) -> dict:
    units = [
        {**unit, "name": f"{side} {place + 1}", "side": side, "position": [x, place * abreast]}
        for side, line, x in (("Blue", blue, 0), ("Red", red, apart))
        for place, unit in enumerate(line)
    ]
    return {"system": system, "unit": units}


def mixed(system: str) -> dict:
    return tomllib.loads((MIXED / f"mixed-{system}.toml").read_text(encoding="utf-8"))


class Run:
    """A process that measures itself. With its workers, it stands still between the spells that it is given."""

    def __init__(
        self, roster: dict, battles: int, *, cores: int = 1, checkout: Path = release.ROOT, how: str = "simulate"
    ) -> None:
        asked = json.dumps([how, roster, battles, cores])
        command = [sys.executable, "-P", "-m", "benchmarks.simulate", "--measure", asked]
        self._process = psutil.Popen(command, env=release.environment(checkout), stdout=subprocess.PIPE)
        self._clock = self._megabytes = 0.0
        self._workers: list[psutil.Process] = []
        atexit.register(self._each, psutil.Process.kill)
        self._pause()

    def goes_on(self, seconds: float) -> bool:
        """Runs for about that long, and says whether there is more to do."""
        self._each(psutil.Process.resume)
        started = time.perf_counter()
        while not self._has_answered(0.1) and time.perf_counter() - started < seconds:
            self._megabytes = max(self._megabytes, sum(self._each(lambda it: it.memory_info().rss)) / 2**20)
        self._clock += time.perf_counter() - started
        if self._has_answered(0):
            return False
        self._pause()
        return True

    def answer(self) -> dict:
        """Adds the time that it was given, and the most memory that all its processes held at once."""
        while self.goes_on(1):
            pass
        printed, _ = self._process.communicate()
        if self._process.returncode:
            sys.exit(f"A run ended with status {self._process.returncode}.")
        return json.loads(printed) | {"clock": self._clock, "megabytes": self._megabytes}

    def _has_answered(self, seconds: float) -> bool:
        return bool(select([self._process.stdout], [], [], seconds)[0])

    def _pause(self) -> None:
        """Workers are looked for only now. That is slow, and would take time from a run that has no core to spare."""
        self._each(psutil.Process.suspend)
        self._workers = self._process.children()
        self._each(psutil.Process.suspend)

    def _each(self, act: Callable[[psutil.Process], Any]) -> list:
        found = []
        for process in (self._process, *self._workers):
            with suppress(psutil.NoSuchProcess):
                found.append(act(process))
        return found


def measure(how: str, roster: dict, battles: int, cores: int) -> dict:
    read_roster(roster)
    started = time.process_time()
    found = {"simulate": _simulated, "turns": _turns}[how](roster, battles, cores)
    return found | {"seconds": time.process_time() - started}


def _simulated(roster: dict, battles: int, cores: int) -> dict:
    started, found = time.process_time(), {}

    def note(done: int, _: int) -> None:
        if done >= MANY:
            found.setdefault("many", (time.process_time() - started) * MANY / done)

    answer = simulate(roster, battles=battles, seed=1, cores=cores, progress=note)
    return found | {"rounds": answer.rounds.value, "units": answer.data()["units"]}


class _Dice:
    """Recorded, as a fight's are, and without the hashing that lets players check them."""

    def __init__(self) -> None:
        self._uniform = Random(1).random

    def roll(self, chance, *_):
        return roll(chance, self)

    def throw(self, draw):
        faces = tuple(int(self._uniform() * draw.sides) + 1 for _ in range(draw.number))
        return Throw(faces, sum(faces))


def _turns(roster: dict, fights: int, cores: int) -> dict:
    """The fight engine's own first three rounds, with each unit told to fire at the one opposite."""
    units, dice, turns = roster["unit"], _Dice(), 0
    ordered = [unit | {"order": {"at": units[place - len(units) // 2]["name"]}} for place, unit in enumerate(units)]
    read = read_roster(roster | {"unit": ordered})
    for _ in range(fights):
        fight = read.played(dice)
        while fight.round <= 3 and not fight.is_over:
            turns += len(list(fight.active()))
            fight = play_round(fight, dice).fight
    return {"turns": turns}


def command_seconds(roster: dict, battles: int, checkout: Path, between: Callable[[], float] | None = None) -> float:
    """In processor time. It is paused for `between`, which says how many seconds it may then go on."""
    with TemporaryDirectory() as folder:
        (file := Path(folder, "roster.toml")).write_text(tomli_w.dumps(roster), encoding="utf-8")
        line = [sys.executable, "-P", "-m", "rangecard", "simulate", file, f"--battles={battles}", "--cores=1"]
        run = psutil.Popen([*line, "--seed=1"], stdout=subprocess.DEVNULL, env=release.environment(checkout))
        while between and run.status() != psutil.STATUS_ZOMBIE:
            run.suspend()
            try:
                seconds = between()
            finally:
                run.resume()
            time.sleep(seconds)
        _, status, usage = os.wait4(run.pid, 0)
    if status:
        sys.exit("A command failed.")
    return usage.ru_utime + usage.ru_stime


def in_turns(roster: dict, battles: int, runs: int) -> list:
    """The release's one command is paused about `runs` times for the checkout, so that both meet the same noise.

    Its time without starting and printing is that less a command's for a single battle.
    """
    played, commands = [], []

    def checkouts_turn() -> float:
        played.append(Run(roster, battles).answer())
        commands.append(command_seconds(roster, battles, release.ROOT))
        return _USUAL_RATIO * played[-1]["seconds"] / runs

    # The least of two, as the first may also compile the code.
    start = min(command_seconds(roster, 1, release.unpacked()) for _ in range(2))
    before = command_seconds(roster, battles, release.unpacked(), checkouts_turn)
    now, whole = statistics.mean(each["seconds"] for each in played), statistics.mean(commands)
    inner = [before - start, now, (before - start) / now]
    return [played[0]["rounds"], *inner, before, whole, before / whole, played[0]["megabytes"]]


def beside_the_release(title: str, rosters: dict[str, dict], battles: int, runs: int) -> tuple[list, list]:
    """The ratios without starting and printing, and with them."""
    rows = [[system, *in_turns(roster, battles, runs)] for system, roster in rosters.items()]
    sizes = ["Release, s", "Now, s", "Times", "Release's command, s", "Command now, s", "Times", "MB"]
    print_table([f"{title}, {battles:,} battles", "Rounds each", *sizes], rows)
    return [row[4] for row in rows], [row[7] for row in rows]


def ratios(systems: list[str], battles: int, runs: int) -> list[str]:
    """On one core, in processor time. The targets are for the battles alone."""
    rosters = {each: ten_against_ten(each) for each in systems}
    times, whole = beside_the_release("Ten against ten", rosters, battles, runs)
    mean = statistics.geometric_mean(times)
    print(f"Geometric mean: {mean:.1f}, and {statistics.geometric_mean(whole):.1f} as whole commands.\n")
    missed = ["the geometric mean"] * (mean < MEAN_RATIO and len(systems) == len(LINES))
    missed += ["the least ratio"] * (min(times) < LEAST_RATIO)
    if not MIXED.is_dir():
        print(f"The mixed rosters are left out, as {MIXED} is absent.\n")
        return missed
    times, _ = beside_the_release("Four against six", {each: mixed(each) for each in systems}, battles, runs)
    return missed + ["the least mixed ratio"] * (min(times) < LEAST_MIXED_RATIO)


def parties(systems: list[str], battles: int, runs: int) -> list[str]:
    found = {system: Run(party(system), battles).answer() for system in systems if system in PARTIES}
    rows = [[system, each["rounds"], each["seconds"], each["megabytes"]] for system, each in found.items()]
    if rows:
        print_table([f"Melee and grenades, {battles:,} battles", "Rounds each", "Seconds", "MB"], rows)
    return ["memory"] * any(row[3] > MOST_MEGABYTES for row in rows)


def plain_turns(systems: list[str], battles: int, runs: int) -> list[str]:
    rows = []
    for system in systems:
        roster, fights = ten_against_ten(system), max(1, battles // 50)
        both = (Run(roster, fights, checkout=it, how="turns").answer() for it in (release.unpacked(), release.ROOT))
        rows.append([system, *(1e6 * each["seconds"] / each["turns"] for each in both)])
    print_table(["A unit's turn in a fight", "Release, µs", "Now, µs"], rows)
    return []


def long_runs(systems: list[str], battles: int, runs: int) -> list[str]:
    """On one core and on two, by the clock, from the start of Python. It needs an idle machine.

    The two runs take turns of under a second, as a machine's speed drifts by more than the target's margin.
    """
    rosters = {each: (ten_against_ten(each), THOUSANDS[each]) for each in systems}
    if MIXED.is_dir():
        rosters |= {f"{each}, four against six": (mixed(each), MIXED_THOUSANDS[each]) for each in systems}
    rows = []
    for name, (roster, thousands) in rosters.items():
        alone, shared = (Run(roster, thousands * battles, cores=cores) for cores in (1, 2))
        while alone.goes_on(0.9) & shared.goes_on(0.5):
            pass
        one, two = alone.answer(), shared.answer()
        if one["units"] != two["units"]:
            sys.exit(f"Two cores gave another result than one in {name}.")
        times = one.get("many", ""), f"{thousands * battles:,}", one["clock"], two["clock"]
        rows.append([name, *times, one["clock"] / two["clock"], one["megabytes"], two["megabytes"]])
    columns = [f"{MANY:,} battles, s", "Battles", "One core, s", "Two, s", "Times"]
    print_table(["A long run", *columns, "MB, one", "MB, two"], rows)
    missed = ["two cores"] * any(row[5] < LEAST_GAIN for row in rows)
    return missed + ["memory"] * any(max(row[6:]) > MOST_MEGABYTES for row in rows)


PARTS = {"ratios": ratios, "parties": parties, "turns": plain_turns, "long": long_runs}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join([*PARTS, *LINES])}; all by default")
    parser.add_argument("--battles", type=int, default=1000, help="the targets are for 1,000")
    parser.add_argument("--runs", type=int, default=5, help="about how many of this checkout, for each ratio")
    parser.add_argument("--measure", help=argparse.SUPPRESS)
    asked = parser.parse_args()
    if asked.measure:
        print(json.dumps(measure(*json.loads(asked.measure))))
        return
    if unknown := [name for name in asked.names if name not in PARTS | LINES]:
        parser.error(f"There is no section or system “{unknown[0]}”.")
    systems = [system for system in LINES if system in asked.names] or list(LINES)
    parts = [part for name, part in PARTS.items() if name in asked.names] or PARTS.values()
    if missed := [target for part in parts for target in part(systems, asked.battles, asked.runs)]:
        sys.exit(f"Missed: {', '.join(missed)}.")


if __name__ == "__main__":
    main()
