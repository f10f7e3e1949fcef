"""One volley: each weapon's shots in turn, and then what they add up to on the target."""

from collections.abc import Iterator, Sequence

from rangecard.core.errors import Malformed
from rangecard.core.messages import Message
from rangecard.dice import Chance, shared, sum_of
from rangecard.systems import phrases
from rangecard.systems.attack import Amount, Attack, Fact, Question
from rangecard.systems.ground import qualities, say
from rangecard.systems.ground.accuracy import Aim, aim, one_shot
from rangecard.systems.ground.figures import Save, inches
from rangecard.systems.ground.firing import NEEDS_HITS, RAPID_FIRE_MOVED, Battery, batteries, rapid_fire_range, reach
from rangecard.systems.ground.penetration import Armoured
from rangecard.systems.ground.rules import Rules
from rangecard.systems.ground.saves import cover_save
from rangecard.systems.ground.shot import WEAPON_FIELDS, GroundShot
from rangecard.systems.ground.target import Target
from rangecard.systems.ground.terms import SAVES
from rangecard.systems.ground.volley import Volley
from rangecard.systems.ground.weapons import Weapon, check_bands
from rangecard.systems.ground.wounding import Squad

WEAPON = say("weapon", "weapon")
SHOT = say("shot", "shot")
SHOTS = say("shot_count", "{count} shot", "{count} shots")
SCORED = say("scored_count", "{count} hit with no roll", "{count} hits with no roll")
HITS_ON = say("hits_on", "hits on {roll}+")
CANNOT_HIT = say("cannot_hit", "cannot hit")
SECOND_ROLL = say("second_roll", "a miss is re-rolled on {roll}+")
STEPS = say("steps", "{steps}.")
WEAPON_STEPS = say("weapon_steps", "{number} × {weapon}: {steps}.")
NO_ROLL_NEEDED = say("no_roll_needed", "No roll to hit is needed")
LINES_ARE_FOR = say("lines_are_for", "The sum is for {weapon}. The other weapons' rolls are listed with them.")
SILENT = say("silent", "{weapon} does not fire. {reason}")
NOT_APPLIED = say("not_applied", "Special rules that are not applied: {names}.")
SAVES_UNUSED = say("saves_unused", "These rules give this target no {saves}.")
NO_STRENGTH = say("no_strength", "A weapon with no strength given is followed only as far as its hits.")
NO_TARGET = say("no_target", "Give the target's toughness or armour to see what the hits do.")
NO_RANGE = say("no_range", "The range or the weapon's range is not given, so the target counts as beyond half range.")
NO_RANGE_FOR_BANDS = say("no_range_for_bands", "The range is not given, so the weapon's nearest profile is used.")
HITS_UNUSED = say("hits_unused", "No weapon fires as a blast or a template, so the hits scored are not used.")
FACING_UNUSED = say("facing_unused", "A facing counts only against an armour value.")
BONUS_UNUSED = say("bonus_unused", "Hits with no roll take no bonus.")
STRAY_FIGURE = say(
    "stray_figure",
    "This would start one more weapon, with no strength. Write it in the line of the weapon that it is for.",
)
BOTH_KINDS = say("both_kinds", "A target has a toughness or an armour value. Give only one of them.")
ONLY_FOR_ARMOUR = say("only_for_armour", "This is for a target with an armour value. Give --armour, or leave this out.")
ONLY_FOR_LIVING = say("only_for_living", "This is for a target with a toughness, and this one has an armour value.")
BCDICE_NO_REROLL = say("bcdice_no_reroll", "BCDice does not re-roll. Roll each miss again: it hits on {roll}+.")
BCDICE_ONE_WEAPON = say("bcdice_one_weapon", "A BCDice command is for one kind of weapon. Choose one to get it.")

_MOST_IN_A_BCDICE_TERM = 200
"""BCDice throws no dice at all for a larger term."""
_OF_ARMOURED = ("vehicle", "side_armour", "rear_armour", "hull_points", "target_weapons", "immobilised")


def attack(shot: GroundShot, rules: Rules) -> Attack:
    check_bands(shot.armament[0])
    _check_plain_weapon(shot)
    every = batteries(shot, rules)
    firing = [battery for battery in every if not battery.silent]
    if not firing and any(battery.silent == NEEDS_HITS() for battery in every):
        raise Malformed(NEEDS_HITS, field="hits")
    shown = firing or every[:1]
    aims = [aim(battery, shot, rules) for battery in shown]
    target = _target(shot, shown, rules)
    salvos = [_salvo(battery, own, target, len(shot.armament) > 1) for battery, own in zip(shown, aims, strict=True)]
    total, first = aims[0].sum, shown[0]
    bcdice, bcdice_omits = _bcdice(firing, aims[0])
    result = Attack(
        sum=total,
        to_roll=NO_ROLL_NEEDED() if first.scores else phrases.ROLL_OVER(dice="1d6", target=total.whole),
        outcome=target.suffers(_together(*salvos), firing),
        questions=(
            Question("hit", phrases.CHANCE_TO_HIT, "hits"),
            Question("lands", phrases.CHANCE_TO_LAND, "hits", shown=False),
            *target.questions(),
        ),
        amounts=(Amount("hits", phrases.HITS, "hits"), *target.amounts()),
        result=lambda record: [Fact("hits", phrases.HITS, record.hits), *target.facts(record)],
        remarks=(*_told(every, aims, target), *target.remarks(), *_left_out(shot, firing, rules)) if firing else (),
        readings=(*_readings(shot, every, rules), *target.readings()),
        bcdice=bcdice,
        bcdice_omits=bcdice_omits,
    )
    return result if firing else result.forbid(first.silent or NEEDS_HITS())


def _bcdice(firing: Sequence[Battery], own: Aim) -> tuple[str | None, tuple[Message, ...]]:
    """The command that counts the hits, and what it leaves out or why there is none."""
    if all(battery.scores for battery in firing):
        return None, (NO_ROLL_NEEDED(),) if firing else ()
    if len(firing) > 1:
        return None, (BCDICE_ONE_WEAPON(),)
    terms = [min(left, _MOST_IN_A_BCDICE_TERM) for left in range(firing[0].shots, 0, -_MOST_IN_A_BCDICE_TERM)]
    command = "+".join(f"{term}B6" for term in terms) + f">={own.sum.whole}"
    return command, (BCDICE_NO_REROLL(roll=own.second_roll),) if own.second_roll else ()


def _check_plain_weapon(shot: GroundShot) -> None:
    """Beside weapons in lines, a lone AP or special rule was surely meant for one of them."""
    if shot.strength is None and any(gun.strength for gun in shot.gun):
        blank = Weapon.of()
        for field, own in WEAPON_FIELDS.items():
            if getattr(shot, field) != getattr(blank, own):
                raise Malformed(STRAY_FIGURE, field=field)


def _target(shot: GroundShot, firing: Sequence[Battery], rules: Rules) -> Target:
    cover_save(shot.cover, rules)
    if shot.armour is None:
        for field in _OF_ARMOURED:
            if getattr(shot, field):
                raise Malformed(ONLY_FOR_ARMOUR, field=field)
    elif shot.toughness is not None:
        raise Malformed(BOTH_KINDS, field="armour")
    else:
        for field, usual in (("target_models", 1), ("wounds", 1), ("wounded", 0)):
            if getattr(shot, field) not in (None, usual):
                raise Malformed(ONLY_FOR_LIVING, field=field)
    if all(battery.weapon.strength is None for battery in firing):
        return Target()
    if (armour := shot.armour_hit) is not None:
        return Armoured(shot, armour, rules)
    return Target() if shot.toughness is None else Squad(shot, shot.toughness, firing, rules)


def _salvo(battery: Battery, own: Aim, target: Target, numbered: bool) -> Chance[Volley]:
    on_a_hit = target.on_a_hit(battery)
    one = on_a_hit if battery.scores else one_shot(own.sum.whole, own.second_roll, on_a_hit)
    return _repeated(one, battery.shots, battery.place if numbered else None)


@shared
def _repeated(one: Chance[Volley], shots: int, place: int | None) -> Chance[Volley]:
    salvo = one.times(shots, SHOT, start=Volley())
    return salvo if place is None else salvo.at(WEAPON, place)


@shared
def _together(*salvos: Chance[Volley]) -> Chance[Volley]:
    return salvos[0] if len(salvos) == 1 else sum_of(salvos, Volley())


def _told(every: Sequence[Battery], aims: Sequence[Aim], target: Target) -> Iterator[Message]:
    """What each weapon needs at each step, or why it does not fire."""
    firing = [battery for battery in every if not battery.silent]
    if any(own.sum != aims[0].sum for own in aims):
        yield LINES_ARE_FOR(weapon=firing[0].title)
    for battery, own in zip(firing, aims, strict=True):
        steps = (*_to_hit(battery, own), *target.needs(battery))
        if battery.weapon.name or len(every) > 1:
            yield WEAPON_STEPS(number=battery.number, weapon=battery.title, steps=steps)
        else:
            yield STEPS(steps=steps)
    for battery in every:
        if battery.silent:
            yield SILENT(weapon=battery.title, reason=battery.silent)


def _to_hit(battery: Battery, own: Aim) -> Iterator[Message]:
    yield (SCORED if battery.scores else SHOTS)(count=battery.shots)
    if not battery.scores:
        yield HITS_ON(roll=own.sum.whole) if own.sum.whole <= 6 else CANNOT_HIT()
    if own.second_roll:
        yield SECOND_ROLL(roll=own.second_roll)


def _left_out(shot: GroundShot, firing: Sequence[Battery], rules: Rules) -> Iterator[Message]:
    written = (*(name for battery in firing for name in battery.weapon.quality), *shot.target_quality)
    if idle := qualities.not_applied(written, rules):
        yield NOT_APPLIED(names=idle)
    save, counted = shot.save or Save(), rules.saves.living if shot.armour is None else rules.saves.vehicles
    given = {"armour": save.armour, "invulnerable": save.invulnerable, "cover": cover_save(shot.cover, rules)}
    if unused := tuple(SAVES[kind] for kind, roll in given.items() if roll and kind not in counted):
        yield SAVES_UNUSED(saves=unused)
    if shot.toughness or shot.armour:
        if any(battery.weapon.strength is None for battery in firing):
            yield NO_STRENGTH()
    elif any(battery.weapon.strength for battery in firing):
        yield NO_TARGET()
    if shot.hits is not None and not any(battery.scores for battery in firing):
        yield HITS_UNUSED()
    if any(_needs_range(battery, shot, rules) for battery in firing):
        yield NO_RANGE()
    moved_unmeasured = shot.range is None and shot.move != "stand" and shot.on_foot
    long_fire_hampered = moved_unmeasured and rules.shooting.long_rapid_fire_after_moving != "fires"
    if long_fire_hampered and any(battery.weapon.type == "rapid_fire" for battery in firing):
        yield RAPID_FIRE_MOVED()
    if shot.facing != "front" and shot.toughness:
        yield FACING_UNUSED()
    if shot.bonus and all(battery.scores for battery in firing):
        yield BONUS_UNUSED()
    if shot.range is None and any(battery.weapon.further for battery in firing):
        yield NO_RANGE_FOR_BANDS()


def _needs_range(battery: Battery, shot: GroundShot, rules: Rules) -> bool:
    weapon = battery.weapon
    if weapon.type == "rapid_fire" and not (shot.range and rapid_fire_range(weapon, rules)):
        return True
    return "melta" in battery.qualities and shot.armour is not None and not (shot.range and reach(weapon, rules))


def _readings(shot: GroundShot, every: Sequence[Battery], rules: Rules) -> Iterator[str]:
    reaches = [inches(furthest) for battery in every if (furthest := reach(battery.weapon, rules))]
    if shot.range and inches(shot.range) in reaches:
        yield "shooting.at_full_range"
    if shot.models and shot.on_foot and len(every) > 1:
        yield "shooting.weapons_per_model"
    if shot.range and any(not battery.weapon.range and reach(battery.weapon, rules) for battery in every):
        yield "shooting.template_range"
