"""Turns a unit's order into a move and one strike at each target, and each strike into an exchange."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rangecard.core.errors import Forbidden, Malformed, RangecardError, located
from rangecard.core.measures import Length
from rangecard.core.messages import Message
from rangecard.dice import certain
from rangecard.systems.ground import say
from rangecard.systems.ground.model import qualities
from rangecard.systems.ground.model.exchange import Attacker, Exchange, Shoot, Situation
from rangecard.systems.ground.model.settings import Rules
from rangecard.systems.ground.model.state import GroundOrder, State, UnitInFight
from rangecard.systems.ground.model.unit import GroundUnit, chosen
from rangecard.systems.ground.model.weapon import Weapon
from rangecard.systems.ground.rules.armament import mount_named, weapons_left
from rangecard.systems.ground.rules.losses import as_it_stands
from rangecard.systems.ground.rules.movement import can_move, pace, run_of
from rangecard.systems.ground.rules.shooting import MELEE, RAN, cannot_fire, is_area, shared_out, skill_with
from rangecard.systems.turns import Engagement, Plan, Strike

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
NOTHING_TO_DESTROY = say("nothing_to_destroy", "This is for a target that is a vehicle or a structure with weapons.")


class Firing(NamedTuple):
    """A strike's detail: how many of each of the unit's weapons fire in it. `None` is one a model."""

    counts: tuple[int | None, ...]


def plan(fighter: UnitInFight, order: GroundOrder, rules: Rules) -> Plan[State]:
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


def exchange(engagement: Engagement[GroundUnit, State], rules: Rules) -> Exchange:
    unit, state, target = engagement.shooter.unit, engagement.shooter.state, engagement.target
    order: GroundOrder = engagement.order
    attacker = unit.as_attacker()._replace(
        models=state.models, condition=state.acting, move=state.move, bonus=unit.bonus + order.bonus
    )
    return Exchange(
        attacker,
        shoot(unit.weapon, engagement.strike.detail.counts, order.hits, rules),
        as_it_stands(target.unit, target.state, order.destroy, rules),
        Situation(Length(engagement.between.straight, "in"), order.facing, target.state.cover),
    )


def shoot(carried: Sequence[Weapon], counts: Sequence[int | None], hits: int | None, rules: Rules) -> Shoot:
    """So many of each weapon. With no `hits` given, a blast or a template scores what the rules say."""
    numbered = zip(carried, counts, strict=True)
    weapons = tuple(weapon.but(count=count, unread=(), mode_of=None) for weapon, count in numbered)
    profiles = (profile for weapon in weapons if weapon.count != 0 for profile in (weapon, *weapon.further))
    scatters = any(is_area(qualities.applied(profile.quality, rules)) for profile in profiles)
    return Shoot(weapons, rules.play.blast_hits if hits is None and scatters else hits)


def check_destroy(names: Sequence[str], targets: Sequence[UnitInFight], rules: Rules) -> None:
    """Each name must be of a weapon that a vehicle among the targets still has. Any guess at a secret is taken."""
    units = [target.unit for target in targets]
    if not names or any(unit.weapon is None or not (unit.armour or unit.toughness) for unit in units):
        return
    vehicles = [target for target in targets if target.unit.armour and target.unit.weapon]
    if not vehicles:
        raise Malformed(NOTHING_TO_DESTROY, field="destroy")
    with located(field="destroy"):
        for name in names:
            if all(faults := [_cannot_lose(vehicle, name, rules) for vehicle in vehicles]) and faults[0]:
                raise faults[0]


def _cannot_lose(vehicle: UnitInFight, name: str, rules: Rules) -> RangecardError | None:
    try:
        place = mount_named(vehicle.unit, name)
    except RangecardError as error:
        return error
    is_gone = weapons_left(vehicle, rules)[place] == 0
    return Forbidden(WEAPON_IS_DESTROYED(weapon=vehicle.unit.weapon[place].name)) if is_gone else None


def _move_told(unit: GroundUnit, move: str, rules: Rules) -> Message:
    if move == "stand":
        return STANDS()
    if move == "walk":
        phrase = WALKS if unit.armour is None else DRIVES if unit.move else DRIVES_BY_DEFAULT
        return phrase(distance=Length(pace(unit, rules), "in"))
    run = rules.movement.run
    return RUNS_ON_DICE(dice=run) if run.terms else RUNS(distance=Length(run_of(unit, run.constant, rules), "in"))


def _strikes(fighter: UnitInFight, order: GroundOrder, move: str, rules: Rules) -> Iterator[Strike]:
    """All the volleys share a slot. Their dice go by each weapon's place on the unit, whatever else the order says."""
    unit, state = fighter.unit, fighter.state
    if not order.opens_fire():
        return
    named = chosen(unit, order.weapon) if unit.weapon else {}
    if not named:
        raise Forbidden(UNARMED(name=unit.name), field="at")
    targets = dict(zip(named, order.target_of_each(len(named)), strict=True))
    if reason := cannot_fire(Attacker(condition=state.condition, move=move), rules.shooting):
        raise Forbidden(reason, field="move" if reason == RAN() else "at")
    counts = _counts(fighter, named, rules)
    if len(set(order.at)) > 1 and state.models:
        manned = [unit.weapon[place].but(count=count) for place, count in counts.items()]
        counts = dict(zip(counts, shared_out(manned, state.models, True, rules.shooting), strict=True))
    for target in dict.fromkeys(order.at):
        if firing := {place: count for place, count in counts.items() if targets[place] == target and count != 0}:
            names = ", ".join(unit.weapon[place].name for place in firing)
            yield Strike(target, names, Firing(tuple(firing.get(at, 0) for at in range(len(unit.weapon)))))


def _counts(fighter: UnitInFight, named: dict[int, Weapon], rules: Rules) -> dict[int, int | None]:
    """How many of each named weapon the unit still has to fire."""
    unit, attacker, left = fighter.unit, fighter.unit.as_attacker(), weapons_left(fighter, rules)
    mounts = [weapon.mode_of or weapon.name for weapon in named.values()]
    counts = {}
    for place, weapon in named.items():
        if weapon.type == "melee":
            raise Forbidden(MELEE, field="weapon")
        if weapon.mode_of and mounts.count(weapon.mode_of) > 1:
            raise Malformed(ONE_MODE(weapon=weapon.mode_of), field="weapon")
        if not skill_with(weapon, attacker) and weapon.hits is None:
            raise Forbidden(NO_SKILL(name=unit.name), field="at")
        carried, still = unit.weapon[place].count or unit.models, left[place]
        if weapon.count and weapon.count > carried:
            raise Malformed(TOO_MANY(name=unit.name, number=carried, weapon=weapon.name), field="weapon")
        if still != 0:
            counts[place] = min((count for count in (weapon.count, still) if count is not None), default=None)
    if not counts:
        raise Forbidden(WEAPON_IS_DESTROYED(weapon=next(iter(named.values())).name), field="weapon")
    return counts
