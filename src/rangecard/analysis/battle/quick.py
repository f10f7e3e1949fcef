"""Turns taken from tables. The rules fill the tables, and the plain turn takes any step that they cannot serve.

With the same random numbers, a battle goes exactly as it does by the plain turn alone.
"""

from collections.abc import Callable, Collection, Container, Mapping, Sequence
from dataclasses import replace
from itertools import filterfalse
from typing import Any, TypeVar

from rangecard.analysis.battle.choices import Band, Fork, Intent, Planned
from rangecard.analysis.battle.effects import Effect
from rangecard.analysis.battle.layout import Gap
from rangecard.analysis.battle.roll_call import RollCall
from rangecard.analysis.battle.score import Figures
from rangecard.analysis.battle.standing import StandingOrders
from rangecard.analysis.battle.states import Kind, State
from rangecard.analysis.battle.strikes import PLAIN, Company, Meeting
from rangecard.analysis.battle.tables import Tables
from rangecard.analysis.battle.unseen import UNSEEN, Looked
from rangecard.core.memo import Memo, Scratch
from rangecard.core.numerals import Exact
from rangecard.play.engagements import engagement
from rangecard.play.fight import Fight
from rangecard.play.movement import move_for, repositioned
from rangecard.play.sequence import TurnSequence
from rangecard.play.turn import Acting, Struck, Turn
from rangecard.systems.turns import Engagement, Fighter, Pace, Play, Reaction, Sighting, Step, Strike, Upkeep

T = TypeVar("T")
_Aim = tuple[State, int, Band]
"""A shooter's state, turned toward its target; that target; and their band."""


class QuickTurns(TurnSequence[Intent, Effect]):
    # With so many attributes in a dictionary, Python looks up each of them, and each method, the slow way.
    __slots__ = (
        *("tables", "scratch", "_scene", "_units", "_states", "_names", "_called", "_layout", "_aims", "_faced"),
        *("_choices", "_upkeep", "_bands", "_standing", "_not_by_tactics", "_not_by_tactics_at_first", "_rests"),
        *("_parties", "_strikes", "_shots", "_fires_as", "_struck", "_intent", "_meeting", "_reacts", "_first_parties"),
    )

    def __init__(self, fight: Fight, tables: Tables, *, holds_range: bool) -> None:
        super().__init__(fight.play, fight.rules, holds_range=holds_range)
        self.tables, self._scene = tables, fight.scene
        self.scratch = Scratch()
        """The tables that go by this fight's own units and places."""
        self._units = units = RollCall(fight, tables, self.out, self.scratch, holds_range=holds_range)
        self._states, self._names, self._called = units.states, units.names, units.called
        self._layout, self._aims = units.layout, units.layout.aims
        self._faced: list[Band | None] = units.layout.faced
        """For a unit whose party is still its nearest enemy, and whose state is turned toward that: their band."""
        self._choices = choices = tables.choices
        self._upkeep, self._bands = choices.upkeep, choices.bands
        self._standing = StandingOrders(fight, units, choices, self.scratch, holds_range=holds_range)
        self._not_by_tactics = self._not_by_tactics_at_first = {*self._standing.given, *units.watching()}
        self._strikes = tables.strikes
        self._shots, units.plain.unasked = self._strikes.shots, self._fire_unasked
        # Nobody flees, and a step that the system leaves as the protocol has it changes nothing.
        idle = (Step.LEAVE, *(it for it in self.steps if isinstance(it, Upkeep) and _is_left_as_it_is(it.rule)))
        self._take_only(step for step in self.steps if step not in idle)
        self._rests = not _is_left_as_it_is(fight.play.end_round)
        self._parties = [0] * len(self._states)
        """For each unit, the one that `OTHER` stands for in its intent."""
        self._fires_as = self._states
        self._may_draw_fire = self._may_be_watched and tables.wary.of_attacks
        self._struck: Struck | None = None
        self._intent: Intent
        self._meeting: Meeting
        """With `_intent`, the strike that is being applied."""
        self._reacts: Memo[tuple[State, Kind, bool, Gap, Gap], bool] = self.scratch.table(self._may_react)
        for unit in units.ids:
            if unit not in self.out and unit not in self._not_by_tactics:
                self._plans_afresh(unit)
        units.mark_the_start()
        self._first_parties = self._parties[:]

    # A battle.

    def begin(self) -> None:
        self._units.begin()
        self._not_by_tactics, self._parties[:] = self._not_by_tactics_at_first, self._first_parties

    @property
    def is_over(self) -> bool:
        return self._units.is_over

    def end_round(self) -> None:
        if not self._rests:
            return
        states, rested = self._states, self._choices.rested
        for unit in filterfalse(self.out.__contains__, self._units.ids):
            states[unit] = after = rested[states[unit]]
            if after.out:
                self._units.fell(unit)

    def as_it_stands(self) -> Fight:
        return self._units.written().as_it_stands()

    def take_apart(self) -> None:
        """As `Tables.take_apart`, for what is this fight's own."""
        self.scratch.wipe()
        for part in (self._layout, self._units):
            vars(part).clear()
        for name in QuickTurns.__slots__:
            setattr(self, name, None)

    def snapshot(self) -> object:
        return self._units.snapshot()

    def figures(self) -> list[tuple[int, Figures]]:
        return [(unit, self._states[unit].figures) for unit in self._units.ids]

    # Before the strikes.

    def keep_up(self, unit: int, step: Upkeep) -> None:
        if (after := self._upkeep[step.slot][state := self._states[unit]]) is not state:
            self._states[unit] = after = state.after(after.changes[after.draw()]) if isinstance(after, Fork) else after
            if after.out:
                self._units.fell(unit)

    def opened(self, unit: int) -> Intent | None:
        if (band := self._faced[unit]) and (plan := band.openings[self._states[unit]]):
            return self.planned(unit, plan)
        return TurnSequence.opened(self, unit)

    def planned(self, unit: int, plan: Planned = None) -> Intent:
        states = self._states
        if plan is None:
            plans = band.plans if (band := self._faced[unit]) else self._plans_afresh(unit)
            if plans is None or (plan := plans[states[unit]]) is None:
                return self._planned_plainly(unit)
        intent, after, fork = plan
        if fork:
            after = after.after(fork.changes[fork.draw()])
        if after is not (before := states[unit]):
            states[unit] = after
            if after.ties is not before.ties:
                self._settle(unit, self._parties[unit])
        return intent

    def _plans_afresh(self, unit: int) -> Mapping[State, Planned] | None:
        """Also finds its party, and turns it toward that."""
        state = self._states[unit]
        if unit in self._not_by_tactics:
            if (followed := self._standing.order_of(unit)) is None:
                return None
            enemy, plans = followed[0], self._choices.plans[followed[1]]
        elif nearest := self._aims[unit] or self._layout.nearest(unit):
            enemy = nearest.enemy
            if (band := nearest.band) is None:
                band = nearest.band = self._bands[state.kind][self._states[enemy].kind][nearest.gap]
            self._faced[unit], plans = band, band.plans
        else:
            return None
        self._parties[unit] = enemy
        if state.shape.named:
            self._states[unit] = state.toward(self._called[enemy], self._names[unit])
        return plans

    def _planned_plainly(self, unit: int) -> Intent:
        self._faced[unit] = None
        acting = self._units.by_plain_turn(lambda turn: turn.planned(unit))
        self._not_by_tactics = {*self._standing.given, *self._units.watching()}
        return Intent(acting, acting.plan.strikes, shared=False)

    def move(self, movers: Mapping[int, Intent]) -> None:
        states, layout, parties, moving = self._states, self._layout, self._parties, {}
        for unit, intent in movers.items():
            if not intent.shared:
                return self._move_plainly(movers)
            moving[unit] = intent.gaits[states[unit]], parties[unit]

        def by_the_rules(units: Collection[int]) -> tuple[Fight, dict[int, Any]]:
            fight = self._units.written().fight
            moves = (move_for(fight, it, *self._acting(it, movers[it])) for it in movers if it in units)
            fight, gone, _ = repositioned(fight, [move for move in moves if move])
            return fight, {unit: self._choices.walked[distance] for unit, distance in gone.items()}

        watchers = self._units.watchers(unit) if self._may_be_watched else ()
        restore, gaps = (layout.kept(), [layout.gap(it, unit) for it in watchers]) if watchers else (UNSEEN, ())
        moved = layout.move(moving, by_the_rules)
        for watcher, gap in zip(watchers, gaps, strict=True):
            seen = self._units.facing(watcher, unit), states[unit].kind, self._units.are_enemies(watcher, unit)
            if self._reacts[*seen, gap, layout.gap(watcher, unit)]:
                restore()
                return self._move_plainly(movers)
        for unit, walked in moved:
            states[unit] = after = walked[states[unit]]
            if after.out:
                self._units.fell(unit)
        return None

    def _move_plainly(self, movers: Mapping[int, Intent]) -> None:
        acting = {unit: self._acting(unit, intent) for unit, intent in movers.items()}
        self._units.by_plain_turn(lambda turn: turn.move(acting))

    def _may_react(self, key: tuple[State, Kind, bool, Gap, Gap]) -> bool:
        watcher, mover, is_enemy, start, end = key
        seen = Fighter(mover.other, UNSEEN)
        sighting = Sighting(seen, is_enemy, False, start.between, end.between, self._scene, UNSEEN, UNSEEN, UNSEEN)
        try:
            return self._play.reaction(watcher.fighter, sighting, self._rules) is not None
        except Looked:
            return True

    def leave(self, unit: int, intent: Intent) -> None:
        self._units.by_plain_turn(lambda turn: turn.leave(unit, self._acting(unit, intent)))

    # The strikes.

    def open_fire(self) -> None:
        self._fires_as = self._states[:]

    def draw_fire(self, unit: int) -> None:
        if not self.tables.wary.of_attacks.isdisjoint(self._states):
            self._units.by_plain_turn(lambda turn: turn.draw_fire(unit))

    def fire(self, unit: int, intent: Intent, strike: Any, gone: Container[int], aim: _Aim | None = None) -> bool:
        """With an `aim` it leaves the plain turn to its caller, and is False if the tables cannot take the strike."""
        if aim is None and (band := self._faced[unit]):
            shooter, other = self._fires_as[unit], self._parties[unit]
        elif found := aim or self._aim_afresh(unit, intent, strike, gone):
            shooter, other, band = found
        else:
            return True
        if (target := self._states[other]).shape.named:
            target = target.toward(self._called[unit], self._names[other])
        company = self._company(unit, other, target) if self._layout.may_be_in_melee else None
        meeting = strike, shooter, target, band, company
        shot = self._shots.get((strike, shooter.shooter_view, target.wound_view, band, company))
        if (draw := (shot := shot or self._strikes.shot(meeting)).first) is None:
            if shot is PLAIN and aim is None:
                self._fire_plainly(unit, intent, strike, gone)
            return shot is not PLAIN
        if (effect := shot.settled[record := draw()] or self._strikes.concluded(shot, record, meeting)).matters:
            self._intent, self._meeting, self._struck = intent, meeting, None
            self.apply(unit, other, effect)
        return True

    def _aim_afresh(self, unit: int, intent: Intent, strike: Any, gone: Container[int]) -> _Aim | None:
        """`None` if there is no strike to make, or the plain turn has made it."""
        if intent.shared and (other := self._parties[unit]) not in gone:
            return self._aim(unit, self._fires_as[unit], other)
        then = intent.acting.order.then if self._pace is Pace.BY_SIDE else None
        if not intent.shared or then not in (None, "nearest"):
            self._fire_plainly(unit, intent, strike, gone)
        elif then and (nearest := self._aims[unit] or self._layout.nearest(unit)):
            return self._aim(unit, self._fires_as[unit], nearest.enemy)
        return None

    def _aim(self, unit: int, shooter: State, other: int) -> _Aim:
        if shooter.shape.named:
            shooter = shooter.toward(self._called[other], self._names[unit])
        return shooter, other, self._bands[shooter.kind][self._states[other].kind][self._layout.gap(unit, other)]

    def _company(self, unit: int, other: int, target: State) -> Company | None:
        if not self._layout.in_melee(unit, other):
            return None
        near = [(self._states[id], lies) for id, lies in self._layout.around(unit, other)]
        return self._strikes.company(target, not self._units.are_enemies(unit, other), near)

    def _fire_unasked(self, unit: int, order: Any, strike: Strike) -> bool:
        """Takes a reaction or a sequel from the plain turn, in the middle of one of its steps."""
        self._units.read()
        under_way = self._struck
        is_taken = self._shoot_unasked(unit, order, strike)
        self._units.written()
        self._struck = under_way
        return is_taken

    def _shoot_unasked(self, unit: int, order: Any, strike: Strike) -> bool:
        if strike.aids or (other := self._units.by_name.get(strike.target, unit)) == unit:
            return False
        if unit in self.out or other in self.out:
            return True
        intent = self._choices.unasked[(shooter := self._states[unit]).kind, order, strike]
        return self.fire(unit, intent, intent.strikes[0], self.out, self._aim(unit, shooter, other))

    def land(self, shooter: int, target: int, hit: Effect) -> None:
        state = self._meeting[2]
        if (after := hit.landed[state]) is None:
            self._apply_plainly(shooter, target, hit, Turn.land)
        elif after is not state:
            self._states[target] = after
            if after.ties is not state.ties or (after.shape.named and shooter != self._parties[target]):
                self._settle(target, shooter)

    def spend(self, shooter: int, target: int, hit: Effect) -> None:
        state = self._units.facing(shooter, target) if self._together or self._struck else self._meeting[1]
        if (after := hit.spent[state]) is None:
            self._apply_plainly(shooter, target, hit, Turn.spend)
        elif after is not state:
            self._states[shooter] = after
            if after.ties is not state.ties or (after.shape.named and target != self._parties[shooter]):
                self._settle(shooter, target)

    def spill(self, shooter: int, target: int, hit: Effect) -> None:
        self._apply_plainly(shooter, target, hit, Turn.spill)

    def aftermath(self, shooter: int, target: int, hit: Effect) -> Sequence[Reaction]:
        """A stray shot goes by who stands where, and not by anyone's state."""
        if not self._struck:
            try:
                if hit.width is not None and self._layout.line(shooter, target, hit.width).keys() <= self.out:
                    return ()
                blind = self._blind(shooter, target)
                if not self._play.displaces(hit.record, blind, self._rules):
                    return list(self._play.sequels(hit.record, blind, self._rules))
            except Looked:
                pass
        return self._apply_plainly(shooter, target, hit, Turn.aftermath)

    def _blind(self, shooter: int, target: int) -> Engagement[Any, Any]:
        """The strike that is being applied, with its real names and its line of fire, and nothing else."""

        def in_line(width: Exact) -> list[tuple[Exact, str]]:
            line = self._layout.line(shooter, target, width)
            return [(far, self._called[id]) for id, far in line.items() if id not in self.out]

        (order, strike), (mine, theirs) = self._as_given(target), (self._units.unseen[it] for it in (shooter, target))
        defence = self._states[target].kind.defence
        return Engagement(strike, order, mine, theirs, UNSEEN, self._scene, defence, UNSEEN, False, UNSEEN, in_line)

    def _as_given(self, target: int) -> tuple[Any, Strike]:
        acting = self._intent.against(self._called[target])
        return acting.order, acting.strikes[self._intent.strikes.index(self._meeting[0])]

    def fire_sequel(self, unit: int, sequel: Reaction, cause: object) -> None:
        if not self._shoot_unasked(unit, sequel.order, sequel.strike):
            self._units.by_plain_turn(lambda turn: Turn.fire_unasked(turn, unit, sequel, ""))

    def _fire_plainly(self, unit: int, intent: Intent, strike: Any, gone: Container[int]) -> None:
        acting = self._acting(unit, intent)
        real = acting.strikes[intent.strikes.index(strike)]
        if self._together:
            self._units.written().fire_as({id: self._units.combatant(id, self._fires_as[id]) for id in self._units.ids})
        self._units.by_plain_turn(lambda turn: turn.fire(unit, acting, real, gone))

    def _apply_plainly(self, unit: int, other: int, hit: Effect, step: Callable[[Turn, int, int, Struck], T]) -> T:
        units = self._units
        if (struck := self._struck) is None:
            (_, mine, theirs, _, company), fight = self._meeting, units.written().fight
            shooter, target = units.combatant(unit, mine), units.combatant(other, theirs)
            engaged = engagement(fight, shooter, target, *self._as_given(other))
            struck = self._struck = Struck(hit.record, replace(engaged, in_melee=company is not None), shooter, target)
        return units.by_plain_turn(lambda turn: step(turn, unit, other, struck))

    # Names.

    def _acting(self, unit: int, intent: Intent) -> Acting:
        return intent.against(self._called[self._parties[unit]])

    def _settle(self, unit: int, other: int) -> None:
        """After a step with another unit, whose name it may now hold."""
        state = self._states[unit]
        for attribute in state.shape.facing:
            self._names[unit][attribute] = self._called[other]
        if state.shape.named and other != self._parties[unit]:
            self._faced[unit] = None
        if state.out != (unit in self.out):
            self._units.fell(unit)


def _is_left_as_it_is(rule: object) -> bool:
    return getattr(rule, "__func__", None) in (Play.begin_turn, Play.end_turn, Play.end_round)
