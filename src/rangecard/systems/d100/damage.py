"""One hit's damage: its dice, the swap, armour and Toughness, Righteous Fury, and what the qualities add."""

from functools import reduce
from typing import NamedTuple, TypeVar

from rangecard.core.messages import Message
from rangecard.dice import Chance, certain, dice, faces, joint, shared
from rangecard.systems import phrases
from rangecard.systems.d100 import say
from rangecard.systems.d100.records import NEVER, NOTHING, Blow, Body, Harm, Mark, Spot, Wound

T = TypeVar("T")

ACCURATE_DICE = say("accurate_dice", "Accurate damage")
FURY = say("fury", "Righteous Fury")
CORROSION = say("corrosion", "corrosion")
DROPPED = say("dropped", "Tearing drops the {face}.")
COUNTS_AS = say("counts_as", "The {face} counts as {value}.")
SWAPPED = say("swapped", "Die swap: the attack's lowest die, a {face}, becomes {degrees} for the degrees of success.")
SPRAY_JAMS = say("spray_jams", "A natural {face}: the weapon jams after this shot.")
SOAKED = say(
    "soaked", "Damage {total}, less {stopped} for armour ({armour}, Pen {pen}) and {toughness} for Toughness: {taken}."
)
SOAKED_IN_COVER = say(
    "soaked_in_cover",
    "Damage {total}, less {stopped} for armour and cover ({armour} and {cover}, Pen {pen})"
    " and {toughness} for Toughness: {taken}.",
)
GRAVITON = say("graviton", "Graviton adds the armour's {armour} to the damage.")
CORRODED = say("corroded", "The armour loses {lost}, and {excess} more damage gets through.")
FURY_SCRATCH = say("fury_scratch", "Righteous Fury: a hit that did no damage does {damage}.")


class DamageRoll(NamedTuple):
    total: int = 0
    lowest: int | None = None
    fury: bool = False
    jam: bool = False


@shared
def damage_roll(blow: Blow) -> Chance[DamageRoll]:
    # A d5 is a d10 halved, so that it too can show a natural 10.
    halved = blow.sides == 5

    def value(face: int, halve: bool = halved) -> int:
        return max(blow.least, min((face + 1) // 2 if halve else face, blow.most))

    def own(rolled: tuple[int, ...]) -> DamageRoll:
        values = [value(face) for face in rolled[blow.spare_dice :]]
        # Only a die larger than a d10 has faces above the natural 10, and they are no part of the rule.
        fury = any(blow.fury_from <= face <= max(10, blow.fury_from) for face in rolled[blow.spare_dice :])
        return DamageRoll(sum(values) + blow.bonus, min(values, default=None), fury, blow.jams_on in rolled)

    def with_extra(roll: DamageRoll, extra: tuple[int, int]) -> DamageRoll:
        return roll._replace(
            total=roll.total + extra[0], lowest=min(extra[1], NEVER if roll.lowest is None else roll.lowest)
        )

    def told(rolled: tuple[int, ...]) -> list[Message]:
        notes = [DROPPED(face=face) for face in rolled[: blow.spare_dice]]
        kept = dict.fromkeys(rolled[blow.spare_dice :])
        notes += [COUNTS_AS(face=face, value=value(face)) for face in kept if value(face) != face]
        return notes + [SPRAY_JAMS(face=blow.jams_on)] * (blow.jams_on in rolled)

    roll = faces(blow.dice + blow.spare_dice, 10 if halved else blow.sides, phrases.DAMAGE_ROLL).note(told).map(own)
    if not blow.extra_dice:
        return roll
    extra = faces(blow.extra_dice, 10, ACCURATE_DICE)
    return joint(
        with_extra,
        roll,
        extra.map(lambda rolled: (sum(value(face, False) for face in rolled), value(rolled[0], False))),
    )


def swapped(roll: DamageRoll, replacement: int | None, blow: Blow) -> DamageRoll:
    if replacement is None or roll.lowest is None:
        return roll
    fury = roll.fury or (blow.rules.readings.swapped_fury and replacement >= blow.fury_from)
    return DamageRoll(roll.total - roll.lowest + replacement, replacement, fury, roll.jam)


def stopped_by(spot: Spot, blow: Blow) -> int:
    if blow.rules.readings.cover == "together":
        return max(0, spot.armour + spot.cover - blow.pen)
    return max(0, spot.cover - blow.pen) + max(0, spot.armour - blow.pen)


@shared
def wounded(blow: Blow, total: int, fury: bool, spot: Spot, body: Body) -> Chance[Harm]:
    """What a damage roll does to one victim."""
    if not blow.harmful:
        return _afflicted(blow, 0, body)
    total = max(0, total + spot.armour * blow.adds_armour)
    stopped = stopped_by(spot, blow)
    toughness = max(0, body.toughness_bonus - min(blow.felling, body.unnatural_toughness))
    taken = max(0, total - stopped - toughness)
    wear = blow.rules.cover.wear if spot.cover and total > max(0, spot.cover - blow.pen) else 0

    def told(_: object) -> list[Message]:
        soaked = (SOAKED_IN_COVER if spot.cover else SOAKED)(
            total=total,
            stopped=stopped,
            armour=spot.armour,
            cover=spot.cover,
            pen=blow.pen,
            toughness=toughness,
            taken=taken,
        )
        return [GRAVITON(armour=spot.armour), soaked] if blow.adds_armour else [soaked]

    def corroded(roll: int) -> Chance[Harm]:
        lost = min(roll, spot.armour)
        eaten = Harm(corroded=((spot.location or "body", lost),) if lost else ())
        harm = _taken(blow, taken + roll - lost, fury, wear, spot.part, body).map(eaten.__add__)
        return after_note(CORRODED(lost=lost, excess=roll - lost), harm)

    harm = dice(1, 10, CORROSION).then(corroded) if blow.corrodes else _taken(blow, taken, fury, wear, spot.part, body)
    return NOTHING.note(told).then(lambda _: harm)


def after_note(note: Message, chance: Chance[T]) -> Chance[T]:
    """Says something before the dice that follow from it are thrown."""
    return NOTHING.note(lambda _: note).then(lambda _: chance)


@shared
def _taken(blow: Blow, taken: int, fury: bool, wear: int, part: str | None, body: Body) -> Chance[Harm]:
    figures = blow.rules.damage
    damage = taken or figures.fury_least * fury
    wounds = (Wound(part, damage),) if part else ()

    def record(level: int) -> Harm:
        return Harm(damage=damage, fury=fury, marks=(Mark(damage, level),), wounds=wounds, cover_lost=wear)

    if fury and taken:
        harm = dice(1, figures.fury_die, FURY).map(record)
    else:
        harm = certain(record(0)).note(lambda _: FURY_SCRATCH(damage=damage) if fury else None)
    return joint(Harm.__add__, harm, _afflicted(blow, damage, body)) if blow.effects else harm


def _afflicted(blow: Blow, damage: int, body: Body) -> Chance[Harm]:
    effects = [piece.after_hit(damage, body) for piece in blow.effects]
    return reduce(lambda first, second: joint(Harm.__add__, first, second), effects) if effects else NOTHING
