"""How a sweep is read."""

import pytest

from rangecard.api.cards import card
from rangecard.api.output import to_json
from tests.support.command_line import refusal

SHOT = {"skill": 50, "range": "1 km"}


def swept(sweep, **more):
    return [row["value"] for row in card("space", sweep=sweep, **SHOT | more)["rows"]]


@pytest.mark.parametrize(
    ("sweep", "values"),
    [
        ("skill=6..9", [6, 7, 8, 9]),
        ("skill=0..7:3", [0, 3, 6]),
        ("skill=9..5:2", [9, 7, 5]),
        ("skill=3,10..12,40", [3, 10, 11, 12, 40]),
        ("Skill = 5", [5]),
        ("ｓｋｉｌｌ＝６〜８", [6, 7, 8]),
        ("range=10m,50m", ["10 m", "50 m"]),
        ("range=100,200,300", ["100 m", "200 m", "300 m"]),
        ("range=1,5km;2,000m", ["1.5 km", "2000 m"]),
        ("range=500m..1km:250m", ["500 m", "750 m", "1000 m"]),
        ("range=1..2km:0.5", ["1 km", "1.5 km", "2 km"]),
        ("target-speed=36..72km/h:10m/s", ["36 km/h", "72 km/h"]),
        ("damage=1d..3d", ["1d6", "2d6", "3d6"]),
        ("move", ["normal", "evade", "emergency"]),
        ("beam", [False, True]),
        ("terrain", ["open", "gas", "asteroids"]),
        ({"skill": range(4, 7)}, [4, 5, 6]),
        ({"target_move": None}, ["normal", "evade", "emergency"]),
    ],
)
def test_values(sweep, values):
    assert swept(sweep) == values


def test_a_swept_bonus_comes_on_top_of_the_others():
    plain = card("space", sweep="skill=50", range="1 km")["rows"][0]["cells"][0]["target"]
    rows = card("space", sweep="bonus=-5..5:5", bonus=["Scope=+2"], **SHOT)["rows"]
    assert [row["cells"][0]["target"] - plain for row in rows] == [-3, 2, 7]


def test_range_is_swept_too_unless_it_is_given():
    def names(**shot):
        return [sweep["name"] for sweep in card("space", sweep="skill=40,50", **shot)["sweeps"]]

    assert names() == ["range", "skill"]
    assert names(range=100) == ["skill"]


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--sweep skil=1..3", "Did you mean “skill”"),
        ("--sweep skill", "skill=6..12"),
        ("--sweep skill=", "skill=6..12"),
        ("--sweep skill=1..", "not a run"),
        ("--sweep skill=a..b", "not a run"),
        ("--sweep skill=1..9:0", "more than 0"),
        ("--sweep skill=1.5,2", "not a whole number"),
        ("--sweep skill=999..1001", "The most is 1000"),
        ("--sweep range=1,5km", "semicolons"),
        ("--sweep range=1,000", "semicolons"),
        ("--sweep range=1..999999999999:1", "Cells in a range card"),
        ("--sweep skill=1..100 --sweep speed=1..100", "Cells in a range card"),
        ("--sweep move --sweep beam --sweep terrain", "one flag or two"),
        ("--sweep move --sweep move", "twice"),
        ("--sweep range=50km..60km", "stops at 6000 m"),
    ],
)
def test_a_sweep_that_cannot_be_used(flags, said):
    error = refusal(f"card space --skill 50 --range 1km {flags}")
    assert "--sweep" in error
    assert said in error


def test_a_suggested_value_is_labelled_with_its_name():
    rows = to_json(card("space", sweep="terrain", **SHOT))["rows"]
    assert [row["label"] for row in rows] == ["open space", "gas cloud", "asteroid field"]
