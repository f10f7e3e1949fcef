"""A shooter's choices of fire mode, aim, called location and power, and the ranges at which the answer changes."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from math import radians, sin

from rangecard.core.measures import Length
from rangecard.systems.choices import Choices, Option
from rangecard.systems.d100 import say
from rangecard.systems.d100.attack import victim_of, volley_of
from rangecard.systems.d100.gun import band_edges, first_mode, gun_of, rate_in, with_grenade
from rangecard.systems.d100.names import LOCATIONS, QUALITIES, part_of
from rangecard.systems.d100.rules import Rules
from rangecard.systems.d100.shot import AIM_HALVES, AIMS, MODES, D100Shot

CALLED = say("called_option", "called shot ({location})")

_UNKNOWN_REACH = Fraction(100)


class ShooterChoices(Choices):
    put_down = ("dead", "critical")

    def range_edges(self, shot: D100Shot, rules: Rules) -> Iterator[Length]:
        gun = gun_of(shot, rules)
        edges = [_UNKNOWN_REACH] if gun.reach is None else band_edges(gun.reach, rules)
        last = gun.reach if gun.firing.spray and gun.reach is not None else max(edges[-1], rules.range.point_blank)
        volley = volley_of(shot, gun, rules)
        if gun.firing.spray and volley.dodge and volley.half_move is not None:
            # The cone is too wide to dodge out of from here, until its far end is within a half move.
            too_wide = volley.half_move / sin(radians(rules.qualities.spray.arc / 2))
            edges += [Fraction(round(too_wide * 100), 100), last - volley.half_move]
        return (Length(edge, "m") for edge in sorted({rules.range.point_blank, *edges, last}) if 0 < edge <= last)

    def options(self, shot: D100Shot, rules: Rules) -> Iterator[Option]:
        profile = with_grenade(shot, rules)
        modes = [mode for mode in MODES if profile.rof and rate_in(mode, profile.rof)] or [first_mode(profile.rof)]
        powers = (False, True) if any(quality.id == "maximal" for quality in profile.quality) else (False,)
        attacks = [(mode, None) for mode in modes] + [("single", at) for at in _worth_calling(shot, rules)]
        for (mode, location), aim, maximal in product(attacks, AIMS, powers):
            chosen = shot.but(mode=mode, location=location, aim=aim, maximal=maximal)
            gun = gun_of(chosen, rules)
            if gun.forbidden or (gun.firing.spray and (aim != "none" or mode not in modes[:1])):
                continue
            label = [
                CALLED(location=LOCATIONS(location)) if location else MODES[mode],
                *([] if aim == "none" else [AIMS[aim]]),
                *([QUALITIES("maximal")] if maximal else []),
            ]
            # A turn holds one attack at most, and a weapon that recharges misses the next.
            turns = max((gun.firing.halves + AIM_HALVES[aim] + 1) // 2, 1 + gun.firing.recharges)
            yield Option(chosen, tuple(label), turns, gun.firing.rounds)


def _worth_calling(shot: D100Shot, rules: Rules) -> list[str]:
    """Of two limbs that are protected alike, one will do."""
    victim = victim_of(shot, rules)
    distinct: dict[object, str] = {}
    for location in LOCATIONS.terms:
        distinct.setdefault((part_of(location), victim.armour.get(location), location in victim.covered), location)
    return list(distinct.values())


CHOICES = ShooterChoices()
