"""What can be typed for Dark Heresy d100."""

from typing import Any

from tools.compare.cases.picking import BONUS, ON, Picker, few

NAME = "d100"
EXAMPLE = "examples/d100/acolyte.toml"
FROM_EXAMPLE = [{"weapon": "bolter"}, {"weapon": "bolter", "mode": "semi"}, {"weapon": "frag", "range": 9}]
SAMPLES = ["examples/d100/*", "src/rangecard/systems/d100/example.toml", "tests/systems/d100/reading/files/layouts/*"]

LOCATIONS = ["head", "right_arm", "left_arm", "body", "right_leg", "left_leg"]
LIGHT = few(["darkness", "shadow", "fog", "smoke"])
FATE = ["reroll", "bonus", "degree"]
SIZES = ["puny", "scrawny", "hulking", "massive", 1, 10]
SIGHTS = few(["red_dot", "motion_predictor", "telescopic"])
CRAFTSMANSHIP = ["poor", "good", "best"]
GRENADES = ["frag", "krak", "stun", "smoke", "hallucinogen", "fire bomb"]
ARMOUR = [0, 2, 4, 6, "body 4, arms 2, left leg 1", "head 5, body 3"]
QUALITIES = [
    *("Accurate", "Blast (3)", "Concussive (1)", "Corrosive", "Crippling (2)", "Felling (2)", "Flame", "Graviton"),
    *("Hallucinogenic (1)", "Haywire (2)", "Sanctified", "Inaccurate", "Indirect (2)", "Lance", "Maximal", "Melta"),
    *("Overheats", "Primitive (7)", "Proven (3)", "Razor Sharp", "Recharge", "Reliable", "Unreliable", "Scatter"),
    *("Shocking", "Smoke (3)", "Snare (1)", "Spray", "Storm", "Tearing", "Toxic (1)", "Twin-Linked", "Vengeful (8)"),
    *("Gyro", "Balanced", "Blast (5)", "Spray"),
]
LASTING = [["Flame"], ["Snare (1)"], ["Toxic (2)"], ["Crippling (2)"], ["Overheats"], ["Blast (5)"], ["Spray", "Flame"]]
"""Qualities whose effects reach other units, or later turns."""
OTHERS = ["1m", "2m left", "4m far right, armour 0", "3m near, TB 5", "2m far, armour 6, TB 2", "9m right"]
RANGES = [2, 5, 8, "12 m", 15, 25, 40]

SETTINGS = {
    "readings": {
        "long_range": "single",
        "beyond_range": "extreme",
        "storm_limit": "double_rate",
        "storm_single": ON,
        "jam_on_success": "hit",
        "short_burst": "refuse",
        "later_limbs": ["left", "alternate"],
        "cover": "separately",
        "die_swap": False,
        "swapped_fury": ON,
        "minor_fury": ON,
        "dodge_removes": "first",
        "poor_light": "both",
        "grenade_jam": "ignored",
        "grenade_strength": ON,
        "overheat": "hold",
        "all_specialisations": False,
        "rank_covers_earlier": False,
    },
    "house_qualities": {"Gyro": {"to_hit": 5, "damage": 1, "pen": 1}},
    "critical_effects": {"X": {"head": {"2": "Deaf"}}, "I": {"body": {"1": "Winded", "3": "Ribs"}}},
    "play": {"clearing_empties": False, "out_at_critical": 3, "minor_out_at_critical": 0, "fire_damage": "1d5"},
}

TEST = {"bonus": BONUS, "unnatural": [1, 4], "fate": FATE}
SKILLS = ["demolitions", "dodge", "awareness", "tech-use", "BS", "WP", "stealth", "common lore", "athletics"]
COMMANDS = [
    ("test", {"name": lambda pick: str(pick.randint(1, 110))}, TEST),
    ("test", {"name": SKILLS, "sheet": [EXAMPLE, "examples/d100/ilse.txt"]}, TEST | {"uses": ["WP", "AG", "INT"]}),
]

SHOOTER = {
    "aim": ["half", "full"],
    "bonus": BONUS,
    "craftsmanship": CRAFTSMANSHIP,
    "sight": SIGHTS,
    "ammo": [1, 2, 5, 30],
    "shooter_state": few(["pinned", "unbraced", "untrained", "off_hand"]),
    "strength_bonus": range(2, 7),
    "unnatural": [1, 4],
    "fate": FATE,
    "minor": ON,
    "size": SIZES,
    "target_state": few(["unaware", "stunned", "prone", "running", "in_melee", "helpless"]),
    "reaction_spent": ON,
    "light": LIGHT,
    "engaged": ON,
}
TARGET = {
    "dodge": range(15, 70),
    "armour": ARMOUR,
    "toughness": range(20, 55),
    "wounds": range(1, 16),
    "agility": range(20, 60),
    "willpower": range(20, 50),
}
RARE_TARGET = {
    "toughness_bonus": range(1, 8),
    "unnatural_toughness": [1, 3],
    "damage_taken": [2, 8, 14],
    "unnatural_agility": 2,
    "target_strength_bonus": [2, 5],
    "sealed": ON,
    "target_fate": ON,
    "cover": [3, "planks", "sandbags", "stone"],
    "covered": few(LOCATIONS, 3),
}
RIFLE = {
    "grenade": None,
    "class": "basic",
    "damage": "1d10+4 E",
    "weapon_range": 30,
    "range": [2, 15, 30],
    "rof": "S/2/3",
}
RIFLE |= {"mode": "single", "location": None, "maximal": None, "indirect": None, "other": None, "crowd": None}
CORNERS = [
    RIFLE | {"quality": [["Accurate"], ["Accurate", "Tearing"], ["Accurate", "Proven (3)"]], "aim": ["half", "full"]},
    RIFLE | {"quality": [["Spray", "Flame"]], "dodge": 40, "agility": [20, 50], "other": few(OTHERS)},
    RIFLE | {"quality": [["Blast (3)"]], "mode": ["suppress_semi", "full"], "other": few(OTHERS), "crowd": [None, 2]},
    RIFLE | {"quality": [["Overheats"]], "rules": {"readings": {"overheat": "hold"}}},
    RIFLE | {"quality": [["Storm"], ["Twin-Linked"], ["Storm", "Twin-Linked"]], "mode": "full", "ammo": [1, 3, 4]},
    RIFLE | {"quality": [["Blast"], ["Toxic"], ["Felling (2)"]], "damage": "1d10+4", "unnatural_toughness": 3},
]
SWEEPS = ["skill=30..60:15", "aim", "mode", "armour=0..6:3", "range=5,50,150", "bonus=-10..10:10", "size=3..5"]
KEPT = ["location", "location", "aim", "mode"]

UPKEEP = ["break_free", "extinguish", "clear_jam", "reload"]
FIELD = 16
SPLITS_FIRE = False
DEFENCES = ["dodge", "fate", "none"]
SECRETS = ["characteristics", "weapons", "wounds", "armour", "size", "fate"]
SCENE = {"light": LIGHT}
STATE = {
    "damage": [2, 9],
    "fate": [0, 2],
    "fatigue": 2,
    "aim": ["half", "full"],
    "cover": [4, 8],
    "smoke": 2,
    **dict.fromkeys(("prone", "unaware", "in_melee", "helpless", "burning", "pinned", "braced", "running"), ON),
    "stunned": [1, 2],
    "hallucinating": 2,
    "snared": [0, 1],
    "poisoned": 1,
    "crippled": 2,
    "covered": few(LOCATIONS, 3),
    "jammed": [["Gun"]],
}
CHANGES = {"damage+": [3, 7], "ammo.Gun": [0, 1, 2], "wounds": 20, "characteristics.BS": 60, "weapon.1.pen": 5}
CHANGES |= {"grenades.frag": 1, "ammo.gun": 3, "characteristics.Ag": [20, 70], "weapon.1.clip": 3}
POSTS = ["{me}: fire at {enemy}, half aim, drop prone", "{me}: fire at {enemy}, semi-auto burst", "{me}: reload"]


def rules(pick: Picker) -> dict[str, Any]:
    return pick.settings(0.3, SETTINGS)


def shot(pick: Picker, *, small: bool = False) -> dict[str, Any]:
    given = pick.each({"skill": range(25, 85), "range": [*RANGES, 1, 3, 60, 100, 250]})
    qualities = []
    if pick.chance(0.12):
        given |= pick.each({"grenade": GRENADES, "range": range(2, 30), "strength_bonus": range(2, 6)})
    else:
        weapon = _weapon(pick, small)
        qualities = weapon.pop("qualities", [])
        given |= {"weapon_range": weapon.pop("range")} | weapon | _fire(pick, weapon | {"qualities": qualities})
        given |= {"quality": qualities} if qualities else {}
        given |= pick.some(0.04, {"class": ["thrown", "melee"], "damage": None, "weapon_range": None, "rof": None})
    if "grenade" in given or "suppress" in given.get("mode", "") or any(q[:5] in ("Blast", "Spray") for q in qualities):
        given |= pick.some(0.7, {"other": few(OTHERS)}) | pick.some(0.3, {"crowd": [1, 3]})
    return given | pick.some(pick.one([0.05, 0.2]), SHOOTER) | pick.some(0.75, TARGET) | pick.some(0.15, RARE_TARGET)


def unit(pick: Picker, name: str, *, small: bool = False) -> dict[str, Any]:
    extras = {"craftsmanship": CRAFTSMANSHIP, "sights": SIGHTS, "untrained": ON, "bonus": BONUS}
    weapons = [
        {"name": weapon, **_weapon(pick, small), **pick.some(0.1, extras)}
        | pick.some(0.7, {"clip": [1, 2, 4, 9, 30], "reload": ["half", "full", "2 full"]})
        for weapon in ("Gun", "Spare")[: pick.randint(1, 2)]
    ]
    scores = {"BS": pick.randint(35, 75)} | pick.some(0.93, dict.fromkeys(("S", "T", "Ag", "WP"), range(22, 58)))
    usual = {
        "fate": [1, 3],
        "armour": [1, 3, {"body": 4, "head": 2}],
        "skills": [{"Dodge": "I"}, {"Dodge": "III"}],
        "grenades": lambda pick: {pick.one(GRENADES): pick.randint(1, 2)},
    }
    if pick.chance(0.3):
        weapons[0]["qualities"] = pick.one(LASTING)
    rare = {"minor": ON, "unnatural": [{"T": 2}, {"BS": 2}, {"Ag": 2}], "size": SIZES, "sealed": ON, "bonus": BONUS}
    figures = pick.some(0.95, {"wounds": range(8, 22)}) | pick.some(0.6, usual) | pick.some(0.12, rare)
    return {"name": name, "characteristics": scores, **figures, "weapon": weapons}


def duellist(pick: Picker, name: str) -> dict[str, Any]:
    made = unit(pick, name, small=True)
    gun = pick.each({"name": "Gun", "range": [10, 30], "rof": "S/-/-", "damage": ["1d10+3 I", "1d10+5 E", "1d5+6 R"]})
    gun |= pick.some(
        0.2, {"clip": [1, 2], "qualities": few(["Reliable", "Tearing", "Accurate", "Recharge", "Spray"], 1)}
    )
    return made | {"wounds": pick.randint(2, 6), "minor": True, "weapon": [gun], "grenades": {}, "fate": 0}


def weapon_names(made: dict[str, Any]) -> list[str]:
    return [*(weapon["name"] for weapon in made["weapon"]), *made.get("grenades", ())]


def attack(pick: Picker, made: dict[str, Any]) -> dict[str, Any]:
    if made.get("grenades") and pick.chance(0.25):
        return {"weapon": next(iter(made["grenades"]))}
    weapon = pick.choice(made["weapon"][:1] * 2 + made["weapon"])
    order = {"weapon": weapon["name"]} | _fire(pick, weapon)
    order |= pick.some(0.6, {"action": [UPKEEP, UPKEEP, ["reload"], ["stand", "brace"], ["drop"]]})
    order |= pick.some(0.25, {"aim": ["half", "full"]} | ({"fate": FATE} if made.get("fate") else {}))
    return order | pick.some(0.05, {"off_hand": ON})


def other_order(pick: Picker, made: dict[str, Any], enemy: str) -> dict[str, Any]:
    actions = ["break_free", "extinguish", "stand", "clear_jam", "reload", "brace", "drop", "delay"]
    orders = [{"action": [pick.one(actions)]}] * 5 + [{"action": ["run"], "toward": enemy}]
    orders += [{"action": ["ready"], "weapon": pick.one(weapon_names(made))}, {"aim": pick.one(["half", "full"])}]
    return pick.choice([*orders, {"fate": pick.one(["heal", "wake", "rest"])}])


def _weapon(pick: Picker, small: bool) -> dict[str, Any]:
    dice = ["1d10", "1d10", "1d10", "1d5"] + ([] if small else ["2d10"])
    rates = ["S/-/-", "S/2/-", "S/2/3", "-/-/3"] + ([] if small else ["S/3/5"])
    weapon = pick.each({"range": [10, 20, 30, 100], "rof": rates})
    weapon["damage"] = f"{pick.one(dice)}+{pick.randint(0, 8)} {pick.choice('IREX')}"
    weapon |= pick.some(0.5, {"pen": range(7), "class": ["pistol", "basic", "heavy"]})
    return weapon | pick.some(0.8, {"qualities": lambda pick: sorted(set(few(QUALITIES, 2 if small else 3)(pick)))})


def _fire(pick: Picker, weapon: dict[str, Any]) -> dict[str, Any]:
    """A way in which that weapon can be fired."""
    single, semi, full = (rate != "-" for rate in weapon["rof"].split("/"))
    modes = (
        ["single"] * 3 * single + ["semi", "semi", "suppress_semi"] * semi + ["full", "full", "suppress_full"] * full
    )
    fire = {"mode": pick.one(modes)}
    if fire["mode"] == "single":
        fire |= pick.some(0.2, {"location": LOCATIONS})
    for quality in ("Maximal", "Indirect (2)"):
        if quality in weapon.get("qualities", ()) and pick.chance(0.7):
            fire[quality.split()[0].lower()] = True
    return fire
