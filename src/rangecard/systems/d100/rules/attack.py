"""A whole attack in its order: the roll, a jam, the hits and where they land, the dodge, damage, injury and death."""

from typing import NamedTuple

from rangecard.core import limits
from rangecard.core.modifiers import Sum
from rangecard.dice import Candidate, Chance, certain, dice, shared, sum_of, swap_lowest
from rangecard.systems.d100 import say
from rangecard.systems.d100.model.exchange import AIMED_AT, Body, Exchange, Place
from rangecard.systems.d100.model.names import WAYS
from rangecard.systems.d100.model.outcome import NOTHING, UNHARMED, Burst, Landing, Outcome, Stray, after_note
from rangecard.systems.d100.model.settings import Rules
from rangecard.systems.d100.model.weapon import Firing, Hit
from rangecard.systems.d100.rules import (
    area,
    bystanders,
    critical_damage,
    damage,
    defence,
    hit_location,
    injury,
    to_hit,
)
from rangecard.systems.d100.rules.conditions import pinning_test
from rangecard.systems.d100.rules.ranged import Declaration, declare
from rangecard.systems.d100.rules.tests import Roll, degrees_of
from rangecard.systems.notes import Notes

BACKFIRE = say("backfire", "overheating")
ON_TARGET = say("on_target", "who is hit (1 is the target)")
STRAY = say("stray", "stray hit")
WHICH_OTHER = say("which_other", "which of the others")
LANDS = say("lands", "It lands {metres} m from the target, {direction}.")


class Shooting(NamedTuple):
    """All that an attack depends on once its roll is made."""

    firing: Firing
    hit: Hit
    later_limbs: str
    dodge: defence.DodgeTest | None
    protection: injury.Protection
    cone: area.Cone | None
    others: tuple[bystanders.Nearby, ...]
    suppression: area.Suppression | None
    skill_bonus: int
    """The metres by which the attacker's skill brings indirect fire closer."""

    @property
    def crowd(self) -> int:
        return self.suppression.crowd if self.suppression else 0


class Resolution(NamedTuple):
    declared: Declaration
    target_number: Sum
    test: to_hit.AttackTest | None
    """`None` for a spray, which has no roll to hit."""
    shooting: Shooting
    conditions: frozenset[str]
    """Those that it can leave the defender in, with the figures that are known."""
    outcome: Chance[Outcome]


def resolve(exchange: Exchange, rules: Rules, notes: Notes) -> Resolution:
    """Sets each step up, and so gathers the remarks and readings in `notes`. No die is thrown yet."""
    attacker, shoot, defender, answer, situation = exchange
    declared = declare(attacker, shoot, situation, rules, notes)
    firing, total = declared.firing, to_hit.target_number(exchange, declared, rules, notes)
    test = None if firing.spray else to_hit.attack_test(exchange, total.whole, firing, rules, notes)
    hit = damage.hit_of(exchange, declared, rules, notes)

    most_hits = firing.hits(max(1, degrees_of(1, total.whole, rules, attacker.unnatural_skill)) + 1)
    if hit.harmful:
        limits.DAMAGING_HITS.check(most_hits)
    order_matters = firing.can_hit_twice and hit.harmful
    shooting = Shooting(
        firing,
        hit,
        hit_location.side_of_later_limbs(defender, firing.can_hit_twice, rules, notes),
        defence.dodge_test(defender, answer, rules, notes, of_an_area=hit.covers_an_area, order_matters=order_matters),
        injury.protection_of(defender, hit, rules, notes, most_hits=1 if firing.spray else most_hits),
        area.spray_cone(declared, rules),
        bystanders.others_of(situation.bystanders, hit, rules, notes),
        area.suppression_of(exchange, firing, rules, notes),
        skill_bonus=attacker.ballistic_skill // 10 + attacker.unnatural_skill if firing.indirect else 0,
    )
    conditions = {id for trait in declared.traits for id in trait.conditions(hit, defender.body, notes)}
    if shooting.suppression and defender.body.willpower is not None:
        conditions.add("pinned")
    return Resolution(declared, total, test, shooting, frozenset(conditions), _outcome(test, shooting, rules))


@shared
def _outcome(test: to_hit.AttackTest | None, shooting: Shooting, rules: Rules) -> Chance[Outcome]:
    hit = shooting.hit
    if test:
        outcome = to_hit.attack_roll(test, rules).then(lambda roll: _after_roll(roll, shooting, rules))
    else:
        outcome = _sprayed(shooting, rules)
    outcome = outcome.note(lambda rolled: critical_damage.fury_told(rolled, hit.type, rules))
    if hit.harmful:
        outcome = critical_damage.with_critical_damage(outcome, shooting.protection, hit.type, rules)
    return bystanders.with_others_dodges(outcome, shooting.others, rules)


def _fired(firing: Firing) -> Outcome:
    """What the attack costs the attacker, hit or miss."""
    return Outcome(rounds=firing.rounds, recharges=firing.recharges, leaves_hand=firing.thrown)


@shared
def _after_roll(roll: Roll, shooting: Shooting, rules: Rules) -> Chance[Outcome]:
    firing, suppression = shooting.firing, shooting.suppression
    start = _fired(firing) + Outcome(fate=roll.fate, direct=roll.degrees > 0, degrees=roll.degrees)
    if roll.mishap == "jam":
        return certain(start + Outcome(jam=True))
    if roll.mishap == "overheat":
        return _overheated(shooting, rules).map(start.__add__)

    hits = firing.hits(roll.degrees)
    parts = [(_shared_out if hits and shooting.crowd else _landed)(roll, hits, shooting, rules)]
    if firing.smoke:
        parts.append(area.smoke(rules))
    if suppression:
        parts.append(pinning_test(shooting.protection.body.willpower, suppression.pinning, rules))
    return sum_of(parts, start)


def _overheated(shooting: Shooting, rules: Rules) -> Chance[Outcome]:
    """The attacker drops the weapon, or holds on and takes its damage."""
    if not shooting.firing.held_when_hot:
        return certain(Outcome(overheat=True, leaves_hand=True))
    burn = damage.damage_roll(damage.at_degrees(shooting.hit, 0, rules)).at(BACKFIRE)
    return burn.map(lambda roll: Outcome(overheat=True, backfire=max(0, roll.total)))


def _sprayed(shooting: Shooting, rules: Rules) -> Chance[Outcome]:
    caught = area.caught_in_spray(shooting.protection.body.agility, rules)
    outcome = caught.then(lambda caught: _struck("body" if caught else None, 1, 0, AIMED_AT, shooting, rules))
    return sum_of([outcome], _fired(shooting.firing))


def _shared_out(roll: Roll, hits: int, shooting: Shooting, rules: Rules) -> Chance[Outcome]:
    """Each hit of suppressing fire falls on someone in the arc, at random."""
    hit, crowd = damage.at_degrees(shooting.hit, roll.degrees, rules), shooting.crowd
    which = dice(1, crowd, WHICH_OTHER) if crowd > 1 else certain(1)
    stray = which.map(lambda whom: Outcome(others_hit=1, strays=(Stray(whom, hit),)))

    def split(own: int) -> Chance[Outcome]:
        on_defender = _landed(roll, own, shooting, rules) if own else NOTHING
        return sum_of([on_defender, stray.times(hits - own, STRAY, start=UNHARMED)], UNHARMED)

    return dice(1, crowd + 1, ON_TARGET).map(lambda face: int(face == 1)).times(hits).then(split)


def _landed(roll: Roll, hits: int, shooting: Shooting, rules: Rules) -> Chance[Outcome]:
    """A direct hit strikes the defender. A grenade or a blast that misses, and all indirect fire, scatters."""
    firing = shooting.firing

    def came_down(landing: Landing | None) -> Chance[Outcome]:
        if landing is None:
            return _struck(roll.location, hits, roll.degrees, AIMED_AT, shooting, rules)
        told = LANDS(metres=landing.metres, direction=WAYS(landing.direction))
        outcome = _scattered(landing.place, max(1, hits), roll.degrees, shooting, rules)
        return after_note(told, sum_of([outcome], Outcome(landing=(landing,))))

    if hits and firing.indirect is None:
        return came_down(None)
    return area.scatter(firing, hits > 0, shooting.skill_bonus, rules).then(came_down) if firing.scatters else NOTHING


def _scattered(centre: Place, hits: int, degrees: int, shooting: Shooting, rules: Rules) -> Chance[Outcome]:
    if (blast := area.area_of(shooting.firing, None, centre)) is None:
        return NOTHING
    if not blast.covers(AIMED_AT):
        return _struck(None, hits, degrees, centre, shooting, rules)
    location = hit_location.any_location(rules) if shooting.hit.harmful else certain("body")
    return location.then(lambda first: _struck(first, hits, degrees, centre, shooting, rules))


def _struck(
    first: str | None, hits: int, degrees: int, centre: Place, shooting: Shooting, rules: Rules
) -> Chance[Outcome]:
    """The locations, the dodge and the damage. `first` is the first location, or `None` if the defender is clear."""
    hit, test = damage.at_degrees(shooting.hit, degrees, rules), shooting.dodge
    locations = hit_location.locations_from(first, hits, shooting.later_limbs, rules) if first else ()
    covered = area.area_of(shooting.firing, shooting.cone, centre)
    caught = bystanders.caught_in(covered, shooting.others) if covered else ()
    told = [hit_location.locations_told(locations)] if locations and hit.has_location else []
    if locations and test and covered and not test.can_leave(covered.way_out(AIMED_AT)):
        test, told = None, [*told, defence.NO_WAY_OUT()]

    def after_dodge(dodged: defence.Dodged) -> Chance[Outcome]:
        first_go = test and test.removes_first
        kept = locations[dodged.removed :] if first_go else locations[: len(locations) - dodged.removed]
        start = Outcome(struck=len(locations)) + hit_location.hits_on(kept) + dodged.cost
        # An area's damage is rolled even for a hit that the defender is clear of.
        places = (*kept, *[None] * (hits - len(kept))) if covered else kept
        return sum_of([_damage(hit, places, degrees, shooting.protection, caught, rules)], start)

    if test and locations:
        outcome = defence.dodge(test, len(locations), rules).then(after_dodge)
    else:
        outcome = after_dodge(defence.Dodged())
    return after_note(told, outcome) if told else outcome


def _damage(
    hit: Hit,
    locations: tuple[str | None, ...],
    degrees: int,
    protection: injury.Protection,
    caught: tuple[bystanders.Caught, ...],
    rules: Rules,
) -> Chance[Outcome]:
    """Every hit's dice, the one die swap, and then what each hit does."""
    if not (hit.harmful or hit.effects or caught):
        return NOTHING
    # Accurate dice belong to the attack, and go with its first hit.
    later = hit._replace(extra_dice=0) if hit.extra_dice else hit
    armours = (injury.armour_at(location, protection, hit) if location else None for location in locations)
    hits = (_hit(later if place else hit, it, protection.body, caught, rules) for place, it in enumerate(armours))
    return _with_die_swap(tuple(hits), min(degrees, hit.most) if hit.die_swap else 0)


@shared
def _with_die_swap(hits: tuple[Candidate[Outcome], ...], degrees: int) -> Chance[Outcome]:
    return swap_lowest(hits, degrees, UNHARMED)


@shared
def _hit(
    hit: Hit, armour: injury.Armour | None, body: Body, caught: tuple[bystanders.Caught, ...], rules: Rules
) -> Candidate[Outcome]:
    """One damage roll, against the defender's `armour` unless it is clear, and against any others who are caught."""

    def result(drawn: damage.DamageRoll, replacement: int | None) -> Chance[Outcome]:
        roll = damage.swapped(drawn, replacement, hit, rules)
        outcome = injury.injured(hit, roll.total, roll.fury, armour, body, rules) if armour else NOTHING
        if hit.covers_an_area:
            burst = Burst(hit, roll.total, roll.fury)
            parts = [outcome, bystanders.hits_on_others(burst, caught, rules)] if caught else [outcome]
            outcome = sum_of(parts, Outcome(jam=roll.jam, bursts=(burst,)))
        if replacement is None:
            return outcome
        return after_note(damage.SWAPPED(face=drawn.lowest, degrees=replacement), outcome)

    return Candidate(damage.damage_roll(hit), lambda drawn: drawn.lowest, result)
