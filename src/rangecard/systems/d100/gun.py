"""The weapon of one shot, put together from its profile, its qualities and the way that it is fired."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from rangecard.core.errors import SUGGESTING, Malformed, located
from rangecard.core.measures import Length
from rangecard.core.messages import Message
from rangecard.core.spelling import nearest, unknown
from rangecard.dice import shared
from rangecard.systems import phrases
from rangecard.systems.d100 import qualities, say
from rangecard.systems.d100.afflictions import AFFLICTIONS
from rangecard.systems.d100.assumptions import UNKNOWN_QUALITY, house_quality, key_in
from rangecard.systems.d100.names import GRENADES, QUALITIES
from rangecard.systems.d100.piece import Piece, Situation
from rangecard.systems.d100.profile import Damage, Quality, RateOfFire
from rangecard.systems.d100.records import NEVER, Blow, Firing
from rangecard.systems.d100.rules import Rules
from rangecard.systems.d100.shot import MODES, D100Shot

NEEDS_RATE = say("needs_rate", "A burst needs the weapon's rate of fire, such as S/3/10.")
NO_RATING = say("no_rating", "{quality} has no rating, and so no effect. Write one in brackets after it.")
LACKS_MODE = say("lacks_mode", "A weapon with the rate of fire {rof} cannot fire a {mode}.")
LACKS_QUALITY = say("lacks_quality", "The weapon does not have the {quality} quality.")
CALLED_BURST = say("called_burst", "A called shot is a single shot, and not a burst or a spray.")
SPRAY_SUPPRESSES = say("spray_suppresses", "A spray cannot lay suppressing fire.")
MELEE = say("melee", "This is a melee weapon. rangecard resolves only ranged attacks.")
EMPTY = say("empty", "The weapon has too little ammunition: {left} left, and {needed} needed.")

BANDS = ("short", "normal", "long", "extreme")
THROWN = ("thrown", "grenade")

_PIECES = qualities.QUALITIES | AFFLICTIONS
_CRAFTED = {"poor": -1, "common": 0, "good": 1, "best": 0}
_BY_RELIABILITY = {-2: qualities.Shoddy, -1: qualities.Unreliable, 1: qualities.Reliable, 2: qualities.Reliable}


class Fitted(NamedTuple):
    pieces: tuple[Piece, ...]
    remarks: tuple[Message, ...]


class Gun(NamedTuple):
    situation: Situation
    reach: Fraction | None
    """The range in its profile, in metres."""
    pieces: tuple[Piece, ...]
    firing: Firing
    blow: Blow
    remarks: tuple[Message, ...]
    forbidden: Message | None


def gun_of(shot: D100Shot, rules: Rules) -> Gun:
    shot = with_grenade(shot, rules)
    class_ = shot.class_ or rules.assumed.class_
    pieces, remarks = fitted(shot.quality, shot.craftsmanship, shot.maximal, shot.indirect, rules)
    reach = _reach(shot, class_, pieces, rules)
    mode = shot.mode or first_mode(shot.rof)
    situation = Situation(
        "called" if shot.location and mode == "single" else mode, shot.aim, _band(shot, reach, rules), class_
    )
    full, blow = _working(shot.rof, shot.damage, shot.pen, shot.strength_bonus, shot.minor, pieces, situation, rules)
    firing = full
    if shot.ammo is not None and shot.ammo < full.rounds:
        firing = full._replace(rounds=shot.ammo, hits_loaded=shot.ammo // full.rounds_a_hit)
    forbidden = next(_objections(shot, situation, reach, full, rules), None)
    return Gun(situation, reach, pieces, firing, blow, remarks, forbidden)


def with_grenade(shot: D100Shot, rules: Rules) -> D100Shot:
    """The shot with its grenade's profile written out. A figure that is given overrides the grenade's."""
    if shot.grenade is None:
        return shot
    with located(field="grenade"):
        grenade = rules.grenades[grenade_named(shot.grenade, rules)]
    return shot.but(
        grenade=None,
        class_=shot.class_ or "grenade",
        rof=shot.rof or RateOfFire(),
        damage=shot.damage or grenade.damage,
        pen=grenade.pen if shot.pen is None else shot.pen,
        quality=grenade.qualities + shot.quality,
    )


def grenade_named(written: str, rules: Rules) -> str:
    if name := key_in(written, rules.grenades) or GRENADES.find(written):
        return name
    raise unknown(written, rules.grenades)


def first_mode(rof: RateOfFire | None) -> str:
    return "single" if rof is None or rof.single else "semi" if rof.semi else "full"


def rate_in(mode: str, rof: RateOfFire) -> int | None:
    """The rounds that a mode fires, if the weapon has it."""
    return rof.semi if mode.endswith("semi") else rof.full if mode.endswith("full") else int(rof.single) or None


def band_edges(reach: Fraction, rules: Rules) -> list[Fraction]:
    factors = rules.range.double if rules.readings.long_range == "double" else rules.range.single
    return [reach * factor for factor in factors]


@shared
def fitted(listed: tuple[Quality, ...], craftsmanship: str, maximal: bool, indirect: bool, rules: Rules) -> Fitted:
    by_id = {quality.id: quality for quality in listed}
    reliability = ("reliable" in by_id) - ("unreliable" in by_id) + _CRAFTED[craftsmanship]
    pieces: list[Piece] = []
    remarks: list[Message | None] = []
    if reliability:
        pieces.append(_BY_RELIABILITY[reliability](Quality("reliable" if reliability > 0 else "unreliable"), rules))
    for quality in by_id.values():
        if figures := house_quality(quality, rules):
            pieces.append(qualities.HomeMade(quality, rules, figures))
        elif not quality.known:
            remarks.append(_unknown(quality))
    chosen = {"maximal": maximal, "indirect": indirect}
    for id, kind in _PIECES.items():
        if id in by_id and kind.needs_rating and by_id[id].rating is None:
            remarks.append(NO_RATING(quality=by_id[id]))
        elif id in by_id and chosen.get(id, True):
            pieces.append(kind(by_id[id], rules))
            remarks.append(pieces[-1].remark())
    if craftsmanship == "best":
        pieces.append(qualities.Flawless(Quality(craftsmanship), rules))
    return Fitted(tuple(pieces), tuple(filter(None, remarks)))


def _unknown(quality: Quality) -> Message:
    remark = UNKNOWN_QUALITY(quality=quality)
    meant = nearest(quality.id, (name.english for name in QUALITIES.terms.values()))
    return SUGGESTING(problem=remark, suggestion=meant) if meant else remark


def _reach(shot: D100Shot, class_: str, pieces: tuple[Piece, ...], rules: Rules) -> Fraction | None:
    if shot.weapon_range:
        return shot.weapon_range.metres + sum(piece.reach() for piece in pieces)
    if class_ in THROWN and shot.strength_bonus is not None:
        return Fraction(rules.range.thrown * shot.strength_bonus)
    return None


def _band(shot: D100Shot, reach: Fraction | None, rules: Rules) -> str | None:
    metres = shot.range.metres
    if metres <= rules.range.point_blank and not shot.engaged:
        return "point_blank"
    if reach is None:
        return None
    return next((band for band, edge in zip(BANDS, band_edges(reach, rules), strict=True) if metres <= edge), BANDS[-1])


@shared
def _working(
    rof: RateOfFire | None,
    damage: Damage | None,
    pen: int | None,
    strength_bonus: int | None,
    minor: bool,
    pieces: tuple[Piece, ...],
    situation: Situation,
    rules: Rules,
) -> tuple[Firing, Blow]:
    if rof is None and situation.burst:
        raise Malformed(NEEDS_RATE, field="rof")
    mode, readings, class_ = rules.modes[situation.mode], rules.readings, situation.class_
    rate = rate_in(situation.mode, rof or RateOfFire()) or 1
    can_jam = class_ != "thrown" and (class_ != "grenade" or readings.grenade_jam == "dud")
    firing = Firing(
        rate, mode.halves, mode.degrees * situation.burst, rate, mode.jams_from, scatters=class_ == "grenade"
    )
    blow = Blow(rules, (damage and damage.type) or rules.assumed.damage_type, pen=pen or 0)
    if damage:
        fury_from = NEVER if minor and not readings.minor_fury else rules.damage.fury_from
        blow = blow._replace(
            harmful=True, dice=damage.dice, sides=damage.sides, bonus=damage.bonus, fury_from=fury_from
        )
    for piece in pieces:
        firing, blow = piece.firing(firing, situation), piece.blow(blow, situation)
    if not can_jam:
        firing = firing._replace(jams_from=NEVER, jams_on_a_miss=False)
    if firing.spray and firing.spray_jams:
        blow = blow._replace(jams_on=rules.qualities.spray.jams_on)
    hurled = class_ == "thrown" or (class_ == "grenade" and readings.grenade_strength)
    if damage and (damage.strength or (hurled and firing.radius is None)):
        blow = blow._replace(bonus=blow.bonus + (strength_bonus or 0))
    return firing, blow


def farthest(reach: Fraction, firing: Firing, rules: Rules) -> Fraction | None:
    if firing.spray:
        return reach
    return band_edges(reach, rules)[-1] if rules.readings.beyond_range == "no_shot" else None


def _objections(
    shot: D100Shot, situation: Situation, reach: Fraction | None, firing: Firing, rules: Rules
) -> Iterator[Message]:
    if situation.class_ == "melee":
        yield MELEE()
    if shot.rof and not rate_in(situation.mode, shot.rof):
        mode = "single" if situation.mode == "called" else situation.mode.removeprefix("suppress_")
        yield LACKS_MODE(rof=shot.rof, mode=MODES[mode])
    if shot.location and (situation.burst or firing.spray):
        yield CALLED_BURST()
    if firing.spray and situation.mode.startswith("suppress"):
        yield SPRAY_SUPPRESSES()
    for id in ("maximal", "indirect"):
        if getattr(shot, id) and all(quality.id != id for quality in shot.quality):
            yield LACKS_QUALITY(quality=QUALITIES(id))
    needed = firing.rounds if situation.burst and rules.readings.short_burst == "refuse" else firing.rounds_a_hit
    if shot.ammo is not None and shot.ammo < needed:
        yield EMPTY(left=shot.ammo, needed=needed)
    most = None if reach is None else farthest(reach, firing, rules)
    if most is not None and shot.range.metres > most and (firing.spray or situation.band != "point_blank"):
        yield phrases.OUT_OF_RANGE(range=shot.range, most=Length(most, "m"))
