"""The two half actions of a turn, and what has been done with them so far."""

from collections.abc import Callable

from rangecard.core.errors import Forbidden
from rangecard.core.messages import Message
from rangecard.dice import Chance, certain
from rangecard.systems.d100 import say
from rangecard.systems.d100.fight.effects import after_wound
from rangecard.systems.d100.model.carried import Carried
from rangecard.systems.d100.model.names import AIM_HALVES, AIMS
from rangecard.systems.d100.model.order import ACTIONS, TurnOrder
from rangecard.systems.d100.model.outcome import Wound
from rangecard.systems.d100.model.settings import Rules
from rangecard.systems.d100.model.state import InFight, State
from rangecard.systems.d100.rules.characteristics import as_it_stands
from rangecard.systems.d100.rules.talent_lists import has_talent
from rangecard.systems.d100.rules.tests import characteristic_test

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
        "guard": "takes a Guarded Action",
        "defend": "takes a Defensive Stance",
        "disengage": "disengages",
        "overwatch": "goes on Overwatch with {weapon}",
        "panic": "panics in the flames, and loses the turn",
        "fate": "spends a fate point",
    },
)
SUCCEEDS = say.terms(
    "succeeds", {"break_free": "Breaks free.", "extinguish": "The fire is out.", "clear_jam": "The jam is cleared."}
)
NO_TIME = say("no_time", "That takes {needed} half actions, and {name} has {left} this turn.")
NOT_NEEDED = say("not_needed", "There is no need for this now: {action}.")
ALONE = say("alone", "This takes the whole turn, so nothing else can go with it: {action}.")

WHOLE_TURN = 2


class HalfActions:
    def __init__(self, fighter: InFight, order: TurnOrder, rules: Rules) -> None:
        self.fighter, self.state, self.order, self.rules = fighter, fighter.state, order, rules
        self.unit = as_it_stands(fighter.unit, self.state.fatigue, rules)
        self.attacks = bool(order.at) and not order.hold
        self.budget = self.left = 1 if self.state.pinned or self.state.delayed else WHOLE_TURN
        self.prepared = True
        """False once something that had to come first did not fit, or was left to the dice."""
        self.remarks: list[Message] = []
        self.rolls: list[Callable[[State], Chance[State]]] = []

    def has(self, talent: str) -> bool:
        return has_talent(talent, self.unit.talents, self.rules)

    def aiming(self) -> int:
        """The half actions that the ordered aim takes, unless as good a one is held already."""
        return AIM_HALVES[self.order.aim] if AIM_HALVES[self.order.aim] > AIM_HALVES[self.state.aim] else 0

    def alone(self, action: str, after: State) -> None:
        order = self.order
        if (
            len(set(order.action)) > 1
            or self.attacks
            or order.aim != "none"
            or (action in ("delay", "defend") and order.moves)
        ):
            raise Forbidden(ALONE(action=ACTIONS[action]), field="action")
        self.do(action, WHOLE_TURN, after.but(aim="none"))

    def wanted(self, action: str, needed: bool) -> bool:
        """An action that would change nothing is passed over, unless it is all that was ordered."""
        if action not in self.order.action:
            return False
        if not needed and not self.attacks and not self.order.moves and len(set(self.order.action)) == 1:
            raise Forbidden(NOT_NEEDED(action=ACTIONS[action]), field="action")
        return needed

    def fits(self, halves: int) -> bool:
        if halves > self.budget:
            raise Forbidden(NO_TIME(needed=halves, name=self.unit.name, left=self.budget))
        self.prepared = self.prepared and halves <= self.left
        return self.prepared

    def do(self, action: str, halves: int, after: State, carried: Carried | None = None) -> bool:
        """Takes the action, which leaves the state `after`, if there is time for it."""
        if halves and not self.fits(halves):
            return False
        self.left, self.state = self.left - halves, after
        self.remarks.append(DOES[action](weapon=carried and carried.label, aim=AIMS[self.order.aim]))
        return True

    def attempt(
        self,
        action: str,
        score: int | None,
        modifier: int,
        succeed: Callable[[State], State],
        carried: Carried | None = None,
    ) -> None:
        """A full action with a test."""
        if self.do(action, WHOLE_TURN, self.state.but(aim="none"), carried):
            test = characteristic_test(score, modifier, ACTIONS[action], self.rules).map(lambda it: (it or 0) > 0)
            test = test.note(lambda passed: SUCCEEDS[action]() if passed else None)
            self.rolls.append(lambda now: test.map(lambda passed: succeed(now) if passed else now))
            self.prepared = False

    def rolled(self, waits: bool) -> Chance[State]:
        """The state once the dice of all that was done are thrown."""
        if self.state.crippled and self.budget - self.left > 1 and not waits:
            wound = Wound("body", self.state.crippled)
            self.rolls.append(lambda now: after_wound(self.unit, now, wound, "R", self.rules))
        state = certain(self.state)
        for roll in self.rolls:
            state = state.then(roll)
        return state
