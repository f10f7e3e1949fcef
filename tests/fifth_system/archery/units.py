"""An archer in a roster, and the figures that one gives a shot."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from rangecard.core.document import Figures, Findings
from rangecard.core.errors import located
from rangecard.core.forms import Form
from rangecard.core.readers import TEXT, whole
from rangecard.core.spelling import pick
from rangecard.dice import Expression
from rangecard.dice.notation import DICE
from rangecard.systems.units import Filled, Unit, Units
from tests.fifth_system.archery import flag
from tests.fifth_system.archery.rules import Rules
from tests.fifth_system.archery.shot import DAMAGE, Skill, Volley


class Bow(Form):
    name: Annotated[str, TEXT, flag("Name", "What the bow is called.")]
    damage: Annotated[Expression, DICE, DAMAGE]


class Archer(Unit):
    skill: Skill
    health: Annotated[int, whole(1), flag("Health", "The archer's health when unhurt.")]
    weapon: tuple[Bow, ...]


def bow_named(names: Sequence[str], archer: Archer) -> Bow:
    with located(field="weapon"):
        return pick(names[0], archer.weapon, lambda bow: bow.name) if names else archer.weapon[0]


class Archers(Units):
    model = Archer

    def shooter(self, unit: Archer, weapons: Sequence[str], given: Mapping[str, Any], rules: Rules) -> Filled:
        bow = bow_named(weapons, unit)
        return Filled(Volley.write(skill=unit.skill, damage=bow.damage), weapon=bow.name)

    def target(self, unit: Archer, given: Mapping[str, Any], rules: Rules) -> Filled:
        return Filled(Volley.write(target_health=unit.health))

    def describe(self, unit: Archer, rules: Rules) -> Findings:
        values = unit.written()
        values["weapons"] = values.pop("weapon")
        figures = [(field.flag.label, getattr(unit, field.attribute)) for field in Archer.fields()[1:]]
        return Findings(values, [Figures([*figures, *((bow.name, bow.damage) for bow in unit.weapon)])])


UNITS = Archers()
