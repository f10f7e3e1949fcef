"""An archer chooses how many arrows to loose."""

from rangecard.core.measures import Length
from rangecard.systems.choices import Choices, Option
from tests.fifth_system.archery import say
from tests.fifth_system.archery.rules import Rules
from tests.fifth_system.archery.shot import MOST_ARROWS, Volley

ARROWS = say("arrows", "{count} arrow", "{count} arrows")

_USEFUL_RANGE = Length(100, "m")


class ArchersChoices(Choices):
    put_down = ("down",)

    def range_edges(self, shot: Volley, rules: Rules) -> list[Length]:
        return [*(Length(band.high, "m") for band in rules.range_bands if band.high is not None), _USEFUL_RANGE]

    def options(self, shot: Volley, rules: Rules) -> list[Option]:
        counts = range(1, MOST_ARROWS + 1)
        return [Option(shot.but(arrows=count), (ARROWS(count=count),), ammunition=count) for count in counts]


CHOICES = ArchersChoices()
