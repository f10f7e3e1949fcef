"""A ship in a roster, and the figures that it gives a shot."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from rangecard.core.document import Figures, Findings, Table
from rangecard.core.errors import Malformed, located
from rangecard.core.forms import Form
from rangecard.core.measures import Length, Speed
from rangecard.core.readers import TEXT, length, whole
from rangecard.core.spelling import pick
from rangecard.systems.attack import Bonuses
from rangecard.systems.space import flag, say
from rangecard.systems.space import shot as fields
from rangecard.systems.space.rules import Rules
from rangecard.systems.units import Filled, Unit, Units

UNARMED = say("unarmed", "{name} has no weapon.")
ONE_WEAPON = say("one_weapon", "A volley is from one weapon. Name one.")


class Weapon(Form):
    name: Annotated[str, TEXT, flag("Name", "What the weapon is called.")]
    projectile_speed: fields.ProjectileSpeed = None
    beam: fields.Beam = False
    range: Annotated[Length | None, length("m"), fields.WEAPON_RANGE] = None
    damage: fields.Damage = None
    hull_damage: fields.HullDamage = None
    pierces_shields: fields.PiercesShields = False
    bonus: Bonuses = ()


class Ship(Unit):
    class_: fields.ShipClass = None
    skill: fields.Skill
    top_speed: Annotated[Speed, fields.SPEED, flag("Top speed", "The ship's top speed when unharmed.")]
    shield: Annotated[int, whole(0), flag("Shield", "Its shield when full.")] = 0
    hull: Annotated[int, whole(1), flag("Hull", "Its hull when unharmed.")]
    recharge: Annotated[int | None, whole(0), flag("Recharge", "What its shield regains each round.")] = None
    bonus: Bonuses = ()
    weapon: tuple[Weapon, ...] = ()


def as_shooter(ship: Ship, weapon: Weapon) -> dict[str, Any]:
    """Attributes of a shot."""
    return {
        "skill": ship.skill,
        "class_": ship.class_,
        "speed": ship.top_speed,
        "bonus": ship.bonus + weapon.bonus,
        "projectile_speed": weapon.projectile_speed,
        "beam": weapon.beam,
        "weapon_range": weapon.range,
        "damage": weapon.damage,
        "hull_damage": weapon.hull_damage,
        "pierces_shields": weapon.pierces_shields,
    }


class Ships(Units):
    model = Ship

    def shooter(self, unit: Ship, weapons: Sequence[str], given: Mapping[str, Any], rules: Rules) -> Filled:
        with located(field="weapon"):
            if not unit.weapon:
                raise Malformed(UNARMED(name=unit.name))
            if len(weapons) > 1:
                raise Malformed(ONE_WEAPON)
            weapon = pick(weapons[0] if weapons else None, unit.weapon, lambda weapon: weapon.name)
        return Filled(fields.SpaceShot.write(**as_shooter(unit, weapon)), weapon=weapon.name)

    def target(self, unit: Ship, given: Mapping[str, Any], rules: Rules) -> Filled:
        values = fields.SpaceShot.write(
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
        values = unit.written()
        values["weapons"] = values.pop("weapon", [])
        figures = [(field.flag.label, getattr(unit, field.attribute)) for field in Ship.fields()[1:]]
        columns = [field for field in Weapon.fields() if any(getattr(gun, field.attribute) for gun in unit.weapon)]
        rows = [[getattr(weapon, field.attribute) for field in columns] for weapon in unit.weapon]
        weapons = [Table([field.flag.label for field in columns], rows)] if rows else []
        return Findings(values, [Figures([row for row in figures if row[1] not in (None, ())]), *weapons])


UNITS = Ships()
