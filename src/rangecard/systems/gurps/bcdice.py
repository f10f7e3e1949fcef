"""A success roll as a command for the BCDice dice bot, and where the bot's verdict is not ours."""

from collections.abc import Iterator

from rangecard.core.messages import Message
from rangecard.dice import shared
from rangecard.systems.gurps import say
from rangecard.systems.gurps.rules import Rules
from rangecard.systems.gurps.success import judged

NEEDS_GURPS = say("bcdice_needs_gurps", "Set BCDice to GURPS. Its plain dice misjudge these rolls: {rolls}.")
DIFFERS = say(
    "bcdice_differs",
    "BCDice counts any miss by 10 as critical, and knows no house rules. It misjudges these rolls: {rolls}.",
)
MALFUNCTION = say("bcdice_malfunction", "BCDice leaves out that a roll of {malf} or more is a malfunction.")
NEAR_MISS = say("bcdice_near_miss", "BCDice leaves out that a roll of {roll} hits the torso.")
FORBIDDEN = say("bcdice_forbidden", "BCDice makes this roll, though the rules do not allow it.")

_ROLLS = range(3, 19)


def command(target: int) -> str:
    return f"3D6<={target}"


@shared
def misjudged(target: int, wide_miss_is_critical: bool, rules: Rules) -> tuple[Message, ...]:
    return tuple(_misjudged(target, wide_miss_is_critical, rules))


def _misjudged(target: int, wide_miss_is_critical: bool, rules: Rules) -> Iterator[Message]:
    ours = {roll: judged(roll, target, rules, wide_miss_is_critical=wide_miss_is_critical) for roll in _ROLLS}
    if rolls := tuple(roll for roll in _ROLLS if ours[roll].succeeded != (roll <= target) != _bot(roll, target)[0]):
        yield NEEDS_GURPS(rolls=rolls)
    if rolls := tuple(roll for roll in _ROLLS if (ours[roll].succeeded, ours[roll].critical) != _bot(roll, target)):
        yield DIFFERS(rolls=rolls)


def _bot(roll: int, target: int) -> tuple[bool, bool]:
    """Whether BCDice's GURPS system calls a roll a success, and whether it calls it critical."""
    if roll <= min(6, max(4, target - 10)):
        return True, True
    if roll >= min(target + 10, 17 if target < 16 else 18):
        return False, True
    return roll <= min(target, 16), False
