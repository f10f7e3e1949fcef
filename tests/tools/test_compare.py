"""This checkout answers as the release did, and the comparison would notice if it did not."""

import shutil
import subprocess
import sys
from functools import cache

import pytest

import rangecard
from tools import release
from tools.compare import corrections, recordings
from tools.compare.calls import call
from tools.compare.cases import KINDS, SYSTEMS
from tools.compare.differences import Case, Correction, Difference, findings
from tools.compare.values import MISSING, promised, unequal


@cache
def recorded():
    return recordings.read(recordings.SLICE)


def batch(system, kind):
    return [case for case in recorded() if case.name.startswith(f"{system}/{kind}/")]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("system", SYSTEMS)
def test_the_answers_are_those_of_the_release(system, kind):
    cases = batch(system, kind)
    assert len(cases) == KINDS[kind].in_slice
    found = (finding for case in cases for finding in findings(case, corrections.CORRECTIONS))
    unlisted = [f"{difference.case}, {difference}" for difference, correction in found if not correction]
    assert unlisted == [], "See one with: python -m tools.compare --case NAME"


def test_users_read_the_same_list():
    assert corrections.PAGE.read_text(encoding="utf-8") == corrections.page(), "python -m tools.compare.corrections"


def test_a_changed_rule_is_noticed_in_shots_and_in_fights(tmp_path):
    package = shutil.copytree(rangecard.__path__[0], tmp_path / "src" / "rangecard")
    (rules,) = (package / "systems" / "space").rglob("rules.toml")
    text = rules.read_text(encoding="utf-8")
    assert "evade = -5" in text
    rules.write_text(text.replace("evade = -5", "evade = -6"), encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-m", "tools.compare", "--recorded", "--system=space", "--kind=shots", "--kind=fights"],
        env=release.environment(tmp_path) | {"PYTHONIOENCODING": "utf-8"},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 1
    assert "--case space/shots/slice/" in done.stdout
    assert "--case space/fights/slice/" in done.stdout


@pytest.mark.parametrize(
    ("released", "now", "differences"),
    [
        ({"target": 9}, {"target": 9, "new": 1}, []),
        ({"target": 9, "remarks": ["a"], "salt": "00"}, {"target": 9, "remarks": [], "salt": "ff"}, []),
        ({"forbidden": "Too far."}, {"forbidden": "Out of range."}, []),
        ({"events": [{"kind": "told", "text": "Ash moves."}]}, {"events": []}, []),
        ({"forbidden": "Too far."}, {"forbidden": None}, [("forbidden", "(a reason)", None)]),
        ({"winner": None}, {}, [("winner", None, MISSING)]),
        ({"jam": False}, {"jam": 0}, [("jam", False, 0)]),
        ({"armour": {"head": 2}}, {"armour": {"head": 3}}, [("armour.head", 2, 3)]),
        ({"dice": [{"total": 3}]}, {"dice": [{"total": 4}]}, [("dice.0.total", 3, 4)]),
        ({"faces": [1]}, {"faces": [1, 2]}, [("faces", [1], [1, 2])]),
        ({"value": 1e-30}, {"value": 2e-30}, [("value", 1e-30, 2e-30)]),
    ],
)
def test_what_counts_as_a_difference(released, now, differences):
    assert list(unequal(promised(released), promised(now))) == differences


SHOT = call("odds", "space", skill=60, range=1500)
FAR = call("odds", "space", skill=60, range="far")


@pytest.mark.parametrize(
    ("asked", "released", "paths"),
    [
        (FAR, {"refused": "Malformed", "field": "range", "message": "Other words."}, []),
        (FAR, {"refused": "Forbidden", "field": "skill"}, ["refused", "field"]),
        (FAR, {"target": 60}, ["refused"]),
        (SHOT, {"refused": "Malformed", "field": "range"}, ["refused"]),
        (call("odds"), {"target": 60}, ["crashed"]),
    ],
)
def test_a_refusal_is_compared_by_its_kind_and_field(asked, released, paths):
    assert [found.difference.path for found in findings(Case("space/shots", [asked], [released]), [])] == paths


@pytest.mark.parametrize(("changes_play", "expected"), [(False, [True, False]), (True, [True])])
def test_a_correction_explains_only_what_it_matches(changes_play, expected):
    case = Case("space/shots", [SHOT, SHOT], [{"target": 61}, {"rules": "other"}])
    correction = Correction("Targets are lower.", lambda found: found.at("target"), changes_play)
    assert [found.correction is correction for found in findings(case, [correction])] == expected


@pytest.mark.parametrize(
    ("pattern", "matches"),
    [("shots.*.odds.hit", True), ("**.hit", True), ("shots.**", True), ("shots.*", False), ("**.odds", False)],
)
def test_a_pattern_matches_a_whole_path(pattern, matches):
    assert Difference("space/shots", [SHOT], "shots.0.odds.hit", 1, 2, {}, {}).at(pattern) == matches


def test_a_matcher_can_read_the_nearest_value_around_the_path():
    answer = {"at": "all", "round": 2, "shots": [{"at": "Ash"}, {"at": "Elm", "odds": {}}]}
    found = Difference("space/fights", [SHOT], "shots.1.odds.hit", 1, MISSING, {}, answer)
    assert [found.beside(key) for key in ("at", "round", "absent")] == ["Elm", 2, None]
