"""The units of a battle that is played from tables, and the same units as a fight, for the plain turn."""

from collections.abc import Callable
from typing import TypeVar

from rangecard.analysis.battle.layout import layout_of
from rangecard.analysis.battle.plain import PlainTurns
from rangecard.analysis.battle.states import Names, State
from rangecard.analysis.battle.tables import Tables
from rangecard.analysis.battle.unseen import UNSEEN
from rangecard.core.memo import Scratch
from rangecard.play.fight import Combatant, Fight
from rangecard.systems.turns import Fighter

T = TypeVar("T")


class RollCall:
    """Its lists go by a unit's id. The plain turn's fight is brought up to date only when a step needs it."""

    def __init__(self, fight: Fight, tables: Tables, out: set[int], scratch: Scratch, *, holds_range: bool) -> None:
        self.plain = PlainTurns(fight, tables.sampler, tables.attack, holds_range=holds_range)
        self.layout = layout_of(fight, out, scratch)
        self.ids = list(fight.combatants)
        self.by_name = {each.name: id for id, each in fight.combatants.items()}
        self.unseen = {id: Fighter(each.unit, UNSEEN) for id, each in fight.combatants.items()}
        """Each under its real name, without its state."""
        size = max(self.ids) + 1
        self.called = [fight.combatants[id].name if id in fight.combatants else "" for id in range(size)]
        self.names: list[Names] = [{} for _ in range(size)]
        self.states: list[State] = [None] * size  # type: ignore[list-item]
        self.is_over = False
        self.out, self._start, self._watchful = out, fight, tables.wary.of_moves
        self._sides = {id: each.side for id, each in fight.combatants.items()}
        self._members = {side: {id for id, its in self._sides.items() if its == side} for side in fight.sides()}
        self.kinds = tables.kinds_in(fight)
        self._given: dict[int, Combatant | None] = dict.fromkeys(self.ids)
        """Each as the plain turn was last given it, or last gave it back."""
        self._written: tuple[list[State], list[int]] = ([], [])
        self.read()
        for id in self.ids:
            self.kinds[id].starts[self.states[id]] = self.states[id].as_target()
        self.layout.may_be_in_melee = any(self.layout.in_melee(id, id) for id in self.ids)
        self._has_been_asked = False

    def mark_the_start(self) -> None:
        """Every battle begins as things now stand."""
        names = [(id, dict(self.names[id])) for id in self.ids if self.names[id]]
        self._first = self.states[:], self.layout.places[:], names, set(self.out), self.layout.kept()

    def begin(self) -> None:
        states, places, names, out, restore_layout = self._first
        self.states[:] = states
        restore_layout()
        for unit, first in names:
            self.names[unit].update(first)
        self.out.clear()
        self.out.update(out)
        self._count()
        if self._has_been_asked:
            self.plain.begin()
            self._given, self._written, self._has_been_asked = dict(self._start.combatants), (states, places), False

    def snapshot(self) -> object:
        return self.states[:], self.layout.places[:], [dict(each) for each in self.names]

    def fell(self, unit: int) -> None:
        """It has gone out of the fight or, if its state says so, has come back."""
        if self.states[unit].out:
            self.out.add(unit)
            self.layout.fell(unit)
            if not self._members[self._sides[unit]] <= self.out:
                return
        else:
            self.out.discard(unit)
            self.layout.recount()
        self._count()

    def are_enemies(self, unit: int, other: int) -> bool:
        return self._sides[unit] != self._sides[other]

    def facing(self, unit: int, other: int) -> State:
        state = self.states[unit]
        return state.toward(self.called[other], self.names[unit]) if state.shape.named else state

    def watchers(self, seen: int) -> list[int]:
        states, out, watchful = self.states, self.out, self._watchful
        return [id for id in self.ids if states[id] in watchful and id not in out and id != seen]

    def is_watching(self, unit: int) -> bool:
        """Whether its last plan set it to watch a place. Only the plain turn keeps that."""
        return self.plain.fight.combatants[unit].watching is not None

    def watching(self) -> list[int]:
        return [id for id, each in self.plain.fight.combatants.items() if each.watching is not None]

    def combatant(self, unit: int, state: State) -> Combatant:
        was = self.plain.fight.combatants[unit]
        now = was._replace(state=state.real(self.names[unit]), position=self.layout.position(unit))
        return self._start.settled(now) if state.out or was.out else now

    def written(self) -> PlainTurns:
        """The plain turn, with its fight as the battle now stands."""
        states, places, plain = self.states, self.layout.places, self.plain
        old_states, old_places = self._written
        changed = [
            self.combatant(id, state)
            for id in self.ids
            if (state := states[id]) is not old_states[id]
            or places[id] != old_places[id]
            or (state.shape.named and self._is_renamed(id))
        ]
        plain.put(changed)
        plain.fight = self.layout.with_ranges(plain.fight)
        for each in changed:
            self._given[each.id] = each
        self._written, self._has_been_asked = (states[:], places[:]), True
        return plain

    def by_plain_turn(self, step: Callable[[PlainTurns], T]) -> T:
        result = step(self.written())
        self.read()
        return result

    def read(self) -> None:
        """Takes in what the plain turn has changed."""
        fight, has_moved = self.plain.fight, False
        for id, each in fight.combatants.items():
            if each is not (was := self._given[id]):
                if was is None or each.state is not was.state:
                    self.states[id] = self.kinds[id].nameless(each.state, self.names[id])
                    self.layout.faced[id] = None
                has_moved |= was is None or each.position is not was.position
                self._given[id] = each
        if has_moved or self.layout.with_ranges(fight) is not fight:
            self.layout.read(fight)
        if self.out != self.plain.out:
            self.out.clear()
            self.out.update(self.plain.out)
            self.layout.recount()
            self._count()
        self._written = self.states[:], self.layout.places[:]

    def _is_renamed(self, unit: int) -> bool:
        written, names = vars(self.plain.fight.combatants[unit].state), self.names[unit]
        return any(written[each] != names[each] for each in self.states[unit].shape.named)

    def _count(self) -> None:
        standing = 0
        for members in self._members.values():
            standing += not members <= self.out
        self.is_over = standing < 2
