"""Declaring a ranged attack: the rate of fire, the ammunition, the range, and whether the attack is allowed."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from rangecard.core.errors import Malformed
from rangecard.core.measures import Length
from rangecard.core.messages import Message
from rangecard.core.numerals import Exact
from rangecard.dice import shared
from rangecard.systems import phrases
from rangecard.systems.d100 import say
from rangecard.systems.d100.model.exchange import Attacker, Shoot, Situation
from rangecard.systems.d100.model.names import AIMS, MODES, QUALITIES
from rangecard.systems.d100.model.notation import SINGLE_SHOTS
from rangecard.systems.d100.model.settings import Rules
from rangecard.systems.d100.model.weapon import NEVER, Firing, Profile
from rangecard.systems.d100.rules.qualities import traits_of
from rangecard.systems.d100.rules.traits import Trait
from rangecard.systems.notes import Notes

NEEDS_RATE = say("needs_rate", "A burst needs the weapon's rate of fire, such as S/3/10.")
LACKS_MODE = say("lacks_mode", "A weapon with the rate of fire {rof} cannot fire a {mode}.")
LACKS_QUALITY = say("lacks_quality", "The weapon does not have the {quality} quality.")
CALLED_BURST = say("called_burst", "A called shot is a single shot, and not a burst or a spray.")
SPRAY_SUPPRESSES = say("spray_suppresses", "A spray cannot lay suppressing fire.")
MELEE = say("melee", "This is a melee weapon. rangecard resolves only ranged attacks.")
EMPTY = say("empty", "The weapon has too little ammunition: {left} left, and {needed} needed.")
SHORT_OF_ROUNDS = say("short_of_rounds", "The clip holds only {rounds}, which limits the hits.")
RECHARGES = say("recharges", "The weapon cannot fire in the next round.")
NO_REACH = say("no_reach", "The weapon's range is not given, so the range modifier is left out.")
NO_STRENGTH = say(
    "no_strength", "The shooter's Strength bonus is not given, so the throw's range and damage leave it out."
)

_BANDS = ("short", "normal", "long", "extreme")


class Declaration(NamedTuple):
    """What follows from the choice of a weapon, a fire mode and a target. Distances are in metres."""

    traits: Sequence[Trait]
    firing: Firing
    metres: Exact
    reach: Exact | None
    """The weapon's range, if it is known."""
    band: str | None
    farthest: Exact | None
    """The longest range that it can be fired at, if there is one."""
    forbidden: Message | None


def declare(attacker: Attacker, shoot: Shoot, situation: Situation, rules: Rules, notes: Notes) -> Declaration:
    traits = traits_of(shoot, rules, notes)
    firing = _firing(shoot, traits, rules, notes)
    metres, reach = _in_metres(situation.range), _reach(attacker, shoot.weapon, firing, rules)
    band, farthest = _range_band(metres, reach, situation.engaged, firing.spray, rules, notes)
    if reach is None and shoot.weapon.is_thrown:
        notes.remark(NO_STRENGTH())
    elif band is None:
        notes.remark(NO_REACH())

    refusals = [*_misuses(shoot, firing), *_lack_of_rounds(shoot, firing, rules, notes)]
    if farthest is not None and metres > farthest and (firing.spray or band != "point_blank"):
        refusals.append(phrases.OUT_OF_RANGE(range=situation.range, most=Length(farthest, "m")))
    if not refusals:
        firing = _as_loaded(firing, shoot.weapon, notes)
    return Declaration(traits, firing, metres, reach, band, farthest, refusals[0] if refusals else None)


def ways_to_shoot(
    attacker: Attacker, shoot: Shoot, situation: Situation, rules: Rules, called: Sequence[str] = ()
) -> Iterator[tuple[Shoot, Declaration]]:
    """Each legal choice of fire mode, aim and power with `shoot`'s weapon, and of a called shot at those locations."""
    rof = shoot.weapon.rof or SINGLE_SHOTS
    attacks = [*((mode, None) for mode in MODES if rof.rounds_in(mode)), *(("single", at) for at in called)]
    powers = (False, True) if shoot.weapon.has("maximal") else (False,)
    for (mode, location), aim, maximal in product(attacks, AIMS, powers):
        way = shoot._replace(mode=mode, called=location, aim=aim, maximal=maximal)
        declared = declare(attacker, way, situation, rules, Notes(rules))
        is_wasted = declared.firing.spray and (aim != "none" or mode != rof.first_mode)
        if not (declared.forbidden or is_wasted):
            yield way, declared


def firing_of(shoot: Shoot, rules: Rules) -> Firing:
    """How the weapon works with a full clip, whether or not the attack is allowed."""
    return _firing(shoot, traits_of(shoot, rules, Notes(rules)), rules, Notes(rules))


@shared
def band_edges(reach: Exact, long_range: str, rules: Rules) -> tuple[Exact, ...]:
    """Where short, normal, long and extreme range end, under that reading."""
    return tuple(
        _whole_if_it_is(reach * it) for it in (rules.range.double if long_range == "double" else rules.range.single)
    )


def _firing(shoot: Shoot, traits: Sequence[Trait], rules: Rules, notes: Notes) -> Firing:
    weapon, mode = shoot.weapon, rules.modes[shoot.attack_type]
    if weapon.rof is None and shoot.is_burst:
        raise Malformed(NEEDS_RATE, field="rof")
    rate, is_grenade = (weapon.rof or SINGLE_SHOTS).rounds_in(shoot.mode) or 1, weapon.class_ == "grenade"
    firing = Firing(
        rounds=rate,
        half_actions=mode.halves,
        degrees_a_hit=mode.degrees if shoot.is_burst else 0,
        hit_limit=rate,
        jams_from=mode.jams_from,
        thrown=weapon.is_thrown,
        scatters=is_grenade,
    )
    for trait in traits:
        firing = trait.firing(firing, shoot, notes)
    can_jam = notes.reading(rules.readings).grenade_jam == "dud" if is_grenade else not weapon.is_thrown
    return firing if can_jam else firing._replace(jams_from=NEVER, jams_on_a_miss=False)


def _misuses(shoot: Shoot, firing: Firing) -> Iterator[Message]:
    weapon = shoot.weapon
    if weapon.class_ == "melee":
        yield MELEE()
    if weapon.rof and not weapon.rof.rounds_in(shoot.mode):
        yield LACKS_MODE(rof=weapon.rof, mode=MODES[shoot.mode.removeprefix("suppress_")])
    if shoot.called and (shoot.is_burst or firing.spray):
        yield CALLED_BURST()
    if firing.spray and shoot.suppresses:
        yield SPRAY_SUPPRESSES()
    if shoot.maximal and not weapon.has("maximal"):
        yield LACKS_QUALITY(quality=QUALITIES("maximal"))
    if shoot.indirect and not weapon.has("indirect"):
        yield LACKS_QUALITY(quality=QUALITIES("indirect"))


def _lack_of_rounds(shoot: Shoot, firing: Firing, rules: Rules, notes: Notes) -> Iterator[Message]:
    if (left := shoot.weapon.ammo) is not None and left < firing.rounds:
        needs_all = shoot.is_burst and notes.reading(rules.readings).short_burst == "refuse"
        if left < (needed := firing.rounds if needs_all else firing.rounds_a_hit):
            yield EMPTY(left=left, needed=needed)


def _as_loaded(firing: Firing, weapon: Profile, notes: Notes) -> Firing:
    """The firing of an attack that is made. With too few rounds, those that are left are fired, and limit the hits."""
    if firing.recharges:
        notes.remark(RECHARGES())
    if weapon.ammo is None or weapon.ammo >= firing.rounds:
        return firing
    notes.remark(SHORT_OF_ROUNDS(rounds=weapon.ammo))
    return firing._replace(rounds=weapon.ammo, hits_loaded=weapon.ammo // firing.rounds_a_hit)


def _reach(attacker: Attacker, weapon: Profile, firing: Firing, rules: Rules) -> Exact | None:
    if weapon.range:
        return _in_metres(weapon.range) + firing.extra_range
    if weapon.is_thrown and attacker.strength_bonus is not None:
        return rules.range.thrown * attacker.strength_bonus
    return None


def _range_band(
    metres: Exact, reach: Exact | None, engaged: bool, spray: bool, rules: Rules, notes: Notes
) -> tuple[str | None, Exact | None]:
    """The first band that fits, and the longest range allowed. A spray ends at the weapon's own range."""
    band = "point_blank" if metres <= rules.range.point_blank and not engaged else None
    if reach is None:
        return band, None
    edges = band_edges(reach, notes.reading(rules.readings, matters=metres > reach and not spray).long_range, rules)
    band = band or next((band for band, edge in zip(_BANDS, edges, strict=True) if metres <= edge), "extreme")
    has_limit = notes.reading(rules.readings, matters=band == "extreme").beyond_range == "no_shot"
    return band, reach if spray else edges[-1] if has_limit else None


def _in_metres(length: Length) -> Exact:
    return _whole_if_it_is(length.amount if length.unit == "m" else length.metres)


def _whole_if_it_is(number: Exact) -> Exact:
    """Whole numbers are compared many times faster than fractions."""
    return number.numerator if number.denominator == 1 else number
