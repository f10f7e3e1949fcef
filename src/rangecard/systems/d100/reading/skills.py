"""Skills with their ranks and specialisations: `Dodge +10`, `Trade (Chymist III, Armourer I)`, `[x] Charm`."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rangecard.core.errors import Quoted
from rangecard.core.spelling import fold
from rangecard.systems.d100.names import SKILLS
from rangecard.systems.d100.reading import say
from rangecard.systems.d100.reading.page import JOINERS, QUOTES, Page
from rangecard.systems.d100.reading.tokens import CLOSING
from rangecard.systems.d100.reading.values import CONFLICT
from rangecard.systems.d100.rules import Rules
from rangecard.systems.d100.scores import RANKS

FROM_TOTAL = say("rank_from_total", "“{text}” was read as the number to roll, which makes the rank {rank}.")
TRAINED = say("rank_trained", "“Trained” was read as rank {rank}. The two editions use the word for different ranks.")

_LONGEST_NAME = 100


class _Rank(NamedTuple):
    rank: int | None
    """0 for a skill that is listed, and not known."""
    stop: int


class SkillList:
    def __init__(self, page: Page, characteristics: Mapping[str, int], rules: Rules) -> None:
        self.page, self.characteristics, self.rules = page, characteristics, rules
        self.says_known = any(token.text.lower() == "known" for token in page.tokens if "rank" in token.senses)
        self.told_of_trained = False

    def read(self) -> dict[str, int]:
        ranks: dict[str, tuple[str, int]] = {}
        for place, skill in self.page.meaning("skill"):
            for name, rank in self._skill(place, skill):
                first = ranks.setdefault(fold(name), (name, rank))[1]
                if first != rank:
                    conflict = CONFLICT(label=Quoted(name), used=RANKS[first - 1], other=RANKS[rank - 1])
                    self.page.note(conflict, self.page[place])
        return dict(ranks.values())

    def _skill(self, place: int, skill: str) -> Iterator[tuple[str, int]]:
        page, token, before = self.page, self.page[place], self.page[place - 1]
        inside = stop = self._past_characteristic(place + 1)
        if page[inside].text in ("(", "[") and self._rank(inside, skill).rank is None:
            stop = page.after_bracket(inside)
        end_of_bracket = stop
        rank, stop = self._rank(self._past_characteristic(stop), skill)
        is_listed = token.section == "skills"
        is_part_of_name = before.kind == "word" and not before.senses and not before.taken
        goes_on = (
            stop == place + 1
            and page[stop].kind == "word"
            and (not page[stop].senses or page[stop].slip_for and not page[stop].means("skill"))
        )
        if (
            (goes_on and not is_listed)
            or (is_part_of_name and rank is None and not is_listed)
            or (goes_on and token.slip_for)
        ):
            return
        if not is_listed and (
            token.section in ("talents", "gear") or rank is None and not self._in_a_list(place, stop)
        ):
            return
        if page[place - 1].text == "]" and rank is None:
            rank, start = self._box_before(place)
            page.take(start, place)
        specialisations = list(self._specialisations(inside + 1, end_of_bracket - 1, skill))
        page.take(place)
        page.keep(place, stop)
        name = SKILLS.terms[skill].english if skill in SKILLS.terms else skill
        for specialisation, own in specialisations or [("", None)]:
            if level := next(level for level in (own, rank, 1) if level is not None):
                yield f"{name} ({specialisation[:_LONGEST_NAME]})" if specialisation else name, level

    def _in_a_list(self, start: int, stop: int) -> bool:
        """With no heading and no rank, a skill is known by the company of another."""
        page, marks = self.page, (",", ";", "", *QUOTES)
        after, before = page.past(stop, marks), page.past(start - 1, marks, -1)
        after += bool(page[after].means("and"))
        before -= bool(page[before].means("and"))
        is_alone = page[start - 1].kind == page[stop].kind == "end"
        neighbours = (page[after], *page.tokens[max(0, before - 2) : before + 1])
        return not page[start].slip_for and (is_alone or any("skill" in token.senses for token in neighbours))

    def _past_characteristic(self, place: int) -> int:
        page = self.page
        names_one = (
            page[place].text in ("(", "[") and page[place + 1].means("figure") and page[place + 2].text in CLOSING
        )
        return place + 3 if names_one else place

    def _box_before(self, place: int) -> tuple[int | None, int]:
        if self.page[place - 2].text == "[":
            return 0, place - 2
        return (1, place - 3) if self.page[place - 3].text == "[" else (None, place)

    def _rank(self, place: int, skill: str) -> _Rank:
        page = self.page
        if boxes := self._boxes(page.past(place, (":", ""))):
            return boxes
        start = page.past(place, (*JOINERS, "", "(", "["))
        label = page.past(place, (*QUOTES, ",", ""))
        label = page.past(label + 1, QUOTES) if page[label].kind == "end" else label
        if page[label].means("rank_label"):
            start = page.past(label + 1, (*JOINERS, ""))
        start += page[start].text.lower() in ("at", "на")
        rank, stop = self._written_rank(start, skill)
        if rank is None or (page[start - 1].text in ("(", "[") and page[stop].text not in CLOSING):
            return _Rank(None, place)
        return _Rank(rank, stop + (page[start - 1].text in ("(", "[")))

    def _written_rank(self, place: int, skill: str) -> _Rank:
        page, token = self.page, self.page[place]
        steps = self.rules.tests.ranks
        if token.text == "+" and page[place + 1].whole in steps:
            return _Rank(steps.index(page[place + 1].whole) + 1, place + 2)
        if token.surely("trained"):
            if page[place + 1].text == "+":
                return self._written_rank(place + 1, skill)
            if not self.told_of_trained:
                page.note(TRAINED(rank=RANKS[self.says_known]), token)
            self.told_of_trained = True
            return _Rank(1 + self.says_known, place + 1)
        if token.surely("rank") and not (
            page[place + 1].text.islower() and token.text in ("I", "i") and not page[place + 1].senses
        ):
            return _Rank(int(token.senses["rank"]), place + 1)
        if token.surely("yes") or token.surely("nothing"):
            return _Rank(int("yes" in token.senses), place + 1)
        if (number := token.whole) is None or page[place + 1].means("unit"):
            return _Rank(None, place)
        if number in steps or 1 <= number <= len(steps):
            return _Rank(steps.index(number) + 1 if number in steps else number, place + 1)
        rule = self.rules.skills.get(skill)
        if rule and (step := number - self.characteristics.get(rule.uses, -1000)) in steps:
            page.note(
                FROM_TOTAL(
                    text=f"{SKILLS.terms[skill].english if skill in SKILLS.terms else skill} {number}",
                    rank=RANKS[steps.index(step)],
                ),
                token,
            )
            return _Rank(steps.index(step) + 1, place + 1)
        return _Rank(None, place)

    def _boxes(self, place: int) -> _Rank | None:
        """`[x] [x] [ ] [ ]`, unless the box is the next skill's own."""
        page, ticks, boxes = self.page, 0, 0
        while boxes < len(RANKS) and page[place].text == "[":
            ticked = page[place + 1].text.lower() in ("x", "х", "+", "v")
            if page[place + 1 + ticked].text != "]":
                break
            boxes += 1
            ticks = boxes if ticked else ticks
            stop = place + 2 + ticked
            place = page.past(stop, ("",))
        if not boxes or (boxes == 1 and page[stop].means("skill")):
            return None
        return _Rank(ticks, stop)

    def _specialisations(self, start: int, stop: int, skill: str) -> Iterator[tuple[str, int | None]]:
        page = self.page
        waiting: list[str] = []
        edges = [start - 1, *(place for place in range(start, stop) if page[place].text in (",", ";")), stop]
        for first, end in zip(edges, edges[1:], strict=False) if stop > start else ():
            ends = (at for at in range(max(first + 2, end - 3), end) if page[at].kind != "number")
            cut = next((at for at in ends if self._rank(at, skill).stop == end), end)
            waiting += _alternatives(page.text(first + 1, cut).strip("\"' :-"))
            if cut < end:
                covered = waiting if self.rules.readings.rank_covers_earlier else waiting[-1:]
                yield from ((name, None) for name in waiting[: len(waiting) - len(covered)])
                yield from ((name, self._rank(cut, skill).rank) for name in covered)
                waiting = []
        yield from ((name, None) for name in waiting)


def _alternatives(text: str) -> list[str]:
    """`High/Low Gothic` is High Gothic and Low Gothic."""
    *others, last = [name.strip() for name in text.split("/")]
    shared = last.partition(" ")[2] if all(" " not in name for name in others) and " /" not in text else ""
    return list(filter(None, [*(f"{name} {shared}".strip() for name in others if name), last]))
