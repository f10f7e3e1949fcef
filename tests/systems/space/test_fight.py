"""What a space fight tells the game master, and keeps from the players."""

import pytest

import rangecard
from rangecard.dice import Needs, TypedDice, roll
from rangecard.systems.space import SYSTEM
from rangecard.systems.turns import Fighter
from tests.support.both_routes import assert_both_routes_agree
from tests.support.hidden_figures import assert_kept

RULES = SYSTEM.rulebook.standard.values
GUN = {"name": "Gun", "damage": "1d3x2000"}
SHIP = {"class": "M4", "skill": 60, "top_speed": 200, "shield": 1000, "hull": 3000, "weapon": [GUN]}


@pytest.mark.parametrize(
    ("secret", "change"),
    [
        ("skill", {"skill": 30}),
        ("skill", {"bonus": [5]}),
        ("weapons", {"weapon": [GUN | {"damage": 5}]}),
        ("class", {"class": "M1"}),
        ("shield", {"shield": 9000}),
        ("hull", {"hull": 9000}),
        ("hull", {"top_speed": 20}),
        ("hull", {"state": {"hull": 300, "speed": 20}}),
    ],
)
def test_a_secret_names_all_that_gives_it_away(secret, change):
    blue, red = (SHIP | {"name": side, "side": side, "position": [x, 0]} for side, x in (("Blue", 0), ("Red", 900)))
    assert_kept("space", None, blue, red, secret, [{}, change])


@pytest.mark.parametrize(
    ("state", "told"),
    [
        ({}, []),
        ({"shield": 0, "hull": 1, "speed": 0}, []),
        ({"shield": 1001}, ["shield_over_full"]),
        ({"hull": 6000, "speed": 201}, ["hull_over_full", "over_top_speed"]),
    ],
)
def test_more_than_a_ship_has_is_doubted(state, told):
    ship = SYSTEM.units.model.read(SHIP | {"name": "Ship"})
    fighter = Fighter(ship, SYSTEM.play.fresh(ship, RULES).but(**state))
    assert [doubt.phrase.id for doubt in SYSTEM.play.doubts(fighter, RULES)] == told


@pytest.mark.parametrize(("way", "needs"), [("under", Needs(45)), ("over", Needs(56, or_more=True))])
def test_the_d100_says_what_it_needs(way, needs):
    attack = rangecard.odds("space", skill=45, range=1500, damage="1d6", rules={"readings": {"roll": way}}).attack
    drawn = roll(attack.outcome, TypedDice([needs.number, 1])).dice
    assert [(die.draw.needs, die.draw.by_target) for die in drawn] == [(needs, False), (None, False)]


@pytest.mark.parametrize(
    ("shot", "way", "command"),
    [
        ({"skill": 135}, "under", "1D100<=100"),
        ({"skill": 0, "bonus": [-10]}, "under", "1D100<=0"),
        ({"skill": 135}, "over", "1D100>=1"),
        ({"skill": 0}, "over", "1D100>=101"),
    ],
)
def test_the_bcdice_command_has_the_same_bounds(shot, way, command):
    attack = rangecard.odds("space", range=1500, rules={"readings": {"roll": way}}, **shot).attack
    assert (attack.bcdice, attack.bcdice_omits) == (command, ())


def test_the_bcdice_command_does_not_know_the_weapons_range():
    attack = SYSTEM.attack(SYSTEM.shot.read({"skill": 50, "range": 1500, "weapon_range": 1000}), RULES)
    assert [message.phrase.id for message in attack.bcdice_omits] == ["out_of_range"]


@pytest.mark.parametrize("rules", [None, {"readings": {"roll": "over", "broken_shield": "stops"}}])
def test_a_fights_exchange_and_its_stored_shot_are_the_same_attack(rules):
    assert_both_routes_agree(SYSTEM.example, rules, rounds=3)
