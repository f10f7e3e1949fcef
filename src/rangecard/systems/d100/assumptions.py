"""What is taken for the figures that a sheet leaves out, and how a user is told."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import TypeVar

from rangecard.core.messages import Message
from rangecard.core.spelling import fold
from rangecard.systems.d100 import say
from rangecard.systems.d100.character import Character, Weapon
from rangecard.systems.d100.names import CLASSES, DAMAGE_TYPES, QUALITIES, SKILLS
from rangecard.systems.d100.profile import Quality
from rangecard.systems.d100.rules import HouseQuality, Rules

T = TypeVar("T")

NO_ARMOUR = say("assumed_armour", "No armour is given, so it counts as 0.")
TRAINED = say("assumed_trained", "No talents are given, so the character counts as trained with each weapon.")
CLASS = say("assumed_class", "No class is given for {weapons}: taken as {class_}.")
RELOAD = say("assumed_reload", "No reload time is given for {weapons}: taken as {reload}.")
RATE = say("assumed_rate", "No rate of fire is given for {weapons}: taken as single shots only.")
PEN = say("assumed_pen", "No penetration is given for {weapons}: taken as 0.")
CLIP = say("assumed_clip", "No clip is given for {weapons}: ammunition is not counted.")
TYPE = say("assumed_type", "No damage type is given for {weapons}: taken as {type}.")
NO_DAMAGE = say("no_damage", "{weapon} has no damage, so it cannot be fired. Add its damage, or give --damage.")
UNKNOWN_QUALITY = say(
    "unknown_quality",
    "The quality “{quality}” is not known, and has no effect. A rules file can give it one under [house_qualities].",
)
UNKNOWN_SKILL = say(
    "unknown_skill", "The skill “{skill}” is not known. A rules file can give it a characteristic under [skills]."
)
UNKNOWN_GRENADE = say(
    "unknown_grenade", "The grenade “{grenade}” is not known. A rules file can give it a profile under [grenades]."
)

_CLASS_IN_NAME = {
    "pistol": "pistol|revolver|hand cannon|hand flamer|пистол|револьвер|ピストル|拳銃",
    "heavy": "heavy|тяж[её]л|ヘビー",
    "grenade": r"grenades?\b(?![ -]?(?:launcher|rifle|gun))|гранат[аы]\b|手榴弾",
}
_HARMLESS = frozenset(("concussive", "hallucinogenic", "haywire", "smoke", "snare"))
"""Qualities that make a weapon worth firing with no damage."""


def class_of(weapon: Weapon, rules: Rules) -> str:
    if weapon.class_:
        return weapon.class_
    if named := _class_in(weapon.name):
        return named
    if weapon.strength_range:
        return "thrown"
    return "melee" if weapon.damage and not (weapon.range or weapon.rof or weapon.clip) else rules.assumed.class_


def lacks_damage(weapon: Weapon) -> bool:
    return weapon.damage is None and _HARMLESS.isdisjoint(quality.id for quality in weapon.qualities)


def key_in(name: str, table: Mapping[str, T]) -> str | None:
    """The key of a table in the rules that `name` spells."""
    return name if name in table else next((key for key in table if fold(key) == fold(name)), None)


def house_quality(quality: Quality, rules: Rules) -> HouseQuality | None:
    for name, own in rules.house_qualities.items():
        if fold(QUALITIES.find(name) or name) == fold(quality.id):
            return own
    return None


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


@lru_cache(maxsize=256)
def _class_in(name: str) -> str | None:
    return next((id for id, pattern in _CLASS_IN_NAME.items() if re.search(pattern, name, re.IGNORECASE)), None)
