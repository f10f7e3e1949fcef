"""A space fight: everybody orders, all weapons fire, all damage lands, and the survivors move."""

from collections.abc import Hashable, Iterator, Mapping
from math import floor
from typing import Annotated, Any

from rangecard.core.errors import Forbidden, located
from rangecard.core.forms import Form
from rangecard.core.measures import Length, Speed
from rangecard.core.messages import Message, Phrase
from rangecard.core.readers import TEXT, whole
from rangecard.core.spelling import pick
from rangecard.dice import certain, shared
from rangecard.systems.attack import Fact
from rangecard.systems.space import flag, say
from rangecard.systems.space import shot as fields
from rangecard.systems.space.accuracy import class_named, speed_modifier, terrain_named
from rangecard.systems.space.attack import HULL, HULL_OVER_FULL, SHIELD, TOP_SPEED, metres_a_second
from rangecard.systems.space.damage import Volley, loss, top_speed
from rangecard.systems.space.rules import Rules
from rangecard.systems.space.units import UNARMED, Ship, as_shooter
from rangecard.systems.turns import Between, Engagement, Fighter, Order, Pace, Plan, Play, Scene, Secret, Strike, Tells

FLIES = say("flies", "{move} at {speed}")
HELD_TO_TOP_SPEED = say("held_to_top_speed", "the ordered {ordered} is held to its top speed")
DESTROYED = say("out_destroyed", "destroyed")
SPEED = say("speed", "Speed")
TERRAIN = say("own_terrain", "Terrain")
FIRES_TWICE = say("fires_twice", "{weapon} can fire only once a round.")
SHIELD_OVER_FULL = say("shield_over_full", "The shield left, {shield}, is more than the full shield of {full}.")
OVER_TOP_SPEED = say("over_top_speed", "The speed, {speed}, is more than the top speed of {top}.")
TACTICS = say("tactics", "A ship flies normally at its present top speed, and fires every weapon that is in range.")


class ShipState(Form):
    shield: Annotated[int, whole(0), flag("Shield", "The shield that is left.")]
    hull: Annotated[int, whole(0), flag("Hull", "The hull that is left. At 0 the ship is destroyed.")]
    speed: Annotated[int, whole(0), flag("Speed", "The speed that it last flew at, in m/s.")]
    move: fields.Move = "normal"
    terrain: Annotated[
        str | None,
        TEXT,
        flag("Terrain", "Its own terrain, if not the fight's.", suggest=fields.known_terrains, names=fields.TERRAINS),
    ] = None


class ShipOrder(Order):
    move: fields.Move = "normal"
    speed: Annotated[Speed | None, fields.SPEED, flag("Speed", "How fast to fly. Top speed, if not given.")] = None


class Space(Scene):
    terrain: fields.Terrain = "open"


ShipInFight = Fighter[Ship, ShipState]


class SpaceFight(Play[Ship, ShipState]):
    state = ShipState
    order = ShipOrder
    scene = Space
    moves_first = False
    flies = True
    effect_fields = ("against_shield", "against_hull")
    shooter_fields = ()
    unknown_to_the_enemy = ("move",)
    tactics = TACTICS
    secrets: Mapping[str, Secret] = {
        "skill": Secret((Tells.OWN_SHOTS,), unit=("skill", "bonus")),
        "weapons": Secret((Tells.OWN_SHOTS,), unit=("weapon",)),
        "class": Secret((Tells.OWN_SHOTS, Tells.SHOTS_AT), unit=("class_",)),
        "shield": Secret(
            (Tells.HARM,), unit=("shield", "recharge"), state=("shield",), spares=("hit", "lands", "hits")
        ),
        # A damaged ship's speed is in proportion to its hull, and speed counts toward every hit.
        "hull": Secret((Tells.HARM, Tells.OWN_SHOTS, Tells.SHOTS_AT), ("hull", "top_speed"), ("hull", "speed"), ()),
    }

    def pace(self, rules: Rules) -> Pace:
        return Pace.TOGETHER

    def fresh(self, unit: Ship, rules: Rules) -> ShipState:
        if unit.class_:
            with located(field="class"):
                class_named(unit.class_, rules)
        return ShipState.of(shield=unit.shield, hull=unit.hull, speed=floor(unit.top_speed.per_second.metres))

    def check(self, form: Space | ShipState, rules: Rules) -> None:
        if form.terrain:
            terrain_named(form.terrain, rules)

    def doubts(self, fighter: ShipInFight, rules: Rules) -> Iterator[Message]:
        ship, state = fighter.unit, fighter.state
        if state.shield > ship.shield:
            yield SHIELD_OVER_FULL(shield=state.shield, full=ship.shield)
        if state.hull > ship.hull:
            yield HULL_OVER_FULL(hull=state.hull, full=ship.hull)
        if state.speed > ship.top_speed.per_second.metres:
            yield OVER_TOP_SPEED(speed=metres_a_second(state.speed), top=ship.top_speed)

    def out(self, fighter: ShipInFight, rules: Rules) -> Phrase | None:
        return DESTROYED if fighter.state.hull == 0 else None

    def status(self, fighter: ShipInFight, rules: Rules) -> list[Fact]:
        state = fighter.state
        facts = [] if state.shield is None else [Fact("shield", SHIELD, state.shield)]
        if state.hull is not None:
            top = _top_speed(fighter, rules)
            facts += [
                Fact("hull", HULL, state.hull),
                Fact("top_speed", TOP_SPEED, top, metres_a_second(top)),
                Fact("speed", SPEED, state.speed, metres_a_second(state.speed), shown=state.speed < top),
            ]
        return [
            *facts,
            Fact("move", fields.MOVES[state.move], state.move, text=True, shown=state.move != "normal"),
            Fact("terrain", TERRAIN, state.terrain, fields.TERRAINS(state.terrain or ""), shown=bool(state.terrain)),
        ]

    def plan(self, fighter: ShipInFight, order: ShipOrder, rules: Rules) -> Plan[ShipState]:
        top = _top_speed(fighter, rules)
        # A ship that was never given an order keeps its speed.
        unstated = top if order.model_fields_set else fighter.state.speed
        speed = min(top, floor(order.speed.per_second.metres) if order.speed else unstated)
        remarks = [FLIES(move=fields.MOVES[order.move], speed=metres_a_second(speed))]
        if order.speed and floor(order.speed.per_second.metres) > top:
            remarks.append(HELD_TO_TOP_SPEED(ordered=order.speed))
        return Plan(
            state=certain(fighter.state.but(speed=speed, move=order.move)),
            strikes=tuple(_strikes(fighter.unit, order)),
            allowance=speed * rules.play.round_seconds,
            remarks=tuple(remarks),
        )

    def shot(self, engagement: Engagement[Ship, ShipState], rules: Rules) -> fields.SpaceShot:
        shooter, target = engagement.shooter, engagement.target
        own = as_shooter(shooter.unit, shooter.unit.weapon[engagement.strike.detail])
        own["bonus"] += engagement.order.bonus
        own["speed"] = metres_a_second(shooter.state.speed)
        return fields.SpaceShot.of(
            **own,
            range=Length(engagement.between.straight, "m"),
            move=shooter.state.move,
            terrain=target.state.terrain or engagement.scene.terrain,
            target_class=target.unit.class_,
            target_speed=metres_a_second(target.state.speed),
            target_move=target.state.move,
            target_shield=target.state.shield,
            target_hull=target.state.hull,
            target_full_hull=max(target.unit.hull, target.state.hull) if target.state.hull is not None else None,
            target_top_speed=target.unit.top_speed,
        )

    def land(
        self, effect: Volley, engagement: Engagement[Ship, ShipState], state: ShipState, rules: Rules
    ) -> ShipState:
        pierces = engagement.shooter.unit.weapon[engagement.strike.detail].pierces_shields
        lost = loss(effect.against_shield, effect.against_hull, pierces, state.shield, state.hull, rules)
        return state.but(shield=state.shield - lost.shield, hull=state.hull - lost.hull) if any(lost) else state

    def end_round(self, fighter: ShipInFight, rules: Rules) -> ShipState:
        unit, state = fighter.unit, fighter.state
        recharge = rules.play.recharge if unit.recharge is None else unit.recharge
        shield = max(state.shield, min(unit.shield, state.shield + recharge))
        return state.but(shield=shield, speed=min(state.speed, _top_speed(fighter, rules)))

    def tactic(self, fighter: ShipInFight, enemy: ShipInFight, between: Between, rules: Rules) -> dict[str, Any]:
        reaches = [weapon.range is None or weapon.range.metres >= between.straight for weapon in fighter.unit.weapon]
        return {"move": "normal", "hold": not reaches, **({} if all(reaches) else {"toward": True})}

    def shooter_view(self, fighter: ShipInFight, rules: Rules) -> Hashable:
        return fighter.state.speed, fighter.state.move

    def target_view(self, fighter: ShipInFight, rules: Rules) -> Hashable:
        return fighter.state.speed, fighter.state.move, fighter.state.terrain

    def matchup(self, shooter_view: Any, target_view: Any, rules: Rules) -> Hashable:
        return _speed_bands(shooter_view[0] - target_view[0], rules), shooter_view[1:], target_view[1:]


@shared
def _speed_bands(difference: int, rules: Rules) -> tuple[int, int]:
    """Speeds count only by the band of their difference, whichever way round the rules take it."""
    return speed_modifier(difference, rules), speed_modifier(-difference, rules)


def _top_speed(fighter: ShipInFight, rules: Rules) -> int:
    return top_speed(fighter.unit.top_speed, fighter.state.hull, fighter.unit.hull, rules)


def _strikes(ship: Ship, order: ShipOrder) -> Iterator[Strike]:
    """With no weapon named, they all fire. A weapon's slot is its place on the ship."""
    if not order.opens_fire():
        return
    if not ship.weapon:
        raise Forbidden(UNARMED(name=ship.name), field="at")
    every = range(len(ship.weapon))
    with located(field="weapon"):
        places = [pick(name, every, lambda place: ship.weapon[place].name) for name in order.weapon] or list(every)
    targets = order.target_of_each(len(places))
    for number, place in enumerate(places):
        if place in places[:number]:
            raise Forbidden(FIRES_TWICE(weapon=ship.weapon[place].name), field="weapon")
        yield Strike(targets[number], ship.weapon[place].name, place, slot=place + 1)


PLAY = SpaceFight()
