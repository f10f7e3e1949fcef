"""A squad, a vehicle or a structure in a roster, and the figures that it gives a shot."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, Self

from pydantic import model_validator

from rangecard.core.document import Block, Figures, Findings, Table
from rangecard.core.errors import Malformed, Quoted, located
from rangecard.core.measures import Length
from rangecard.core.messages import Message
from rangecard.core.readers import TEXT, Reader, many
from rangecard.core.spelling import pick
from rangecard.systems.attack import Bonuses
from rangecard.systems.ground import figures, flag, qualities, say
from rangecard.systems.ground.criticals import type_in
from rangecard.systems.ground.figures import Save, Skill
from rangecard.systems.ground.rules import Rules
from rangecard.systems.ground.shot import ARMOURED_TARGET, WEAPON_FIELDS, Crew, GroundShot
from rangecard.systems.ground.terms import TYPES
from rangecard.systems.ground.weapons import Unread, Weapon, counted_name, read_weapon
from rangecard.systems.units import Filled, Unit, Units

UNARMED_PROFILE = say(
    "unarmed_profile", "{name} has no weapon that can shoot. If it is from a catalogue, name one with --weapon."
)
NAMED_TWICE = say("named_twice", "{weapon} is named twice.")
WHICH_WEAPON = say("which_weapon", "Several weapons fire. To change one's figures, choose it alone with --weapon.")
UNREAD = say("unread", "{name}: these cannot be used, and are left out: {values}.")
LEFT_UNUSED = say("left_unused", "{weapon} fires only when it is named, as these cannot be used: {values}.")
UNIT_RULES_IDLE = say("unit_rules_idle", "{name}: special rules that are not applied: {names}.")
TYPE_UNKNOWN = say("type_unknown", "“{type}” is no type of vehicle in these rules, so the table for “{kind}” is used.")
NO_DEFENCE = say("no_defence", "{name} has no toughness or armour that can be used. Give --toughness or --armour.")
ONE_MODEL = say("one_model", "{name} counts as one model. For a squad, give --target-models.")
TOUGH_AND_ARMOURED = say("tough_and_armoured", "A unit has a toughness or an armour value, and not both.")
ONE_VEHICLE = say("one_vehicle", "Each vehicle is a unit of its own. For several, use copies = {models}.")
NEEDS_ARMOUR = say("needs_armour", "This is for a unit with an armour value. Give its front armour as armour.")
NOT_FOR_VEHICLES = say("not_for_vehicles", "This is for a unit with a toughness. A vehicle may have hull_points.")


def _read_carried(value: object) -> Weapon:
    weapon = read_weapon(value)
    return weapon if weapon.name else weapon.but(name=TEXT.read(weapon.title))


Characteristic = Annotated[int | None, figures.CHARACTERISTIC]
Carried = Annotated[Weapon, Reader("weapon", _read_carried, Weapon.written, {"type": ["string", "object"]})]


class GroundUnit(Unit):
    type: Annotated[str | None, TEXT, flag("Type", "What it is. A vehicle's type picks its critical table.")] = None
    models: Annotated[int, figures.MODELS, flag("Models", "How many models it has.")] = 1
    skill: Annotated[Skill | None, figures.SKILL, flag("Skill", "Its BS, or the roll itself.")] = None
    crew: Crew = None
    move: Annotated[Length | None, figures.INCHES, flag("Move", "How far it moves in a turn.")] = None
    toughness: Annotated[Characteristic, flag("Toughness", "Its models' toughness.")] = None
    wounds: Annotated[int, figures.CHARACTERISTIC, flag("Wounds", "The wounds that each model has.")] = 1
    save: Annotated[Save | None, figures.SAVE, flag("Save", "Its save: 3+, 5++ or 3+/5++.")] = None
    armour: Annotated[Characteristic, flag("Armour", "Its armour value in front, or all round.")] = None
    side_armour: Annotated[Characteristic, flag("Side armour", "If it differs from the front.", ARMOURED_TARGET)] = None
    rear_armour: Annotated[Characteristic, flag("Rear armour", "If it differs from the side.", ARMOURED_TARGET)] = None
    hull_points: Annotated[Characteristic, flag("Hull points", "For rules that count them.", ARMOURED_TARGET)] = None
    quality: Annotated[tuple[str, ...], many(TEXT), flag("Special rules", "Such as eternal warrior.")] = ()
    bonus: Bonuses = ()
    unread: Unread = ()
    weapon: tuple[Carried, ...] = ()

    @model_validator(mode="after")
    def _living_or_armoured(self) -> Self:
        if self.armour is None:
            for field in ("side_armour", "rear_armour", "hull_points", "crew"):
                if getattr(self, field):
                    raise Malformed(NEEDS_ARMOUR, field=field)
        elif self.toughness is not None:
            raise Malformed(TOUGH_AND_ARMOURED, field="armour")
        elif self.models > 1:
            raise Malformed(ONE_VEHICLE(models=self.models), field="models")
        elif self.wounds > 1:
            raise Malformed(NOT_FOR_VEHICLES, field="wounds")
        return self


def is_mounted(weapon: Weapon) -> bool:
    """Whether a vehicle can lose it: another mode of a weapon goes with that weapon."""
    return weapon.mode_of is None and weapon.count != 0


def fires_unasked(weapon: Weapon) -> bool:
    return is_mounted(weapon) and weapon.type != "melee" and not weapon.unread


def weapons_mounted(unit: GroundUnit, rules: Rules) -> int:
    return (
        sum(weapon.count or 1 for weapon in unit.weapon or () if is_mounted(weapon))
        or rules.criticals.unarmed_counts_as
    )


def vehicle_type(unit: GroundUnit, rules: Rules) -> str:
    return (unit.type and type_in(unit.type, rules)) or rules.criticals.otherwise


def chosen(unit: GroundUnit, names: Sequence[str]) -> dict[int, Weapon]:
    """The weapons that are named, by their place on the unit, or with no name all that can shoot."""
    if not names:
        return {place: weapon for place, weapon in enumerate(unit.weapon) if fires_unasked(weapon)}
    weapons: dict[int, Weapon] = {}
    with located(field="weapon"):
        for written in names:
            count, name = (None, written) if any(written == gun.name for gun in unit.weapon) else counted_name(written)
            place = pick(name, range(len(unit.weapon)), lambda place: unit.weapon[place].name)
            weapon = unit.weapon[place]
            if place in weapons:
                raise Malformed(NAMED_TWICE(weapon=weapon.name))
            weapons[place] = weapon if count is None else weapon.but(count=figures.MODELS.read(count))
    return weapons


def _for_any_squad(firing: Sequence[Weapon], names: Sequence[str], unit: GroundUnit) -> Iterator[Weapon]:
    """In a squad of another size, a weapon that each model had stays one each, unless it was named with a count."""
    for place, weapon in enumerate(firing):
        counted = names and counted_name(names[place])[0] is not None
        yield weapon.but(count=None) if weapon.count == unit.models and not counted else weapon


def as_shooter(unit: GroundUnit) -> dict[str, Any]:
    """Attributes of a shot."""
    mounted = unit.armour is not None
    models = None if mounted else unit.models
    return {"skill": unit.skill, "crew": unit.crew, "mounted": mounted, "models": models, "bonus": unit.bonus}


def as_target(unit: GroundUnit, rules: Rules) -> dict[str, Any]:
    """Attributes of a shot."""
    either = {"save": unit.save, "target_quality": unit.quality or ()}
    if unit.armour is None:
        return either | {"toughness": unit.toughness, "wounds": unit.wounds or 1, "target_models": unit.models}
    return either | {
        "armour": unit.armour,
        "side_armour": unit.side_armour,
        "rear_armour": unit.rear_armour,
        "hull_points": unit.hull_points if rules.penetration.hull_points else None,
        "vehicle": vehicle_type(unit, rules),
        "target_weapons": weapons_mounted(unit, rules),
    }


def doubts(unit: GroundUnit, rules: Rules) -> Iterator[Message]:
    if unit.unread:
        yield UNREAD(name=unit.name, values=unit.unread)
    if unit.armour and unit.type and type_in(unit.type, rules) is None:
        yield TYPE_UNKNOWN(type=Quoted(unit.type), kind=rules.criticals.otherwise)


def weapon_table(weapons: Sequence[Weapon]) -> Block:
    """A further profile has a row of its own, under its weapon's."""
    profiles = [profile for weapon in weapons for profile in (weapon, *weapon.further)]
    fields = [field for field in Weapon.fields() if field.attribute != "further"]
    columns = [field for field in fields if any(getattr(profile, field.attribute) for profile in profiles)]

    def cell(profile: Weapon, attribute: str) -> object:
        value = getattr(profile, attribute)
        if attribute == "shots" and (profile.type == "melee" or not profile.name):
            return None
        return TYPES[value] if attribute == "type" and value else value

    rows = [[cell(profile, field.attribute) for field in columns] for profile in profiles]
    return Table([field.flag.label for field in columns], rows)


class GroundUnits(Units):
    model = GroundUnit

    def shooter(self, unit: GroundUnit, weapons: Sequence[str], given: Mapping[str, Any], rules: Rules) -> Filled:
        firing = list(chosen(unit, weapons).values()) if unit.weapon else []
        if not firing and not given.keys() & {"gun", "strength"}:
            raise Malformed(UNARMED_PROFILE(name=unit.name), field="weapon")
        values = as_shooter(unit)
        if "skill" in given:
            values["crew"] = None
            firing = [weapon.but(skill=None) for weapon in firing]
        if "models" in given:
            firing = list(_for_any_squad(firing, weapons, unit))
        if len(firing) == 1:
            (weapon,) = firing
            values |= {field: getattr(weapon, own) for field, own in WEAPON_FIELDS.items()}
            values |= {"hits": weapon.hits, "bonus": unit.bonus + weapon.bonus}
            values |= {"skill": weapon.skill, "crew": None} if weapon.skill else {}
        elif firing:
            if overriding := [field for field in WEAPON_FIELDS if field in given]:
                raise Malformed(WHICH_WEAPON, field=overriding[0])
            values["gun"] = tuple(weapon.but(unread=(), mode_of=None) for weapon in firing)
        remarks = [UNREAD(name=weapon.name, values=weapon.unread) for weapon in firing if weapon.unread]
        if unit.skill is None and unit.unread:
            remarks.append(UNREAD(name=unit.name, values=unit.unread))
        if not weapons:
            idle = (weapon for weapon in unit.weapon if weapon.unread and weapon.type != "melee")
            remarks += [LEFT_UNUSED(weapon=weapon.name, values=weapon.unread) for weapon in idle]
        if names := qualities.not_applied(unit.quality, rules):
            remarks.append(UNIT_RULES_IDLE(name=unit.name, names=names))
        return Filled(GroundShot.write(**values), tuple(remarks), ", ".join(gun.name for gun in firing) or None)

    def target(self, unit: GroundUnit, given: Mapping[str, Any], rules: Rules) -> Filled:
        remarks = list(doubts(unit, rules))
        values = as_target(unit, rules)
        if "armour" in given:
            values |= {"side_armour": None, "rear_armour": None}
        elif not (unit.toughness or unit.armour or "toughness" in given):
            remarks.append(NO_DEFENCE(name=unit.name))
        if unit.armour is None and "models" not in unit.model_fields_set and "target_models" not in given:
            remarks.append(ONE_MODEL(name=unit.name))
        return Filled(GroundShot.write(**values), tuple(remarks))

    def describe(self, unit: GroundUnit, rules: Rules) -> Findings:
        values = unit.written() | {"models": unit.models}
        values["weapons"] = values.pop("weapon", [])
        values["vehicle"] = vehicle_type(unit, rules) if unit.armour else None
        of_the_living = ("models", "wounds") if unit.armour else ()
        fields = [field for field in GroundUnit.fields()[1:] if field.attribute not in of_the_living]
        rows = [(field.flag.label, getattr(unit, field.attribute)) for field in fields]
        weapons = [weapon_table(unit.weapon)] if unit.weapon else []
        return Findings(values, [Figures([row for row in rows if row[1] not in (None, ())]), *weapons])

    def weapons(self, unit: GroundUnit) -> Sequence[str]:
        names = zip(super().weapons(unit), unit.weapon, strict=True)
        return [name for name, weapon in names if weapon.type != "melee" and weapon.strength and weapon.count != 0]


UNITS = GroundUnits()
