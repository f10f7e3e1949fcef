"""The record of an attack, and the target as far as injury is concerned."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from rangecard.dice import Tally, any_hit, summed, worst
from rangecard.systems.gurps.shot import GurpsShot
from rangecard.systems.gurps.terms import MALFUNCTIONS

MALFUNCTION_LEVELS = (None, *MALFUNCTIONS)


@dataclass(frozen=True)
class Harm(Tally):
    hit: bool = any_hit()
    critical: bool = any_hit()
    critical_miss: bool = any_hit()
    malfunction: int = worst()
    """A place in `MALFUNCTION_LEVELS`."""
    defended: bool = any_hit()
    """Whether the target tried to dodge."""
    hits: int = summed()
    explosions: int = summed()
    """The hits that land and can harm others too."""
    damage: int = summed()
    fatigue: int = summed()
    doubly_painful: int = summed()
    """The part of the injury whose shock is doubled."""
    major_wound: bool = any_hit()
    crippled: bool = any_hit()
    crippled_arm: bool = any_hit()
    crippled_off_arm: bool = any_hit()
    crippled_leg: bool = any_hit()
    numb_arm: bool = any_hit()
    numb_off_arm: bool = any_hit()
    numb_leg: bool = any_hit()
    falls: bool = any_hit()
    drops: bool = any_hit()
    loses_turn: bool = any_hit()
    affected: bool = any_hit()
    knockdown_roll: bool = any_hit()
    # Each of these four is also true when a later one is.
    stunned: bool = any_hit()
    unconscious: bool = any_hit()
    mortal_wound: bool = any_hit()
    dead: bool = any_hit()


UNHARMED = Harm()
STUNNED = Harm(stunned=True)
UNCONSCIOUS = Harm(stunned=True, unconscious=True)
MORTALLY_WOUNDED = Harm(stunned=True, unconscious=True, mortal_wound=True)
DEAD = Harm(stunned=True, unconscious=True, mortal_wound=True, dead=True)


class Victim(NamedTuple):
    hp: int | None
    ht: int | None
    tolerance: str
    no_brain: bool
    no_vitals: bool
    pain: str
    male: bool
    reduction: Fraction | None
    hardened: int


def victim_of(shot: GurpsShot) -> Victim:
    return Victim(
        shot.hp,
        shot.ht,
        shot.tolerance,
        shot.no_brain,
        shot.no_vitals,
        shot.pain_threshold,
        shot.male,
        shot.damage_reduction,
        shot.hardened,
    )
