"""The words that a sheet may use, and what each can mean."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from rangecard.core.spelling import fold

Senses = Mapping[str, str]
"""What a word means, by kind: `Melta` is a quality, and `Smoke` is a quality or a grenade."""

Spelling = tuple[str, str, str]
"""A kind, a meaning, and one way to write it."""

LETTERS = (
    r"(?:[^\W\d_]\.){1,2}[^\W\d_](?![^\W\d_])|[^\W\d_\u3000-\u9fff]+(?:'[^\W\d_]+)?|[\u3005\u3041-\u30fa\u30fc-\u9fff]+"
)
LONGEST_PHRASE = 4

_WORD = re.compile(LETTERS)
_ENDINGS = "ого его ому ыми ами ая яя ое ее ые ие ый ий ой ей ых их ую ом ов ью ия ию ии а я о е ы и у ю ь"
_ENDING = re.compile(f"(?<=...)(?:{'|'.join(fold(_ENDINGS).split())})$")
_SHORTEST_SLIP = 5
_LIKENESS = 0.8


@lru_cache(maxsize=4096)
def key_of(word: str) -> str:
    """The same for two forms of one word."""
    key = (word.lower() if word.isascii() else fold(word)).replace(".", "").removesuffix("'s")
    if len(key) < 5:
        return key
    return key.removesuffix("s") if sum(map(str.isascii, word)) * 2 > len(word) else _ENDING.sub("", key)


def own_spellings() -> Iterator[Spelling]:
    for kind, meanings in _spellings().items():
        for meaning, spellings in meanings.items() if isinstance(meanings, dict) else ():
            yield from ((kind, meaning, spelling.strip()) for spelling in spellings.split(","))


@cache
def word_list(name: str) -> frozenset[str]:
    return frozenset(_spellings()[name].split())


def names_a_weapon(text: str) -> bool:
    return bool(_weapon_parts().search(text.lower()))


@cache
def _weapon_parts() -> re.Pattern[str]:
    return re.compile("|".join(sorted(word_list("weapon_parts"))))


@cache
def _spellings() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("spellings.toml").read_text(encoding="utf-8"))


class Lexicon:
    def __init__(self, spellings: Iterable[Spelling]) -> None:
        self.phrases: dict[tuple[str, ...], dict[str, str]] = {}
        self.openings: set[str] = set()
        """The first words of phrases that have more."""
        self.exactly: dict[str, dict[str, str]] = {}
        """Short words in their own alphabet, which comes first: Latin HP is wounds, and Cyrillic НР is Weapon Skill."""
        self.written: dict[tuple[str, ...], str] = {}
        for kind, meaning, spelling in spellings:
            words = _WORD.findall(spelling) or [spelling]
            keys = tuple(map(key_of, words))
            for phrase in (keys, (key_of("".join(words)),)):
                self.phrases.setdefault(phrase, {}).setdefault(kind, meaning)
                self.written.setdefault(phrase, spelling)
            if len(words) > 1:
                self.openings.add(keys[0])
            elif len(spelling) <= 3:
                self.exactly.setdefault(spelling.lower(), {}).setdefault(kind, meaning)
        self.words = {key for phrase in self.phrases for key in phrase}
        self._by_initial: dict[str, list[str]] = {}
        for key in sorted(self.words):
            if len(key) >= _SHORTEST_SLIP:
                self._by_initial.setdefault(key[0], []).append(key)

    def mended(self, key: str) -> str:
        """The known word that `key` is a slip for, or `key` itself."""
        from difflib import get_close_matches

        if not _SHORTEST_SLIP <= len(key) <= 24:
            return key
        alike = (word for word in self._by_initial.get(key[0], ()) if abs(len(word) - len(key)) <= 2)
        return next(iter(get_close_matches(key, alike, 1, _LIKENESS)), key)
