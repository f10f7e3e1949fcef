"""Turns taken by the fight's own code, with tactics for players and with dice that keep no record."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from rangecard.analysis.battle.score import Figures, figures_of
from rangecard.analysis.battle.unseen import UNSEEN
from rangecard.dice import Chance, Rolled
from rangecard.dice.sampling import Sampler
from rangecard.play.events import Event
from rangecard.play.fight import Combatant, Fight
from rangecard.play.rounds import round_ended
from rangecard.play.tactics import unattended
from rangecard.play.turn import Turn
from rangecard.systems.attack import Attack
from rangecard.systems.turns import Engagement, Plan, Reaction, Strike

_ATTACKS_KEPT = 4096


class SampledDice:
    def __init__(self, sampler: Sampler) -> None:
        self._sampler = sampler

    def roll(self, chance: Chance[Any], round: int, who: Combatant, slot: str, target: Combatant) -> Rolled[Any]:
        return Rolled(self._sampler.sample(chance), ())


class PlainTurns(Turn):
    """Plays whole battles, or those steps of one that no table can take."""

    def __init__(self, fight: Fight, sampler: Sampler, attack: Callable[[Any], Attack], *, holds_range: bool) -> None:
        super().__init__(fight, SampledDice(sampler), holds_range=holds_range)
        self._start, self._attack = fight, attack
        self.unasked: Callable[[int, Any, Strike], bool] | None = None
        """Is offered each reaction and sequel, and says whether it has taken it."""

    def order_of(self, me: Combatant) -> tuple[Any, Plan[Any]]:
        return unattended(self.fight, me, holds_range=self._holds_range)

    def attack_of(self, engaged: Engagement[Any, Any]) -> Attack:
        return self._attack(self._play.exchange(engaged, self._rules))

    def shot_of(self, engaged: Engagement[Any, Any]) -> None:
        return None

    def fire_unasked(self, unit: int, reaction: Reaction, slot: str) -> Sequence[Event]:
        is_taken = self.unasked and self.unasked(unit, reaction.order, reaction.strike)
        return () if is_taken else super().fire_unasked(unit, reaction, slot)

    def begin(self) -> None:
        self._place(self._start, ())
        self.out.intersection_update(id for id, each in self._combatants.items() if each.out)
        self.events.clear()

    @property
    def is_over(self) -> bool:
        return self.fight.is_over

    def end_round(self) -> None:
        self._place(round_ended(self.fight), ())
        self.events.clear()

    def as_it_stands(self) -> Fight:
        return replace(self.fight, combatants=dict(self._combatants))

    def snapshot(self) -> object:
        return dict(self._combatants), self.fight.ranges

    def figures(self) -> list[tuple[int, Figures]]:
        play, rules = self._play, self._rules
        return [(id, tuple(figures_of(play, each.fighter, rules))) for id, each in self._combatants.items()]

    def put(self, changed: Sequence[Combatant]) -> None:
        """Brings it up to date with the steps that were taken without it."""
        self.events.clear()
        for each in changed:
            self._combatants[each.id] = each
            (self.out.add if each.out else self.out.discard)(each.id)

    def fire_as(self, combatants: Mapping[int, Combatant]) -> None:
        """With simultaneous fire, how a strike's shooter and its target stood as the firing began."""
        self._as_firing_began = combatants


def bare_attacks(fight: Fight) -> Callable[[Any], Attack]:
    """The attack that each exchange comes to. The latest are remembered."""
    return lru_cache(_ATTACKS_KEPT)(partial(_bare_attack, fight))


def _bare_attack(fight: Fight, exchange: Any) -> Attack:
    """Without its wording, which is most of its weight."""
    attack = fight.attack(exchange)
    return Attack(UNSEEN, UNSEEN, attack.outcome, (), (), UNSEEN, forbidden=attack.forbidden)
