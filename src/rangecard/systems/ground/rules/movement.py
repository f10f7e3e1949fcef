"""Whether a unit can move, and how far."""

from rangecard.core.numerals import Exact
from rangecard.systems.ground.model.notation import inches
from rangecard.systems.ground.model.settings import Rules
from rangecard.systems.ground.model.state import UnitInFight
from rangecard.systems.ground.model.unit import GroundUnit


def can_move(fighter: UnitInFight, rules: Rules) -> bool:
    return not (is_rooted(fighter.unit, rules) or fighter.state.immobilised or fighter.state.condition == "stunned")


def is_rooted(unit: GroundUnit, rules: Rules) -> bool:
    """Whether it is of a type that never moves, such as a structure."""
    return unit.armour is not None and not rules.vehicles[unit.vehicle_type(rules)].moves


def pace(unit: GroundUnit, rules: Rules) -> Exact:
    """How far it goes at a walk, or a vehicle at all."""
    if unit.move and (unit.armour is not None or rules.movement.infantry_profile):
        return inches(unit.move)
    return rules.movement.walk if unit.armour is None else rules.movement.vehicle


def run_of(unit: GroundUnit, rolled: int, rules: Rules) -> Exact:
    """How far it runs, given the rules' distance or roll. One that walks further runs as much further."""
    run = rolled + pace(unit, rules) - rules.movement.walk
    return run if run > 0 else 0
