"""Fills in a flat shot from the ships of a roster."""

from collections.abc import Mapping, Sequence
from typing import Any

from rangecard.core.document import Findings
from rangecard.core.errors import Malformed, located
from rangecard.core.spelling import pick
from rangecard.systems.space import say
from rangecard.systems.space.forms.shot import SpaceShot
from rangecard.systems.space.model.settings import Rules
from rangecard.systems.space.model.ship import UNARMED, Ship
from rangecard.systems.space.report.ship import profile
from rangecard.systems.units import Filled, Units

ONE_WEAPON = say("one_weapon", "A volley is from one weapon. Name one.")


class Ships(Units):
    model = Ship

    def shooter(self, unit: Ship, weapons: Sequence[str], given: Mapping[str, Any], rules: Rules) -> Filled:
        with located(field="weapon"):
            if not unit.weapon:
                raise Malformed(UNARMED(name=unit.name))
            if len(weapons) > 1:
                raise Malformed(ONE_WEAPON)
            weapon = pick(weapons[0] if weapons else None, unit.weapon, lambda weapon: weapon.name)
        values = SpaceShot.write(
            skill=unit.skill,
            class_=unit.class_,
            speed=unit.top_speed,
            bonus=unit.bonus + weapon.bonus,
            projectile_speed=weapon.projectile_speed,
            beam=weapon.beam,
            weapon_range=weapon.range,
            damage=weapon.damage,
            hull_damage=weapon.hull_damage,
            pierces_shields=weapon.pierces_shields,
        )
        return Filled(values, weapon=weapon.name)

    def target(self, unit: Ship, given: Mapping[str, Any], rules: Rules) -> Filled:
        values = SpaceShot.write(
            target_class=unit.class_,
            target_speed=unit.top_speed,
            target_top_speed=unit.top_speed,
            target_shield=unit.shield,
            target_full_hull=unit.hull,
            target_skill=unit.skill,
            target_projectile_speed=unit.weapon[0].projectile_speed if unit.weapon else None,
        )
        return Filled(values)

    def describe(self, unit: Ship, rules: Rules) -> Findings:
        return profile(unit)


UNITS = Ships()
