"""From a shot to its attack: the target number, the chance that decides it, and what a user should know."""

from collections.abc import Iterator
from functools import partial

from rangecard.core import limits
from rangecard.core.errors import Malformed, located
from rangecard.core.messages import Message
from rangecard.core.spelling import unknown
from rangecard.systems import phrases
from rangecard.systems.attack import Attack
from rangecard.systems.d100 import results, say
from rangecard.systems.d100.accuracy import accuracy
from rangecard.systems.d100.assumptions import key_in
from rangecard.systems.d100.degrees import bcdice, degrees_of, modified
from rangecard.systems.d100.gun import THROWN, Gun, gun_of
from rangecard.systems.d100.hits import Dodge, attack_roll
from rangecard.systems.d100.idle import left_out
from rangecard.systems.d100.names import CHARACTERISTICS, DAMAGE_TYPES
from rangecard.systems.d100.places import Other
from rangecard.systems.d100.records import NEVER, Body, Victim
from rangecard.systems.d100.rules import Rules
from rangecard.systems.d100.scores import NONE, read_armour
from rangecard.systems.d100.shot import COVERS, FIGURE, D100Shot
from rangecard.systems.d100.volley import Cone, Volley, outcome

TO_ROLL_JAM = say("to_roll_jam", "Roll 1d100: {target} or less; jams on {jam}+")
TO_ROLL_SHODDY = say("to_roll_shoddy", "Roll 1d100: {target} or less; jams on {jam}+ and on any miss")
TO_ROLL_OVERHEAT = say("to_roll_overheat", "Roll 1d100: {target} or less; overheats on {jam}+")
TO_AVOID = say("to_avoid", "No roll to hit. The target avoids the spray on 1d100: {target} or less")
SPRAY_UNTESTED = say("spray_untested", "No roll to hit. The target is hit unless it passes an Agility test")
BCDICE_SPRAY = say("bcdice_spray", "A spray has no roll to hit.")
NO_REACH = say("no_reach", "The weapon's range is not given, so the range modifier is left out.")
NO_STRENGTH = say(
    "no_strength", "The shooter's Strength bonus is not given, so the throw's range and damage leave it out."
)
NO_PROTECTION = say("no_protection", "The target's armour and Toughness are not given, and count as 0.")
NO_TYPE = say("no_type", "The damage has no type, and counts as {type}.")
NO_FIGURE = say("no_figure", "The target's {figure} is not given, so its test against {cause} is due and not rolled.")
NO_KNOCKDOWN = say("no_knockdown", "The target's Strength bonus is not given, so knocking it prone is left out.")
NO_REACTION = say("no_reaction", "A target that is unaware, stunned or helpless cannot dodge.")
UNKNOWN_MOVE = say(
    "unknown_move", "The target's Agility is not given, so a half move is taken to get it out of the area."
)
SHORT_OF_ROUNDS = say("short_of_rounds", "The clip holds only {rounds}, which limits the hits.")
RECHARGES = say("recharges", "The weapon cannot fire in the next round.")
PINNING = say("pinning", "pinning")
UNNATURAL_OVER_BONUS = say(
    "unnatural_over_bonus", "The Toughness bonus includes its Unnatural part, so it cannot be less than {unnatural}."
)

_NO_REACTION = frozenset(("unaware", "stunned", "helpless"))


def attack(shot: D100Shot, rules: Rules) -> Attack:
    gun = gun_of(shot, rules)
    total = accuracy(shot, gun, rules)
    target, firing = total.whole, gun.firing
    volley = volley_of(shot, gun, rules)
    grenade = gun.situation.class_ == "grenade"
    roll = (
        None if firing.spray else attack_roll(target, firing, shot.location, shot.unnatural, shot.fate, grenade, rules)
    )
    most_degrees = max(1, degrees_of(1, target, rules, shot.unnatural)) + 1
    if gun.blow.harmful:
        limits.DAMAGING_HITS.check(firing.hits(most_degrees))
    jams_from = firing.jams_from if rules.readings.jam_on_success == "jam" else NEVER
    command, omits = bcdice(target, shot.fate, rules, min(jams_from, firing.overheats_from))
    result = Attack(
        sum=total,
        to_roll=_to_roll(shot, gun, target),
        outcome=outcome(roll, most_degrees, volley),
        questions=results.questions(volley),
        amounts=results.amounts(volley),
        result=partial(results.facts, shot=shot, volley=volley),
        remarks=(
            *gun.remarks,
            *_about_weapon(shot, gun, rules),
            *_about_target(shot, gun, volley),
            *left_out(shot, gun, volley, firing.hits(most_degrees)),
        ),
        readings=_readings(shot, gun, volley, target),
        bcdice=None if firing.spray else command,
        bcdice_omits=(BCDICE_SPRAY(),) if firing.spray else omits,
    )
    return result.forbid(gun.forbidden) if gun.forbidden else result


def volley_of(shot: D100Shot, gun: Gun, rules: Rules) -> Volley:
    victim, firing = victim_of(shot, rules), gun.firing
    mode, area = rules.modes[gun.situation.mode], firing.covers_an_area
    dodge = None
    if shot.dodge is not None and not shot.reaction_spent and _NO_REACTION.isdisjoint(shot.target_state):
        modifier = rules.tests.prone_dodge if "prone" in shot.target_state else 0
        dodge = Dodge(modified(shot.dodge, modifier, rules), shot.unnatural_agility, shot.target_fate)
    suppresses = gun.situation.mode.startswith("suppress") and not firing.spray
    half_move = None
    if area and shot.agility is not None:
        half_move = (shot.agility // 10 + shot.unnatural_agility) * rules.play.moves["half"]
    return Volley(
        firing,
        gun.blow,
        victim,
        dodge,
        half_move,
        others=tuple((other.offset, _other(other, victim)) for other in shot.other) if area else (),
        cone=Cone(shot.range.metres, gun.reach) if firing.spray else None,
        skill_bonus=shot.skill // 10 + shot.unnatural if firing.indirect else 0,
        crowd=shot.crowd if suppresses else 0,
        pinning=(shot.willpower, mode.pinning) if suppresses else None,
    )


def victim_of(shot: D100Shot, rules: Rules) -> Victim:
    bonus = shot.toughness_bonus
    if bonus is None:
        bonus = (shot.toughness or 0) // 10 + shot.unnatural_toughness
    elif bonus < shot.unnatural_toughness:
        raise Malformed(UNNATURAL_OVER_BONUS(unnatural=shot.unnatural_toughness), field="toughness_bonus")
    body = Body(bonus, shot.unnatural_toughness, shot.toughness, shot.agility, shot.target_strength_bonus, shot.sealed)
    cover = cover_points(shot.cover, rules)
    covered = tuple(dict.fromkeys(shot.covered or rules.cover.hides)) if cover else ()
    wounds_left = None if shot.wounds is None else shot.wounds - shot.damage_taken
    return Victim(body, shot.armour or NONE, cover, covered, wounds_left)


def cover_points(cover: str | None, rules: Rules) -> int:
    if cover is None:
        return 0
    if kind := key_in(cover, rules.cover.kinds) or COVERS.find(cover):
        return rules.cover.kinds[kind]
    with located(field="cover"):
        if not any(character.isdigit() for character in cover):
            raise unknown(cover, rules.cover.kinds)
        points: int = FIGURE.read(cover)
        return points


def _other(other: Other, target: Victim) -> Victim:
    body = target.body
    if other.toughness_bonus is not None:
        body = body._replace(toughness_bonus=other.toughness_bonus, unnatural_toughness=0)
    return Victim(body, target.armour if other.armour is None else read_armour(other.armour))


def _to_roll(shot: D100Shot, gun: Gun, target: int) -> Message:
    firing = gun.firing
    if firing.spray:
        return SPRAY_UNTESTED() if shot.agility is None else TO_AVOID(target=target)
    if firing.overheats_from <= 100:
        return TO_ROLL_OVERHEAT(target=target, jam=firing.overheats_from)
    if firing.jams_on_a_miss:
        return TO_ROLL_SHODDY(target=target, jam=firing.jams_from)
    if firing.jams_from <= 100:
        return TO_ROLL_JAM(target=target, jam=firing.jams_from)
    return phrases.ROLL_UNDER(dice="1d100", target=target)


def _about_weapon(shot: D100Shot, gun: Gun, rules: Rules) -> Iterator[Message]:
    thrown = gun.situation.class_ in THROWN
    adds_strength = shot.damage and (shot.damage.strength or gun.situation.class_ == "thrown")
    if shot.strength_bonus is None and (adds_strength or (thrown and gun.reach is None)):
        yield NO_STRENGTH()
    elif gun.situation.band is None:
        yield NO_REACH()
    if shot.damage and not shot.damage.type and shot.wounds is not None:
        yield NO_TYPE(type=DAMAGE_TYPES(rules.assumed.damage_type))
    if gun.firing.hits_loaded != NEVER and not gun.forbidden:
        yield SHORT_OF_ROUNDS(rounds=shot.ammo)
    if gun.firing.recharges and not gun.forbidden:
        yield RECHARGES()


def _about_target(shot: D100Shot, gun: Gun, volley: Volley) -> Iterator[Message]:
    if gun.blow.harmful and shot.armour is None and shot.toughness is None and shot.toughness_bonus is None:
        yield NO_PROTECTION()
    for piece in gun.blow.effects:
        if piece.tests and getattr(shot, piece.tests) is None:
            yield NO_FIGURE(figure=CHARACTERISTICS(CHARACTERISTICS.read(piece.tests)), cause=piece.quality)
        if "prone" in piece.causes and gun.blow.harmful and shot.target_strength_bonus is None:
            yield NO_KNOCKDOWN()
    if volley.pinning and shot.willpower is None:
        yield NO_FIGURE(figure=CHARACTERISTICS("WP"), cause=PINNING)
    if shot.dodge is not None and volley.dodge is None and not shot.reaction_spent:
        yield NO_REACTION()
    if volley.dodge and gun.firing.covers_an_area and volley.half_move is None:
        yield UNKNOWN_MOVE()


def _readings(shot: D100Shot, gun: Gun, volley: Volley, target: int) -> tuple[str, ...]:
    """The disputed points whose other value could have changed this answer."""
    situation, firing, blow = gun.situation, gun.firing, gun.blow
    grenade = situation.class_ == "grenade"
    several = (firing.hit_limit > 1 or firing.extra_hit_at != NEVER) and not firing.spray
    used = {
        "long_range": gun.reach is not None and shot.range.metres > gun.reach and not firing.spray,
        "beyond_range": situation.band == "extreme",
        "jam_on_success": target >= firing.jams_from and not firing.spray,
        "short_burst": firing.hits_loaded != NEVER and situation.burst,
        "later_limbs": several and len(set(volley.victim.armour.values())) > 1,
        "cover": bool(volley.victim.cover and blow.pen),
        "die_swap": bool(blow.dice) and not firing.spray,
        "minor_fury": shot.minor and blow.harmful,
        "dodge_removes": several and volley.dodge is not None and blow.harmful,
        "poor_light": len(set(shot.light)) > 1,
        "grenade_jam": grenade,
        "grenade_strength": grenade and blow.harmful and firing.radius is None,
    }
    from_qualities = [piece.reading(situation) for piece in gun.pieces]
    return tuple(
        f"readings.{name}" for name in (*(name for name, bore in used.items() if bore), *from_qualities) if name
    )
