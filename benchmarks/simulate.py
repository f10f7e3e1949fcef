"""Battles a second for ten against ten in each system, on one core and on two. `--profile` shows where time goes."""

import cProfile
import pstats
import sys

from benchmarks.timing import cold, print_table
from rangecard import simulate

SHIP = {
    "class": "M4",
    "skill": 60,
    "top_speed": 250,
    "shield": 20,
    "hull": 30,
    "weapon": [{"name": "Gun", "damage": "4d6", "range": "1500 m", "projectile_speed": 700}],
}
SQUAD = {"models": 5, "skill": 3, "toughness": 4, "save": "4+", "weapon": ["Rifle: 24in S4 Rapid Fire"]}
GUNMAN = {
    "skill": 13,
    "hp": 11,
    "ht": 10,
    "dodge": 8,
    "dr": 2,
    "weapon": [{"name": "Pistol", "damage": "2d+2 pi", "acc": 2, "rof": 3, "rcl": 2, "shots": "15+1(3)"}],
}
GANGER = {
    "characteristics": {"BS": 40, "T": 30, "Ag": 30},
    "wounds": 10,
    "minor": True,
    "armour": 2,
    "weapon": [
        {
            "name": "Gun",
            "class": "basic",
            "range": 100,
            "rof": "S/3/-",
            "damage": "1d10+3 I",
            "clip": 30,
            "reload": "full",
        }
    ],
}
# The unit, the gap between the two lines, and the gap within one.
LINES = {"space": (SHIP, 2500, 100), "ground": (SQUAD, 30, 3), "gurps": (GUNMAN, 15, 2), "d100": (GANGER, 40, 3)}


def ten_against_ten(system: str) -> dict:
    unit, apart, abreast = LINES[system]
    units = [
        {**unit, "name": f"{side} {place + 1}", "side": side, "position": [x, place * abreast]}
        for side, x in (("Blue", 0), ("Red", apart))
        for place in range(10)
    ]
    return {"system": system, "unit": units}


def row(system: str) -> list[object]:
    """A run of the default length, with the start of the second process counted."""
    roster = ten_against_ten(system)
    one, alone = cold(lambda: simulate(roster, seed=1, cores=1), runs=1)
    two, shared = cold(lambda: simulate(roster, seed=1, cores=2), runs=1)
    assert alone.data() == shared.data()
    battles = alone.sample.score.battles
    return [system, battles, alone.rounds.value, 1000 * battles / one, 1000 * battles / two, one / two]


def main() -> None:
    systems = [system for system in LINES if system in sys.argv] or list(LINES)
    if "--profile" in sys.argv:
        for system in systems:
            profile = cProfile.Profile()
            profile.runcall(simulate, ten_against_ten(system), battles=100, seed=1, cores=1)
            pstats.Stats(profile).sort_stats("cumulative").print_stats(30)
        return
    columns = ["Ten against ten", "Battles", "Rounds each", "A second, one core", "Two cores", "Times as many"]
    print_table(columns, [row(system) for system in systems])


if __name__ == "__main__":
    main()
