"""A small fight of each system. Ash and Birch are Blue, Cedar and Dale are Red, and all last for several rounds."""

from tests.support.ships import CANNON, ship

NAMES = {"Ash": "Blue", "Birch": "Blue", "Cedar": "Red", "Dale": "Red"}
PISTOL = {"name": "Pistol", "damage": "1d+1 pi", "acc": 2, "range": "150/1500", "rof": 3, "shots": "60(3)", "rcl": 2}
GRENADE = {"name": "Grenade", "damage": "2d cr ex", "range": "40", "rof": 1, "shots": "20(3)"}
LASGUN = {"name": "Lasgun", "class": "basic", "range": 100, "rof": "S/3/-", "damage": "1d10+1 E", "clip": 60}
RIFLE = {"name": "Rifle", "range": 24, "strength": 4, "shots": 1}


def gunman(name, side, x, **changes):
    """The two pairs stand a yard apart, out of each other's line of fire."""
    figures = {"skill": 17, "hp": 20, "ht": 14, "will": 10, "basic_speed": 7 - x / 4, "weapon": [PISTOL, GRENADE]}
    return {"name": name, "side": side, "position": [x, x % 2], **figures, **changes}


def acolyte(name, side, x, **changes):
    figures = {
        "characteristics": {"BS": 60, "S": 40, "T": 30, "Ag": 50, "WP": 40},
        "wounds": 40,
        "skills": {"Dodge": "I"},
        "weapon": [LASGUN],
        "grenades": {"frag": 9},
        "state": {"initiative": [99 - x]},
    }
    return {"name": name, "side": side, "position": [x, 0], **figures, **changes}


def squad(name, side, x, **changes):
    figures = {"models": 2, "skill": 4, "toughness": 4, "wounds": 6, "save": "4+", "weapon": [RIFLE]}
    return {"name": name, "side": side, "position": [x, 0], **figures, **changes}


def fighter(name, side, x, **changes):
    return ship(name, side, x * 100, **{"hull": 900, "weapon": [CANNON | {"damage": "2d20"}], **changes})


UNITS = {"gurps": gunman, "d100": acolyte, "ground": squad, "space": fighter}


def party(system, **changes):
    """Each stands to fire at the enemy opposite. A keyword changes the unit of that name."""
    targets = dict(zip(NAMES, ("Cedar", "Dale", "Ash", "Birch"), strict=True))
    units = [
        UNITS[system](name, side, x, **{"order": {"at": targets[name]}, **changes.get(name, {})})
        for (name, side), x in zip(NAMES.items(), (0, 1, 8, 9), strict=True)
    ]
    return {"system": system, "unit": units}
