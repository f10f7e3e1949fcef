"""The target number of an attack, a line for each modifier."""

from rangecard.core.modifiers import Sum
from rangecard.systems.d100 import say
from rangecard.systems.d100.degrees import FATE_BONUS, capped
from rangecard.systems.d100.gun import Gun
from rangecard.systems.d100.names import LOCATIONS, SIGHTS, SIZES
from rangecard.systems.d100.rules import Rules
from rangecard.systems.d100.shot import AIMS, LIGHTS, MODES, SHOOTER_STATES, TARGET_STATES, D100Shot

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

_STEPS_FROM_AVERAGE = {size: place - list(SIZES.terms).index("average") for place, size in enumerate(SIZES.terms)}


def accuracy(shot: D100Shot, gun: Gun, rules: Rules) -> Sum:
    if gun.firing.spray:
        return Sum() if shot.agility is None else Sum().plus(TARGETS_AGILITY, shot.agility, even_zero=True)
    situation, table = gun.situation, rules.modifiers
    total = Sum().plus(SKILL, shot.skill, even_zero=True)
    if situation.mode == "called":
        label = CALLED(location=LOCATIONS(shot.location or "body"))
    else:
        label = MODE(mode=MODES[situation.mode])
    total = total.plus(label, rules.modes[situation.mode].to_hit, even_zero=True)
    total = total.plus(AIM(aim=AIMS[shot.aim]), table.aim[shot.aim])
    if situation.band:
        label = RANGE(range=shot.range, band=BANDS[situation.band])
        total = total.plus(label, rules.range.to_hit[situation.band], even_zero=True)
    total = total.plus(SIZE(size=SIZES(shot.size)), _STEPS_FROM_AVERAGE[shot.size] * table.size_step)
    lights = sorted(dict.fromkeys(shot.light), key=table.light.__getitem__)
    for light in lights[:1] if rules.readings.poor_light == "worse" else lights:
        total = total.plus(LIGHT(light=LIGHTS[light]), table.light[light])
    for state in dict.fromkeys(shot.target_state):
        ignored = state == "prone" and situation.band == "point_blank"
        total = total.plus(
            TARGET_STATE(state=TARGET_STATES[state]), 0 if ignored else table.target[state], even_zero=True
        )
    for state in dict.fromkeys(shot.shooter_state):
        total = total.plus(SHOOTER_STATE(state=SHOOTER_STATES[state]), table.shooter[state])
    for sight in dict.fromkeys(shot.sight):
        total = total.plus(SIGHT(sight=SIGHTS(sight)), _through(sight, gun, rules), even_zero=True)
    for piece in gun.pieces:
        total = total.plus(QUALITY(quality=piece.quality), piece.to_hit(situation))
    total = total.with_bonuses(shot.bonus).plus(FATE_BONUS, rules.tests.fate if shot.fate == "bonus" else 0)
    return capped(total, shot.skill, rules)


def _through(sight: str, gun: Gun, rules: Rules) -> int:
    situation = gun.situation
    if sight == "telescopic":
        far = situation.aim == "full" and situation.band in ("long", "extreme")
        return -rules.range.to_hit[situation.band] if far and situation.band else 0
    return rules.modifiers.sights[sight] if situation.burst == (sight == "motion_predictor") else 0
