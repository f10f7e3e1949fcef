"""Makes a character from a page. Its parts are read in turn, those that are surest of their words first."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from rangecard.core.files import UserFile
from rangecard.systems.d100.model import names
from rangecard.systems.d100.model.character import Character
from rangecard.systems.d100.model.settings import Rules
from rangecard.systems.d100.readers.text import say
from rangecard.systems.d100.readers.text.belongings import armour_on, grenades_on, listed_under, talents_on
from rangecard.systems.d100.readers.text.characteristics import POOLS, figures_on, is_usual, label_of
from rangecard.systems.d100.readers.text.skills import skills_on
from rangecard.systems.d100.readers.text.weapons import holds_strength, named_weapons, weapons_on
from rangecard.systems.d100.report.remarks import assumed
from rangecard.systems.reading.naming import name_on
from rangecard.systems.reading.page import BLOCK, Page
from rangecard.systems.reading.sheet import MISSING, sheet_in
from rangecard.systems.reading.vocabulary import Spelling, Vocabulary, spellings_in
from rangecard.systems.units import Aside, Notice, Sheet

NOT_A_SHEET = say(
    "not_a_sheet",
    "No character was found in this text. A Dark Heresy sheet has labelled characteristics, like BS 35, "
    "or a weapon's profile, like Lasgun 100m S/3/- 1d10+3 E.",
)

_BURST = r"(?:\d{1,3}|-{1,3}|[xх])"
_SHAPES = {
    "D": r"(?<![^\W\d])(?:\d\d? ?)?[dкд](?:10|5|\d\d?(?=[+-]))(?!\d)"
    r"(?: ?\+ ?(?:\d{1,3}(?!\d|[dкд]\d| ?[x×*] ?(?:sb|pr)\b)|(?:sb|бс)\b)"
    r"| ?-\d{1,2}(?![\dмm]| ?/ ?[-\d])| - \d(?= ?[eirx]\b))*",
    "B": r"\b(?:(?:sb|бс) ?[x×х*] ?\d\d?|\d\d? ?[x×х*] ?(?:sb|бс))(?: ?[mм])?\b",
    "R": rf"(?<![^\W\d])(?:(?:single|[sоoс]|(?<![\d/])1|-{{1,3}}) ?/ ?{_BURST} ?/ ?{_BURST}"
    r"|(?<![^\s(;,])(?:s/\d*/\d*|/\d*/\d+)(?<!/(?=\n))|[sо]/\d\d?)(?![\d/]|[^\W\d])",
}
_WORDS = {
    "figure": names.CHARACTERISTICS,
    "skill": names.SKILLS,
    "quality": names.QUALITIES,
    "grenade": names.GRENADES,
    "type": names.DAMAGE_TYPES,
    "class": names.CLASSES,
    "craftsmanship": names.CRAFTSMANSHIP,
    "sight": names.SIGHTS,
    "location": names.LOCATIONS,
}
_HIGHEST_ROLL = 20
_NEEDED = ("WS", "BS", "S", "T", "AG", "wounds")
_ASSUMPTIONS_THAT_MATTER = ("assumed_armour", "no_damage", "assumed_rate", "assumed_pen", "unknown_quality")


def read_text(file: UserFile, rules: Rules) -> Sheet:
    return sheet_in(file, _vocabulary(rules), is_usual, lambda page, spare: _character(page, spare, rules), NOT_A_SHEET)


def _character(page: Page, spare_name: str, rules: Rules) -> Character | None:
    """Nothing, unless the page has Ballistic Skill, four other figures, a weapon to fire, or two other sure signs."""
    figures, unnatural, start = figures_on(page)
    weapons, grenades = weapons_on(page, rules)
    scores = {id: figures[id] for id in names.CHARACTERISTICS.terms if id in figures}
    is_of_this_game = any(score >= 10 for id, score in scores.items() if id not in ("S", "INT", "PER"))
    if len(scores) >= BLOCK and max(scores.values()) <= _HIGHEST_ROLL and not weapons:
        return None  # The dice that a character was made from, or a wargame's profile.
    given = figures.keys() | page.doubted
    has_figures = (is_of_this_game or len(page.doubted) > 3) and ("BS" in given or len(given) > 3)
    name = name_on(page, start, spare_name)
    parts = {
        "characteristics": scores,
        "unnatural": unnatural,
        "skills": skills_on(page, scores, rules),
        "grenades": grenades_on(page, grenades),
        "armour": armour_on(page, scores.get("T", 0) // 10 + unnatural.get("T", 0)),
        "stat_block": holds_strength(page),
        "weapon": [*weapons, *named_weapons(page, weapons)],
        **talents_on(page),
        "gear": list(listed_under(page, "gear", "armour")),
    }
    has_weapon = any(it.damage and it.damage.type for it in weapons)
    has_wounds = "wounds" in figures and page.has("{sure_sign}", (0, len(page.code)))
    signs = sum(map(bool, (has_wounds, has_weapon, parts["skills"] or parts["armour"], unnatural)))
    if not (has_figures or signs > 1 or any(gun.damage and (gun.range or gun.rof) for gun in weapons)):
        return None
    pools = {id: figures[id] for id in POOLS if id in figures}
    character = Character.read({"name": name} | pools | {key: part for key, part in parts.items() if part})
    if missing := [id for id in (*names.CHARACTERISTICS.terms, "wounds") if id not in given]:
        page.note(MISSING(figures=tuple(map(label_of, missing))), kind=Notice if {*missing} & {*_NEEDED} else Aside)
    for message in assumed(character, rules):
        page.note(message, kind=Notice if message.id in _ASSUMPTIONS_THAT_MATTER else Aside)
    page.report_the_rest(r"R|D{type}|(?<![^\n\t\0]){figure|location|points}[:=\t]?#|(?<=H)#/#")
    return character


@lru_cache(maxsize=4)
def _vocabulary(rules: Rules) -> Vocabulary:
    return Vocabulary(_spellings(rules), _SHAPES)


def _spellings(rules: Rules) -> Iterator[Spelling]:
    for kind, meaning, spelling in spellings_in(Path(__file__).with_name("words.toml")):
        yield kind, meaning, spelling
        if kind in ("old_skill", "old_specialist"):
            yield "skill", spelling.title(), spelling
    for id, olds in names.FOLDED_SKILLS.items():
        yield from ((kind, id, old) for kind in ("skill", "folded_skill") for old in olds.split("|"))
    for kind, words in _WORDS.items():
        for spelling, id in (words.also | words.terms.spellings()).items():
            yield kind, id, spelling
    for kind, table in ("skill", rules.skills), ("quality", rules.house_qualities), ("grenade", rules.grenades):
        yield from ((kind, name, name) for name in table if name.strip())
