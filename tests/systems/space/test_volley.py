from fractions import Fraction
from pathlib import Path

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rangecard
from tests.support.cases import cases_in, check
from tests.support.every_roll import assert_rolls_match_odds
from tests.support.properties import assert_sound

CLASSES = st.sampled_from(["M5", "M4", "M3", "M6", "M7", "M1"])
MOVES = st.sampled_from(["normal", "evade", "emergency"])
READINGS = st.fixed_dictionaries(
    {
        "roll": st.sampled_from(["under", "over"]),
        "terrain_points": st.sampled_from(["before_factors", "after_factors", "as_factor"]),
        "rounding": st.sampled_from(["down", "nearest"]),
    }
)
SHOTS = st.fixed_dictionaries(
    {"skill": st.integers(0, 130), "range": st.integers(0, 7000), "rules": READINGS.map(lambda r: {"readings": r})},
    optional={
        "class": CLASSES,
        "target_class": CLASSES,
        "speed": st.integers(0, 400),
        "target_speed": st.integers(0, 400),
        "projectile_speed": st.integers(1, 1500),
        "move": MOVES,
        "target_move": MOVES,
        "terrain": st.sampled_from(["open", "gas", "asteroids"]),
        "bonus": st.lists(st.integers(-30, 30), max_size=3),
        "damage": st.sampled_from(["500", "2d6x90", "1d6-3"]),
        "hull_damage": st.sampled_from(["40", "1d4x50"]),
        "target_shield": st.integers(0, 900),
        "target_hull": st.integers(1, 900),
    },
)


@cases_in(Path(__file__).with_name("cases.toml"))
def test_rules(case, tmp_path):
    check(case, tmp_path)


@given(SHOTS)
def test_lines_add_up_and_odds_sum_to_one(shot):
    assert_sound("space", **shot)


@pytest.mark.parametrize("weapon", [{"damage": "2d3x100"}, {"damage": "1d4x200", "hull_damage": "1d3x90"}])
def test_rolling_every_result_gives_the_odds(weapon):
    assert_rolls_match_odds(
        rangecard.odds("space", skill=7, range=1500, target_shield=300, target_hull=200, **weapon).attack
    )


def test_icepool_agrees():
    def lost(roll, against_shield, against_hull):
        through = Fraction(max(0, against_shield - 700), against_shield) * against_hull // 1
        return (min(700, against_shield) + min(150, through)) * (roll <= 45)

    expected = icepool.map(lost, icepool.d100, (2 @ icepool.d6) * 90, icepool.d10 * 50)
    shot = {"skill": 45, "range": 1500, "damage": "2d6x90", "hull_damage": "d10x50"}
    damage = rangecard.odds("space", **shot, target_shield=700, target_hull=150).damage
    assert dict(damage) == {outcome: expected.probability(outcome) for outcome in expected}


@pytest.mark.parametrize(
    ("weapon", "piercing", "readings"),
    [
        ({"damage": "1d3x100"}, True, []),
        ({"damage": "1d4x100"}, True, ["broken_shield"]),
        ({"damage": 400, "pierces_shields": True}, True, ["shield_piercing"]),
        ({"damage": 400, "pierces_shields": True}, False, ["shield_piercing", "broken_shield"]),
    ],
)
def test_a_reading_of_damage_is_listed_where_it_can_bear_on_a_hit(weapon, piercing, readings):
    rules = {"readings": {"shield_piercing": piercing}}
    attack = rangecard.odds("space", skill=50, range=1500, target_shield=300, rules=rules, **weapon).attack
    assert attack.readings == tuple(f"readings.{name}" for name in ("roll", *readings))
