"""The phrasebook of the library's answers, and the choice of their language."""

from rangecard.core.errors import located
from rangecard.core.messages import LANGUAGES, Phrasebook
from rangecard.core.spelling import name_among

say = Phrasebook("rangecard.api")


def known_language(lang: str) -> str:
    with located(field="lang"):
        return name_among(lang, LANGUAGES)
