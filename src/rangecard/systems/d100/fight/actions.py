"""Turns an order into the actions of one turn, which has two half actions.

Whatever must come before the attack is done first, as far as the turn allows, and the attack follows when there is
time for it. So one standing order can say "clear a jam, reload, aim, and fire".
"""

from collections.abc import Callable

from rangecard.core.errors import Forbidden, Malformed, located
from rangecard.core.messages import Message
from rangecard.dice import Chance, certain
from rangecard.systems.d100 import say
from rangecard.systems.d100.fight.effects import after_wound
from rangecard.systems.d100.fight.engagement import as_ordered
from rangecard.systems.d100.model.carried import (
    NO_GRENADES,
    ONE_WEAPON,
    UNARMED,
    Carried,
    attacker_with,
    carried_by,
    carried_named,
    check_can_fire,
    shoot_with,
)
from rangecard.systems.d100.model.exchange import AT_NO_RANGE
from rangecard.systems.d100.model.names import AIM_HALVES, AIMS, FATES
from rangecard.systems.d100.model.order import ACTIONS, RECOVERIES, TurnOrder
from rangecard.systems.d100.model.outcome import Wound
from rangecard.systems.d100.model.settings import Rules
from rangecard.systems.d100.model.state import InFight, State
from rangecard.systems.d100.model.weapon import Firing
from rangecard.systems.d100.rules.ranged import declare, firing_of
from rangecard.systems.d100.rules.tests import characteristic_test
from rangecard.systems.notes import Notes
from rangecard.systems.turns import Plan, Strike

DOES = say.terms(
    "does",
    {
        "break_free": "tries to break free",
        "extinguish": "tries to put out the fire",
        "stand": "stands up",
        "ready": "readies {weapon}",
        "clear_jam": "tries to clear the jam in {weapon}",
        "reload": "reloads {weapon}",
        "reloading": "goes on reloading {weapon}",
        "brace": "braces {weapon}",
        "aim": "takes {aim}",
        "drop": "drops prone",
        "run": "runs",
        "delay": "delays, and keeps a half action",
        "put_off": "has no time left to attack",
        "fate": "spends a fate point",
    },
)
SUCCEEDS = say.terms(
    "succeeds", {"break_free": "Breaks free.", "extinguish": "The fire is out.", "clear_jam": "The jam is cleared."}
)
HEALING = say("healing", "healing")
CANNOT_ACT = say("cannot_act", "{name} is stunned or helpless, and can do nothing.")
HELD = say("held", "{name} is snared, and can only try to break free.")
NO_TIME = say("no_time", "That takes {needed} half actions, and {name} has {left} this turn.")
NOT_NEEDED = say("not_needed", "There is no need for this now: {action}.")
ALONE = say("alone", "This takes the whole turn, so nothing else can go with it: {action}.")
RUN_WHERE = say("run_where", "Say where to run: toward a unit, away from one, or to a position.")
STAND_FIRST = say("stand_first", "{name} is prone, and must stand up to move.")
ONE_TARGET = say("one_target", "An attack has one target. Name one.")
NEEDS_TARGET = say("needs_target", "An attack is described and no target. Say who to fire at.")
JAMMED = say("is_jammed", "{weapon} is jammed. Clear the jam first.")
COOLING = say("is_cooling", "{weapon} cannot fire this round: it is recharging or too hot.")
UNLOADED = say("is_unloaded", "{weapon} has too little ammunition. Reload first.")
NO_FATE = say("no_fate", "{name} has no fate point left.")

_WHOLE_TURN = 2
_WITH_A_WEAPON = frozenset(("ready", "clear_jam", "reload", "brace"))


class Turn:
    """One character's turn, worked out action by action."""

    def __init__(self, fighter: InFight, order: TurnOrder, rules: Rules) -> None:
        self.unit, self.state, self.order, self.rules = fighter.unit, fighter.state, order, rules
        self.attacks = bool(order.at) and not order.hold
        self.budget = self.left = 1 if self.state.pinned or self.state.delayed else _WHOLE_TURN
        self.prepared = True
        """False once something that had to come first did not fit, or was left to the dice."""
        self.remarks: list[Message] = []
        self.rolls: list[Callable[[State], Chance[State]]] = []

    def plan(self) -> Plan[State]:
        order = self.order
        self._check()
        self._spend_fate()
        busy = self.attacks or order.action or order.moves or order.aim != "none"
        if busy and (self.state.stunned or self.state.helpless):
            raise Forbidden(CANNOT_ACT(name=self.unit.name))
        if busy and self.state.snared is not None and "break_free" not in order.action:
            raise Forbidden(HELD(name=self.unit.name))
        if "delay" in order.action:
            self._alone("delay", self.state.but(delayed=True))
            return self._finished(waits=True)
        self._recover()
        if "run" in order.action:
            return self._finished(allowance=self._run())
        needs_weapon = self.attacks or order.aim != "none" or order.weapon or _WITH_A_WEAPON.intersection(order.action)
        strikes = self._with_weapon(self._weapon()) if needs_weapon else ()
        allowance = self._move(bool(strikes)) if order.moves else 0
        if self._wanted("drop", not self.state.prone):
            self._do("drop", 0, self.state.but(prone=True))
        return self._finished(strikes, allowance)

    def _check(self) -> None:
        order = self.order
        if len(order.at) > 1:
            raise Malformed(ONE_TARGET, field="at")
        if len(order.weapon) > 1:
            raise Malformed(ONE_WEAPON, field="weapon")
        described = order.mode or order.location or order.maximal or order.indirect or order.fate in FATES
        if described and not order.at:
            raise Malformed(NEEDS_TARGET, field="at")
        if order.fate and not self.state.fate:
            raise Forbidden(NO_FATE(name=self.unit.name), field="fate")

    def _spend_fate(self) -> None:
        use, state, wounds = self.order.fate, self.state, self.unit.wounds
        if use is None or use not in RECOVERIES:
            return
        # Fate does not heal critical damage, which counts from the end of the Wounds.
        healable = state.damage if wounds is None or state.damage <= wounds else 0
        if not {"heal": healable, "wake": state.stunned, "rest": state.fatigue}[use]:
            if self.attacks:
                return
            raise Forbidden(NOT_NEEDED(action=RECOVERIES[use]), field="fate")
        cured = state.but(stunned=0) if use == "wake" else state.but(fatigue=0) if use == "rest" else state
        self._do("fate", 0, cured.but(fate=state.fate - 1))
        if use == "heal":
            healed = self.rules.play.fate_heals.chance(HEALING)
            self.rolls.append(lambda now: healed.map(lambda it: now.but(damage=max(0, now.damage - max(0, it)))))

    def _recover(self) -> None:
        state, unit, rules = self.state, self.unit, self.rules
        if self._wanted("break_free", state.snared is not None):
            best = max(filter(None, (unit.score("S"), unit.score("AG"))), default=None)
            self._try(
                "break_free", best, rules.qualities.test_step * (state.snared or 0), lambda it: it.but(snared=None)
            )
        if self._wanted("extinguish", state.burning):
            self._try("extinguish", unit.score("AG"), rules.play.extinguish, lambda it: it.but(burning=False))
        if self._wanted("stand", state.prone):
            self._do("stand", 1, self.state.but(prone=False, aim="none"))

    def _weapon(self) -> Carried:
        """The one that is named, or else the one in hand, or else the first that can be fired."""
        if not (carried := carried_by(self.unit)):
            raise Forbidden(UNARMED(name=self.unit.name))
        if self.order.weapon:
            with located(field="weapon"):
                return carried_named(self.order.weapon[0], self.unit, self.rules)
        in_hand = [it for it in carried if it.name == self.state.ready]
        return next((it for it in (*in_hand, *carried) if it.can_fire(self.rules)), carried[0])

    def _with_weapon(self, carried: Carried) -> tuple[Strike, ...]:
        firing, is_away = self._firing(carried) if self.attacks else None, self.state.ready != carried.name
        if carried.weapon is None and not self.state.ammo.get(carried.name):
            raise Forbidden(NO_GRENADES(name=self.unit.name, grenade=carried.label), field="weapon")
        if self._wanted("ready", is_away) or is_away:
            self._do("ready", 1, self.state.but(ready=carried.name, aim="none", braced=False, reloading=0), carried)
        self._clear_jam(carried)
        self._reload(carried, firing)
        if self._wanted("brace", not self.state.braced):
            self._do("brace", 1, self.state.but(braced=True, aim="none"), carried)
        if firing and self.prepared:
            self._check_ready(carried, firing)
        if self._aiming():
            self._do("aim", self._aiming(), self.state.but(aim=self.order.aim))
        if firing is None:
            return ()
        if not self._fits(firing.half_actions):
            self.remarks.append(DOES["put_off"]())
            return ()
        self.left -= firing.half_actions
        return (Strike(self.order.at[0], carried.label, carried.name),)

    def _firing(self, carried: Carried) -> Firing:
        """How the weapon would fire as ordered. Raises an error if it cannot, at any range."""
        unit, rules = self.unit, self.rules
        check_can_fire(unit, carried, rules)
        shoot = as_ordered(shoot_with(unit, carried, rules), self.order)
        declared = declare(attacker_with(unit, carried), shoot, AT_NO_RANGE, rules, Notes(rules))
        if declared.forbidden:
            raise Forbidden(declared.forbidden)
        return declared.firing

    def _clear_jam(self, carried: Carried) -> None:
        def cleared(state: State) -> State:
            state = state.but(jammed=tuple(name for name in state.jammed if name != carried.name))
            empties = carried.weapon and carried.weapon.clip and self.rules.play.clearing_empties
            return state.but(ammo=state.ammo.but(carried.name, 0)) if empties else state

        if self._wanted("clear_jam", carried.name in self.state.jammed):
            self._try("clear_jam", self.unit.score("BS"), 0, cleared, carried)

    def _reload(self, carried: Carried, firing: Firing | None) -> None:
        """Before an attack it is needed only if the rounds would not last. It may go on over several turns."""
        state, rules, (name, weapon) = self.state, self.rules, carried
        clip = (weapon and weapon.clip) or 0
        enough = min(firing.rounds, clip) if firing else clip
        if not (self._wanted("reload", state.ammo.get(name, enough) < enough) and weapon and self._fits(1)):
            return
        factor = (firing or firing_of(shoot_with(self.unit, carried, rules), rules)).reload_factor
        needed = max(1, (weapon.reload or rules.assumed.reload).halves * factor - state.reloading)
        if needed <= self.left:
            self._do("reload", needed, state.but(ammo=state.ammo.but(name, clip), reloading=0, aim="none"), carried)
        else:
            self._do("reloading", self.left, state.but(reloading=state.reloading + self.left, aim="none"), carried)
            self.prepared = False

    def _check_ready(self, carried: Carried, firing: Firing) -> None:
        state, name = self.state, carried.name
        fires_later = self._aiming() and self._aiming() + firing.half_actions > self.left
        if name in state.jammed:
            raise Forbidden(JAMMED(weapon=carried.label), field="weapon")
        if state.cooling.get(name) and not fires_later:
            raise Forbidden(COOLING(weapon=carried.label), field="weapon")
        if state.ammo.get(name, firing.rounds_a_hit) < firing.rounds_a_hit:
            raise Forbidden(UNLOADED(weapon=carried.label), field="weapon")

    def _aiming(self) -> int:
        """The half actions that the ordered aim takes, unless as good a one is held already."""
        return AIM_HALVES[self.order.aim] if AIM_HALVES[self.order.aim] > AIM_HALVES[self.state.aim] else 0

    def _run(self) -> int:
        if not self.order.moves:
            raise Malformed(RUN_WHERE, field="action")
        self._check_standing()
        self._alone("run", self.state.but(running=True))
        return self._pace("run")

    def _move(self, attacked: bool) -> int:
        if not self.left and attacked:
            raise Forbidden(NO_TIME(needed=self.budget + 1, name=self.unit.name, left=self.budget))
        if not self.left or not self.prepared:
            return 0
        self._check_standing()
        if not attacked and self.order.aim == "none":
            self.state = self.state.but(aim="none")
        allowance, self.left = self._pace("full" if self.left == _WHOLE_TURN else "half"), 0
        return allowance

    def _check_standing(self) -> None:
        if self.state.prone:
            raise Forbidden(STAND_FIRST(name=self.unit.name))

    def _pace(self, move: str) -> int:
        bonus = self.unit.bonus_of("AG")
        return (self.rules.play.agility_bonus if bonus is None else bonus) * self.rules.play.moves[move]

    def _alone(self, action: str, after: State) -> None:
        order = self.order
        if len(set(order.action)) > 1 or self.attacks or order.aim != "none" or (action == "delay" and order.moves):
            raise Forbidden(ALONE(action=ACTIONS[action]), field="action")
        self._do(action, _WHOLE_TURN, after.but(aim="none"))

    def _wanted(self, action: str, needed: bool) -> bool:
        """An action that would change nothing is passed over, unless it is all that was ordered."""
        if action not in self.order.action:
            return False
        if not needed and not self.attacks and not self.order.moves and len(set(self.order.action)) == 1:
            raise Forbidden(NOT_NEEDED(action=ACTIONS[action]), field="action")
        return needed

    def _fits(self, halves: int) -> bool:
        if halves > self.budget:
            raise Forbidden(NO_TIME(needed=halves, name=self.unit.name, left=self.budget))
        self.prepared = self.prepared and halves <= self.left
        return self.prepared

    def _do(self, action: str, halves: int, after: State, carried: Carried | None = None) -> bool:
        """Takes the action, which leaves the state `after`, if there is time for it."""
        if halves and not self._fits(halves):
            return False
        self.left, self.state = self.left - halves, after
        self.remarks.append(DOES[action](weapon=carried and carried.label, aim=AIMS[self.order.aim]))
        return True

    def _try(
        self,
        action: str,
        score: int | None,
        modifier: int,
        succeed: Callable[[State], State],
        carried: Carried | None = None,
    ) -> None:
        """A full action with a test."""
        if self._do(action, _WHOLE_TURN, self.state.but(aim="none"), carried):
            test = characteristic_test(score, modifier, ACTIONS[action], self.rules).map(lambda it: (it or 0) > 0)
            test = test.note(lambda passed: SUCCEEDS[action]() if passed else None)
            self.rolls.append(lambda now: test.map(lambda passed: succeed(now) if passed else now))
            self.prepared = False

    def _finished(self, strikes: tuple[Strike, ...] = (), allowance: int = 0, waits: bool = False) -> Plan[State]:
        if self.state.crippled and self.budget - self.left > 1 and not waits:
            wound = Wound("body", self.state.crippled)
            self.rolls.append(lambda now: after_wound(self.unit, now, wound, "R", self.rules))
        state = certain(self.state)
        for roll in self.rolls:
            state = state.then(roll)
        return Plan(state, strikes, allowance, tuple(self.remarks), waits)
