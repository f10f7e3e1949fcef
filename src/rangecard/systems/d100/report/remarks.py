"""What is taken for the figures that a sheet leaves out, and how a user is told."""

from collections.abc import Iterator

from rangecard.core.messages import Message
from rangecard.systems.d100 import say
from rangecard.systems.d100.model.carried import NO_DAMAGE, UNKNOWN_GRENADE, class_of, lacks_damage
from rangecard.systems.d100.model.character import Character, Weapon
from rangecard.systems.d100.model.names import CLASSES, DAMAGE_TYPES, SKILLS
from rangecard.systems.d100.model.settings import Rules, key_in
from rangecard.systems.d100.rules.qualities import UNKNOWN_QUALITY, house_quality
from rangecard.systems.d100.rules.skills import UNKNOWN_SKILL

NO_ARMOUR = say("assumed_armour", "No armour is given, so it counts as 0.")
TRAINED = say("assumed_trained", "No talents are given, so the character counts as trained with each weapon.")
CLASS = say("assumed_class", "No class is given for {weapons}: taken as {class_}.")
RELOAD = say("assumed_reload", "No reload time is given for {weapons}: taken as {reload}.")
RATE = say("assumed_rate", "No rate of fire is given for {weapons}: taken as single shots only.")
PEN = say("assumed_pen", "No penetration is given for {weapons}: taken as 0.")
CLIP = say("assumed_clip", "No clip is given for {weapons}: ammunition is not counted.")
TYPE = say("assumed_type", "No damage type is given for {weapons}: taken as {type}.")


def assumed(unit: Character, rules: Rules) -> Iterator[Message]:
    """Everything that is assumed or has no effect, for a reader's warnings."""
    if unit.armour is None:
        yield NO_ARMOUR()
    if unit.weapon and not unit.talents:
        yield TRAINED()
    yield from assumed_of(unit.weapon, rules)
    yield from (NO_DAMAGE(weapon=weapon.name) for weapon in unit.weapon if lacks_damage(weapon))
    for quality in dict.fromkeys(quality for weapon in unit.weapon for quality in weapon.qualities):
        if not quality.known and not house_quality(quality, rules):
            yield UNKNOWN_QUALITY(quality=quality)
    for id in dict.fromkeys(skill.id for skill in unit.skills):
        if not key_in(id, rules.skills):
            yield UNKNOWN_SKILL(skill=SKILLS(id))
    yield from (UNKNOWN_GRENADE(grenade=name) for name in unit.grenades if not key_in(name, rules.grenades))


def assumed_of(weapons: tuple[Weapon, ...], rules: Rules) -> Iterator[Message]:
    unclassed: dict[str, list[str]] = {}
    for weapon in weapons:
        if not weapon.class_:
            unclassed.setdefault(class_of(weapon, rules), []).append(weapon.name)
    yield from (CLASS(weapons=tuple(named), class_=CLASSES(id)) for id, named in unclassed.items())
    guns = [gun for gun in weapons if class_of(gun, rules) in ("pistol", "basic", "heavy") and not lacks_damage(gun)]
    lacking = {
        RELOAD: [gun.name for gun in guns if not gun.reload],
        RATE: [gun.name for gun in guns if not gun.rof],
        CLIP: [gun.name for gun in guns if not gun.clip],
        PEN: [gun.name for gun in guns if gun.damage and gun.pen is None],
        TYPE: [weapon.name for weapon in weapons if weapon.damage and not weapon.damage.type],
    }
    defaults = {"reload": rules.assumed.reload, "type": DAMAGE_TYPES(rules.assumed.damage_type)}
    yield from (phrase(weapons=tuple(named), **defaults) for phrase, named in lacking.items() if named)
