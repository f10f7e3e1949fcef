"""One attack, from the skill to the death check."""

from typing import NamedTuple

from rangecard.core import limits
from rangecard.core.errors import Malformed, located
from rangecard.dice import Chance, certain, shared
from rangecard.systems.gurps import say
from rangecard.systems.gurps.model.exchange import Exchange, Shoot, Spot
from rangecard.systems.gurps.model.outcome import UNHARMED, Outcome
from rangecard.systems.gurps.model.settings import Rules
from rangecard.systems.gurps.rules.conditions import Life, with_conditions
from rangecard.systems.gurps.rules.defence import DodgeRoll, dodge_roll, hits_dodged
from rangecard.systems.gurps.rules.hits import Hits, hits_of, landed
from rangecard.systems.gurps.rules.success import most_hits
from rangecard.systems.gurps.rules.to_hit import AttackRoll, Scored, ToHit, attack_roll, hits_scored, to_hit
from rangecard.systems.notes import Notes

NEEDS_CARRIER = say("needs_carrier", "This comes with the weapon's own damage. Give that too.")
NO_EXPLOSION = say("no_explosion", "This is for an explosion. Mark the damage with ex, as in 6dx2 cr ex.")
ONLY_IF_STRUCK = say("only_if_struck", "This is for a target that is struck, and not one at a distance from the blast.")

_NO_SHOT = certain(UNHARMED)


class Resolved(NamedTuple):
    aimed: ToHit
    roll: AttackRoll
    dodge: DodgeRoll | None
    outcome: Chance[Outcome]


def resolve(exchange: Exchange, rules: Rules, notes: Notes, *, next_turn: bool = False) -> Resolved:
    """With `next_turn`, the outcome goes on to the roll to stay conscious that starts the defender's next turn."""
    _check(exchange.action)
    aimed = to_hit(exchange, rules, notes)
    roll = attack_roll(aimed, exchange.action.weapon, rules, notes)
    dodge = dodge_roll(exchange, roll.shots, rules, notes)
    hits = hits_of(exchange, aimed, rules, notes)
    life = _life_of(exchange, hits, next_turn, rules, notes)
    # The engine meets its own limit only after it has worked out each single hit, which can take seconds.
    with located(field="damage"):
        limits.DAMAGE_DICE.check(min(roll.shots, most_hits(roll.skill, roll.recoil)) * hits.each.most_dice(rules))
    return Resolved(aimed, roll, dodge, _NO_SHOT if aimed.forbidden else _outcome(roll, dodge, hits, life, rules))


def caught_by(explosions: int, exchange: Exchange, rules: Rules) -> Chance[Outcome]:
    """What explosions at the exchange's spot do to its defender. They have gone off, so there is no attack roll."""
    notes = Notes(rules)
    hits = hits_of(exchange, to_hit(exchange, rules, notes), rules, notes)
    wounds = _defended(Scored(explosions), dodge_roll(exchange, explosions, rules, notes), hits, rules)
    life = _life_of(exchange, hits, False, rules, notes)
    return with_conditions(wounds, life, rules) if life else wounds


@shared
def _outcome(roll: AttackRoll, dodge: DodgeRoll | None, hits: Hits, life: Life | None, rules: Rules) -> Chance[Outcome]:
    """The dice in the order that they are thrown: to hit, malfunction, dodge, each hit, death checks."""
    wounds = hits_scored(roll, rules).then(lambda scored: _defended(scored, dodge, hits, rules))
    return with_conditions(wounds, life, rules) if life else wounds


@shared
def _defended(scored: Scored, dodge: DodgeRoll | None, hits: Hits, rules: Rules) -> Chance[Outcome]:
    if not scored.hits:
        return certain(Outcome(critical_miss=scored.critical, malfunction=scored.malfunction))
    return hits_dodged(scored, dodge, rules).then(lambda dodged: landed(hits, dodged, rules))


def _life_of(exchange: Exchange, hits: Hits, next_turn: bool, rules: Rules, notes: Notes) -> Life | None:
    """`None` if the damage or the defender's HP are not known."""
    hp, left, health = exchange.defender.hp, exchange.defender.hp_left, hits.each.victim.health
    if exchange.action.weapon.damage is None or hp is None or left is None:
        return None
    return Life(hp, left, health, next_turn and health is not None and notes.reading(rules.readings).next_turn_roll)


def _check(shoot: Shoot) -> None:
    weapon = shoot.weapon
    if weapon.damage is None and (weapon.follow_up or weapon.linked):
        raise Malformed(NEEDS_CARRIER, field="follow_up" if weapon.follow_up else "linked")
    if shoot.inside and not (weapon.damage and weapon.damage.explodes):
        raise Malformed(NO_EXPLOSION, field="inside")
    if isinstance(shoot.at, Spot):
        if not weapon.is_explosive:
            raise Malformed(NO_EXPLOSION, field="blast_distance")
        if shoot.inside or weapon.resist is not None:
            raise Malformed(ONLY_IF_STRUCK, field="inside" if shoot.inside else "resist")
