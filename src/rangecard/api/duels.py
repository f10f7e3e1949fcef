"""Two units that fire until one is out."""

from dataclasses import dataclass, replace
from typing import Any

from rangecard.analysis.battle.field import drawn_up
from rangecard.analysis.battle.running import Progress
from rangecard.analysis.duel.options import Duelling
from rangecard.analysis.duel.pairing import alone, duellists
from rangecard.analysis.duel.result import Duel, computed, estimated
from rangecard.api.footnotes import Footnoted, Footnotes
from rangecard.api.simulations import battle_footnotes, sampled
from rangecard.core.errors import OverLimit
from rangecard.core.forms import supplied
from rangecard.play.roster import RosterSource, read_roster
from rangecard.systems.rulebook import RulesSource


@dataclass(frozen=True)
class DuelAnswer(Duel, Footnoted):
    """`chances` has `wins` by name, `both_destroyed`, `stalemate` and `rounds`. A simulated one has a `sample`."""


def duel(
    roster: RosterSource, *units: str, rules: RulesSource = None, progress: Progress | None = None, **options: Any
) -> DuelAnswer:
    """The odds of a duel between a roster's two units, or two that are named. One too large to compute is simulated.

    `options` are `ignore_orders` and `simulate`, and for a simulation `battles`, `rounds`, `seed` and `cores`.
    """
    asked = Duelling.read(supplied(options))
    read = read_roster(roster, rules)
    everybody = drawn_up(read, standing_orders=not asked.ignore_orders)
    first, second = duellists(everybody, units)
    fight, names, footnotes = alone(everybody, (first, second)), (first.name, second.name), battle_footnotes(read)
    too_large = None
    needs_room = any(fight.play.needs_room(each.fighter, fight.rules) for each in (first, second))
    if (reach := fight.play.melee_range(fight.rules)) is not None and fight.between(first, second).straight <= reach:
        needs_room |= any(fight.play.is_watchful(each.fighter, fight.rules) for each in (first, second))
    if fight.play.plain_duel and not needs_room:
        settings, told = fight.play.plain_duel
        fight = replace(fight, ruleset=fight.system.rulebook.amended(fight.ruleset, settings))
        footnotes |= Footnotes(asides=(told(),))
    if not (needs_room or asked.simulate):
        try:
            return DuelAnswer(fight, names, computed(fight), footnotes=footnotes)
        except OverLimit as error:
            too_large = error.problem
    sample = sampled(fight, asked, progress, holds_range=not needs_room)
    chances = estimated(fight, sample.score)
    return DuelAnswer(fight, names, chances, sample, too_large, holds_range=not needs_room, footnotes=footnotes)
