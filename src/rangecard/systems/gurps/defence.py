"""The dodge, against one hit and against a burst."""

from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from rangecard.core.messages import Message
from rangecard.core.modifiers import Sum
from rangecard.dice import Chance, shared
from rangecard.systems.gurps import say, terms
from rangecard.systems.gurps.aftermath import steady_from
from rangecard.systems.gurps.firing import is_firearm
from rangecard.systems.gurps.rules import Rules
from rangecard.systems.gurps.shot import GurpsShot
from rangecard.systems.gurps.success import Result, success_roll
from rangecard.systems.gurps.to_hit import is_blast

DODGE_ROLL = say("dodge", "dodge")
BASE = say("base_dodge", "base")
ENCUMBRANCE = say("encumbrance", "encumbrance")
REELING = say("reeling", "reeling")
ALL_OUT_DEFENCE = say("all_out_defence", "All-Out Defense")
FEVERISH = say("feverish", "Feverish Defense")
SEES_LASER = say("sees_laser", "sees the laser dot")
SHIELD = say("shield", "shield")
FROM_THE_SIDE = say("from_the_side", "from the side")
STUNNED = say("stunned", "stunned")
ATTACKER_UNSEEN = say("attacker_unseen", "attacker unseen")
UNAWARE = say("no_dodge_unaware", "The target does not see the attack coming, and cannot dodge.")
MUST_DROP = say("no_dodge_blast", "The only defence against a blast is to dodge and drop.")
DODGES = say("dodges", "Hits dodged: {dodged} of {hits}.")
FALLS = say("dodger_falls", "The target falls.")


class Dodged(NamedTuple):
    hits_left: int
    falls: bool


def base_dodge(dodge: int | None, basic_speed: Fraction | None, combat_reflexes: bool, rules: Rules) -> int | None:
    if dodge is not None or basic_speed is None:
        return dodge
    return floor(basic_speed) + rules.dodge.base + rules.dodge.combat_reflexes * combat_reflexes


def is_reeling(current: int | None, hp: int | None, rules: Rules) -> bool:
    return current is not None and hp is not None and current < steady_from(hp, rules)


def no_dodge(shot: GurpsShot) -> Message | None:
    """Why a target that has a Dodge cannot use it, if it cannot."""
    if shot.unaware or shot.attacked_from == "behind":
        return UNAWARE()
    return MUST_DROP() if is_blast(shot) and shot.defence == "dodge" else None


def effective_dodge(shot: GurpsShot, rules: Rules) -> Sum | None:
    base = base_dodge(shot.dodge, shot.basic_speed, shot.combat_reflexes, rules)
    if base is None or shot.defence == "none" or no_dodge(shot):
        return None
    dodge = rules.dodge
    total = _with_load(Sum().plus(BASE, base, even_zero=True), shot, rules)
    if shot.defence == "dodge_and_drop" and shot.target_posture != "prone":
        total = total.plus(terms.DEFENCES[shot.defence], dodge.and_drop)
    if shot.acrobatic:
        total = total.plus(terms.ACROBATICS[shot.acrobatic], dodge.acrobatic[shot.acrobatic])
    if (
        shot.shield
        and shot.attacked_from != "side"
        and (rules.readings.shield_against_firearms or not is_firearm(shot))
    ):
        total = total.plus(SHIELD, shot.shield)
    for label, points, applies in (
        (terms.POSTURES[shot.target_posture], dodge.posture[shot.target_posture], True),
        (ALL_OUT_DEFENCE, dodge.all_out_defence, shot.all_out_defence),
        (FEVERISH, dodge.feverish, shot.feverish),
        (SEES_LASER, dodge.sees_laser, shot.sees_laser),
        (FROM_THE_SIDE, dodge.from_the_side, shot.attacked_from != "front"),
        (STUNNED, dodge.stunned, shot.target_stunned),
        (ATTACKER_UNSEEN, dodge.attacker_unseen, shot.attacker_unseen),
    ):
        total = total.plus(label, points * applies)
    return total


@shared
def dodge_roll(dodge: int, hits: int, rules: Rules) -> Chance[Dodged]:
    def dodged(result: Result) -> Dodged:
        if not result.succeeded:
            return Dodged(hits, result.critical)
        return Dodged(0 if result.critical else max(0, hits - 1 - max(0, result.margin)), False)

    roll = success_roll(dodge, DODGE_ROLL, rules, by_target=True).map(dodged)
    return roll.note(lambda left: [DODGES(dodged=hits - left.hits_left, hits=hits), *[FALLS()] * left.falls])


def _with_load(total: Sum, shot: GurpsShot, rules: Rules) -> Sum:
    if shot.dodge_includes_reeling or not is_reeling(shot.current_hp, shot.hp, rules):
        return total.plus(ENCUMBRANCE, -shot.encumbrance)
    before = shot.encumbrance if rules.readings.reeling_dodge == "after_load" else 0
    total = total.plus(ENCUMBRANCE, -before)
    return total.becomes(REELING, ceil(Fraction(total.total, 2))).plus(ENCUMBRANCE, before - shot.encumbrance)
