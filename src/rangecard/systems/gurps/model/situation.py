"""Fields that a shot shares with a sense roll: distance, size and light."""

from typing import Annotated

from rangecard.core.measures import Length, Speed
from rangecard.core.readers import choice, length, speed, whole
from rangecard.systems.gurps import flag, say
from rangecard.systems.gurps.model import terms
from rangecard.systems.phrases import SITUATION, TARGET

RANGE_SCALES = say.label("Spells and powers")

SKILL = whole(0, 1000)
LENGTH = length("yd")
SPEED = speed("yd")
RANGE = flag("Range", "How far away the target is, such as 8m or 120yd.")

TargetSpeed = Annotated[
    Speed | None, SPEED, flag("Target's speed", "Only for a fast target, such as 30m/s.", SITUATION)
]
Height = Annotated[
    Length | None,
    length("yd", signed=True),
    flag("Height", "How far the shooter is above the target. Negative when shooting up.", SITUATION),
]
SizeModifier = Annotated[int | None, whole(-100, 100), flag("SM", "The target's size modifier.", TARGET)]
Size = Annotated[Length | None, LENGTH, flag("Size", "Its longest dimension, in place of SM.", TARGET)]
Shape = Annotated[str, choice(terms.SHAPES), flag("Shape", "A box or a sphere is easier to hit.", TARGET)]
Light = Annotated[str, choice(terms.LIGHTS), flag("Light", "The light on the target.", SITUATION)]
Darkness = Annotated[
    int, whole(-10, 10), flag("Darkness", "A penalty for darkness, smoke or fog, from 1 to 10.", SITUATION)
]
Scale = Annotated[str, choice(terms.SCALES), flag("Scale", "How range is penalised.", RANGE_SCALES)]
LongRange = Annotated[int, whole(0, 3), flag("Long-Range", "Each level moves one scale up.", RANGE_SCALES)]
ShortRange = Annotated[int, whole(0, 3), flag("Short-Range", "Each level moves one scale down.", RANGE_SCALES)]
