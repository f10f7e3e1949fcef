"""The effective skill, line by line, and where the shot is meant to land."""

from math import ceil
from typing import NamedTuple

from rangecard.core.errors import located
from rangecard.core.messages import Message, Phrase
from rangecard.core.modifiers import Sum
from rangecard.dice import shared
from rangecard.systems.gurps import say, terms
from rangecard.systems.gurps.armour import Protection, cover_over, location_of
from rangecard.systems.gurps.body import Body, Part, location_id
from rangecard.systems.gurps.firing import Fire, counted_height, is_tight_beam, rapid_fire_bonus
from rangecard.systems.gurps.rules import Rules
from rangecard.systems.gurps.shot import GurpsShot
from rangecard.systems.gurps.situation import is_too_dark, with_light
from rangecard.systems.gurps.size_table import shifted_scale, with_range, with_size, yards

SKILL = say("skill", "Skill")
ACCURACY = say("acc", "Aim: Acc")
LONGER_AIM = say("longer_aim", "Aim held for {seconds} s")
BRACED = say("braced", "Braced")
SCOPE = say("scope", "Scope")
AIDS = say("aids", "Aiming aids")
AIDS_CAP = say("aids_cap", "Scope and aids held to Acc {acc}")
AIM_CAP = say("aim_cap", "Aim held to twice Acc {acc}")
LASER = say("laser", "Laser sight")
MANOEUVRE = say("manoeuvre", "{manoeuvre}")
CLOSE_COMBAT = say("close_combat", "Close combat: Bulk")
RAPID_FIRE = say("rapid_fire", "Rapid fire: {count} shot", "Rapid fire: {count} shots")
LOCATION = say("location", "Location: {location}")
OFF_HAND = say("off_hand", "Off hand")
WEAK = say("min_st", "ST {st}, where the weapon needs {least}")
SHOCK = say("shock", "Shock")
BAD_FOOTING = say("bad_footing", "Bad footing")
DISTRACTION = say("distraction", "Shooter: {distraction}")
TARGET_POSTURE = say("target_posture", "Target: {posture}")
HALF_COVER = say("half_cover", "Half behind cover")
THROUGH_COVER = say("through_cover", "Through cover")
IN_THE_WAY = say("in_the_way", "People in the line of fire: {people}")
VISIBILITY = say("visibility", "Visibility: {visibility}")
VISIBILITY_CAP = say("visibility_cap", "Visibility penalties stop at {worst}")
BLIND_CAP = say("blind_cap", "Unseen target: skill held to {cap}")

NEEDS_PRECISION = say("needs_precision", "Only impaling, piercing and tight-beam attacks can choose: {location}.")
HIDDEN_BY_POSTURE = say("hidden_by_posture", "The target lies flat, and this cannot be chosen: {location}.")
FACES_AWAY = say("faces_away", "From behind, this cannot be chosen: {location}.")

UNAIMED = ("move_and_attack", "pop_up")


class Mark(NamedTuple):
    """What is aimed at."""

    part: Part | None
    """`None` for a random location."""
    label: Phrase | str


def mark_of(shot: GurpsShot, body: Body, rules: Rules) -> Mark:
    mark = _named(shot.location, body)
    if is_blast(shot):
        return _named("torso", body)
    return _named(terms.RANDOM, body) if visibility(shot, rules) != "seen" else mark


def is_blast(shot: GurpsShot) -> bool:
    """Whether the shot is at a spot near the target."""
    return bool(shot.blast_distance and shot.blast_distance.amount)


def visibility(shot: GurpsShot, rules: Rules) -> str:
    return "blind" if is_too_dark(shot.light, shot.darkness, rules) else shot.visibility


def is_aimed(shot: GurpsShot) -> bool:
    return shot.aim > 0 and shot.manoeuvre not in UNAIMED


def on_bipod(shot: GurpsShot) -> bool:
    return bool(shot.min_st and shot.min_st.bipod and shot.posture == "prone")


def laser_reaches(shot: GurpsShot, fire: Fire, rules: Rules) -> bool:
    reach = yards(shot.laser_range, rules) if shot.laser_range else fire.half_range
    return shot.laser and (reach is None or fire.distance <= reach)


def effective_skill(shot: GurpsShot, fire: Fire, mark: Mark, protection: Protection, rules: Rules) -> Sum:
    total = Sum().plus(SKILL, shot.skill, even_zero=True)
    if is_aimed(shot):
        total = _with_aim(total, shot, rules)
    if laser_reaches(shot, fire, rules):
        total = total.plus(LASER, rules.attack.laser)
    if shot.close_combat:
        total = total.plus(CLOSE_COMBAT, _bulk(shot), even_zero=True)
    else:
        scale = shifted_scale(shot.scale, shot.long_range, shot.short_range)
        total = with_range(total, shot.range, counted_height(shot, rules), shot.speed, scale, rules)
    if fire.shots > 1:
        total = total.plus(RAPID_FIRE(count=fire.shots), rapid_fire_bonus(fire.shots, rules), even_zero=True)
    if not is_blast(shot):
        total = _with_target(total, shot, mark, protection, rules)
    total = total.plus(IN_THE_WAY(people=shot.in_the_way), shot.in_the_way * rules.attack.person_in_the_way)
    total = _with_shooter(total, shot, rules).with_bonuses(shot.bonus)
    return _with_visibility(total, shot, rules)


def unreachable(shot: GurpsShot, mark: Mark, rules: Rules) -> Message | None:
    """Why this location cannot be chosen, if it cannot."""
    if mark.part is None:
        return None
    location = location_of(mark.part, rules)
    blunt = shot.damage and shot.damage.type not in (*terms.PIERCING, "imp") and not is_tight_beam(shot)
    if location.precise and blunt:
        return NEEDS_PRECISION(location=mark.label)
    if shot.attacked_from == "behind" and mark.part.id in ("eye", "face"):
        return FACES_AWAY(location=mark.label)
    from_its_level = shot.target_posture in terms.FLAT and not (shot.height and shot.height.amount > 0)
    if from_its_level and (location.hidden == "level" or (location.hidden == "head_down" and shot.head_down)):
        return HIDDEN_BY_POSTURE(location=mark.label)
    return None


def posture_penalty(posture: str, part: Part | None, rules: Rules) -> int:
    harder = rules.readings.posture_at_random if part is None else location_of(part, rules).low
    return rules.attack.low_posture if harder and posture != "standing" else 0


@shared
def _named(written: str, body: Body) -> Mark:
    name = location_id(written)
    if name == terms.RANDOM:
        return Mark(None, terms.LOCATIONS[name])
    with located(field="location"):
        part, *others = body.named(written)
    return Mark(part, terms.LOCATIONS(part.id) if others else part.label)


def _with_aim(total: Sum, shot: GurpsShot, rules: Rules) -> Sum:
    acc, longer, unaimed = shot.acc or 0, rules.attack.longer_aim, total.total
    total = total.plus(ACCURACY, acc, even_zero=True)
    total = total.plus(LONGER_AIM(seconds=shot.aim), longer[min(shot.aim, len(longer)) - 1])
    total = total.plus(BRACED, rules.attack.braced * (shot.braced or on_bipod(shot)))
    scope = min(shot.scope, shot.aim) if shot.aim >= shot.scope or rules.readings.scope == "variable" else 0
    total = total.plus(SCOPE, scope).plus(AIDS, shot.aids).plus(AIDS_CAP(acc=acc), min(0, acc - scope - shot.aids))
    if rules.readings.aim_cap == "twice_acc":
        total = total.becomes(AIM_CAP(acc=acc), min(total.total, unaimed + 2 * acc))
    return total


def _with_target(total: Sum, shot: GurpsShot, mark: Mark, protection: Protection, rules: Rules) -> Sum:
    total = with_size(total, shot.sm, shot.size, shot.shape, rules)
    if mark.part:
        total = total.plus(LOCATION(location=mark.label), mark.part.penalty)
        cover = cover_over(mark.part, protection)
        total = total.plus(HALF_COVER, rules.attack.half_cover * (cover == "half"))
        total = total.plus(THROUGH_COVER, rules.attack.through_cover * (cover == "full"))
    posture = TARGET_POSTURE(posture=terms.POSTURES[shot.target_posture])
    return total.plus(posture, posture_penalty(shot.target_posture, mark.part, rules))


def _with_shooter(total: Sum, shot: GurpsShot, rules: Rules) -> Sum:
    attack = rules.attack
    if shot.manoeuvre != "attack":
        points: int = getattr(attack, shot.manoeuvre)
        worst = min(points, _bulk(shot)) if shot.manoeuvre == "move_and_attack" else points
        total = total.plus(MANOEUVRE(manoeuvre=terms.ATTACKS[shot.manoeuvre]), worst)
    if shot.min_st and shot.st is not None and not shot.min_st.mounted and not shot.skill_includes_st:
        least = ceil(shot.min_st.least * attack.bipod_strength) if on_bipod(shot) else shot.min_st.least
        total = total.plus(WEAK(st=shot.st, least=least), min(0, shot.st - least))
    total = total.plus(OFF_HAND, attack.off_hand * shot.off_hand).plus(SHOCK, -abs(shot.shock))
    total = total.plus(BAD_FOOTING, attack.bad_footing * shot.bad_footing)
    return total.plus(
        DISTRACTION(distraction=terms.DISTRACTIONS[shot.distraction]), attack.distraction[shot.distraction]
    )


def _with_visibility(total: Sum, shot: GurpsShot, rules: Rules) -> Sum:
    if (shot.light, shot.darkness, shot.visibility) == ("good", 0, "seen"):
        return total
    attack, in_clear_sight = rules.attack, total.total
    total = with_light(total, shot.light, shot.darkness, rules)
    total = total.plus(VISIBILITY(visibility=terms.VISIBILITIES[shot.visibility]), attack.visibility[shot.visibility])
    worst = attack.worst_visibility
    total = total.becomes(VISIBILITY_CAP(worst=worst), max(total.total, in_clear_sight + worst))
    sight = visibility(shot, rules)
    if sight == "blind" or (sight != "seen" and rules.readings.unseen_cap):
        total = total.becomes(BLIND_CAP(cap=attack.blind_cap), min(total.total, attack.blind_cap))
    return total


def _bulk(shot: GurpsShot) -> int:
    return 0 if shot.min_st and shot.min_st.mounted else shot.bulk or 0
