"""What a fight keeps of a unit from turn to turn, and what a volley does to it."""

from collections.abc import Iterator
from typing import Annotated, Any

from rangecard.core.forms import Form
from rangecard.core.readers import SWITCH, choice, whole
from rangecard.systems.ground import flag, say
from rangecard.systems.ground import shot as fields
from rangecard.systems.ground.criticals import Damage, lose_hull_point, suffer
from rangecard.systems.ground.firing import punch
from rangecard.systems.ground.rules import Rules
from rangecard.systems.ground.terms import CONDITIONS
from rangecard.systems.ground.units import GroundUnit, as_target, is_mounted, vehicle_type, weapons_mounted
from rangecard.systems.ground.volley import Volley
from rangecard.systems.phrases import MOVEMENT
from rangecard.systems.turns import Fighter

FATES = say.terms("fate", {"wrecked": "wrecked", "explodes": "blown up"})


class GroundState(Form):
    models: Annotated[int | None, whole(0, 1000), flag("Models", "The models that a squad has left.")] = None
    wounded: Annotated[int, whole(0, 99), flag("Wounded", "The wounds that one model has lost already.")] = 0
    hull_points: Annotated[int | None, whole(0, 100), flag("Hull points", "The hull points that it has left.")] = None
    weapons_lost: Annotated[int, whole(0, 1000), flag("Weapons lost", "How many of its weapons are destroyed.")] = 0
    immobilised: Annotated[bool, SWITCH, flag("Immobilised", "It cannot move again.")] = False
    condition: Annotated[str, choice(CONDITIONS), flag("Crew", "How the crew will be in its next turn.")] = "ready"
    fate: Annotated[str | None, choice(FATES), flag("Fate", "How a vehicle was destroyed.")] = None
    cover: fields.Cover = None

    # These last for one turn.
    move: Annotated[str, fields.MOVE, flag("Movement", "How it moves in this turn.", MOVEMENT)] = "stand"
    run: Annotated[int, whole(0, 100), flag("Run", "The inches that it rolled for this turn's run.", MOVEMENT)] = 0
    acting: Annotated[str, choice(CONDITIONS), flag("Crew now", "How the crew is in this turn.", MOVEMENT)] = "ready"


Fielded = Fighter[GroundUnit, GroundState]


def can_move(fighter: Fielded, rules: Rules) -> bool:
    return not (_is_rooted(fighter.unit, rules) or fighter.state.immobilised or fighter.state.condition == "stunned")


def crew_cannot_fire(state: GroundState, rules: Rules) -> bool:
    return state.condition != "ready" and getattr(rules.shooting, state.condition) == "no_shot"


def weapons_left(fighter: Fielded, rules: Rules) -> list[int | None]:
    """How many there are of each of the unit's weapons. `None` is one a model."""
    weapons, lost = fighter.unit.weapon, fighter.state.weapons_lost
    left = [weapon.count for weapon in weapons]
    if not lost:
        return left
    places = [place for place, weapon in enumerate(weapons) if is_mounted(weapon)]
    if rules.play.weapon_lost == "strongest":
        places.sort(key=lambda place: (weapons[place].type == "melee", -punch(weapons[place])))
    elif rules.play.weapon_lost == "last":
        places.reverse()
    for place in places:
        had = left[place] or fighter.state.models or 1
        left[place], lost = max(0, had - lost), max(0, lost - had)
    by_name = {weapon.name: count for weapon, count in zip(weapons, left, strict=True)}
    return [by_name.get(weapon.mode_of or "", count) for weapon, count in zip(weapons, left, strict=True)]


def as_it_stands(target: Fielded, rules: Rules) -> dict[str, Any]:
    """The target's attributes of a shot. With simultaneous fire, one that has just fallen is still shot at."""
    unit, state = target.unit, target.state
    values: dict[str, Any] = as_target(unit, rules) | {"cover": state.cover}
    if unit.armour is None:
        return values | {"target_models": state.models or 1, "wounded": min(state.wounded or 0, values["wounds"] - 1)}
    return values | {
        "hull_points": None if state.hull_points is None else max(1, state.hull_points),
        "target_weapons": max(0, values["target_weapons"] - state.weapons_lost),
        "immobilised": state.immobilised,
        "fate": state.fate,
    }


def after_volley(effect: Volley, unit: GroundUnit, state: GroundState, rules: Rules) -> GroundState:
    if unit.armour is not None:
        return _vehicle_after(effect, unit, state, rules)
    if not (effect.wounds_lost and state.models):
        return state
    fallen, wounded = divmod(min(state.wounded, unit.wounds - 1) + effect.wounds_lost, unit.wounds)
    return state.but(models=max(0, state.models - fallen), wounded=wounded if fallen < state.models else 0)


def _is_rooted(unit: GroundUnit, rules: Rules) -> bool:
    """Whether it is of a type that never moves, such as a structure."""
    return unit.armour is not None and not rules.vehicles[vehicle_type(unit, rules)].moves


def _vehicle_after(effect: Volley, unit: GroundUnit, state: GroundState, rules: Rules) -> GroundState:
    results = list(_results(effect))
    if not (results or effect.hull_lost):
        return state
    mounted = weapons_mounted(unit, rules)
    rooted = state.immobilised or _is_rooted(unit, rules)
    damage = Damage(max(0, mounted - state.weapons_lost), rooted, state.hull_points, state.condition, state.fate)
    for _ in range(effect.hull_lost):
        damage = lose_hull_point(damage)
    for result in results:
        damage = suffer(damage, result, rules)
    if damage.fate:
        return GroundState.of(hull_points=damage.hull, fate=damage.fate)
    return state.but(
        hull_points=damage.hull,
        weapons_lost=mounted - damage.weapons,
        immobilised=state.immobilised or (damage.immobilised and not rooted),
        condition=damage.crew,
    )


def _results(effect: Volley) -> Iterator[str]:
    yield from ["weapon_destroyed"] * effect.weapons_lost
    yield from (name for name in ("immobilised", "shaken", "stunned", "wrecked", "explodes") if getattr(effect, name))
