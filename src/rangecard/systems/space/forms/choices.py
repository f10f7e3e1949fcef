"""A pilot's choice of evasion, and the ranges at which accuracy changes."""

from collections.abc import Iterator
from fractions import Fraction

from rangecard.core.measures import Length
from rangecard.systems.choices import Choices, Option
from rangecard.systems.space.forms.shot import SpaceShot
from rangecard.systems.space.model.notation import MOVES
from rangecard.systems.space.model.settings import Rules
from rangecard.systems.space.rules.to_hit import accuracy_edges, last_flight


class PilotChoices(Choices):
    put_down = ("destroyed",)

    def range_edges(self, shot: SpaceShot, rules: Rules) -> Iterator[Length]:
        bands = [band.high for band in rules.range_bands if band.high is not None]
        reach = shot.weapon_range.metres if shot.weapon_range else max(bands, default=Fraction(4000)) * Fraction(3, 2)
        reach = min(reach, last_flight(shot.armament) or reach)
        edges = accuracy_edges(shot.armament, rules)
        return (Length(edge, "m") for edge in sorted({*edges, reach}) if edge <= reach)

    def options(self, shot: SpaceShot, rules: Rules) -> Iterator[Option]:
        return (Option(shot.but(move=move), (name,)) for move, name in MOVES.items())

    def return_fire(self, shot: SpaceShot, rules: Rules) -> SpaceShot:
        return SpaceShot.of(
            skill=shot.skill if shot.target_skill is None else shot.target_skill,
            range=shot.range,
            class_=shot.target_class,
            target_class=shot.class_,
            speed=shot.target_speed,
            target_speed=shot.speed,
            projectile_speed=shot.target_projectile_speed or shot.projectile_speed,
            beam=shot.beam and not shot.target_projectile_speed,
            move=shot.target_move,
            target_move=shot.move,
            terrain=shot.terrain,
        )


CHOICES = PilotChoices()
