"""From a sheet's text to its characters and the notices about them."""

from collections.abc import Iterable
from functools import lru_cache

from rangecard.core import limits
from rangecard.core.errors import Malformed
from rangecard.systems.d100.model import names
from rangecard.systems.d100.model.character import Character
from rangecard.systems.d100.model.settings import Rules
from rangecard.systems.d100.readers.text import say
from rangecard.systems.d100.readers.text.building import character_on
from rangecard.systems.d100.readers.text.characters import characters_in
from rangecard.systems.d100.readers.text.chat import without_senders
from rangecard.systems.d100.readers.text.lexicon import Lexicon, own_spellings, word_list
from rangecard.systems.d100.readers.text.markup import plain_lines
from rangecard.systems.d100.readers.text.page import Page
from rangecard.systems.d100.readers.text.rows import rows_of
from rangecard.systems.d100.readers.text.spacing import single_spaced
from rangecard.systems.d100.readers.text.tables import Tables
from rangecard.systems.d100.readers.text.tokens import Tokeniser
from rangecard.systems.d100.readers.text.wrapping import unwrapped
from rangecard.systems.d100.report.remarks import assumed
from rangecard.systems.units import Notice

NOT_A_SHEET = say(
    "not_a_sheet",
    "No character was found in this text. A Dark Heresy sheet has labelled characteristics, like BS 35, "
    "or a weapon's profile, like Lasgun 100m S/3/- 1d10+3 E.",
)
OF_CHARACTER = say("of_character", "{name}: {notice}")

_WORDS = {
    "figure": names.CHARACTERISTICS,
    "skill": names.SKILLS,
    "quality": names.QUALITIES,
    "grenade": names.GRENADES,
    "damage_type": names.DAMAGE_TYPES,
    "class": names.CLASSES,
    "craftsmanship": names.CRAFTSMANSHIP,
    "sight": names.SIGHTS,
    "location": names.LOCATIONS,
}


def read_text(text: str, rules: Rules, spare_name: str) -> tuple[list[Character], list[Notice]]:
    """`spare_name` is for a character that has none."""
    notices: list[Notice] = []
    tokeniser = Tokeniser(_lexicon(rules))
    lines = list(without_senders(list(single_spaced(list(plain_lines(text, notices)))), tokeniser))
    tokens = tokeniser.stream(Tables(tokeniser).written_out(list(rows_of(list(unwrapped(lines, tokeniser))))))
    parts = list(characters_in(Page(tokens, notices)))
    limits.UNITS.check(len(parts))
    characters = []
    for part in parts:
        own: list[Notice] = []
        if (character := character_on(Page(part, own), rules, spare_name)) is None:
            raise Malformed(NOT_A_SHEET)
        characters.append(character)
        own += map(Notice, assumed(character, rules))
        notices += (
            notice
            if notice.line or len(parts) == 1
            else Notice(OF_CHARACTER(name=character.name, notice=notice.message))
            for notice in own
        )
    return characters, sorted(notices, key=lambda notice: (notice.line is None, notice.line or 0))


@lru_cache(maxsize=4)
def _lexicon(rules: Rules) -> Lexicon:
    tables: dict[str, Iterable[str]] = {
        "skill": rules.skills,
        "quality": rules.house_qualities,
        "grenade": rules.grenades,
    }
    of_the_game = [
        (kind, id, spelling)
        for kind, words in _WORDS.items()
        for spelling, id in (words.also | words.terms.spellings()).items()
        if word_list("misspelt").isdisjoint(spelling.lower().split())
    ]
    of_the_rules = [(kind, name, name) for kind, table in tables.items() for name in table if name.strip()]
    return Lexicon([*own_spellings(), *of_the_game, *of_the_rules])
