"""Where things are around the target: a scattered grenade, and the others whom it or a spray may catch."""

import math
import re
from dataclasses import dataclass
from typing import NamedTuple

from rangecard.core.errors import Malformed, Quoted
from rangecard.core.measures import Length
from rangecard.core.numerals import Exact
from rangecard.core.readers import Reader, length, many, read_text, whole
from rangecard.core.spelling import normalise
from rangecard.systems.d100 import say
from rangecard.systems.d100.names import Words
from rangecard.systems.d100.rules import DIRECTIONS

NOT_A_PLACE = say(
    "not_a_place",
    "“{value}” is not a place. Write a distance from the target, then any of a direction, armour and TB:"
    " '2m far left, armour 4, TB 3'.",
)
WAYS = Words(
    "direction",
    {
        "far": "beyond|behind",
        "far_right": "beyond and to the right",
        "right": "to the right|справа",
        "near_right": "short and to the right",
        "near": "short|in front",
        "near_left": "short and to the left",
        "left": "to the left|слева",
        "far_left": "beyond and to the left",
    },
)

_FIGURE = re.compile(r"[,;、]?\s*(?:(armou?r|ap|броня|装甲)|(tb|бв))\s*[=:]?\s*(-?[0-9]+)\s*", re.IGNORECASE)
# Square roots and angles are floats, so a distance is judged to the millimetre and an angle to a thousandth.
_PLACES = 3


class Offset(NamedTuple):
    """Metres from the target, as the shooter sees it."""

    beyond: float = 0
    right: float = 0

    @classmethod
    def toward(cls, direction: str, metres: Exact) -> "Offset":
        angle = math.tau * DIRECTIONS.index(direction) / len(DIRECTIONS)
        return cls(metres * math.cos(angle), metres * math.sin(angle))

    def metres_from(self, other: "Offset") -> float:
        return round(math.dist(self, other), _PLACES)

    def in_cone(self, range: Exact, reach: Exact | None, degrees: int) -> bool:
        """Whether it is in a cone from a shooter `range` away, centred on the target."""
        ahead = range + self.beyond
        within_reach = reach is None or round(math.hypot(ahead, self.right), _PLACES) <= reach
        return within_reach and round(abs(math.degrees(math.atan2(self.right, ahead))), _PLACES) <= degrees / 2


AT_THE_TARGET = Offset()


class Landing(NamedTuple):
    metres: int
    direction: str

    @property
    def offset(self) -> Offset:
        return Offset.toward(self.direction, self.metres)


@dataclass(frozen=True, slots=True)
class Other:
    """Someone near the target. A figure that is not given is the same as the target's."""

    distance: Length
    direction: str = "right"
    armour: int | None = None
    toughness_bonus: int | None = None

    @property
    def offset(self) -> Offset:
        return Offset.toward(self.direction, self.distance.metres)

    def __str__(self) -> str:
        figures = {"armour": self.armour, "TB": self.toughness_bonus}
        given = [f"{name} {figure}" for name, figure in figures.items() if figure is not None]
        return ", ".join([f"{self.distance} {self.direction}", *given])


def read_other(value: object) -> Other:
    if isinstance(value, Other):
        return value
    text = normalise(read_text(value))
    found = _FIGURE.findall(text)
    figures = {"armour" if armour else "toughness_bonus": whole(0, 1000).read(points) for armour, _, points in found}
    words = _FIGURE.sub(" ", text).replace(", ", " ").split()
    for split in range(1, len(words) + 1):
        direction = WAYS.find(" ".join(words[split:]) or "right")
        if direction and len(figures) == len(found):
            try:
                distance = length("m").read(" ".join(words[:split]))
            except Malformed:
                break
            whole(0, 10**6).read(math.ceil(distance.metres))
            return Other(distance, direction, **figures)
    raise Malformed(NOT_A_PLACE(value=Quoted(value)))


def way_out_of_cone(range: Exact, reach: Exact | None, degrees: int) -> float:
    """How far the target must move to leave a cone that is centred on it."""
    sideways = round(min(range, 10**6) * math.sin(math.radians(degrees / 2)), _PLACES)
    return sideways if reach is None else float(min(sideways, reach - range))


OTHERS = many(Reader("text", read_other, schema={"type": "string"}))
