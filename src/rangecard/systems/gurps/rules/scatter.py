"""Scatter: where an explosive that misses comes down, and what it does to its target from there."""

from math import ceil, cos, radians, sin
from typing import NamedTuple

from rangecard.core.measures import Length
from rangecard.dice import Chance, dice, shared, sum_of
from rangecard.systems.gurps import say
from rangecard.systems.gurps.model.exchange import Shooting, Spot
from rangecard.systems.gurps.model.outcome import Outcome
from rangecard.systems.gurps.model.settings import Rules
from rangecard.systems.gurps.rules.defence import DefenceRoll, defence_rolls
from rangecard.systems.gurps.rules.defence_roll import Defended, hits_defended
from rangecard.systems.gurps.rules.explosions import radius_of
from rangecard.systems.gurps.rules.hit_location import mark_named
from rangecard.systems.gurps.rules.hits import Hit, hits_of, one_hit
from rangecard.systems.gurps.rules.size_table import yards
from rangecard.systems.gurps.rules.success import ROLLS
from rangecard.systems.gurps.rules.to_hit import Scored, ToHit
from rangecard.systems.notes import Notes

SCATTER = say("scatter", "scatter")
DIRECTION = say("scatter_direction", "direction")
LANDS = say("scatter_lands", "It lands {yards} yd off, {degrees}° clockwise from straight on.")
NOT_FOLLOWED = say("scatter_not_followed", "Where a miss lands is rolled, but its blast on the target is not counted.")

_DEGREES_A_PIP = 60


class Scatter(NamedTuple):
    most: int
    """In yards."""
    squared: bool
    explodes: bool
    near: tuple[Hit, ...]
    """What reaches the defender from 1 yard, 2 yards and so on."""
    dive: tuple[DefenceRoll, ...]


def scatter_of(exchange: Shooting, aimed: ToHit, rules: Rules, notes: Notes) -> Scatter:
    shoot, airborne = exchange.action, exchange.defender.airborne
    most = max(1, ceil(yards(exchange.situation.range, rules) / 2))
    radius = min(most, radius_of(exchange, rules), ROLLS[-1] ** (1 + airborne))
    if isinstance(shoot.at, Spot) and shoot.at.from_defender.amount:
        notes.remark(NOT_FOLLOWED())
        radius = 0
    elif isinstance(shoot.at, Spot) and shoot.at.is_empty:
        radius = 0
    aimed, quiet = aimed._replace(mark=mark_named("torso", aimed.exposure.body)), Notes(rules)
    blasts = [exchange._replace(action=shoot._replace(at=Spot(Length(it + 1, "yd")))) for it in range(radius)]
    near = tuple(hits_of(blast, aimed, rules, quiet).each for blast in blasts)
    dive = defence_rolls(blasts[0], 1, rules, quiet) if blasts else ()
    return Scatter(most, airborne, shoot.weapon.is_explosive, near, dive)


@shared
def scattered(scatter: Scatter, margin: int, rules: Rules, *, dodged: bool) -> Chance[Outcome]:
    """It lands as many yards off as the attack was missed or dodged by. One who has dodged cannot dive as well."""
    distance = min(scatter.most, max(1, margin**2 if scatter.squared and not dodged else margin))
    direction = dice(1, 6, DIRECTION).note(lambda pip: LANDS(yards=distance, degrees=(pip - 1) * _DEGREES_A_PIP))
    parts = [direction.map(lambda pip: Outcome(scatter=distance, bearing=pip, explosions=int(scatter.explodes)))]
    if distance <= len(scatter.near):
        blast = one_hit(scatter.near[distance - 1], None, False, rules)

        def caught(dived: Defended) -> Chance[Outcome]:
            return sum_of([blast] * dived.left.hits, dived.effort)

        parts.append(hits_defended(Scored(1), () if dodged else scatter.dive, rules).then(caught))
    return sum_of(parts, Outcome()).at(SCATTER).due(Outcome(scatter=distance))


def landing_place(outcome: Outcome) -> tuple[float, float]:
    """How far beyond the target it came down, and how far to the right."""
    angle = radians((outcome.bearing - 1) * _DEGREES_A_PIP)
    return outcome.scatter * cos(angle), outcome.scatter * sin(angle)
