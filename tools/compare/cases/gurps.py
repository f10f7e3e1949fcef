"""What can be typed for GURPS."""

from typing import Any

from tools.compare.cases.picking import ON, Picker, few

NAME = "gurps"
EXAMPLE = "examples/gurps/ida.gcs"
FROM_EXAMPLE = [
    {"weapon": "rifle"},
    {"weapon": "rifle", "target_unit": "Ida", "location": "random"},
    {"weapon": "#2", "target_unit": "Ida", "location": "arm"},
    {"weapon": "#1", "target_unit": "Ida"},
    {"weapon": ["flare", "follow-up"]},
]
SAMPLES = [EXAMPLE, "src/rangecard/systems/gurps/example.toml"]

LOCATIONS = [
    *("torso", "vitals", "skull", "eye", "face", "neck", "groin", "arm", "leg", "hand", "foot"),
    *("right_arm", "left_arm", "left_leg", "shield_arm", "shield_hand", "random", "random", "random", "random"),
]
PARTS = few(["torso", "leg", "arm", "skull", "face", "vitals", "groin", "foot"], 3)
POSTURES = ["standing", "crouching", "kneeling", "sitting", "crawling", "prone"]
LIGHTS = ["torch", "twilight", "candle", "full_moon", "half_moon", "starlight", "overcast", "dark"]
VISIBILITIES = ["located", "unseen", "blind"]
FACINGS = ["side", "shield_side", "behind"]
ATTACKS = ["all_out_attack", "move_and_attack", "pop_up"]
SCALES = ["per_yard", "table", "long_distance", "no_penalty"]
ARMOUR = few(["skull=6", "cr=2", "torso pi=12*", "torso=8*", "arm=3", "vitals=5", "leg=1", "burn=4", "eye=1"], 3)
BONUS = few(["Luck=+1", "Rain=-2", "Talent=+4", "2"])
RANGES = [2, 3, 5, "7 yd", "8 m", 10, 15]
MEASURES = [*RANGES, 0, 1, "1.5 m", 50, "100 m", "2 mi", "1万km", "6 in", "3 cm", "30 ft", 200, 201, "5000 mi"]

SETTINGS = {
    "readings": {
        "height": ["ignored", "not_for_beams"],
        "miss_by_ten": "critical",
        "scope": "fixed",
        "aim_cap": "twice_acc",
        "point_blank": "multiply",
        "at_half_damage": "full",
        "no_armour": "divided",
        "reduction_rounding": "up",
        "blast_dr": "mean",
        "knockdown_penalty": "any_hit",
        "reeling_dodge": "before_load",
        "part_yards": "down",
        "critical_dodge": "all_but_first",
        "critical_hits": "every",
        "lucky_margin": "negative",
        "random_location": "once",
        "halving": "before_critical",
        "linked_damage": "follows",
        "fragment_location": "torso",
        "super_speed_rows": 2,
        **dict.fromkeys(("malfunctions", "shield_against_firearms", "near_miss_on_17"), ON),
        **dict.fromkeys(("metre_is_yard", "height_changes_reach", "hopeless_health_rolls", "unseen_cap"), False),
        **dict.fromkeys(("posture_at_random", "halving_to_zero", "areas_harm_diffuse", "next_turn_roll"), False),
    },
    "play": {"reload_seconds": 1, "clearing_seconds": 1},
}

SCALE = {"scale": SCALES, "long_range": [1, 2], "short_range": [1, 2]}
SEEN = {
    "sm": range(-4, 5),
    "size": ["30 cm", "5 m", "1 yd"],
    "shape": ["long_box", "box", "sphere"],
    "speed": [3, "10 m/s", "60 mph"],
    "light": LIGHTS,
    "darkness": range(1, 10),
}
CHECK = {"range": MEASURES, "plain_sight": ON, "bonus": BONUS} | SEEN | SCALE
COMMANDS = [
    ("table", {"measure": [*MEASURES, "60 mph", "10 m/s", None]}, {}),
    ("check", {"skill": range(1, 22)}, CHECK),
    ("check", {"sheet": EXAMPLE}, CHECK),
    ("range-scale", {"range": MEASURES}, SCALE),
    ("super-effort", {"level": range(1, 40)}, {}),
    ("super-speed", {"level": range(1, 12)}, {}),
    ("damage-reduction", {"divisor": [2, 3, 4, 5, 7, 10, 15, 100, 1000]}, {}),
]

AIMING = {"acc": range(7), "scope": range(1, 4), "aids": [1, 3], "braced": ON, "laser": ON, "laser_range": [5, 100]}
SITUATION = {
    "bonus": BONUS,
    "manoeuvre": ATTACKS,
    "posture": POSTURES,
    "shock": [-4, 2],
    "bulk": range(-7, 0),
    **dict.fromkeys(("off_hand", "close_combat", "bad_footing", "head_down", "laser"), ON),
    "distraction": ["minor", "major"],
    "height": ["4 m", "-3 m", "30 yd"],
    "visibility": VISIBILITIES,
    "in_the_way": [1, 2],
    "target_posture": POSTURES,
    "ammunition": [1, 2, 30],
    "firearm": [True, False],
    **SEEN,
    **SCALE,
}
BODY = {
    "tolerance": ["unliving", "homogeneous", "diffuse"],
    "pain_threshold": ["high", "low"],
    "male": False,
    "no_brain": ON,
    "no_vitals": ON,
    "damage_reduction": [2, 3, "1.5"],
    "armour": ARMOUR,
    "flexible": ON,
    "hardened": [1, 2],
}
COVER = {"cover": ["half", "full"], "covered": PARTS, "half_covered": PARTS, "cover_dr": [1, 4, 20]}
DODGING = {
    "defence": ["dodge_and_drop", "none"],
    "encumbrance": range(1, 5),
    "shield": [1, 3],
    "attacked_from": FACINGS,
    **dict.fromkeys(("combat_reflexes", "unaware", "attacker_unseen", "all_out_defence", "feverish"), ON),
    "sees_laser": ON,
    "target_stunned": ON,
    "acrobatic": ["made", "failed"],
}
GUN = {
    "damage": "2d pi",
    "rof": None,
    "shots": None,
    "mode": None,
    "slug": None,
    "inside": None,
    "blast_distance": None,
}
CORNERS = [
    GUN
    | {
        "damage": ["2d cr nw", "1d(∞) burn", "2d(10) pi", "12d cr"],
        "dr": 4,
        "hardened": [0, 1],
        "hp": 3,
        "current_hp": None,
    },
    GUN | {"damage": "1d-2 pi-", "shots": [100, 200], "rcl": 6, "skill": 8},
    GUN | {"rof": "3#/10", "rcl": 2},
    GUN | {"scale": "per_yard", "weapon_range": "4/8", "range": ["2.5 yd", 6], "height": [None, "3 yd", "-2 yd"]},
    GUN | {"height": ["4 m", "-3 m", "30 yd"], "weapon_range": "10/50", "beam": [True, False]},
    GUN | {"damage": "1d+1 pi", "shots": "1x9", "rcl": 1, "weapon_range": "50/125", "range": [2, 4, 5]},
    GUN | {"damage": "3d cr", "dr": 12, "flexible": ON, "follow_up": [None, "1d tox"]},
    GUN | {"damage": None, "follow_up": None, "linked": None, "resist": [-3, 1], "weapon_range": "5/50", "ht": 11},
    GUN | {"location": ["eye", "vitals", "skull"], "skill": [19, 23, 25], "range": 2, "malf": [None, 16]},
]
SWEEPS = ["skill=10..16:3", "location=torso,skull,arm", "dr=0..6:3", "aim=0..2", "range=2,20,200", "manoeuvre"]
KEPT = [["location"], ["location"], ["aim", "shots"], ["aim", "manoeuvre"]]

FIELD = 12
SPLITS_FIRE = False
DEFENCES = ["dodge", "dodge_and_drop", "none"]
SECRETS = ["skill", "weapons", "sm", "hp", "ht", "dr", "dodge"]
SCENE = {"light": LIGHTS[:4], "darkness": [0, 1, 3, 7]}
STATE = {
    "hp": [-12, 0, 2, 6],
    "shock": [1, 4],
    "posture": POSTURES,
    "numb_arm": 2,
    "numb_off_arm": 2,
    "numb_leg": 2,
    **dict.fromkeys(("stunned", "crippled_arm", "crippled_off_arm", "crippled_leg", "loses_turn", "dropped"), ON),
    "ammunition": [0, 1],
    "jam": ["misfire", "stoppage", "breakdown"],
    "speed": [3, 10],
    "aim": 1,
    "head_down": ON,
    "unaware": ON,
    "bad_footing": ON,
    "visibility": VISIBILITIES,
    "distraction": "minor",
    **COVER,
}
CHANGES = {
    "hp-": [3, 9],
    "hp+": [2, 12],
    "injury": 3,
    "fatigue": 2,
    "condition": ["conscious", "unconscious"],
    "skill": [9, 18],
    "basic_speed": [4, 8],
    "dr": [0, 6],
    "weapon.1.acc": 5,
    "unit.hp": 20,
}
POSTS = ["{me}: fire at {enemy}, vitals", "{me}: aim, at {enemy}", "{me}: all-out attack, fire at {enemy}"]


def rules(pick: Picker) -> dict[str, Any]:
    return pick.settings(0.3, SETTINGS)


def shot(pick: Picker, *, small: bool = False) -> dict[str, Any]:
    weapon = _weapon(pick, small)
    given = pick.each({"skill": range(11, 27), "range": [*RANGES, 1, "10.5 yd", 20, 50]}) | _burst(pick, weapon)
    given |= {"weapon_range" if key == "range" else key: value for key, value in weapon.items()}
    given |= pick.some(0.7, {"location": LOCATIONS, "dr": [0, 1, 2, 4, 9]})
    given |= pick.some(0.8, {"hp": range(5, 16), "ht": [2, *range(8, 15)]})
    if "hp" in given:
        given |= pick.some(0.3, {"current_hp": [1, 3, 0, -4, -given["hp"], -4 * given["hp"]]})
    if {"min_st", "rated_st"} & weapon.keys() or weapon["damage"][0] in "ts":
        given["st"] = pick.randint(7, 16)
    if " ex" in weapon["damage"]:
        given |= pick.one([{}, {"inside": True}, {"blast_distance": pick.randint(0, 6)}, {"blast_distance": 2}])
    if pick.chance(0.35):
        given |= {"aim": pick.randint(1, 4)} | pick.some(0.5, AIMING)
    if pick.chance(0.6):
        given |= pick.one([{"dodge": pick.randint(3, 13)}, {"basic_speed": pick.one([4, 5.75, 7])}])
        given |= pick.some(0.15, DODGING)
    if pick.chance(0.2):
        given |= pick.some(0.5, COVER)
    given |= pick.some(0.05, {"damage": None, "rof": None, "rcl": None})
    return given | pick.some(pick.one([0.03, 0.12]), SITUATION) | pick.some(0.14, BODY)


def unit(pick: Picker, name: str, *, small: bool = False) -> dict[str, Any]:
    weapons = [
        {"name": weapon, **_weapon(pick, small), **pick.some(0.1, {"skill": [11, 17], "bonus": BONUS, "innate": ON})}
        | pick.some(0.7, {"shots": ["2(2)", "6(3i)", "3+1(3)", "30+1(3)", "1(2)", "T", "T(1)"], "acc": range(6)})
        | pick.some(0.15, {"scope": 2, "aids": 1, "laser": ON, "bulk": [-2, -5], "revolver": ON})
        for weapon in ("Gun", "Spare")[: pick.randint(1, 2)]
    ]
    usual = {"hp": range(9, 20), "ht": range(9, 14), "basic_speed": [5, 5, 5.5, 6, 6.25], "st": range(9, 15)}
    often = {"dr": range(5), "dx": range(9, 14), "will": range(8, 14)}
    rare = {"dodge": [6, 10], "move": [3, 8], "sm": [-1, 2], "shield": 2, "encumbrance": [1, 3], "current_hp": 4}
    rare |= {"combat_reflexes": ON, "bonus": BONUS, "per": 12} | BODY
    figures = pick.some(0.88, usual) | pick.some(0.5, often) | pick.some(0.08, rare)
    return {"name": name, "skill": pick.randint(13, 21), **figures, "weapon": weapons}


def duellist(pick: Picker, name: str) -> dict[str, Any]:
    gun = pick.each({"name": "Gun", "damage": ["1d+2 pi", "2d pi", "1d imp", "1d+1 pi+"]})
    gun |= pick.some(0.3, {"acc": 2, "range": ["5/12", "50/200"]})
    figures = pick.each({"skill": range(10, 18), "hp": range(3, 7)})
    figures |= pick.some(0.4, {"dr": [1, 2], "dodge": [6, 9], "basic_speed": [5, 6], "pain_threshold": "high"})
    return {"name": name, **figures, "weapon": [gun]}


def weapon_names(made: dict[str, Any]) -> list[str]:
    return [weapon["name"] for weapon in made["weapon"]]


def attack(pick: Picker, made: dict[str, Any]) -> dict[str, Any]:
    weapon = pick.choice(made["weapon"][:1] * 3 + made["weapon"])
    order = {"weapon": weapon["name"]} | _burst(pick, weapon) | pick.some(0.7, {"as_needed": ON})
    order |= pick.some(0.3, {"location": LOCATIONS}) | pick.some(0.2, {"manoeuvre": ATTACKS, "aim": [1, 2]})
    rare = {"braced": ON, "off_hand": ON, "close_combat": ON, "in_the_way": 1, "attacked_from": FACINGS}
    return order | pick.some(0.05, rare | {"posture": ["crouching", "kneeling", "standing"]})


def other_order(pick: Picker, made: dict[str, Any], enemy: str) -> dict[str, Any]:
    orders = [{"manoeuvre": each} for each in ("ready", "all_out_defence", "wait", "do_nothing")]
    orders += [{"manoeuvre": "aim", "at": enemy}] * 2 + [{"posture": pick.one(POSTURES)}] * 2
    orders += [{"manoeuvre": "ready", "weapon": pick.one(weapon_names(made))}, {"manoeuvre": "move", "toward": enemy}]
    return pick.choice(orders)


def _weapon(pick: Picker, small: bool) -> dict[str, Any]:
    types = ["pi-", "pi", "pi", "pi+", "pi++", "imp", "cut", "cr", "burn", "cor", "tox", "fat", "burn tbb", "burn cone"]
    dice = pick.one(["1d-2", "1d", "1d+2", "2d", "2d+2", "3d"] + ([] if small else ["4d+1", "2dx2"]))
    damage = f"{dice}{pick.one(['', '', '', '', '(2)', '(0.5)', '(5)'])} {pick.one(types)}"
    bullet = {"damage": damage} | pick.some(0.6, {"range": ["10/50", "5/15", "150/1,600", "20", "3-200"]})
    families = {
        "single": bullet,
        "burst": bullet | pick.each({"rof": ["3", "3", "10", "4!", "3#/10"], "rcl": [1, 2, 3]}),
        "shotgun": {"damage": "1d+1 pi", "rof": "2x3" if small else "2x5", "rcl": "1/4", "range": "50/125"},
        "bow": pick.each({"damage": ["thr+2 imp", "sw+1 cut", "thr cr"], "range": ["x15/x20", "x1/x2"]})
        | pick.some(0.4, {"rated_st": [9, 13]}),
        "explosive": pick.each({"damage": ["3d cr ex", "2d cr ex [1d]", "2d(2) burn ex", "1dx3 cr ex [1d]"]}),
    }
    weapon = pick.choices(list(families.values()), [8, 6, 2, 2, 3])[0]
    extras = {
        "follow_up": ["1d tox", "1d cr ex", "2 fat"],
        "linked": ["1d burn", "1d-1 cr ex"],
        "resist": [-3, 0],
        "min_st": ["10", "13†", "11B", "20M"],
        "beam": ON,
        "malf": [12, 14, 17],
        "tl": range(3, 9),
        "quality": ["cheap", "fine"],
    }
    return weapon | pick.some(0.1, extras)


def _burst(pick: Picker, weapon: dict[str, Any]) -> dict[str, Any]:
    rof = weapon.get("rof", "")
    if "x" in rof:
        return pick.each({"shots": [1, 2]}) | pick.some(0.2, {"slug": ON})
    if "/" in rof:
        return pick.one([{"mode": 1, "shots": 3}, {"mode": 2, "shots": 5}])
    return pick.each({"shots": [2, 3, 5] if rof == "10" else [1, 2, 3, 3]}) if rof else {}
