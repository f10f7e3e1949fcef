"""What injury does: shock, major wounds, knockdown, reeling, unconsciousness and death."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from rangecard.core.messages import Message
from rangecard.dice import Chance, certain, fold, shared
from rangecard.systems.gurps import harm, say
from rangecard.systems.gurps.harm import Harm, Victim
from rangecard.systems.gurps.injury import Wounding
from rangecard.systems.gurps.rules import Rules
from rangecard.systems.gurps.success import Result, health_roll

KNOCKDOWN = say("knockdown", "knockdown")
DEATH_CHECK = say("death_check", "death check")
HEALTH = say("health", "HT")
CONSCIOUSNESS = say("consciousness", "staying conscious")
MAJOR_WOUND = say("is_major_wound", "A major wound.")
KNOCKDOWN_DUE = say("knockdown_due", "A knockdown roll is due, at HT{modifier:+}.")
KNOCKED_DOWN = say("knocked_down", "Knocked down and stunned; drops what is held.")
KNOCKED_OUT = say("knocked_out", "Falls unconscious.")
HP_LEFT = say("hp_left", "HP go from {before} to {after}.")
DEATH_CHECKS_DUE = say("death_checks_due", "{count} death check is due, at HT.", "{count} death checks are due, at HT.")
CONSCIOUSNESS_DUE = say("consciousness_due", "Each turn now starts with a roll to stay conscious, at HT{modifier:+}.")
CERTAIN_DEATH = say("certain_death", "Death is certain at {hp} HP.")
NOTHING_LEFT = say("nothing_left", "Nothing is left of the body.")
MORTAL = say("is_mortal", "A mortal wound.")
DIES = say("dies", "Dies.")

_FROM_THE_TOTAL = ("stunned", "unconscious", "mortal_wound", "dead")


class Wound(NamedTuple):
    """One injury, with no more detail than its effects need, so that like wounds share their odds."""

    injury: int
    fatigue: int = 0
    major: bool = False
    crippled: bool = False
    doubly_painful: bool = False
    knockdown: int | None = None
    """The modifier to the knockdown roll, if one is forced."""
    limb: str | None = None
    """The one that is crippled, or else numbed."""


def wound_from(wounding: Wounding, roll: int) -> Wound:
    steps, victim, rules = wounding.steps(roll), wounding.victim, wounding.rules
    injury, critical = steps.injury, wounding.critical
    if wounding.type == "fat":
        return Wound(0, fatigue=injury)
    penetrated = steps.penetrating > 0
    numbed = critical.effect == "numb" and penetrated
    if not injury or victim.hp is None:
        return Wound(injury, limb=wounding.spot.limb if numbed else None)
    crippled, share = wounding.cripples(injury), rules.injury.major_wound
    major = crippled or injury * share.denominator > victim.hp * share.numerator or (critical.major and penetrated)
    doubled = numbed or (wounding.kind == "groin" and wounding.type == "cr")
    knockdown = None
    if major or (wounding.feels.tender and shock(injury, 0, victim.hp, victim.pain, rules)):
        by_location = major or rules.readings.knockdown_penalty == "any_hit"
        knockdown = wounding.feels.knockdown * by_location + rules.injury.pain[victim.pain]
    limb = wounding.spot.limb if crippled or numbed else None
    return Wound(injury, 0, major, crippled, doubled, knockdown, limb)


@shared
def suffered(wound: Wound, ht: int | None, rules: Rules) -> Chance[Harm]:
    crippled_limb, numb_limb = (wound.limb, None) if wound.crippled else (None, wound.limb)
    record = Harm(
        damage=wound.injury,
        fatigue=wound.fatigue,
        doubly_painful=wound.injury * wound.doubly_painful,
        major_wound=wound.major,
        crippled=wound.crippled,
        crippled_arm=crippled_limb == "arm",
        crippled_off_arm=crippled_limb == "off_arm",
        crippled_leg=crippled_limb == "leg",
        numb_arm=numb_limb == "arm",
        numb_off_arm=numb_limb == "off_arm",
        numb_leg=numb_limb == "leg",
        knockdown_roll=wound.knockdown is not None,
    )
    if wound.knockdown is None:
        return certain(record)
    told = [MAJOR_WOUND()] * wound.major + [KNOCKDOWN_DUE(modifier=wound.knockdown)]
    noted = certain(record).note(lambda _: told)
    if ht is None:
        return noted
    roll = _knockdown_roll(ht + wound.knockdown, rules)
    return noted.then(lambda _: roll.map(lambda fall: record + fall))


def shock(injury: int, doubly_painful: int, hp: int, pain: str, rules: Rules) -> int:
    """The penalty, as a positive number, from all the injury of one turn."""
    if pain == "high":
        return 0
    a_point, most = injury_a_shock_point(hp, rules), rules.injury.most_shock
    return min(most, injury // a_point) + min(most, (injury if pain == "low" else doubly_painful) // a_point)


def injury_a_shock_point(hp: int, rules: Rules) -> int:
    return max(1, hp // rules.injury.hp_a_shock_point)


def certain_death_at(hp: int, rules: Rules) -> int:
    """The HP left, a negative number, at which there is no death check to make."""
    return -rules.injury.certain_death * hp


def steady_from(hp: int, rules: Rules) -> int:
    """The fewest HP at which a target is not reeling."""
    return ceil(hp * rules.injury.reeling)


def death_checks(before: int, after: int, hp: int, rules: Rules) -> int:
    return sum(after <= -multiple * hp < before for multiple in range(1, rules.injury.certain_death))


def consciousness_modifier(current: int, hp: int) -> int:
    return -(-current // hp)


@shared
def consciousness_roll(target: int, rules: Rules, *, by_target: bool = False) -> Chance[bool]:
    """Whether the victim stays conscious."""
    roll = health_roll(target, CONSCIOUSNESS, rules, by_target=by_target).map(lambda result: result.succeeded)
    return roll.note(lambda awake: None if awake else KNOCKED_OUT())


def with_aftermath(hits: Chance[Harm], victim: Victim, before: int, next_turn: bool, rules: Rules) -> Chance[Harm]:
    """Adds what follows from the whole injury. `next_turn` counts the first roll to stay conscious."""
    hp, ht = victim.hp, victim.ht
    if hp is None:
        return hits
    fatal = certain_death_at(hp, rules)

    def following(injury: int) -> Chance[Harm]:
        after = before - injury
        if after <= fatal:
            return _DEAD
        if not injury or after > 0 or ht is None:
            return _NOTHING_MORE
        awake_on = ht + consciousness_modifier(after, hp) if next_turn else None
        return _health_rolls(death_checks(before, after, hp, rules), ht, awake_on, rules)

    told = hits.note(lambda record: list(_told_total(before, before - record.damage, hp, rules)))
    return told.followed_by(following, total="damage", up_to=before - fatal, adds=_FROM_THE_TOTAL)


_DEAD, _NOTHING_MORE = certain(harm.DEAD), certain(harm.UNHARMED)


@shared
def _knockdown_roll(target: int, rules: Rules) -> Chance[Harm]:
    def fall(result: Result) -> Harm:
        if result.succeeded:
            return harm.UNHARMED
        return harm.UNCONSCIOUS if result.critical or -result.margin >= rules.injury.knockout_margin else harm.STUNNED

    roll = health_roll(target, KNOCKDOWN, rules, by_target=True).map(fall)
    return roll.note(lambda fall: KNOCKED_OUT() if fall.unconscious else KNOCKED_DOWN() if fall.stunned else None)


@shared
def _health_rolls(checks: int, ht: int, awake_on: int | None, rules: Rules) -> Chance[Harm]:
    def fate(result: Result) -> Harm:
        if result.succeeded:
            return harm.UNHARMED
        return harm.MORTALLY_WOUNDED if -result.margin <= rules.injury.mortal_margin else harm.DEAD

    check = health_roll(ht, HEALTH, rules, by_target=True).map(fate)
    check = check.note(lambda fate: DIES() if fate.dead else MORTAL() if fate.mortal_wound else None)

    def checked(so_far: Harm, _: int) -> Chance[Harm]:
        return _DEAD if so_far.dead else check.map(lambda fate: so_far + fate)

    survived = fold(harm.UNHARMED, range(checks), checked, DEATH_CHECK)
    if awake_on is None:
        return survived
    stays = consciousness_roll(awake_on, rules, by_target=True)
    awake = stays.map(lambda awake: harm.UNHARMED if awake else harm.UNCONSCIOUS)
    return survived.then(lambda so_far: certain(so_far) if so_far.unconscious else awake)


def _told_total(before: int, after: int, hp: int, rules: Rules) -> Iterator[Message]:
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
