"""How a character's figures fill in a shot, as the attacker or as the defender."""

from collections.abc import Mapping, Sequence
from typing import Any

from rangecard.core.document import Findings
from rangecard.core.errors import Forbidden, Malformed, located
from rangecard.core.messages import word
from rangecard.systems.d100 import SYSTEM
from rangecard.systems.d100.forms.attack import with_attacker, with_defender
from rangecard.systems.d100.forms.shot import D100Shot
from rangecard.systems.d100.model.carried import (
    NO_GRENADES,
    ONE_WEAPON,
    Carried,
    attacker_with,
    carried_by,
    carried_named,
    check_can_fire,
    grenade_spellings,
    shoot_with,
)
from rangecard.systems.d100.model.character import Character
from rangecard.systems.d100.model.settings import Rules
from rangecard.systems.d100.model.weapon import grenade_named
from rangecard.systems.d100.report.remarks import CLASS, NO_ARMOUR, PEN, RATE, assumed_of
from rangecard.systems.d100.rules.skills import dodge_of
from rangecard.systems.units import Filled, Units

_FLAG_FOR = {CLASS: "class", RATE: "rof", PEN: "pen"}
"""The assumptions that bear on one shot, and the flag that does away with each."""


class Characters(Units):
    model = Character

    def shooter(self, unit: Character, weapons: Sequence[str], given: Mapping[str, Any], rules: Rules) -> Filled:
        with located(field="weapon"):
            if len(weapons) > 1 or (weapons and "grenade" in given):
                raise Malformed(ONE_WEAPON)
            if "grenade" in given:
                carried = Carried(grenade_named(str(given["grenade"]), rules), None)
            else:
                carried = carried_named(weapons[0] if weapons else None, unit, rules)
            if carried.weapon is None and unit.grenades.get(carried.name) == 0:
                raise Forbidden(NO_GRENADES(name=unit.name, grenade=carried.label))
        check_can_fire(unit, carried, rules, needs_damage="damage" not in given, needs_skill="skill" not in given)
        shot = with_attacker(D100Shot.of(), attacker_with(unit, carried), shoot_with(unit, carried, rules))
        values = shot.but(ammo=carried.weapon.clip if carried.weapon else None).without_defaults().written()
        if unit.score("BS") is None:
            del values["skill"]
        assumed = assumed_of((carried.weapon,), rules) if carried.weapon else ()
        remarks = tuple(it for it in assumed if it.phrase in _FLAG_FOR and _FLAG_FOR[it.phrase] not in given)
        return Filled(values, remarks, word(carried.label))

    def target(self, unit: Character, given: Mapping[str, Any], rules: Rules) -> Filled:
        remarks = (NO_ARMOUR(),) if unit.armour is None and "armour" not in given else ()
        shot = with_defender(D100Shot.of(), unit.as_defender(), dodge_of(unit, rules))
        return Filled(shot.without_defaults().written(), remarks)

    def armament(self, unit: Character) -> list[str]:
        """A grenade goes by each of its names, as a player may use any."""
        grenades = (spelling for id in unit.grenades for spelling in grenade_spellings(id))
        return [*(weapon.name for weapon in unit.weapon), *dict.fromkeys(grenades)]

    def describe(self, unit: Character, rules: Rules) -> Findings:
        from rangecard.systems.d100.report.sheet import described

        return described(unit, rules)

    def weapons(self, unit: Character) -> list[str]:
        rules = SYSTEM.rulebook.standard.values
        return [it.name for it in carried_by(unit) if it.can_fire(rules) and (it.weapon or unit.grenades[it.name])]


UNITS = Characters()
