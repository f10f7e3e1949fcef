"""The d100 test, which every other rule uses. Degrees of success are positive, and degrees of failure negative."""

from rangecard.core.messages import Message, Phrase
from rangecard.core.modifiers import Sum
from rangecard.dice import Chance, Needs, certain, dice, shared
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
BCDICE_REROLL = say("bcdice_reroll", "The fate point's reroll is left out: after a failure, give the command again.")
BCDICE_DEGREES = say("bcdice_degrees", "Its number is the highest roll that succeeds. Count the degrees from {target}.")


def degrees_of(face: int, target: int, rules: Rules, unnatural: int = 0) -> int:
    if face < rules.tests.always_fails and (face <= target or face <= rules.tests.always_succeeds):
        return max(1, 1 + target // 10 - face // 10) + (unnatural + 1) // 2
    return -max(1, 1 + face // 10 - target // 10)


def bcdice(target: int, fate: str | None, rules: Rules, fails_from: int = 101) -> tuple[str, tuple[Message, ...]]:
    """The BCDice command for a test, and what it leaves out. BCDice only compares, and knows no automatic results."""
    highest = max((face for face in range(1, min(fails_from, 101)) if degrees_of(face, target, rules) > 0), default=0)
    omits = [BCDICE_DEGREES(target=target)] * (highest != target) + [BCDICE_REROLL()] * (fate == "reroll")
    return f"1D100<={highest}", tuple(omits)


def verdict(degrees: int, target: int) -> Message:
    return (SUCCESS if degrees > 0 else FAILURE)(target=target, count=abs(degrees))


@shared
def d100_test(target: int, purpose: Phrase, rules: Rules, unnatural: int = 0, by_target: bool = False) -> Chance[int]:
    face = dice(1, 100, purpose, needs=Needs(target), by_target=by_target)
    rolled = face.map(lambda face: degrees_of(face, target, rules, unnatural))
    return rolled.note(lambda degrees: verdict(degrees, target))


def rerolled(test: Chance[int]) -> Chance[tuple[int, bool]]:
    """The test, tried again if it fails, and whether that took the fate point."""
    again = test.at(REROLL).map(lambda degrees: (degrees, True))
    return test.then(lambda degrees: certain((degrees, False)) if degrees > 0 else again)


def modified(score: int, modifier: int, rules: Rules) -> int:
    return score + max(-rules.tests.cap, min(modifier, rules.tests.cap))


def capped(total: Sum, score: int, rules: Rules) -> Sum:
    return total.becomes(CAP(cap=rules.tests.cap), modified(score, total.whole - score, rules))
