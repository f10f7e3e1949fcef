"""What a GURPS Character Sheet file stores no total for: its traits, skills, size, load and shield."""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from rangecard.core import limits
from rangecard.core.errors import RangecardError
from rangecard.core.readers import number
from rangecard.systems.gurps.model.settings import Rules
from rangecard.systems.gurps.model.situation import SKILL
from rangecard.systems.gurps.model.skills import Learned
from rangecard.systems.gurps.model.traits import COUNTED, Trait, read_trait
from rangecard.systems.gurps.readers.gcs.rows import Json, Reading, enabled, is_set, table_at, text_of
from rangecard.systems.gurps.rules.traits import is_known, sides_borne_on

_WITH_OWN_KEYS = (
    *("combat_reflexes", "high_pain_threshold", "low_pain_threshold", "unliving", "homogeneous", "diffuse"),
    *("no_brain", "no_vitals", "damage_reduction", "hardened"),
)
_IN_STORED_FIGURES = (
    *("damage_resistance", "nictitating_membrane", "striking_st", "enhanced_dodge", "enhanced_parry", "enhanced_block"),
)
_KINDS_IN_MODIFIERS = ("fragile", "bad sight")
_LOADS = (1, 2, 3, 6)
"""Times Basic Lift, the most for each level of encumbrance."""
_POUNDS: dict[str, Fraction | int] = {
    "lb": 1,
    "#": 1,
    "oz": Fraction(1, 16),
    "kg": 2,
    "g": Fraction(1, 500),
    "tn": 2000,
    "t": 2000,
}
_SHIELD_SIZES = {"light": 1, "small": 1, "medium": 2, "large": 3}
_NUMBER = number(-(10**9), 10**9)


def traits_in(sheet: Json, reading: Reading, rules: Rules) -> tuple[Trait, ...]:
    """Those that could bear on an attack, less any that the stored figures hold: a trait is in them by its features."""
    found = []
    for row, modifiers in _trait_rows(sheet, reading):
        counted = any(it.get("type") != "conditional_modifier" for it in _features(row, modifiers, reading))
        for trait in _named_by(row, [text_of(it.get("name")) for it in modifiers]):
            if trait.id in _WITH_OWN_KEYS or (counted and trait.id in _IN_STORED_FIGURES):
                continue
            if counted and trait.id in ("blindness", "weapon_master"):
                found.append(trait._replace(detail=COUNTED))
            elif is_known(trait, rules) or sides_borne_on(trait, rules):
                found.append(trait)
    return tuple(found[: limits.LIST_LENGTH.most])


def skills_in(sheet: Json, reading: Reading) -> tuple[Learned, ...]:
    found = []
    for row, _ in (row for key in ("skills", "spells") for row in reading.rows(sheet, key, enabled)):
        name, specialty = text_of(row.get("name")), text_of(row.get("specialization"))
        if name and (level := _figure(table_at(row, "calc").get("level"))) > 0:
            with suppress(RangecardError):
                found.append(
                    Learned(text_of(f"{name} ({specialty})")[:200] if specialty else name[:200], SKILL.read(int(level)))
                )
    return tuple(found[: limits.LIST_LENGTH.most])


def size_from_traits(sheet: Json, reading: Reading) -> int:
    rows = _trait_rows(sheet, reading)
    return int(sum(_bonus(_features(row, mods, reading), "sm", _figure(row.get("levels"))) for row, mods in rows))


def load_in(sheet: Json, reading: Reading) -> int:
    """The level of encumbrance. A container's weight holds that of its contents."""
    rows = reading.entries(sheet, "equipment")
    carried = sum(_pounds(table_at(row, "calc").get("extended_weight")) for row in rows)
    lift = _pounds(table_at(sheet, "calc").get("basic_lift"))
    return sum(carried > lift * times for times in _LOADS) if lift else 0


def shield_in(sheet: Json, reading: Reading) -> tuple[int, int]:
    """The DB of the shield that is equipped, and how much of it the stored defences hold."""
    held = named = 0
    for row, active in reading.rows(sheet, "equipment", lambda row: is_set(row, "equipped")):
        features, name = reading.entries(row, "features"), text_of(row.get("description")).lower()
        blocks = (text_of(table_at(it, "calc").get("block"))[:1].isdigit() for it in reading.entries(row, "weapons"))
        if active and any(blocks):
            held += int(min(_bonus(features, defence, 1) for defence in ("dodge", "parry", "block")))
            named = max([named, *(db for size, db in _SHIELD_SIZES.items() if size in name)])
    held = max(0, min(held, 100))
    return held or named, held


def _trait_rows(sheet: Json, reading: Reading) -> Iterator[tuple[Json, list[Json]]]:
    """Each that is enabled, with its enabled modifiers."""
    for row, active in (row for key in ("traits", "advantages") for row in reading.rows(sheet, key, enabled)):
        if active and not row.get("children"):
            yield row, [it for it, on in reading.rows(row, "modifiers", enabled) if on and not it.get("children")]


def _named_by(row: Json, modifiers: list[str]) -> Iterator[Trait]:
    name, levels = text_of(row.get("name")), int(_figure(row.get("levels")))
    plain = name.partition("(")[0].strip().lower()
    if plain == "bad sight" and any("mitigator" in it.lower() for it in modifiers):
        return
    names = [name]
    if plain == "vulnerability":
        names = [f"Vulnerability ({', '.join(filter(None, [name.partition('(')[2].rstrip(')'), *modifiers]))})"]
    elif plain in _KINDS_IN_MODIFIERS and modifiers and "(" not in name:
        names = [f"{name} ({kind})" for kind in modifiers]
    for each in names:
        with suppress(RangecardError):
            trait = read_trait(each)
            yield read_trait(str(trait._replace(level=levels))) if levels > 0 and plain != "vulnerability" else trait


def _features(row: Json, modifiers: list[Json], reading: Reading) -> list[Json]:
    return [feature for owner in (row, *modifiers) for feature in reading.entries(owner, "features")]


def _bonus(features: list[Json], attribute: str, levels: Fraction | int) -> Fraction | int:
    own = (it for it in features if it.get("type") == "attribute_bonus" and it.get("attribute") == attribute)
    return sum(_figure(it.get("amount")) * (levels if is_set(it, "per_level") else 1) for it in own)


def _pounds(value: object) -> Fraction:
    weight = re.fullmatch(r"([0-9.,]+)\s*(\S*)", text_of(value))
    return _figure(weight[1].replace(",", "")) * _POUNDS.get(weight[2], 1) if weight else Fraction(0)


def _figure(value: object) -> Fraction:
    """0 for one that is missing or is no number."""
    try:
        return Fraction(_NUMBER.read(value or 0))
    except RangecardError:
        return Fraction(0)
