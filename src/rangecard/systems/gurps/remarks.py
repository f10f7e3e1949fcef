"""What an answer says besides its numbers: what was assumed or left out, and the readings that bore on it."""

from collections.abc import Iterator

from rangecard.core.messages import Message
from rangecard.core.modifiers import Sum
from rangecard.systems.gurps import say, terms, to_hit
from rangecard.systems.gurps.armour import cover_over, location_of
from rangecard.systems.gurps.burst import Receiving
from rangecard.systems.gurps.defence import is_reeling, no_dodge
from rangecard.systems.gurps.firing import Fire, is_firearm
from rangecard.systems.gurps.hits import blast_radius, fragment_radius
from rangecard.systems.gurps.outcomes import damages
from rangecard.systems.gurps.rules import Rules
from rangecard.systems.gurps.shot import GurpsShot
from rangecard.systems.gurps.size_table import in_table_units

DAMAGE = say("damage_is", "Damage: {damage}.")
HALF_DAMAGE = say("half_damage", "The target is at 1/2D or beyond, so damage is halved.")
POINT_BLANK = say("point_blank", "At this range the pellets strike as one, against {times} times the target's DR.")
NEVER_POINT_BLANK = say("never_point_blank", "No 1/2D is given, so the pellets strike one by one at any range.")
SLUG_DAMAGE = say("slug_damage", "Slugs use the damage and range that are given. Make sure that they are the slug's.")
BLAST = say("blast_radius", "The blast reaches {radius}.")
FRAGMENTS = say("fragment_radius", "Fragments reach {radius}.")
DODGE = say("dodge_is", "Dodge {dodge}: {lines}.")
DODGE_LINE = say("dodge_line", "{label} {value:+}")
NO_RECOIL = say("no_recoil", "No Rcl is given, so it counts as 1.")
NO_ACCURACY = say("no_accuracy", "No Acc is given, so it counts as 0.")
NO_BULK = say("no_bulk", "No Bulk is given, so it counts as 0.")
NO_STRENGTH = say("no_strength", "The shooter's ST is not given, so the weapon's minimum ST is left out.")
AIM_LOST = say("aim_lost", "{manoeuvre} allows no aim, so the aim is left out.")
NOT_AIMED = say("not_aimed", "Acc, bracing, scopes and aiming aids help only an aimed shot.")
LASER_TOO_FAR = say("laser_too_far", "The target is beyond the reach of the laser sight.")
UNSEEN_AT_RANDOM = say("unseen_at_random", "A target that is not seen is hit at a random location.")
BLAST_HAS_NO_LOCATION = say(
    "blast_has_no_location", "A blast nearby strikes the whole body, so the location is left out."
)
NO_MALFUNCTIONS = say("no_malfunctions", "Malfunctions are off. Give the weapon's Malf, or turn them on in the rules.")
COVER_STOPS = say("cover_stops", "The cover's DR is not given, so it stops any hit that strikes it.")
COVER_IS_THIN = say("cover_is_thin", "The cover's DR is not given, so it counts as 0.")
BODY_GAPS = say("body_gaps", "The target's body table leaves some rolls out. They strike: {location}.")
NO_HP = say("no_hp", "With no HP given, limb caps, major wounds and death checks are left out.")
NO_HT = say("no_ht", "With no HT given, the target's HT rolls are reported as due, and not rolled.")
NO_DAMAGE = say("no_damage", "With no damage given, there are only the odds to hit.")
NO_DODGE = say("no_dodge_given", "With no Dodge or Basic Speed given, the target does not defend.")
IDLE = say("idle_figures", "These change nothing in this attack: {figures}.")

_FIELDS = {field.attribute: field for field in GurpsShot.fields()}
_OF_A_DODGE = ("acrobatic", "feverish", "all_out_defence", "sees_laser", "attacker_unseen", "shield", "encumbrance")


def remarks(shot: GurpsShot, fire: Fire, receiving: Receiving, dodge: Sum | None, rules: Rules) -> Iterator[Message]:
    yield from _on_damage(shot, fire, receiving, rules)
    if dodge and len(dodge.lines) > 1:
        lines = tuple(DODGE_LINE(label=line.label, value=line.value) for line in dodge.lines)
        yield DODGE(dodge=dodge.whole, lines=lines)
    elif (shot.dodge is not None or shot.basic_speed is not None) and (reason := no_dodge(shot)):
        yield reason
    yield from _on_left_out(shot, fire, rules)
    if receiving.part is None and shot.location != terms.RANDOM and to_hit.visibility(shot, rules) != "seen":
        yield UNSEEN_AT_RANDOM()
    # In a fight these figures are the units' own, and a Dodge may only be secret.
    if shot.in_fight:
        return
    tries_to_dodge = shot.defence == "dodge_and_drop" or any(getattr(shot, name) for name in _OF_A_DODGE)
    if tries_to_dodge and shot.dodge is None and shot.basic_speed is None:
        yield NO_DODGE()
    if idle := tuple(_FIELDS[name].flag.label for name in _idle(shot) if getattr(shot, name) != _FIELDS[name].default):
        yield IDLE(figures=idle)


def readings(
    shot: GurpsShot, skill: int, fire: Fire, receiving: Receiving, dodge: Sum | None, rules: Rules
) -> Iterator[str]:
    """The readings whose other value could have changed this answer."""
    damage, carried, part = shot.damage, damages(shot), receiving.part
    aimed, several = to_hit.is_aimed(shot), fire.shots > 1
    has_height = bool(shot.height and shot.height.amount)
    rolls_health = bool(damage) and shot.hp is not None and shot.ht is not None
    location = location_of(part, rules) if part else None
    used = {
        "metre_is_yard": shot.range.is_metric or bool(shot.size and shot.size.is_metric),
        "height": has_height,
        "height_changes_reach": has_height and shot.weapon_range is not None,
        "part_yards": shot.scale == "per_yard" or shot.short_range > 0,
        "scope": aimed and shot.aim < shot.scope,
        "aim_cap": aimed and (shot.aim > 1 or shot.braced or shot.scope + shot.aids > 0),
        "posture_at_random": part is None and shot.target_posture != "standing",
        "unseen_cap": shot.visibility in ("located", "unseen"),
        "miss_by_ten": skill + rules.success.critical_failure_margin < rules.success.always_fails,
        "near_miss_on_17": location is not None
        and location.near_miss
        and rules.success.always_fails <= skill + 1 <= 18,
        "malfunctions": shot.tl is not None and shot.malf is None,
        "point_blank": bool(damage and fire.bunched),
        "at_half_damage": fire.distance == fire.half_range,
        "shield_against_firearms": bool(dodge and shot.shield) and is_firearm(shot),
        "reeling_dodge": bool(dodge and shot.encumbrance) and is_reeling(shot.current_hp, shot.hp, rules),
        "critical_dodge": bool(dodge) and several,
        "critical_hits": bool(damage) and several,
        "random_location": bool(damage) and several and part is None,
        "halving": bool(damage) and fire.halved,
        "halving_to_zero": bool(damage and damage.dice.least < 2) and fire.halved,
        "no_armour": any(each.divisor is not None and each.divisor < 1 for each in carried),
        "reduction_rounding": bool(damage and shot.damage_reduction),
        "blast_dr": to_hit.is_blast(shot),
        "areas_harm_diffuse": shot.tolerance == "diffuse" and any(each.fills_an_area for each in carried),
        "linked_damage": shot.linked is not None,
        "fragment_location": any(each.fragments for each in carried),
        "knockdown_penalty": rolls_health and (location is None or location.tender),
        "hopeless_health_rolls": rolls_health and (location is None or location.head),
        "next_turn_roll": rolls_health and not shot.in_fight,
    }
    return (f"readings.{name}" for name, bore in used.items() if bore)


def _on_damage(shot: GurpsShot, fire: Fire, receiving: Receiving, rules: Rules) -> Iterator[Message]:
    part, payload, protection, _ = receiving
    if payload.blow is None:
        yield from _on_no_damage(shot)
        return
    yield DAMAGE(damage=payload.blow.damage)
    if fire.bunched:
        yield POINT_BLANK(times=fire.bunched)
    if fire.halved:
        yield HALF_DAMAGE()
    for phrase, reach in ((BLAST, blast_radius), (FRAGMENTS, fragment_radius)):
        if radius := max(reach(damage, rules) for damage in damages(shot)):
            yield phrase(radius=in_table_units(radius, shot.range, rules))
    if shot.cover_dr is None:
        if part is None and (shot.cover != "none" or shot.covered or shot.half_covered):
            yield COVER_STOPS()
        elif part and cover_over(part, protection) == "full":
            yield COVER_IS_THIN()
    if part is None and shot.body and shot.body.has_gaps:
        yield BODY_GAPS(location=shot.body.torso.label)
    if shot.hp is None:
        yield NO_HP()
    elif shot.ht is None:
        yield NO_HT()


def _on_no_damage(shot: GurpsShot) -> Iterator[Message]:
    if shot.resist is not None:
        if shot.ht is None:
            yield NO_HT()
    elif shot.armour or any(figure is not None for figure in (shot.dr, shot.hp, shot.ht)):
        yield NO_DAMAGE()


def _idle(shot: GurpsShot) -> Iterator[str]:
    """The fields that the rest of the shot leaves with nothing to do."""
    if not shot.laser:
        yield "laser_range"
    if shot.close_combat:
        yield from ("speed", "scale", "long_range", "short_range")
    if to_hit.is_blast(shot):
        yield "shape"
        if not any(damage.fragments for damage in damages(shot)):
            yield from ("sm", "size")
    elif shot.size:
        yield "sm"
    if shot.target_posture not in terms.FLAT:
        yield "head_down"
    if shot.target_posture == "prone" and shot.defence == "dodge_and_drop":
        yield "defence"
    if shot.cover == "none" and not (shot.covered or shot.half_covered):
        yield "cover_dr"


def _on_left_out(shot: GurpsShot, fire: Fire, rules: Rules) -> Iterator[Message]:
    aimed = to_hit.is_aimed(shot)
    if shot.aim and not aimed:
        yield AIM_LOST(manoeuvre=terms.ATTACKS[shot.manoeuvre])
    wants_malfunctions = (shot.tl is not None or shot.quality != "good") and shot.malf is None
    for remark, applies in (
        (NO_RECOIL, fire.shots > 1 and shot.rcl is None),
        (NEVER_POINT_BLANK, fire.pellets > 1 and fire.half_range is None),
        (SLUG_DAMAGE, shot.slug),
        (BLAST_HAS_NO_LOCATION, to_hit.is_blast(shot) and shot.location != "torso"),
        (NO_ACCURACY, aimed and shot.acc is None),
        (NOT_AIMED, not shot.aim and (shot.braced or shot.scope or shot.aids or (shot.acc and not shot.in_fight))),
        (NO_BULK, shot.bulk is None and (shot.close_combat or shot.manoeuvre == "move_and_attack")),
        (NO_STRENGTH, shot.min_st and shot.st is None and not shot.skill_includes_st),
        (LASER_TOO_FAR, shot.laser and not to_hit.laser_reaches(shot, fire, rules)),
        (NO_MALFUNCTIONS, wants_malfunctions and not rules.readings.malfunctions),
    ):
        if applies:
            yield remark()
