"""Counts the work of an exact duel. It is counted and not timed, so a roster gets the same answer on any machine."""

from rangecard.core import limits

# What each kind of work costs, in steps. A step is about one call of a rule on one state.
MATCHUP = 0.1
SHOT = 5
ATTACK = 100
EFFECT = 2
SUM = 0.0005
"""One multiplication and addition in an array."""
LEVEL = 5
CYCLE = 20
CYCLE_CUBED = 0.000_002


class Work:
    def __init__(self) -> None:
        self._steps = 0.0

    def spend(self, steps: float) -> None:
        self._steps += steps
        if self._steps > limits.DUEL_STEPS.most:
            raise limits.DUEL_STEPS.exceeded()
