"""Tables of the attack that each strike comes to, shared by all the states and ranges that look alike."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import repeat
from typing import Any

from rangecard.analysis.battle.choices import Band, Blow
from rangecard.analysis.battle.effects import Effect, Effects
from rangecard.analysis.battle.layout import Lies
from rangecard.analysis.battle.states import Answers, Kind, State, Trial, Views
from rangecard.analysis.battle.unseen import UNSEEN, Looked
from rangecard.core.errors import RangecardError
from rangecard.core.memo import Memo
from rangecard.dice import Chance
from rangecard.dice.sampling import Drawing, Sampler, Stage
from rangecard.play.fight import Fight
from rangecard.systems.attack import Attack
from rangecard.systems.turns import Between, Bystander, Engagement, Fighter


@dataclass(eq=False, slots=True)
class Company:
    """Those who stand round a shooter and a target, one of whom is in melee. There is one for all that look alike."""

    are_friends: bool
    near: Sequence[tuple[State, Lies]]


Meeting = tuple[Blow, State, State, Band, Company | None]
"""A blow, its shooter and its target, the range, and any melee."""


@dataclass(eq=False, slots=True)
class Shot:
    """An attack, ready to be drawn. Each table goes by the number of a record."""

    first: Callable[[], int] | None
    settled: Memo[int, Effect | None]
    """`None` where the later stages have dice to throw or depend on the target."""
    stages: tuple[Memo[int, Drawing] | None, ...]
    """`None` stands for the target's own death checks."""
    effects: Memo[int, Effect]


REFUSED, PLAIN = (Shot(None, UNSEEN, (), UNSEEN) for _ in range(2))
"""For a strike that the rules do not allow, and for one that depends on who else is near."""


class Strikes:
    def __init__(self, fight: Fight, sampler: Sampler, attack: Callable[[Any], Attack], fields: frozenset[str]) -> None:
        self._play, self._rules, self._scene = fight.play, fight.rules, fight.scene
        self._outcomes, self._attack, self._views = sampler.outcomes, attack, Views()
        self._shooter_views = self._views.of(fight.play.shooter_view)
        self._target_views = self._views.of(fight.play.target_view, as_target=True)
        self._wound_views = Answers(self._wound_view, as_target=True)
        self._companies: dict[Hashable, Company] = {}
        self._table = sampler.scratch.table
        self._as_company = self._table(Answers(self._company_view))
        self.shots: dict[tuple[Blow, int, int, Band, Company | None], Shot] = {}
        """As a `Meeting`, with the shooter's view and the target's `wound_view` for their states."""
        self._reaches: Memo[tuple[Blow, Band], Band] = Memo(self._reach)
        self._alike_bands: dict[Hashable, Band] = {}
        self._examples: tuple[dict[int, State], dict[int, State]] = {}, {}
        """A shooter and a target, for each view."""
        self._matchups: dict[Hashable, Shot | None] = {}
        self._death_checks: dict[Hashable, Memo[int, Drawing]] = {}
        sampler.scratch.append(self.shots)
        self._staged: Memo[Chance[Any], tuple[Drawing, tuple[Stage, ...]]] = Memo(lambda it: sampler.staged(it, fields))
        effects = Effects(fight, sampler, fields)
        self._effects: Memo[tuple[Blow, Kind], Memo[int, Effect]] = Memo(lambda it: effects.of(*it))
        self._settled = Memo(self._settling)

    def shot(self, meeting: Meeting) -> Shot:
        """Fills in `shots`."""
        _, shooter, target, _, _ = meeting
        if not shooter.shooter_view:
            shooter.shooter_view = self._shooter_views(shooter)
        if not target.wound_view:
            target.wound_view = self._wound_views(target) or self._target_views(target)
        return self._by_view(meeting, target.wound_view) or self._by_view(meeting, self._target_views(target)) or PLAIN

    def company(self, target: State, are_friends: bool, near: Sequence[tuple[State, Lies]]) -> Company:
        views = sorted([(self._as_company[state], lies) for state, lies in near])
        if (company := self._companies.get(key := (self._as_company[target], are_friends, *views))) is None:
            company = self._companies[key] = Company(are_friends, near)
        return company

    def concluded(self, shot: Shot, record: int, meeting: Meeting) -> Effect:
        """Draws the later stages."""
        for stage in shot.stages:
            if stage is None and (stage := meeting[0].death_checks.get(meeting[2])) is None:
                stage = self._checks(meeting)
            record = after if type(after := stage[record]) is int else after()  # type: ignore[operator]
        return shot.effects[record]

    def _company_view(self, trial: Trial) -> int:
        """Unlike the other views, it says all that matters of the unit too. It is -1 if the system gives none."""
        view = self._play.company_view(trial.fighter, self._rules)
        return -1 if view is None else self._views.number(None, view)

    def _wound_view(self, trial: Trial) -> int:
        wounds = self._play.wound_view(trial.fighter, self._rules)
        return 0 if wounds is None else -self._views.number(trial.kind, wounds)

    def _by_view(self, meeting: Meeting, view: int) -> Shot | None:
        """A view below 0 leaves the death checks apart. If they prove to be no stage of their own, there is no shot."""
        blow, shooter, target, band, company = meeting
        if (shot := self.shots.get(key := (blow, shooter.shooter_view, view, band, company))) is None:
            seen = self._play.matchup(self._views.seen[shooter.shooter_view], self._views.seen[abs(view)], self._rules)
            band, (shooters, targets) = self._reaches[blow, band], self._examples
            if (shot := self._matchups.get(alike := (blow, band, company, view < 0, seen), UNSEEN)) is UNSEEN:
                # With the same examples, orders that differ in nothing that matters come to an attack that is known.
                met = shooters.setdefault(shooter.shooter_view, shooter), targets.setdefault(view, target)
                shot = self._matchups[alike] = self._shot((blow, *met, band, company), apart=view < 0)
            if shot:
                self.shots[key] = shot
        return shot

    def _reach(self, key: tuple[Blow, Band]) -> Band:
        """The first band that was met of those that are alike for this blow."""
        blow, band = key
        view, unit, enemies = self._play.strike_range_view, blow.kind.actor, band.theirs.starts.values()
        views = tuple([view(unit, blow.strike, enemy, band.between, self._rules) for enemy in enemies])
        return (
            band if None in views else self._alike_bands.setdefault((blow.kind, blow.strike, band.theirs, views), band)
        )

    def _checks(self, meeting: Meeting) -> Memo[int, Drawing]:
        blow, _, target, _, _ = meeting
        view = self._play.death_view(target.as_target(), blow.kind.actor, blow.strike, self._rules)
        if (checks := self._death_checks.get(key := (target.kind, view))) is None:
            _, stages = self._staged[self._attack_of(meeting).outcome]
            checks = self._death_checks[key] = next(stage.after for stage in stages if _is_fatal(stage))
        blow.death_checks[target] = checks
        return checks

    def _attack_of(self, meeting: Meeting) -> Attack:
        blow, shooter, target, band, company = meeting
        met = shooter.fighter, target.as_target(), band.between, self._scene, target.kind.defence
        engaged = Engagement(blow.strike, blow.order, *met, UNSEEN, False, False, UNSEEN)
        if company:
            with suppress(RangecardError):  # One that looks at the others even out of melee may look further.
                self._play.exchange(engaged, self._rules)
            others = self._others(engaged, company) if self._as_company[target] > 0 else UNSEEN
            engaged = replace(engaged, in_melee=True, others=others)
        return self._attack(self._play.exchange(engaged, self._rules))

    def _others(self, engaged: Engagement[Any, Any], company: Company) -> Callable[[], list[Bystander]]:
        reach = self._play.melee_range(self._rules) or 0
        far, close = Between(reach + 1, reach + 1), Between(0, 0)
        others = [Bystander(engaged.shooter, engaged.between, close, None, False, True, company.are_friends)]
        for state, (by_shooter, by_target, its_friend, their_friend) in company.near:
            ranges = close if by_target else far, close if by_shooter else far
            others.append(
                Bystander(
                    Fighter(state.kind.third, state.fighter.state), *ranges, None, False, its_friend, their_friend
                )
            )
        return others.copy

    def _shot(self, meeting: Meeting, *, apart: bool) -> Shot | None:
        try:
            attack = self._attack_of(meeting)
        except Looked:
            return PLAIN
        except RangecardError:
            return REFUSED
        if attack.forbidden:
            return REFUSED
        first, stages = self._staged[attack.outcome]
        if apart and sum(map(_is_fatal, stages)) != 1:
            return None
        met = meeting[0], meeting[2].kind
        later = tuple(stage.goes_by if apart and _is_fatal(stage) else stage for stage in stages)
        tables = tuple(stage.after if isinstance(stage, Stage) else None for stage in later)
        draw = repeat(first).__next__ if isinstance(first, int) else first
        return Shot(draw, self._settled[met, later], tables, self._effects[met])

    def _settling(self, key: tuple[tuple[Blow, Kind], tuple[Stage | str, ...]]) -> Memo[int, Any]:
        """A field's name stands for the target's own death checks, which go by that field."""
        effects, stages = self._effects[key[0]], key[1]

        def settled(record: int) -> Effect | None:
            for stage in stages:
                if isinstance(stage, str):
                    if getattr(self._outcomes[record], stage):
                        return None
                elif isinstance(after := stage.after[record], int):
                    record = after
                else:
                    return None
            return effects[record]

        return self._table(settled) if stages else effects


def _is_fatal(stage: Stage) -> bool:
    return "dead" in stage.adds
