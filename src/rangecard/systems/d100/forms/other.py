"""Someone near the target, as `--other` gives them: `2m far left, armour 4, TB 3, Dodge 35`."""

import math
import re
from dataclasses import dataclass

from rangecard.core.errors import Malformed, Quoted
from rangecard.core.measures import Length
from rangecard.core.readers import Reader, length, many, read_text, whole
from rangecard.core.spelling import normalise
from rangecard.systems.d100 import say
from rangecard.systems.d100.model.names import WAYS
from rangecard.systems.d100.model.notation import FIGURE

NOT_A_PLACE = say(
    "not_a_place",
    "“{value}” is not a place. Write a distance from the target, then any of a direction, armour, TB and Dodge:"
    " '2m far left, armour 4, TB 3, Dodge 35'.",
)
_FIGURE = re.compile(
    r"[,;、]?\s*(?:(armou?r|ap|броня|装甲)|(tb|бв)|dodge|уклонение|回避)\s*[=:]?\s*(-?[0-9]+)\s*", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class Other:
    """A figure that is not given is the same as the target's, except that one with no Dodge does not dodge."""

    distance: Length
    direction: str = "right"
    armour: int | None = None
    toughness_bonus: int | None = None
    dodge: int | None = None

    def __str__(self) -> str:
        figures = {"armour": self.armour, "TB": self.toughness_bonus, "Dodge": self.dodge}
        given = [f"{name} {figure}" for name, figure in figures.items() if figure is not None]
        return ", ".join([f"{self.distance} {self.direction}", *given])


def read_other(value: object) -> Other:
    if isinstance(value, Other):
        return value
    text = normalise(read_text(value))
    found = _FIGURE.findall(text)
    figures = {"armour" if armour else "TB" if tb else "Dodge": FIGURE.read(points) for armour, tb, points in found}
    words = _FIGURE.sub(" ", text).replace(", ", " ").split()
    for split in range(1, len(words) + 1):
        direction = WAYS.find(" ".join(words[split:]) or "right")
        if direction and len(figures) == len(found):
            try:
                distance = length("m").read(" ".join(words[:split]))
            except Malformed:
                break
            whole(0, 10**6).read(math.ceil(distance.metres))
            return Other(distance, direction, figures.get("armour"), figures.get("TB"), figures.get("Dodge"))
    raise Malformed(NOT_A_PLACE(value=Quoted(value)))


OTHERS = many(Reader("text", read_other, schema={"type": "string"}))
