"""A hit that lands: where it strikes, the critical table, and all the damage that it carries."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from rangecard.core.bands import band_for
from rangecard.core.messages import Message, Phrase
from rangecard.dice import Chance, Needs, certain, dice, shared, sum_of
from rangecard.systems import phrases
from rangecard.systems.gurps import say
from rangecard.systems.gurps.aftermath import suffered, wound_from
from rangecard.systems.gurps.armour import Protection, Spot, blast_spot, cover_over, location_of, spot_on
from rangecard.systems.gurps.body import Body, Part
from rangecard.systems.gurps.damage_notation import Damage, dice_in
from rangecard.systems.gurps.harm import UNHARMED, Harm, Victim
from rangecard.systems.gurps.injury import ORDINARY, Blow, Critical, Wounding
from rangecard.systems.gurps.rules import Rules
from rangecard.systems.gurps.size_table import row_for
from rangecard.systems.gurps.success import health_roll, hits_by, most_hits, success_roll

LOCATION = say("hit_location", "location")
COVER = say("cover", "cover")
CRITICAL_TABLE = say("critical_table", "critical hit table")
FOLLOW_UP = say("follow_up", "follow-up")
LINKED = say("linked", "linked")
FRAGMENTS = say("fragments", "fragments")
FRAGMENT = say("fragment", "fragment")
RESISTANCE = say("resistance", "resistance")
STRIKES = say("strikes", "Strikes: {location}.")
STRIKES_COVER = say("strikes_cover", "It strikes the cover.")
RESISTANCE_DUE = say("resistance_due", "A roll to resist is due, at HT{modifier:+}.")
NOTHING_EXTRA = say("nothing_extra", "Nothing extra.")
DAMAGE_TIMES = say("damage_times", "Damage ×{multiplier}.")
MAXIMUM = say("maximum_damage", "Maximum damage.")
MAJOR_IF_THROUGH = say("major_if_through", "A major wound, if it penetrates.")
NUMB_LIMB = say(
    "numb_limb", "If it penetrates, the limb is useless for {seconds} less HT seconds, and at least {least}."
)
CRITICAL_DR = say.terms("critical_dr", {"half": "Half DR.", "half_up": "Half DR, rounded up.", "none": "No DR."})
EFFECTS = say.terms(
    "critical_effect",
    {
        "numb": "Double shock, if it penetrates.",
        "drop": "The target drops its weapon.",
        "eye": "It strikes an eye.",
        "off_balance": "The target loses its next turn, and may still defend.",
        "scar": "If it penetrates: deafened by crushing damage, or else scarred.",
    },
)

_NOTHING = certain(UNHARMED)
_SIDE_EFFECTS = {"drop": Harm(drops=True), "off_balance": Harm(loses_turn=True)}


class Payload(NamedTuple):
    """All that one hit brings."""

    blow: Blow | None
    follow_up: Damage | None = None
    linked: Blow | None = None
    resist: int | None = None
    from_blast: Fraction = Fraction(0)
    """In yards. At 0 the target is struck directly."""
    fragment_modifier: int = 0
    """The target's size and posture."""

    @property
    def explodes(self) -> bool:
        return any(damage.explodes or damage.fragments for _, damage in _charges(self))

    def most_dice(self, rules: Rules) -> int:
        """How many can be thrown for its damage and that of its fragments."""
        explosion = rules.explosion
        fragments = most_hits(explosion.fragment_skill + self.fragment_modifier, explosion.fragment_recoil)
        rolls = [
            roll for _, damage in _charges(self) for roll in (damage.dice, *[damage.fragments] * fragments) if roll
        ]
        return sum(term.number for roll in rolls for term in roll.terms)


class Landing(NamedTuple):
    part: Part
    behind_cover: bool = False


def blast_radius(damage: Damage, rules: Rules) -> int:
    return dice_in(damage.dice) * rules.explosion.yards_a_die if damage.explodes else 0


def fragment_radius(damage: Damage, rules: Rules) -> int:
    return dice_in(damage.fragments) * rules.explosion.fragment_yards_a_die if damage.fragments else 0


@shared
def random_landing(protection: Protection, rules: Rules) -> Chance[Landing]:
    def covered(part: Part) -> Chance[Landing]:
        if (cover := cover_over(part, protection)) != "half":
            return certain(Landing(part, cover == "full"))
        clears = rules.attack.half_cover_struck_from - 1
        return dice(1, 6, COVER, needs=Needs(clears)).map(lambda face: Landing(part, face > clears))

    def from_behind(part: Part) -> Part:
        return (protection.body.of_kind("skull") or part) if protection.from_behind and part.id == "face" else part

    part = _rolled_part(protection.body, protection.body.torso).map(from_behind)
    landing = part.note(lambda part: STRIKES(location=part.label)).then(covered)
    return landing.note(lambda landing: STRIKES_COVER() if landing.behind_cover else None)


@shared
def one_hit(
    landing: Landing | None, critical: bool, payload: Payload, protection: Protection, victim: Victim, rules: Rules
) -> Chance[Harm]:
    """A hit on a known place, or for `None` on a random one."""
    if payload.from_blast:
        direct = _blast(payload, protection, victim, rules)
    elif payload.blow is None:
        direct = _NOTHING
    elif landing:
        direct = _on_part(landing, critical, payload.blow, payload, protection, victim, rules)
    else:
        blow = payload.blow
        direct = random_landing(protection, rules).then(
            lambda landing: _on_random_part(landing, critical, blow, payload, protection, victim, rules)
        )
    more = list(_besides(payload, protection, victim, rules))
    return sum_of([direct, *more], UNHARMED) if more else direct


def _rolled_part(body: Body, otherwise: Part) -> Chance[Part]:
    part = body.roll.chance(LOCATION).map(lambda roll: body.rolled(roll))
    return part.then(
        lambda part: _rolled_part(part.table, part).at("within") if part and part.table else certain(part or otherwise)
    )


def _on_random_part(
    landing: Landing, critical: bool, blow: Blow, payload: Payload, protection: Protection, victim: Victim, rules: Rules
) -> Chance[Harm]:
    """Cover whose DR is not known stops whatever strikes it by chance."""
    if landing.behind_cover and protection.cover_dr is None:
        return _NOTHING
    return _on_part(landing, critical, blow, payload, protection, victim, rules)


def _on_part(
    landing: Landing, critical: bool, blow: Blow, payload: Payload, protection: Protection, victim: Victim, rules: Rules
) -> Chance[Harm]:
    if not critical:
        return _struck(landing, ORDINARY, blow, payload, protection, victim, rules)
    place = location_of(landing.part, rules)
    eye = None if protection.from_behind else protection.body.of_kind("eye")
    results = _critical_roll(place.head, eye is not None, rules)

    def struck(result: Critical) -> Chance[Harm]:
        where = landing._replace(part=eye) if eye and result.effect == "eye" else landing
        bearing = result if result.effect == "numb" else result._replace(effect=None)
        harm = _struck(where, bearing, blow, payload, protection, victim, rules)
        side_effect = _SIDE_EFFECTS.get(result.effect or "")
        return sum_of([harm], side_effect) if side_effect else harm

    return results.note(lambda result: list(_told_critical(result, place.capped, rules))).then(struck)


@shared
def _critical_roll(head: bool, eye_in_reach: bool, rules: Rules) -> Chance[Critical]:
    def result(roll: int) -> Critical:
        row = band_for(roll, rules.critical.head if head else rules.critical.body)
        if row.effect == "eye" and eye_in_reach:
            return Critical(effect="eye")
        return Critical(row.multiplier, row.maximum, row.dr, row.major, None if row.effect == "eye" else row.effect)

    return dice(3, 6, CRITICAL_TABLE).map(result)


def _told_critical(result: Critical, on_a_limb: bool, rules: Rules) -> Iterator[Message]:
    if result == ORDINARY:
        yield NOTHING_EXTRA()
    if result.multiplier > 1:
        yield DAMAGE_TIMES(multiplier=result.multiplier)
    if result.maximum:
        yield MAXIMUM()
    if result.dr != "full":
        yield CRITICAL_DR[result.dr]()
    if result.major:
        yield MAJOR_IF_THROUGH()
    if result.effect:
        yield EFFECTS[result.effect]()
    if result.effect == "numb" and on_a_limb:
        yield NUMB_LIMB(seconds=rules.critical.numb_seconds, least=rules.critical.least_numb_seconds)


def _struck(
    landing: Landing,
    critical: Critical,
    blow: Blow,
    payload: Payload,
    protection: Protection,
    victim: Victim,
    rules: Rules,
) -> Chance[Harm]:
    """The carrier, and what comes with it to the same place."""

    def spot(blow: Blow) -> Spot:
        return spot_on(landing.part, blow.damage.type, landing.behind_cover, protection, rules)

    if not (payload.follow_up or payload.linked):
        return _wound(blow, spot(blow), victim, critical, rules)
    carrier = Wounding(blow, spot(blow), victim, critical, rules)

    def riders(penetrated: bool) -> Iterator[tuple[Phrase, Blow]]:
        if payload.follow_up:
            yield FOLLOW_UP, Blow(payload.follow_up, past_armour=penetrated)
        if payload.linked:
            yield LINKED, payload.linked._replace(past_armour=penetrated and rules.readings.linked_damage == "follows")

    def with_riders(roll: int) -> Chance[Harm]:
        penetrated = carrier.steps(roll).penetrating > 0
        more = (_wound(rider, spot(rider), victim, ORDINARY, rules).at(name) for name, rider in riders(penetrated))
        return sum_of([suffered(wound_from(carrier, roll), victim.ht, rules), *more], UNHARMED)

    return _damage_roll(carrier).then(with_riders)


@shared
def _wound(blow: Blow, spot: Spot, victim: Victim, critical: Critical, rules: Rules) -> Chance[Harm]:
    wounding = Wounding(blow, spot, victim, critical, rules)
    wounds = _damage_roll(wounding).map(lambda roll: wound_from(wounding, roll))
    return wounds.then(lambda wound: suffered(wound, victim.ht, rules))


def _damage_roll(wounding: Wounding) -> Chance[int]:
    damage = wounding.blow.damage.dice
    roll = certain(damage.most) if wounding.critical.maximum else damage.chance(phrases.DAMAGE_ROLL)
    return roll.note(lambda roll: list(wounding.told(roll)))


def _blast(payload: Payload, protection: Protection, victim: Victim, rules: Rules) -> Chance[Harm]:
    """Each explosion that reaches the target, with no armour divisor."""
    spread = max(Fraction(1), rules.explosion.falls_by * payload.from_blast)
    blasts = []
    for names, damage in _charges(payload):
        if payload.from_blast <= blast_radius(damage, rules):
            halved = bool(payload.blow and payload.blow.halved) and FOLLOW_UP not in names
            blow = Blow(replace(damage, divisor=Fraction(1)), halved, spread=spread)
            blasts.append(_wound(blow, blast_spot(damage.type, protection, rules), victim, ORDINARY, rules).at(*names))
    return sum_of(blasts, UNHARMED)


def _charges(payload: Payload) -> Iterator[tuple[tuple[Phrase, ...], Damage]]:
    if payload.blow:
        yield (), payload.blow.damage
    if payload.follow_up:
        yield (FOLLOW_UP,), payload.follow_up
    if payload.linked:
        yield (LINKED,), payload.linked.damage


def _besides(payload: Payload, protection: Protection, victim: Victim, rules: Rules) -> Iterator[Chance[Harm]]:
    """What does not depend on where the hit lands: fragments, and an effect to resist."""
    for names, damage in _charges(payload):
        if damage.fragments and payload.from_blast <= fragment_radius(damage, rules):
            skill = rules.explosion.fragment_skill - row_for(payload.from_blast, rules) + payload.fragment_modifier
            if skill >= rules.success.least_skill:
                yield _fragments(Damage(damage.fragments, "cut"), skill, protection, victim, rules).at(*names)
    if payload.resist is not None and not payload.from_blast:
        due = _NOTHING.note(lambda _: RESISTANCE_DUE(modifier=payload.resist))
        yield due
        if victim.ht is not None:
            roll = health_roll(victim.ht + payload.resist, RESISTANCE, rules, by_target=True)
            yield roll.map(lambda result: Harm(affected=not result.succeeded))


def _fragments(damage: Damage, skill: int, protection: Protection, victim: Victim, rules: Rules) -> Chance[Harm]:
    landing = None if rules.readings.fragment_location == "random" else Landing(protection.body.torso)
    hits = success_roll(skill, FRAGMENTS, rules).map(
        lambda result: hits_by(result.margin, rules.explosion.fragment_recoil) if result.succeeded else 0
    )
    fragment = one_hit(landing, False, Payload(Blow(damage)), protection, victim, rules)
    return fragment.times(hits, FRAGMENT, start=UNHARMED)
