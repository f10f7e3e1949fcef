"""One volley, from the d100 to the loss of speed."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rangecard.core.errors import Malformed
from rangecard.core.measures import Length, Speed
from rangecard.core.messages import Message
from rangecard.dice import Chance, Expression, Needs, certain, dice, joint, shared
from rangecard.systems import phrases
from rangecard.systems.attack import Amount, Attack, Fact, Question
from rangecard.systems.space import say
from rangecard.systems.space.accuracy import accuracy, left_out, readings_used
from rangecard.systems.space.damage import Volley, loss, top_speed
from rangecard.systems.space.rules import Rules
from rangecard.systems.space.shot import SpaceShot

HULL_DAMAGE_ROLL = say("hull_damage", "hull damage")
ROLL_HIGH = say("roll_high", "Rolling high: the accuracy is taken off")
ROLL_HIGH_FROM = say("roll_high_from", "Rolling high: from 101")
HIT = say("volley_hits", "The volley hits.")
MISS = say("volley_misses", "The volley misses.")
LOSS = say("loss", "The shield loses {shield} and the hull {hull}.")
SHIELD = say("shield", "Shield")
HULL = say("hull", "Hull")
TOP_SPEED = say("top_speed", "Top speed")
SHIELD_DOWN = say("shield_down", "Shield down")
HULL_DAMAGED = say("hull_damaged", "Hull damaged")
DESTROYED = say("destroyed", "Destroyed")
HULL_OVER_FULL = say("hull_over_full", "The hull left, {hull}, is more than the full hull of {full}.")
SPEED_NEEDS_HULL = say("speed_needs_hull", "The target's hull is not given, so its loss of speed is not worked out.")
NO_SHIELD = say("no_shield", "The target's shield is not given, and counts as 0.")

_MISSED = certain(Volley())


def attack(shot: SpaceShot, rules: Rules) -> Attack:
    if shot.target_hull and shot.target_full_hull and shot.target_hull > shot.target_full_hull:
        raise Malformed(HULL_OVER_FULL(hull=shot.target_hull, full=shot.target_full_hull), field="target_hull")
    total = accuracy(shot, rules)
    readings = (*readings_used(shot, rules, total), *_damage_readings(shot))
    high = rules.readings.roll == "over"
    if high:
        total = total.times(ROLL_HIGH, -1).plus(ROLL_HIGH_FROM, 101)
    on_a_hit = volley(shot.damage, shot.hull_damage, shot.pierces_shields, shot.target_shield, _hull(shot), rules)
    result = Attack(
        sum=total,
        to_roll=(phrases.ROLL_OVER if high else phrases.ROLL_UNDER)(dice="1d100", target=total.whole),
        outcome=to_hit(total.whole, high).then(lambda hit: on_a_hit if hit else _MISSED),
        questions=tuple(_questions(shot)),
        amounts=tuple(_amounts(shot)),
        result=lambda record: list(_facts(record, shot, rules)),
        remarks=(*left_out(shot), *_assumed(shot)),
        readings=readings,
        bcdice=f"1D100{'>=' if high else '<='}{total.whole}",
    )
    if shot.weapon_range and shot.range.metres > shot.weapon_range.metres and rules.readings.beyond_range == "no_shot":
        too_far = phrases.OUT_OF_RANGE(range=shot.range, most=shot.weapon_range)
        return replace(result.forbid(too_far), bcdice_omits=(too_far,))
    return result


@shared
def to_hit(target: int, high: bool) -> Chance[bool]:
    roll = dice(1, 100, phrases.TO_HIT, needs=Needs(target, or_more=high))
    return roll.map(lambda face: face >= target if high else face <= target).note(lambda hit: HIT() if hit else MISS())


@shared
def volley(
    damage: Expression | None,
    hull_damage: Expression | None,
    pierces: bool,
    shield: int | None,
    hull: int | None,
    rules: Rules,
) -> Chance[Volley]:
    """What a hit does. A weapon with one figure uses it against shield and hull alike."""
    harm = partial(_harm, pierces=pierces, shield=shield or 0, hull=hull, rules=rules)
    if damage and hull_damage:
        rolled = joint(harm, damage.chance(phrases.DAMAGE_ROLL), hull_damage.chance(HULL_DAMAGE_ROLL))
    elif damage:
        rolled = damage.chance(phrases.DAMAGE_ROLL).map(lambda amount: harm(amount, amount))
    elif hull_damage:
        rolled = hull_damage.chance(HULL_DAMAGE_ROLL).map(lambda amount: harm(0, amount))
    else:
        return certain(Volley(hits=1))
    return rolled.note(
        lambda record: LOSS(shield=record.shield_lost, hull=record.hull_lost) if shield or hull else None
    )


def metres_a_second(speed: int) -> Speed:
    return Speed(Length(speed, "m"))


def _harm(against_shield: int, against_hull: int, pierces: bool, shield: int, hull: int | None, rules: Rules) -> Volley:
    against_shield, against_hull = max(0, against_shield), max(0, against_hull)
    lost = loss(against_shield, against_hull, pierces, shield, hull, rules)
    return Volley(
        hits=1,
        against_shield=against_shield,
        against_hull=against_hull,
        shield_lost=lost.shield,
        hull_lost=lost.hull,
        damage=lost.shield + lost.hull,
        shield_down=0 < shield == lost.shield,
        destroyed=lost.hull == hull,
    )


def _hull(shot: SpaceShot) -> int | None:
    return shot.target_full_hull if shot.target_hull is None else shot.target_hull


def _does_damage(shot: SpaceShot) -> bool:
    return shot.damage is not None or shot.hull_damage is not None


def _damage_readings(shot: SpaceShot) -> Iterator[str]:
    if shot.pierces_shields and shot.target_shield:
        yield "readings.shield_piercing"
    elif shot.damage and shot.target_shield and shot.damage.most > shot.target_shield:
        yield "readings.broken_shield"


def _assumed(shot: SpaceShot) -> Iterator[Message]:
    if _does_damage(shot) and shot.target_shield is None and (shot.hull_damage or _hull(shot) is not None):
        yield NO_SHIELD()
    if _does_damage(shot) and shot.target_top_speed and _hull(shot) is None:
        yield SPEED_NEEDS_HULL()


def _questions(shot: SpaceShot) -> Iterator[Question]:
    yield Question("hit", phrases.CHANCE_TO_HIT, "hits")
    yield Question("lands", phrases.CHANCE_TO_LAND, "hits", shown=False)
    if _does_damage(shot) and shot.target_shield:
        yield Question("shield_down", SHIELD_DOWN, "shield_down")
        yield Question("hull_damaged", HULL_DAMAGED, "hull_lost")
    if _does_damage(shot) and _hull(shot) is not None:
        yield Question("destroyed", DESTROYED, "destroyed")


def _amounts(shot: SpaceShot) -> Iterator[Amount]:
    yield Amount("hits", phrases.HITS, "hits")
    if _does_damage(shot):
        yield Amount("damage", phrases.DAMAGE, "damage")


def _facts(record: Volley, shot: SpaceShot, rules: Rules) -> Iterator[Fact]:
    yield Fact("hits", phrases.HITS, record.hits)
    yield Fact("damage", phrases.DAMAGE, record.damage if _does_damage(shot) else None, shown=_does_damage(shot))
    if shot.target_shield is not None:
        yield Fact("shield", SHIELD, shot.target_shield - record.shield_lost)
    if (before := _hull(shot)) is not None:
        hull = before - record.hull_lost
        yield Fact("hull", HULL, hull)
        if shot.target_top_speed:
            speed = top_speed(shot.target_top_speed, hull, shot.target_full_hull or max(1, before), rules)
            yield Fact("top_speed", TOP_SPEED, speed, metres_a_second(speed))
        yield Fact("destroyed", DESTROYED, hull == 0, shown=hull == 0)
