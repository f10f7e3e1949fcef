"""A shooter's choices of fire mode, aim, called location and power, and the ranges at which the answer changes."""

from collections.abc import Iterator

from rangecard.core.measures import Length
from rangecard.core.numerals import Exact
from rangecard.systems.choices import Choices, Option
from rangecard.systems.d100 import say
from rangecard.systems.d100.forms.attack import exchange_of
from rangecard.systems.d100.forms.shot import D100Shot
from rangecard.systems.d100.model.exchange import Defender
from rangecard.systems.d100.model.names import AIM_HALVES, AIMS, LOCATIONS, MODES, QUALITIES, part_of
from rangecard.systems.d100.model.scores import NONE
from rangecard.systems.d100.model.settings import Rules
from rangecard.systems.d100.rules.area import spray_cone
from rangecard.systems.d100.rules.defence import dodge_test
from rangecard.systems.d100.rules.injury import covered_locations
from rangecard.systems.d100.rules.ranged import band_edges, declare, ways_to_shoot
from rangecard.systems.notes import Notes

CALLED = say("called_option", "called shot ({location})")

_UNKNOWN_REACH: Exact = 100


class ShooterChoices(Choices):
    put_down = ("dead", "critical")

    def range_edges(self, shot: D100Shot, rules: Rules) -> Iterator[Length]:
        attacker, shoot, defender, defence, situation = exchange_of(shot, rules)
        declared = declare(attacker, shoot, situation, rules, Notes(rules))
        reach, cone = declared.reach, spray_cone(declared, rules)
        edges = [_UNKNOWN_REACH] if reach is None else list(band_edges(reach, rules.readings.long_range, rules))
        last = reach if cone and reach is not None else max(edges[-1], rules.range.point_blank)
        dodge = dodge_test(defender, defence, rules, Notes(rules))
        if cone and dodge and dodge.half_move is not None:
            # The cone is too wide to dodge out of from here, until its far end is within a half move.
            edges += [cone.too_wide_from(dodge.half_move), last - dodge.half_move]
        return (Length(edge, "m") for edge in sorted({rules.range.point_blank, *edges, last}) if 0 < edge <= last)

    def options(self, shot: D100Shot, rules: Rules) -> Iterator[Option]:
        attacker, shoot, defender, _, situation = exchange_of(shot, rules)
        for way, declared in ways_to_shoot(attacker, shoot, situation, rules, _worth_calling(defender, rules)):
            label = [
                CALLED(location=LOCATIONS(way.called)) if way.called else MODES[way.mode],
                *([] if way.aim == "none" else [AIMS[way.aim]]),
                *([QUALITIES("maximal")] if way.maximal else []),
            ]
            # A turn holds one attack at most, and a weapon that recharges misses the next.
            firing = declared.firing
            turns = max((firing.half_actions + AIM_HALVES[way.aim] + 1) // 2, 1 + firing.recharges)
            chosen = shot.but(mode=way.mode, location=way.called, aim=way.aim, maximal=way.maximal)
            yield Option(chosen, tuple(label), turns, firing.rounds)


def _worth_calling(defender: Defender, rules: Rules) -> list[str]:
    """Of two limbs that are protected alike, one will do."""
    armour, covered = defender.armour or NONE, covered_locations(defender, rules)
    distinct: dict[object, str] = {}
    for location in LOCATIONS.terms:
        distinct.setdefault((part_of(location), armour.get(location), location in covered), location)
    return list(distinct.values())


CHOICES = ShooterChoices()
