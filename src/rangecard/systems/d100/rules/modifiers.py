"""The lines of a target number that shots and blows share, and the labels by which a talent finds a line."""

from collections.abc import Mapping

from rangecard.core.messages import Terms
from rangecard.core.modifiers import Sum
from rangecard.systems.d100 import say
from rangecard.systems.d100.model.exchange import Action, Exchange
from rangecard.systems.d100.model.names import AIMS, LIGHTS, LOCATIONS, SIZES, STEPS_FROM_AVERAGE
from rangecard.systems.d100.model.settings import Mode, Rules
from rangecard.systems.notes import Notes

MODE = say("mode", "Attack: {mode}")
CALLED = say("called", "Called shot: {location}")
AIM = say("aim", "Aiming: {aim}")
RANGE = say("range", "Range {range}, {band}")
SIZE = say("size", "Size: {size}")
LIGHT = say("light", "Poor light: {light}")
TARGET_STATE = say("target_state", "Target: {state}")
SHOOTER_STATE = say("shooter_state", "Shooter: {state}")
FATIGUED = say("fatigued", "Halved by Fatigue {fatigue}")
GUARDED = say("guarded", "Guarded Action")
TWO_WEAPONS = say("two_weapons", "Two weapons")
TALENT = say("talent", "{talent}")
TARGETS_TALENT = say("targets_talent", "Target has {talent}")
OUTNUMBER = say("outnumber", "Outnumbering {ratio} to 1")
ATTACKER_STATE = say("attacker_state", "Attacker: {state}")
SIGHT = say("sight", "Sight: {sight}")


def with_action(total: Sum, action: Action, names: Terms, modes: Mapping[str, Mode], rules: Rules) -> Sum:
    is_called = action.attack_type == "called"
    label = CALLED(location=LOCATIONS(action.called or "")) if is_called else MODE(mode=names[action.mode])
    total = total.plus(label, modes[action.attack_type].to_hit, even_zero=True)
    return total.plus(AIM(aim=AIMS[action.aim]), rules.modifiers.aim[action.aim])


def with_size_and_light(total: Sum, exchange: Exchange, table: Mapping[str, int], rules: Rules, notes: Notes) -> Sum:
    size = exchange.defender.size
    total = total.plus(SIZE(size=SIZES(size)), STEPS_FROM_AVERAGE[size] * rules.modifiers.size_step)
    lights = sorted(dict.fromkeys(exchange.situation.light), key=table.__getitem__)
    if len(lights) > 1 and notes.reading(rules.readings).poor_light == "worse":
        lights = lights[:1]
    for light in lights:
        total = total.plus(LIGHT(light=LIGHTS[light]), table[light], even_zero=exchange.action.melee)
    return total
