"""Turns a ship's order into its speed and its strikes, and each strike into an exchange."""

from collections.abc import Iterator
from math import floor

from rangecard.core.errors import Forbidden, located
from rangecard.core.measures import Length
from rangecard.core.spelling import pick
from rangecard.dice import certain
from rangecard.systems.space import say
from rangecard.systems.space.model.exchange import Attacker, Defender, Exchange, Shoot, Situation
from rangecard.systems.space.model.notation import MOVES, metres_a_second
from rangecard.systems.space.model.settings import Rules
from rangecard.systems.space.model.ship import UNARMED, Ship, ShipInFight, ShipOrder, State
from rangecard.systems.space.rules.damage import top_speed
from rangecard.systems.turns import Engagement, Plan, Strike

FLIES = say("flies", "{move} at {speed}")
HELD_TO_TOP_SPEED = say("held_to_top_speed", "the ordered {ordered} is held to its top speed")
FIRES_TWICE = say("fires_twice", "{weapon} can fire only once a round.")


def plan(fighter: ShipInFight, order: ShipOrder, rules: Rules) -> Plan[State]:
    ship, state = fighter.unit, fighter.state
    top = top_speed(ship.top_speed, state.hull, ship.hull, rules)
    # A ship that was never given an order keeps its speed.
    unstated = top if order.model_fields_set else state.speed
    wanted = floor(order.speed.per_second.metres) if order.speed else unstated
    speed = min(top, wanted)
    remarks = [FLIES(move=MOVES[order.move], speed=metres_a_second(speed))]
    if order.speed and wanted > top:
        remarks.append(HELD_TO_TOP_SPEED(ordered=order.speed))
    return Plan(
        state=certain(state.but(speed=speed, move=order.move)),
        strikes=tuple(_strikes(ship, order)),
        allowance=speed * rules.play.round_seconds,
        remarks=tuple(remarks),
    )


def exchange(engagement: Engagement[Ship, State]) -> Exchange:
    ship, state = engagement.shooter.unit, engagement.shooter.state
    enemy, its_state = engagement.target.unit, engagement.target.state
    return Exchange(
        Attacker(ship.skill, ship.bonus, ship.class_, metres_a_second(state.speed), state.move),
        Shoot(ship.weapon[engagement.strike.detail], engagement.order.bonus),
        Defender(
            class_=enemy.class_,
            speed=metres_a_second(its_state.speed),
            move=its_state.move,
            shield=its_state.shield,
            hull=its_state.hull,
            full_hull=None if its_state.hull is None else max(enemy.hull, its_state.hull),
            top_speed=enemy.top_speed,
        ),
        Situation(Length(engagement.between.straight, "m"), its_state.terrain or engagement.scene.terrain),
    )


def _strikes(ship: Ship, order: ShipOrder) -> Iterator[Strike]:
    """With no weapon named, they all fire. A strike's detail and slot give its weapon's place on the ship."""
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
