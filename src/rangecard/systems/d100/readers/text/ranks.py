"""A skill's rank, however it is written: `II`, `+10`, `2`, `Trained`, ticked boxes, or the number to roll."""

from collections.abc import Mapping
from typing import NamedTuple

from rangecard.systems.d100.model.names import SKILLS
from rangecard.systems.d100.model.scores import RANKS
from rangecard.systems.d100.model.settings import Rules
from rangecard.systems.d100.readers.text import say
from rangecard.systems.d100.readers.text.page import JOINERS, Page
from rangecard.systems.d100.readers.text.tokens import CLOSING

FROM_TOTAL = say("rank_from_total", "{skill} {total} was read as the number to roll, which makes the rank {rank}.")
TRAINED = say("rank_trained", "“Trained” was read as rank {rank}. The two editions use the word for different ranks.")

_TICKS = ("x", "х", "+", "v")


class Rank(NamedTuple):
    rank: int
    """0 for a skill that is listed, and not known."""
    stop: int


class Ranks:
    def __init__(self, page: Page, characteristics: Mapping[str, int], rules: Rules) -> None:
        self.page, self.characteristics, self.rules = page, characteristics, rules
        # In the second edition Known comes before Trained. The first has no such word.
        self.trained = 1 + any(token.text.lower() == "known" for token in page.tokens if "rank" in token.senses)
        self.has_explained = False

    def after(self, place: int, skill: str) -> Rank | None:
        page = self.page
        if box := self.box(start := page.past(place, (":", ""))):
            return None if page[box.stop].means("skill") else self._boxes(start)
        start = page.past(place, (*JOINERS, "", "(", "["))
        if page[label := page.next_item(place)].means("rank_label"):
            start = page.past(label + 1, (*JOINERS, ""))
        found = self._written(start + (page[start].text.lower() in ("at", "на")), skill)
        if found and page[start - 1].text in ("(", "["):
            return Rank(found.rank, found.stop + 1) if page[found.stop].text in CLOSING else None
        return found

    def box(self, place: int) -> Rank | None:
        ticked = self.page[place + 1].text.lower() in _TICKS
        is_box = self.page[place].text == "[" and self.page[place + 1 + ticked].text == "]"
        return Rank(int(ticked), place + 2 + ticked) if is_box else None

    def _boxes(self, place: int) -> Rank:
        rank = 0
        for number in range(1, len(RANKS) + 1):
            if box := self.box(self.page.past(place, ("",))):
                rank, place = number if box.rank else rank, box.stop
        return Rank(rank, place)

    def _written(self, place: int, skill: str) -> Rank | None:
        token, after, steps = self.page[place], self.page[place + 1], self.rules.tests.ranks
        if token.text == "+" and after.whole in steps:
            return Rank(steps.index(after.whole) + 1, place + 2)
        if token.surely("trained"):
            return self._written(place + 1, skill) if after.text == "+" else self._trained(place)
        is_pronoun = token.text in ("I", "i") and after.text.islower() and not after.senses
        if token.surely("rank") and not is_pronoun:
            return Rank(int(token.senses["rank"]), place + 1)
        if token.surely("yes") or token.surely("nothing"):
            return Rank(int("yes" in token.senses), place + 1)
        if (number := token.whole) is None or after.means("unit"):
            return None
        if number in steps or 1 <= number <= len(steps):
            return Rank(steps.index(number) + 1 if number in steps else number, place + 1)
        return self._from_total(place, skill, number)

    def _trained(self, place: int) -> Rank:
        if not self.has_explained:
            self.page.note(TRAINED(rank=RANKS[self.trained - 1]), self.page[place])
        self.has_explained = True
        return Rank(self.trained, place + 1)

    def _from_total(self, place: int, skill: str, total: int) -> Rank | None:
        rule, steps = self.rules.skills.get(skill), self.rules.tests.ranks
        base = self.characteristics.get(rule.uses) if rule else None
        if base is None or total - base not in steps:
            return None
        rank = steps.index(total - base) + 1
        self.page.note(FROM_TOTAL(skill=SKILLS(skill), total=total, rank=RANKS[rank - 1]), self.page[place])
        return Rank(rank, place + 1)
