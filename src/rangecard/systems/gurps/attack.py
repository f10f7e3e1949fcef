"""One attack, put together from its rules."""

from collections.abc import Iterator
from fractions import Fraction

from rangecard.core import limits
from rangecard.core.errors import Malformed, located
from rangecard.core.messages import Message
from rangecard.dice import Chance, certain
from rangecard.systems import phrases
from rangecard.systems.attack import Attack
from rangecard.systems.gurps import bcdice, outcomes, remarks, say, to_hit
from rangecard.systems.gurps.armour import location_of, protection_of
from rangecard.systems.gurps.burst import Receiving, Shooting, burst, caught
from rangecard.systems.gurps.defence import effective_dodge
from rangecard.systems.gurps.firing import Fire, bunched_damage, fire, is_tight_beam, malfunction_number, with_strength
from rangecard.systems.gurps.harm import UNHARMED, Harm, victim_of
from rangecard.systems.gurps.hits import Payload
from rangecard.systems.gurps.injury import Blow
from rangecard.systems.gurps.rules import Rules
from rangecard.systems.gurps.shot import GurpsShot
from rangecard.systems.gurps.size_table import size_row, yards
from rangecard.systems.gurps.success import NO_ATTEMPT, most_hits

OVER_FULL_HP = say("over_full_hp", "The HP left, {current}, are more than the full {hp}.")
NEEDS_FULL_HP = say("needs_full_hp", "The HP left mean nothing without the full HP. Give those too.")
NEEDS_CARRIER = say("needs_carrier", "This comes with the weapon's own damage. Give that too.")
NO_EXPLOSION = say("no_explosion", "This is for an explosion. Mark the damage with ex, as in 6dx2 cr ex.")
ONLY_IF_STRUCK = say("only_if_struck", "This is for a target that is struck, and not one at a distance from the blast.")

_NO_SHOT = certain(UNHARMED)


def attack(shot: GurpsShot, rules: Rules) -> Attack:
    _check(shot)
    fired, protection = fire(shot, rules), protection_of(shot, rules)
    mark = to_hit.mark_of(shot, protection.body, rules)
    total = to_hit.effective_skill(shot, fired, mark, protection, rules)
    skill, dodge, malf = total.whole, effective_dodge(shot, rules), malfunction_number(shot, rules)
    receiving = Receiving(mark.part, payload_of(shot, fired, rules), protection, victim_of(shot))

    forbidden = fired.refusal or to_hit.unreachable(shot, mark, rules)
    if not forbidden and skill < rules.success.least_skill:
        forbidden = NO_ATTEMPT(target=skill, least=rules.success.least_skill)
    shooting = Shooting(skill, fired.shots, fired.shots // fired.shells, fired.recoil, malf)
    _check_damage_dice(shooting, receiving.payload, rules)
    next_turn = rules.readings.next_turn_roll and not shot.in_fight
    outcome = burst(shooting, dodge.whole if dodge else None, receiving, outcomes.hp_left(shot), next_turn, rules)
    return Attack(
        sum=total,
        to_roll=phrases.ROLL_UNDER(dice="3d6", target=skill),
        outcome=_NO_SHOT if forbidden else outcome,
        questions=tuple(outcomes.questions(shot, receiving, dodge is not None, malf is not None, rules)),
        amounts=tuple(outcomes.amounts(shot)),
        result=lambda record: list(outcomes.facts(record, shot, rules)),
        remarks=tuple(remarks.remarks(shot, fired, receiving, dodge, rules)),
        readings=tuple(remarks.readings(shot, skill, fired, receiving, dodge, rules)),
        bcdice=bcdice.command(skill),
        bcdice_omits=(bcdice.FORBIDDEN(),) if forbidden else tuple(_bcdice_omits(shooting, mark, rules)),
        forbidden=forbidden,
    )


def blast(shot: GurpsShot, explosions: int, rules: Rules) -> Chance[Harm]:
    """What explosions that have already gone off do to a target `blast_distance` from them."""
    dodge, payload = effective_dodge(shot, rules), payload_of(shot, fire(shot, rules), rules)
    receiving = Receiving(None, payload, protection_of(shot, rules), victim_of(shot))
    return caught(explosions, dodge.whole if dodge else None, receiving, outcomes.hp_left(shot), rules)


def payload_of(shot: GurpsShot, fired: Fire, rules: Rules) -> Payload:
    resist = shot.resist
    if resist is not None and fired.halved:
        resist += rules.attack.resist_at_half_damage
    damage = with_strength(shot.damage, shot, rules)
    if damage is None:
        return Payload(None, resist=resist)
    if fired.bunched:
        damage = bunched_damage(damage, fired.bunched, rules)
    blow = Blow(damage, fired.halved, is_tight_beam(shot), fired.bunched or 1, past_armour=shot.inside)
    follow_up, linked = with_strength(shot.follow_up, shot, rules), with_strength(shot.linked, shot, rules)
    fragment_modifier = 0
    if any(each and each.fragments for each in (damage, follow_up, linked)):
        size = size_row(shot.size, rules)[0] if shot.size else shot.sm or 0
        fragment_modifier = size + to_hit.posture_penalty(shot.target_posture, None, rules)
    from_blast = yards(shot.blast_distance, rules) if shot.blast_distance else Fraction(0)
    return Payload(
        blow, follow_up, Blow(linked, fired.halved) if linked else None, resist, from_blast, fragment_modifier
    )


def check_hp_left(current: int | None, hp: int | None) -> None:
    if current is None:
        return
    if hp is None:
        raise Malformed(NEEDS_FULL_HP, field="current_hp")
    if current > hp:
        raise Malformed(OVER_FULL_HP(current=current, hp=hp), field="current_hp")


def _bcdice_omits(shooting: Shooting, mark: to_hit.Mark, rules: Rules) -> Iterator[Message]:
    skill, malf = shooting.skill, 19 if shooting.malf is None else shooting.malf
    yield from bcdice.misjudged(skill, rules.readings.miss_by_ten == "critical", rules)
    if malf <= 18:
        yield bcdice.MALFUNCTION(malf=malf)
    too_high = min(malf, 19 if rules.readings.near_miss_on_17 else rules.success.always_fails)
    if mark.part and location_of(mark.part, rules).near_miss and rules.success.always_succeeds < skill + 1 < too_high:
        yield bcdice.NEAR_MISS(roll=skill + 1)


def _check_damage_dice(shooting: Shooting, payload: Payload, rules: Rules) -> None:
    """The engine meets its own limit only after it has worked out each single hit, which can take seconds."""
    hits = min(shooting.shots, most_hits(shooting.skill, shooting.recoil))
    with located(field="damage"):
        limits.DAMAGE_DICE.check(hits * payload.most_dice(rules))


def _check(shot: GurpsShot) -> None:
    check_hp_left(shot.current_hp, shot.hp)
    if shot.damage is None and (shot.follow_up or shot.linked):
        raise Malformed(NEEDS_CARRIER, field="follow_up" if shot.follow_up else "linked")
    if shot.inside and not (shot.damage and shot.damage.explodes):
        raise Malformed(NO_EXPLOSION, field="inside")
    if shot.blast_distance and not any(damage.explodes or damage.fragments for damage in outcomes.damages(shot)):
        raise Malformed(NO_EXPLOSION, field="blast_distance")
    if to_hit.is_blast(shot) and (shot.inside or shot.resist is not None):
        raise Malformed(ONLY_IF_STRUCK, field="inside" if shot.inside else "resist")
