"""The d100 test, which every other rule uses. Degrees of success are positive, and degrees of failure negative."""

from rangecard.core.messages import Message, Phrase
from rangecard.core.modifiers import Sum
from rangecard.dice import Chance, certain, dice, shared
from rangecard.systems.d100 import say
from rangecard.systems.d100.rules import Rules

SUCCESS = say(
    "success", "Against {target}: {count} degree of success.", "Against {target}: {count} degrees of success."
)
FAILURE = say(
    "failure", "Against {target}: {count} degree of failure.", "Against {target}: {count} degrees of failure."
)
CAP = say("cap", "Modifiers held to ±{cap}")
FATE_BONUS = say("fate_bonus", "Fate point")
REROLL = say("reroll", "fate reroll")


def degrees_of(face: int, target: int, rules: Rules, unnatural: int = 0) -> int:
    if face < rules.tests.always_fails and (face <= target or face <= rules.tests.always_succeeds):
        return max(1, 1 + target // 10 - face // 10) + (unnatural + 1) // 2
    return -max(1, 1 + face // 10 - target // 10)


def verdict(degrees: int, target: int) -> Message:
    return (SUCCESS if degrees > 0 else FAILURE)(target=target, count=abs(degrees))


@shared
def d100_test(target: int, purpose: Phrase, rules: Rules, unnatural: int = 0) -> Chance[int]:
    rolled = dice(1, 100, purpose).map(lambda face: degrees_of(face, target, rules, unnatural))
    return rolled.note(lambda degrees: verdict(degrees, target))


def rerolled(test: Chance[int]) -> Chance[tuple[int, bool]]:
    """The test, tried again if it fails, and whether that took the fate point."""
    again = test.at(REROLL).map(lambda degrees: (degrees, True))
    return test.then(lambda degrees: certain((degrees, False)) if degrees > 0 else again)


def modified(score: int, modifier: int, rules: Rules) -> int:
    return score + max(-rules.tests.cap, min(modifier, rules.tests.cap))


def capped(total: Sum, score: int, rules: Rules) -> Sum:
    return total.becomes(CAP(cap=rules.tests.cap), modified(score, total.whole - score, rules))
