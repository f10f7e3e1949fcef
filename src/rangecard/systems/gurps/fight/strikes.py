"""A manoeuvre as it is taken, and the details of its strikes."""

from typing import NamedTuple

from rangecard.core.messages import Message
from rangecard.systems.gurps import say
from rangecard.systems.gurps.model.character import Character
from rangecard.systems.gurps.model.state import State
from rangecard.systems.turns import Engagement, Strike

ONE_TARGET = say("one_target", "{manoeuvre} takes one target. Say who it is.")

Engaged = Engagement[Character, State]


class Taken(NamedTuple):
    manoeuvre: str
    state: State
    remarks: tuple[Message, ...] = ()
    strikes: tuple[Strike, ...] = ()
    closes_to: int | None = None
    watches: str | None = None


class Firing(NamedTuple):
    weapon: int
    shells: int
    kind: str = "ordered"
    """Or `opportunity`, `suppression`, `sprayed`, or `stray` for one that was meant for someone else."""
    onward: tuple[str, ...] = ()
    """Whom a spray or a stray shot goes on to."""
    sprayed: int = 0
    damage: int | None = None
    """What is left of a shot that has passed through someone."""


class Swing(NamedTuple):
    weapon: int
    manoeuvre: str
    all_out: str | None = None
    rapid_strike: bool = False
    evaluate: int = 0
    feinted: int = 0
    is_first: bool = True
    is_last: bool = True


class Treating(NamedTuple):
    skill: int
