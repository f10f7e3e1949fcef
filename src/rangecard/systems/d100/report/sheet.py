"""A character as `rangecard sheet` shows it."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from rangecard.core.document import Block, Figures, Findings, Heading, Items, Paragraph, Table
from rangecard.core.errors import AT, RangecardError
from rangecard.core.numerals import plain
from rangecard.systems.d100 import say
from rangecard.systems.d100.model.carried import Carried, class_of
from rangecard.systems.d100.model.character import Character, Weapon
from rangecard.systems.d100.model.names import CLASSES, CRAFTSMANSHIP, GRENADES, LOCATIONS, POWER_KINDS, SIGHTS, SIZES
from rangecard.systems.d100.model.scores import RANKS, Scores, Skill
from rangecard.systems.d100.model.settings import Rules
from rangecard.systems.d100.rules.characteristics import defender_of
from rangecard.systems.d100.rules.skills import basis_of

LABELS = say.terms(
    "sheet",
    {
        "wounds": "Wounds",
        "fate": "Fate points",
        "psy_rating": "Psy rating",
        "size": "Size",
        "minor": "Minor enemy",
        "armour": "Armour",
        "sealed": "Sealed",
        "bonus": "Bonuses",
        "skills": "Skills",
        "skill": "Skill",
        "rank": "Rank",
        "target": "Target",
        "weapons": "Weapons",
        "weapon": "Weapon",
        "class": "Class",
        "range": "Range",
        "rof": "RoF",
        "damage": "Damage",
        "pen": "Pen",
        "clip": "Clip",
        "reload": "Reload",
        "untrained": "untrained",
        "grenades": "Grenades",
        "power": "Power",
        "talents": "Talents",
        "gear": "Gear",
        "notes": "Notes",
    },
)
COUNTED = say("counted", "{name} ×{count}")
POINTS_AT = say("points_at", "{location} {points}")
MADE = say("made", "{craftsmanship} craftsmanship")


def described(unit: Character, rules: Rules) -> Findings:
    values = {
        "name": unit.name,
        "characteristics": dict(unit.characteristics),
        "unnatural": dict(unit.unnatural),
        "grenades": dict(unit.grenades),
        "wounds": unit.wounds,
        "fate": unit.fate,
        "psy_rating": unit.psy_rating,
        "size": unit.size,
        "minor": unit.minor,
        "sealed": unit.sealed,
        "armour": None if unit.armour is None else dict(unit.armour),
        "skills": [asdict(skill) | {"name": skill, "target": _target(skill, unit, rules)} for skill in unit.skills],
        "weapons": [_weapon_data(weapon, rules) for weapon in unit.weapon],
        "talents": unit.talents,
        "powers": [power.written() for power in unit.power],
        "gear": unit.gear,
        "notes": unit.notes,
        "bonus": unit.bonus,
    }
    return Findings(values, list(_blocks(unit, rules)))


def armour_told(armour: Scores) -> object:
    if len(set(armour.values())) == 1:
        return armour["body"]
    return tuple(POINTS_AT(location=LOCATIONS(at), points=points) for at, points in armour.items() if points)


def _target(skill: Skill, unit: Character, rules: Rules) -> int | None:
    try:
        return basis_of(skill.text(), unit, rules).sum.whole
    except RangecardError:
        return None


def _weapon_data(weapon: Weapon, rules: Rules) -> dict[str, Any]:
    return {
        "name": weapon.name,
        "class": class_of(weapon, rules),
        "range": weapon.range and plain(weapon.range.metres),
        "strength_range": weapon.strength_range,
        "rof": weapon.rof and asdict(weapon.rof),
        "damage": weapon.damage and weapon.damage.notation,
        "type": weapon.damage and weapon.damage.type,
        "reload": weapon.reload and str(weapon.reload),
        "qualities": [str(quality) for quality in weapon.qualities],
        "pen": weapon.pen,
        "clip": weapon.clip,
        "craftsmanship": weapon.craftsmanship,
        "sights": weapon.sights,
        "untrained": weapon.untrained,
        "weight": weapon.weight,
        "bonus": weapon.bonus,
        "notes": weapon.notes,
        "for_melee": Carried(weapon.name, weapon).is_for_melee(rules),
        "can_fire": Carried(weapon.name, weapon).can_fire(rules),
    }


def _blocks(unit: Character, rules: Rules) -> Iterator[Block]:
    if scores := unit.characteristics:
        row = [f"{score} ({unit.unnatural[id]})" if id in unit.unnatural else score for id, score in scores.items()]
        yield Table(list(scores), [row])
    figures = {
        "wounds": unit.wounds,
        "fate": unit.fate,
        "psy_rating": unit.psy_rating,
        "size": None if unit.size == "average" else SIZES(unit.size),
        "armour": unit.armour and armour_told(unit.armour),
        "minor": unit.minor or None,
        "sealed": unit.sealed or None,
        "bonus": unit.bonus or None,
    }
    if rows := [(LABELS[key], value) for key, value in figures.items() if value is not None]:
        yield Figures(rows)
    if unit.skills:
        skills = [(skill, RANKS[skill.rank - 1], _target(skill, unit, rules)) for skill in unit.skills]
        yield Table([LABELS[key] for key in ("skill", "rank", "target")], skills)
    if unit.weapon:
        columns = [LABELS[key] for key in ("weapon", "class", "range", "rof", "damage", "pen", "clip", "reload")]
        yield Table(columns, [_weapon_row(weapon, rules) for weapon in unit.weapon])
    if details := [AT(place=weapon.name, problem=more) for weapon in unit.weapon if (more := _details(weapon))]:
        yield Items(details)
    if grenades := tuple(COUNTED(name=GRENADES(id), count=count) for id, count in unit.grenades.items()):
        yield Paragraph(AT(place=LABELS["grenades"], problem=grenades))
    if unit.power:
        powers = [(it.name, POWER_KINDS[it.kind], it.range, it.damage, it.pen) for it in unit.power]
        yield Table([LABELS[key] for key in ("power", "class", "range", "damage", "pen")], powers)
    for key, texts in (("talents", unit.talents), ("gear", unit.gear), ("notes", unit.notes)):
        if texts:
            yield from (Heading(LABELS[key], level=2), Items(texts))
        if texts and key == "talents":
            from rangecard.systems.d100.rules.talents import not_applied

            yield from map(Paragraph, not_applied(texts, defender_of(unit, rules).counted, rules))


def _weapon_row(weapon: Weapon, rules: Rules) -> list[object]:
    reach = weapon.range or (f"SB×{weapon.strength_range}" if weapon.strength_range else None)
    class_ = CLASSES(class_of(weapon, rules))
    return [weapon.name, class_, reach, weapon.rof, weapon.damage, weapon.pen, weapon.clip, weapon.reload]


def _details(weapon: Weapon) -> tuple[object, ...]:
    made = weapon.craftsmanship != "common" and MADE(craftsmanship=CRAFTSMANSHIP(weapon.craftsmanship))
    more = (made, *map(SIGHTS, weapon.sights), weapon.untrained and LABELS["untrained"], *weapon.bonus, weapon.weight)
    return (*weapon.qualities, *filter(None, more), *weapon.notes)
