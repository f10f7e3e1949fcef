"""Dodge, Parry and Block: what each can stop, and its score before the modifiers that they share."""

from fractions import Fraction
from math import ceil, floor

from rangecard.core.modifiers import Sum
from rangecard.systems.gurps import say
from rangecard.systems.gurps.model import terms
from rangecard.systems.gurps.model.exchange import Block, Defender, Exchange, Melee, Parry
from rangecard.systems.gurps.model.settings import Rules
from rangecard.systems.gurps.rules.conditions import is_reeling
from rangecard.systems.gurps.rules.ranged import is_firearm
from rangecard.systems.gurps.rules.traits import effects_of, has
from rangecard.systems.notes import Notes

BASE = say("base_dodge", "base")
ENCUMBRANCE = say("encumbrance", "encumbrance")
REELING = say("reeling", "reeling")
IN_SCORE = say("trait_in_score", "The score that is given is taken to hold {trait} already.")
FROM_SKILL = say("from_skill", "from skill {skill}")
WEAPON = say("weapon_parry", "weapon")
REPEATED = say("repeated_parry", "parry no. {number}")
OFF_HAND = say("parry_off_hand", "off hand")
FLAIL = say("against_flail", "against a flail")
BARE_HANDS = say("bare_hands", "unarmed against a swing")

SHIELDED = ("front", "shield_side")


def base_dodge(defender: Defender, rules: Rules) -> int | None:
    """The Dodge that is given, which holds its traits already, or else the one from Basic Speed."""
    if defender.dodge is not None or defender.basic_speed is None:
        return defender.dodge
    bonus = sum(trait.dodge_bonus(rules) for trait in effects_of(defender.traits, rules))
    return floor(defender.basic_speed) + rules.dodge.base + bonus


def dodge_score(exchange: Exchange, rules: Rules, notes: Notes) -> Sum | None:
    defender = exchange.defender
    if (base := base_dodge(defender, rules)) is None:
        return None
    total = _with_traits(Sum().plus(BASE, base, even_zero=True), "dodge", defender, defender.dodge, rules, notes)
    return _with_load(total, defender, rules, notes)


def parry_score(exchange: Exchange, rules: Rules, notes: Notes) -> Sum | None:
    """It stops blows and thrown weapons."""
    (_, action, defender, _, _), table = exchange, rules.parry
    if (parry := defender.parry) is None or (total := _base("parry", parry, exchange, rules, notes)) is None:
        return None
    fencing = parry.using == "fencing"
    if isinstance(action, Melee):
        if fencing and action.weapon.flail:
            return None
        total = total.plus(FLAIL, table.flail.get("parry", 0) * action.weapon.flail)
        is_outmatched = parry.using not in (*terms.ARMED, *terms.MARTIAL_ARTS) and not action.weapon.unarmed
        total = total.plus(BARE_HANDS, table.unarmed * (is_outmatched and action.weapon.is_swung))
    elif thrown := action.weapon.thrown_as:
        total = total.plus(terms.THROWN[thrown], table.thrown[thrown])
    else:
        return None
    total = total.plus(WEAPON, parry.modifier).plus(ENCUMBRANCE, -defender.encumbrance * fencing)
    total = total.plus(OFF_HAND, table.off_hand * (parry.off_hand and not has(defender.traits, "ambidexterity")))
    repeated = parry.made * table.repeated // (2 if fencing else 1)
    total = total.plus(REPEATED(number=parry.made + 1), repeated)
    for trait in effects_of(defender.traits, rules):
        total = total.plus(trait.trait.label, -repeated // 2 * (trait.is_master and parry.using in terms.ARMED))
    return total


def block_score(exchange: Exchange, rules: Rules, notes: Notes) -> Sum | None:
    """It stops anything but bullets and beams, from the front or the shield's side."""
    action, block = exchange.action, exchange.defender.block
    if block is None or exchange.situation.attacked_from not in SHIELDED:
        return None
    total = _base("block", block, exchange, rules, notes)
    if isinstance(action, Melee):
        return total and total.plus(FLAIL, rules.parry.flail.get("block", 0) * action.weapon.flail)
    return None if is_firearm(action.weapon) and not action.weapon.thrown_as else total


def _base(kind: str, figures: Parry | Block, exchange: Exchange, rules: Rules, notes: Notes) -> Sum | None:
    if figures.score is not None:
        total = Sum().plus(BASE, figures.score, even_zero=True)
    elif figures.skill is not None:
        total = Sum().plus(FROM_SKILL(skill=figures.skill), figures.skill // 2 + rules.parry.base)
    else:
        return None
    return _with_traits(total, kind, exchange.defender, figures.score, rules, notes)


def _with_traits(total: Sum, kind: str, defender: Defender, given: int | None, rules: Rules, notes: Notes) -> Sum:
    """A score that is `given` holds the traits that any character sheet counts."""
    for trait in effects_of(defender.traits, rules):
        if given is None or not trait.figures.in_scores:
            total = total.plus(trait.trait.label, trait.to_defend(kind))
        elif trait.to_defend(kind):
            notes.remark(IN_SCORE(trait=trait.trait.label))
    return total


def _with_load(total: Sum, defender: Defender, rules: Rules, notes: Notes) -> Sum:
    """Encumbrance comes off Dodge, and reeling halves it."""
    load = defender.encumbrance
    if defender.dodge_includes_reeling or not is_reeling(defender.hp_left, defender.hp, rules):
        return total.plus(ENCUMBRANCE, -load)
    first = load if load and notes.reading(rules.readings).reeling_dodge == "after_load" else 0
    total = total.plus(ENCUMBRANCE, -first)
    return total.becomes(REELING, ceil(Fraction(total.total, 2))).plus(ENCUMBRANCE, first - load)
