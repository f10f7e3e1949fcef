"""Shots for the tests of cards and advice. A system's first shot knows enough of its target for every goal."""

import rangecard
from rangecard.systems.registry import find_system

SHIP = {"skill": 60, "range": "1 km", "damage": "3d6", "target_hull": 12, "target_shield": 2}
RIFLE = {"skill": 13, "range": "20 yd", "acc": 3, "rof": 3, "rcl": 2, "damage": "2d+1 pi", "dr": 2, "hp": 10, "ht": 10}
SQUAD = {"skill": 4, "range": "15 in", "models": 3, "strength": 4, "toughness": 4, "save": "4+", "target_models": 2}
TANK_HUNTER = {"skill": 4, "strength": 8, "ap": 1, "armour": 14, "quality": "melta", "weapon_range": "13 in"}
LASGUN = {"skill": 40, "range": "60 m", "weapon_range": "100 m", "rof": "S/3/-", "damage": "1d10+3 E", "wounds": 8}

SHOTS = [
    ("space", SHIP | {"projectile_speed": 700, "weapon_range": "4500 m"}),
    ("space", SHIP | {"projectile_speed": "900 ft/s", "weapon_range": "1 mi"}),
    ("space", SHIP | {"projectile_speed": 500, "weapon_range": 2000, "rules": {"readings": {"range_edge": "nearer"}}}),
    ("gurps", RIFLE | {"weapon_range": "25/120", "dodge": 8}),
    ("gurps", RIFLE | {"weapon_range": "40m/300m", "range": "10 m", "speed": "4 m/s", "aim": 1}),
    ("gurps", RIFLE | {"weapon_range": "40/125", "height": "-9 yd", "laser": True}),
    ("gurps", RIFLE | {"weapon_range": "40/125", "height": "12 yd"}),
    ("gurps", {"skill": 12, "shots": "1x9", "rcl": 1, "damage": "1d+1 pi", "weapon_range": "50/125"}),
    ("gurps", {"skill": 11, "range": "5 m"}),
    ("ground", SQUAD | {"type": "rapid_fire", "weapon_range": "24 in"}),
    ("ground", TANK_HUNTER | {"rules": "5e"}),
    ("d100", LASGUN | {"armour": 2, "toughness_bonus": 3}),
    ("d100", LASGUN | {"weapon_range": "30 m", "quality": "scatter", "mode": "semi"}),
]
SWEEPS = {
    "space": ["skill=30..70:20", "target-move"],
    "gurps": ["skill=5..17:4", "dr=0,4,9"],
    "ground": ["strength=2..6:2", "move"],
    "d100": ["skill=20..60:20", "armour=0..6:3"],
}


def roster(system):
    """The flags that set the best-armed unit of a system's example on another, and its weapons' names."""
    game = find_system(system)
    units = rangecard.sheet(game.example).units
    shooter = max(units, key=lambda unit: len(game.units.weapons(unit)))
    target = next(unit for unit in units if unit is not shooter)
    files = {"sheet": game.example, "unit": shooter.name, "target_unit": target.name}
    shots = (rangecard.odds(system, **files, weapon=weapon, range=10) for weapon in game.units.weapons(shooter))
    return files, [shot.data()["weapon"] for shot in shots]
