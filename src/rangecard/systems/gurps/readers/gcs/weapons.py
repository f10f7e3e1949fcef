"""The weapons of a GURPS Character Sheet file, from the figures that it stores."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from rangecard.core.readers import whole
from rangecard.dice import read_dice
from rangecard.systems.gurps import say
from rangecard.systems.gurps.model import situation, terms
from rangecard.systems.gurps.model import weapon_notation as notation
from rangecard.systems.gurps.model.damage_notation import Damage, read_damage_and_notes
from rangecard.systems.gurps.model.weapon import MeleeWeapon, Weapon
from rangecard.systems.gurps.readers.gcs.rows import Json, Reading, Row, enabled, is_set, table_at, text_of

NO_SKILL = say("gcs_no_skill", "{weapon}: the file stores no skill level.")
NO_DAMAGE = say("gcs_no_damage", "{weapon}: the file stores no damage, so there are only the odds to hit.")
DAMAGE_NOTES = say("gcs_damage_notes", "{weapon}: “{words}” in the damage “{text}” has no effect here.")
NEEDS_ENERGY = say("gcs_needs_energy", "{weapon}: the damage “{text}” depends on the energy spent. Give it as dice.")

_SECTIONS: dict[str, Callable[[Json], bool]] = {
    "traits": enabled,
    "advantages": enabled,
    "skills": enabled,
    "spells": enabled,
    "equipment": lambda row: is_set(row, "equipped"),
    "other_equipment": lambda row: False,
}
_RIDERS = {"follow_up": re.compile(r"follow[- ]?up", re.IGNORECASE), "linked": re.compile(r"\blinked\b", re.IGNORECASE)}
_PER_ENERGY = re.compile(r"/\s*[0-9]*\s*(?:points?|pts?|energy|fp)\b", re.IGNORECASE)
_ACCURACY = whole(0, 100)


def weapons_in(sheet: Json, reading: Reading) -> Iterator[Weapon]:
    for section, is_active in _SECTIONS.items():
        for row in reading.rows(sheet, section, is_active):
            for entry in reading.entries(row.values, "weapons"):
                ranged = entry.get("type") == "ranged_weapon" or (
                    "type" not in entry and text_of(entry.get("id"))[:1] == "W"
                )
                if ranged and not is_set(entry, "hide"):
                    yield _Entry(entry, row, sheet, reading).weapon(innate="equipment" not in section)


def melee_weapons_in(sheet: Json, shield_db: int, load: int) -> Iterator[tuple[MeleeWeapon, int | None]]:
    """Each with its Block, if it has one. What cannot be used is kept with the weapon, and said when that is used.

    The stored defences hold `shield_db`, and a fencing weapon's figures the `load`. Both are taken out.
    """
    reading = Reading()
    for section, is_active in _SECTIONS.items():
        for row in reading.rows(sheet, section, is_active):
            for entry in reading.entries(row.values, "weapons"):
                kind = entry.get("type", "melee_weapon" if text_of(entry.get("id"))[:1] == "w" else None)
                if kind == "melee_weapon" and not is_set(entry, "hide"):
                    yield _Entry(entry, row, sheet, reading).melee_weapon("equipment" not in section, shield_db, load)


class _Entry:
    def __init__(self, entry: Json, row: Row, sheet: Json, reading: Reading) -> None:
        self.entry, self.row, self.sheet, self.reading = entry, row, sheet, reading
        self.calc = table_at(entry, "calc")
        self.item = text_of(row.values.get("name") or row.values.get("description")) or "?"
        self.usage = text_of(entry.get("usage"))
        self.name = text_of(f"{self.item} ({self.usage})") if self.usage else self.item

    def weapon(self, innate: bool) -> Weapon:
        skills = [text_of(default.get("name")) for default in self.reading.entries(self.entry, "defaults")]
        rider = next((kind for kind, mark in _RIDERS.items() if mark.search(self.usage)), None)
        skill = self._read("skill", self.calc.get("level") or None, situation.SKILL.read)
        acc, scope = self._read("acc", self._stored("accuracy") or 0, _accuracy) or (None, 0)
        recoil = self._stored("recoil")
        tech_level = re.match(r"[0-9]+", text_of(self.row.values.get("tech_level")))
        weapon = Weapon.of(
            name=self.name,
            skill=skill,
            skill_includes_st=skill is not None,
            damage=self._damage(),
            acc=acc,
            scope=scope,
            range=self._read("range", self._stored("range"), notation.read_ranges),
            rof=self._read("rof", self._stored("rate_of_fire") or 1, notation.read_rate),
            shots=self._read("shots", self._stored("shots"), notation.read_magazine),
            rcl=self._read("rcl", None if text_of(recoil) == "0" else recoil, notation.read_recoil),
            bulk=self._read("bulk", self._stored("bulk"), lambda text: whole(-100, 0).read(text_of(text).rstrip("*"))),
            min_st=self._read("min_st", self._stored("strength"), notation.read_strength),
            rated_st=self._read("rated_st", self.row.values.get("rated_strength"), whole(0, 1000).read),
            beam="Beam Weapons" in skills,
            tl=min(20, int(tech_level[0])) if tech_level and "Guns" in skills else None,
            revolver="revolver" in self.name.lower(),
            innate=innate,
            item=self.item if self.usage or len(self.row.values["weapons"]) > 1 else None,
            ready=self.row.active,
            rider=rider,
            unread=self.reading.kept(),
        )
        if skill is None and not rider and not self.calc.get("level"):
            self.reading.warn(NO_SKILL(weapon=self.name))
        return weapon.without_defaults()

    def melee_weapon(self, innate: bool, shield_db: int, load: int) -> tuple[MeleeWeapon, int | None]:
        defaults = self.reading.entries(self.entry, "defaults")
        skills = [text_of(it.get("name")).lower() for it in defaults if not it.get("modifier")]
        skill = self._read("skill", self.calc.get("level") or None, situation.SKILL.read)
        parry, block = (self._read(key, self.calc.get(key), notation.read_parry) for key in ("parry", "block"))
        parry, block = parry or notation.ParryFigure(None), block.modifier if block else None
        load *= parry.fencing
        muscle = text_of(table_at(self.entry, "damage").get("st"))
        is_bare = innate or any(name in terms.STYLES for name in skills)
        unarmed = next((kind for kind in ("punch", "kick") if kind in self.name.lower() and is_bare), None)
        weapon = MeleeWeapon.of(
            name=self.name,
            skill=None if skill is None else skill + load,
            skill_includes_st=skill is not None,
            damage=self._damage(),
            reach=self._read("reach", self._stored("reach"), notation.read_reach),
            parry=parry if parry.modifier is None else replace(parry, modifier=0),
            parry_score=None if parry.modifier is None else max(0, parry.modifier - shield_db + load),
            min_st=self._read("min_st", self._stored("strength"), notation.read_strength),
            flail=any("flail" in name or name == "kusari" for name in skills),
            swung=muscle.startswith("sw") if muscle else None,
            powered=not muscle.startswith(("sw", "thr")),
            unarmed=unarmed or ("natural" if innate and muscle else None),
            innate=innate,
            is_shield=block is not None and not innate,
            item=self.item,
            ready=self.row.active,
            unread=self.reading.kept(),
        )
        return weapon.without_defaults(), None if block is None or not self.row.active else max(0, block - shield_db)

    def _stored(self, key: str) -> Any:
        """What the program worked out, or else what was typed into it. A dash is its word for nothing."""
        value = self.entry.get(key) if self.calc.get(key) in (None, "") else self.calc[key]
        return None if text_of(value) in ("-", "–") else value

    def _read(self, field: str, value: object, read: Callable[[Any], Any]) -> Any:
        return self.reading.figure(value, read, self.name, field)

    def _damage(self) -> Damage | None:
        text = text_of(self.calc.get("damage"))
        if not text:
            self.reading.warn(NO_DAMAGE(weapon=self.name))
            return None
        if _PER_ENERGY.search(text):
            self.reading.keep("damage", text)
            self.reading.warn(NEEDS_ENERGY(weapon=self.name, text=text))
            return None
        damage: Damage | None = self._read("damage", text, self._rollable)
        return damage

    def _rollable(self, text: str) -> Damage:
        damage, notes = read_damage_and_notes(text)
        if notes:
            self.reading.warn(DAMAGE_NOTES(weapon=self.name, words=" ".join(notes), text=text))
        if damage.muscle and not self.row.values.get("rated_strength"):
            own = table_at(self.sheet, "calc").get("thrust" if damage.muscle == "thr" else "swing")
            return damage.with_muscle(read_dice(text_of(own))) if own else damage
        return damage


def _accuracy(value: object) -> tuple[int, int]:
    """`10+2` is a weapon and its built-in scope."""
    own, plus, scope = text_of(value).removeprefix("+").partition("+")
    return _ACCURACY.read(own), _ACCURACY.read(scope) if plus else 0
