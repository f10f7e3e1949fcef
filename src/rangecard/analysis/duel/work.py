"""Counts the work of an exact duel. It is counted and not timed, so a roster gets the same answer on any machine."""

from rangecard.core import limits

# What each kind of work costs, in steps. A step is about one call of a rule on one state.
RULE = 1
LOOK_UP = 0.1
SHOT = 5
ATTACK = 100
COMBINATION = 4
"""One pair of outcomes, added up for an attack's odds."""
SUM = 0.0005
"""One multiplication and addition in an array."""
PASS = 5
"""Going over some arrays, however short they are."""
SYSTEM = 20
SYSTEM_CUBED = 0.000_002


class Work:
    def __init__(self) -> None:
        self.spent = 0.0

    def spend(self, steps: float) -> None:
        self.foresee(steps)
        self.spent += steps

    def foresee(self, steps: float) -> None:
        """Gives up now on a duel that has too much work ahead."""
        if self.spent + steps > limits.DUEL_STEPS.most:
            raise limits.DUEL_STEPS.exceeded()
