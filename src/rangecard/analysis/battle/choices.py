"""Tables of what a unit does by itself: its upkeep, the order that its tactics give, and the plan of that order."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from rangecard.analysis.battle.counts import Pinned
from rangecard.analysis.battle.layout import Gap
from rangecard.analysis.battle.states import ELSEWHERE, OTHER, Answers, Change, Kind, State, Trial, Views
from rangecard.analysis.battle.unseen import UNSEEN
from rangecard.core.memo import Memo
from rangecard.core.numerals import Exact
from rangecard.dice import Chance
from rangecard.dice.chance import Certain
from rangecard.dice.sampling import Drawing, Sampler, last_rule_apart
from rangecard.play.fight import Fight
from rangecard.play.sequence import opening_of
from rangecard.play.tactics import planned_or_idle, tactic_order
from rangecard.play.turn import Acting
from rangecard.systems.turns import Between, Fighter, Plan, Strike, Upkeep


@dataclass(eq=False, slots=True)
class Fork:
    """What draws a roll, and where each outcome leads. Many states share one."""

    draw: Callable[[], int]
    changes: Mapping[int, Change]


class Band:
    """Two kinds of unit, at ranges that make no difference to the first one's tactics and attacks."""

    __slots__ = ("between", "openings", "plans", "tactics", "theirs")

    def __init__(self, theirs: Kind, between: Between, choices: "Choices") -> None:
        self.theirs, self.between = theirs, between
        self.tactics: dict[int, Order] = {}
        """By the number of a state's `Play.tactic_view`."""
        self.plans: Memo[State, Planned] = choices.table(partial(choices.plan, self))
        self.openings: Memo[State, Planned] = choices.table(partial(choices.opening, self))
        """The same from before the upkeep that comes first, where that has no dice."""


@dataclass(eq=False, slots=True)
class Order:
    """One for each order. It names no unit but `OTHER`."""

    form: Any


@dataclass(eq=False, slots=True)
class Blow:
    """One for each strike of each order of a kind of unit."""

    kind: Kind
    order: Any
    strike: Strike
    death_checks: dict[State, Memo[int, Drawing]]
    """Those of each target."""


class Intent:
    """An order and its plan. Unless it is `shared`, it has real names in it, and only the plain turn can take it."""

    __slots__ = ("acting", "acts", "attacks", "gaits", "leaves", "moves", "named", "shared", "strikes")

    def __init__(self, acting: Acting, strikes: tuple[Any, ...], *, shared: bool) -> None:
        self.acting, self.strikes, self.shared = acting, strikes, shared
        self.attacks, self.moves, self.leaves, self.acts = acting.attacks, acting.moves, acting.leaves, acting.acts
        self.gaits: Memo[State, Hashable]
        """All that decides where a unit's move takes it, but for where it and its enemy are."""
        self.named: dict[str, Acting] = {}

    def against(self, name: str) -> Acting:
        """As the plain turn takes it."""
        if not self.shared:
            return self.acting
        if (acting := self.named.get(name)) is None:
            order, plan = self.acting
            strikes = tuple(replace(strike, target=name) for strike in plan.strikes)
            acting = self.named[name] = Acting(order.renaming({OTHER: name}), replace(plan, strikes=strikes))
        return acting


Planned = tuple[Intent, State, Fork | None] | None
"""The state is that before any roll. All is `None` for a plan that concerns more than the one enemy."""


class Choices:
    def __init__(self, fight: Fight, sampler: Sampler, *, holds_range: bool) -> None:
        self._fight, self._play, self._rules = fight, fight.play, fight.rules
        self._sampler, self._holds_range = sampler, holds_range
        self.table, self._tactic_views = sampler.scratch.table, Views().of(fight.play.tactic_view)
        steps = (step for step in fight.play.steps(fight.rules) if isinstance(step, Upkeep))
        self._opening = [step.slot for step in opening_of(fight.play.steps(fight.rules))]
        self.upkeep = {step.slot: self._upkeep(step) for step in steps}
        self.rested: Memo[State, State] = self._certain(lambda it: self._play.end_round(it, self._rules))
        self.bands: Memo[Kind, Memo[Kind, Memo[Gap, Band]]] = Memo(
            lambda mine: Memo(lambda theirs: self.table(partial(self._band, mine, theirs)))
        )
        self.plans: Memo[Order, Memo[State, Planned]] = Memo(self._plans)
        self.orders: Memo[Any, Order] = Memo(Order)
        self.walked: Memo[Exact, Memo[State, State]] = Memo(self._walked)
        self.every_band: dict[Hashable, Band] = {}
        self.unasked: Memo[tuple[Kind, Any, Strike], Intent] = self.table(self._unasked)
        """For a reaction or a sequel, by its order and its strike, which have real names."""
        self._intents: dict[Hashable, Intent] = {}
        self._blows: Memo[tuple[Kind, Any, Strike], Blow] = Memo(lambda it: Blow(*it, sampler.scratch.blank()))
        self._gaits: Memo[Hashable, object] = Memo(lambda it: object())

    def opening(self, band: Band, state: State) -> Planned:
        """`None` also if the upkeep before the plan has dice, or puts the unit out."""
        for slot in self._opening:
            if type(after := self.upkeep[slot][state]) is not State or after.out:
                return None
            state = after
        return self.plan(band, state)

    def plan(self, band: Band, state: State) -> Planned:
        return self.plans[self.tactic(state, band)][state]

    def tactic(self, state: State, band: Band) -> Order:
        if (order := band.tactics.get(view := self._tactic_views(state))) is None:
            form = tactic_order(self._fight, state.fighter, next(iter(band.theirs.starts.values())), band.between)
            order = band.tactics[view] = self.orders[form]
        return order

    def _next(self, trial: Trial, chance: Chance[Any]) -> Change | Fork:
        # The roll is usually shared by many states, and only what follows from it is this one's own.
        roll, rule = last_rule_apart(chance)
        if type(roll) is Certain:
            return trial.change(rule(roll.outcome))
        outcomes, changes = self._sampler.outcomes, Memo[int, Change](lambda it: trial.change(rule(outcomes[it])))
        if not trial.stands_in:
            draw = self._sampler.drawing(roll)
            return changes[draw] if isinstance(draw, int) else Fork(draw, changes)
        # A stand-in must see all that is asked of it now, and not once an outcome has been drawn.
        if (results := self._sampler.results(roll)) is None:
            raise Pinned(*trial.stands_in)
        listed, draw = {it: changes[it] for it in results}, self._sampler.drawing(roll)
        return listed[draw] if isinstance(draw, int) else Fork(draw, listed)

    def _upkeep(self, step: Upkeep) -> Memo[State, State | Fork]:
        answers = Answers(lambda it: self._next(it, step.rule(it.fighter, self._rules)))
        return self.table(lambda state: it if isinstance(it := answers(state), Fork) else state.after(it))

    def _certain(self, rule: Callable[[Fighter[Any, Any]], Any]) -> Memo[State, State]:
        answers = Answers(lambda it: it.change(rule(it.fighter)))
        return self.table(lambda state: state.after(answers(state)))

    def _walked(self, distance: Exact) -> Memo[State, State]:
        return self._certain(lambda it: self._play.moved(it, distance, self._rules))

    def _band(self, mine: Kind, theirs: Kind, gap: Gap) -> Band:
        enemies = theirs.starts.values()
        views = [self._play.range_view(mine.actor, enemy, gap.between, self._rules) for enemy in enemies]
        if (band := self.every_band.get(key := (mine, theirs, gap.in_melee, *views))) is None:
            band = self.every_band[key] = Band(theirs, gap.between, self)
        return band

    def _plans(self, order: Order) -> Memo[State, Planned]:
        answers = Answers(partial(self._plan, order))
        return self.table(lambda state: (plan := answers(state)) and _planned(state, *plan))

    def _plan(self, given: Order, trial: Trial) -> tuple[Intent, Change | Fork] | None:
        order, plan = planned_or_idle(self._fight, trial.fighter, given.form, holds_range=self._holds_range)
        alike = (trial.kind, given if order is given.form else order, plan.strikes, plan.allowance, plan.closes_to)
        if plan.watches or (intent := self._intents.get(alike) or self._intent(alike, trial.kind, order, plan)) is None:
            return None
        return intent, self._next(trial, plan.state)

    def _intent(self, key: Hashable, kind: Kind, order: Any, plan: Plan[Any]) -> Intent | None:
        if order.to is not None or any(strike.aids or strike.target != OTHER for strike in plan.strikes):
            return None
        blows = tuple(self._blows[kind, order, strike] for strike in plan.strikes)
        intent = self._intents[key] = Intent(Acting(order, plan), blows, shared=True)
        how = order, plan.closes_to, bool(blows)
        intent.gaits = self.table(
            Answers(lambda it: self._gaits[*how, self._play.allowance(it.fighter, plan, self._rules)])
        )
        return intent

    def _unasked(self, key: tuple[Kind, Any, Strike]) -> Intent:
        kind, order, strike = key
        nameless = order.renaming(dict.fromkeys(order.names, ELSEWHERE) | {strike.target: OTHER})
        blow = self._blows[kind, nameless, replace(strike, target=OTHER)]
        return Intent(Acting(order, Plan(UNSEEN, (strike,))), (blow,), shared=False)


def _planned(state: State, intent: Intent, answer: Change | Fork) -> Planned:
    return (intent, state, answer) if isinstance(answer, Fork) else (intent, state.after(answer), None)
