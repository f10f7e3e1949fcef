"""What the rules have said of units and strikes. Battles that differ only in who fights, and where, can share it."""

import gc
from random import Random
from typing import Any

from rangecard.analysis.battle.choices import Choices
from rangecard.analysis.battle.memory import Scales
from rangecard.analysis.battle.plain import bare_attacks
from rangecard.analysis.battle.states import Kind, Wary
from rangecard.analysis.battle.strikes import Strikes
from rangecard.dice import forget
from rangecard.dice.sampling import Sampler
from rangecard.play.engagements import standing_answer
from rangecard.play.fight import Fight


class Tables:
    """`fields` are those of an attack's record that are kept."""

    def __init__(self, fight: Fight, random: Random, fields: frozenset[str], *, holds_range: bool) -> None:
        self.setting = setting_of(fight, holds_range=holds_range)
        self.sampler, self.attack = Sampler(random.random), bare_attacks(fight)
        self.choices = Choices(fight, self.sampler, holds_range=holds_range)
        self.strikes = Strikes(fight, self.sampler, self.attack, fields)
        self.wary = Wary(set(), set())
        self._kinds: list[tuple[Any, list[Any], Kind]] = []

    def kinds_in(self, fight: Fight) -> dict[int, Kind]:
        """A kind's bands hold only for the states in which its units begin, so other such states make another kind."""
        groups: list[tuple[Any, dict[int, Any]]] = []
        for id, each in fight.combatants.items():
            alike = each.unit.but(name=""), standing_answer(fight, each)
            if (starts := next((starts for seen, starts in groups if seen == alike), None)) is None:
                groups.append((alike, starts := {}))
            starts[id] = each.state
        kinds: dict[int, Kind] = {}
        for alike, starts in groups:
            kinds |= dict.fromkeys(starts, self._kind(fight, alike, list(starts.values())))
        return kinds

    def take_apart(self) -> None:
        """Cuts the circles that hold the tables together. The garbage collector takes far longer to free them."""
        self.sampler.scratch.wipe()
        for *_, kind in self._kinds:
            kind.take_apart()
        for part in (self.choices, self.strikes, self.sampler, self):
            vars(part).clear()

    def _kind(self, fight: Fight, alike: tuple[Any, str | None], starts: list[Any]) -> Kind:
        for seen, known, kind in self._kinds:
            if seen == alike and all(start in known for start in starts):
                return kind
        self._kinds.append((alike, starts, kind := Kind(fight, *alike, self.wary, self.sampler.scratch)))
        return kind


def setting_of(fight: Fight, *, holds_range: bool) -> object:
    """All of a fight that its tables rest on, besides its units."""
    return fight.play, fight.ruleset.contents, fight.edition, fight.scene, holds_range, len(fight.combatants) > 2


class Shelf:
    """Keeps one set of tables, and their random numbers, for battles that are played in turn."""

    def __init__(self, scales: Scales | None = None) -> None:
        self.scales, self.random = scales or Scales(), Random()
        self.tables: Tables | None = None
        self._more_fields: frozenset[str] = frozenset()

    def suits(self, fight: Fight, *, holds_range: bool) -> bool:
        return self.tables is not None and self.tables.setting == setting_of(fight, holds_range=holds_range)

    def tables_for(self, fight: Fight, *, holds_range: bool) -> Tables:
        if self.tables is None or not self.suits(fight, holds_range=holds_range):
            self.clear()
            fields = self._more_fields.union(fight.play.effect_fields, fight.play.shooter_fields or ())
            self.tables = Tables(fight, self.random, fields, holds_range=holds_range)
        return self.tables

    def keep_field(self, field: str) -> None:
        """A rule has read it, and the tables were made without it."""
        self._more_fields |= {field}
        self.clear()

    def clear(self) -> None:
        tables, self.tables = self.tables, None
        if tables:
            tables.take_apart()

    def empty(self) -> None:
        """Also frees what the rules share."""
        self.clear()
        forget()
        gc.collect()
        self.scales.emptied()
