"""Settles on one value for each figure, from all the numbers that a sheet puts beside its label."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rangecard.core.errors import Quoted
from rangecard.systems.d100.readers.text import say
from rangecard.systems.d100.readers.text.corrections import CORRECTED, is_correction
from rangecard.systems.d100.readers.text.figures import Number, Reading, readings
from rangecard.systems.d100.readers.text.page import Page

CONFLICT = say("conflict", "{label} is given as {used} and also as {other}. {used} is used.")
SUMMED = say("summed", "{label} was added up from {parts}, to {total}.")
SPENT = say("spent", "{label} was read as {left} left out of {most}. {most} is used.")
WRONG_BONUS = say("wrong_bonus", "The bonus {bonus} does not go with {label} {value}, and is not used.")
UNNATURAL = say("unnatural_from_bonus", "The bonus {bonus} beside {label} {value} was read as Unnatural ({extra}).")
MINUS = say("minus_as_dash", "The minus before {label} {value} was read as a dash.")

POOLS = ("wounds", "fate", "psy_rating")

_SUM_LENGTH = 12


@dataclass
class Figures:
    values: dict[str, int] = field(default_factory=dict)
    unnatural: dict[str, int] = field(default_factory=dict)
    places: dict[str, int] = field(default_factory=dict)


def read_figures(page: Page) -> Figures:
    figures = Figures()
    for figure, found in readings(page).items():
        _Settling(page, figure, found).into(figures)
    return figures


class _Settling:
    def __init__(self, page: Page, figure: str, found: Sequence[Reading]) -> None:
        self.page, self.figure, self.found = page, figure, found
        self.label = Quoted(page[found[0].place].text)
        self.numbers = [number for reading in found for number in self._as_meant(reading.numbers)]

    def into(self, figures: Figures) -> None:
        if not (chosen := self._value()):
            return
        chosen = self._corrected(chosen)
        figures.values[self.figure], figures.places[self.figure] = chosen.value, chosen.place
        token, before = self.page[chosen.place], self.page[chosen.place - 1]
        if before.text == "-" and before.spaced and not token.spaced:
            self.page.note(MINUS(label=self.label, value=chosen.value), token)
        for number in self.numbers:
            if number.part == "unnatural" and self.figure not in POOLS:
                times = number.lead == "x"
                figures.unnatural[self.figure] = chosen.value // 10 * (number.value - 1) if times else number.value
        for number in self.numbers:
            self._check(number, chosen.value, figures)
        for reading in self.found:
            self._take(reading)

    def _corrected(self, first: Number) -> Number:
        """`oh sorry, BS is actually 42`. The last correction holds."""
        page, chosen = self.page, first
        least = 0 if self.figure in POOLS else 10
        for reading in self.found:
            number = self._as_meant(reading.numbers)[0]
            is_value = number.part in (None, "total") and number.value >= least and number.lead != "+"
            if is_value and min(reading.place, number.place) > first.place and self._corrects(reading):
                chosen = number
        if chosen.value != first.value:
            page.note(CORRECTED(label=self.label, first=first.value, used=chosen.value), page[chosen.place])
            self.numbers = [number for number in self.numbers if number.value != first.value]
        return chosen

    def _corrects(self, reading: Reading) -> bool:
        """By a word like `sorry`, or by `not 37` after it. `4 wounds left` is no new total."""
        page, places = self.page, (reading.place, *(number.place for number in reading.numbers))
        if page[max(places) + 1].senses.get("part") == "current":
            return False
        denial = page.past(max(places) + 1, (",", "(", "and", "а"))
        if denies := page[denial].surely("negation") and page[denial + 1].whole in {it.value for it in self.numbers}:
            page.take(denial, denial + 2)
        return is_correction(page, min(places), max(places)) or bool(denies)

    def _is_worked_out(self, numbers: Sequence[Number]) -> bool:
        """`42 (37 + 5)` and `42 = 37 + 5` give the total first."""
        if len(numbers) < 3 or numbers[0].part or numbers[2].lead != "+":
            return False
        if numbers[1].lead == "=":
            return numbers[0].value == sum(number.value for number in numbers[1:])
        opening = next((at for at in range(numbers[0].place, numbers[1].place) if self.page[at].text == "("), None)
        return opening is not None and numbers[1].lead != "+" and numbers[2].place < self.page.after_bracket(opening)

    def _as_meant(self, numbers: Sequence[Number]) -> list[Number]:
        """Gives each number the part that its marks show."""
        values = [number.value for number in numbers]
        plain = not any(number.part for number in numbers)
        if self._is_worked_out(numbers):
            return [numbers[0]._replace(part="total"), *(number._replace(part="advance") for number in numbers[1:])]
        if self.figure in POOLS:
            if len(numbers) == 2 and numbers[1].lead == "/" and not numbers[1].part:
                left, most = sorted(numbers, key=lambda number: number.value)
                return [most._replace(part=None), left._replace(part="current")]
        elif plain and len(numbers) == 2 and values[0] > 0 and max(values) < 10 and numbers[1].lead in ("[", "|"):
            # One digit to a box.
            return [numbers[0]._replace(value=values[0] * 10 + values[1])]
        if plain and len(numbers) > 2 and numbers[1].lead != "+" and values[0] + values[1] == values[2] >= 10:
            return [numbers[0]._replace(part="base"), numbers[2]._replace(part="total"), *numbers[3:]]
        return [number._replace(part=number.part or self._part(number, at)) for at, number in enumerate(numbers)]

    def _part(self, number: Number, at: int) -> str | None:
        if at and number.lead in ("=", "->", "=>"):
            return "total"
        if at and number.lead == "+":
            return "advance" if self.figure in POOLS or self.page[number.place - 2].text != "(" else "bonus"
        return None

    def _value(self) -> Number | None:
        plain, advances, totals = self._having(None, "base"), self._having("advance"), self._having("total")
        if self.figure not in POOLS:
            # A bonus may come first, and an Unnatural one has brackets.
            likely = [number for number in plain if number.value >= (20 if number.lead == "(" and plain[1:] else 10)]
            plain = likely or plain
        if totals:
            if plain and 0 < totals[0].place - plain[0].place <= _SUM_LENGTH:
                self.numbers.remove(plain[0])
            return totals[0]
        if plain and any(number.value for number in advances):
            parts = [number.value for number in (plain[0], *advances)]
            self.numbers.remove(plain[0])
            summed = SUMMED(label=self.label, parts=Quoted(" + ".join(map(str, parts))), total=sum(parts))
            self.page.note(summed, self.page[plain[0].place])
            return plain[0]._replace(value=sum(parts))
        return next(iter(plain or self._having("current")), None)

    def _having(self, *parts: str | None) -> list[Number]:
        return [number for number in self.numbers if number.part in parts]

    def _check(self, number: Number, value: int, figures: Figures) -> None:
        token = self.page[number.place]
        if number.value == value or number.part in ("base", "advance", "unnatural"):
            return
        if self.figure in POOLS and number.part == "current":
            self.page.note(SPENT(label=self.label, left=number.value, most=value), token)
        elif self.figure in POOLS or (number.part != "bonus" and number.value >= 20):
            self.page.note(CONFLICT(label=self.label, used=value, other=number.value), token)
        elif (extra := number.value - value // 10) not in (0, figures.unnatural.get(self.figure)):
            if extra > 0 and self.figure not in figures.unnatural and (number.part or number.lead == "("):
                figures.unnatural[self.figure] = extra
                self.page.note(UNNATURAL(bonus=number.value, label=self.label, value=value, extra=extra), token)
            else:
                self.page.note(WRONG_BONUS(bonus=number.value, label=self.label, value=value), token)

    def _take(self, reading: Reading) -> None:
        page = self.page
        places = [reading.place, *(number.place for number in reading.numbers)]
        start, stop = min(places), max(places) + 1
        start -= bool(page[start - 1].surely("part"))
        stop += bool(page[stop].surely("part"))
        for place in range(start, stop) if stop - start < 40 else ():
            token = page[place]
            if token.surely("part") or token.means("figure") == self.figure or token.means("unit"):
                page.take(place)
        for place in places:
            page.take(place)
