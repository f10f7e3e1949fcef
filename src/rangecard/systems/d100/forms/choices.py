"""The attacker's choices and the defender's, and the ranges at which the answer changes."""

from collections.abc import Iterator
from itertools import product

from rangecard.core.measures import Length
from rangecard.core.numerals import Exact
from rangecard.systems.choices import Choices, Option
from rangecard.systems.d100 import say
from rangecard.systems.d100.forms.attack import exchange_of
from rangecard.systems.d100.forms.shot import EVASIONS, D100Shot
from rangecard.systems.d100.model.exchange import Attacker, Defender
from rangecard.systems.d100.model.names import (
    AIM_HALVES,
    AIMS,
    LOCATIONS,
    MELEE_MODES,
    MODES,
    QUALITIES,
    TARGET_STATES,
    part_of,
)
from rangecard.systems.d100.model.scores import NONE
from rangecard.systems.d100.model.settings import Rules
from rangecard.systems.d100.rules.area import spray_cone
from rangecard.systems.d100.rules.declaration import declare
from rangecard.systems.d100.rules.defence import evasion_test
from rangecard.systems.d100.rules.injury import covered_locations
from rangecard.systems.d100.rules.ranged import band_edges, ways_to_shoot
from rangecard.systems.d100.rules.tests import REROLL
from rangecard.systems.notes import Notes

CALLED = say("called_option", "called shot ({location})")
AT_RATING = say("rating_option", "psy rating {rating}")
PUSHED = say("pushed_option", "pushed to psy rating {rating}")
NO_DEFENCE = say("no_defence_option", "no defence")

_UNKNOWN_REACH: Exact = 100


class CombatChoices(Choices):
    put_down = ("dead", "critical")

    def range_edges(self, shot: D100Shot, rules: Rules) -> Iterator[Length]:
        attacker, action, defender, defence, situation = exchange_of(shot, rules)
        declared = declare(attacker, action, situation, rules, Notes(rules))
        if action.kind != "ranged":
            limits = [rules.melee.least_charge] * (action.mode == "charge") + [declared.farthest or _UNKNOWN_REACH]
            return (Length(edge, "m") for edge in sorted(set(limits)) if edge)
        reach, cone = declared.reach, spray_cone(declared, rules)
        edges = [_UNKNOWN_REACH] if reach is None else list(band_edges(reach, rules.readings.long_range, rules))
        last = reach if cone and reach is not None else max(edges[-1], rules.range.point_blank)
        dodge = evasion_test(defender, defence, rules, Notes(rules))
        if cone and dodge and dodge.half_move is not None:
            # The cone is too wide to dodge out of from here, until its far end is within a half move.
            edges += [cone.too_wide_from(dodge.half_move), last - dodge.half_move]
        return (Length(edge, "m") for edge in sorted({rules.range.point_blank, *edges, last}) if 0 < edge <= last)

    def options(self, shot: D100Shot, rules: Rules) -> Iterator[Option]:
        attacker, action, defender, _, situation = exchange_of(shot, rules)
        if action.focus:
            yield from _ratings(shot, attacker, rules)
            return
        called, names = _worth_calling(defender, rules), MELEE_MODES if action.melee else MODES
        if action.melee:
            from rangecard.systems.d100.rules.melee import ways_to_strike

            shot, ways = shot.but(melee=True), ways_to_strike(attacker, action, situation, rules, called)
        else:
            ways = ways_to_shoot(attacker, action, situation, rules, called)
        for way, declared in ways:
            if way.mode == "feint" and defender.weapon_skill is None:
                continue
            label = [
                CALLED(location=LOCATIONS(way.called)) if way.called else names[way.mode],
                *([] if way.aim == "none" else [AIMS[way.aim]]),
                *([QUALITIES("maximal")] if way.maximal else []),
            ]
            # A turn holds one attack at most, and a weapon that recharges misses the next.
            firing = declared.firing
            turns = max((firing.half_actions + AIM_HALVES[way.aim] + 1) // 2, 1 + firing.recharges)
            chosen = shot.but(mode=way.mode, location=way.called, aim=way.aim, maximal=way.maximal)
            yield Option(chosen, tuple(label), turns, firing.rounds)

    def defences(self, shot: D100Shot, rules: Rules) -> Iterator[Option]:
        """Each reaction that it has, at once or after a Guarded Action or in a Defensive Stance, and with any fate."""
        action = exchange_of(shot, rules).action
        skills = {"dodge": shot.dodge, "parry": shot.parry if action.can_be_parried else None}
        if not (reactions := [id for id, skill in skills.items() if skill is not None]):
            return
        stances = [(), ("guarded",), *([("defensive",)] if action.melee else [])]
        usual = tuple(it for it in shot.target_state if it not in ("guarded", "defensive"))
        for reaction, stance, fate in product(reactions, stances, dict.fromkeys((False, shot.target_fate))):
            label = (EVASIONS[reaction], *map(TARGET_STATES, stance), *([REROLL] if fate else []))
            chosen = shot.but(defence=reaction, reaction_spent=False, target_state=usual + stance, target_fate=fate)
            yield Option(chosen, label)
        yield Option(shot.but(reaction_spent=True, target_state=usual, target_fate=False), (NO_DEFENCE,))


def _ratings(shot: D100Shot, psyker: Attacker, rules: Rules) -> Iterator[Option]:
    from rangecard.systems.d100.rules.powers import highest_rating

    for rating in range(1, highest_rating(psyker, rules) + 1):
        label = (PUSHED if rating > psyker.psy_rating else AT_RATING)(rating=rating)
        yield Option(shot.but(effective_rating=rating), (label,))


def _worth_calling(defender: Defender, rules: Rules) -> list[str]:
    """Of two limbs that are protected alike, one will do."""
    armour, covered = defender.armour or NONE, covered_locations(defender, rules)
    distinct: dict[object, str] = {}
    for location in LOCATIONS.terms:
        distinct.setdefault((part_of(location), armour.get(location), location in covered), location)
    return list(distinct.values())


CHOICES = CombatChoices()
