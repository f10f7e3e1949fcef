import re
import tomllib
from pathlib import Path

import pytest
import tomli_w

from rangecard.systems.gurps.model.settings import Readings
from tests.support.cases import at, cases_in, check
from tests.support.command_line import answer, refusal

HERE = Path(__file__).parent
MELEE_CASES = HERE / "melee.toml"
CASE_FILES = sorted((HERE / "cases").glob("*.toml"))
READINGS = tomllib.loads((HERE / "readings.toml").read_text(encoding="utf-8"))["reading"]


@cases_in(*CASE_FILES, MELEE_CASES)
def test_rule(case, tmp_path):
    check(case, tmp_path)


def test_every_worked_case_is_here():
    names = "".join(file.read_text(encoding="utf-8") for file in CASE_FILES)
    assert {int(number) for number in re.findall(r'name = "(\d+) ', names)} == set(range(1, 54))
    melee = MELEE_CASES.read_text(encoding="utf-8") + (HERE.parent / "readers" / "test_gcs_melee.py").read_text("utf-8")
    assert {int(number) for number in re.findall(r'(?:name = "|case_)(\d+)[ _]', melee)} == set(range(1, 37))


@pytest.mark.parametrize("reading", READINGS, ids=lambda reading: f"{reading['setting']}={reading['other']}")
def test_a_reading_goes_both_ways(reading, tmp_path):
    house = tmp_path / "house.toml"
    house.write_text(tomli_w.dumps({"readings": {reading["setting"]: reading["other"]}}), encoding="utf-8")
    found = [at(answer(reading["run"], *rules), reading["path"]) for rules in ((), ("--rules", house))]
    assert ["none" if value is None else value for value in found] == reading["values"]


@pytest.mark.parametrize(
    ("flags", "listed"),
    [
        ("", set()),
        ("--height 4", {"height"}),
        ("--height 4 --close-combat", set()),
        ("--height 4 --laser --laser-range 9", {"height", "height_changes_reach"}),
        ("--weapon-range '20/50 m'", {"metre_is_yard"}),
        ("--short-range 1", {"part_yards"}),
        ("--short-range 1 --long-range 1", set()),
        ("--weapon-range 5/50 --damage 'thr+2 imp' --st 10", {"halving", "halving_to_zero"}),
        ("--weapon-range 5/50 --damage 'sw+1 cut' --st 13", {"halving"}),
        ("--damage '1d cr ex [1]' --target-posture kneeling", {"fragment_location", "posture_at_random"}),
        ("--damage '1d pi' --shots 2 --dodge 8", {"critical_dodge", "critical_hits"}),
        ("--damage '1d pi' --hp 9 --ht 9 --location vitals", {"knockdown_penalty", "next_turn_roll"}),
    ],
)
def test_an_answer_lists_the_readings_that_its_rules_used(flags, listed):
    found = answer(f"odds gurps --skill 18 --range 10 {flags}")["readings"]
    assert set(found) == {f"readings.{name}" for name in listed}


def test_every_reading_is_tried():
    assert {reading["setting"] for reading in READINGS} == set(Readings.model_fields)


@pytest.mark.parametrize(
    ("house", "named"),
    [
        ({"table": {"rows": [2, 5, 3]}}, "table.rows"),
        ({"table": {"rows": [2, 30]}}, "table.rows"),
        ({"attack": {"light": {"gloom": -2}}}, "gloom"),
        ({"attack": {"longer_aim": []}}, "longer_aim"),
        ({"wounding": {"torso": {"plasma": 2}}}, "plasma"),
        ({"locations": {"arm": {"wounding": "tentacle"}}}, "tentacle"),
        ({"body": {"parts": [{"id": "torso", "rolls": [3, 4]}]}}, "roll of 5"),
        ({"critical": {"body": [{"from": 3, "to": 9}, {"from": 11, "to": 18}]}}, "gap"),
        ({"play": {"load_move": [1]}}, "load_move"),
    ],
)
def test_broken_house_rules_are_refused(house, named, tmp_path):
    (tmp_path / "house.toml").write_text(tomli_w.dumps(house), encoding="utf-8")
    assert named in refusal("table 8m --rules", tmp_path / "house.toml")
