"""A character's order for one turn."""

from typing import Annotated

from rangecard.core.readers import SWITCH, choice, whole
from rangecard.systems.gurps import flag, say
from rangecard.systems.gurps.model import fields, terms
from rangecard.systems.phrases import SHOOTER
from rangecard.systems.turns import Order

MANOEUVRES = terms.ATTACKS | say.terms(
    "manoeuvre",
    {
        "aim": "Aim",
        "ready": "Ready",
        "move": "Move",
        "change_posture": "Change Posture",
        "all_out_defence": "All-Out Defense",
        "wait": "Wait",
        "do_nothing": "Do Nothing",
    },
)

_READYING = ("reload", "draw", "clear jam", "перезарядка", "перезаряжаю", "リロード", "再装填", "装填")
_OTHER_NAMES = {
    **dict.fromkeys(_READYING, "ready"),
    **dict.fromkeys(("целюсь", "целиться", "狙う"), "aim"),
    "жду": "wait",
}
MANOEUVRE = choice(MANOEUVRES, _OTHER_NAMES)


class CharacterOrder(Order):
    manoeuvre: Annotated[
        str | None, MANOEUVRE, flag("Manoeuvre", "Attack if there is a target, or else Move, unless you say.")
    ] = None
    shots: fields.Shots = None
    location: Annotated[
        str | None,
        choice(terms.LOCATIONS, terms.OTHER_LOCATIONS),
        flag("Location", "Where to hit. The torso, if not given."),
    ] = None
    aim: Annotated[int, whole(0, 100), flag("Aim first", "Aim until it has so many seconds, then attack.")] = 0
    posture: Annotated[str | None, terms.POSTURE, flag("Posture", "The posture to change to.")] = None
    as_needed: Annotated[
        bool, SWITCH, flag("Reload as needed", "Ready the weapon on any turn when it cannot be fired.")
    ] = False
    mode: fields.Mode = None
    slug: fields.Slug = False
    braced: fields.Braced = False
    off_hand: fields.OffHand = False
    close_combat: fields.CloseCombat = False
    in_the_way: fields.InTheWay = 0
    attacked_from: Annotated[
        str, choice(terms.FACINGS), flag("Attacked from", "Where the shot comes from.", SHOOTER)
    ] = "front"
