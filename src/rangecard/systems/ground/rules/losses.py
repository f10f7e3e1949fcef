"""What a unit has left: its state once a volley has landed, and the weapons that it can still fire."""

from collections import Counter
from collections.abc import Iterator

from rangecard.systems.ground.model.exchange import Defender, Squad
from rangecard.systems.ground.model.outcome import Outcome
from rangecard.systems.ground.model.settings import Rules
from rangecard.systems.ground.model.state import State, UnitInFight
from rangecard.systems.ground.model.unit import GroundUnit
from rangecard.systems.ground.rules.criticals import VehicleState, lose_hull_point, suffer
from rangecard.systems.ground.rules.movement import is_rooted
from rangecard.systems.ground.rules.shooting import punch
from rangecard.systems.ground.rules.wounds import casualties


def as_it_stands(unit: GroundUnit, state: State, rules: Rules) -> Defender:
    """With simultaneous fire, a unit that has just fallen is still shot at, as if it had one model or hull point."""
    whole = unit.as_defender(rules)
    if isinstance(whole, Squad):
        return whole._replace(models=state.models or 1, wounded=min(state.wounded or 0, whole.wounds - 1))
    return whole._replace(
        hull_points=None if state.hull_points is None else max(1, state.hull_points),
        weapons=max(0, (whole.weapons or 0) - state.weapons_lost),
        immobilised=state.immobilised,
        fate=state.fate,
    )


def after_volley(outcome: Outcome, unit: GroundUnit, state: State, rules: Rules) -> State:
    if unit.armour is not None:
        return _vehicle_after(outcome, unit, state, rules)
    if not (outcome.wounds_lost and state.models):
        return state
    fallen, wounded = casualties(state.models, unit.wounds, min(state.wounded, unit.wounds - 1), outcome.wounds_lost)
    return state.but(models=state.models - fallen, wounded=wounded)


def weapons_left(fighter: UnitInFight, rules: Rules) -> list[int | None]:
    """How many there are of each of the unit's weapons. `None` is one a model."""
    weapons, lost = fighter.unit.weapon, fighter.state.weapons_lost
    if not lost:
        return [weapon.count for weapon in weapons]
    kept = Counter(in_order_of_loss(fighter, rules)[lost:])
    left = [kept[place] if weapon.is_mounted else weapon.count for place, weapon in enumerate(weapons)]
    by_name = {weapon.name: count for weapon, count in zip(weapons, left, strict=True)}
    return [by_name.get(weapon.mode_of or "", count) for weapon, count in zip(weapons, left, strict=True)]


def in_order_of_loss(fighter: UnitInFight, rules: Rules) -> list[int]:
    """The place of each weapon that the unit can lose, once for each of that kind."""
    weapons, state = fighter.unit.weapon, fighter.state
    places = [place for place, weapon in enumerate(weapons) if weapon.is_mounted]
    if rules.play.weapon_lost == "strongest":
        places.sort(key=lambda place: (weapons[place].type == "melee", -punch(weapons[place])))
    elif rules.play.weapon_lost == "last":
        places.reverse()
    first, rest = [], [place for place in places for _ in range(weapons[place].count or state.models or 1)]
    for place in state.lost_first:
        if place in rest:
            rest.remove(place)
            first.append(place)
    return first + rest


def _vehicle_after(outcome: Outcome, unit: GroundUnit, state: State, rules: Rules) -> State:
    results = list(_results(outcome))
    if not (results or outcome.hull_lost):
        return state
    mounted = unit.weapons_mounted(rules)
    rooted = state.immobilised or is_rooted(unit, rules)
    vehicle = VehicleState(max(0, mounted - state.weapons_lost), rooted, state.hull_points, state.condition, state.fate)
    for _ in range(outcome.hull_lost):
        vehicle = lose_hull_point(vehicle)
    for result in results:
        vehicle = suffer(vehicle, result, rules)
    if vehicle.fate:
        return State.of(hull_points=vehicle.hull, fate=vehicle.fate)
    return state.but(
        hull_points=vehicle.hull,
        weapons_lost=mounted - vehicle.weapons,
        immobilised=state.immobilised or (vehicle.immobilised and not rooted),
        condition=vehicle.crew,
    )


def _results(outcome: Outcome) -> Iterator[str]:
    yield from ["weapon_destroyed"] * outcome.weapons_lost
    happened = {
        "immobilised": outcome.immobilised,
        "shaken": outcome.shaken,
        "stunned": outcome.stunned,
        "wrecked": outcome.wrecked,
        "explodes": outcome.explodes,
    }
    yield from (result for result, did in happened.items() if did)
