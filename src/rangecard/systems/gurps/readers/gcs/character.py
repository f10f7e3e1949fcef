"""A character from a GURPS Character Sheet file. It takes the results that the file stores, and recomputes nothing."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from rangecard.core.forms import supplied
from rangecard.core.readers import number, whole
from rangecard.systems.gurps import say
from rangecard.systems.gurps.model import fields, terms
from rangecard.systems.gurps.model.character import Character
from rangecard.systems.gurps.model.settings import Rules
from rangecard.systems.gurps.model.weapon import MeleeWeapon
from rangecard.systems.gurps.readers.gcs import features
from rangecard.systems.gurps.readers.gcs.body import body_in
from rangecard.systems.gurps.readers.gcs.rows import Json, Reading, enabled, table_at, text_of
from rangecard.systems.gurps.readers.gcs.weapons import melee_weapons_in, weapons_in
from rangecard.systems.gurps.rules.conditions import is_reeling

NO_NAME = say("gcs_no_name", "The character has no name, so it takes the file's.")
NOT_STORED = say("gcs_not_stored", "The file stores no {figure}. Give it yourself where it is needed.")
SAVED_REELING = say("gcs_saved_reeling", "The character was saved reeling, so its Dodge is halved already.")
HP_OVER_FULL = say("gcs_hp_over_full", "The HP left, {current}, are over the full {hp}, and count as that.")
REDUCTION = say("gcs_reduction", "“{trait}” is not applied. Give its divisor as Damage Reduction.")

_ATTRIBUTES = {
    **{id: (id, fields.ATTRIBUTE) for id in ("st", "dx", "iq", "ht", "will", "per")},
    "hp": ("hp", fields.HIT_POINTS),
    "basic_speed": ("basic_speed", number(0, 1000)),
    "basic_move": ("move", whole(0, 10**6)),
}
_TRAITS: dict[str, tuple[str, object]] = {
    "unliving": ("tolerance", "unliving"),
    "homogenous": ("tolerance", "homogeneous"),
    "homogeneous": ("tolerance", "homogeneous"),
    "diffuse": ("tolerance", "diffuse"),
    "no brain": ("no_brain", True),
    "no head": ("no_brain", True),
    "no vitals": ("no_vitals", True),
    "high pain threshold": ("pain_threshold", "high"),
    "low pain threshold": ("pain_threshold", "low"),
    "combat reflexes": ("combat_reflexes", True),
}
_FEMALE = ("female", "f", "woman", "女", "女性", "жен", "женский")
_TOLERANCE = "injury tolerance"
_REDUCTION = re.compile(r"damage reduction\W*(?:divisor\W*)?([0-9]{1,9})?")


def character_in(sheet: Json, file_name: str, reading: Reading, rules: Rules) -> Character:
    profile = table_at(sheet, "profile")
    name = text_of(profile.get("name"))
    if not name:
        name = text_of(file_name) or "?"
        reading.warn(NO_NAME())
    dodges = table_at(sheet, "calc").get("dodge")
    figures: dict[str, Any] = {
        **dict(_attributes(sheet, name, reading)),
        **dict(_traits(sheet, reading, rules)),
        "dodge": reading.figure(
            dodges[0] if dodges and isinstance(dodges, list) else dodges, whole(0, 100).read, name, "dodge"
        ),
        "sm": reading.figure(profile.get("SM") or None, whole(-100, 100).read, name, "SM"),
        "male": False if text_of(profile.get("gender")).lower() in _FEMALE else None,
        "body": body_in(sheet, reading, rules),
        "unread": reading.kept() or None,
        "weapon": tuple(weapons_in(sheet, reading)) or None,
    }
    for key, label in (("hp", "HP"), ("ht", "HT"), ("dodge", "Dodge")):
        if figures.get(key) is None:
            reading.warn(NOT_STORED(figure=label))
    if figures["dodge"] is not None and is_reeling(figures.get("current_hp"), figures.get("hp"), rules):
        figures["dodge_includes_reeling"] = True
        reading.warn(SAVED_REELING())
    return _for_melee(Character.of(name=name, **supplied(figures)), sheet, rules)


def _for_melee(character: Character, sheet: Json, rules: Rules) -> Character:
    """Adds its melee weapons, traits, skills, load and shield. A fault in their rows has been warned of already."""
    reading = Reading()
    load, (shield, held) = features.load_in(sheet, reading), features.shield_in(sheet, reading)
    melee, traits = list(melee_weapons_in(sheet, held, load)), features.traits_in(sheet, reading, rules)
    size = max(-100, min(100, (character.sm or 0) + features.size_from_traits(sheet, reading)))
    uncounted = sum(int(trait.level) for trait in traits if trait.id == "enhanced_dodge")
    tech_level = re.match(r"[0-9]{1,2}", text_of(table_at(sheet, "profile").get("tech_level")))
    character = character.but(
        sm=size or None,
        encumbrance=load,
        shield=shield,
        dodge_offset=min(100, uncounted) - held,
        block=max((block for _, block in melee if block is not None), default=None),
        tl=min(20, int(tech_level[0])) if tech_level else None,
        traits=traits,
        skills=features.skills_in(sheet, reading),
    )
    return character.but(melee=tuple(_with_style(weapon, character) for weapon, _ in melee)).without_defaults()


def _with_style(weapon: MeleeWeapon, character: Character) -> MeleeWeapon:
    """A bare attack is made with the character's best unarmed skill."""
    trained = [(level, style) for style in terms.STYLES if (level := character.level_of(style)) is not None]
    return weapon.but(style=max(trained)[1]) if weapon.unarmed and trained else weapon


def _attributes(sheet: Json, owner: str, reading: Reading) -> Iterator[tuple[str, Any]]:
    for attribute in reading.entries(sheet, "attributes"):
        id, calc = text_of(attribute.get("attr_id")), table_at(attribute, "calc")
        if id not in _ATTRIBUTES:
            continue
        key, reader = _ATTRIBUTES[id]
        value = reading.figure(calc.get("value"), reader.read, owner, id)
        yield key, value
        if id == "hp" and value:
            current = reading.figure(calc.get("current"), fields.HIT_POINTS_LEFT.read, owner, "current hp")
            if current is not None and current > value:
                reading.warn(HP_OVER_FULL(current=current, hp=value))
            yield "current_hp", current if current is not None and current < value else None


def _traits(sheet: Json, reading: Reading, rules: Rules) -> Iterator[tuple[str, object]]:
    for row, active in (row for key in ("traits", "advantages") for row in reading.rows(sheet, key, enabled)):
        name = text_of(row.get("name")).lower()
        if not active or row.get("children"):
            continue
        named = [(name.removeprefix(_TOLERANCE), row)]
        if name.startswith(_TOLERANCE) or _REDUCTION.search(name):
            modifiers = reading.rows(row, "modifiers", enabled)
            named += [(text_of(each.get("name")).lower(), each) for each, on in modifiers if on]
        limited = any("limited" in each for each, _ in named)
        for each, entry in named:
            yield from (_TRAITS[word] for word in re.split(r"\s*[(),;:]\s*", each.strip()) if word in _TRAITS)
            if not (reduction := _REDUCTION.search(each)):
                continue
            divisor = int(reduction[1]) if reduction[1] else _divisor_at(entry.get("levels", row.get("levels")), rules)
            if divisor and not limited:
                yield "damage_reduction", Fraction(divisor)
            else:
                reading.warn(REDUCTION(trait=text_of(entry.get("name"))))
                reading.keep("damage_reduction", entry.get("name"))


def _divisor_at(levels: object, rules: Rules) -> int | None:
    """The first levels of Damage Reduction are its divisor. A higher one could also be a row of the table."""
    return int(level) if (level := text_of(levels)) in rules.traits.reduction_costs else None
