"""Battles shared between processes."""

import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
import tomli_w

from rangecard.analysis.battle import running, worker
from rangecard.analysis.battle.field import drawn_up
from rangecard.analysis.battle.playing import Battle, Battlefield
from rangecard.api.simulations import simulate
from rangecard.play.roster import read_roster
from rangecard.systems.registry import all_systems
from tests.analysis.duel.rosters import ship, ships

ROSTER = ships(ship(50, hull=20, damage="1d6"))
posix = pytest.mark.skipif(os.name != "posix", reason="it sends signals and opens a terminal as POSIX does")


@pytest.fixture
def shared_batches(monkeypatch):
    """Starts the workers at once, and lists the batches that they play."""
    answered, answer = [], worker.Worker.answer

    def noted(self):
        if (score := answer(self)).battles:
            answered.append(score.battles)
        return score

    monkeypatch.setattr(running, "_WORTH_SHARING_SECONDS", 0)
    monkeypatch.setattr(running, "_BATCH_SECONDS", 0.0)
    monkeypatch.setattr(worker.Worker, "answer", noted)
    return answered


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("system", all_systems())
def test_a_worker_plays_the_same_battles(system):
    battle = Battle(drawn_up(read_roster(all_systems()[system].example)), "s", 30)
    other = worker.Worker(battle)
    with other.ready():
        other.ask(range(3, 8))
        assert other.answer() == Battlefield(battle).score(range(3, 8))


def test_the_result_is_the_same_on_any_number_of_cores(shared_batches):
    options = {"battles": 60, "seed": 7, "rules": {"readings": {"floor": 80}}}
    alone = simulate(ROSTER, cores=1, **options)
    together = simulate(ROSTER, cores=3, progress=lambda done, _: done > 1 and until(lambda: shared_batches), **options)
    assert together.data() == alone.data()


def test_the_battles_of_a_worker_that_dies_are_played_by_the_rest(shared_batches, monkeypatch):
    asked = []

    def dies(self, numbers):
        asked.append(numbers)
        self.stop()

    monkeypatch.setattr(worker.Worker, "ask", dies)
    found = simulate(ROSTER, battles=20, seed=7, cores=2, progress=lambda done, _: done > 1 and until(lambda: asked))
    assert found.data() == simulate(ROSTER, battles=20, seed=7, cores=1).data()


def test_a_system_from_outside_the_package_in_a_script_with_no_main_guard(tmp_path):
    (package := tmp_path / "borrowed").mkdir()
    space = all_systems()["space"]
    (package / "__init__.py").write_text("")
    (package / "rules.toml").write_text(space.rulebook.text().replace('"space"', '"borrowed"'), encoding="utf-8")
    for part in ("rules", "shot", "attack", "units", "play"):
        (package / f"{part}.py").write_text(f"from {space.package}.{part} import *")
    (script := tmp_path / "script.py").write_text(f"""
from rangecard.analysis.battle import field, playing, worker
from rangecard.core.messages import Phrasebook
from rangecard.play.roster import read_roster
from rangecard.systems.registry import System, register
register(System("borrowed", Phrasebook("borrowed")("title", "Borrowed"), "borrowed"))
battle = playing.Battle(field.drawn_up(read_roster({ROSTER | {"system": "borrowed"}})), "s", 99)
other = worker.Worker(battle)
with other.ready():
    other.ask(range(5))
    print(other.answer() == playing.Battlefield(battle).score(range(5)))
""")
    assert subprocess.check_output([sys.executable, script], text=True).split() == ["True"]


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
            until(psutil.Process(command.pid).children)
            workers = psutil.Process(command.pid).children()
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
