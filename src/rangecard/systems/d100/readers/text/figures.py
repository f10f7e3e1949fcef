"""Pairs the labels of characteristics, wounds, fate points and psy rating with their numbers."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from rangecard.systems.d100.readers.text.page import JOINERS, QUOTES, Page
from rangecard.systems.d100.readers.text.tokens import BREAKS, CLOSING

_NEAR = 14


class Label(NamedTuple):
    place: int
    figure: str
    part: str | None


class Number(NamedTuple):
    place: int
    value: int
    part: str | None
    lead: str
    """What stands just before it: `+`, `/`, `(`, `=`, `x`..."""


class Reading(NamedTuple):
    """One label with the numbers that belong to it."""

    figure: str
    place: int
    numbers: Sequence[Number]


Run = list[Label | Number]


def paired(page: Page) -> list[Reading]:
    return [
        reading
        for run in _joined(_stacked(page, _runs(page)))
        for reading in _paired(run)
        if _may_be_meant(page, reading)
    ]


def readings(page: Page) -> dict[str, list[Reading]]:
    """By figure. A label that is also a common word or a mere letter counts when nothing better is there."""
    found = paired(page)
    sure: dict[str, list[Reading]] = {}
    loose: dict[str, list[Reading]] = {}
    for at, reading in enumerate(found):
        label = page[reading.place]
        in_company = any(
            other.figure != reading.figure
            and abs(other.place - reading.place) <= _NEAR
            and page[other.place].row is label.row
            for other in found[max(0, at - 1) : at + 2]
        )
        if not (label.slip_for or label.means("common")) or in_company or _fills_cell(page, reading):
            sure.setdefault(reading.figure, []).append(reading)
        elif label.section not in ("weapons", "gear", "talents") and reading.numbers[0].value >= 10:
            loose.setdefault(reading.figure, [reading])
    return loose | sure


def _runs(page: Page) -> Iterator[Run]:
    """Labels and numbers with nothing of substance between them. An empty run stands for other text."""
    run: Run = []
    part, lead = None, ""
    for place, token in enumerate(page.tokens):
        if figure := token.means("figure") or token.means("bonus"):
            run.append(Label(place, figure, None if token.means("figure") else "bonus"))
            lead = ""
        elif (value := token.whole) is not None and _stands_alone(page, place, run):
            run.append(Number(place, value, part, lead))
            part, lead = None, ""
        elif token.surely("part"):
            last = run[-1] if run else None
            if isinstance(last, Number) and last.place == place - 1 and not last.part and not _opens_part(page, place):
                run[-1] = last._replace(part=token.senses["part"])
            elif not (part and token.senses["part"] == "total"):
                part = token.senses["part"]
        elif token.text in (",", ";") or token.kind == "end" or token.means("and") or _ends_sentence(page, place):
            if not _opens_part(page, page.past(place + 1 + (page[place + 1].kind == "end"), QUOTES), of_label=False):
                yield from [run] if run else []
                run, part, lead = [], None, ""
        elif _is_between(page, place):
            if token.text not in (*QUOTES, *CLOSING):
                lead = "/" if token.text.lower() in ("of", "из") else "x" if token.means("unit") else token.text or "|"
        else:
            yield from (run, []) if run else [[]]
            run, part, lead = [], None, ""
    yield run


def _is_between(page: Page, place: int) -> bool:
    """What may stand between a label and its number: `BS: 40`, `BS? 40`, `BS is a solid 40`."""
    token, before, after = page[place], page[place - 1], page[place + 1]
    if token.text in ("?", "!") and after.kind == "end":
        return page[place + 2].kind == "number" and page[place + 3].kind == "end"
    if token.taken:
        return False
    is_adjective = not token.senses and token.text.islower() and before.text in ("a", "an") and after.kind == "number"
    is_small = token.is_small_word or bool(token.surely("correction"))
    return token.kind in ("mark", "gap") or is_adjective or is_small or token.means("unit") == "times"


def _stands_alone(page: Page, place: int, run: Run) -> bool:
    """Not the number in `M36`, `30m` or `Clip 30`."""
    before, after = page[place - 1], page[place + 1]
    if after.means("unit") not in (None, "times"):
        return False
    return bool(run) or not (before.kind == "word" and (not page[place].spaced or "field" in before.senses))


def _ends_sentence(page: Page, place: int) -> bool:
    return page[place].text == "." and page[place - 1].kind == "number"


def _opens_part(page: Page, place: int, of_label: bool = True) -> bool:
    after = page[page.past(place + 1, (*JOINERS, "(", ""))]
    return bool(page[place].surely("part")) and (after.kind == "number" or (of_label and "figure" in after.senses))


def _stacked(page: Page, runs: Iterable[Run]) -> Iterator[Run]:
    """Lines of one label or one number each are a single run, whose ends show which of the two comes first."""
    for is_lone, group in groupby(runs, lambda run: len(run) == 1 and _opens_row(page, run[0].place)):
        lines = list(group)
        yield from [[run[0] for run in lines]] if is_lone else lines


def _opens_row(page: Page, place: int) -> bool:
    return page[page.past(place - 1, ("(", "[", *QUOTES), -1)].kind == "end"


def _joined(runs: Iterable[Run]) -> Iterator[Run]:
    """A label that is left waiting at a comma or at the end of a line takes the number that comes next."""
    held: Run = []
    is_waiting = False
    for run in runs:
        if not (is_waiting and run and isinstance(run[0], Number)):
            yield from [held] if held else []
            held = []
        held += run
        turns_round = any(isinstance(one, Number) and isinstance(other, Number) for one, other in pairwise(run))
        is_waiting = bool(run) and isinstance(held[0], Label) and isinstance(run[-1], Label) and not turns_round
    yield from [held] if held else []


def _paired(run: Run) -> Iterator[Reading]:
    # `Weapon Skill (WS)` is one label.
    run = [item for at, item in enumerate(run) if not (at and _same_label(run[at - 1], item))]
    groups = [list(group) for _, group in groupby(run, type)]
    if len(groups) == 2 and isinstance(run[0], Label) and len(groups[0]) > 1 and len(groups[1]) > 1:
        labels = [item for item in run if isinstance(item, Label)]
        numbers = [item._replace(lead="") for item in run if isinstance(item, Number)]
        # The first edition has no Influence. With any other number missing, nothing shows which.
        if len(numbers) in (len(labels), len(labels) - (labels[-1].figure == "INF")):
            yield from (_reading(label, [number]) for label, number in zip(labels, numbers, strict=False))
        if len(labels) > 2 or len(numbers) == 2:
            return
    start = 0
    for stop in range(1, len(run) + 1):
        if stop == len(run) or (isinstance(run[stop - 1], Label) and isinstance(run[stop], Label)):
            yield from _either_way(run[start:stop])
            start = stop


def _same_label(one: Label | Number, other: Label | Number) -> bool:
    return isinstance(one, Label) and isinstance(other, Label) and one[1:] == other[1:]


def _either_way(run: Run) -> Iterator[Reading]:
    """A run that ends on a label has its values first, from its start or from where two numbers meet."""
    turn = len(run)
    if isinstance(run[-1], Label):
        meetings = [
            at
            for at, item in enumerate(run)
            if isinstance(item, Number)
            and (not at or (isinstance(run[at - 1], Number) and item.lead not in ("/", "(")))
        ]
        turn = meetings[-1] if meetings else turn
    yield from _label_first(run[:turn])
    numbers: list[Number] = []
    for item in run[turn:]:
        if isinstance(item, Number):
            numbers.append(item)
        else:
            yield _reading(item, [numbers[0]._replace(lead=""), *numbers[1:]])
            numbers = []


def _label_first(run: Run) -> Iterator[Reading]:
    labels = [(at, item) for at, item in enumerate(run) if isinstance(item, Label)]
    for (at, label), stop in zip(labels, [*(at for at, _ in labels[1:]), len(run)], strict=False):
        if numbers := [item for item in run[at + 1 : stop] if isinstance(item, Number)]:
            yield _reading(label, numbers)


def _reading(label: Label, numbers: Sequence[Number]) -> Reading:
    return Reading(label.figure, label.place, [number._replace(part=number.part or label.part) for number in numbers])


def _may_be_meant(page: Page, reading: Reading) -> bool:
    """Not the label of `Per +10`, `T1(3)` or `Dodge (Ag) 43`."""
    first, label, before = reading.numbers[0], page[reading.place], page[reading.place - 1]
    is_modifier = first.lead in ("+", "x") and not first.part
    is_code = len(label.text) == 1 and first.value < 10 and label.section == "weapons"
    is_in_skill = before.text == "(" and "skill" in page[reading.place - 2].senses
    is_in_skill |= before.text == "(" and label.section == "skills" and page[reading.place - 2].text == ")"
    return not (is_modifier or is_code or is_in_skill)


def _fills_cell(page: Page, reading: Reading) -> bool:
    first, last = min(reading.place, reading.numbers[0].place), max(reading.place, reading.numbers[-1].place)
    after = page[page.past(last + 1, (*CLOSING, *QUOTES, "."))]
    return page.opens_cell(first) and (after.kind in BREAKS or after.text in (",", ";"))
