"""Small space rosters. Like ships 1,500 m apart have every modifier 0, so a ship's target is its skill."""

from rangecard.dice import TypedDice, roll
from rangecard.play.actions import Action, perform
from rangecard.play.roster import read_roster

CANNON = {"name": "Cannon", "projectile_speed": 1000, "range": "2 km", "damage": 100}


def ship(name, side, x=None, **changes):
    place = {} if x is None else {"position": [x, 0]}
    figures = {"class": "M3", "skill": 60, "top_speed": 100, "hull": 400, "weapon": [CANNON]}
    return {"name": name, "side": side, **place, **figures, **changes}


def roster(*ships, **scene):
    return {"system": "space", **scene, "unit": list(ships or [ship("Kestrel", "Blue", 0), ship("Anvil", "Red", 1500)])}


class Faces:
    """The dice of a fight that is kept in memory."""

    def __init__(self, typed=""):
        self.typed = TypedDice(typed)

    def roll(self, chance, round, who, slot, target):
        return roll(chance, self.typed)


def in_memory(*ships, **scene):
    return read_roster(roster(*ships, **scene)).played(Faces())


def ordered(fight, name, **order):
    return perform(
        fight, Action("order", {"unit": fight.named(name).id}, {"order": order, "defence": None}), Faces()
    ).fight
