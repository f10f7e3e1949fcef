"""What a unit has left: how it stands before a volley, and its state once the volley has landed."""

from collections.abc import Iterator, Sequence

from rangecard.systems.ground.model.exchange import Defender, Squad
from rangecard.systems.ground.model.outcome import Outcome
from rangecard.systems.ground.model.settings import Rules
from rangecard.systems.ground.model.state import State
from rangecard.systems.ground.model.unit import GroundUnit
from rangecard.systems.ground.rules.armament import in_order_of_loss, next_lost, with_destroyed
from rangecard.systems.ground.rules.criticals import VehicleState, lose_hull_point, suffer
from rangecard.systems.ground.rules.movement import is_rooted
from rangecard.systems.ground.rules.wounds import casualties
from rangecard.systems.turns import Fighter


def as_it_stands(unit: GroundUnit, state: State, destroy: Sequence[str], rules: Rules) -> Defender:
    """With simultaneous fire, a unit that has just fallen is still shot at, as if it had one model or hull point."""
    whole = unit.as_defender(rules)
    if isinstance(whole, Squad):
        return whole._replace(models=state.models or 1, wounded=min(state.wounded or 0, whole.wounds - 1))
    return whole._replace(
        hull_points=None if state.hull_points is None else max(1, state.hull_points),
        weapons=max(0, (whole.weapons or 0) - state.weapons_lost),
        immobilised=state.immobilised,
        fate=state.fate,
        next_lost=next_lost(Fighter(unit, state), destroy, rules),
    )


def after_volley(outcome: Outcome, unit: GroundUnit, state: State, destroy: Sequence[str], rules: Rules) -> State:
    """`destroy` names the weapons that the attacker wants destroyed."""
    if unit.armour is not None:
        return _vehicle_after(outcome, unit, state, destroy, rules)
    if not (outcome.wounds_lost and state.models):
        return state
    fallen, wounded = casualties(state.models, unit.wounds, min(state.wounded, unit.wounds - 1), outcome.wounds_lost)
    return state.but(models=state.models - fallen, wounded=wounded)


def _vehicle_after(outcome: Outcome, unit: GroundUnit, state: State, destroy: Sequence[str], rules: Rules) -> State:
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
    lost = mounted - vehicle.weapons
    if destroy and lost > state.weapons_lost:
        state = with_destroyed(unit, state, in_order_of_loss(Fighter(unit, state), rules, destroy)[:lost])
    return state.but(
        hull_points=vehicle.hull,
        weapons_lost=lost,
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
