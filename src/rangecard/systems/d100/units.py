"""How a character's figures fill in a shot, as the shooter or as the target."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from rangecard.core.document import Findings
from rangecard.core.errors import Forbidden, Malformed, located
from rangecard.core.measures import Length
from rangecard.core.messages import LANGUAGES, word
from rangecard.core.spelling import fold, pick
from rangecard.dice import shared
from rangecard.systems.d100 import SYSTEM, say
from rangecard.systems.d100.assumptions import (
    CLASS,
    NO_ARMOUR,
    NO_DAMAGE,
    PEN,
    RATE,
    UNKNOWN_GRENADE,
    assumed_of,
    class_of,
    key_in,
    lacks_damage,
)
from rangecard.systems.d100.character import Character, Weapon
from rangecard.systems.d100.gun import grenade_named
from rangecard.systems.d100.names import CHARACTERISTICS, GRENADES
from rangecard.systems.d100.profile import RateOfFire
from rangecard.systems.d100.rules import Rules
from rangecard.systems.d100.shot import D100Shot
from rangecard.systems.d100.skills import NO_CHARACTERISTIC, dodge_of
from rangecard.systems.units import Filled, Units

UNARMED = say("unarmed", "{name} has no weapon.")
ONE_WEAPON = say("one_weapon", "An attack is with one weapon. Name one.")
NO_GRENADES = say("no_grenades", "{name} has no {grenade} left.")

_SINGLE_SHOTS = RateOfFire()
_FLAG_FOR = {CLASS: "class", RATE: "rof", PEN: "pen"}
"""The assumptions that bear on one shot, and the flag that does away with each."""


class Arm(NamedTuple):
    """One of a character's weapons, or a kind of grenade that it carries."""

    name: str
    """What chooses it and no other."""
    weapon: Weapon | None

    @property
    def label(self) -> object:
        return self.weapon.name if self.weapon else GRENADES(self.name)


@shared
def arms_of(weapons: tuple[Weapon, ...], grenades: Mapping[str, int]) -> tuple[Arm, ...]:
    names = [*(weapon.name for weapon in weapons), *grenades]
    own = (
        Arm(weapon.name if names.count(weapon.name) == 1 else f"#{place}", weapon)
        for place, weapon in enumerate(weapons, 1)
    )
    return (*own, *(Arm(id, None) for id in grenades))


def arm_named(text: str | None, arms: Sequence[Arm], rules: Rules) -> Arm:
    """With no text, the only one that can be fired."""
    if text is None:
        return pick(None, [arm for arm in arms if can_fire(arm, rules)] or arms, lambda arm: word(arm.label))
    for wanted in (text, GRENADES.find(text)):
        if found := next((arm for arm in arms if wanted and fold(arm.name) == fold(wanted)), None):
            return found

    def spelled(arm: Arm) -> str:
        """A grenade goes by the spelling that was typed, so that a part of it in any language will do."""
        spellings = [arm.weapon.name] if arm.weapon else _spellings(arm.name)
        return next((spelling for spelling in spellings if fold(text) in fold(spelling)), spellings[0])

    return pick(text, arms, spelled)


def _spellings(grenade: str) -> list[str]:
    names = [word(GRENADES(grenade), language) for language in LANGUAGES]
    return [*names, grenade, *(spelling for spelling, id in GRENADES.also.items() if id == grenade)]


def can_fire(arm: Arm, rules: Rules) -> bool:
    if arm.weapon is None:
        return key_in(arm.name, rules.grenades) is not None
    return not lacks_damage(arm.weapon) and class_of(arm.weapon, rules) != "melee"


def as_shooter(unit: Character, arm: Arm, rules: Rules) -> dict[str, Any]:
    """Attributes of a shot."""
    strength = unit.bonus_of("S")
    own = {"skill": unit.score("BS"), "unnatural": unit.unnatural_in("BS"), "minor": unit.minor, "bonus": unit.bonus}
    if (weapon := arm.weapon) is None:
        return own | {"grenade": arm.name, "strength_bonus": strength}
    class_, reach = class_of(weapon, rules), weapon.range
    if reach is None and weapon.strength_range and strength is not None:
        reach = Length(weapon.strength_range * strength, "m")
    return own | {
        "bonus": unit.bonus + weapon.bonus,
        "strength_bonus": strength,
        "weapon_range": reach,
        "rof": weapon.rof or _SINGLE_SHOTS,
        "damage": weapon.damage,
        "pen": weapon.pen,
        "quality": weapon.qualities,
        "class_": class_,
        "craftsmanship": weapon.craftsmanship,
        "sight": weapon.sights,
        "ammo": weapon.clip,
        "shooter_state": ("untrained",) if weapon.untrained else (),
    }


def as_target(unit: Character, rules: Rules) -> dict[str, Any]:
    return {
        "size": unit.size or "average",
        "dodge": dodge_of(unit, rules),
        "armour": unit.armour,
        "toughness": unit.score("T"),
        "unnatural_toughness": unit.unnatural_in("T"),
        "wounds": unit.wounds,
        "agility": unit.score("AG"),
        "unnatural_agility": unit.unnatural_in("AG"),
        "willpower": unit.score("WP"),
        "target_strength_bonus": unit.bonus_of("S"),
        "sealed": bool(unit.sealed),
    }


def check_can_fire(unit: Character, arm: Arm, rules: Rules, given: Mapping[str, Any]) -> None:
    if arm.weapon is None and not can_fire(arm, rules):
        raise Malformed(UNKNOWN_GRENADE(grenade=arm.name), field="weapon")
    if arm.weapon and lacks_damage(arm.weapon) and "damage" not in given:
        raise Malformed(NO_DAMAGE(weapon=arm.weapon.name), field="weapon")
    if unit.score("BS") is None and "skill" not in given:
        raise Malformed(NO_CHARACTERISTIC(name=unit.name, characteristic=CHARACTERISTICS("BS")), field="skill")


class Characters(Units):
    model = Character

    def shooter(self, unit: Character, weapons: Sequence[str], given: Mapping[str, Any], rules: Rules) -> Filled:
        arms = arms_of(unit.weapon, unit.grenades)
        with located(field="weapon"):
            if len(weapons) > 1 or (weapons and "grenade" in given):
                raise Malformed(ONE_WEAPON)
            if "grenade" in given:
                arm = Arm(grenade_named(str(given["grenade"]), rules), None)
            elif arms:
                arm = arm_named(weapons[0] if weapons else None, arms, rules)
            else:
                raise Malformed(UNARMED(name=unit.name))
            if arm.weapon is None and unit.grenades.get(arm.name) == 0:
                raise Forbidden(NO_GRENADES(name=unit.name, grenade=arm.label))
        check_can_fire(unit, arm, rules, given)
        taken = assumed_of((arm.weapon,), rules) if arm.weapon else ()
        remarks = tuple(
            remark for remark in taken if remark.phrase in _FLAG_FOR and _FLAG_FOR[remark.phrase] not in given
        )
        return Filled(D100Shot.write(**as_shooter(unit, arm, rules)), remarks, word(arm.label))

    def target(self, unit: Character, given: Mapping[str, Any], rules: Rules) -> Filled:
        remarks = (NO_ARMOUR(),) if unit.armour is None and "armour" not in given else ()
        return Filled(D100Shot.write(**as_target(unit, rules)), remarks)

    def armament(self, unit: Character) -> list[str]:
        """A grenade goes by each of its names, as a player may use any."""
        grenades = (spelling for id in unit.grenades for spelling in _spellings(id))
        return [*(weapon.name for weapon in unit.weapon), *dict.fromkeys(grenades)]

    def describe(self, unit: Character, rules: Rules) -> Findings:
        from rangecard.systems.d100.description import described

        return described(unit, rules)

    def weapons(self, unit: Character) -> list[str]:
        rules = SYSTEM.rulebook.standard.values
        arms = arms_of(unit.weapon, unit.grenades)
        return [arm.name for arm in arms if can_fire(arm, rules) and (arm.weapon or unit.grenades[arm.name])]


UNITS = Characters()
