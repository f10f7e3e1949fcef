"""The dodge, against one hit and against a burst."""

from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from rangecard.core.modifiers import Sum
from rangecard.dice import Chance, certain, shared
from rangecard.systems.gurps import say
from rangecard.systems.gurps.model import terms
from rangecard.systems.gurps.model.exchange import Defender, Dodge, Exchange, Spot
from rangecard.systems.gurps.model.settings import Rules
from rangecard.systems.gurps.rules.conditions import is_reeling
from rangecard.systems.gurps.rules.ranged import is_firearm
from rangecard.systems.gurps.rules.success import Result, hits_by, success_roll
from rangecard.systems.gurps.rules.to_hit import Scored
from rangecard.systems.gurps.rules.traits import effects_of
from rangecard.systems.notes import Notes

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
DODGE = say("dodge_is", "Dodge {dodge}: {lines}.")
DODGE_LINE = say("dodge_line", "{label} {value:+}")


class DodgeRoll(NamedTuple):
    dodge: int
    against_criticals: bool
    """Whether the later hits of a critical burst can be dodged."""


class Dodged(NamedTuple):
    left: Scored
    tried: bool = False
    falls: bool = False


def base_dodge(defender: Defender, rules: Rules) -> int | None:
    """The Dodge that is given, which holds its traits already, or else the one from Basic Speed."""
    if defender.dodge is not None or defender.basic_speed is None:
        return defender.dodge
    bonus = sum(trait.dodge_bonus(rules) for trait in effects_of(defender.traits))
    return floor(defender.basic_speed) + rules.dodge.base + bonus


def dodge_roll(exchange: Exchange, shots: int, rules: Rules, notes: Notes) -> DodgeRoll | None:
    """`None` if the defender does not dodge, or cannot."""
    defender, dodge = exchange.defender, exchange.defence
    if (base := base_dodge(defender, rules)) is None:
        return None
    if defender.unaware or exchange.situation.attacked_from == "behind":
        notes.remark(UNAWARE())
        return None
    if dodge is None:
        return None
    if isinstance(exchange.action.at, Spot) and not dodge.and_drop:
        notes.remark(MUST_DROP())
        return None
    total = _with_load(Sum().plus(BASE, base, even_zero=True), defender, rules, notes)
    total = _with_modifiers(total, dodge, exchange, rules, notes)
    if len(total.lines) > 1:
        lines = tuple(DODGE_LINE(label=line.label, value=line.value) for line in total.lines)
        notes.remark(DODGE(dodge=total.whole, lines=lines))
    return DodgeRoll(total.whole, shots > 1 and notes.reading(rules.readings).critical_dodge == "all_but_first")


def can_dodge(exchange: Exchange, rules: Rules) -> bool:
    return dodge_roll(exchange, 1, rules, Notes(rules)) is not None


def _with_load(total: Sum, defender: Defender, rules: Rules, notes: Notes) -> Sum:
    """Encumbrance comes off Dodge, and reeling halves it."""
    load = defender.encumbrance
    if defender.dodge_includes_reeling or not is_reeling(defender.hp_left, defender.hp, rules):
        return total.plus(ENCUMBRANCE, -load)
    first = load if load and notes.reading(rules.readings).reeling_dodge == "after_load" else 0
    total = total.plus(ENCUMBRANCE, -first)
    return total.becomes(REELING, ceil(Fraction(total.total, 2))).plus(ENCUMBRANCE, first - load)


def _with_modifiers(total: Sum, dodge: Dodge, exchange: Exchange, rules: Rules, notes: Notes) -> Sum:
    table, defender, situation = rules.dodge, exchange.defender, exchange.situation
    if dodge.and_drop and defender.posture != "prone":
        total = total.plus(terms.DEFENCES["dodge_and_drop"], table.and_drop)
    if dodge.acrobatic:
        total = total.plus(terms.ACROBATICS[dodge.acrobatic], table.acrobatic[dodge.acrobatic])
    if defender.shield:
        helps = not is_firearm(exchange.action.weapon) or notes.reading(rules.readings).shield_against_firearms
        total = total.plus(SHIELD, defender.shield * (helps and situation.attacked_from != "side"))
    for label, points, applies in (
        (terms.POSTURES[defender.posture], table.posture[defender.posture], True),
        (ALL_OUT_DEFENCE, table.all_out_defence, dodge.all_out),
        (FEVERISH, table.feverish, dodge.feverish),
        (SEES_LASER, table.sees_laser, situation.sees_laser),
        (FROM_THE_SIDE, table.from_the_side, situation.attacked_from != "front"),
        (STUNNED, table.stunned, defender.stunned),
        (ATTACKER_UNSEEN, table.attacker_unseen, situation.attacker_unseen),
    ):
        total = total.plus(label, points * applies)
    return total


@shared
def hits_dodged(scored: Scored, roll: DodgeRoll | None, rules: Rules) -> Chance[Dodged]:
    """A success avoids one hit, and one more for each point of its margin. A critical hit cannot be dodged."""
    sure = 0 if not scored.critical else 1 if roll and roll.against_criticals else scored.hits
    hits = scored.hits - sure
    if roll is None or not hits:
        return certain(Dodged(scored))

    def dodged(result: Result) -> Dodged:
        if not result.succeeded:
            return Dodged(scored, True, result.critical)
        avoided = hits if result.critical else min(hits, hits_by(result.margin, 1))
        return Dodged(scored._replace(hits=scored.hits - avoided), True)

    dodge = success_roll(roll.dodge, DODGE_ROLL, rules, by_defender=True).map(dodged)
    return dodge.note(lambda after: [DODGES(dodged=scored.hits - after.left.hits, hits=hits), *[FALLS()] * after.falls])
