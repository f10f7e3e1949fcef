"""What lost HP bring: reeling, death checks, certain death, and rolls to stay conscious."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from rangecard.core.messages import Message
from rangecard.dice import Chance, certain, fold, shared
from rangecard.systems.gurps import say
from rangecard.systems.gurps.model.outcome import DEAD, MORTALLY_WOUNDED, UNCONSCIOUS, UNHARMED, Outcome
from rangecard.systems.gurps.model.settings import Rules
from rangecard.systems.gurps.rules.success import ForcedRoll, Result

DEATH_CHECK = say("death_check", "death check")
HEALTH = say("health", "HT")
CONSCIOUSNESS = say("consciousness", "staying conscious")
KNOCKED_OUT = say("knocked_out", "Falls unconscious.")
HP_LEFT = say("hp_left", "HP go from {before} to {after}.")
DEATH_CHECKS_DUE = say("death_checks_due", "{count} death check is due, at HT.", "{count} death checks are due, at HT.")
CONSCIOUSNESS_DUE = say("consciousness_due", "Each turn now starts with a roll to stay conscious, at HT{modifier:+}.")
CERTAIN_DEATH = say("certain_death", "Death is certain at {hp} HP.")
NOTHING_LEFT = say("nothing_left", "Nothing is left of the body.")
MORTAL = say("is_mortal", "A mortal wound.")
DIES = say("dies", "Dies.")

_DEAD, _NOTHING_MORE = certain(DEAD), certain(UNHARMED)


class Life(NamedTuple):
    """What the defender has to lose."""

    hp: int
    left: int
    health: ForcedRoll | None
    next_turn: bool
    """Whether the roll to stay conscious that starts its next turn is made too."""


def is_reeling(left: int | None, hp: int | None, rules: Rules) -> bool:
    return left is not None and hp is not None and left < steady_from(hp, rules)


def steady_from(hp: int, rules: Rules) -> int:
    """The fewest HP at which a target is not reeling."""
    return ceil(hp * rules.injury.reeling)


def death_checks(before: int, after: int, hp: int, rules: Rules) -> int:
    """One is due for each multiple of HP below zero that is reached, unless death is certain."""
    if after <= certain_death_at(hp, rules):
        return 0
    return max(0, -after // hp) - max(0, -before // hp)


def certain_death_at(hp: int, rules: Rules) -> int:
    """The HP left, a negative number, at which there is no death check to make."""
    return -rules.injury.certain_death * hp


def consciousness_modifier(left: int, hp: int) -> int:
    return -(-left // hp)


@shared
def consciousness_roll(health: ForcedRoll, rules: Rules) -> Chance[bool]:
    """Whether the character stays conscious."""
    roll = health.chance(CONSCIOUSNESS, rules).map(lambda result: result.succeeded)
    return roll.note(lambda awake: None if awake else KNOCKED_OUT())


def with_conditions(hits: Chance[Outcome], life: Life, rules: Rules) -> Chance[Outcome]:
    """Adds what follows from the injury of all the hits together."""
    hp, before, health, next_turn = life
    fatal = certain_death_at(hp, rules)

    def following(injury: int) -> Chance[Outcome]:
        after = before - injury
        if after <= fatal:
            return _DEAD
        if not injury or after > 0 or health is None:
            return _NOTHING_MORE
        to_stay_conscious = health.at(consciousness_modifier(after, hp)) if next_turn else None
        return _health_rolls(death_checks(before, after, hp, rules), health, to_stay_conscious, rules)

    told = hits.note(lambda outcome: list(_told(before, before - outcome.injury, hp, rules)))
    adds = ("stunned", "unconscious", "mortal_wound", "dead")
    return told.followed_by(following, total="injury", up_to=before - fatal, adds=adds)


@shared
def _health_rolls(
    checks: int, health: ForcedRoll, to_stay_conscious: ForcedRoll | None, rules: Rules
) -> Chance[Outcome]:
    def fate(result: Result) -> Outcome:
        if result.succeeded:
            return UNHARMED
        return MORTALLY_WOUNDED if -result.margin <= rules.injury.mortal_margin else DEAD

    check = health.chance(HEALTH, rules).map(fate)
    check = check.note(lambda fate: DIES() if fate.dead else MORTAL() if fate.mortal_wound else None)

    def checked(so_far: Outcome, _: int) -> Chance[Outcome]:
        return _DEAD if so_far.dead else check.map(lambda fate: so_far + fate)

    survived = fold(UNHARMED, range(checks), checked, DEATH_CHECK)
    if to_stay_conscious is None:
        return survived
    awake = consciousness_roll(to_stay_conscious, rules).map(lambda awake: UNHARMED if awake else UNCONSCIOUS)
    return survived.then(lambda so_far: certain(so_far) if so_far.unconscious else awake)


def _told(before: int, after: int, hp: int, rules: Rules) -> Iterator[Message]:
    if after == before:
        return
    yield HP_LEFT(before=before, after=after)
    if after <= (fatal := certain_death_at(hp, rules)):
        yield CERTAIN_DEATH(hp=fatal)
        if after <= -rules.injury.nothing_left * hp:
            yield NOTHING_LEFT()
        return
    if checks := death_checks(before, after, hp, rules):
        yield DEATH_CHECKS_DUE(count=checks)
    if after <= 0:
        yield CONSCIOUSNESS_DUE(modifier=consciousness_modifier(after, hp))
