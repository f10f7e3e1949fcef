"""The order that a simple player would give, for duels and simulations."""

from typing import Any

from rangecard.core.measures import Length
from rangecard.core.numerals import Exact
from rangecard.systems.ground import say
from rangecard.systems.ground.model.exchange import Attacker
from rangecard.systems.ground.model.settings import Rules
from rangecard.systems.ground.model.state import UnitInFight
from rangecard.systems.ground.model.unit import GroundUnit
from rangecard.systems.ground.rules.attack import can_harm
from rangecard.systems.ground.rules.losses import weapons_left
from rangecard.systems.ground.rules.movement import can_move, pace
from rangecard.systems.ground.rules.shooting import cannot_fire, reach, skill_with, too_far

TACTICS = say(
    "tactics",
    "A unit stands and fires all it has once a weapon that can harm the enemy is in range. Until then it closes:"
    " at a walk if it can then fire, and otherwise at a run. Vehicles are hit in front.",
)


def tactic(fighter: UnitInFight, enemy: GroundUnit, range: Exact, rules: Rules) -> dict[str, Any]:
    unit, shooting = fighter.unit, rules.shooting
    attacker = Attacker(unit.skill, unit.crew, condition=fighter.state.condition)
    left = zip(unit.weapon, weapons_left(fighter, rules), strict=True)
    usable = [weapon for weapon, count in left if count != 0 and weapon.fires_unasked]
    usable = [weapon for weapon in usable if skill_with(weapon, attacker) or weapon.hits]
    if not usable:
        return {"hold": True}
    defender = enemy.as_defender(rules)
    harmful = [weapon for weapon in usable if can_harm(weapon, defender, rules)] or usable

    def can_fire_from(distance: Exact) -> bool:
        return any(not too_far(Length(distance, "in"), reach(weapon, shooting), shooting) for weapon in harmful)

    hold = bool(cannot_fire(attacker, shooting))
    if can_fire_from(range) or not can_move(fighter, rules):
        return {"hold": hold}
    if unit.armour is not None or can_fire_from(range - pace(unit, rules)):
        return {"move": "walk", "toward": True, "hold": hold}
    return {"move": "run", "toward": True, "hold": True}
