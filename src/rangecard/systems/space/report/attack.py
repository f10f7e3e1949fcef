"""A volley as an `Attack`: the questions worth asking of it, and what a rolled outcome means."""

from collections.abc import Iterator

from rangecard.systems import phrases
from rangecard.systems.attack import Amount, Attack, Fact, Question
from rangecard.systems.notes import Notes
from rangecard.systems.space import say
from rangecard.systems.space.model.exchange import Defender, Exchange
from rangecard.systems.space.model.notation import metres_a_second
from rangecard.systems.space.model.settings import Rules
from rangecard.systems.space.rules.attack import volley
from rangecard.systems.space.rules.damage import Outcome, top_speed

SHIELD = say("shield", "Shield")
HULL = say("hull", "Hull")
TOP_SPEED = say("top_speed", "Top speed")
SHIELD_DOWN = say("shield_down", "Shield down")
HULL_DAMAGED = say("hull_damaged", "Hull damaged")
DESTROYED = say("destroyed", "Destroyed")


def attack_of(exchange: Exchange, rules: Rules) -> Attack:
    notes = Notes(rules)
    total, needs, outcome, forbidden = volley(exchange, rules, notes)
    defender, does_damage = exchange.defender, exchange.action.weapon.does_damage
    hits, damage = Amount("hits", phrases.HITS, "hits"), Amount("damage", phrases.DAMAGE, "injury")
    attack = Attack(
        sum=total,
        to_roll=(phrases.ROLL_OVER if needs.or_more else phrases.ROLL_UNDER)(dice="1d100", target=needs.number),
        outcome=outcome,
        questions=tuple(_questions(defender, does_damage)),
        amounts=(hits, damage) if does_damage else (hits,),
        result=lambda rolled: list(_facts(rolled, defender, does_damage, rules)),
        remarks=notes.remarks,
        readings=notes.readings,
        bcdice=f"1D100{'>=' if needs.or_more else '<='}{needs.number}",
        bcdice_omits=(forbidden,) if forbidden else (),
    )
    return attack.forbid(forbidden) if forbidden else attack


def _questions(defender: Defender, does_damage: bool) -> Iterator[Question]:
    yield Question("hit", phrases.CHANCE_TO_HIT, "hits")
    yield Question("lands", phrases.CHANCE_TO_LAND, "hits", shown=False)
    if does_damage and defender.shield:
        yield Question("shield_down", SHIELD_DOWN, "shield_down")
        yield Question("hull_damaged", HULL_DAMAGED, "hull_lost")
    if does_damage and defender.hull is not None:
        yield Question("destroyed", DESTROYED, "destroyed")


def _facts(outcome: Outcome, defender: Defender, does_damage: bool, rules: Rules) -> Iterator[Fact]:
    yield Fact("hits", phrases.HITS, outcome.hits)
    yield Fact("damage", phrases.DAMAGE, outcome.injury if does_damage else None, shown=does_damage)
    if defender.shield is not None:
        yield Fact("shield", SHIELD, defender.shield - outcome.shield_lost)
    if defender.hull is not None:
        hull = defender.hull - outcome.hull_lost
        yield Fact("hull", HULL, hull)
        if defender.top_speed:
            speed = top_speed(defender.top_speed, hull, defender.full_hull or max(1, defender.hull), rules)
            yield Fact("top_speed", TOP_SPEED, speed, metres_a_second(speed))
        yield Fact("destroyed", DESTROYED, hull == 0, shown=hull == 0)
