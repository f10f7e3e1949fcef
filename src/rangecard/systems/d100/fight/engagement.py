"""Makes the exchange that the rules take from two characters as they stand, and places those around them."""

import math

from rangecard.core.measures import Length
from rangecard.systems import turns
from rangecard.systems.d100.model.carried import attacker_with, carried_by, shoot_with
from rangecard.systems.d100.model.character import Character
from rangecard.systems.d100.model.exchange import Bystander, Defence, Defender, Exchange, Place, Shoot, Situation
from rangecard.systems.d100.model.names import FATES
from rangecard.systems.d100.model.order import TurnOrder
from rangecard.systems.d100.model.settings import Rules
from rangecard.systems.d100.model.state import InFight, State, armour_of
from rangecard.systems.d100.rules.area import suppressed_arc
from rangecard.systems.d100.rules.ranged import declare
from rangecard.systems.d100.rules.skills import dodge_of
from rangecard.systems.notes import Notes

Engagement = turns.Engagement[Character, State]

_MOST_ROUNDS = 100_000
"""The most that a flat shot can be given."""


def exchange_in(engagement: Engagement, rules: Rules) -> Exchange:
    unit, mine, theirs = engagement.shooter.unit, engagement.shooter.state, engagement.target.state
    order: TurnOrder = engagement.order
    carried = next(it for it in carried_by(unit) if it.name == engagement.strike.detail)
    shoot = as_ordered(shoot_with(unit, carried, rules), order)._replace(aim=mine.aim)
    if carried.weapon and carried.name in mine.ammo:
        shoot = shoot._replace(weapon=shoot.weapon._replace(ammo=min(mine.ammo[carried.name], _MOST_ROUNDS)))

    attacker = attacker_with(unit, carried)
    unbraced = shoot.weapon.class_ == "heavy" and not mine.braced
    if hindrances := _holding({"pinned": mine.pinned, "unbraced": unbraced, "off_hand": order.off_hand}):
        attacker = attacker._replace(conditions=attacker.conditions + hindrances)

    metres = engagement.between.straight
    engaged = mine.in_melee and theirs.in_melee and metres <= rules.range.point_blank
    light = engagement.scene.light + (("smoke",) if mine.smoke or theirs.smoke else ())
    situation = Situation(Length(metres, "m"), light, engaged)
    if shoot.suppresses:
        arc = suppressed_arc(shoot, declare(attacker, shoot, situation, rules, Notes(rules)), rules)
        situation = situation._replace(crowd=sum(arc.covers(place_of(it, engagement)) for it in engagement.others()))
    defender, defence = defending(engagement.target, engagement.defence, rules, engaged=engaged)
    return Exchange(attacker, shoot, defender, defence, situation)


def as_ordered(shoot: Shoot, order: TurnOrder) -> Shoot:
    """The attack with the order's choices, but for its aim, which takes an action of its own."""
    return Shoot(
        shoot.weapon,
        mode=order.mode or shoot.mode,
        called=order.location,
        maximal=order.maximal,
        indirect=order.indirect,
        fate=order.fate if order.fate in FATES else None,
        bonuses=shoot.bonuses + order.bonus,
    )


def defending(fighter: InFight, answer: str | None, rules: Rules, *, engaged: bool = False) -> tuple[Defender, Defence]:
    """A character as an attack finds it. `answer` is one of `order.DEFENCES`."""
    unit, state = fighter.unit, fighter.state
    reacts = state.can_react and answer != "none"
    conditions = {
        "unaware": state.unaware,
        "stunned": state.stunned > 0,
        "prone": state.prone,
        "running": state.running,
        "in_melee": state.in_melee and not engaged,
        "helpless": state.is_helpless,
    }
    defender = unit.as_defender()._replace(
        conditions=_holding(conditions),
        armour=armour_of(fighter),
        cover=state.cover,
        covered=state.covered,
        damage_taken=state.damage or 0,  # The players' copy of a fight holds None for a secret.
        spends_fate=reacts and answer == "fate" and bool(state.fate),
    )
    return defender, dodge_of(unit, rules) if reacts else None


def place_of(other: turns.Bystander, engagement: Engagement) -> Place:
    """From the three sides of the triangle that it makes with the attacker and the defender."""
    range = engagement.between.straight
    near, far = float(other.from_target.straight), float(other.from_shooter.straight)
    beyond = (far**2 - near**2 - range**2) / (2 * range) if range else near
    beyond = max(-near, min(beyond, near))  # Ranges that are kept with no map need not make a triangle.
    right = math.sqrt(near**2 - beyond**2) * (-1 if other.on_the_left else 1)
    return Place(beyond, right, other.from_shooter.straight, other.fighter.unit is engagement.shooter.unit)


def bystander_of(other: turns.Bystander, engagement: Engagement, rules: Rules) -> Bystander:
    defender, defence = defending(other.fighter, other.defence, rules)
    if defender.body.toughness_bonus is None:  # Stored fights count no Unnatural Toughness here without a Toughness.
        defender = defender._replace(body=defender.body._replace(toughness_bonus=0))
    return Bystander(place_of(other, engagement), defender, defence)


def _holding(conditions: dict[str, bool]) -> tuple[str, ...]:
    return tuple([id for id, holds in conditions.items() if holds])
