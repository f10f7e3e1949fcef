"""The success roll: 3d at or under the effective skill."""

from fractions import Fraction
from typing import NamedTuple

from rangecard.core.bands import band_for
from rangecard.core.messages import Message, Phrase
from rangecard.dice import Chance, Needs, certain, dice, shared
from rangecard.systems.gurps import say
from rangecard.systems.gurps.rules import Rules

SUCCESS = say("success", "Against {target}: success by {margin}.")
FAILURE = say("failure", "Against {target}: failure by {margin}.")
CRITICAL_SUCCESS = say("critical_success", "Against {target}: critical success.")
CRITICAL_FAILURE = say("critical_failure", "Against {target}: critical failure.")
ALWAYS_FAILS = say("always_fails", "Against {target}: a roll this high always fails.")
NO_ATTEMPT = say("no_attempt", "The effective skill is {target}, and no roll is allowed under {least}.")

_LOWEST_ROLL = 3


class Result(NamedTuple):
    succeeded: bool
    critical: bool
    margin: int
    """The target less the roll."""

    def told(self, target: int) -> Message:
        if self.critical:
            return (CRITICAL_SUCCESS if self.succeeded else CRITICAL_FAILURE)(target=target)
        if self.succeeded:
            return SUCCESS(target=target, margin=self.margin)
        return FAILURE(target=target, margin=-self.margin) if self.margin < 0 else ALWAYS_FAILS(target=target)


def judged(roll: int, target: int, rules: Rules, *, wide_miss_is_critical: bool = True) -> Result:
    success, margin = rules.success, target - roll
    best, worst = _critical_rolls(target, rules)
    if roll <= success.always_succeeds or (margin >= 0 and roll < success.always_fails):
        return Result(True, roll <= best, max(0, margin) if rules.readings.lucky_margin == "zero" else margin)
    return Result(
        False, roll >= worst or (wide_miss_is_critical and -margin >= success.critical_failure_margin), margin
    )


def hits_by(margin: int, recoil: Fraction | int) -> int:
    """A success is one hit, and each full Rcl of its margin is one more."""
    return 1 + max(0, margin) // recoil


def most_hits(skill: int, recoil: Fraction | int) -> int:
    return hits_by(skill - _LOWEST_ROLL, recoil)


@shared
def success_roll(target: int, purpose: Phrase, rules: Rules, *, by_target: bool = False) -> Chance[Result]:
    thrown = dice(3, 6, purpose, needs=Needs(target), by_target=by_target)
    return thrown.map(lambda roll: judged(roll, target, rules)).note(lambda result: result.told(target))


def health_roll(target: int, purpose: Phrase, rules: Rules, *, by_target: bool = False) -> Chance[Result]:
    """A roll that the victim cannot decline."""
    if target < rules.success.least_skill and not rules.readings.hopeless_health_rolls:
        hopeless = NO_ATTEMPT(target=target, least=rules.success.least_skill)
        return certain(Result(False, True, target - 18)).note(lambda _: hopeless)
    return success_roll(target, purpose, rules, by_target=by_target)


@shared
def _critical_rolls(target: int, rules: Rules) -> tuple[int, int]:
    band = band_for(target, rules.success.criticals)
    return band.success, band.failure
