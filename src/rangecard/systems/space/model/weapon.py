"""A ship's weapon. The flat shot offers the same fields."""

from typing import Annotated

from rangecard.core.forms import Form
from rangecard.core.measures import Length, Speed
from rangecard.core.readers import SWITCH, TEXT, length, speed
from rangecard.dice import Expression
from rangecard.dice.notation import DICE
from rangecard.systems.attack import Bonuses
from rangecard.systems.phrases import WEAPON
from rangecard.systems.space import flag

ProjectileSpeed = Annotated[Speed | None, speed("m"), flag("Projectile speed", "How fast the weapon's shots fly.")]
Beam = Annotated[bool, SWITCH, flag("Beam", "The weapon is a beam, with no flight time.", WEAPON)]
Range = Annotated[Length | None, length("m"), flag("Weapon's range", "How far the weapon reaches.", WEAPON)]
Damage = Annotated[Expression | None, DICE, flag("Damage", "A volley's damage: a number or dice.", WEAPON)]
HullDamage = Annotated[
    Expression | None, DICE, flag("Hull damage", "Its damage to a hull, if that is another figure.", WEAPON)
]
PiercesShields = Annotated[bool, SWITCH, flag("Pierces shields", "The weapon goes straight to the hull.", WEAPON)]


class Weapon(Form):
    name: Annotated[str, TEXT, flag("Name", "What the weapon is called.")]
    projectile_speed: ProjectileSpeed = None
    beam: Beam = False
    range: Range = None
    damage: Damage = None
    hull_damage: HullDamage = None
    pierces_shields: PiercesShields = False
    bonus: Bonuses = ()

    @property
    def does_damage(self) -> bool:
        return self.damage is not None or self.hull_damage is not None
