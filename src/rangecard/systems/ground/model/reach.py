"""A weapon's range as profiles write it: `24"`, `12-48`, `24" - 360"`, `Unlimited`, `48-Unlimited`."""

import re
from dataclasses import dataclass
from fractions import Fraction

from rangecard.core.errors import Malformed, Quoted
from rangecard.core.measures import Length, read_length
from rangecard.core.numerals import Exact, lossless_text
from rangecard.core.readers import Reader, read_text
from rangecard.core.spelling import normalise
from rangecard.systems.ground import say
from rangecard.systems.ground.model.notation import INCHES, inches

UNLIMITED = say("unlimited", "unlimited")
FROM_TO = say("reach_from_to", "{least} to {most}")
FROM_ON = say("reach_from_on", "{least} or more")
BACKWARDS = say("reach_backwards", "“{value}” has a minimum that is not less than its maximum. Write it like 12-48.")

NO_LIMIT = "(?:unlimited|infinite|∞|неограниченн(?:ая|о)|無制限)"
"""A pattern for the words that mean it."""

_MINIMUM = re.compile(r"([0-9][^-~〜]*?) ?[-~〜] ?(.+)")


@dataclass(frozen=True, slots=True)
class Reach:
    """The ranges at which a weapon can fire. Either end may be open."""

    least: Length | None
    most: Length | None

    @property
    def half(self) -> Exact | None:
        """In inches. Half of no limit is no limit."""
        return Fraction(inches(self.most), 2) if self.most else None

    def text(self, language: str = "en") -> str:
        phrase = FROM_TO if self.least and self.most else FROM_ON if self.least else UNLIMITED
        return phrase(least=self.least, most=self.most).text(language)

    def __str__(self) -> str:
        if self.least is None:
            return "unlimited"
        in_one_unit = self.most and self.most.unit == self.least.unit
        return f"{lossless_text(self.least.amount) if in_one_unit else self.least}-{self.most or 'unlimited'}"


WeaponRange = Length | Reach
"""A plain range stays a length."""


def reach_of(range: WeaponRange) -> Reach:
    return range if isinstance(range, Reach) else Reach(None, range)


def read_range(value: object) -> WeaponRange:
    """A unit that is written at one end counts for both."""
    if isinstance(value, Reach):
        return value
    if not (isinstance(value, str) and value.strip()):
        return _length(value)
    text = normalise(read_text(value)).lower()
    near, far = parts.groups() if (parts := _MINIMUM.fullmatch(text)) else ("0", text.removeprefix("up to "))
    least = read_length(near, "")
    if re.fullmatch(NO_LIMIT, far):
        return Reach(Length(least.amount, least.unit or "in") if least.amount else None, None)
    if not parts:
        return _length(value if far == text else far)
    most = read_length(far, least.unit or "in")
    least = Length(least.amount, least.unit or most.unit)
    if inches(least) >= inches(most):
        raise Malformed(BACKWARDS(value=Quoted(value)))
    return Reach(least, most) if least.amount else most


def _length(value: object) -> Length:
    length: Length = INCHES.read(value)
    return length


RANGE = Reader("length", read_range)
