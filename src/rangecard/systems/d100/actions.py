"""What an order comes to in a turn of two half actions.

Whatever must come before the attack is done first, as far as the turn allows, and the attack follows when there is
time for it. So one standing order can say "clear a jam, reload, aim, and fire".
"""

from collections.abc import Callable
from typing import Any

from rangecard.core.errors import Forbidden, Malformed, located
from rangecard.core.measures import Length
from rangecard.core.messages import Message, Phrase
from rangecard.dice import Chance, certain
from rangecard.systems.d100 import say
from rangecard.systems.d100.character import Character
from rangecard.systems.d100.gun import Gun, first_mode, gun_of
from rangecard.systems.d100.records import Wound
from rangecard.systems.d100.rules import Rules
from rangecard.systems.d100.shot import AIM_HALVES, AIMS, FATES, D100Shot
from rangecard.systems.d100.standing import ACTIONS, RECOVERIES, InFight, Standing, TurnOrder
from rangecard.systems.d100.suffering import damaged, passes
from rangecard.systems.d100.units import (
    NO_GRENADES,
    ONE_WEAPON,
    UNARMED,
    Arm,
    arm_named,
    arms_of,
    as_shooter,
    can_fire,
    check_can_fire,
)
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
_ANYWHERE = Length(0, "m")


class Turn:
    """One character's turn, worked out action by action."""

    def __init__(self, fighter: InFight, order: TurnOrder, rules: Rules) -> None:
        self.unit, self.state, self.order, self.rules = fighter.unit, fighter.state, order, rules
        self.attacks = bool(order.at) and not order.hold
        self.budget = self.left = 1 if self.state.pinned or self.state.delayed else _WHOLE_TURN
        self.prepared = True
        """False once something that had to come first did not fit, or was left to the dice."""
        self.remarks: list[Message] = []
        self.rolls: list[Callable[[Standing], Chance[Standing]]] = []

    def plan(self) -> Plan[Standing]:
        order = self.order
        self._check()
        self._spend_fate()
        busy = self.attacks or order.action or order.moves or order.aim != "none"
        if busy and (self.state.stunned or self.state.helpless):
            raise Forbidden(CANNOT_ACT(name=self.unit.name))
        if busy and self.state.snared is not None and "break_free" not in order.action:
            raise Forbidden(HELD(name=self.unit.name))
        if "delay" in order.action:
            self._alone("delay", delayed=True)
            return self._finished(waits=True)
        self._recover()
        if "run" in order.action:
            return self._finished(allowance=self._run())
        needs_weapon = self.attacks or order.aim != "none" or order.weapon or _WITH_A_WEAPON.intersection(order.action)
        strikes = self._with_weapon(arm_in(self.unit, self.state, order, self.rules)) if needs_weapon else ()
        allowance = self._move(bool(strikes)) if order.moves else 0
        if "drop" in order.action and self._needed("drop", not self.state.prone):
            self._do("drop", 0, prone=True)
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
        cured: dict[str, Any] = {"wake": {"stunned": 0}, "rest": {"fatigue": 0}}.get(use, {})
        self._do("fate", 0, fate=state.fate - 1, **cured)
        if use == "heal":
            healed = self.rules.play.fate_heals.chance(HEALING)
            self.rolls.append(lambda now: healed.map(lambda it: now.but(damage=max(0, now.damage - max(0, it)))))

    def _recover(self) -> None:
        state, unit, rules = self.state, self.unit, self.rules
        if self._wanted("break_free", state.snared is not None):
            best = max(filter(None, (unit.score("S"), unit.score("AG"))), default=None)
            self._try("break_free", best, rules.qualities.test_step * (state.snared or 0), snared=None)
        if self._wanted("extinguish", state.burning):
            self._try("extinguish", unit.score("AG"), rules.play.extinguish, burning=False)
        if self._wanted("stand", state.prone):
            self._do("stand", 1, prone=False, aim="none")

    def _with_weapon(self, arm: Arm) -> tuple[Strike, ...]:
        gun = gun_in(self.unit, arm, self.order, self.rules) if self.attacks else None
        if arm.weapon is None and not self.state.ammo.get(arm.name):
            raise Forbidden(NO_GRENADES(name=self.unit.name, grenade=arm.label), field="weapon")
        if self._wanted("ready", self.state.ready != arm.name) or self.state.ready != arm.name:
            self._do("ready", 1, arm, ready=arm.name, aim="none", braced=False, reloading=0)
        self._service(arm, gun)
        if self._wanted("brace", not self.state.braced):
            self._do("brace", 1, arm, braced=True, aim="none")
        if gun and self.prepared:
            self._check_ready(arm, gun)
        if AIM_HALVES[self.order.aim] > AIM_HALVES[self.state.aim]:
            self._do("aim", AIM_HALVES[self.order.aim], aim=self.order.aim)
        if gun is None:
            return ()
        if not self._fits(gun.firing.halves):
            self.remarks.append(DOES["put_off"]())
            return ()
        self.left -= gun.firing.halves
        return (Strike(self.order.at[0], arm.label, arm.name),)

    def _service(self, arm: Arm, gun: Gun | None) -> None:
        state, clip = self.state, arm.weapon and arm.weapon.clip
        if self._wanted("clear_jam", arm.name in state.jammed):
            emptied = {"ammo": state.ammo.but(arm.name, 0)} if clip and self.rules.play.clearing_empties else {}
            working = tuple(name for name in state.jammed if name != arm.name)
            self._try("clear_jam", self.unit.score("BS"), 0, arm, jammed=working, **emptied)
        enough = min(gun.firing.rounds, clip) if gun and clip else clip or 0
        if self._wanted("reload", state.ammo.get(arm.name, enough) < enough) and arm.weapon and self._fits(1):
            twin = any(quality.id == "twin_linked" for quality in arm.weapon.qualities)
            needed = max(1, (arm.weapon.reload or self.rules.assumed.reload).halves * (1 + twin) - state.reloading)
            if needed <= self.left:
                self._do("reload", needed, arm, ammo=state.ammo.but(arm.name, clip or 0), reloading=0, aim="none")
            else:
                self._do("reloading", self.left, arm, reloading=state.reloading + self.left, aim="none")
                self.prepared = False

    def _check_ready(self, arm: Arm, gun: Gun) -> None:
        state, rounds = self.state, gun.firing.rounds_a_hit
        aims_first = AIM_HALVES[self.order.aim] > AIM_HALVES[state.aim] and (
            AIM_HALVES[self.order.aim] + gun.firing.halves > self.left
        )
        faults = {
            JAMMED: arm.name in state.jammed,
            COOLING: state.cooling.get(arm.name) and not aims_first,
            UNLOADED: state.ammo.get(arm.name, rounds) < rounds,
        }
        for phrase, holds in faults.items():
            if holds:
                raise Forbidden(phrase(weapon=arm.label), field="weapon")

    def _run(self) -> int:
        if not self.order.moves:
            raise Malformed(RUN_WHERE, field="action")
        self._check_standing()
        self._alone("run", running=True)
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

    def _alone(self, action: str, **changes: Any) -> None:
        order = self.order
        if len(set(order.action)) > 1 or self.attacks or order.aim != "none" or (action == "delay" and order.moves):
            raise Forbidden(ALONE(action=ACTIONS[action]), field="action")
        self._do(action, _WHOLE_TURN, aim="none", **changes)

    def _wanted(self, action: str, needed: bool) -> bool:
        return action in self.order.action and self._needed(action, needed)

    def _needed(self, action: str, needed: bool) -> bool:
        """An action that would change nothing is passed over, unless it is all that was ordered."""
        if not needed and not self.attacks and not self.order.moves and len(set(self.order.action)) == 1:
            raise Forbidden(NOT_NEEDED(action=ACTIONS[action]), field="action")
        return needed

    def _fits(self, halves: int) -> bool:
        if halves > self.budget:
            raise Forbidden(NO_TIME(needed=halves, name=self.unit.name, left=self.budget))
        self.prepared = self.prepared and halves <= self.left
        return self.prepared

    def _do(self, action: str, halves: int, arm: Arm | None = None, **changes: Any) -> bool:
        if halves and not self._fits(halves):
            return False
        self.left -= halves
        self.state = self.state.but(**changes)
        self.remarks.append(DOES[action](weapon=arm and arm.label, aim=AIMS[self.order.aim]))
        return True

    def _try(self, action: str, score: int | None, modifier: int, arm: Arm | None = None, **changes: Any) -> None:
        """A full action with a test. `changes` are made if it is passed."""
        if self._do(action, _WHOLE_TURN, arm, aim="none"):
            told: Phrase = SUCCEEDS[action]
            test = passes(score, modifier, ACTIONS[action], self.rules, otherwise=False)
            test = test.note(lambda passed: told() if passed else None)
            self.rolls.append(lambda now: test.map(lambda passed: now.but(**changes) if passed else now))
            self.prepared = False

    def _finished(self, strikes: tuple[Strike, ...] = (), allowance: int = 0, waits: bool = False) -> Plan[Standing]:
        if self.state.crippled and self.budget - self.left > 1 and not waits:
            wound = Wound("body", self.state.crippled)
            self.rolls.append(lambda now: damaged(self.unit, now, wound, "R", self.rules))
        state = certain(self.state)
        for roll in self.rolls:
            state = state.then(roll)
        return Plan(state, strikes, allowance, tuple(self.remarks), waits)


def arm_in(unit: Character, state: Standing, order: TurnOrder, rules: Rules) -> Arm:
    """The weapon that is named, or else the one in hand, or else the first that can be fired."""
    arms = arms_of(unit.weapon, unit.grenades)
    if not arms:
        raise Forbidden(UNARMED(name=unit.name))
    if order.weapon:
        with located(field="weapon"):
            return arm_named(order.weapon[0], arms, rules)
    in_hand = [arm for arm in arms if arm.name == state.ready]
    return next((arm for arm in (*in_hand, *arms) if can_fire(arm, rules)), arms[0])


def as_ordered(unit: Character, arm: Arm, order: TurnOrder, rules: Rules) -> dict[str, Any]:
    """The attributes of a shot that the character, its weapon and the order give."""
    own = as_shooter(unit, arm, rules)
    return own | {
        "bonus": own["bonus"] + order.bonus,
        "mode": order.mode or first_mode(own.get("rof")),
        "location": order.location,
        "maximal": order.maximal,
        "indirect": order.indirect,
        "fate": order.fate if order.fate in FATES else None,
    }


def gun_in(unit: Character, arm: Arm, order: TurnOrder, rules: Rules) -> Gun:
    check_can_fire(unit, arm, rules, {})
    gun = gun_of(D100Shot.of(**as_ordered(unit, arm, order, rules)).but(range=_ANYWHERE, ammo=None), rules)
    if gun.forbidden:
        raise Forbidden(gun.forbidden)
    return gun
