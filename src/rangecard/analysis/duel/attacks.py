"""The odds of each shot in a duel, cut down to what a fight applies."""

from collections.abc import Iterable
from typing import Any

from rangecard.analysis.duel import work
from rangecard.analysis.duel.work import Work
from rangecard.core.errors import OverLimit, RangecardError
from rangecard.dice import joint_odds
from rangecard.play.fight import Fight


class Attacks:
    def __init__(self, fight: Fight, work: Work) -> None:
        self.odds: dict[Any, dict[Any, float]] = {}
        """The chance of each record, by shot. A shot that the rules refuse has none."""
        self._fight, self._work = fight, work

    def work_out(self, shots: Iterable[Any]) -> None:
        """The first few tell whether there is time for the rest."""
        new = [shot for shot in dict.fromkeys(shots) if shot not in self.odds]
        before = self._work.spent
        for done, shot in enumerate(new, 1):
            self._work.spend(work.ATTACK)
            self.odds[shot] = self._records(shot)
            self._work.foresee((self._work.spent - before) / done * (len(new) - done))

    def _records(self, shot: Any) -> dict[Any, float]:
        try:
            attack = self._fight.attack(shot)
        except OverLimit:
            raise
        except RangecardError:
            return {}
        if attack.forbidden:
            return {}
        return joint_odds(attack.outcome, *self._fight.play.effect_fields, spend=self._combining).floats()

    def _combining(self, combinations: int) -> None:
        self._work.spend(work.COMBINATION * combinations)
