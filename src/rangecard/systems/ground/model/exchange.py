"""One unit's volley at another, as the rules take it. `None` is a figure that is not known."""

from typing import NamedTuple

from rangecard.core.measures import Length
from rangecard.core.modifiers import Bonus
from rangecard.systems.ground.model.notation import Save, Skill
from rangecard.systems.ground.model.weapon import Weapon


class Attacker(NamedTuple):
    skill: Skill | None = None
    crew: Skill | None = None
    models: int | None = None
    mounted: bool = False
    """True for a vehicle or a structure."""
    condition: str = "ready"
    move: str = "stand"
    bonus: tuple[Bonus, ...] = ()

    @property
    def on_foot(self) -> bool:
        return not self.mounted and self.crew is None and self.condition == "ready"


class Shoot(NamedTuple):
    weapons: tuple[Weapon, ...]
    """One that does not fire keeps its place with a count of 0, as dice go by a weapon's place."""
    hits: int | None = None
    """What a blast or a template scores, if it has no figure of its own."""
    is_sure: bool = False
    """Whether each hit wounds or penetrates with no roll, as the game master may rule."""

    @property
    def lead_weapon(self) -> int:
        """The place of the first weapon in this volley, which tells it from the unit's other volleys in a turn."""
        return next((place for place, weapon in enumerate(self.weapons, 1) if weapon.count != 0), 1)


class Squad(NamedTuple):
    """A defender with no armour value."""

    toughness: int | None
    models: int | None
    wounds: int
    wounded: int
    """The wounds that one model has lost already."""
    save: Save | None
    quality: tuple[str, ...]


class Vehicle(NamedTuple):
    """A defender with an armour value, which may be a structure."""

    armour: int
    side_armour: int | None
    rear_armour: int | None
    type: str | None
    hull_points: int | None
    weapons: int | None
    save: Save | None
    quality: tuple[str, ...]
    immobilised: bool = False
    fate: str | None = None
    """With simultaneous fire, one that was wrecked or blown up earlier in the turn is still shot at."""
    next_lost: tuple[str, ...] = ()
    """The names of the weapons that it has left, in the order in which the attacker will destroy them."""

    def armour_at(self, facing: str) -> int:
        side = self.side_armour or self.armour
        return {"front": self.armour, "side": side, "rear": self.rear_armour or side}[facing]


Defender = Squad | Vehicle


class Situation(NamedTuple):
    range: Length | None = None
    facing: str = "front"
    cover: str | None = None


class Exchange(NamedTuple):
    attacker: Attacker
    action: Shoot
    defender: Defender
    situation: Situation
