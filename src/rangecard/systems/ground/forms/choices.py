"""A unit's choice between standing and moving, and the ranges at which its volley changes."""

from collections.abc import Iterator
from fractions import Fraction

from rangecard.core.measures import Length
from rangecard.core.numerals import Exact
from rangecard.systems.choices import Choices, Option
from rangecard.systems.ground import say
from rangecard.systems.ground.forms.shot import GroundShot
from rangecard.systems.ground.model import qualities
from rangecard.systems.ground.model.notation import inches
from rangecard.systems.ground.model.settings import Rules
from rangecard.systems.ground.model.terms import MOVES
from rangecard.systems.ground.model.weapon import Weapon
from rangecard.systems.ground.rules.shooting import rapid_fire_range, reach

CLOSE_TO = say("close_to", "close to {range}")

_ACROSS_A_TABLE = 72


class SquadChoices(Choices):
    put_down = ("destroyed", "kill")

    def range_edges(self, shot: GroundShot, rules: Rules) -> Iterator[Length]:
        edges = {edge for weapon in shot.armament for edge in _edges(weapon, rules)}
        return (Length(edge, "in") for edge in sorted(edges))

    def options(self, shot: GroundShot, rules: Rules) -> Iterator[Option]:
        """Standing keeps the bonus. Walking may bring the target into range, or into half range."""
        yield Option(shot.but(move="stand"), (MOVES["stand"],))
        if shot.condition == "stunned":
            return
        yield Option(shot.but(move="walk"), (MOVES["walk"],))
        if shot.range:
            now = inches(shot.range)
            step = rules.movement.walk if shot.attacker.on_foot else rules.movement.vehicle
            for edge in self.range_edges(shot, rules):
                if now - step <= edge.amount < now:
                    yield Option(shot.but(move="walk", range=edge), (MOVES["walk"], CLOSE_TO(range=edge)))


def _edges(weapon: Weapon, rules: Rules) -> Iterator[Exact]:
    furthest = reach(weapon, rules.shooting)
    yield inches(furthest) if furthest else _ACROSS_A_TABLE
    yield from (inches(band.range) for band in (weapon, *weapon.further) if band.range)
    close = rapid_fire_range(weapon, rules.shooting)
    if close and (furthest is None or close < inches(furthest)):
        yield close
    if furthest and any("melta" in qualities.applied(band.quality, rules) for band in (weapon, *weapon.further)):
        yield Fraction(inches(furthest), 2)


CHOICES = SquadChoices()
