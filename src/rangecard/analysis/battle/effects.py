"""Tables of what each outcome of a strike does to the two units."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from typing import Any

from rangecard.analysis.battle.choices import Blow
from rangecard.analysis.battle.states import Answers, Change, Kind, State, Trial
from rangecard.analysis.battle.unseen import UNSEEN, FieldNeeded, Looked, guarded
from rangecard.core.memo import Memo
from rangecard.core.numerals import Exact
from rangecard.dice import Tally
from rangecard.dice.sampling import Sampler
from rangecard.play.fight import Fight
from rangecard.systems.turns import Engagement, Fighter, Pace

_Step = Callable[[Any, Engagement[Any, Any], Any, Any], Any]
"""`Play.land` or `Play.spend`."""


class Results(dict[State, State | None]):
    """What a step makes of each state. `None` where that depends on more, so that the plain turn must take it."""

    __slots__ = ("_answers",)

    def __init__(self, answers: Answers[Change | None]) -> None:
        self._answers = answers

    def __missing__(self, state: State) -> State | None:
        after = self[state] = (change := self._answers(state)) and state.after(change)
        return after


class _Landings(Results):
    """Keeps nothing. A state with counts seldom meets one outcome twice, and `Answers` is nearly as quick."""

    __slots__ = ()

    def __missing__(self, state: State) -> State | None:
        return (change := self._answers(state)) and state.after(change)


class Effect:
    """One outcome of one blow against one kind of unit. A step that does nothing has no table."""

    __slots__ = ("is_followed", "is_spent", "landed", "lands", "matters", "record", "spent", "spills", "width")

    def __init__(self, record: Any, landed: Results | None, spent: Results | None) -> None:
        self.record = record
        self.lands, self.is_spent = landed is not None, spent is not None
        self.landed: Results = UNSEEN if landed is None else landed
        self.spent: Results = UNSEEN if spent is None else spent
        self.matters = self.spills = self.is_followed = True
        self.width: Exact | None = None
        """If something follows only for those in the line of fire, the width of that line."""


class _Cut:
    """Records by their numbers, cut down to some of their fields."""

    def __init__(self, sampler: Sampler, fields: frozenset[str]) -> None:
        self.numbers = sampler.cut_to[fields]
        self.records: Memo[int, Any] = Memo(
            lambda it: guarded(record, fields) if isinstance(record := sampler.outcomes[it], Tally) else record
        )


class Effects:
    def __init__(self, fight: Fight, sampler: Sampler, fields: frozenset[str]) -> None:
        play = fight.play
        self._play, self._rules, self._scene = play, fight.rules, fight.scene
        self._together = play.pace(fight.rules) is Pace.TOGETHER
        self._kept, self._for_target = _Cut(sampler, fields), _Cut(sampler, frozenset(play.effect_fields))
        self._for_shooter = self._kept if play.shooter_fields is None else _Cut(sampler, frozenset(play.shooter_fields))
        self._has_bystanders = len(fight.combatants) > 2
        self._scratch, self._land, self._spend = sampler.scratch, play.land, play.spend
        self._blinds = Memo(self._blind)
        self._landed: dict[Hashable, Results | None] = {}

    def of(self, blow: Blow, kind: Kind) -> Memo[int, Effect]:
        """By the number of a record."""
        widths: list[Exact] = []

        def in_line(width: Exact) -> tuple[()]:
            widths.append(width)
            return ()

        blind = replace(self._blinds[blow, kind, True], in_line=in_line)
        spent: Memo[int, Results | None] = Memo(lambda it: self._spending(blow, kind, self._for_shooter.records[it]))
        landed: Memo[int, Results | None] = Memo(lambda it: self._landing(blow, kind, it))

        def effect(number: int) -> Effect:
            own, theirs = self._for_shooter.numbers[number], self._for_target.numbers[number]
            made = Effect(self._kept.records[number], landed[theirs], spent[own])
            widths.clear()
            self._see_what_it_does(made, blind, widths)
            return made

        alike = self._scratch.table(effect)
        return self._scratch.table(lambda number: alike[self._kept.numbers[number]])

    def _blind(self, key: tuple[Blow, Kind, bool]) -> Engagement[Any, Any]:
        """A blow's engagement with no state, no range and nobody else in it, and perhaps without its shooter."""
        blow, enemy, sees_shooter = key
        order, shooter = (blow.order, Fighter(blow.kind.actor, UNSEEN)) if sees_shooter else (UNSEEN, UNSEEN)
        target, scene = Fighter(enemy.other, UNSEEN), self._scene
        return Engagement(
            blow.strike, order, shooter, target, UNSEEN, scene, enemy.defence, UNSEEN, False, UNSEEN, UNSEEN
        )

    def _landing(self, blow: Blow, kind: Kind, number: int) -> Results | None:
        """In most systems an effect lands alike whoever's it is and whatever the order, so that is tried first."""
        record = self._for_target.records[number]
        if (anyones := self._landed.get(key := (blow.strike, kind, number), UNSEEN)) is UNSEEN:
            anyones = self._landed[key] = self._results(self._land, record, self._blinds[blow, kind, False], "target")
        if anyones is None or anyones[next(iter(kind.starts))]:
            return anyones
        return self._results(self._land, record, self._blinds[blow, kind, True], "target")

    def _spending(self, blow: Blow, enemy: Kind, record: Any) -> Results | None:
        # With simultaneous fire it fires as it was, and not as it is.
        return self._results(
            self._spend, record, self._blinds[blow, enemy, True], None if self._together else "shooter"
        )

    def _results(self, step: _Step, record: Any, blind: Engagement[Any, Any], part: str | None) -> Results | None:
        """`part` is where the engagement holds the unit that the step changes."""
        if not _does_something(lambda: step(record, blind, UNSEEN, self._rules) is not UNSEEN):
            return None
        answers = Answers(partial(_changed, step, record, blind, part), as_target=part == "target")
        if part == "target" and self._play.counts:
            return _Landings(answers)
        self._scratch.append(results := Results(answers))
        return results

    def _see_what_it_does(self, effect: Effect, blind: Engagement[Any, Any], widths: list[Exact]) -> None:
        play, rules, record = self._play, self._rules, effect.record
        effect.spills = _does_something(lambda: [*play.spill(record, blind, UNSEEN, rules)] or widths)
        effect.is_followed = play.reacts and _does_something(
            lambda: play.displaces(record, blind, rules) or [*play.sequels(record, blind, rules)]
        )
        if widths and not effect.is_followed and self._has_bystanders:
            effect.is_followed, effect.width = True, max(widths)
        effect.matters = effect.lands or effect.is_spent or effect.spills or effect.is_followed


def _changed(step: _Step, record: Any, blind: Engagement[Any, Any], part: str | None, trial: Trial) -> Change | None:
    # Making an engagement would take as long as the rule. No rule can keep this one, as it has no hash.
    me, unseen = trial.fighter, part and getattr(blind, part)
    try:
        if part:
            object.__setattr__(blind, part, me)
        return trial.change(step(record, blind, me.state, trial.kind.rules))
    except (Looked, FieldNeeded):
        return None
    finally:
        if part:
            object.__setattr__(blind, part, unseen)


def _does_something(step: Callable[[], object]) -> bool:
    """A step that the rules find nothing to do in, without looking at anyone, can always be passed over."""
    try:
        return bool(step())
    except (Looked, FieldNeeded):
        return True
