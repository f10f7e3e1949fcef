"""The itemised sum behind a target number. Caps and roundings are lines too, so the lines always add up."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NotRequired

from typing_extensions import TypedDict

from rangecard.core.errors import Malformed, Quoted
from rangecard.core.messages import Message, Phrase, say
from rangecard.core.numerals import Exact, exact_text, plain
from rangecard.core.readers import Reader, many, read_text, whole
from rangecard.core.shapes import Text

BONUS = say("bonus", "Bonus")
NAMED_BONUS = say("named_bonus", "{name}")
NOT_A_BONUS = say("not_a_bonus", "“{value}” is not a bonus. Write a whole number, or a name and one: Scope=+2.")


class ModifierData(TypedDict):
    """A line of the sum. It has a value to add, or a factor."""

    id: str
    label: Text
    value: NotRequired[float]
    factor: NotRequired[float]
    exact: NotRequired[str]


@dataclass(frozen=True, slots=True)
class Modifier:
    """One line of the sum. Its label carries its id and the inputs that produced it."""

    label: Message
    value: Exact
    is_factor: bool = False

    @property
    def id(self) -> str:
        return "bonus" if self.label.phrase is NAMED_BONUS else self.label.id

    def data(self) -> ModifierData:
        data = ModifierData(id=self.id, label=self.label)
        data["factor" if self.is_factor else "value"] = plain(self.value)
        if self.value.denominator != 1:
            data["exact"] = exact_text(self.value)
        return data


@dataclass(frozen=True, slots=True)
class Sum:
    """Lines read from the top down, and what they come to. Each method gives a longer sum."""

    lines: tuple[Modifier, ...] = ()
    total: Exact = 0

    def plus(self, label: Message | Phrase, value: Exact, *, even_zero: bool = False) -> "Sum":
        if not value and not even_zero:
            return self
        return Sum((*self.lines, Modifier(_message(label), value)), self.total + value)

    def times(self, label: Message | Phrase, factor: Exact) -> "Sum":
        if factor == 1:
            return self
        return Sum((*self.lines, Modifier(_message(label), factor, is_factor=True)), self.total * factor)

    def becomes(self, label: Message | Phrase, total: Exact) -> "Sum":
        """A cap, a rounding or a substitution: a line for the difference, if there is one."""
        return self.plus(label, total - self.total)

    def with_bonuses(self, bonuses: Iterable["Bonus"]) -> "Sum":
        result = self
        for bonus in bonuses:
            result = result.plus(bonus.label, bonus.value, even_zero=True)
        return result

    @property
    def whole(self) -> int:
        """The total, which the rules must have rounded by now."""
        if self.total.denominator != 1:
            raise ArithmeticError(f"the sum {self.total} was never rounded")
        return self.total.numerator


@dataclass(frozen=True, slots=True)
class Bonus:
    """A modifier that the user names: `Targeting computer=+5`."""

    name: str | None
    value: int

    @property
    def label(self) -> Message:
        return NAMED_BONUS(name=self.name) if self.name else BONUS()

    def __str__(self) -> str:
        return f"{self.name}={self.value:+}" if self.name else f"{self.value:+}"


_NAME_AND_VALUE = re.compile(r"(?:(.*?)\s*(?:[=＝:：]\s*|\s(?=[-+−–＋－])))?([-+−–＋－]?\s*\d+)\s*[%％]?", re.DOTALL)
_SIZE = whole(-1_000_000, 1_000_000)


def read_bonus(value: object) -> Bonus:
    if isinstance(value, Bonus):
        return value
    if isinstance(value, Mapping) and set(value) == {"name", "value"}:
        return Bonus(read_text(value["name"]), _SIZE.read(value["value"]))
    if parts := _NAME_AND_VALUE.fullmatch(read_text(value)):
        return Bonus(parts[1] or None, _SIZE.read(parts[2]))
    raise Malformed(NOT_A_BONUS(value=Quoted(value)))


def _message(label: Message | Phrase) -> Message:
    return label() if isinstance(label, Phrase) else label


BONUSES = many(Reader("bonus", read_bonus))
