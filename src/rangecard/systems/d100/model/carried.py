"""The weapons and grenades that a character carries, how they are chosen by name, and what each brings to an attack."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rangecard.core.errors import Malformed
from rangecard.core.measures import Length
from rangecard.core.messages import LANGUAGES, word
from rangecard.core.spelling import fold, pick
from rangecard.systems.d100 import say
from rangecard.systems.d100.model.character import NO_CHARACTERISTIC, Character, Weapon
from rangecard.systems.d100.model.exchange import Attacker, Shoot
from rangecard.systems.d100.model.names import CHARACTERISTICS, GRENADES
from rangecard.systems.d100.model.notation import SINGLE_SHOTS
from rangecard.systems.d100.model.settings import Rules, key_in
from rangecard.systems.d100.model.weapon import Profile, grenade_profile

UNARMED = say("unarmed", "{name} has no weapon.")
ONE_WEAPON = say("one_weapon", "An attack is with one weapon. Name one.")
NO_GRENADES = say("no_grenades", "{name} has no {grenade} left.")
NO_DAMAGE = say("no_damage", "{weapon} has no damage, so it cannot be fired. Add its damage, or give --damage.")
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


class Carried(NamedTuple):
    """One of a character's weapons or, with no `weapon`, a kind of grenade."""

    name: str
    """What chooses it and no other. A state keeps its rounds under this."""
    weapon: Weapon | None

    @property
    def label(self) -> object:
        return self.weapon.name if self.weapon else GRENADES(self.name)

    def can_fire(self, rules: Rules) -> bool:
        if self.weapon is None:
            return key_in(self.name, rules.grenades) is not None
        return not lacks_damage(self.weapon) and class_of(self.weapon, rules) != "melee"


def carried_by(unit: Character) -> list[Carried]:
    """Weapons that share a name go by their places: `#2`."""
    named = Counter([*(weapon.name for weapon in unit.weapon), *unit.grenades])
    weapons = [Carried(it.name if named[it.name] == 1 else f"#{place}", it) for place, it in enumerate(unit.weapon, 1)]
    return weapons + [Carried(id, None) for id in unit.grenades]


def carried_named(text: str | None, unit: Character, rules: Rules) -> Carried:
    """What a user means by any clear part of a name. With no text, the only one that can be fired."""
    if not (carried := carried_by(unit)):
        raise Malformed(UNARMED(name=unit.name))
    if text is None:
        return pick(None, [it for it in carried if it.can_fire(rules)] or carried, lambda it: word(it.label))
    for wanted in (text, GRENADES.find(text)):
        if found := next((it for it in carried if wanted and fold(it.name) == fold(wanted)), None):
            return found

    def spelled(it: Carried) -> str:
        """A grenade goes by the spelling that was typed, so that a part of it in any language will do."""
        spellings = [it.weapon.name] if it.weapon else grenade_spellings(it.name)
        return next((spelling for spelling in spellings if fold(text) in fold(spelling)), spellings[0])

    return pick(text, carried, spelled)


def grenade_spellings(grenade: str) -> Sequence[str]:
    names = [word(GRENADES(grenade), language) for language in LANGUAGES]
    return [*names, grenade, *(spelling for spelling, id in GRENADES.also.items() if id == grenade)]


def class_of(weapon: Weapon, rules: Rules) -> str:
    """Its class as given, or else as its name or its figures show it."""
    if stated := weapon.class_ or _class_in(weapon.name):
        return stated
    if weapon.strength_range:
        return "thrown"
    return "melee" if weapon.damage and not (weapon.range or weapon.rof or weapon.clip) else rules.assumed.class_


def lacks_damage(weapon: Weapon) -> bool:
    return weapon.damage is None and _HARMLESS.isdisjoint(quality.id for quality in weapon.qualities)


def check_can_fire(
    unit: Character, carried: Carried, rules: Rules, *, needs_damage: bool = True, needs_skill: bool = True
) -> None:
    """Raises an error if the sheet lacks a figure that an attack with this needs."""
    if carried.weapon is None and not carried.can_fire(rules):
        raise Malformed(UNKNOWN_GRENADE(grenade=carried.name), field="weapon")
    if carried.weapon and needs_damage and lacks_damage(carried.weapon):
        raise Malformed(NO_DAMAGE(weapon=carried.weapon.name), field="weapon")
    if needs_skill and unit.score("BS") is None:
        raise Malformed(NO_CHARACTERISTIC(name=unit.name, characteristic=CHARACTERISTICS("BS")), field="skill")


def attacker_with(unit: Character, carried: Carried) -> Attacker:
    conditions = ("untrained",) if carried.weapon and carried.weapon.untrained else ()
    return Attacker(unit.score("BS") or 0, unit.unnatural_in("BS"), unit.bonus_of("S"), unit.minor, conditions)


def shoot_with(unit: Character, carried: Carried, rules: Rules) -> Shoot:
    """The plainest attack with it: unaimed, in its first mode, with no count of rounds."""
    if (weapon := carried.weapon) is None:
        return Shoot(grenade_profile(carried.name, rules), bonuses=unit.bonus)
    reach, rof = weapon.range, weapon.rof or SINGLE_SHOTS
    if reach is None and weapon.strength_range and (strength := unit.bonus_of("S")) is not None:
        reach = Length(weapon.strength_range * strength, "m")
    class_ = class_of(weapon, rules)
    profile = Profile(
        class_, reach, rof, weapon.damage, weapon.pen, weapon.qualities, weapon.craftsmanship, weapon.sights
    )
    return Shoot(profile, rof.first_mode, bonuses=unit.bonus + weapon.bonus)


@lru_cache(maxsize=256)
def _class_in(name: str) -> str | None:
    return next((id for id, pattern in _CLASS_IN_NAME.items() if re.search(pattern, name, re.IGNORECASE)), None)
