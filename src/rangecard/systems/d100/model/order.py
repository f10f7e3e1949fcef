"""What a character can be told to do in its turn, and how it can answer an attack."""

from typing import Annotated

from rangecard.core.readers import SWITCH, choice, many
from rangecard.systems.d100 import flag, say
from rangecard.systems.d100.model.names import FATES
from rangecard.systems.d100.model.notation import AIM, CALLED, MODE
from rangecard.systems.turns import Order

ACTIONS = say.terms(
    "action",
    {
        "break_free": "break free",
        "extinguish": "put out the fire",
        "stand": "stand up",
        "ready": "ready",
        "clear_jam": "clear jam",
        "reload": "reload",
        "brace": "brace",
        "drop": "drop prone",
        "run": "run",
        "delay": "delay",
    },
)
RECOVERIES = say.terms("recovery", {"heal": "fate healing", "wake": "fate recovery", "rest": "fate rest"})
DEFENCES = say.terms("defence", {"dodge": "dodge", "fate": "dodge with fate", "none": "no dodge"})
MORE = say.label("Aim and other choices")


class TurnOrder(Order):
    mode: Annotated[str | None, MODE, flag("Fire mode", "How to fire. The weapon's first mode, if not given.")] = None
    action: Annotated[
        tuple[str, ...],
        many(choice(ACTIONS, {"unjam": "clear_jam", "prone": "drop", "wait": "delay", "перезарядить": "reload"})),
        flag("Action", "What else to do. With a target, it is done first and only when it is needed."),
    ] = ()
    aim: Annotated[str, AIM, flag("Aim", "Aim first. The shot follows when there is time for it.", MORE)] = "none"
    location: Annotated[str | None, CALLED, flag("Called shot", "The location to aim a single shot at.", MORE)] = None
    maximal: Annotated[bool, SWITCH, flag("Maximal", "Fire a Maximal weapon at full power.", MORE)] = False
    indirect: Annotated[bool, SWITCH, flag("Indirect", "Fire an Indirect weapon with no line of sight.", MORE)] = False
    off_hand: Annotated[bool, SWITCH, flag("Off hand", "Shoot with the weaker hand.", MORE)] = False
    fate: Annotated[
        str | None,
        choice(FATES | RECOVERIES),
        flag(
            "Fate point", "Spend one on the attack, or to heal, to end a stun (wake) or to lose Fatigue (rest).", MORE
        ),
    ] = None
