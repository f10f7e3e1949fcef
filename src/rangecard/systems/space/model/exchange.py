"""One volley from one ship at another, as the rules take it. `None` is a figure that is not known."""

from typing import NamedTuple

from rangecard.core.measures import Length, Speed
from rangecard.core.modifiers import Bonus
from rangecard.systems.space.model.weapon import Weapon


class Attacker(NamedTuple):
    skill: int
    bonus: tuple[Bonus, ...]
    class_: str | None
    speed: Speed | None
    move: str


class Shoot(NamedTuple):
    weapon: Weapon
    bonus: tuple[Bonus, ...] = ()


class Defender(NamedTuple):
    class_: str | None
    speed: Speed | None
    move: str
    shield: int | None
    hull: int | None
    full_hull: int | None
    top_speed: Speed | None
    """When it is unharmed."""


class Situation(NamedTuple):
    range: Length
    terrain: str


class Exchange(NamedTuple):
    attacker: Attacker
    action: Shoot
    defender: Defender
    situation: Situation

    @property
    def bonuses(self) -> tuple[Bonus, ...]:
        return self.attacker.bonus + self.action.weapon.bonus + self.action.bonus
