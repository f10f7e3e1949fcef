"""What each step of a turn does to one duellist, as `play/turn.py` takes them, with odds in place of dice."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, NamedTuple

from rangecard.analysis.battle.tactics import chosen_order
from rangecard.analysis.duel import work
from rangecard.analysis.duel.work import Work
from rangecard.core.errors import OverLimit, RangecardError
from rangecard.dice import Chance, joint_odds, odds
from rangecard.dice.chance import Certain
from rangecard.play.fight import Combatant, Fight
from rangecard.play.turn import engagement
from rangecard.systems.turns import Bystander, Engagement, Fighter, Pace, Strike


@dataclass(eq=False, slots=True)
class State:
    """One of a duellist's states. There is one of these for each, so it is a cheap key."""

    fighter: Fighter[Any, Any]
    out: bool


@dataclass(eq=False, slots=True)
class Intent:
    """An order, and the strikes that it comes to. There is one of these for each, too."""

    order: Any
    strikes: tuple[Strike, ...]


class Moment(NamedTuple):
    """A duellist within a round. One that is out, with nothing more to do, is `None`."""

    state: State
    intent: Intent | None = None
    fires_as: State | None = None
    """With simultaneous fire, its state when the firing began."""
    caught: Chance[Any] | None = None
    """What its own attack is about to do to it."""


@dataclass(eq=False, slots=True)
class Effect:
    """One outcome of one strike."""

    record: Any
    engaged: Engagement[Any, Any]


Moments = dict[Moment | None, float]


class Duellist:
    """One of the two units. Each rule is called once for each state that it could matter to."""

    def __init__(self, fight: Fight, me: Combatant, enemy: Combatant, work: Work) -> None:
        self.most_strikes = 1
        self._fight, self._me, self._enemy, self._work = fight, me, enemy, work
        self._play, self._rules = fight.play, fight.rules
        self._together = fight.play.pace(fight.rules) is Pace.TOGETHER
        self._itself = fight.between(me, enemy), fight.between(me, me)
        self._states: dict[Any, State] = {}
        self._intents: dict[tuple[Any, tuple[Strike, ...]], Intent] = {}
        self._strikes: dict[Hashable, dict[Effect, float]] = {}
        self._shots: dict[Any, dict[Any, float]] = {}
        self._effects: dict[Hashable, Effect] = {}
        self._landed: dict[tuple[Effect, State], State] = {}
        self.start = Moment(self._state(me.state))

    def begun(self, moment: Moment) -> Moments:
        return self._after(self._play.begin_turn(moment.state.fighter, self._rules))

    def planned(self, moment: Moment) -> Moments:
        me = self._me._replace(state=moment.state.fighter.state)
        order, plan = chosen_order(self._fight, me, self._enemy, holds_range=True)
        self.most_strikes = max(self.most_strikes, len(plan.strikes))
        return self._after(plan.state, self._intents.setdefault((order, plan.strikes), Intent(order, plan.strikes)))

    def recoiled(self, moment: Moment) -> Moments:
        """After a blast of its own making."""
        if moment.caught is None:
            return {moment: 1.0}
        return self._after(moment.caught, moment.intent, moment.fires_as)

    def ended(self, moment: Moment) -> Moments:
        if moment.state.out:
            return {None: 1.0}
        return self._after(self._play.end_turn(moment.state.fighter, self._rules))

    def rested(self, moment: Moment) -> Moments:
        return {self._moment(self._state(self._play.end_round(moment.state.fighter, self._rules))): 1.0}

    def as_shooter(self, moment: Moment, strike: int) -> Hashable:
        """What decides the odds of its strike of that number. `None` if it makes none."""
        if moment.intent is None or strike >= len(moment.intent.strikes):
            return None
        return moment.intent, self._play.shooter_view((moment.fires_as or moment.state).fighter, self._rules)

    def as_target(self, moment: Moment) -> Hashable:
        return (self._play.target_view(moment.state.fighter, self._rules),)

    def matchup(self, as_shooter: Any, as_target: Any) -> Hashable:
        return as_shooter[0], self._play.matchup(as_shooter[1], as_target[0], self._rules)

    def effects(self, matchup: Hashable, strike: int, moment: Moment, target: Moment) -> dict[Effect, float]:
        """The odds of its strike, from two moments that make this matchup. A strike that is refused has no effects."""
        if (matchup, strike) not in self._strikes and moment.intent:
            me = self._me._replace(state=(moment.fires_as or moment.state).fighter.state)
            enemy = self._enemy._replace(state=target.state.fighter.state)
            engaged = engagement(self._fight, me, enemy, moment.intent.order, moment.intent.strikes[strike])
            self._strikes[matchup, strike] = {
                self._effects.setdefault((moment.intent, strike, record), Effect(record, engaged)): chance
                for record, chance in self._records(engaged).items()
            }
        return self._strikes[matchup, strike]

    def struck(self, moment: Moment, effect: Effect) -> Moment | None:
        """After the enemy's effect has landed on it."""
        if (state := self._landed.get((effect, moment.state))) is None:
            me, was = moment.state.fighter, effect.engaged
            engaged = Engagement(was.strike, was.order, was.shooter, me, was.between, was.scene, was.defence)
            after = self._play.land(effect.record, engaged, me.state, self._rules)
            state = self._landed[effect, moment.state] = moment.state if after is me.state else self._state(after)
        return self._moment(state, moment.intent, moment.fires_as)

    def fired(self, moment: Moment, effect: Effect) -> Moment | None:
        """After its own effect."""
        me, was = moment.state.fighter, effect.engaged
        shooter = (moment.fires_as or moment.state).fighter
        engaged = Engagement(was.strike, was.order, shooter, was.target, was.between, was.scene, was.defence)
        after = self._play.spend(effect.record, engaged, me.state, self._rules)
        state = moment.state if after is me.state else self._state(after)
        if not state.out:
            for _, caught in self._play.spill(
                effect.record, engaged, [Bystander(state.fighter, *self._itself)], self._rules
            ):
                return Moment(state, moment.intent, moment.fires_as, caught)
        return moment if state is moment.state else self._moment(state, moment.intent, moment.fires_as)

    def _records(self, engaged: Engagement[Any, Any]) -> dict[Any, float]:
        self._work.spend(work.SHOT)
        try:
            shot = self._play.shot(engaged, self._rules)
            if (known := self._shots.get(shot)) is not None:
                return known
            self._work.spend(work.ATTACK)
            attack = self._fight.system.attack(shot, self._rules)
        except OverLimit:
            raise
        except RangecardError:
            return {}
        records = {} if attack.forbidden else joint_odds(attack.outcome, *self._play.effect_fields).floats()
        self._work.spend(work.EFFECT * len(records))
        self._shots[shot] = records
        return records

    def _after(self, chance: Chance[Any], intent: Intent | None = None, fires_as: State | None = None) -> Moments:
        moments: Moments = {}
        for outcome, share in ({chance.outcome: 1.0} if type(chance) is Certain else odds(chance).floats()).items():
            state = self._state(outcome)
            firing = fires_as or (state if intent and self._together and not state.out else None)
            moment = self._moment(state, intent, firing)
            moments[moment] = moments.get(moment, 0) + share
        return moments

    def _moment(self, state: State, intent: Intent | None = None, fires_as: State | None = None) -> Moment | None:
        return None if state.out and fires_as is None else Moment(state, intent, fires_as)

    def _state(self, values: Any) -> State:
        if (state := self._states.get(values)) is None:
            fighter = Fighter(self._me.unit, values)
            state = self._states[values] = State(fighter, bool(self._play.out(fighter, self._rules)))
        return state
