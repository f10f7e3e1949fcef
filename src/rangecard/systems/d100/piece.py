"""What a weapon quality can do. Each quality overrides only the steps that it bears on."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from rangecard.core.messages import Message
from rangecard.dice import Chance
from rangecard.systems.d100.profile import Quality
from rangecard.systems.d100.records import NOTHING, Blow, Body, Firing, Harm
from rangecard.systems.d100.rules import Rules


class Situation(NamedTuple):
    mode: str
    """A key of the rules' `modes`."""
    aim: str
    band: str | None
    """`None` when the weapon's range is not known."""
    class_: str

    @property
    def burst(self) -> bool:
        return self.mode not in ("single", "called")


@dataclass(frozen=True)
class Piece:
    quality: Quality
    rules: Rules

    needs_rating: ClassVar[bool] = False
    tests: ClassVar[str | None] = None
    """The figure of the target's that it tests."""
    causes: ClassVar[tuple[str, ...]] = ()
    """The conditions that a hit can leave the target in: fields of `Harm`."""

    @property
    def rating(self) -> int:
        return self.quality.rating or 0

    def reach(self) -> int:
        """Metres added to the weapon's range."""
        return 0

    def to_hit(self, situation: Situation) -> int:
        return 0

    def firing(self, firing: Firing, situation: Situation) -> Firing:
        return firing

    def blow(self, blow: Blow, situation: Situation) -> Blow:
        return blow._replace(effects=(*blow.effects, self)) if self.causes else blow

    def at_degrees(self, blow: Blow, degrees: int) -> Blow:
        """Called for a piece that has put itself in the blow's `by_degrees`."""
        return blow

    def after_hit(self, damage: int, body: Body) -> Chance[Harm]:
        """Called for a piece that `causes` something."""
        return NOTHING

    def reading(self, situation: Situation) -> str | None:
        """The disputed point that it rests on."""
        return None

    def remark(self) -> Message | None:
        """What is left to the game master."""
        return None
