"""A psychic power's figures, which may depend on the psy rating and the Willpower bonus: `1d10+2*PR E`, `10 x PR`."""

import re
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from rangecard.core.errors import Malformed, Quoted
from rangecard.core.readers import Reader, length, read_text
from rangecard.core.spelling import normalise
from rangecard.systems.d100 import say
from rangecard.systems.d100.model.notation import FIGURE, Damage, Quality, read_damage
from rangecard.systems.d100.model.weapon import Profile

T = TypeVar("T")

NOT_A_FORMULA = say(
    "not_a_formula", "“{value}” is not a formula for this. Write one like {example}, with PR for the psy rating."
)

# A number that follows a `d` is a die's sides, and never a factor.
_PRODUCT = (
    r"(?<![\w@])(?:([0-9]{1,4})\s*[x×*]?\s*)?(?:(@?PR|ПР)|WPB|БСВ)"
    r"(?:\s*[x×*]\s*([0-9]{1,4}))?(?:\s*/\s*([1-9]))?(?![0-9])"
)


class Formulas(NamedTuple):
    damage: str | None = None
    pen: str | None = None
    range: str | None = None
    radius: str | None = None

    def profile(self, base: Profile, rating: int, willpower_bonus: int) -> Profile:
        """`base`, with each figure that has a formula worked out. Halves round up."""

        def value(formula: str | None, read: Callable[[str], T]) -> T | None:
            return None if formula is None else read(_worked_out(formula, rating, willpower_bonus))

        pen, radius, metres = (value(it, _sum) for it in (self.pen, self.radius, self.range))
        damage: Damage | None = value(self.damage, read_damage)
        return Profile(
            "psychic",
            base.range if metres is None else length("m").read(metres),
            damage=damage or base.damage,
            pen=base.pen if pen is None else pen,
            qualities=base.qualities if radius is None else (Quality("blast", radius), *base.qualities),
        )


def _worked_out(formula: str, rating: int, willpower_bonus: int) -> str:
    def product(found: re.Match[str]) -> str:
        whole = int(found[1] or 1) * (rating if found[2] else willpower_bonus) * int(found[3] or 1)
        return str(-(-whole // int(found[4] or 1)))

    numbers = re.sub(_PRODUCT, product, normalise(formula), flags=re.IGNORECASE)
    return re.sub(r"\(\s*([0-9]+)\s*\)", r"\1", numbers)


def _sum(text: str) -> int:
    """Whole numbers added together. A distance may end in `m`."""
    terms = re.sub(r"\s*(?:m|м|metres|meters)$", "", text.strip()).split("+")
    return sum(FIGURE.read(term.strip()) for term in terms)


def _formula(read: Callable[[str], object], example: str) -> Reader:
    def checked(value: object) -> str:
        text = read_text(value)
        try:
            read(_worked_out(text, 1, 1))
        except Malformed:
            raise Malformed(NOT_A_FORMULA(value=Quoted(value), example=example)) from None
        return text

    return Reader("text", checked)


DAMAGE_FORMULA = _formula(read_damage, "1d10+2*PR E")
NUMBER_FORMULA = _formula(_sum, "10*PR")
