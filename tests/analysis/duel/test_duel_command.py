import subprocess
import sys

import pytest
import tomli_w

from rangecard.api.duels import duel
from rangecard.core import limits
from tests.analysis.duel.rosters import SMALL, ganger, gunman, ship, ships, two
from tests.support.command_line import answer, printed, refusal

UNEVEN = ships(ship(60), {"skill": 40})
THREE = {**UNEVEN, "unit": [*UNEVEN["unit"], {"name": "Cy", "side": "Ada", **ship(40)}]}


def toml(roster):
    return {"stdin": tomli_w.dumps(roster)}


def test_json():
    found = answer("duel -", **toml(UNEVEN))
    assert (found["method"], found["units"], found["range"]) == ("exact", ["Ada", "Bo"], "1500 m")
    assert found["wins"]["Bo"] == {"value": pytest.approx(4 / 19), "interval": None}
    assert found["rounds"]["mean"]["value"] == pytest.approx(25 / 19)


@pytest.mark.parametrize("format", ["text", "bbcode", "markdown"])
def test_it_gives_the_chances_and_states_its_tactics(format):
    text = printed(f"duel - --format {format}", **toml(UNEVEN))
    assert all(part in text for part in ("47.37%", "21.05%", "31.58%", "1.32", "at its present top speed"))


def test_the_reference_roster(shared):
    found = answer("duel", shared / "samples" / "rosters" / "duel.toml")
    assert found["both_destroyed"]["value"] == pytest.approx(6 / 19)


def test_any_two_of_a_larger_roster_even_from_one_side():
    found = answer("duel - cy ada", **toml(THREE))
    assert {name: won["value"] for name, won in found["wins"].items()} == pytest.approx({"Cy": 4 / 19, "Ada": 9 / 19})


@pytest.mark.parametrize(
    ("line", "roster", "words"),
    [
        ("duel -", THREE, "Name two of these after the roster: Ada, Bo, Cy."),
        ("duel - Ada", UNEVEN, "Name two"),
        ("duel - Ada ada", THREE, "Ada is named twice"),
        ("duel - Ada Di", THREE, "“Di”"),
        ("duel -", {**UNEVEN, "unit": UNEVEN["unit"][:1]}, "needs two units"),
        ("duel -", ships(ship(), {"state": {"hull": 0}}), "Bo is out of the fight"),
        ("duel - --battles 0", UNEVEN, "--battles"),
    ],
)
def test_refusals(line, roster, words):
    assert words in refusal(line, **toml(roster))


def test_a_unit_that_is_out_of_range_is_told_so():
    found = answer("duel -", **toml(ships(ship(), {"weapon": [{"name": "Dart", "damage": 1, "range": "1 km"}]})))
    assert found["wins"]["Ada"]["value"] == 1
    assert [remark.partition(".")[0] for remark in found["remarks"]] == ["Bo has no shot with Dart as the duel begins"]


def test_house_rules_are_applied_and_named(tmp_path):
    (rules := tmp_path / "floor.toml").write_text("[readings]\nfloor = 50")
    text = printed("duel - --rules", rules, **toml(ships(ship(0))))
    assert "33.33%" in text
    assert "House rules (floor.toml) are in force. They set: readings.floor." in text


@pytest.mark.parametrize(
    ("limit", "roster"),
    [
        ("DUEL_STATES", SMALL["space"]),
        ("DUEL_STEPS", SMALL["space"]),
        ("DUEL_CYCLE", ships(ship(30, damage=3), {"weapon": [], "shield": 9, "recharge": 2})),
    ],
)
def test_over_a_limit_it_says_so_and_simulates(limit, roster, monkeypatch):
    monkeypatch.setattr(limits, limit, small := limits.Limit(2, getattr(limits, limit).what))
    found = answer("duel - --battles 5 --seed 1", **toml(roster))
    assert (found["method"], found["battles"]) == ("simulated", 5)
    assert small.what.text() in found["too_large"]
    assert len(found["wins"]["Ada"]["interval"]) == 2
    assert "too large to compute" in printed("duel - --battles 5", **toml(roster))


@pytest.mark.parametrize(
    "roster",
    [
        two("gurps", "5 yd", gunman(12, "2d pi", {"rof": 10, "rcl": 2, "shots": "30(3)"}, ht=11)),
        two(
            "d100", "20 m", ganger(14, {"rof": "-/-/10", "damage": "2d10 I", "clip": 30, "reload": "full"}, minor=False)
        ),
    ],
    ids=["gurps", "d100"],
)
def test_bursts_and_ammunition_are_simulated(roster):
    assert duel(roster, battles=3).too_large


def test_help_loads_no_numpy():
    program = (
        "import sys; from rangecard.cli.main import run; run(['duel', '--help']); sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True).returncode == 0
