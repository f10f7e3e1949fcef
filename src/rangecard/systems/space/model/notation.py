"""How a pilot's skill, a class, a speed, a movement and a terrain are written, in a roster, an order or a shot."""

from typing import Annotated

from pydantic import Field

from rangecard.core.measures import Length, Speed
from rangecard.core.readers import TEXT, choice, speed, whole
from rangecard.systems.space import flag, say
from rangecard.systems.space.model.settings import Rules

MOVES = say.terms("move", {"normal": "normal movement", "evade": "evasion", "emergency": "emergency evasion"})
TERRAINS = say.terms("terrain", {"open": "open space", "gas": "gas cloud", "asteroids": "asteroid field"})

MOVE = choice(
    MOVES,
    {"evading": "evade", "уклоняюсь": "evade", "回避する": "evade", "движение": "normal", "экстренное": "emergency"},
)
SKILL = whole(0, 1000)
SPEED = speed("m")


def known_classes(rules: Rules) -> list[str]:
    return list(rules.classes.ranks)


def known_terrains(rules: Rules) -> list[str]:
    return list(rules.terrain)


def metres_a_second(amount: int) -> Speed:
    return Speed(Length(amount, "m"))


Skill = Annotated[int, SKILL, flag("Skill", "The pilot's gunnery skill, in percent.")]
ShipClass = Annotated[
    str | None, TEXT, flag("Class", "The ship's class, such as M5.", suggest=known_classes), Field(alias="class")
]
Move = Annotated[str, MOVE, flag("Movement", "How the ship flies.")]
Terrain = Annotated[
    str, TEXT, flag("Terrain", "Where the target is: open, gas or asteroids.", suggest=known_terrains, names=TERRAINS)
]
