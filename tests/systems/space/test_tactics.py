"""When a simple pilot closes."""

import pytest

from rangecard.systems.space import SYSTEM
from rangecard.systems.turns import Between, Fighter


@pytest.mark.parametrize(
    ("skill", "weapon", "range", "setting", "closes"),
    [
        (60, {"range": 1000}, 1000, {}, False),
        (60, {"range": 1000}, 1001, {}, True),
        (60, {"range": 1000, "damage": None}, 1001, {}, True),
        (60, {"range": 1000, "damage": 0}, 1001, {}, False),
        (60, {"range": 1000}, 1001, {"beyond_range": "allowed"}, False),
        # 75% at point-blank range. Six seconds of flight leave 40%, and seven 35%.
        (60, {"projectile_speed": 200}, 1200, {}, False),
        (60, {"projectile_speed": 200}, 1201, {}, True),
        (60, {"projectile_speed": 200}, 90_000, {}, True),
        (60, {"beam": True}, 90_000, {}, False),
        (0, {"range": 1000, "bonus": [-50]}, 5000, {}, False),
    ],
)
def test_a_ship_closes_while_that_would_double_a_weapons_damage(skill, weapon, range, setting, closes):
    rules = SYSTEM.rulebook.load({"readings": setting}).values
    gun = {"name": "Gun", "damage": "2d6"} | weapon
    ship = SYSTEM.units.model.read({"name": "Ship", "skill": skill, "top_speed": 100, "hull": 50, "weapon": [gun]})
    fighter = Fighter(ship, SYSTEM.play.fresh(ship, rules))
    assert SYSTEM.play.tactic(fighter, fighter, Between(range, range), rules).get("toward", False) == closes
