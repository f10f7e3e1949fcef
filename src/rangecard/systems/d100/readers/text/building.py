"""Makes a character from a page. Its parts take their tokens in turn, those that are surest of theirs first."""

from collections.abc import Iterator

from rangecard.systems.d100.model.character import Character
from rangecard.systems.d100.model.names import CHARACTERISTICS, GRENADES
from rangecard.systems.d100.model.settings import Rules
from rangecard.systems.d100.readers.text import say
from rangecard.systems.d100.readers.text.armour import read_armour
from rangecard.systems.d100.readers.text.armoury import weapons_of
from rangecard.systems.d100.readers.text.belongings import read_items
from rangecard.systems.d100.readers.text.grenades import read_grenades
from rangecard.systems.d100.readers.text.naming import labelled_name, unlabelled_name
from rangecard.systems.d100.readers.text.page import Page
from rangecard.systems.d100.readers.text.sections import mark_sections, set_aside
from rangecard.systems.d100.readers.text.skills import read_skills
from rangecard.systems.d100.readers.text.values import POOLS, Figures, read_figures
from rangecard.systems.d100.readers.text.weapons import read_profiles

UNUSUAL = say("unusual", "{label} {value} is outside the usual {least} to {most}. It is used as it is.")
MISSING = say("missing_figures", "Not found: {figures}.")
NO_NAME = say("no_name", "No name was found, so the character is called “{name}”.")
POOL_NAMES = say.terms("pool", {"wounds": "Wounds", "fate": "Fate points", "psy_rating": "Psy rating"})

_USUAL = {"wounds": (1, 99), "fate": (0, 10), "psy_rating": (0, 10)}
_USUAL_CHARACTERISTIC = (10, 100)


def character_on(page: Page, rules: Rules, spare_name: str) -> Character | None:
    """Nothing, if the page has neither Ballistic Skill, nor four other figures, nor a weapon to fire."""
    mark_sections(page)
    name = labelled_name(page)
    set_aside(page)
    figures = read_figures(page)
    values = dict(_checked(page, figures))
    skills = read_skills(page, values, rules)
    grenades = read_grenades(page)
    armour = read_armour(page)
    weapons = weapons_of(page, list(read_profiles(page)), grenades, rules)
    if not ("BS" in values or len(values) > 3 or any(gun.damage and (gun.range or gun.rof) for gun in weapons)):
        return None
    tables = {
        "characteristics": {id: values[id] for id in CHARACTERISTICS.terms if id in values},
        "unnatural": {
            id: extra
            for id, extra in figures.unnatural.items()
            if extra and page.accepts(Character, {"unnatural": {id: extra}}, extra, figures.places[id])
        },
        "armour": armour,
        "skills": skills,
        "talents": list(read_items(page, "talents")),
        "gear": list(read_items(page, "gear", "armour")),
        "grenades": {
            kind: count
            for kind, count in grenades.items()
            if page.accepts(Character, {"grenades": {kind: count}}, GRENADES(kind), None)
        },
        "weapon": weapons,
    }
    if not (name := name or unlabelled_name(page)):
        page.note(NO_NAME(name=spare_name))
    if missing := [id for id in (*CHARACTERISTICS.terms, "wounds") if id not in values]:
        page.note(MISSING(figures=tuple(map(_label, missing))))
    page.report_the_rest()
    pools = {id: values[id] for id in POOLS if id in values}
    return Character.read({"name": name or spare_name} | pools | {key: part for key, part in tables.items() if part})


def _label(id: str) -> object:
    return POOL_NAMES(id) if id in POOLS else CHARACTERISTICS(id)


def _checked(page: Page, figures: Figures) -> Iterator[tuple[str, int]]:
    for id, value in figures.values.items():
        place = figures.places[id]
        least, most = _USUAL.get(id, _USUAL_CHARACTERISTIC)
        if page.accepts(Character, {id: value} if id in POOLS else {"characteristics": {id: value}}, value, place):
            if not least <= value <= most:
                page.note(UNUSUAL(label=_label(id), value=value, least=least, most=most), page[place])
            yield id, value
