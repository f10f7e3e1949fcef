"""What a fight keeps of a unit from turn to turn, and what a volley does to it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import Annotated, Any

from rangecard.core.forms import Form
from rangecard.core.messages import Message
from rangecard.core.readers import SWITCH, choice, many, whole
from rangecard.systems.ground import flag, say
from rangecard.systems.ground import shot as fields
from rangecard.systems.ground.criticals import Damage, lose_hull_point, suffer
from rangecard.systems.ground.firing import punch
from rangecard.systems.ground.rules import Rules
from rangecard.systems.ground.terms import CONDITIONS
from rangecard.systems.ground.units import GroundUnit, as_target, is_mounted, vehicle_type, weapons_mounted
from rangecard.systems.ground.volley import Volley
from rangecard.systems.ground.weapons import Weapon
from rangecard.systems.ground.wounding import TOO_WOUNDED
from rangecard.systems.phrases import MOVEMENT
from rangecard.systems.turns import Fighter

FATES = say.terms("fate", {"wrecked": "wrecked", "explodes": "blown up"})
MORE_THAN_IT_HAS = say("more_than_it_has", "{figure}: {value} is more than the {most} in the unit's profile.")
NOT_ITS_KIND = say("not_its_kind", "{figure}: this is not for a unit of this kind.")
MODE_OF_NOTHING = say("mode_of_nothing", "{weapon} is a mode of {of}, and the unit has no weapon of that name.")


class GroundState(Form):
    models: Annotated[int | None, whole(0, 1000), flag("Models", "The models that a squad has left.")] = None
    wounded: Annotated[int, whole(0, 99), flag("Wounded", "The wounds that one model has lost already.")] = 0
    hull_points: Annotated[int | None, whole(0, 100), flag("Hull points", "The hull points that it has left.")] = None
    weapons_lost: Annotated[int, whole(0, 1000), flag("Weapons lost", "How many of its weapons are destroyed.")] = 0
    lost_first: Annotated[tuple[int, ...], many(whole(0))] = ()
    """The places of weapons that were lost before the game master changed the unit's weapons, once for each loss."""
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
    kept = _in_order_of_loss(fighter, rules)[lost:]
    left = [kept.count(place) if is_mounted(weapon) else weapon.count for place, weapon in enumerate(weapons)]
    by_name = {weapon.name: count for weapon, count in zip(weapons, left, strict=True)}
    return [by_name.get(weapon.mode_of or "", count) for weapon, count in zip(weapons, left, strict=True)]


def _in_order_of_loss(fighter: Fielded, rules: Rules) -> list[int]:
    """The place of each weapon that the unit can lose, once for each of that kind."""
    weapons, state = fighter.unit.weapon, fighter.state
    places = [place for place, weapon in enumerate(weapons) if is_mounted(weapon)]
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


def adjusted(before: Fielded, after: Fielded, rules: Rules) -> GroundState:
    """The weapons that were destroyed stay the destroyed ones, and hull points that are first given start full."""
    state = after.state
    if before.unit.hull_points is None and state.hull_points is None and after.unit.hull_points:
        state = state.but(hull_points=after.unit.hull_points) if rules.penetration.hull_points else state
    if not before.state.weapons_lost or before.unit.weapon == after.unit.weapon:
        return state
    places = _new_places(before.unit.weapon, after.unit.weapon)
    lost = [places[old] for old in _in_order_of_loss(before, rules)[: before.state.weapons_lost] if old in places]
    spare = _in_order_of_loss(Fighter(after.unit, state.but(lost_first=tuple(lost))), rules)
    lost = [place for place in dict.fromkeys(lost) for _ in range(min(lost.count(place), spare.count(place)))]
    return state.but(lost_first=tuple(lost), weapons_lost=len(lost))


def _new_places(before: Sequence[Weapon], after: Sequence[Weapon]) -> dict[int, int]:
    """Where each weapon now is. One that is unchanged is found first, then one by its name, then one by its place."""
    places: dict[int, int] = {}
    tests: tuple[Callable[[int, int], bool], ...] = (
        lambda old, new: before[old] == after[new],
        lambda old, new: before[old].name == after[new].name,
        lambda old, new: old == new and len(before) == len(after),
    )
    for is_same in tests:
        for old, new in product(range(len(before)), range(len(after))):
            if old not in places and new not in places.values() and is_same(old, new):
                places[old] = new
    return places


def doubts(fighter: Fielded, rules: Rules) -> Iterator[Message]:
    unit, state = fighter.unit, fighter.state
    label = {field.attribute: field.flag.label for field in GroundState.fields()}
    if unit.armour is None:
        most = {"models": (state.models, unit.models)}
        stray = {"hull_points": state.hull_points is not None, "fate": state.fate is not None}
        if state.wounded >= unit.wounds:
            yield TOO_WOUNDED(wounds=unit.wounds, lost=state.wounded)
    else:
        most = {"weapons_lost": (state.weapons_lost, weapons_mounted(unit, rules))}
        most |= {"hull_points": (state.hull_points, unit.hull_points)} if unit.hull_points else {}
        stray = {"models": state.models is not None, "wounded": state.wounded > 0}
    for figure, (value, limit) in most.items():
        if value is not None and value > limit:
            yield MORE_THAN_IT_HAS(figure=label[figure], value=value, most=limit)
    yield from (NOT_ITS_KIND(figure=label[figure]) for figure, is_set in stray.items() if is_set)
    for weapon in unit.weapon:
        if weapon.mode_of and all(other.name != weapon.mode_of for other in unit.weapon):
            yield MODE_OF_NOTHING(weapon=weapon.name, of=weapon.mode_of)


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
