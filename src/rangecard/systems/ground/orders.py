"""A unit's order, and what it comes to: a move, and one volley at each target."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from rangecard.core.errors import Forbidden, Malformed
from rangecard.core.measures import Length
from rangecard.core.messages import Message
from rangecard.core.numerals import Exact
from rangecard.dice import certain
from rangecard.systems.ground import flag, say, weapons
from rangecard.systems.ground import shot as fields
from rangecard.systems.ground.figures import inches
from rangecard.systems.ground.firing import CREW_CANNOT_FIRE, MELEE, RAN, shared_out
from rangecard.systems.ground.rules import Rules
from rangecard.systems.ground.state import Fielded, GroundState, can_move, crew_cannot_fire, weapons_left
from rangecard.systems.ground.units import GroundUnit, chosen
from rangecard.systems.ground.weapons import Weapon
from rangecard.systems.turns import Order, Plan, Strike

RUN_ROLL = say("run_roll", "run")
STANDS = say("stands", "stands still")
WALKS = say("walks", "may walk {distance}")
DRIVES = say("drives", "may move {distance}")
DRIVES_BY_DEFAULT = say("drives_by_default", "may move {distance}, as its profile gives no Move")
RUNS = say("runs", "may run {distance}")
RUNS_ON_DICE = say("runs_on_dice", "runs {dice} inches")
STUCK = say("stuck", "cannot move")
HOLDS_FIRE = say("holds_fire", "holds fire. {reason}")
STAND_AND_MOVE = say("stand_and_move", "A unit that stands still goes nowhere. Order it to walk, or give no direction.")
VEHICLES_DO_NOT_RUN = say("vehicles_do_not_run", "A vehicle does not run. It moves as far as its profile says.")
UNARMED = say("unarmed", "{name} has no weapon that can shoot.")
NO_SKILL = say("no_skill", "{name} has no skill to shoot with.")
WEAPON_IS_DESTROYED = say("weapon_is_destroyed", "{weapon} is destroyed.")
ONE_MODE = say("one_mode", "{weapon} fires in only one mode a turn.")
TOO_MANY = say("too_many", "{name} has only {number} of {weapon}.")


class GroundOrder(Order):
    move: Annotated[
        str | None, fields.MOVE, flag("Movement", "How to move. With a direction, it walks; with none, it stands.")
    ] = None
    facing: fields.Facing = "front"
    hits: weapons.Hits = None


class Firing(NamedTuple):
    """A strike's detail: how many of each of the unit's weapons fire in it. `None` is one a model."""

    counts: tuple[int | None, ...]


def plan(fighter: Fielded, order: GroundOrder, rules: Rules) -> Plan[GroundState]:
    unit, state = fighter.unit, fighter.state
    if order.move == "stand" and order.moves:
        raise Malformed(STAND_AND_MOVE, field="move")
    if order.move == "run" and unit.armour is not None:
        raise Forbidden(VEHICLES_DO_NOT_RUN, field="move")
    wanted = order.move or ("walk" if order.moves else "stand")
    move = wanted if can_move(fighter, rules) else "stand"
    remarks = [_move_told(unit, move, rules) if move == wanted else STUCK()]
    try:
        strikes = tuple(_strikes(fighter, order, move, rules))
    except Forbidden as refusal:
        # A standing order still moves a unit that can no longer fire. A runner's target may be what it keeps from.
        if not order.moves or (refusal.message == RAN() and order.keep is None):
            raise
        strikes, remarks = (), [*remarks, HOLDS_FIRE(reason=refusal.message)]

    # Shaken or stunned lasts for this turn. A hit from now on counts for the next.
    declared = state.but(move=move, acting=state.condition, condition="ready")
    if move != "run":
        return Plan(certain(declared), strikes, pace(unit, rules) if move == "walk" else 0, tuple(remarks))
    rolled = rules.movement.run.chance(RUN_ROLL).map(lambda run: declared.but(run=run))
    return Plan(rolled, strikes, run_of(unit, rules.movement.run.most, rules), tuple(remarks))


def pace(unit: GroundUnit, rules: Rules) -> Exact:
    """How far it goes at a walk, or a vehicle at all."""
    if unit.move and (unit.armour is not None or rules.movement.infantry_profile):
        return inches(unit.move)
    return rules.movement.walk if unit.armour is None else rules.movement.vehicle


def run_of(unit: GroundUnit, rolled: int, rules: Rules) -> Exact:
    run = rolled + pace(unit, rules) - rules.movement.walk
    return run if run > 0 else 0


def _move_told(unit: GroundUnit, move: str, rules: Rules) -> Message:
    if move == "stand":
        return STANDS()
    if move == "walk":
        phrase = WALKS if unit.armour is None else DRIVES if unit.move else DRIVES_BY_DEFAULT
        return phrase(distance=Length(pace(unit, rules), "in"))
    run = rules.movement.run
    return RUNS_ON_DICE(dice=run) if run.terms else RUNS(distance=Length(run_of(unit, run.constant, rules), "in"))


def _strikes(fighter: Fielded, order: GroundOrder, move: str, rules: Rules) -> Iterator[Strike]:
    """All the volleys share a slot. Their dice go by each weapon's place on the unit, whatever else the order says."""
    unit, state = fighter.unit, fighter.state
    if not order.opens_fire():
        return
    named = chosen(unit, order.weapon) if unit.weapon else {}
    if not named:
        raise Forbidden(UNARMED(name=unit.name), field="at")
    targets = dict(zip(named, order.target_of_each(len(named)), strict=True))
    if move == "run" and rules.shooting.after_running == "no_shot":
        raise Forbidden(RAN, field="move")
    if crew_cannot_fire(state, rules):
        raise Forbidden(CREW_CANNOT_FIRE, field="at")
    counts = _counts(fighter, named, rules)
    if len(set(order.at)) > 1 and state.models:
        manned = [unit.weapon[place].but(count=count) for place, count in counts.items()]
        hands = state.models * rules.shooting.weapons_per_model
        counts = dict(zip(counts, shared_out(manned, state.models, hands), strict=True))
    for target in dict.fromkeys(order.at):
        if firing := {place: count for place, count in counts.items() if targets[place] == target and count != 0}:
            names = ", ".join(unit.weapon[place].name for place in firing)
            yield Strike(target, names, Firing(tuple(firing.get(at, 0) for at in range(len(unit.weapon)))))


def _counts(fighter: Fielded, named: dict[int, Weapon], rules: Rules) -> dict[int, int | None]:
    """How many of each named weapon the unit still has to fire."""
    unit, left = fighter.unit, weapons_left(fighter, rules)
    mounts = [weapon.mode_of or weapon.name for weapon in named.values()]
    counts = {}
    for place, weapon in named.items():
        if weapon.type == "melee":
            raise Forbidden(MELEE, field="weapon")
        if weapon.mode_of and mounts.count(weapon.mode_of) > 1:
            raise Malformed(ONE_MODE(weapon=weapon.mode_of), field="weapon")
        if not (weapon.skill or unit.crew or unit.skill) and weapon.hits is None:
            raise Forbidden(NO_SKILL(name=unit.name), field="at")
        carried, still = unit.weapon[place].count or unit.models, left[place]
        if weapon.count and weapon.count > carried:
            raise Malformed(TOO_MANY(name=unit.name, number=carried, weapon=weapon.name), field="weapon")
        if still != 0:
            counts[place] = min((count for count in (weapon.count, still) if count is not None), default=None)
    if not counts:
        raise Forbidden(WEAPON_IS_DESTROYED(weapon=next(iter(named.values())).name), field="weapon")
    return counts
