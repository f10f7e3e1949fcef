"""The dice of one attack, in the order that they are thrown: to hit, malfunction, dodge, each hit, death checks."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from rangecard.core.bands import band_for
from rangecard.core.messages import Message
from rangecard.dice import Chance, Needs, certain, dice, shared, sum_of
from rangecard.dice.chance import HIT
from rangecard.systems import phrases
from rangecard.systems.gurps import say
from rangecard.systems.gurps.aftermath import with_aftermath
from rangecard.systems.gurps.armour import Protection, cover_over, location_of
from rangecard.systems.gurps.body import Part
from rangecard.systems.gurps.defence import Dodged, dodge_roll
from rangecard.systems.gurps.harm import MALFUNCTION_LEVELS, Harm, Victim
from rangecard.systems.gurps.hits import Landing, Payload, one_hit, random_landing
from rangecard.systems.gurps.rules import Rules
from rangecard.systems.gurps.success import hits_by, judged
from rangecard.systems.gurps.terms import MALFUNCTIONS

MALFUNCTION_TABLE = say("malfunction_table", "malfunction table")
MALFUNCTION = say("malfunction", "Malfunction: {result}.")
HITS = say("hits_scored", "Hits: {hits} of {shots}, at Rcl {recoil}.")
NEAR_MISS = say("near_miss", "A miss by 1 hits the torso.")


class Shooting(NamedTuple):
    skill: int
    shots: int
    shots_a_shell: int
    recoil: Fraction
    malf: int | None


class Receiving(NamedTuple):
    """The target's side of an attack. Shots that differ only in skill or in their number share all of its working."""

    part: Part | None
    payload: Payload
    protection: Protection
    victim: Victim


class Scored(NamedTuple):
    hits: int = 0
    critical: bool = False
    near_miss: bool = False
    malfunction: int = 0


@shared
def burst(
    shooting: Shooting, dodge: int | None, receiving: Receiving, hp_left: int, next_turn: bool, rules: Rules
) -> Chance[Harm]:
    part = receiving.part
    roll = attack_roll(shooting, part is not None and location_of(part, rules).near_miss, rules)
    hits = roll.then(lambda scored: _defended(scored, dodge, receiving, rules))
    return with_aftermath(hits, receiving.victim, hp_left, next_turn, rules) if receiving.payload.blow else hits


def caught(hits: int, dodge: int | None, receiving: Receiving, hp_left: int, rules: Rules) -> Chance[Harm]:
    """Hits that need no attack roll."""
    return with_aftermath(_defended(Scored(hits), dodge, receiving, rules), receiving.victim, hp_left, False, rules)


@shared
def attack_roll(shooting: Shooting, can_near_miss: bool, rules: Rules) -> Chance[Scored]:
    skill, readings = shooting.skill, rules.readings
    wide_miss_is_critical = readings.miss_by_ten == "critical"

    def scored(roll: int, shots: int) -> Scored:
        result = judged(roll, skill, rules, wide_miss_is_critical=wide_miss_is_critical)
        if result.succeeded:
            return Scored(min(shots, hits_by(result.margin, shooting.recoil)), result.critical)
        if can_near_miss and result.margin == -1 and (roll < rules.success.always_fails or readings.near_miss_on_17):
            return Scored(1, near_miss=True)
        return Scored(0, result.critical)

    def told(roll: int) -> Iterator[Message]:
        yield judged(roll, skill, rules, wide_miss_is_critical=wide_miss_is_critical).told(skill)
        outcome = scored(roll, shooting.shots)
        if outcome.near_miss:
            yield NEAR_MISS()
        elif outcome.hits and shooting.shots > 1:
            yield HITS(hits=outcome.hits, shots=shooting.shots, recoil=shooting.recoil)

    def malfunctioned(roll: int, result: str) -> Scored:
        first_shell = scored(roll, shooting.shots_a_shell) if result == "stoppage" else Scored()
        return first_shell._replace(critical=False, malfunction=MALFUNCTION_LEVELS.index(result))

    malf, thrown = shooting.malf, dice(3, 6, phrases.TO_HIT, needs=Needs(skill))
    if malf is None:
        return thrown.note(lambda roll: list(told(roll))).map(lambda roll: scored(roll, shooting.shots))
    table = dice(3, 6, MALFUNCTION_TABLE).map(lambda roll: band_for(roll, rules.malfunction.table).result)
    table = table.note(lambda result: MALFUNCTION(result=MALFUNCTIONS[result]))
    return thrown.note(lambda roll: list(told(roll)) if roll < malf else None).then(
        lambda roll: (
            certain(scored(roll, shooting.shots)) if roll < malf else table.map(lambda kind: malfunctioned(roll, kind))
        )
    )


@shared
def _defended(scored: Scored, dodge: int | None, receiving: Receiving, rules: Rules) -> Chance[Harm]:
    if not scored.hits:
        return certain(Harm(critical_miss=scored.critical, malfunction=scored.malfunction))
    sure = 0
    if scored.critical:
        sure = scored.hits if rules.readings.critical_dodge == "none" else 1
    if dodge is None or sure == scored.hits:
        return _landed(scored, None, receiving, rules)

    def landed(dodged: Dodged) -> Chance[Harm]:
        return _landed(scored._replace(hits=sure + dodged.hits_left), dodged.falls, receiving, rules)

    return dodge_roll(dodge, scored.hits - sure, rules).then(landed)


@shared
def _landed(scored: Scored, dodger_fell: bool | None, receiving: Receiving, rules: Rules) -> Chance[Harm]:
    """`dodger_fell` is `None` if there was no dodge."""
    part, payload, protection, victim = receiving
    start = Harm(
        hit=True,
        critical=scored.critical,
        malfunction=scored.malfunction,
        defended=dodger_fell is not None,
        falls=bool(dodger_fell),
        hits=scored.hits,
        explosions=scored.hits * payload.explodes,
    )
    if not scored.hits or (payload.blow is None and payload.resist is None):
        return certain(start)

    def on(landing: Landing | None) -> Chance[Harm]:
        criticals = 0
        if scored.critical:
            criticals = scored.hits if rules.readings.critical_hits == "every" else 1
        parts = [
            one_hit(landing, critical, payload, protection, victim, rules).times(count, HIT, start=Harm(), first=first)
            for critical, count, first in ((True, criticals, 1), (False, scored.hits - criticals, criticals + 1))
            if count
        ]
        return sum_of(parts, start)

    if scored.near_miss:
        part = protection.body.torso
    if part:
        return on(Landing(part, cover_over(part, protection) == "full"))
    if payload.blow and not payload.from_blast and rules.readings.random_location == "once":
        return random_landing(protection, rules).then(
            lambda landing: certain(start) if landing.behind_cover and protection.cover_dr is None else on(landing)
        )
    return on(None)
