"""What a simple player does when melee or a power is to be had."""

import pytest

import rangecard
from rangecard.systems.d100 import SYSTEM
from rangecard.systems.turns import Between, Fighter
from tests.systems.d100.fight.table import AUTOGUN, PISTOL, SCORES

PLAY, RULES = SYSTEM.play, SYSTEM.rulebook.standard.values
SWORD = {"name": "Sword", "damage": "1d10+4 R"}
SWORDSMAN = {"weapon": [SWORD]}
GUNMAN = {"weapon": [AUTOGUN]}


def unit(name, figures):
    return {"name": name, "characteristics": SCORES | {"WS": 40}, "wounds": 12} | figures


def fighter(figures):
    character = SYSTEM.units.model.read(unit("Somebody", figures))
    return Fighter(character, PLAY.fresh(character, RULES))


@pytest.mark.parametrize(
    ("me", "enemy", "metres", "wanted"),
    [
        (SWORDSMAN, GUNMAN, 40, {"toward": True, "action": ("run",)}),
        (SWORDSMAN, GUNMAN, 14, {"mode": "charge"}),
        (SWORDSMAN, GUNMAN, 4, {"mode": "single", "aim": None}),
        (SWORDSMAN, GUNMAN, 1, {"mode": "single", "aim": "half"}),
        (SWORDSMAN | {"talents": ["Lightning Attack"]}, GUNMAN, 1, {"mode": "lightning"}),
        ({"weapon": [PISTOL, SWORD]}, GUNMAN, 25, {"weapon": ("Pistol",), "toward": True}),
        (GUNMAN, SWORDSMAN, 40, {"aim": "half", "away": None}),
        (GUNMAN, SWORDSMAN, 15, {"weapon": ("Autogun",), "away": True}),
        ({"weapon": [AUTOGUN, PISTOL | {"damage": "3d10 X"}]}, SWORDSMAN, 1, {"weapon": ("Pistol",)}),
        (GUNMAN, GUNMAN, 1, {"weapon": ("Autogun",), "away": True}),
        (
            {"weapon": [PISTOL], "psy_rating": 3, "power": [{"name": "Smite", "damage": "4d10 E"}]},
            GUNMAN,
            20,
            {"power": "Smite"},
        ),
    ],
)
def test_the_attack_that_is_worth_most(me, enemy, metres, wanted):
    orders = PLAY.tactic(fighter(me), fighter(enemy), Between(metres, metres), RULES)
    assert {key: orders.get(key) for key in wanted} == wanted


@pytest.mark.parametrize("placing", [[{"position": [0, 0]}, {"position": [30, 0]}], [{}, {}]], ids=["map", "ranges"])
def test_a_swordsman_reaches_a_gunman_in_a_duel(placing):
    sides = {"Sword": SWORDSMAN | {"armour": 20}, "Gun": GUNMAN}
    units = [
        unit(name, figures | place | {"side": name})
        for (name, figures), place in zip(sides.items(), placing, strict=True)
    ]
    roster = {"system": "d100", "unit": units} | ({} if placing[0] else {"range": "30 m"})
    duel = rangecard.to_json(rangecard.duel(roster, battles=20, seed=1, cores=1))
    assert duel["wins"]["Sword"]["value"] == 1
    assert "stay where" not in str(duel)
