"""One turn, taking each of `Play.steps` with dice."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, assert_never

from rangecard.core.errors import Forbidden, RangecardError
from rangecard.dice import Chance
from rangecard.dice.chance import Certain
from rangecard.play import say
from rangecard.play.events import Deed, Event, FightDice, Fired, Told
from rangecard.play.fight import Combatant, Fight
from rangecard.play.movement import Move, moved
from rangecard.systems.attack import Attack
from rangecard.systems.turns import ASK, Bystander, Engagement, Pace, Plan, Step, Strike, Upkeep

REPEATS = say("repeats", "{unit} has no new order, and repeats the last one.")
NO_ORDER = say("no_order", "{unit} has no orders, and holds fire.")
CANNOT = say("cannot", "{unit} cannot carry out the order, and spends nothing.")
CANNOT_FIRE = say("cannot_fire_weapon", "{unit} cannot fire {weapon} at {target}, and spends nothing on it.")
CANNOT_ATTACK = say("cannot_fire", "{unit} cannot fire at {target}, and spends nothing on it.")
TARGET_OUT = say("target_out", "{target} is out of the fight: {reason}.")
IS_OUT = say("is_out", "{unit}: {reason}.")
WAITS = say("waits", "{unit} waits, and may act later.")
NOT_ASKED = say("not_asked", "is not asked for a defence. {reason}")
NO_DEFENCE = say("no_defence", "None is possible against this attack.")


class DefenceNeeded(Exception):
    """The turn cannot go on until this unit has answered."""

    def __init__(self, shooter: int, defender: int) -> None:
        self.shooter = shooter
        self.defender = defender


class Acting(NamedTuple):
    unit: int
    order: Any
    plan: Plan[Any]


def engagement(fight: Fight, shooter: Combatant, target: Combatant, order: Any, strike: Strike) -> Engagement[Any, Any]:
    between, others = fight.between(shooter, target), partial(bystanders, fight, shooter, target)
    defence = _standing_answer(fight, target)
    return Engagement(strike, order, shooter.fighter, target.fighter, between, fight.scene, defence, others)


def bystanders(
    fight: Fight, shooter: Combatant, target: Combatant, answers: Mapping[int, str] | None = None
) -> Iterator[Bystander]:
    """Everyone in the fight but the target, always in the same order. `answers` are those that they gave when asked."""
    start, end = shooter.position, target.position
    for other in list(fight.active()):
        if other.id != target.id:
            left = bool(other.position and start and end and other.position.is_left_of(start, end))
            from_target, from_shooter = fight.between(other, target), fight.between(other, shooter)
            defence = (answers or {}).get(other.id) or _standing_answer(fight, other)
            yield Bystander(other.fighter, from_target, from_shooter, defence, left)


def _standing_answer(fight: Fight, defender: Combatant) -> str | None:
    if defender.defence not in (None, ASK):
        return defender.defence
    return next(iter(fight.play.defences or ()), None)


class Turn:
    """Works on its own copy of a fight. `play` leaves the new state in `fight`, and what happened in `events`."""

    def __init__(self, fight: Fight, dice: FightDice, answers: Mapping[int, str] | None = None) -> None:
        self._combatants = dict(fight.combatants)
        self.fight = replace(fight, combatants=self._combatants)
        self.events: list[Event] = []
        self._play, self._rules = fight.play, fight.rules
        self._pace = self._play.pace(self._rules)
        self._steps = self._play.steps(self._rules)
        self._dice = dice
        self._answers = answers or {}
        self._out_at_start = {id for id, combatant in fight.combatants.items() if combatant.out}
        self._slot = ""

    def play(self, units: Sequence[int], *, held: bool = False) -> "Turn":
        """A `held` turn is the rest of one in which a unit waited: it has no upkeep."""
        self._slot = "held/" if held else ""
        acting: list[Acting] = []
        for step in self._steps:
            if isinstance(step, Upkeep):
                self._upkeep(step, () if held else units)
            elif step is Step.PLAN:
                acting = [self._planned(unit) for unit in units if not self._combatants[unit].out]
            elif step is Step.MOVE:
                self._move(acting)
            elif step is Step.STRIKE:
                self._strike(acting)
            elif step is Step.LEAVE:
                self._leave(acting)
            else:
                assert_never(step)
        self.events += [
            Told(id, IS_OUT(unit=combatant.name, reason=combatant.out))
            for id, combatant in self._combatants.items()
            if combatant.out and id not in self._out_at_start
        ]
        return self

    def order_of(self, me: Combatant) -> tuple[Any, Plan[Any]]:
        """The order that a unit carries out, and its plan. A simulation chooses its own."""
        unit, order = me.id, me.order
        if order is None or not me.ordered:
            self.events.append(Told(unit, (NO_ORDER if order is None else REPEATS)(unit=me.name)))
        try:
            plan = self._possible_plan(me, order := order or self._play.order.of())
        except RangecardError as error:
            self.events += [Told(unit, CANNOT(unit=me.name)), Deed(unit, (error.problem,))]
            plan = self._play.plan(me.fighter, order := self._play.order.of(), self._rules)
        return order, plan

    def attack_of(self, engaged: Engagement[Any, Any]) -> Attack:
        """A strike's attack. A simulation remembers those that it has seen."""
        return self.fight.attack(self._play.exchange(engaged, self._rules))

    def _upkeep(self, step: Upkeep, units: Sequence[int]) -> None:
        for unit in units:
            if not (me := self._combatants[unit]).out:
                self._undergo(unit, step.rule(me.fighter, self._rules), step.slot)

    def _planned(self, unit: int) -> Acting:
        me = self._combatants[unit]
        order, plan = self.order_of(me)
        if order.leave == "surrender":
            self._set(me._replace(left=order.leave, order=None, ordered=False))
            return Acting(unit, self._play.order.of(), Plan(plan.state))
        self._combatants[unit] = me._replace(ordered=False, holding=plan.waits)
        self._undergo(unit, plan.state, "plan", plan.remarks)
        if plan.waits:
            self.events.append(Told(unit, WAITS(unit=me.name)))
        return Acting(unit, order, plan)

    def _possible_plan(self, me: Combatant, order: Any) -> Plan[Any]:
        """Where a turn is one action, an attack that cannot be made must not cost its manoeuvre either."""
        plan = self._play.plan(me.fighter, order, self._rules)
        if self._pace is Pace.BY_UNIT and plan.strikes and not order.moves and isinstance(plan.state, Certain):
            target = self.fight.named(plan.strikes[0].target)
            shooter = me._replace(state=plan.state.outcome)
            self._allowed(engagement(self.fight, shooter, target, order, plan.strikes[0]), target)
        return plan

    def _allowed(self, engaged: Engagement[Any, Any], target: Combatant) -> Attack:
        if target.out:
            raise Forbidden(TARGET_OUT(target=target.name, reason=target.out))
        attack = self.attack_of(engaged)
        if attack.forbidden:
            raise Forbidden(attack.forbidden)
        return attack

    def _strike(self, acting: Sequence[Acting]) -> None:
        at_start = self.fight.having() if self._pace is Pace.TOGETHER else None
        for each in acting:
            for strike in each.plan.strikes:
                self._fire(each, strike, at_start)

    def _fire(self, acting: Acting, strike: Strike, at_start: Fight | None) -> None:
        """With simultaneous fire, `at_start` says who can still shoot and be shot at."""
        shooter, target = (at_start or self.fight).combatants[acting.unit], self.fight.named(strike.target)
        if shooter.out:
            return
        engaged = engagement(self.fight, shooter, target, acting.order, strike)
        try:
            attack = self._allowed(engaged, at_start.combatants[target.id] if at_start else target)
            if target.defence == ASK and self._ask(shooter, target, self._play.can_defend(engaged, self._rules)):
                engaged = replace(engaged, defence=self._answers[target.id])
                attack = self._allowed(engaged, target)
        except RangecardError as error:
            cannot = CANNOT_FIRE(unit=shooter.name, weapon=strike.weapon, target=target.name)
            if shooter.secret:  # A weapon that is not fired is not seen.
                cannot = CANNOT_ATTACK(unit=shooter.name, target=target.name)
            self.events += [Told(shooter.id, cannot), Deed(shooter.id, (error.problem,))]
            return
        # Later in the round in which it waited, a strike has the dice that it would have had: waiting is no reroll.
        slot = str(strike.slot) if shooter.id in self.fight.done else f"{self._slot}{strike.slot}"
        rolled = self._dice.roll(attack.outcome, self.fight.round, shooter, slot, target)
        range = self.fight.length(engaged.between.straight)
        shot = partial(self._shot, engaged, dict(self._combatants), shooter, target)
        self.events.append(Fired(shooter.id, target.id, strike.weapon, range, slot, shot, attack, rolled))
        self._set_state(target.id, self._play.land(rolled.outcome, engaged, target.state, self._rules))
        spent = self._play.spend(rolled.outcome, engaged, self._combatants[shooter.id].state, self._rules)
        self._set_state(shooter.id, spent)
        self._spill(rolled.outcome, engaged, shooter, target, slot)

    def _shot(
        self, engaged: Engagement[Any, Any], as_fired: dict[int, Combatant], shooter: Combatant, target: Combatant
    ) -> Any:
        """A strike's flat shot. It is asked for after the turn, so it is told who stood where when it was fired."""
        others = partial(bystanders, replace(self.fight, combatants=as_fired), shooter, target)
        return self._play.shot(replace(engaged, others=others), self._rules)

    def _spill(
        self, effect: Any, engaged: Engagement[Any, Any], shooter: Combatant, target: Combatant, slot: str
    ) -> None:
        asks = self.fight.edition > 1
        others = bystanders(self.fight, shooter, target, self._answers if asks else None)
        spilled = list(self._play.spill(effect, engaged, others, self._rules))
        if asks and spilled:  # Those who are put out first must still count among the others.
            engaged = replace(engaged, others=tuple(engaged.others()).__iter__)
        for bystander, chance in spilled:
            caught = next(other for other in self._combatants.values() if other.unit is bystander.fighter.unit)
            if asks and caught.defence == ASK:
                self._ask(shooter, caught, self._play.can_escape(effect, engaged, bystander, self._rules))
            rolled = self._dice.roll(chance, self.fight.round, shooter, f"{slot}/spill/{caught.id}", caught)
            self.events.append(Deed(caught.id, (), f"{slot}/spill/{caught.id}", rolled.steps, by=shooter.id))
            self._set_state(caught.id, rolled.outcome)

    def _ask(self, shooter: Combatant, defender: Combatant, has_a_choice: bool) -> bool:
        """Whether a defender who wants to be asked has answered. One who has no choice is told so."""
        if has_a_choice and defender.id not in self._answers:
            raise DefenceNeeded(shooter.id, defender.id)
        if not has_a_choice and self.fight.edition > 1:
            reason = self._play.lacks_defence(defender.fighter, self._rules) or NO_DEFENCE
            self.events.append(Deed(defender.id, (NOT_ASKED(reason=reason),)))
        return has_a_choice

    def _move(self, acting: Sequence[Acting]) -> None:
        moves = [
            Move(unit, order, self._play.allowance(self._combatants[unit].fighter, plan, self._rules))
            for unit, order, plan in acting
            if order.moves and not self._combatants[unit].out
        ]
        if moves:
            after, told = moved(self.fight, moves)
            self._combatants.update(after.combatants)
            self.fight = replace(after, combatants=self._combatants)
            self.events += told

    def _leave(self, acting: Sequence[Acting]) -> None:
        for unit, order, _ in acting:
            if order.leave and not self._combatants[unit].out:
                self._set(self._combatants[unit]._replace(left=order.leave, order=None))

    def _undergo(self, unit: int, chance: Chance[Any], slot: str, remarks: tuple[Any, ...] = ()) -> None:
        me = self._combatants[unit]
        rolled = self._dice.roll(chance, self.fight.round, me, self._slot + slot, me)
        if remarks or rolled.steps:
            self.events.append(Deed(unit, remarks, self._slot + slot, rolled.steps))
        self._set_state(unit, rolled.outcome)

    def _set_state(self, unit: int, state: Any) -> None:
        if state is not self._combatants[unit].state:
            self._set(self._combatants[unit]._replace(state=state))

    def _set(self, combatant: Combatant) -> None:
        self._combatants[combatant.id] = self.fight.settled(combatant)
