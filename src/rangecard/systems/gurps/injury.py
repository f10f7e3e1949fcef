"""One roll of damage on one spot, from the dice to the injury."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from rangecard.core.messages import Message
from rangecard.systems.gurps import say
from rangecard.systems.gurps.armour import Spot, divided, location_of, weakened
from rangecard.systems.gurps.damage_notation import Damage, dice_text
from rangecard.systems.gurps.harm import Victim
from rangecard.systems.gurps.rules import TIGHT_BEAM, Location, Rules
from rangecard.systems.gurps.terms import DAMAGE_TYPES, LOCATIONS, PIERCING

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
BLUNT_TRAUMA = say("blunt_trauma", "Blunt trauma through flexible armour: {injury}.")
NO_WOUNDING = say("no_wounding", "This attack does not wound.")
WOUNDING = say("wounding", "Wounding ×{multiplier} ({location}): {injury}.")
REDUCED = say("reduced", "Damage Reduction divides it by {divisor}: {injury}.")
DIFFUSE = say("diffuse_cap", "A diffuse target takes at most {injury}.")
LIMB_CAP = say("limb_cap", "This part can take at most {injury}.")
INJURY = say("injury_taken", "Injury: {injury} HP.")
FATIGUE = say("fatigue_taken", "Fatigue: {injury} FP.")
CRIPPLED = say("part_crippled", "Crippled: {location}.")
DESTROYED = say("part_destroyed", "Destroyed: {location}.")


class Blow(NamedTuple):
    """Damage as it arrives."""

    damage: Damage
    halved: bool = False
    tight_beam: bool = False
    dr_times: int = 1
    spread: Fraction | None = None
    """What the distance from a blast divides it by."""
    past_armour: bool = False


class Critical(NamedTuple):
    multiplier: int = 1
    maximum: bool = False
    dr: str = "full"
    major: bool = False
    effect: str | None = None


ORDINARY = Critical()


class Steps(NamedTuple):
    """What the damage comes to after each step."""

    basic: int
    first_scaled: int
    scaled: int
    arriving: int
    penetrating: int
    wounding: int
    reduced: int
    diffused: int
    injury: int


class Wounding:
    """Everything about a blow on a spot that does not depend on the dice, worked out once."""

    def __init__(self, blow: Blow, spot: Spot, victim: Victim, critical: Critical, rules: Rules) -> None:
        self.blow, self.spot, self.victim, self.critical, self.rules = blow, spot, victim, critical, rules
        self.type = blow.damage.type
        self.kind = _felt_as(spot.id, victim)
        self.feels: Location = rules.locations[self.kind]
        self.multiplier = self._multiplier()
        self.listed_dr = 0 if blow.past_armour else spot.dr + spot.cover_dr
        self.dr = 0 if blow.past_armour else self._effective(self.listed_dr)
        self.cover_dr = self._effective(spot.cover_dr) if spot.cover_dr else 0
        self.halve_first = rules.readings.halving == "before_critical"
        place = location_of(spot, rules)
        can_cripple = (
            victim.hp and place.crippled_by is not None and victim.tolerance != "diffuse" and self.type != "fat"
        )
        self.cripples_at = floor((victim.hp or 0) * (place.crippled_by or 0)) + 1 if can_cripple else None
        self.limb_cap = self.cripples_at if place.capped else None
        self.diffuse_cap = self._diffuse_cap()

    def steps(self, roll: int) -> Steps:
        basic = max(roll, 0 if self.type == "cr" else 1)
        if self.halve_first:
            first_scaled = self._for_range(basic)
            scaled = first_scaled * self.critical.multiplier
        else:
            first_scaled = basic * self.critical.multiplier
            scaled = self._for_range(first_scaled)
        arriving = scaled // self.blow.spread if self.blow.spread else scaled
        penetrating = max(0, arriving - self.dr)
        wounding = self._wounding(arriving, penetrating)
        reduced = self._reduced(wounding)
        diffused = reduced if self.diffuse_cap is None else min(reduced, self.diffuse_cap)
        injury = diffused if self.limb_cap is None else min(diffused, self.limb_cap)
        return Steps(basic, first_scaled, scaled, arriving, penetrating, wounding, reduced, diffused, injury)

    def cripples(self, injury: int) -> bool:
        return self.cripples_at is not None and injury >= self.cripples_at

    def told(self, roll: int) -> Iterator[Message]:
        steps = self.steps(roll)
        yield self._told_basic(roll, steps.basic)
        yield from self._told_arrival(steps)
        if self.listed_dr and (own := location_of(self.spot, self.rules).dr):
            yield OWN_DR(dr=own)
        if self.listed_dr and self.spot.cover_dr:
            yield WITH_COVER(dr=self.spot.dr, cover=self.spot.cover_dr, total=self.listed_dr)
        if self.dr != self.listed_dr:
            yield DR_COUNTS_AS(dr=self.listed_dr, effective=self.dr)
        if self.dr:
            yield PENETRATES(dr=self.dr, damage=steps.penetrating) if steps.penetrating else STOPPED(dr=self.dr)
        if "nw" in self.blow.damage.traits:
            yield NO_WOUNDING()
        elif steps.penetrating:
            multiplier = self.multiplier if self.multiplier.denominator < 3 else str(self.multiplier)
            yield WOUNDING(multiplier=multiplier, location=LOCATIONS(self.spot.id), injury=steps.wounding)
        elif steps.wounding:
            yield BLUNT_TRAUMA(injury=steps.wounding)
        if steps.reduced != steps.wounding:
            yield REDUCED(divisor=self.victim.reduction, injury=steps.reduced)
        if steps.diffused != steps.reduced:
            yield DIFFUSE(injury=steps.diffused)
        if steps.injury != steps.diffused:
            yield LIMB_CAP(injury=steps.injury)
        yield (FATIGUE if self.type == "fat" else INJURY)(injury=steps.injury)
        if self.cripples(steps.injury):
            destroyed = self.limb_cap and steps.diffused >= self.limb_cap * self.rules.damage.destroys_at
            yield (DESTROYED if destroyed else CRIPPLED)(location=LOCATIONS(self.spot.id))

    def _told_basic(self, roll: int, basic: int) -> Message:
        """The line before shows only the dice, so this one shows whatever changes their total."""
        dice, type = self.blow.damage.dice, DAMAGE_TYPES[self.type]
        if basic != roll:
            return BASIC_RAISED(dice=dice_text(dice), rolled=roll, damage=basic, type=type)
        if dice.terms and (dice.constant or any(term.factor != 1 for term in dice.terms)):
            return BASIC_FROM(dice=dice_text(dice), damage=basic, type=type)
        return BASIC(damage=basic, type=type)

    def _told_arrival(self, steps: Steps) -> Iterator[Message]:
        if self.blow.halved and self.halve_first:
            yield HALVED(damage=steps.first_scaled)
        if (multiplier := self.critical.multiplier) > 1:
            yield MULTIPLIED(multiplier=multiplier, damage=steps.scaled if self.halve_first else steps.first_scaled)
        if self.blow.halved and not self.halve_first:
            yield HALVED(damage=steps.scaled)
        if self.blow.spread:
            yield SPREAD(divisor=round(self.blow.spread, 2), damage=steps.arriving)

    def _for_range(self, damage: int) -> int:
        if not self.blow.halved:
            return damage
        return max(damage // 2, 0 if self.rules.readings.halving_to_zero or self.type == "cr" else 1)

    def _effective(self, dr: int) -> int:
        divisor = weakened(self.blow.damage.divisor, self.victim.hardened, self.rules)
        dr = divided(dr * self.blow.dr_times, divisor, self.rules)
        return {"full": dr, "half": dr // 2, "half_up": (dr + 1) // 2, "none": 0}[self.critical.dr]

    def _wounding(self, arriving: int, penetrating: int) -> int:
        if "nw" in self.blow.damage.traits:
            return 0
        if penetrating:
            return max(1, penetrating * self.multiplier.numerator // self.multiplier.denominator)
        each = self.rules.damage.blunt_trauma.get(self.type)
        return max(0, arriving - self.cover_dr) // each if each and self.spot.flexible else 0

    def _reduced(self, injury: int) -> int:
        if not injury or not self.victim.reduction:
            return injury
        share = injury / self.victim.reduction
        return max(1, floor(share)) if self.rules.readings.reduction_rounding == "down" else ceil(share)

    def _multiplier(self) -> Fraction:
        table, tolerance = self.rules.wounding, self.victim.tolerance
        if self.blow.past_armour and self.blow.damage.explodes:
            return self.rules.explosion.inside_body
        rows = [self.feels.wounding, "torso"]
        if tolerance in ("homogeneous", "diffuse"):
            rows = [tolerance, "torso"]
        elif tolerance == "unliving" and self.feels.wounding not in ("brain", "vitals"):
            rows.insert(0, tolerance)
        types = (TIGHT_BEAM, self.type) if self.blow.tight_beam else (self.type,)
        return next(table[row][type] for row in rows for type in types if type in table.get(row, ()))

    def _diffuse_cap(self) -> int | None:
        escapes = self.blow.damage.fills_an_area and self.rules.readings.areas_harm_diffuse
        if self.victim.tolerance != "diffuse" or escapes:
            return None
        pierced = self.type in (*PIERCING, "imp")
        return self.rules.damage.diffuse_pierced if pierced else self.rules.damage.diffuse_other


def _felt_as(id: str, victim: Victim) -> str:
    if victim.tolerance in ("homogeneous", "diffuse") or (victim.no_vitals and id in ("vitals", "groin")):
        return "torso"
    if victim.no_brain and id in ("skull", "eye"):
        return "face"
    return "torso" if id == "groin" and not victim.male else id
