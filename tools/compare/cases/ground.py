"""What can be typed for ground combat."""

from typing import Any

from tools.compare.cases.picking import ON, Picker, few

NAME = "ground"
EXAMPLE = "examples/ground/marsh-patrol.ros"
FROM_EXAMPLE = [
    {"unit": "section", "target_unit": "ogres"},
    {"unit": "section", "target_unit": "heron"},
    {"unit": "section", "weapon": "lance", "target_unit": "heron", "facing": "rear"},
    {"unit": "heron", "weapon": "harpoon", "strength": 5, "target_unit": "ogres"},
    {"unit": "heron", "target_unit": "section"},
]
SAMPLES = [EXAMPLE, "src/rangecard/systems/ground/example.toml"]
COMMANDS: list[Any] = []

QUALITIES = [
    *("Twin-linked", "Melta", "Rending", "Rending (5+)", "Lance", "Blast", "Template", "Armourbane"),
    *("Instant Death", "Pinning"),
]
TYPES = ["assault", "heavy", "rapid_fire", "pistol", "ordnance"]
VEHICLES = ["tank", "walker", "skimmer", "light", "structure", "open-topped vehicle", "bunker"]
SAVES = ["2+", "3+", "4+", "5+", "6+", "5++", "3+/5++"]
COVERS = ["usual", "ruins", "3+"]
FACINGS = ["front", "side", "rear"]
CONDITIONS = ["ready", "shaken", "stunned"]
FIRE = ["fires", "no_shot", "snap"]
BONUS = few(["Scope=+1", "Smoke=-1", "Night=-2"])
RANGES = [4, 6, 9, 12, "13 in", 18, 24]

SETTINGS = {
    "movement": {"walk": [4, 6], "run": ["6+1d6", 8], "infantry_profile": ON, "vehicle": 8},
    "to_hit": {"standing_still": [0, 2], "best_roll": [1, 3], "six_always_hits": ON, "high_skill_reroll": 12},
    "shooting": {
        **dict.fromkeys(("after_running", "heavy_after_moving", "long_rapid_fire_after_moving"), FIRE),
        "shaken": FIRE,
        "stunned": FIRE,
        "rapid_fire_within": [0, 9],
        "at_full_range": False,
        "weapons_per_model": 2,
    },
    "qualities": {"applied": [["twin_linked", "melta", "rending", "lance"]]},
    "wounds": {"instant_death": [0, 2]},
    "saves": {"living": [["armour"], ["armour", "invulnerable", "cover"]], "vehicles": [["cover", "invulnerable"]]},
    "penetration": {
        "equal": ["nothing", "penetrates", "table", "hull_point"],
        "hull_points": [True, False],
        "ap_modifier": {"1": 1, "none": -1},
    },
    "criticals": {"immobilised_again": ["weapon", "hull_point"], "unarmed_counts_as": 2, "wreck_can_explode": False},
    "explosion": {"radius": ["2d6", 12], "strength": 6},
    "play": {"simultaneous": ON, "weapon_lost": ["first", "last"], "blast_hits": 3},
}

LIVING = {"save": SAVES, "target_models": range(1, 8), "wounds": range(1, 4), "cover": COVERS}
ARMOURED = {
    "vehicle": VEHICLES,
    "facing": FACINGS,
    "side_armour": range(9, 13),
    "rear_armour": range(8, 11),
    "hull_points": range(1, 5),
    "target_weapons": range(4),
    "cover": COVERS,
}
AT_A_TANK = {"armour": range(10, 15), "toughness": None, "save": None, "wounds": None, "target_models": None}
AT_A_TANK |= {"wounded": None, "gun": None, "strength": [8, 9], "rules": ["5e", "7e"], "move": "stand"}
CORNERS = [
    AT_A_TANK | {"quality": [["Melta"], ["Lance"], ["Rending"]], "weapon_range": 12, "range": [6, 7, 12]},
    AT_A_TANK | {"immobilised": ON, "hull_points": 4, "target_weapons": [0, 1], "shots": 4, "ap": [1, 2]},
    {"gun": None, "strength": 6, "weapon_range": 9, "further": [["18in S4 AP5 Heavy 1"]], "range": [9, 12, None]},
    {"gun": None, "strength": None},
    {"type": ["heavy", "rapid_fire"], "weapon_range": 24, "strength": 5, "range": [12, 13, 16, 26], "move": "walk"},
]
SWEEPS = ["strength=3..9:2", "skill=2..5", "move", "range=6,12,24", "models=1..3", "bonus=-1..1"]
KEPT = ["move", "range"]

FIELD = 26
SPLITS_FIRE = True
DEFENCES: list[str] = []
SECRETS = ["skill", "weapons", "armour", "wounds"]
SCENE: dict[str, Any] = {}
STATE = {"cover": COVERS, "condition": CONDITIONS, "immobilised": ON, "weapons_lost": 1, "models": 2, "hull_points": 1}
CHANGES = {"models-": [1, 2], "wounded": 1, "skill": range(2, 6), "fate": "wrecked", "weapon.1.strength": [3, 9]}
POSTS = ["{me}: walk, fire at {enemy}", "{me}: run, toward {enemy}"]


def rules(pick: Picker) -> dict[str, Any] | str:
    if pick.chance(0.4):
        return pick.choice(["5e", "7e"])
    return pick.some(0.6, {"extends": ["5e", "7e"]}) | pick.settings(0.2, SETTINGS)


def shot(pick: Picker, *, small: bool = False) -> dict[str, Any]:
    armoured = pick.chance(0.5)
    given = pick.some(0.6, {"range": RANGES, "move": ["stand", "walk", "walk", "walk", "run"]})
    if pick.chance(0.8):
        given |= {"skill": pick.one([*range(1, 9), "3+", "5+"])} | pick.some(
            0.6, {"models": range(1, 4 if small else 8)}
        )
    else:
        given |= pick.each({"crew": range(2, 6)}) | pick.some(0.5, {"condition": CONDITIONS})
    if pick.chance(0.35):
        given["gun"] = [_gun(pick, name, armoured) for name in ("Rifle", "Cannon")[: pick.randint(1, 2)]]
    else:
        weapon = {"ap": range(1, 7), "shots": range(1, 4), "type": TYPES, "weapon_range": [12, 18, 24, 36]}
        given |= {"strength": pick.randint(6 if armoured else 1, 10)} | pick.some(0.6, weapon)
        given |= pick.some(0.5, {"quality": few(QUALITIES)})
        given |= pick.some(0.1, {"hits": range(1, 5), "count": [1, 2], "further": [["48in S5 AP5 Heavy 1"]]})
    if armoured:
        given |= {"armour": pick.randint(9, 14)} | pick.some(0.5, ARMOURED)
        given |= pick.some(0.12, {"immobilised": ON, "save": "5++"})
    elif pick.chance(0.95):
        given |= {"toughness": pick.randint(2, 8)} | pick.some(0.65, LIVING)
        given |= pick.some(0.12, {"wounded": 1, "target_quality": [["Eternal Warrior"], ["Stealth"]]})
    return given | pick.some(0.1, {"bonus": BONUS, "mounted": ON})


def unit(pick: Picker, name: str, *, small: bool = False) -> dict[str, Any]:
    guns = [_gun(pick, gun, pick.chance(0.5)) for gun in ("Rifle", "Cannon", "Launcher")[: pick.randint(1, 3)]]
    if pick.chance(0.55):
        figures = pick.each({"skill": range(2, 7), "models": range(2, 7), "toughness": range(3, 6)})
        figures |= pick.some(0.5, {"save": SAVES, "wounds": [1, 2, 3]})
        figures |= pick.some(0.15, {"move": [4, 8], "quality": [["Eternal Warrior"]]})
    else:
        figures = pick.each({"type": VEHICLES, "crew": range(2, 6), "armour": range(9, 14)})
        figures |= pick.some(0.6, {"side_armour": [9, 11], "rear_armour": 9, "hull_points": [2, 3], "move": [6, 12]})
    return {"name": name, **figures, **pick.some(0.1, {"bonus": BONUS}), "weapon": guns}


def duellist(pick: Picker, name: str) -> dict[str, Any]:
    made = unit(pick, name)
    return made | {"weapon": made["weapon"][:2]}


def weapon_names(made: dict[str, Any]) -> list[str]:
    return [gun.partition(":")[0].split()[-1] for gun in made["weapon"]]


def attack(pick: Picker, made: dict[str, Any]) -> dict[str, Any]:
    return pick.some(0.2, {"move": ["stand", "walk"], "facing": FACINGS, "hits": [1, 3], "weapon": weapon_names(made)})


def other_order(pick: Picker, made: dict[str, Any], enemy: str) -> dict[str, Any]:
    return pick.each({"move": ["walk", "run", "run"], pick.choice(["toward", "away"]): enemy})


def _gun(pick: Picker, name: str, heavy: bool) -> str:
    count = pick.one(["", "", "1x ", "2x "])
    reach = pick.one(["12in", "18in", "24in", "36in", "48in"])
    kind = pick.one(["Rapid Fire", "Heavy 1", "Heavy 2", "Assault 2", "Pistol", "Ordnance 1", "2 shots", "2 hits"])
    extras = pick.one(["", " AP1", " AP2", " AP4", " AP5", " AP3 BS5"])
    quality = f", {pick.one(QUALITIES)}" if pick.chance(0.4) else ""
    return f"{count}{name}: {reach} S{pick.randint(7, 10) if heavy else pick.randint(3, 6)}{extras} {kind}{quality}"
