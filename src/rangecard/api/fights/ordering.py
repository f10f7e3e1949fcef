"""What orders are answered with: how each was read, and its odds."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rangecard.api.answers import NO_SHOT, ShotOdds
from rangecard.api.fights import say
from rangecard.api.fights.shapes import ForeseenShot, OrderData
from rangecard.api.setup import Setup
from rangecard.api.shots import odds_of
from rangecard.core.document import Block, Figures, Heading, Paragraph
from rangecard.core.errors import OverLimit
from rangecard.core.messages import Message
from rangecard.play.doubts import never_asked
from rangecard.play.fight import Fight
from rangecard.play.order_writing import is_by_hand, order_line, with_weapons_named
from rangecard.play.orders import Checked, Foreseen, defence_name
from rangecard.systems import showing
from rangecard.systems.attack import Shot

SHOT = say("foreseen", "{weapon} at {target}, {range}")
SUPPOSING = say("supposing", "{shot}, against {declared}")
SUMMARY = say("foreseen_summary", "{shot}: {odds}")
CHANCE = say("foreseen_chance", "target {target}, {chance:%} to hit")
VOLLEY_CHANCE = say("foreseen_volley_chance", "target {target} for each shot, {chance:%} that at least one hits")
AGAINST = say("against", "Against {declared}")
HIDDEN = say("odds_hidden", "the odds are not shown, as they would give secret figures away")
TOO_LARGE = say("odds_too_large", "the exact odds are too large to work out")
NO_STRIKE = say("no_strike", "No attack is made in this turn.")


@dataclass(frozen=True)
class OrderAnswer:
    """`fight` is as the viewer knows it."""

    fight: Fight
    unit: str
    checked: Checked | None
    """`None` if only the standing defence was given."""
    defence: str | None = None
    remarks: tuple[Message, ...] = ()
    """On the post that it was read from."""

    @property
    def line(self) -> Message:
        """The order as it was understood."""
        me = self.fight.named(self.unit)
        order = with_weapons_named(self.fight, me, self.checked and self.checked.order)
        by_hand = is_by_hand(self.fight, me, order)
        return order_line(self.unit, order, defence_name(self.fight, self.defence), by_hand)

    @property
    def warnings(self) -> list[Message]:
        me = self.fight.named(self.unit)._replace(defence=self.defence)
        return [*self.remarks, *never_asked(self.fight, me), *([NO_STRIKE()] if self._fires_at_nobody else [])]

    def data(self) -> OrderData:
        shots: list[ForeseenShot] = [
            {
                "at": shot.target.name,
                "weapon": shot.strike.weapon,
                "range": shot.range,
                "supposing": shot.supposing,
                "odds": odds.data() if odds else None,
                "withheld": shot.withheld,
            }
            for shot, odds in self._odds
        ]
        order = self.checked.order.written() if self.checked else None
        return {
            "round": self.fight.round,
            "unit": self.unit,
            "read_as": self.line,
            "order": order,
            "defence": self.defence,
            "shots": shots,
            "warnings": self.warnings,
        }

    def blocks(self) -> list[Block]:
        blocks: list[Block] = [Heading(self.line)]
        if self.checked and self.checked.remarks:
            blocks.append(Paragraph(self.checked.remarks, "aside"))
        blocks += [Paragraph(warning, "warning") for warning in self.warnings]
        strikes: dict[Any, list[tuple[Foreseen, ShotOdds | None]]] = {}
        for shot, odds in self._odds:
            strikes.setdefault(shot.strike, []).append((shot, odds))
        return blocks + [block for cases in strikes.values() for block in _strike_blocks(cases)]

    def summary(self) -> list[Message]:
        """A line for each strike, as things stand if the target does nothing special."""
        first = {shot.strike: shot for shot in reversed(self.checked.shots if self.checked else ())}
        lines = [SUMMARY(shot=_title(shot), odds=_in_brief(shot)) for shot in reversed(first.values())]
        return [*self.warnings, *lines]

    @property
    def _fires_at_nobody(self) -> bool:
        return bool(self.checked and self.checked.order.at and not self.checked.shots and not self.checked.watches)

    @cached_property
    def _odds(self) -> list[tuple[Foreseen, ShotOdds | None]]:
        return [(shot, self._odds_of(shot)) for shot in (self.checked.shots if self.checked else ())]

    def _odds_of(self, shot: Foreseen) -> ShotOdds | None:
        try:
            setup = Setup(self.fight.system, self.fight.ruleset, shot.shot or Shot.of())
            return odds_of(setup, shot.attack) if shot.attack else None
        except OverLimit:
            return None


def _title(shot: Foreseen) -> Message:
    title = SHOT(weapon=shot.strike.weapon, target=shot.target.name, range=shot.range.rough)
    return SUPPOSING(shot=title, declared=shot.supposing) if shot.supposing else title


def _in_brief(shot: Foreseen) -> Message:
    """No damage is worked out, as a thread may hold a thousand orders."""
    if (attack := shot.attack) is None:
        return HIDDEN()
    if attack.forbidden:
        return NO_SHOT(reason=attack.forbidden)
    hit = attack.questions[0]
    try:
        hits = (attack.odds(amount) for amount in attack.amounts if amount.id == hit.field == "hits")
        is_a_volley = any(each.above(1) for each in hits)
        return (VOLLEY_CHANCE if is_a_volley else CHANCE)(target=attack.target, chance=attack.chance(hit))
    except OverLimit:
        return TOO_LARGE()


def _strike_blocks(cases: list[tuple[Foreseen, ShotOdds | None]]) -> Iterator[Block]:
    (shot, odds), *others = cases
    yield Heading(_title(shot), level=2)
    if odds is None or odds.forbidden:
        yield Paragraph(TOO_LARGE() if shot.attack and odds is None else _in_brief(shot), "warning")
        return
    yield showing.sum_block(odds.attack.sum)
    yield odds.figures()
    yield Figures([(AGAINST(declared=other.supposing), _in_brief(other)) for other, _ in others])
    yield from (Paragraph(remark, "aside") for remark in odds.remarks)
