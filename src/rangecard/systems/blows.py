"""Harm that comes from no attack in the fight: a fall, a trap, or a blow that the game master rules on."""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from rangecard.core.forms import Form
from rangecard.core.numerals import Exact
from rangecard.core.readers import SWITCH, TEXT
from rangecard.dice import Chance
from rangecard.systems.phrases import flag


class Blow(Form):
    """The base of a system's model of `fight hit`. A subclass adds flags, such as a location."""

    damage: Annotated[str, TEXT, flag("Damage", "Dice or a number, written as the system writes a weapon's damage.")]
    ignore_armour: Annotated[bool, SWITCH, flag("Ignore armour", "Nothing that the unit wears or has protects it.")] = (
        False
    )


class Blast(NamedTuple):
    """What `Play.hit` gives in place of a state, when the unit blows up and may harm those around it."""

    state: Any
    radius: Exact
    catches: Callable[[Any, Any], Chance[Any]]
    """The new state of a fighter within the radius, given that fighter and the rules."""
