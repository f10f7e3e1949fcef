"""A unit's choice between standing and moving, and the ranges at which its volley changes."""

from collections.abc import Iterator

from rangecard.core.measures import Length
from rangecard.core.numerals import Exact
from rangecard.systems.choices import Choices, Option
from rangecard.systems.ground import say
from rangecard.systems.ground.forms.shot import GroundShot
from rangecard.systems.ground.model.notation import inches
from rangecard.systems.ground.model.settings import Rules
from rangecard.systems.ground.model.terms import MOVES
from rangecard.systems.ground.rules.shooting import minimum_range, range_edges, reach

CLOSE_TO = say("close_to", "close to {range}")
BACK_TO = say("back_to", "back off to {range}")

_ACROSS_A_TABLE = 72


class SquadChoices(Choices):
    put_down = ("destroyed", "kill")

    def range_edges(self, shot: GroundShot, rules: Rules) -> Iterator[Length]:
        return (Length(edge, "in") for edge in sorted(_edges(shot, rules) | _minimums(shot)))

    def has_no_limit(self, shot: GroundShot, rules: Rules) -> bool:
        return any(whole and not whole.most for whole in (reach(weapon, rules.shooting) for weapon in shot.armament))

    def options(self, shot: GroundShot, rules: Rules) -> Iterator[Option]:
        """Standing keeps the bonus. Walking may bring the target into range or half range, or out past a minimum."""
        yield Option(shot.but(move="stand"), (MOVES["stand"],))
        if shot.condition == "stunned":
            return
        yield Option(shot.but(move="walk"), (MOVES["walk"],))
        if shot.range:
            now = inches(shot.range)
            step = rules.movement.walk if shot.attacker.on_foot else rules.movement.vehicle
            nearer = [(edge, CLOSE_TO) for edge in sorted(_edges(shot, rules)) if now - step <= edge < now]
            further = [(edge, BACK_TO) for edge in sorted(_minimums(shot)) if now < edge <= now + step]
            for edge, way in nearer + further:
                range = Length(edge, "in")
                yield Option(shot.but(move="walk", range=range), (MOVES["walk"], way(range=range)))


def _edges(shot: GroundShot, rules: Rules) -> set[Exact]:
    edges = {edge for weapon in shot.armament for edge in range_edges(weapon, rules)}
    return edges if all(reach(weapon, rules.shooting) for weapon in shot.armament) else edges | {_ACROSS_A_TABLE}


def _minimums(shot: GroundShot) -> set[Exact]:
    return set(map(minimum_range, shot.armament)) - {0}


CHOICES = SquadChoices()
