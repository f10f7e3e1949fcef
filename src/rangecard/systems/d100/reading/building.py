"""Makes a character from a page. A value that the character's model refuses is left out, with the reason."""

from collections.abc import Iterator, Mapping
from typing import Any

from rangecard.core import limits
from rangecard.core.errors import Quoted, RangecardError
from rangecard.core.forms import Form
from rangecard.systems.d100.character import Character, Weapon
from rangecard.systems.d100.names import CHARACTERISTICS, DAMAGE_TYPES
from rangecard.systems.d100.reading import say
from rangecard.systems.d100.reading.armour import read_armour
from rangecard.systems.d100.reading.belongings import read_items
from rangecard.systems.d100.reading.grenades import read_grenades
from rangecard.systems.d100.reading.naming import labelled_name, unlabelled_name
from rangecard.systems.d100.reading.page import Page
from rangecard.systems.d100.reading.sections import mark_sections, set_aside
from rangecard.systems.d100.reading.skills import SkillList
from rangecard.systems.d100.reading.tokens import Token
from rangecard.systems.d100.reading.values import POOLS, SPENT, Figures, read_figures
from rangecard.systems.d100.reading.weapons import Profile, read_profiles
from rangecard.systems.d100.rules import Rules

LEFT_OUT = say("left_out", "“{text}” was left out. {problem}")
UNUSUAL = say("unusual", "{label} {value} is outside the usual {least} to {most}. It is used as it is.")
MISSING = say("missing_figures", "Not found: {figures}.")
NO_NAME = say("no_name", "No name was found, so the character is called “{name}”.")
NO_WEAPON_NAME = say("no_weapon_name", "A weapon has no name, so it is called “{name}”.")
AS_GRENADE = say("as_grenade", "“{text}” was read as the grenade of the rules. Number carried: {number}.")
COUNT_NOT_KEPT = say("count_not_kept", "{weapon} is listed once, and its count of {number} is not used.")
POOL_NAMES = say.terms("pool", {"wounds": "Wounds", "fate": "Fate points", "psy_rating": "Psy rating"})

_USUAL = {"wounds": (1, 99), "fate": (0, 10), "psy_rating": (0, 10)}
_USUAL_CHARACTERISTIC = (10, 100)
_HIGHEST = 1000


def character_on(page: Page, rules: Rules, spare_name: str) -> Character | None:
    """Nothing, if the page has neither two figures nor a weapon that can be used."""
    mark_sections(page)
    name = labelled_name(page)
    set_aside(page)
    figures = read_figures(page)
    values = dict(_usual(page, figures))
    characteristics = {id: values[id] for id in CHARACTERISTICS.terms if id in values}
    skills = SkillList(page, characteristics, rules).read()
    grenades = read_grenades(page)
    armour = read_armour(page)
    profiles = read_profiles(page)
    limits.LIST_LENGTH.check(len(profiles))
    if len(values) < 2 and not any({"damage", "range"} <= profile.figures.keys() for profile in profiles):
        if "BS" not in values or page[figures.places["BS"] - 1].kind == "word" and len(page) > 40:
            return None
    weapons = [_weapon(page, profile, number) for number, profile in enumerate(profiles, 1)]
    weapons = [
        weapon
        for weapon, profile in zip(weapons, profiles, strict=True)
        if not _counted(page, profile, weapon, grenades, rules)
    ]
    lists = {"talents": list(read_items(page, "talents")), "gear": list(read_items(page, "gear", "armour"))}
    if not (name := name or unlabelled_name(page)):
        page.note(NO_NAME(name=spare_name))
    if missing := [CHARACTERISTICS(id) for id in CHARACTERISTICS.terms if id not in values] + [POOL_NAMES["wounds"]] * (
        "wounds" not in values
    ):
        page.note(MISSING(figures=tuple(missing)))
    page.report_the_rest()
    tables = lists | {
        "characteristics": characteristics,
        "unnatural": {id: min(extra, _HIGHEST) for id, extra in figures.unnatural.items() if extra > 0},
        "skills": skills,
        "armour": armour,
        "grenades": {kind: min(count, _HIGHEST) for kind, count in grenades.items()},
        "weapon": weapons,
    }
    pools = {id: values[id] for id in POOLS if id in values}
    return Character.read(
        {"name": name or spare_name, **pools, **{key: table for key, table in tables.items() if table}}
    )


def _usual(page: Page, figures: Figures) -> Iterator[tuple[str, int]]:
    for id, value in figures.values.items():
        token = page[figures.places[id]]
        label = POOL_NAMES(id) if id in POOLS else CHARACTERISTICS(id)
        least, most = _USUAL.get(id, _USUAL_CHARACTERISTIC)
        if _accepts(page, Character, {id: value} if id in POOLS else {"characteristics": {id: value}}, value, token):
            if not least <= value <= most:
                page.note(UNUSUAL(label=label, value=value, least=least, most=most), token)
            yield id, value


def _accepts(page: Page, form: type[Form], values: Mapping[str, Any], text: object, token: Token) -> bool:
    try:
        form.read({"name": "?", **values})
    except RangecardError as error:
        page.note(LEFT_OUT(text=Quoted(text), problem=error.problem), token)
        return False
    return True


def _weapon(page: Page, profile: Profile, number: int) -> Weapon:
    name = profile.name.value.strip(" -:")[: limits.VALUE_LENGTH.most].strip() if profile.name else ""
    if not name:
        name = f"#{number}"
        page.note(NO_WEAPON_NAME(name=name), page[profile.start])
    values: dict[str, Any] = {"name": name}
    for key, value, place in _written(page, profile, name):
        if _accepts(page, Weapon, {key: value}, value, page[place]):
            values[key] = [*values.get(key, ()), value] if key in ("qualities", "sights", "notes") else value
    return Weapon.read(values)


def _written(page: Page, profile: Profile, name: str) -> Iterator[tuple[str, object, int]]:
    """Each figure as a roster would have it, with its key and its place."""
    figures = profile.figures
    for key, (_, value, place, _) in figures.items():
        if key == "damage" and "type" in figures and value.rpartition(" ")[2] not in DAMAGE_TYPES.terms:
            value = f"{value} {figures['type'].value}"
        if key == "clip" and "/" in value:
            left, most = sorted(map(int, value.split("/")))
            value = str(most)
            if left < most:
                page.note(SPENT(label=Quoted(name), left=left, most=most), page[place])
        if key == "rate":
            value = value.translate(str.maketrans("xXхХсС", "----SS"))
        if key in ("single", "semi", "full") and "rate" not in figures:
            key, value = (
                "rate",
                "/".join(figures[mode].value if mode in figures else "-" for mode in ("single", "semi", "full")),
            )
        is_blank = (key == "rate" and not value.strip("-/\\0 ")) or (key == "clip" and value == "0")
        if key not in ("type", "count", "single", "semi", "full") and not is_blank:
            yield "rof" if key == "rate" else key, f"{value} kg" if key == "weight" else value, place
    yield from (("qualities", piece.value, piece.start) for piece in profile.qualities[:50])
    yield from (("sights", piece.value, piece.start) for piece in profile.pieces[:200] if piece.field == "sights")
    yield from (("notes", piece.value, piece.start) for piece in profile.notes[:50])


def _counted(page: Page, profile: Profile, weapon: Weapon, grenades: dict[str, int], rules: Rules) -> bool:
    """Whether this is only a grenade of the rules with its profile copied out. It is then added to those carried."""
    count = profile.figures.get("count")
    number = int(float(count.value)) if count else 1
    words = page.tokens[profile.name.start : profile.name.stop] if profile.name else ()
    kind = next((word.senses["grenade"] for word in words if "grenade" in word.senses), None)
    is_plain = all(word.kind != "word" or word.senses.keys() & {"grenade", "grenade_word", "unit"} for word in words)
    rule = rules.grenades.get(kind or "")
    if kind and rule and is_plain and weapon.damage == rule.damage and (weapon.pen or 0) == rule.pen:
        number = next((int(word.text) for word in words if word.text.isdecimal()), number)
        grenades[kind] = grenades.get(kind, number) if not count and number == 1 else number
        page.note(AS_GRENADE(text=Quoted(weapon.name), number=grenades[kind]), page[profile.start])
        return True
    if number != 1:
        page.note(COUNT_NOT_KEPT(weapon=Quoted(weapon.name), number=number), page[profile.start])
    return False
