"""How a system is played in a fight. The system says what happens to one unit; `play/` keeps the fight.

A turn belongs to one unit, one side or everybody, as `Play.pace` says, and `Play.steps` lists its steps. After a
round's last turn comes `end_round`. Fights, duels and simulations all take these steps, so each is a pure function.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction
from typing import Annotated, Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from rangecard.core.errors import Forbidden, Malformed
from rangecard.core.forms import Form
from rangecard.core.measures import Length
from rangecard.core.messages import Message, Phrase, Terms
from rangecard.core.modifiers import Bonus
from rangecard.core.numerals import Exact
from rangecard.core.points import POINT, Point
from rangecard.core.readers import SWITCH, TEXT, choice, length, many
from rangecard.dice import Chance, certain
from rangecard.systems.attack import Attack, Bonuses, Fact
from rangecard.systems.blows import Blast, Blow
from rangecard.systems.phrases import MOVEMENT, flag, say

U = TypeVar("U")
S = TypeVar("S")

NEEDS_TARGET = say("needs_target", "A weapon is named and no target. Say who to fire at.")
TARGET_EACH = say("target_each", "Give one target for all the weapons, or one for each of the {weapons} named.")
NOT_IN_THIS_SYSTEM = say("not_in_this_system", "This system has no rule for that. Use `fight adjust` or `fight roll`.")

ASK = "ask"
"""The standing defence that makes a turn wait for the defender's answer."""
SECRETS = say.terms(
    "secret",
    {
        **{id: id for id in ("skill", "characteristics", "weapons", "class", "size", "fate", "dodge")},
        **{id: id for id in ("shield", "hull", "wounds", "armour")},
        **{id: id.upper() for id in ("sm", "hp", "ht", "dr")},
    },
)
LEAVING = say.terms("leave", {"flee": "flee", "surrender": "surrender"})


class Order(Form):
    """The base of a system's model of an order. With nothing given, the unit does nothing and holds its fire.

    A subclass adds flags. Pasted orders are read from them too: a choice by its terms, any other by its label.
    """

    patients: ClassVar[tuple[str, ...]] = ()
    """A subclass's attributes that name a unit to help, which may be the unit itself or one that is out."""

    at: Annotated[tuple[str, ...], many(TEXT), flag("Target", "Who to fire at: one for all weapons, or one each.")] = ()
    weapon: Annotated[tuple[str, ...], many(TEXT), flag("Weapon", "What to use: any clear part of its name.")] = ()
    bonus: Bonuses = ()
    hold: Annotated[bool, SWITCH, flag("Hold fire", "Do not fire.")] = False
    toward: Annotated[str | None, TEXT, flag("Toward", "Move toward this unit.", MOVEMENT)] = None
    away: Annotated[str | None, TEXT, flag("Away from", "Move away from this unit.", MOVEMENT)] = None
    keep: Annotated[
        Length | None, length(""), flag("Keep range", "Move so as to be this far from the target.", MOVEMENT)
    ] = None
    to: Annotated[Point | None, POINT, flag("Go to", "Move to this position: x,y or x,y,z.", MOVEMENT)] = None
    distance: Annotated[
        Length | None, length(""), flag("Distance", "Move only this far, and not as far as is allowed.", MOVEMENT)
    ] = None
    leave: Annotated[str | None, choice(LEAVING), flag("Leave", "Leave the fight.", MOVEMENT)] = None

    @property
    def moves(self) -> bool:
        return any(way is not None for way in (self.toward, self.away, self.keep, self.to))

    @property
    def names(self) -> tuple[str, ...]:
        """Every unit that it names."""
        others = (getattr(self, field) for field in ("toward", "away", *self.patients))
        return (*self.at, *filter(None, others))

    def renaming(self, names: Mapping[str, str]) -> Self:
        """The same order, with a new name for each unit that has one in `names`."""
        fields = (field for field in ("toward", "away", *self.patients) if getattr(self, field) in names)
        changes: dict[str, Any] = {field: names[getattr(self, field)] for field in fields}
        if names.keys() & set(self.at):
            changes["at"] = tuple(names.get(name, name) for name in self.at)
        return self.but(**changes)

    def opens_fire(self) -> bool:
        """For a system in which a weapon is named only to be fired. Raises an error if there is no target."""
        if self.hold or not (self.at or self.weapon):
            return False
        if not self.at:
            raise Malformed(NEEDS_TARGET, field="at")
        return True

    def target_of_each(self, weapons: int) -> tuple[str, ...]:
        """Who each of so many weapons fires at."""
        if len(self.at) not in (1, weapons):
            raise Malformed(TARGET_EACH(weapons=weapons), field="at")
        return self.at * weapons if len(self.at) == 1 else self.at


class Scene(Form):
    """The base of a system's model of what belongs to the whole fight, such as terrain or light."""


class Pace(Enum):
    TOGETHER = "together"
    """Everybody shares one turn, and a unit that is put out in it still fires."""
    BY_SIDE = "by_side"
    BY_UNIT = "by_unit"


@dataclass(frozen=True, slots=True)
class Fighter(Generic[U, S]):
    """A unit as it stands. Its state is a form, each of whose flags the game master can adjust."""

    unit: U
    state: S


@dataclass(frozen=True, slots=True)
class Strike:
    """One attack that a plan will make."""

    target: str
    """A unit's name, such as one of the order's `at`. Where the system has `Play.spot`, that may be a position."""
    weapon: object
    """Its name, for reports."""
    detail: Any = None
    """Whatever else the system needs to make the shot. It must be hashable."""
    slot: int = 1
    """Part of its dice's address. Keep it the same for the same attack when the rest of an order changes."""
    aids: bool = False
    """True for first aid and the like: nobody is asked to defend, and it can be given once the fight is over."""


@dataclass(frozen=True)
class Plan(Generic[S]):
    """What an order comes to."""

    state: Chance[S]
    """The unit's state once it has declared its movement, aimed, reloaded or tried to clear a jam."""
    strikes: tuple[Strike, ...] = ()
    allowance: Exact = 0
    """How far it may move, in `Play.unit_of_length`."""
    remarks: tuple[Message, ...] = ()
    """What it does, for the report: "evades at 346 m/s"."""
    waits: bool = False
    """True if it holds its turn, to act later in the round on the game master's word."""
    closes_to: Exact | None = None
    """The unit moves toward its first strike's target until it is this near, unless its order says to go elsewhere."""
    watches: str | None = None
    """One of the order's `at`. Where that is now is `Sighting.watched` until the unit's next turn."""


class Between(NamedTuple):
    """How one unit lies from another, in `Play.unit_of_length`."""

    straight: Exact
    along_ground: Exact
    height: Exact = 0
    """How far the first is above the second."""


@dataclass(frozen=True, slots=True)
class Engagement(Generic[U, S]):
    """Everything that a shot is made from."""

    strike: Strike
    order: Any
    shooter: Fighter[U, S]
    target: Fighter[U, S]
    between: Between
    scene: Any
    defence: str | None = None
    """The target's answer: one of `Play.defences`."""
    others: "Callable[[], Iterable[Bystander]]" = field(default=tuple, compare=False)
    """Everyone else, as `Play.spill` is given them, for a shot that depends on who is near its target."""
    at_a_spot: bool = False
    """Whether the target is `Play.spot`, which stands for a place on the map. Nothing lands on it."""
    in_melee: bool = False
    """Whether the shooter or the target has an enemy within `Play.melee_range`. If not, `others` need not be asked."""
    in_line: Callable[[Exact], Iterable[tuple[Exact, str]]] = field(default=lambda width: (), compare=False)
    """Those within a width of the line of fire on a map: how far along, with the target at 1, and the name."""

    def place_of(self, other: "Bystander") -> tuple[float, float]:
        """How far it is beyond the target, and to the right of the line of fire."""
        range, near, far = self.between.straight, float(other.from_target.straight), float(other.from_shooter.straight)
        beyond = (far**2 - near**2 - range**2) / (2 * range) if range else near
        beyond = max(-near, min(beyond, near))  # Ranges that are kept with no map need not make a triangle.
        return beyond, math.sqrt(near**2 - beyond**2) * (-1 if other.on_the_left else 1)


class Bystander(NamedTuple):
    """A unit other than the target, which may be the shooter."""

    fighter: Fighter[Any, Any]
    from_target: Between
    from_shooter: Between
    defence: str | None = None
    """Its standing answer, or the one that it gave when it was asked."""
    on_the_left: bool = False
    """Of the line of fire, as the shooter sees it. Only a map can say."""
    with_the_shooter: bool = False
    """Whether it is on the shooter's side."""
    with_the_target: bool = False


class Sighting(NamedTuple):
    """Another unit that is about to move in a straight line, or to attack, as a watchful unit sees it."""

    fighter: Fighter[Any, Any]
    """Its state is that of its plan, so it says whether it is disengaging, for one."""
    is_enemy: bool
    attacks: bool
    start: Between
    """From the watcher, before and after the move."""
    end: Between
    scene: Any
    here: Point | None
    """The watcher's position. It and the next two are `None` with no map."""
    path: tuple[Point, Point] | None
    watched: Point | None


class Reaction(NamedTuple):
    """A strike that no order asked for. It is passed over in silence if the rules forbid it."""

    order: Any
    strike: Strike
    after: Exact = 0
    """For a reaction to a move, the share of it that is made first, from 0 to 1."""
    by_target: bool = False
    """For a sequel, whether the attack's target makes it, and not its shooter."""


class Step(Enum):
    """A step of a turn that goes by a unit's order. `PLAN` comes before the others."""

    PLAN = "plan"
    MOVE = "move"
    STRIKE = "strike"
    """For each strike: `exchange`, the roll, `land` on the target, `spend` on the shooter, `spill` on others."""
    LEAVE = "leave"


class Upkeep(NamedTuple):
    """A step of a turn that changes a unit's own state, whatever its order. A unit that is out skips it."""

    slot: str
    """Part of its dice's address."""
    rule: Callable[[Fighter[Any, Any], Any], Chance[Any]]


class Tells(Enum):
    """What would give a secret figure away, and is kept from the other players with it."""

    OWN_SHOTS = "own_shots"
    """The lines, targets and odds of the unit's own shots: a skill, a weapon."""
    SHOTS_AT = "shots_at"
    """The same for shots at the unit: its size or class."""
    HARM = "harm"
    """What happens after a hit on the unit: armour, hit points. `Play.shot` must work with such figures `None`."""


class Secret(NamedTuple):
    """Figures that a game master can hide together, by attribute. A redacted copy holds `None` for each."""

    tells: tuple[Tells, ...]
    unit: tuple[str, ...] = ()
    state: tuple[str, ...] = ()
    spares: tuple[str, ...] = ("hit",)
    """With `Tells.HARM`: the ids of the questions and amounts whose odds never depend on it. Others are withheld."""
    weapon: tuple[str, ...] = ()
    """Attributes of each of the unit's weapons."""
    in_shot: tuple[str, ...] = ()
    """The attributes of a shot at the unit in which a default stands in for it. A player is shown `None` there."""


class Play(ABC, Generic[U, S]):
    state: type[Form]
    order: type[Order]
    scene: type[Scene] = Scene
    unit_of_length: str = "m"
    moves_first: bool = True
    flies: bool = False
    """Whether a unit that moves toward another climbs or dives to it."""
    secrets: Mapping[str, Secret]
    defences: Terms | None = None
    """The answers that a defender can give, if there is a choice. The first is a unit's standing answer at first."""
    effect_fields: tuple[str, ...]
    """The fields of an attack's record that `land`, `spend` and `spill` read. Duels keep only these."""
    shooter_fields: tuple[str, ...] | None = None
    """Those of them that `spend` and `spill` read, if that is not all. It makes duels quicker."""
    tactics: Phrase
    """What `tactic` does, in a sentence or two."""
    secret_names: Terms = SECRETS
    """What reports call the keys of `secrets`."""
    naming: tuple[str, ...] = ()
    """The attributes of a state that hold another unit's name, and must follow it if that unit is renamed."""
    unknown_to_the_enemy: tuple[str, ...] = ()
    """Choice fields of the state that a target declares in the same turn. An order's odds are given for each value."""
    attack: Callable[[Any, Any], Attack] | None = None
    """Makes the attack of an `exchange` under the rules. With `None`, the system's own does, from a shot."""
    reacts: bool = False
    """Whether it has `reaction`, `sequels` or `displaces`. They are never called otherwise."""
    blow: type[Blow] = Blow
    plain_duel: tuple[Mapping[str, Any], Phrase] | None = None
    """Settings that leave rare events out of a duel at a fixed range, so that it stays exact, and what to say of it."""

    @abstractmethod
    def pace(self, rules: Any) -> Pace: ...

    @abstractmethod
    def fresh(self, unit: U, rules: Any) -> S:
        """The state in which a unit joins a fight. It raises an error for a unit that these rules cannot play."""

    @abstractmethod
    def out(self, fighter: Fighter[U, S], rules: Any) -> Message | Phrase | None:
        """Why the unit is out of the fight ("destroyed"), or `None` while it is in it."""

    @abstractmethod
    def status(self, fighter: Fighter[U, S], rules: Any) -> Sequence[Fact]:
        """The unit's figures and conditions. One that comes from a redacted figure is left out."""

    @abstractmethod
    def plan(self, fighter: Fighter[U, S], order: Any, rules: Any) -> Plan[S]:
        """Raises `Forbidden` for an order that the unit cannot carry out. The empty order is always allowed."""

    @abstractmethod
    def shot(self, engagement: Engagement[U, S], rules: Any) -> Any:
        """The system's shot for one strike: the same model that `rangecard odds` takes.

        With an `exchange` of its own, it may be `None` for a strike that no calculator can make.
        """

    @abstractmethod
    def land(self, effect: Any, engagement: Engagement[U, S], state: S, rules: Any) -> S:
        """The target's `state` once the attack's record is applied to it. It does not read the shooter's state."""

    @abstractmethod
    def tactic(self, fighter: Fighter[U, S], enemy: Fighter[U, S], between: Between, rules: Any) -> Mapping[str, Any]:
        """The attributes of the order that a simple player would give. The caller adds `at`.

        `toward=True` closes with the enemy. The choice depends on the enemy's unit, and not on its state.
        """

    def steps(self, rules: Any) -> Sequence[Step | Upkeep]:
        """The sequence of a turn. All the units that share the turn take each step before any takes the next."""
        action = (Step.MOVE, Step.STRIKE) if self.moves_first else (Step.STRIKE, Step.MOVE)
        return Upkeep("begin", self.begin_turn), Step.PLAN, *action, Upkeep("end", self.end_turn), Step.LEAVE

    def tactic_in(
        self, scene: Any, fighter: Fighter[U, S], enemy: Fighter[U, S], between: Between, rules: Any
    ) -> Mapping[str, Any]:
        """`tactic`, for a system in which the scene bears on it, as darkness does. This is the one that is called."""
        return self.tactic(fighter, enemy, between, rules)

    def exchange(self, engagement: Engagement[U, S], rules: Any) -> Hashable:
        """What `attack` takes for one strike. It must give the attack that `shot` gives."""
        shot: Hashable = self.shot(engagement, rules)
        return shot

    def adjusted(self, before: Fighter[U, S], after: Fighter[U, S], rules: Any) -> S:
        """The state with all that follows from one of the game master's changes, such as a renamed weapon's rounds."""
        return after.state

    def adjusted_order(self, order: Any, before: U, after: U, rules: Any) -> Any:
        """The unit's standing order after such a change, so that it goes on meaning a weapon that is renamed."""
        return order

    def doubts(self, fighter: Fighter[U, S], rules: Any) -> Iterable[Message]:
        """Warnings about figures that are allowed and are probably slips, such as more HP than the unit has."""
        return ()

    def in_plain_sight(self, unit: U, redacted: U) -> U:
        """The `redacted` unit, with whatever a secret blanked and anyone can see, such as the shape of a body."""
        return redacted

    def check(self, form: Any, rules: Any) -> None:
        """Raises an error for a scene or a state that names something these rules do not have."""
        return

    def check_order(self, order: Any, targets: Sequence[Fighter[U, S]], rules: Any) -> None:
        """Raises an error for a new order that names something its targets, as its giver knows them, do not have."""
        return

    def initiative(self, fighter: Fighter[U, S], rules: Any) -> Chance[tuple[Exact, ...]]:
        """Rolled once, where units go one at a time. The highest goes first."""
        return certain(())

    def begin_turn(self, fighter: Fighter[U, S], rules: Any) -> Chance[S]:
        return certain(fighter.state)

    def allowance(self, fighter: Fighter[U, S], plan: Plan[S], rules: Any) -> Exact:
        """How far the unit may move, once the plan's state has been rolled and is `fighter.state`."""
        return plan.allowance

    def moved(self, fighter: Fighter[U, S], distance: Exact, rules: Any) -> S:
        """The state of a unit whose order says where to go, once it has really gone `distance`."""
        return fighter.state

    def spend(self, effect: Any, engagement: Engagement[U, S], state: S, rules: Any) -> S:
        """The shooter's `state` after the attack: ammunition, aim, a jam. It does not read the target's state."""
        return state

    def spill(
        self, effect: Any, engagement: Engagement[U, S], bystanders: Iterable[Bystander], rules: Any
    ) -> Iterable[tuple[Bystander, Chance[S]]]:
        """The new states of others whom a blast, a spray or an exploding vehicle catches."""
        return ()

    def can_defend(self, engagement: Engagement[U, S], rules: Any) -> bool:
        """Whether the target has a choice to be asked about."""
        return False

    def can_escape(self, effect: Any, engagement: Engagement[U, S], bystander: Bystander, rules: Any) -> bool:
        """Whether one whom `spill` catches has a choice to be asked about."""
        return False

    def answers(self, engagement: Engagement[U, S], rules: Any) -> Sequence[str]:
        """Those of `defences` that a target who `can_defend` is offered."""
        return tuple(self.defences or ())

    def escapes(self, effect: Any, engagement: Engagement[U, S], bystander: Bystander, rules: Any) -> Sequence[str]:
        """The same for one who `can_escape`."""
        return tuple(self.defences or ())

    def spot(self, rules: Any) -> Fighter[U, S] | None:
        """What stands in for the target of an attack on a place, if the system has those."""
        return None

    def is_watchful(self, fighter: Fighter[U, S], rules: Any) -> bool:
        """Whether it may have a `reaction` to anything just now. It is asked of every unit, so it must be quick."""
        return False

    def minds_attacks(self, fighter: Fighter[U, S], rules: Any) -> bool:
        """The same for a reaction to another unit's attack, where fewer react to that than to a move."""
        return self.is_watchful(fighter, rules)

    def reaction(self, watcher: Fighter[U, S], sighting: Sighting, rules: Any) -> Reaction | None:
        """Its strike at a unit whose turn it is, where units take turns: overwatch, or a free attack."""
        return None

    def sequels(self, effect: Any, engagement: Engagement[U, S], rules: Any) -> Iterable[Reaction]:
        """Strikes that follow from an attack: a riposte, a miss that flies on. The fighters are as it left them."""
        return ()

    def displaces(self, effect: Any, engagement: Engagement[U, S], rules: Any) -> Exact:
        """How far an attack moves its target straight away from the shooter: a retreat, knockback."""
        return 0

    def melee_range(self, rules: Any) -> Exact | None:
        """The distance within which enemies are in melee, in a system where that bears on every attack."""
        return None

    def loses_turn(self, fighter: Fighter[U, S], rules: Any) -> bool:
        """Whether a test as its turn began has cost it the turn. An order is checked as if the test were passed."""
        return False

    def strikes_by_hand(self, fighter: Fighter[U, S], order: Any, rules: Any) -> bool:
        """Whether an order with a target is for a blow, so that it is not worded as fire."""
        return False

    def needs_room(self, fighter: Fighter[U, S], rules: Any) -> bool:
        """Whether its fighting depends on moving, as a swordsman's does. Its duels are simulated, with movement."""
        return False

    def hit(self, fighter: Fighter[U, S], blow: Any, rules: Any) -> Chance[S | Blast]:
        """The state once a `blow` has gone through armour, injury and all that follows. Its notes give the working."""
        raise Forbidden(NOT_IN_THIS_SYSTEM)

    def heal(self, fighter: Fighter[U, S], amount: int, rules: Any) -> Chance[S]:
        """The state with that much health back, and never more than it has in full."""
        raise Forbidden(NOT_IN_THIS_SYSTEM)

    def test(self, fighter: Fighter[U, S], skill: str, bonuses: Sequence[Bonus], rules: Any) -> Chance[Any]:
        """A roll against a skill or an attribute, by any clear part of its name. Its notes give the working."""
        raise Forbidden(NOT_IN_THIS_SYSTEM)

    def lasting(self, fighter: Fighter[U, S], rules: Any) -> S | None:
        """The state that it takes into the next fight: wounds and ammunition, but no aim. `None` if it is lost."""
        return None if self.out(fighter, rules) else fighter.state

    def lacks_defence(self, fighter: Fighter[U, S], rules: Any) -> Message | None:
        """Why the unit can never defend itself, and so is never asked, if that is so: it has no Dodge."""
        return None

    def end_turn(self, fighter: Fighter[U, S], rules: Any) -> Chance[S]:
        return certain(fighter.state)

    def end_round(self, fighter: Fighter[U, S], rules: Any) -> S:
        return fighter.state

    def shooter_view(self, fighter: Fighter[U, S], rules: Any) -> Hashable:
        """As much of a shooter's state as can forbid a strike or change the odds of its `effect_fields`.

        Duels and simulations work out one attack for all the states that look alike, so less is quicker.
        """
        return fighter.state

    def target_view(self, fighter: Fighter[U, S], rules: Any) -> Hashable:
        """The same for a target."""
        return fighter.state

    def matchup(self, shooter_view: Any, target_view: Any, rules: Any) -> Hashable:
        """As much of the two views as matters when they meet."""
        return shooter_view, target_view

    def in_units(self, measure: Length) -> Fraction:
        """A length in `unit_of_length`. A system that counts a metre as a yard overrides this."""
        return Fraction(measure.amount) if not measure.unit else measure.metres / Length(1, self.unit_of_length).metres
