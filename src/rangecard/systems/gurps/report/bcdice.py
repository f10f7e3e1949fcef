"""A success roll as a command for the BCDice dice bot, and where the bot's verdict is not ours."""

from rangecard.core.messages import Message
from rangecard.dice import shared
from rangecard.systems.gurps import say
from rangecard.systems.gurps.model.settings import Rules
from rangecard.systems.gurps.rules.success import ROLLS, critical_rolls, judged

NEEDS_GURPS = say("bcdice_needs_gurps", "Set BCDice to GURPS. Its plain dice misjudge these rolls: {rolls}.")
DIFFERS = say(
    "bcdice_differs",
    "BCDice counts any miss by 10 as critical, and knows no house rules. It misjudges these rolls: {rolls}.",
)
MALFUNCTION = say("bcdice_malfunction", "BCDice leaves out that a roll of {malf} or more is a malfunction.")
NEAR_MISS = say("bcdice_near_miss", "BCDice leaves out that a roll of {roll} hits the torso.")
TELEGRAPHED = say("bcdice_telegraphed", "BCDice lets a Telegraphic Attack's bonus widen the critical range.")
FORBIDDEN = say("bcdice_forbidden", "BCDice makes this roll, though the rules do not allow it.")


def command(target: int) -> str:
    return f"3D6<={target}"


@shared
def omits(
    target: int,
    rules: Rules,
    wide_miss_is_critical: bool = True,
    malf: int | None = None,
    near_miss: int | None = None,
    telegraphed: int = 0,
) -> tuple[Message, ...]:
    told, rolls = [], [roll for roll in ROLLS if malf is None or roll < malf]
    ours = {roll: judged(roll, target, rules, wide_miss_is_critical=wide_miss_is_critical) for roll in rolls}
    if wrong := tuple(roll for roll in rolls if ours[roll].succeeded == _bot(roll, target)[0] != (roll <= target)):
        told.append(NEEDS_GURPS(rolls=wrong))
    if wrong := tuple(roll for roll in rolls if (ours[roll].succeeded, ours[roll].critical) != _bot(roll, target)):
        told.append(DIFFERS(rolls=wrong))
    if telegraphed and critical_rolls(target, rules).success > critical_rolls(target - telegraphed, rules).success:
        told.append(TELEGRAPHED())
    if malf in ROLLS:
        told.append(MALFUNCTION(malf=malf))
    if near_miss in ours and not ours[near_miss].succeeded:
        told.append(NEAR_MISS(roll=near_miss))
    return tuple(told)


def _bot(roll: int, target: int) -> tuple[bool, bool]:
    """Whether BCDice's GURPS system calls a roll a success, and whether it calls it critical."""
    if roll <= min(6, max(4, target - 10)):
        return True, True
    if roll >= min(target + 10, 17 if target < 16 else 18):
        return False, True
    return roll <= min(target, 16), False
