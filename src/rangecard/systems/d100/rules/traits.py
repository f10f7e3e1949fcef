"""The steps of an attack that a trait, such as a weapon quality, can change."""

from typing import ClassVar

from rangecard.core.messages import Message
from rangecard.dice import Chance
from rangecard.systems.d100.model.exchange import Body, Shoot
from rangecard.systems.d100.model.notation import Quality
from rangecard.systems.d100.model.outcome import NOTHING, Outcome
from rangecard.systems.d100.model.settings import Rules
from rangecard.systems.d100.model.weapon import Firing, Hit
from rangecard.systems.notes import Notes


class Trait:
    """A subclass overrides only the steps that it changes. They are listed in the order that they are taken."""

    needs_rating: ClassVar[bool] = False

    def __init__(self, quality: Quality, rules: Rules) -> None:
        self.quality, self.rating, self.rules = quality, quality.rating or 0, rules

    def remark(self) -> Message | None:
        """What it leaves to the game master."""
        return None

    def firing(self, firing: Firing, shoot: Shoot, notes: Notes) -> Firing:
        """Its change to the rounds, the hits, the jams, the range or the area."""
        return firing

    def to_hit(self, shoot: Shoot, band: str | None) -> int:
        """Its modifier. `band` is the range band, if the weapon's range is known."""
        return 0

    def damage(self, hit: Hit, shoot: Shoot, band: str | None) -> Hit:
        """Its change to each hit."""
        return hit

    def at_degrees(self, hit: Hit, degrees: int) -> Hit:
        """Its change once the attack is rolled, if `damage` put it in the hit's `by_degrees`."""
        return hit

    def conditions(self, hit: Hit, body: Body, notes: Notes) -> tuple[str, ...]:
        """The conditions that `after_hit` can bring about with the figures that are known."""
        return ()

    def after_hit(self, injury: int, body: Body) -> Chance[Outcome]:
        """What it does to whoever is struck, if `damage` put it in the hit's `effects`."""
        return NOTHING
