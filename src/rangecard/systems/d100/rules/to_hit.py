"""The target number of an attack, with a line for each modifier, and the roll against it."""

from typing import NamedTuple

from rangecard.core.messages import Message
from rangecard.core.modifiers import Sum
from rangecard.dice import Chance, Needs, dice, shared
from rangecard.systems import phrases
from rangecard.systems.d100 import say
from rangecard.systems.d100.model.exchange import Exchange, Shoot
from rangecard.systems.d100.model.names import (
    AIMS,
    LIGHTS,
    LOCATIONS,
    MODES,
    SHOOTER_STATES,
    SIGHTS,
    SIZES,
    TARGET_STATES,
)
from rangecard.systems.d100.model.settings import Rules
from rangecard.systems.d100.model.weapon import NEVER, Firing
from rangecard.systems.d100.rules.hit_location import location_of
from rangecard.systems.d100.rules.ranged import Declaration
from rangecard.systems.d100.rules.tests import Roll, degrees_of, final_target, highest_success, verdict, with_fate
from rangecard.systems.notes import Notes

SKILL = say("skill", "Ballistic Skill")
MODE = say("mode", "Attack: {mode}")
CALLED = say("called", "Called shot: {location}")
AIM = say("aim", "Aiming: {aim}")
RANGE = say("range", "Range {range}, {band}")
SIZE = say("size", "Size: {size}")
LIGHT = say("light", "Poor light: {light}")
TARGET_STATE = say("target_state", "Target: {state}")
SHOOTER_STATE = say("shooter_state", "Shooter: {state}")
SIGHT = say("sight", "Sight: {sight}")
QUALITY = say("quality", "Quality: {quality}")
TARGETS_AGILITY = say("targets_agility", "Target's Agility")
BANDS = say.terms(
    "band", {"point_blank": "point blank", "short": "short", "normal": "normal", "long": "long", "extreme": "extreme"}
)
NO_ROLL = say("to_hit_idle", "A spray has no roll to hit, so aim, fate points and modifiers to hit are left out.")
JAMS = say("jams", "The weapon jams.")
DUD = say("dud", "The grenade is a dud.")
OVERHEATS = say("overheats", "The weapon overheats.")

_STEPS_FROM_AVERAGE = {size: place - list(SIZES.terms).index("average") for place, size in enumerate(SIZES.terms)}


def target_number(exchange: Exchange, declared: Declaration, rules: Rules, notes: Notes) -> Sum:
    """For a spray, it is the Agility with which the defender avoids it."""
    total = _modifiers(exchange, declared, rules, notes)
    if not declared.firing.spray:
        return final_target(total, exchange.attacker.ballistic_skill, exchange.action.fate, rules)
    if exchange.action.fate or any(line.label.phrase not in (SKILL, MODE, RANGE) for line in total.lines):
        notes.remark(NO_ROLL())
    agility = exchange.defender.body.agility
    return Sum() if agility is None else Sum().plus(TARGETS_AGILITY, agility, even_zero=True)


def _modifiers(exchange: Exchange, declared: Declaration, rules: Rules, notes: Notes) -> Sum:
    attacker, shoot, defender, _, situation = exchange
    band, table = declared.band, rules.modifiers
    total = Sum().plus(SKILL, attacker.ballistic_skill, even_zero=True)
    is_called = shoot.called and not shoot.is_burst
    label = CALLED(location=LOCATIONS(shoot.called or "")) if is_called else MODE(mode=MODES[shoot.mode])
    total = total.plus(label, rules.modes[shoot.attack_type].to_hit, even_zero=True)
    total = total.plus(AIM(aim=AIMS[shoot.aim]), table.aim[shoot.aim])
    if band:
        total = total.plus(RANGE(range=situation.range, band=BANDS[band]), rules.range.to_hit[band], even_zero=True)
    total = total.plus(SIZE(size=SIZES(defender.size)), _STEPS_FROM_AVERAGE[defender.size] * table.size_step)

    lights = sorted(dict.fromkeys(situation.light), key=table.light.__getitem__)
    if len(lights) > 1 and notes.reading(rules.readings).poor_light == "worse":
        lights = lights[:1]
    for light in lights:
        total = total.plus(LIGHT(light=LIGHTS[light]), table.light[light])

    for condition in dict.fromkeys(defender.conditions):
        modifier = 0 if condition == "prone" and band == "point_blank" else table.target[condition]
        total = total.plus(TARGET_STATE(state=TARGET_STATES[condition]), modifier, even_zero=True)
    for condition in dict.fromkeys(attacker.conditions):
        total = total.plus(SHOOTER_STATE(state=SHOOTER_STATES[condition]), table.shooter[condition])
    for sight in dict.fromkeys(shoot.weapon.sights):
        total = total.plus(SIGHT(sight=SIGHTS(sight)), _through(sight, shoot, band, rules), even_zero=True)
    for trait in declared.traits:
        total = total.plus(QUALITY(quality=trait.quality), trait.to_hit(shoot, band))
    return total.with_bonuses(shoot.bonuses)


def _through(sight: str, shoot: Shoot, band: str | None, rules: Rules) -> int:
    """A scope undoes long range after a full aim. A red dot helps a single shot, and a motion predictor a burst."""
    if sight == "telescopic":
        return -rules.range.to_hit[band] if shoot.aim == "full" and band in ("long", "extreme") else 0
    return rules.modifiers.sights[sight] if shoot.is_burst == (sight == "motion_predictor") else 0


class AttackTest(NamedTuple):
    """The Ballistic Skill test of an attack, and the natural rolls on which the weapon fails."""

    target: int
    unnatural: int
    fate: str | None
    called: str | None
    highest_hit: int
    jams_from: int
    jams_on_a_miss: bool
    overheats_from: int
    is_grenade: bool

    def result(self, face: int, rules: Rules) -> Roll:
        """Every miss has 0 degrees, as nothing depends on how badly it missed."""
        if face <= self.highest_hit:
            degrees = degrees_of(face, self.target, rules, self.unnatural)
            return Roll(degrees, location=self.called or location_of(face, rules))
        if face >= self.overheats_from:
            return Roll(0, mishap="overheat")
        return Roll(0, mishap="jam") if face >= self.jams_from or self.jams_on_a_miss else Roll(0)


def attack_test(exchange: Exchange, target: int, firing: Firing, rules: Rules, notes: Notes) -> AttackTest:
    jam_misses = notes.reading(rules.readings, matters=target >= firing.jams_from).jam_on_success == "jam"
    fails_from = min(firing.jams_from if jam_misses else NEVER, firing.overheats_from)
    return AttackTest(
        target,
        exchange.attacker.unnatural_skill,
        exchange.action.fate,
        exchange.action.called,
        highest_hit=min(highest_success(target, rules), fails_from - 1),
        jams_from=firing.jams_from,
        jams_on_a_miss=firing.jams_on_a_miss,
        overheats_from=firing.overheats_from,
        is_grenade=exchange.action.weapon.class_ == "grenade",
    )


@shared
def attack_roll(test: AttackTest, rules: Rules) -> Chance[Roll]:
    def told(face: int) -> Message:
        if mishap := test.result(face, rules).mishap:
            return OVERHEATS() if mishap == "overheat" else DUD() if test.is_grenade else JAMS()
        return verdict(degrees_of(face, test.target, rules, test.unnatural), test.target)

    face = dice(1, 100, phrases.TO_HIT, needs=Needs(test.target)).note(told)
    return with_fate(face.map(lambda face: test.result(face, rules)), test.fate)
