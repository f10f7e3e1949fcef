"""The odds against two independent routes, and what must hold of any volley."""

from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rangecard
from rangecard.api.setup import set_up
from rangecard.dice import Needs, TypedDice, roll
from rangecard.systems.ground import SYSTEM
from rangecard.systems.ground.model.notation import inches
from tests.support.every_roll import assert_rolls_match_odds
from tests.support.properties import assert_sound

d6 = icepool.d6

SMALL_VOLLEYS = [
    ("forum", {"skill": 3, "shots": 2, "strength": 4, "toughness": 4, "save": "5+", "target_models": 1}),
    ("forum", {"hits": 2, "strength": 9, "armour": 12, "vehicle": "walker"}),
    ("5e", {"skill": 7, "strength": 6, "ap": 4, "quality": "rending", "armour": 11, "cover": "4+"}),
    ("7e", {"gun": ["S4 1 hit", "S8 AP2 1 hit", "S4 1 hit"], "toughness": 4, "wounds": 2, "target_models": 2}),
    ("7e", {"hits": 2, "strength": 8, "armour": 12, "hull_points": 2, "immobilised": True}),
    ("7e", {"hits": 1, "strength": 5, "quality": ["armourbane", "rending"], "armour": 13, "hull_points": 2}),
]


@pytest.mark.parametrize(("rules", "shot"), SMALL_VOLLEYS)
def test_rolling_every_result_gives_the_odds(rules, shot):
    assert_rolls_match_odds(set_up("ground", shot, rules).attack())


def exact(die):
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items() if ways}


def passes(*rolls):
    """1 if each d6 makes its roll."""
    die = icepool.Die([1])
    for needs in rolls:
        die = die * (d6 >= needs).if_else(1, 0)
    return die


def test_mixed_weapons_at_a_squad_agree_with_icepool():
    rifles = 16 @ (passes(3, 5) * (1 - passes(4)))
    cannon = 3 @ (passes(3, 2) * (1 - passes(6)))
    answer = rangecard.odds(
        "ground",
        skill=3,
        models=9,
        range=12,
        gun=["24in S3 Rapid Fire", "1x 36in S6 AP4 Heavy 3"],
        toughness=4,
        save="4+/6++",
        wounds=2,
        target_models=3,
    )
    assert dict(answer.amounts["wounds"]) == exact(rifles + cannon)
    assert dict(answer.amounts["models_lost"]) == exact(((rifles + cannon) // 2).clip(0, 3))


def test_results_that_build_up_agree_with_icepool():
    """A tank with two weapons is wrecked by its fourth weapon or drive result, and explodes on any 6."""
    table = (d6 + 8 > 12).if_else(d6, 0)
    shot = (d6 >= 3).if_else(table, 0).map(lambda roll: icepool.Vector([int(roll in (4, 5)), int(roll == 6)]))
    fates = (7 @ shot).map(lambda counts: "explodes" if counts[1] else "wrecked" if counts[0] >= 4 else "whole")
    chance = rangecard.odds("ground", skill=3, shots=7, strength=8, armour=12, target_weapons=2).chance
    assert (chance["explodes"], chance["wrecked"]) == (exact(fates)["explodes"], exact(fates)["wrecked"])


GUNS = st.fixed_dictionaries(
    {"strength": st.integers(1, 10), "range": st.sampled_from([12, 18, 24])},
    optional={
        "count": st.integers(1, 2),
        "ap": st.integers(1, 6),
        "shots": st.integers(1, 2),
        "type": st.sampled_from(["heavy", "rapid_fire", "assault", "ordnance"]),
        "quality": st.lists(st.sampled_from(["melta", "rending", "twin-linked", "lance", "Odd"]), max_size=2),
    },
)
SQUADS = st.fixed_dictionaries(
    {"toughness": st.integers(1, 8), "wounds": st.integers(1, 3)},
    optional={"save": st.sampled_from(["3+", "5++", "2+/4++"]), "target_models": st.integers(1, 4)},
)
VEHICLES = st.fixed_dictionaries(
    {"armour": st.integers(9, 14), "vehicle": st.sampled_from(["tank", "walker", "light", "structure"])},
    optional={"hull_points": st.integers(1, 3), "target_weapons": st.integers(0, 2)},
)
SHOOTERS = st.fixed_dictionaries(
    {"skill": st.integers(0, 10), "gun": st.lists(GUNS, min_size=1, max_size=2), "range": st.integers(0, 26)},
    optional={
        "move": st.sampled_from(["stand", "walk", "run"]),
        "models": st.integers(1, 3),
        "bonus": st.lists(st.integers(-3, 3).map(str), max_size=2),
    },
)
RULES = st.sampled_from(["forum", "5e", "7e"])


@given(RULES, SHOOTERS, SQUADS | VEHICLES)
def test_any_volley_is_sound(rules, shooter, target):
    chance = assert_sound("ground", rules=rules, **shooter, **target).chance
    if "armour" in target:
        assert chance["destroyed"] == chance["wrecked"] + chance["explodes"]
        assert chance["penetrate"] <= chance["hit"]
    else:
        assert chance.get("destroyed", 0) <= chance["kill"] <= chance["wound"] <= chance["hit"]


@given(RULES, SHOOTERS, st.sampled_from([{"toughness": 4}, {"armour": 12}]))
def test_the_answer_is_the_same_between_two_range_edges(rules, shooter, target):
    setup = set_up("ground", shooter | target, rules)
    edges = [inches(edge) for edge in SYSTEM.choices.range_edges(setup.shot, setup.ruleset.values)]
    for near, far in zip([0, *edges], edges, strict=False):
        ranges = (near + Fraction(1, 100), far - Fraction(1, 100))
        first, last = (rangecard.odds("ground", rules=rules, **shooter | target | {"range": at}) for at in ranges)
        assert first.chance == last.chance


def test_walking_into_half_range_is_an_option():
    setup = set_up("ground", {"skill": 3, "range": 15, "weapon_range": 24, "type": "rapid_fire"})
    options = SYSTEM.choices.options(setup.shot, setup.ruleset.values)
    assert [(each.shot.move, inches(each.shot.range)) for each in options] == [
        ("stand", 15),
        ("walk", 15),
        ("walk", 12),
    ]


@pytest.mark.parametrize(
    ("shot", "faces", "needs"),
    [
        (
            {"quality": "twin-linked", "strength": 3, "toughness": 4, "save": "3+"},
            [1, 4, 5, 1],
            [(4, False), (4, False), (5, False), (3, True)],
        ),
        ({"quality": "rending", "strength": 1, "toughness": 8}, [4, 6], [(4, False), (6, False)]),
        (
            {"strength": 8, "armour": 12, "cover": "4+"},
            [4, 5, 1, 1],
            [(4, False), (5, False), (4, True), (None, False)],
        ),
        ({"quality": "rending", "strength": 6, "armour": 13}, [4, 1], [(4, False), (8, False)]),
    ],
)
def test_each_die_says_what_it_needs_and_whether_the_target_rolls_it(shot, faces, needs):
    drawn = roll(set_up("ground", {"skill": 3, **shot}, "7e").attack().outcome, TypedDice(faces)).dice
    expected = [(number and Needs(number, or_more=True), by_target) for number, by_target in needs]
    assert [(die.draw.needs, die.draw.by_target) for die in drawn] == expected


@pytest.mark.parametrize(
    ("shot", "command", "omits"),
    [
        ({"skill": 5, "models": 200}, "200B6>=2", []),
        ({"skill": 5, "models": 250}, "200B6+50B6>=2", []),
        ({"skill": 3, "models": 200, "shots": 2}, "200B6+200B6>=4", []),
        ({"skill": 3, "bonus": [5]}, "1B6>=2", []),
        ({"skill": 3, "quality": "twin-linked"}, "1B6>=4", ["bcdice_no_reroll"]),
        ({"skill": 7}, "1B6>=2", ["bcdice_no_reroll"]),
        ({"skill": 3, "mounted": True, "gun": ["S3", "S4"]}, None, ["bcdice_one_weapon"]),
        ({"hits": 2}, None, ["no_roll_needed"]),
    ],
)
def test_the_bcdice_command_agrees_or_says_what_it_leaves_out(shot, command, omits):
    attack = set_up("ground", shot, "7e").attack()
    assert (attack.bcdice, [message.phrase.id for message in attack.bcdice_omits]) == (command, omits)
