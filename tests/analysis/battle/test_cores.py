"""Battles shared between processes."""

import json
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import Future
from unittest.mock import Mock

import pytest
import tomli_w

from rangecard.analysis import pool
from rangecard.analysis.battle import running
from rangecard.analysis.battle.field import drawn_up
from rangecard.analysis.battle.playing import Battle, Battlefield
from rangecard.analysis.pool import Worker
from rangecard.api.simulations import simulate
from rangecard.play.roster import read_roster
from rangecard.systems.registry import all_systems
from tests.analysis.duel.rosters import ship, ships
from tests.support import jobs
from tests.support.processes import until, workers_of

ROSTER = ships(ship(50, hull=20, damage="1d6"))
posix = pytest.mark.skipif(os.name != "posix", reason="it sends signals and opens a terminal as POSIX does")


@pytest.fixture
def shared_batches(monkeypatch):
    """Starts the workers at once, and lists the batches that they play."""
    answered, submit = [], Worker.submit

    def noted(self, function, *arguments):
        job = submit(self, function, *arguments)
        if function is running._play:
            job.add_done_callback(lambda done: done.exception() or answered.append(done.result().battles))
        return job

    monkeypatch.setattr(running, "_WORTH_SHARING_SECONDS", 0)
    monkeypatch.setattr(running, "_BATCH_SECONDS", 0.0)
    monkeypatch.setattr(Worker, "submit", noted)
    monkeypatch.setattr(running._Run, "employ", employed)
    return answered


def employed(run, employ=running._Run.employ):
    """Waits for the worker to start, or a short run would be over first."""
    employ(run)
    for worker in run.workers:
        worker.prepared.result()


@pytest.mark.parametrize("system", all_systems())
def test_a_worker_plays_the_same_battles(system, shared_batches):
    battle = Battle(drawn_up(read_roster(all_systems()[system].example)), "s", 30)
    assert running.simulated(battle, 6, cores=2) == Battlefield(battle).score(range(6))
    assert sum(shared_batches) >= 3


def test_the_result_is_the_same_on_any_number_of_cores(shared_batches):
    options = {"battles": 60, "seed": 7, "rules": {"readings": {"floor": 80}}}
    assert simulate(ROSTER, cores=3, **options).data() == simulate(ROSTER, cores=1, **options).data()
    assert shared_batches


@pytest.mark.parametrize("failure", [jobs.die, jobs.divide, jobs.misread])
def test_the_battles_of_a_worker_that_fails_are_played_by_the_rest(shared_batches, monkeypatch, failure):
    asked, submit = [], Worker.submit

    def fails(self, function, *arguments):
        if function is not running._play:
            return submit(self, function, *arguments)
        asked.append(arguments)
        return submit(self, failure)

    monkeypatch.setattr(Worker, "submit", fails)
    assert simulate(ROSTER, battles=20, seed=7, cores=2).data() == simulate(ROSTER, battles=20, seed=7, cores=1).data()
    assert asked


def test_one_core_plays_them_all_if_no_worker_can_start(shared_batches, monkeypatch):
    monkeypatch.setattr(pool, "_started", Mock(side_effect=OSError("too many processes")))
    assert simulate(ROSTER, battles=20, seed=7, cores=2).data() == simulate(ROSTER, battles=20, seed=7, cores=1).data()
    assert pool._started.called


def test_a_system_from_outside_the_package_in_a_script_with_no_main_guard(tmp_path):
    (package := tmp_path / "borrowed").mkdir()
    space = all_systems()["space"]
    (package / "__init__.py").write_text("")
    (package / "rules.toml").write_text(space.rulebook.text().replace('"space"', '"borrowed"'), encoding="utf-8")
    parts = {"rules": "Rules = space.rulebook.model", "attack": "attack = space.attack"}
    parts |= {part: f"{part.upper()} = space.{part}" for part in ("shot", "units", "play")}
    for part, line in parts.items():
        (package / f"{part}.py").write_text(f"from {space.package} import SYSTEM as space\n{line}")
    (script := tmp_path / "script.py").write_text(f"""
from rangecard.analysis.battle import field, playing, running
from rangecard.core.messages import Phrasebook
from rangecard.play.roster import read_roster
from rangecard.systems.registry import System, register
register(System("borrowed", Phrasebook("borrowed")("title", "Borrowed"), "borrowed"))
battle = playing.Battle(field.drawn_up(read_roster({ROSTER | {"system": "borrowed"}})), "s", 99)
run = running._Run(playing.Battlefield(battle), 5)
run.employ()
(other,) = run.workers
print(other.submit(running._play, range(5), 50).result() == run.field.score(range(5)))
other.stop()
""")
    assert subprocess.check_output([sys.executable, script], text=True).split() == ["True"]


@pytest.mark.parametrize(("battles", "workers"), [(1000, 0), (1_000_000, 2)])
def test_workers_are_started_after_the_first_battle_of_a_plainly_long_run(battles, workers, monkeypatch):
    def interrupt(done, battles):
        if done > 1:
            raise KeyboardInterrupt

    monkeypatch.setattr(running, "_BATCHES_TO_SETTLE", 10**9)
    monkeypatch.setattr(running._Run, "employ", employ := Mock())
    simulate(ROSTER, battles=battles, cores=3, progress=interrupt)
    assert employ.call_count == workers


@pytest.mark.parametrize(
    ("cores", "weight", "processes", "megabytes"),
    [(None, 1, 4, 16), (None, 8, 3, 39), (None, 30, 2, 86), (6, 30, 6, 86), (1, 1, 1, 226)],
)
def test_a_run_takes_as_many_cores_as_fit_in_its_memory_unless_told(cores, weight, processes, megabytes, monkeypatch):
    runs, made = [], running._Run
    monkeypatch.setattr(running, "_Run", lambda *given: runs.append(made(*given)) or runs[0])
    monkeypatch.setattr(running, "usable_cores", lambda: 16)
    monkeypatch.setattr(running, "_PLAINLY_LONG", 0)
    monkeypatch.setattr(running, "_BATTLES_TO_WEIGH", 2)
    monkeypatch.setattr(Battlefield, "weight", lambda field: weight)
    monkeypatch.setattr(pool, "Worker", lambda *given: Mock(prepared=Future()))
    simulate(ROSTER, battles=9, cores=cores)
    assert (len(runs[0].workers) + 1, int(runs[0].field.scales.most)) == (processes, megabytes)


def test_ctrl_c_keeps_the_first_battles():
    def interrupt(done, battles):
        if done >= 10:
            raise KeyboardInterrupt

    stopped = simulate(ROSTER, battles=1000, seed=7, cores=1, progress=interrupt).data()
    assert stopped["interrupted"]
    assert stopped | {"interrupted": False} == simulate(ROSTER, battles=stopped["battles"], seed=7).data()


@posix
def test_ctrl_c_at_a_terminal_prints_what_it_has_and_leaves_no_process(tmp_path):
    (roster := tmp_path / "roster.toml").write_text(tomli_w.dumps(ROSTER))
    screen, terminal = os.openpty()
    line = [sys.executable, "-m", "rangecard", "simulate", roster, "--battles=10000000", "--cores=2", "--json"]
    with subprocess.Popen(
        line,
        stdout=subprocess.PIPE,
        stderr=terminal,
        env=os.environ | {"TERM": "xterm"},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        try:
            workers = until(lambda: workers_of(command))
            time.sleep(0.1)
            os.killpg(command.pid, signal.SIGINT)
            found = json.loads(command.communicate(timeout=60)[0])
        finally:
            command.kill()
    shown = os.read(screen, 1 << 16).decode(errors="replace")
    os.close(screen), os.close(terminal)
    assert (command.returncode, found["interrupted"]) == (130, True)
    assert found["battles"] > 0
    assert "Playing" in shown
    assert "Traceback" not in shown
    assert not any(each.is_running() for each in workers)
