"""What one attack does to the two fighters."""

from dataclasses import dataclass

from rangecard.dice import Tally, any_hit, summed, worst
from rangecard.systems.gurps.model.terms import MALFUNCTIONS

MALFUNCTION_LEVELS = (None, *MALFUNCTIONS)


@dataclass(frozen=True)
class Outcome(Tally):
    # To the attacker.
    critical_miss: bool = any_hit()
    malfunction: int = worst()
    """A place in `MALFUNCTION_LEVELS`."""

    # To the defender.
    hit: bool = any_hit()
    critical: bool = any_hit()
    defended: bool = any_hit()
    """Whether it tried to dodge."""
    hits: int = summed()
    explosions: int = summed()
    """The hits that land and can harm others too."""
    injury: int = summed()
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

    @property
    def condition(self) -> str | None:
        """The worst of the last four that is true."""
        if self.dead or self.mortal_wound:
            return "dead" if self.dead else "mortal_wound"
        return "unconscious" if self.unconscious else "stunned" if self.stunned else None


UNHARMED = Outcome()
STUNNED = Outcome(stunned=True)
UNCONSCIOUS = Outcome(stunned=True, unconscious=True)
MORTALLY_WOUNDED = Outcome(stunned=True, unconscious=True, mortal_wound=True)
DEAD = Outcome(stunned=True, unconscious=True, mortal_wound=True, dead=True)
