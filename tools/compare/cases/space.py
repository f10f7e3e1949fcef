"""What can be typed for space combat."""

from typing import Any

from tools.compare.cases.picking import BONUS, ON, Picker

NAME = "space"
EXAMPLE = None
SAMPLES = ["src/rangecard/systems/space/example.toml"]
COMMANDS: list[Any] = []

CLASSES = ["M5", "M4", "M3", "M3+", "M6", "M7", "M8", "M1", "M2", "М4"]
MOVES = ["normal", "evade", "emergency"]
TERRAINS = ["open", "gas", "asteroids"]
SPEEDS = [0, 50, 100, 100.4, 150, 150.5, 200, 201, 250, "346 m/s", "540 km/h"]
PROJECTILES = [100, 300, 431, 500, 1000, 1162, "2 km/s"]
DAMAGE = [5, 12, 30, "2d6", "3d6", "1d10+4", "2d4x3"]
RANGES = [200, 300, "800 m", 1000, "1.5 km", 2000]

READINGS = {
    "roll": "over",
    "speed_difference": "target_minus_shooter",
    "fractional_speed": ["nearest", "inward"],
    "range_edge": "farther",
    "projectile_edge": "worse",
    "beam": [0, 10],
    "terrain_points": ["after_factors", "as_factor"],
    "rounding": "nearest",
    "least_sum": [-20, 10],
    "floor": 5,
    "ceiling": 95,
    "beyond_range": "allowed",
    "broken_shield": "stops",
    "shield_piercing": False,
}
SETTINGS = {
    "readings": READINGS,
    "movement": {"evade": -10},
    "classes": {"ranks": {"TL": 4}},
    "play": {"round_seconds": [1, 3], "recharge": 2, "speed_falls_with_hull": False},
}

SHOT = {
    "class": CLASSES,
    "target_class": [*CLASSES, "TL"],
    "speed": SPEEDS,
    "target_speed": SPEEDS,
    "move": MOVES,
    "target_move": MOVES,
    "terrain": TERRAINS,
    "damage": DAMAGE,
    "target_shield": [0, 4, 10, 40],
    "target_hull": [3, 10, 25],
}
RARE = {
    "bonus": BONUS,
    "weapon_range": [1000, 2000, "5 km"],
    "hull_damage": [3, 20, "1d6"],
    "pierces_shields": ON,
    "target_full_hull": [25, 60],
    "target_top_speed": [250, 400],
    "target_skill": [30, 70],
    "target_projectile_speed": PROJECTILES,
}
CORNERS = [
    {"beam": None, "projectile_speed": None},
    {"beam": None, "projectile_speed": [500, 1000], "range": [1000, 2000]},
    {"damage": DAMAGE, "hull_damage": [3, "1d6"], "target_shield": [4, 10], "target_hull": 10, "target_top_speed": 250},
    {"terrain": ["fog", "Gas", "астероиды"]},
]
SWEEPS = ["skill=40..70:10", "range=100m..3km:700m", "move", "target_move", "bonus=-2..2", "speed=0,100,300"]
KEPT = "move"

FIELD = 1500
SPLITS_FIRE = True
DEFENCES: list[str] = []
SECRETS = ["skill", "weapons", "class", "shield", "hull"]
SCENE = {"terrain": TERRAINS}
STATE = {"shield": [0, 3], "hull": [1, 8], "terrain": TERRAINS}
CHANGES = {"hull-": [2, 9], "shield+": [5, 50], "skill": range(30, 90), "weapon.1.damage": DAMAGE, "unit.hull": 70}
POSTS = ["{me}: evasion, fire at {enemy}", "{me}: уклонение, огонь по {enemy}", "{me}: fire at {enemy}, speed 40"]


def rules(pick: Picker) -> dict[str, Any]:
    return pick.settings(0.25, SETTINGS)


def shot(pick: Picker, *, small: bool = False) -> dict[str, Any]:
    needed = pick.each({"skill": range(111), "range": [*RANGES, 0, 301, 1001, 3999, 4000, "1 mi"]})
    return needed | _flight(pick) | pick.some(0.7, SHOT) | pick.some(0.25, RARE)


def unit(pick: Picker, name: str, *, small: bool = False) -> dict[str, Any]:
    extras = {"range": [900, 2000, 4000], "hull_damage": [3, "1d6"], "pierces_shields": ON, "bonus": BONUS}
    weapons = [
        {"name": weapon, "damage": pick.one(DAMAGE)} | _flight(pick) | pick.some(0.25, extras)
        for weapon in ["Laser", "Cannon", "Driver"][: pick.randint(1, 3)]
    ]
    ship = pick.each({"skill": range(35, 95), "top_speed": [60, 150, 250, "340 m/s"], "hull": range(15, 70)})
    extras = {"class": CLASSES, "shield": range(30), "recharge": [1, 4], "bonus": BONUS}
    return {"name": name, **ship, **pick.some(0.6, extras), "weapon": weapons}


def duellist(pick: Picker, name: str) -> dict[str, Any]:
    ship = unit(pick, name)
    return ship | {"hull": pick.randint(5, 20), "shield": pick.randint(0, 5), "weapon": ship["weapon"][:2]}


def weapon_names(ship: dict[str, Any]) -> list[str]:
    return [weapon["name"] for weapon in ship["weapon"]]


def attack(pick: Picker, ship: dict[str, Any]) -> dict[str, Any]:
    return pick.some(0.35, {"move": MOVES, "speed": [0, 50, 120], "weapon": weapon_names(ship)})


def other_order(pick: Picker, ship: dict[str, Any], enemy: str) -> dict[str, Any]:
    return pick.some(0.7, {"move": MOVES, "speed": [0, 50, 500]})


def _flight(pick: Picker) -> dict[str, Any]:
    return {"beam": True} if pick.chance(0.2) else {"projectile_speed": pick.one(PROJECTILES)}
