"""Positions on a map. They are kept to a hundredth of a unit, so that a fight's arithmetic stays exact."""

import re
from fractions import Fraction
from math import isqrt
from typing import NamedTuple

from rangecard.core.errors import Malformed, Quoted
from rangecard.core.messages import say, word
from rangecard.core.numerals import Exact, plain
from rangecard.core.readers import Reader, number
from rangecard.core.spelling import normalise

NOT_A_POINT = say("not_a_point", "“{value}” is not a position. Give two or three numbers: 800,0 or 800,0,50.")

_GRAIN = 100
_COORDINATE = number(-(10**9), 10**9)


class Point(NamedTuple):
    """`z` is height."""

    x: Exact
    y: Exact
    z: Exact = 0

    def distance(self, other: "Point") -> Exact:
        """Rounded up to a hundredth, which leaves it on the right side of any band's edge."""
        squared = sum(int((mine - theirs) * _GRAIN) ** 2 for mine, theirs in zip(self, other, strict=True))
        return _in_grains(isqrt(squared - 1) + 1 if squared else 0)

    def moved(self, toward: "Point", by: Exact) -> "Point":
        """The point `by` along the line to `toward`, or away from it if negative. It never goes further than that."""
        whole = self.distance(toward)
        if not whole:
            return self._replace(x=self.x + _in_grains(int(by * _GRAIN)))
        steps = (int(Fraction((theirs - mine) * by * _GRAIN, whole)) for mine, theirs in zip(self, toward, strict=True))
        return Point(*(mine + _in_grains(step) for mine, step in zip(self, steps, strict=True)))

    def text(self, language: str = "en") -> str:
        return "(" + ", ".join(word(coordinate) for coordinate in (self if self.z else self[:2])) + ")"


def read_point(value: object) -> Point:
    parts = value
    if isinstance(value, str):
        text = normalise(value).strip(" ()[]")
        parts = re.split(r"\s*;\s*" if ";" in text else r"\s*[,、]\s*|\s+", text)
    if not isinstance(parts, list | tuple) or len(parts) not in (2, 3):
        raise Malformed(NOT_A_POINT(value=Quoted(value)))
    return Point(*(_in_grains(round(_COORDINATE.read(part) * _GRAIN)) for part in parts))


def _in_grains(grains: int) -> Exact:
    return Fraction(grains, _GRAIN) if grains % _GRAIN else grains // _GRAIN


POINT = Reader("position", read_point, lambda point: [plain(c) for c in point], {"type": ["array", "string"]})
