"""The exact odds, against routes that share no working with them."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import rangecard
from rangecard.api.setup import set_up
from rangecard.core.measures import Length
from rangecard.systems.d100 import SYSTEM
from rangecard.systems.d100.model.names import MODES, QUALITIES
from tests.support.every_roll import assert_rolls_match_odds
from tests.support.properties import assert_sound

NORMAL_RANGE = {"range": 60, "weapon_range": 100}
RULES = SYSTEM.rulebook.standard.values

SMALL_SHOTS = {
    "a burst with the swap, armour by location and deaths": {
        "skill": 31,
        "rof": "S/2/-",
        "mode": "semi",
        "damage": "1d3+7 X",
        "armour": "body 2, arms 1",
        "wounds": 9,
        "toughness_bonus": 1,
    },
    "a dodge": {"skill": 13, "rof": "-/-/2", "bonus": -1, "damage": "1d2", "dodge": 30},
    "Righteous Fury with Tearing": {"skill": 15, "damage": "1d4", "quality": ["Tearing", "Vengeful (4)"], "armour": 3},
    "Accurate dice": {"skill": 1, "aim": "half", "damage": "1d2", "quality": "Accurate"},
    "a test against death": {"skill": 1, "damage": "18 I", "wounds": 9, "toughness": 9},
    "Corrosive": {"skill": 5, "damage": "1d2", "quality": "Corrosive", "armour": "body 6", "wounds": 1},
    "a rerolled shot": {"skill": 5, "fate": "reroll", "quality": "Overheats"},
    "a stunning hit": {"skill": 1, "damage": 9, "quality": "Shocking", "toughness": 40},
    "a spray": {"skill": 1, "damage": "1d10", "quality": "Spray", "other": ["2m, armour 5"], "wounds": 3},
    "suppressing fire": {"skill": 45, "rof": "S/2/-", "mode": "suppress_semi", "crowd": 2, "damage": "1d2"},
    "a bystander who dodges a burst": {
        "skill": 1,
        "rof": "-/-/2",
        "bonus": 19,
        "quality": "Blast (1)",
        "other": ["1m left, Dodge 10", "1m far"],
    },
    "a blast that scatters": {"skill": 1, "quality": "Blast (2)", "other": ["3m left"]},
}


@pytest.mark.parametrize("shot", SMALL_SHOTS.values(), ids=SMALL_SHOTS)
def test_rolling_every_result_gives_the_odds(shot):
    assert_rolls_match_odds(set_up("d100", NORMAL_RANGE | shot).attack())


def test_a_storm_and_tearing_burst_agrees_with_icepool():
    icepool = pytest.importorskip("icepool")
    kept = icepool.d10.highest(2, 1)
    armour = {"head": 0, "arm": 9, "body": 5, "leg": 5}
    later = {"head": "head arm body", "arm": "arm body head", "body": "body arm head", "leg": "leg body arm"}

    def taken(die, natural, part):
        return max(0, die + 2 - max(0, armour[part] - 1) - 4) or int(natural == 10)

    def step(state, natural, part, degrees):
        total, lowest, gain = state
        if natural < min(lowest, degrees):
            lowest, gain = natural, taken(degrees, natural, part) - taken(natural, natural, part)
        return total + taken(natural, natural, part), lowest, gain

    def burst(degrees, first, dodge):
        removed = 1 + 4 - dodge if dodge <= 4 else 0
        state = icepool.Die([(0, 11, 0)])
        for part in [first, *later[first].split()][: max(0, min(2 * degrees, 4) - removed)]:
            state = icepool.map(step, state, kept, part, degrees, star=False)
        return state.map(lambda total, _, gain: total + gain, star=True)

    def attack_roll(roll):
        swapped = int(f"{roll:02}"[::-1])
        first = "head" if swapped <= 10 else "arm" if swapped <= 30 else "body" if swapped <= 70 else "leg"
        return (1 + 4 - roll // 10, first) if roll <= 47 else (0, "body")

    tens_of_a_dodge = icepool.d100.map(lambda roll: roll // 10 if roll <= 42 else 9)
    damage = icepool.map(
        lambda hit, dodge: burst(*hit, dodge), icepool.d100.map(attack_roll), tens_of_a_dodge, star=False
    )
    answer = rangecard.odds(
        "d100",
        **NORMAL_RANGE,
        skill=57,
        rof="-/-/4",
        damage="1d10+2 X",
        pen=1,
        quality=["Storm", "Tearing"],
        armour="arms 9, body 5, legs 5",
        toughness_bonus=4,
        dodge=42,
    )
    assert dict(answer.damage) == {
        total: Fraction(ways, damage.denominator()) for total, ways in damage.items() if ways
    }


def test_death_depends_on_where_the_hit_that_passes_the_level_falls():
    """Hits of 4 against 10 Wounds: the fourth makes level 6, which kills only in the head, and the fifth 10."""
    fourth = {"head": "body", "arm": "head", "body": "head", "leg": "arm"}
    outcomes = Counter()
    for roll in range(1, 65):
        swapped, hits = int(f"{roll:02}"[::-1]), 1 + 6 - roll // 10
        first = "head" if swapped <= 10 else "arm" if swapped <= 30 else "body" if swapped <= 70 else "leg"
        outcomes[hits >= 5 or (hits == 4 and fourth[first] == "head")] += 1
    answer = rangecard.odds("d100", **NORMAL_RANGE, skill=74, rof="-/-/10", damage="4 X", wounds=10)
    assert answer.chance["dead"] == Fraction(outcomes[True], 100)


def test_a_target_that_no_burst_could_kill_has_no_states_to_follow():
    answer = rangecard.odds("d100", **NORMAL_RANGE, skill=90, rof="-/-/10", damage="2d10+9 E", wounds=1000)
    assert answer.chance["dead"] == answer.chance["critical"] == 0


SHOTS = st.fixed_dictionaries(
    {"skill": st.integers(0, 90), "range": st.integers(0, 200), "rof": st.sampled_from(["S/2/3", "S/-/-", "-/-/4"])},
    optional={
        "weapon_range": st.integers(5, 150),
        "mode": st.sampled_from(list(MODES)),
        "aim": st.sampled_from(["half", "full"]),
        "damage": st.sampled_from(["1d10+3 E", "1d5 R", "1d10-2 X", "4"]),
        "pen": st.integers(0, 6),
        "quality": st.lists(st.sampled_from([f"{id} (2)" for id in QUALITIES.terms]), max_size=4),
        "craftsmanship": st.sampled_from(["poor", "good", "best"]),
        "ammo": st.integers(0, 5),
        "fate": st.sampled_from(["reroll", "bonus", "degree"]),
        "size": st.integers(1, 10),
        "light": st.just(["darkness", "fog"]),
        "bonus": st.lists(st.integers(-50, 50), max_size=2),
        "armour": st.sampled_from([3, "body 5, head 1"]),
        "cover": st.just("planks"),
        "dodge": st.integers(0, 70),
        "toughness": st.integers(10, 50),
        "agility": st.integers(10, 50),
        "wounds": st.integers(1, 8),
        "other": st.sampled_from([["1m far"], ["1m left, Dodge 30"]]),
        "crowd": st.integers(0, 2),
    },
)


@given(SHOTS)
def test_any_shot_adds_up(shot):
    answer = assert_sound("d100", **shot)
    assert answer.chance.get("dead", 0) <= answer.chance.get("critical", 0) <= answer.chance.get("damaged", 0)
    assert answer.chance.get("damaged", 0) <= answer.chance["lands"]


@given(SHOTS, st.integers())
def test_any_roll_is_one_that_the_odds_allow(shot, seed):
    answer = rangecard.odds("d100", **shot)
    assume(not answer.forbidden)
    result = rangecard.roll("d100", seed=seed, **shot).result
    assert result["hits"] in answer.hits
    assert answer.damage is None or result["damage"] in answer.damage


@settings(max_examples=25)
@given(SHOTS)
def test_the_answer_changes_only_at_a_range_edge(shot):
    shot = SYSTEM.shot.read({key: value for key, value in shot.items() if key not in ("other", "wounds", "damage")})
    edges = [Fraction(0), *(edge.metres for edge in SYSTEM.choices.range_edges(shot, RULES))]
    for near, far in pairwise(edges):
        ranges = (near + (far - near) / 50, far - (far - near) / 50)
        attacks = [SYSTEM.attack(shot.but(range=Length(metres, "m")), RULES) for metres in ranges]
        assert len({(attack.target, attack.chance(attack.questions[1])) for attack in attacks}) == 1


def test_options_cost_turns_and_rounds():
    shot = SYSTEM.shot.read(NORMAL_RANGE | {"skill": 40, "rof": "S/3/-", "quality": ["Maximal"]})
    costs = {
        (option.shot.mode, option.shot.location, option.shot.aim, option.shot.maximal): (
            option.turns,
            option.ammunition,
        )
        for option in SYSTEM.choices.options(shot, RULES)
    }
    assert costs["single", None, "half", False] == (1, 1)
    assert costs["semi", None, "full", False] == (2, 3)
    assert costs["single", "head", "none", False] == (1, 1)
    assert costs["single", "head", "half", False] == (2, 1)
    assert costs["semi", None, "none", True] == (2, 9)
    assert {mode for mode, *_ in costs} == {"single", "semi", "suppress_semi"}
