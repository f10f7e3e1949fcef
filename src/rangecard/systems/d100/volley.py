"""The whole attack in its order: the roll, a jam, the hits and where they land, the dodge, then each hit's damage."""

from fractions import Fraction
from typing import Any, NamedTuple

from rangecard.core.numerals import Exact
from rangecard.dice import Candidate, Chance, certain, dice, shared, sum_of, swap_lowest
from rangecard.systems.d100 import say
from rangecard.systems.d100.bystanders import HITS_AT, Caught, in_the_spray, others_caught, pinning
from rangecard.systems.d100.criticals import fury_told, with_criticals
from rangecard.systems.d100.damage import SWAPPED, DamageRoll, after_note, damage_roll, swapped, wounded
from rangecard.systems.d100.hits import AttackRoll, Dodge, any_location, dodged, locations_from
from rangecard.systems.d100.names import LOCATIONS
from rangecard.systems.d100.places import AT_THE_TARGET, WAYS, Landing, Offset, way_out_of_cone
from rangecard.systems.d100.records import NOTHING, UNHARMED, Blow, Body, Burst, Firing, Harm, Spot, Stray, Victim
from rangecard.systems.d100.rules import Rules

SCATTER = say("scatter", "scatter")
DIRECTION = say("direction", "direction")
SMOKE = say("smoke_rounds", "rounds of smoke")
BACKFIRE = say("backfire", "overheating")
ON_TARGET = say("on_target", "who is hit (1 is the target)")
STRAY = say("stray", "stray hit")
WHICH_OTHER = say("which_other", "which of the others")
LANDS = say("lands", "It lands {metres} m from the target, {direction}.")
NO_WAY_OUT = say("no_way_out", "A half move would not get the target out of the area, so it cannot dodge.")


class Cone(NamedTuple):
    range: Exact
    reach: Fraction | None


class Volley(NamedTuple):
    """Everything that the attack depends on once it is rolled."""

    firing: Firing
    blow: Blow
    victim: Victim
    dodge: Dodge | None = None
    half_move: int | None = None
    others: tuple[tuple[Offset, Victim], ...] = ()
    cone: Cone | None = None
    skill_bonus: int = 0
    """The shooter's, for indirect fire."""
    crowd: int = 0
    pinning: tuple[int | None, int] | None = None
    """For suppressing fire: the target's Willpower, and the modifier."""

    @property
    def rules(self) -> Rules:
        return self.blow.rules


@shared
def outcome(roll: Chance[AttackRoll] | None, most_degrees: int, volley: Volley) -> Chance[Harm]:
    """`roll` is `None` for a spray."""
    harm = roll.then(lambda rolled: _after(rolled, volley)) if roll else _sprayed(volley)
    blow, victim = volley.blow, volley.victim
    harm = harm.note(lambda record: fury_told(record, blow.type, blow.rules))
    return with_criticals(harm, victim, blow.type, blow.rules) if _can_be_critical(volley, most_degrees) else harm


def _can_be_critical(volley: Volley, most_degrees: int) -> bool:
    """Whether the most that the attack can do passes the target's Wounds. If not, there are no states to follow."""
    blow, victim, rules = volley.blow, volley.victim, volley.rules
    if victim.wounds_left is None or not blow.harmful:
        return False
    dice_most = (blow.dice + rules.qualities.accurate.most_dice) * max(blow.sides, blow.least, 10)
    one_hit = dice_most + max(0, blow.bonus) + max(victim.armour.values(), default=0) + 10 + rules.damage.fury_least
    return one_hit * volley.firing.hits(most_degrees) + most_degrees > victim.wounds_left


@shared
def _after(roll: AttackRoll, volley: Volley) -> Chance[Harm]:
    firing, rules = volley.firing, volley.rules
    if roll.result == "jam":
        return certain(Harm(rounds=firing.rounds, fate=roll.fate, jam=True))
    if roll.result == "overheat":
        held = rules.readings.overheat == "hold"
        burn = damage_roll(volley.blow.at(0)).map(lambda own: max(0, own.total)).at(BACKFIRE) if held else certain(0)
        return burn.map(lambda damage: Harm(rounds=firing.rounds, fate=roll.fate, overheat=True, backfire=damage))
    start = Harm(rounds=firing.rounds, fate=roll.fate, direct=roll.result == "hit", degrees=roll.degrees)
    parts = [_shared_out(roll, volley)]
    if firing.smoke:
        parts.append(_smoke(rules))
    if volley.pinning:
        parts.append(pinning(*volley.pinning, rules))
    return sum_of(parts, start)


def _shared_out(roll: AttackRoll, volley: Volley) -> Chance[Harm]:
    """Suppressing fire falls at random on those in the arc."""
    hits = volley.firing.hits(roll.degrees) if roll.result == "hit" else 0
    if not (hits and volley.crowd):
        return _landed(roll, hits, volley)
    blow = volley.blow.at(roll.degrees)
    which = dice(1, volley.crowd, WHICH_OTHER) if volley.crowd > 1 else certain(1)
    stray = which.map(lambda whom: Harm(others_hit=1, strays=(Stray(whom, blow),)))

    def split(own: int) -> Chance[Harm]:
        on_target = _landed(roll, own, volley) if own else NOTHING
        return sum_of([on_target, stray.times(hits - own, STRAY, start=UNHARMED)], UNHARMED)

    return dice(1, volley.crowd + 1, ON_TARGET).map(lambda face: int(face == 1)).times(hits).then(split)


def _landed(roll: AttackRoll, hits: int, volley: Volley) -> Chance[Harm]:
    firing, rules = volley.firing, volley.rules
    if hits and firing.indirect is None:
        return _struck(locations_from(roll.location, hits, rules), hits, roll.degrees, AT_THE_TARGET, volley)
    if not firing.scatters:
        return NOTHING
    if hits:
        distance = dice(1, 10, SCATTER).map(lambda face: max(0, face - volley.skill_bonus))
    else:
        distance = dice(firing.indirect, 10, SCATTER) if firing.indirect else dice(1, rules.damage.scatter_die, SCATTER)

    def off_by(metres: int) -> Chance[Harm]:
        if not metres:
            return _struck(locations_from(roll.location, hits, rules), hits, roll.degrees, AT_THE_TARGET, volley)
        direction = dice(1, len(rules.directions), DIRECTION).map(lambda face: rules.directions[face - 1])
        return direction.then(lambda way: _scattered(Landing(metres, way), max(1, hits), roll.degrees, volley))

    return distance.then(off_by)


def _scattered(landing: Landing, bursts: int, degrees: int, volley: Volley) -> Chance[Harm]:
    radius, rules, centre = volley.firing.radius, volley.rules, landing.offset
    if radius is None:
        harm = NOTHING
    elif landing.metres > radius:
        harm = _struck((), bursts, degrees, centre, volley)
    else:
        first = any_location(rules) if volley.blow.harmful else certain("body")
        harm = first.then(lambda at: _struck(locations_from(at, bursts, rules), bursts, degrees, centre, volley))
    told = LANDS(metres=landing.metres, direction=WAYS(landing.direction))
    return after_note(told, sum_of([harm], Harm(landing=(landing,))))


def _sprayed(volley: Volley) -> Chance[Harm]:
    caught = in_the_spray(volley.victim.body.agility, volley.rules)
    harm = caught.then(lambda hit: _struck(("body",) * hit, 1, 0, AT_THE_TARGET, volley))
    return sum_of([harm], Harm(rounds=volley.firing.rounds))


def _struck(locations: tuple[str, ...], bursts: int, degrees: int, centre: Offset, volley: Volley) -> Chance[Harm]:
    """`bursts` is how many damage rolls an area attack makes, whether or not the target is in the area."""
    others = _in_area(centre, volley)

    def after_dodge(removed: int, fate: bool, reacted: bool) -> Chance[Harm]:
        count = len(locations)
        kept = locations[: count - removed] if volley.rules.readings.dodge_removes == "last" else locations[removed:]
        places: dict[str, Any] = dict.fromkeys(kept, True)
        start = Harm(struck=count, hits=len(kept), locations=kept, reacted=reacted, target_fate=fate, **places)
        return sum_of([_damage(kept, bursts, degrees, others, volley)], start)

    if not locations:
        return after_dodge(0, False, False)
    if volley.dodge is None:
        harm = after_dodge(0, False, False)
    elif _can_leave(centre, volley):
        harm = dodged(volley.dodge, len(locations), volley.rules).then(lambda result: after_dodge(*result, True))
    else:
        harm = after_note(NO_WAY_OUT(), after_dodge(0, False, False))
    if volley.firing.covers_an_area and not volley.blow.harmful:
        return harm
    return after_note(HITS_AT(count=len(locations), locations=tuple(map(LOCATIONS, locations))), harm)


def _can_leave(centre: Offset, volley: Volley) -> bool:
    if volley.half_move is None:
        return True
    if volley.cone:
        return volley.half_move >= way_out_of_cone(*volley.cone, volley.rules.qualities.spray.arc)
    radius = volley.firing.radius
    return radius is None or volley.half_move >= radius - centre.metres_from(AT_THE_TARGET)


def in_area(place: Offset, centre: Offset, firing: Firing, cone: Cone | None, rules: Rules) -> bool:
    if cone:
        return place.in_cone(*cone, rules.qualities.spray.arc)
    return firing.radius is not None and place.metres_from(centre) <= firing.radius


def _in_area(centre: Offset, volley: Volley) -> Caught | None:
    if not volley.firing.covers_an_area:
        return None
    return tuple(
        (number, victim)
        for number, (place, victim) in enumerate(volley.others, 1)
        if in_area(place, centre, volley.firing, volley.cone, volley.rules)
    )


def _damage(
    locations: tuple[str, ...], bursts: int, degrees: int, others: Caught | None, volley: Volley
) -> Chance[Harm]:
    blow, victim = volley.blow.at(degrees), volley.victim
    if not (blow.harmful or blow.effects or others):
        return NOTHING
    spots: list[Spot | None] = [victim.spot(location, blow) for location in locations]
    if others is not None:
        spots += [None] * (bursts - len(spots))
    # Accurate dice belong to the attack, and go with its first hit.
    later = blow._replace(extra_dice=0) if blow.extra_dice else blow
    hits = tuple(_hit(later if place else blow, spot, victim.body, others) for place, spot in enumerate(spots))
    return _with_swap(hits, min(degrees, blow.most) if volley.rules.readings.die_swap else 0)


@shared
def _with_swap(hits: tuple[Candidate[Harm], ...], replacement: int) -> Chance[Harm]:
    return swap_lowest(hits, replacement, UNHARMED)


@shared
def _hit(blow: Blow, spot: Spot | None, body: Body, others: Caught | None) -> Candidate[Harm]:
    """`spot` is `None` if it misses the target, and `others` if it covers no area."""

    def result(drawn: DamageRoll, replacement: int | None) -> Chance[Harm]:
        roll = swapped(drawn, replacement, blow)
        harm = wounded(blow, roll.total, roll.fury, spot, body) if spot else NOTHING
        if others is not None:
            burst = Burst(blow, roll.total, roll.fury)
            parts = [harm, others_caught(burst, others)] if others else [harm]
            harm = sum_of(parts, Harm(jam=roll.jam, bursts=(burst,)))
        return harm if replacement is None else after_note(SWAPPED(face=drawn.lowest, degrees=replacement), harm)

    return Candidate(damage_roll(blow), lambda drawn: drawn.lowest, result)


@shared
def _smoke(rules: Rules) -> Chance[Harm]:
    return rules.qualities.smoke.rounds.chance(SMOKE).map(lambda rounds: Harm(smoke=max(0, rounds)))
