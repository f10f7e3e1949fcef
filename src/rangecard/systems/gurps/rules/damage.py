"""Damage: the dice that an attack brings, and what is left of a roll once it has met DR."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from rangecard.core.errors import Malformed
from rangecard.core.messages import Message, Phrase
from rangecard.dice import Chance, Expression, certain, read_dice
from rangecard.systems import phrases
from rangecard.systems.gurps import say
from rangecard.systems.gurps.model.damage_notation import Damage, dice_text
from rangecard.systems.gurps.model.exchange import Exchange, Shoot
from rangecard.systems.gurps.model.settings import Rules
from rangecard.systems.gurps.model.terms import DAMAGE_TYPES
from rangecard.systems.gurps.model.weapon import MeleeWeapon
from rangecard.systems.gurps.rules.armour import Averaging, Site, bare_dr
from rangecard.systems.gurps.rules.criticals import Critical
from rangecard.systems.gurps.rules.hit_location import location_of
from rangecard.systems.gurps.rules.ranged import strength_for
from rangecard.systems.gurps.rules.to_hit import ToHit
from rangecard.systems.gurps.rules.traits import Limit, effects_of
from rangecard.systems.notes import Notes

OFF_STRENGTH_TABLE = say(
    "off_strength_table", "The rules list no thrust or swing for ST {st}. Write the damage as dice."
)
DAMAGE = say("damage_is", "Damage: {damage}.")
HALF_DAMAGE = say("half_damage", "The target is at 1/2D or beyond, so damage is halved.")
POINT_BLANK = say("point_blank", "At this range the pellets strike as one, against {times} times the target's DR.")
BASIC = say("basic_damage", "Basic damage: {damage} {type}.")
BASIC_FROM = say("basic_damage_from", "Basic damage, {dice}: {damage} {type}.")
BASIC_RAISED = say("basic_damage_raised", "Basic damage, {dice}: {rolled}, raised to the least, {damage} {type}.")
WITH_COVER = say("dr_with_cover", "DR {dr} and the cover's {cover}: {total}.")
OWN_DR = say("own_dr", "This part's own DR of {dr} is counted.")
MULTIPLIED = say("multiplied", "Critical hit, ×{multiplier}: {damage}.")
HALVED = say("halved", "Halved for range: {damage}.")
SPREAD = say("spread", "Divided by {divisor} for the distance from the blast: {damage}.")
DR_COUNTS_AS = say("dr_counts_as", "DR {dr} counts as {effective}.")
PENETRATES = say("penetrates", "Less DR {dr}: {damage} penetrating.")
STOPPED = say("stopped", "DR {dr} stops it.")
LARGE_AREA = say("large_area", "Large-area injury: it meets the mean of the torso's DR and the weakest exposed.")

_ADDS_A_DIE = 4

Tell = Callable[..., None]
"""Takes a phrase and its gaps. A roll keeps them as its working, and odds pass `unsaid`."""


def unsaid(phrase: Phrase, **gaps: object) -> None:
    return


class Halving(NamedTuple):
    """How damage is halved from 1/2D on."""

    before_critical: bool
    least: int


class Force(NamedTuple):
    """What a blow's basic damage does besides wounding."""

    a_yard: int = 0
    """The damage for each step of knockback, if it has any."""
    yards: int = 1
    body_dr: int | None = None
    """What the defender's flesh adds to the cover of someone behind, if that is asked."""
    is_bare: bool = False
    """Whether it is struck with a bare limb."""


class Blow(NamedTuple):
    """One lot of damage, as it works on one defender."""

    damage: Damage
    bare_dr: int
    limits: tuple[Limit, ...]
    """What the defender's traits do to its injury."""
    halving: Halving | None
    tight_beam: bool = False
    dr_times: int = 1
    spread: Fraction | None = None
    """What the distance from a blast divides it by."""
    past_armour: bool = False
    vulnerability: int = 1
    force: Force | None = None
    large_area: Averaging | None = None


class Blows(NamedTuple):
    """All the damage that one hit brings to one place."""

    carrier: Blow
    follow_up: Blow | None = None
    linked: Blow | None = None
    linked_follows: bool = False
    """Whether linked damage, like a follow-up, ignores DR that the carrier penetrated."""


def blows_of(exchange: Exchange, aimed: ToHit, rules: Rules, notes: Notes) -> Blows | None:
    """`None` if the weapon's damage is not known. A follow-up is never halved for range."""
    action, weapon = exchange.action, exchange.action.weapon
    if weapon.damage is None:
        return None
    damage, bunched, halved = with_strength(weapon.damage, exchange, rules), aimed.fire.bunched, aimed.carry.halved
    if bunched:
        damage = _bunched(damage, bunched, rules, notes)
    notes.remark(DAMAGE(damage=damage), *[POINT_BLANK(times=bunched)] * bool(bunched), *[HALF_DAMAGE()] * halved)

    def rider(damage: Damage | None, halved: bool) -> Blow | None:
        return blow_of(with_strength(damage, exchange, rules), halved, exchange, rules, notes) if damage else None

    carrier = blow_of(damage, halved, exchange, rules, notes)._replace(
        tight_beam=weapon.is_tight_beam,
        dr_times=bunched or 1,
        past_armour=isinstance(action, Shoot) and action.inside,
        force=_force(damage, exchange, rules),
        large_area=_large_area(damage, exchange, rules, notes),
    )
    return Blows(
        carrier,
        rider(weapon.follow_up, False),
        rider(weapon.linked, halved),
        weapon.linked is not None and notes.reading(rules.readings).linked_damage == "follows",
    )


def blow_of(damage: Damage, halved: bool, exchange: Exchange, rules: Rules, notes: Notes) -> Blow:
    halving, limits, vulnerability = None, [], 1
    if halved:
        readings = notes.reading(rules.readings)
        kept_at_one = damage.dice.least < 2 and not readings.halving_to_zero and damage.type != "cr"
        halving = Halving(readings.halving == "before_critical", int(kept_at_one))
    for trait in effects_of(exchange.defender.traits, rules):
        damage = trait.against_damage(damage, rules)
        limits += trait.injury_limits(damage, rules, notes)
        vulnerability = max(vulnerability, trait.vulnerability(damage, exchange.action.weapon.counts_as))
    return Blow(damage, bare_dr(damage.divisor, rules, notes), tuple(limits), halving, vulnerability=vulnerability)


def _force(damage: Damage, exchange: Exchange, rules: Rules) -> Force | None:
    """Knockback goes by the defender's ST, or by its HP if that is all that is known."""
    action, defender, force = exchange.action, exchange.defender, Force()
    weight = defender.hp if defender.st is None else defender.st
    shoves = damage.type in ("cr", "cut") and "nkb" not in damage.traits
    if rules.uses.knockback and shoves and weight is not None:
        force = Force(max(1, weight + rules.damage.knockback_st), 2 if "dkb" in damage.traits else 1)
    if not isinstance(action, Shoot):
        force = force._replace(is_bare=action.weapon.unarmed in ("punch", "kick"))
    elif exchange.situation.someone_behind and defender.hp and (damage.pierces or action.weapon.is_tight_beam):
        shares = rules.damage.hp_as_cover
        share = next((shares[trait.id] for trait in defender.traits if trait.id in shares), shares["living"])
        force = force._replace(body_dr=int(defender.hp * share))
    return None if force == Force() else force


def _large_area(damage: Damage, exchange: Exchange, rules: Rules, notes: Notes) -> Averaging | None:
    """An attack that fills an area strikes the whole body, unless a location is named."""
    applies = rules.uses.large_area == "explosions_too" or (rules.uses.large_area == "areas" and not damage.explodes)
    if not (applies and damage.fills_an_area and exchange.action.at == "torso"):
        return None
    is_uneven = bool(exchange.defender.protection.armour or exchange.defender.body)
    readings = notes.reading(rules.readings, matters=is_uneven)
    notes.remark(*[LARGE_AREA()] * is_uneven)
    return Averaging(readings.large_area_rounding == "up", readings.large_area_eyes)


def with_strength(damage: Damage, exchange: Exchange, rules: Rules) -> Damage:
    """The damage with dice in place of thrust or swing."""
    if damage.muscle is None:
        return damage
    weapon, attacker = exchange.action.weapon, exchange.attacker
    strength = strength_for(damage, weapon, attacker.st)
    if isinstance(weapon, MeleeWeapon) or (weapon.thrown_as and not weapon.rated_st):
        strength += sum(trait.each(trait.figures.striking_st) for trait in effects_of(attacker.traits, rules))
    if isinstance(weapon, MeleeWeapon) and weapon.min_st and weapon.min_st.least:
        strength = min(strength, rules.melee.most_strength * weapon.min_st.least)
    return damage.with_muscle(muscle_dice(damage.muscle, strength, rules))


def muscle_dice(muscle: str, strength: int, rules: Rules) -> Expression:
    """The dice for `thr` or `sw`."""
    table, thrust = rules.damage, muscle == "thr"
    for row in table.by_strength:
        if row.st == strength:
            return row.thr if thrust else row.sw
    steps = table.thr_from if thrust else table.sw_from
    if not steps or strength < steps[0]:
        raise Malformed(OFF_STRENGTH_TABLE(st=strength), field="damage")
    more_dice = max(0, (strength - steps[-_ADDS_A_DIE]) // table.st_a_die)
    adds = bisect_right(steps, strength - more_dice * table.st_a_die) - (7 if thrust else 6)
    dice = max(0, (adds + 1) // _ADDS_A_DIE)
    return read_dice(f"{1 + dice + more_dice}d{adds - dice * _ADDS_A_DIE:+}")


def _bunched(damage: Damage, times: int, rules: Rules, notes: Notes) -> Damage:
    more_dice = notes.reading(rules.readings).point_blank == "more_dice"
    terms = tuple(
        term._replace(number=term.number * times) if more_dice else term._replace(factor=term.factor * times)
        for term in damage.dice.terms
    )
    return replace(damage, dice=Expression(terms, damage.dice.constant * times))


class Penetration:
    """A blow against the DR of one site."""

    def __init__(self, blow: Blow, site: Site, critical: Critical, rules: Rules) -> None:
        self.blow, self.site, self.critical = blow, site, critical
        self._own_dr = location_of(site.id, rules).dr
        self._listed_dr = 0 if blow.past_armour else site.dr + site.cover_dr
        self._dr = 0 if blow.past_armour else self.effective(self._listed_dr)

    def effective(self, dr: int) -> int:
        """DR after the armour divisor, and then any critical hit."""
        divisor = self.blow.damage.divisor
        dr = 0 if divisor is None else dr * self.blow.dr_times // divisor if dr else self.blow.bare_dr
        return {"full": dr, "half": dr // 2, "half_up": (dr + 1) // 2, "none": 0}[self.critical.dr]

    def damage_roll(self) -> Chance[int]:
        dice = self.blow.damage.dice
        roll = certain(dice.most) if self.critical.maximum else dice.chance(phrases.DAMAGE_ROLL)
        return roll.note(self._told_basic)

    def basic(self, roll: int) -> int:
        return max(roll, 0 if self.blow.damage.type == "cr" else 1)

    def arriving(self, roll: int, tell: Tell = unsaid) -> int:
        """Basic damage after a critical hit's multiplier, 1/2D and the distance from a blast."""
        damage, halving, multiplier = self.basic(roll), self.blow.halving, self.critical.multiplier
        if halving and halving.before_critical:
            damage = max(damage // 2, halving.least)
            tell(HALVED, damage=damage)
        if multiplier > 1:
            damage *= multiplier
            tell(MULTIPLIED, multiplier=multiplier, damage=damage)
        if halving and not halving.before_critical:
            damage = max(damage // 2, halving.least)
            tell(HALVED, damage=damage)
        if spread := self.blow.spread:
            damage //= spread
            tell(SPREAD, divisor=round(spread, 2), damage=damage)
        return damage

    def penetrating(self, arriving: int, tell: Tell = unsaid) -> int:
        listed, dr = self._listed_dr, self._dr
        if listed and self._own_dr:
            tell(OWN_DR, dr=self._own_dr)
        if listed and self.site.cover_dr:
            tell(WITH_COVER, dr=self.site.dr, cover=self.site.cover_dr, total=listed)
        if dr != listed:
            tell(DR_COUNTS_AS, dr=listed, effective=dr)
        if dr and arriving <= dr:
            tell(STOPPED, dr=dr)
            return 0
        if dr:
            tell(PENETRATES, dr=dr, damage=arriving - dr)
        return arriving - dr

    def _told_basic(self, roll: int) -> Message:
        """The line before shows only the dice, so this one shows whatever changes their total."""
        dice, type, basic = self.blow.damage.dice, DAMAGE_TYPES[self.blow.damage.type], self.basic(roll)
        if basic != roll:
            return BASIC_RAISED(dice=dice_text(dice), rolled=roll, damage=basic, type=type)
        if dice.terms and (dice.constant or any(term.factor != 1 for term in dice.terms)):
            return BASIC_FROM(dice=dice_text(dice), damage=basic, type=type)
        return BASIC(damage=basic, type=type)
