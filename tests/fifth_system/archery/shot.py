"""One turn's arrows from one archer."""

from typing import Annotated, ClassVar

from rangecard.core.measures import Length
from rangecard.core.readers import length, whole
from rangecard.dice import Expression
from rangecard.dice.notation import DICE
from rangecard.systems.attack import Bonuses, Shot
from tests.fifth_system.archery import flag

MOST_ARROWS = 3

Skill = Annotated[int, whole(1, 10), flag("Skill", "The archer's skill.")]
Arrows = Annotated[int, whole(1, MOST_ARROWS), flag("Arrows", "How many to loose in the turn.")]
DAMAGE = flag("Damage", "What one arrow does.")


class Volley(Shot):
    example: ClassVar = {"skill": 8, "range": "30 m", "damage": "1d4", "target_health": 4}

    skill: Skill
    range: Annotated[Length, length("m"), flag("Range", "How far away the target is.")]
    arrows: Arrows = 1
    damage: Annotated[Expression | None, DICE, DAMAGE] = None
    target_health: Annotated[int | None, whole(1), flag("Target's health", "What it has left.")] = None
    bonus: Bonuses = ()


SHOT = Volley
