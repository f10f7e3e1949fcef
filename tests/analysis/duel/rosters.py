"""Small rosters in each system, as the values that a roster file holds."""

from rangecard.api.duels import duel


def two(system, range, first, second=None, **scene):
    """Ada against Bo, who is the same except for `second`."""
    units = [{"name": "Ada", **first}, {"name": "Bo", **first, **(second or {})}]
    return {"system": system, "range": range, "unit": units, **scene}


def ship(skill=50, hull=1, damage=1, **more):
    """At 1500 m, with no classes and no projectile speed, only the speeds change its skill."""
    return {"skill": skill, "top_speed": 150, "hull": hull, "weapon": [{"name": "Gun", "damage": damage}], **more}


def ships(first, second=None):
    return two("space", "1500 m", first, second)


def gunman(hp=2, damage="1d pi", weapon=None, **more):
    return {"skill": 13, "hp": hp, "weapon": [{"name": "Pistol", "damage": damage, **(weapon or {})}], **more}


def ganger(wounds=4, weapon=None, **more):
    gun = {"name": "Pistol", "class": "pistol", "range": 30, "rof": "S/-/-", "damage": "1d3+3 I", **(weapon or {})}
    return {"characteristics": {"BS": 40, "T": 30, "Ag": 30}, "wounds": wounds, "minor": True, "weapon": [gun], **more}


def squad(models=3, **more):
    return {"models": models, "skill": 3, "toughness": 4, "save": "5+", "weapon": ["Rifle: 24in S4 Assault 1"], **more}


def tank(**more):
    return {"type": "tank", "crew": 3, "armour": 11, "hull_points": 2, "weapon": ["Gun: 48in S8 AP2 Heavy 1"], **more}


def figures(roster, *names, **options):
    """The first's win, the second's, both destroyed, stalemate and the mean rounds of a duel that must be exact."""
    answer = duel(roster, *names, battles=1, rounds=1, **options)
    assert answer.sample is None, answer.too_large
    chances = answer.chances
    wins = [chances.wins[name].value for name in answer.names]
    return (*wins, chances.both_destroyed.value, chances.stalemate.value, chances.rounds and chances.rounds.value)


SMALL = {
    "space": ships(
        ship(60, 3, "1d3", shield=2, recharge=1),
        {
            "skill": 45,
            "weapon": [{"name": "Gun", "damage": 2}, {"name": "Driver", "damage": 1, "pierces_shields": True}],
        },
    ),
    "squads": two("ground", "12 in", squad(), {"models": 2, "wounds": 2}),
    "squads at once": two("ground", "12 in", squad(), {"models": 2}, rules={"play": {"simultaneous": True}}),
    "tanks close enough to blow each other up": two("ground", "2 in", tank(armour=6), {"hull_points": 3}),
    "gurps": two("gurps", "5 yd", gunman(hp=1, damage="1d+4 pi"), {"skill": 11, "dodge": 8})
    | {"rules": {"uses": {"critical_misses": False}}},  # A duel at a fixed range leaves the table out.
    "d100": two(
        "d100", "20 m", ganger(2), {"wounds": 2, "weapon": ganger(weapon={"clip": 2, "reload": "full"})["weapon"]}
    ),
}
