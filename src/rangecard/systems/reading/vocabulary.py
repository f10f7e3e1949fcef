"""Cuts a text into tokens, and gives each one symbol. Patterns are written in those symbols.

`#` is a number, `W` and `w` are unknown words with and without a capital, `X` and `O` are boxes with and without a
tick, `A` is an arrow, `~` is a hyphen within a word, and a mark is itself. A game adds shapes, such as `D` for dice.
In a pattern, `{skill}` is any word of that kind, `{skill|figure}` any of either, and `{word}` any word at all.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from rangecard.core.spelling import fold

Spelling = tuple[str, str, str]
"""A kind of word, a meaning, and one way to write it."""

_LETTERS = (
    r"[nN]/[aA]\b|(?:[^\W\d_]\.){1,2}[^\W\d_](?![^\W\d_])|[^\W\d_\u3000-\u9fff]+(?:'[^\W\d_]+)?"
    r"|[\u3005\u3041-\u30fa\u30fc-\u9fff]+|×"
)
_TOKENS = (
    r"(?P<W>[A-RUVYZm]\d{1,4}\w{0,8}|[2-9]?(?:1st|2nd|3rd)\b|(?<=\t)[$€£]\d{1,9}(?:[,.]\d{1,3}){0,3})"
    r"|(?P<n>\d[OО]\b|\d{1,3}(?:,\d{3})+(?=\s?(?:[mм]\b|[/;.)]|, |$|\s))|\d{1,9}(?:\.\d{1,6}|,\d(?=\s?[kк]))?)"
    r"|(?P<X>\[[xXхХ✓✔*]\]|[☑☒✓✔✗✘✅⬛■●])|(?P<O>\[ ?\]|[☐□⬜○])|(?P<A>[-=]>|[→⇒])"
    rf"|(?P<word>{_LETTERS})|(?P<h>(?<=[^\W\d])-(?=[^\W\d]))|(?P<mark>[\n\t!#%&()*+,\-./:;<=>?@\[\]{{}}†‡])"
)
_SYMBOLS = {"n": "#", "h": "~"}
_ENDINGS = "ого|его|ому|ыми|ами|ая|яя|ое|ее|ые|ие|ый|ий|ой|ей|ых|их|ую|ом|ов|ью|ия|ию|ии|а|я|о|е|ы|и|у|ю|ь"
_ENDING = re.compile(f"(?<=...)(?:{_ENDINGS})$")
_TO_CYRILLIC = str.maketrans("abekmhopctyxё", "авекмнорстухе")
_MENDED_KINDS = frozenset(("figure", "skill", "field", "quality", "grenade", "grenade_word"))
_SLIP_LENGTHS = range(5, 20)
_FIRST_SYMBOL = 128


class Token(NamedTuple):
    symbol: str
    start: int
    end: int
    senses: Mapping[str, str] = {}
    """What it can mean, by kind: `Smoke` is a quality or a grenade."""
    slip_for: str | None = None


def spellings_in(file: Path) -> Iterator[Spelling]:
    for kind, meanings in tomllib.loads(file.read_text(encoding="utf-8")).items():
        for meaning, spellings in meanings.items() if isinstance(meanings, dict) else [("any", meanings)]:
            yield from ((kind, meaning, spelling.strip()) for spelling in spellings.split(","))


def _stem(word: str) -> str:
    """The same for two forms of one word."""
    key = word.lower().replace(".", "").replace("ё", "е").removesuffix("'s")
    return key if len(key) < 5 else key.removesuffix("s") if key.isascii() else _ENDING.sub("", key)


def _shortened(key: str) -> set[str]:
    """Two words are one slip apart if they are alike once each has lost at most one letter, other than its first."""
    return {key[:place] + key[place + 1 :] for place in range(1, len(key) + 1)}


class Vocabulary:
    def __init__(self, spellings: Iterable[Spelling], shapes: Mapping[str, str]) -> None:
        """`shapes` holds a pattern of characters for each of the game's own symbols. Its words come first."""
        self._phrases: dict[str, dict[str, str]] = {}
        self._written: dict[str, str] = {}
        self._openings: set[str] = set()
        spellings = (*spellings, *spellings_in(Path(__file__).with_name("words.toml")))
        self._series = [(spelling.split(), usual.split()) for kind, usual, spelling in spellings if kind == "series"]
        self.profile = {label.upper() for _, usual in self._series[:1] for label in usual}
        """The figures that a whole profile has, if the game prints them in a fixed order."""
        for kind, meaning, spelling in (it for it in spellings if it[0] != "series"):
            words = re.findall(_LETTERS, spelling)
            stems = list(map(_stem, words))
            self._openings.update(" ".join(stems[:count]) for count in range(1, len(stems)))
            for key in (" ".join(stems), _stem("".join(words))):
                self._phrases.setdefault(key, {}).setdefault(kind, meaning)
                if not self._written.get(key, "")[:1].isupper():
                    self._written[key] = spelling
        self._stems = {stem for key in self._phrases for stem in key.split()}
        mendable = (key.split() for key, senses in self._phrases.items() if not _MENDED_KINDS.isdisjoint(senses))
        self._slips = {short: it for key in mendable for it in key if len(it) >= 5 for short in sorted(_shortened(it))}
        kinds = dict.fromkeys(map(frozenset, self._phrases.values()))
        self._symbols = {each: chr(number) for number, each in enumerate(kinds, _FIRST_SYMBOL)}
        own = "".join(f"(?P<{symbol}>(?i:{shape}))|" for symbol, shape in shapes.items())
        self._token = re.compile(own + _TOKENS)
        self._key = lru_cache(maxsize=8192)(self._key_of)
        self.pattern = lru_cache(maxsize=None)(self._compiled)
        self.code = lru_cache(maxsize=4096)(lambda text: "".join(token.symbol for token in self.tokens(text)))

    def tokens(self, text: str) -> list[Token]:
        found, tokens, place = list(self._token.finditer(text)), list[Token](), 0
        while place < len(found):
            if (group := (match := found[place]).lastgroup or "") == "word":
                token, place = self._phrase(found, place)
            else:
                symbol = match[0].replace("#", "^") if group == "mark" else _SYMBOLS.get(group, group)
                slip = match[0][0] + "0" if group == "n" and match[0][-1].isalpha() else None
                token, place = Token(symbol, *match.span(), slip_for=slip), place + 1
            tokens.append(token)
        return tokens

    def relabelled(self, text: str) -> str:
        """Puts the usual labels in place of those that are known only by coming all together, in their order."""
        for (first, *rest), usual in self._series:
            series = "".join(rf"(?>(.{{1,80}}?)(?<![\w<])(?:{label})(?![^\W\d]| [^\W\d]{{4}}))" for label in rest)
            mended = "".join(rf"\g<{number}>{label}" for number, label in enumerate(usual[1:], 1))
            text = re.sub(rf"(?s)(?:{first})(?![^\W\d]){series}", usual[0] + mended, text)
        return text

    def is_all(self, pattern: str, text: str) -> bool:
        return bool(self.pattern(pattern).fullmatch(self.code(text)))

    def _phrase(self, found: list[re.Match[str]], place: int) -> tuple[Token, int]:
        """The longest known phrase that starts here, or else one word, and the place after it."""
        first = found[place]
        best = Token("W" if first[0][0].isupper() else "w", *first.span()), place + 1
        key, has_slip = "", False
        for ahead in range(place, min(place + 8, len(found))):
            if found[ahead].lastgroup == "h" or (found[ahead][0] == "." and len(key) < 4):
                continue
            if found[ahead].lastgroup != "word":
                break
            stem, is_slip = self._key(found[ahead][0])
            key, has_slip = f"{key} {stem}".lstrip(), has_slip or is_slip
            if (senses := self._phrases.get(key)) and not (has_slip and _MENDED_KINDS.isdisjoint(senses)):
                meant = self._written[key] if has_slip else senses.get("misspelt")
                symbol = self._symbols[frozenset(senses)]
                best = Token(symbol, first.start(), found[ahead].end(), senses, meant), ahead + 1
            if key not in self._openings:
                break
        return best

    def _key_of(self, word: str) -> tuple[str, bool]:
        """A word's stem, and whether it had to be mended. Latin HP is not Cyrillic НР, so its own alphabet is first."""
        stem = _stem(word)
        alike = () if word.isascii() else (_stem(fold(word)), _stem(word.lower().translate(_TO_CYRILLIC)))
        if known := next((key for key in (stem, *alike) if key in self._stems), None):
            return known, False
        shorts = sorted(_shortened(stem) | _shortened(word.lower())) if len(stem) in _SLIP_LENGTHS else ()
        meant = next(filter(None, map(self._slips.get, shorts)), None)
        # A flamer is no slip for a flame.
        if not meant or stem.startswith(meant):
            return stem, False
        # Many short words are one letter apart: spare and snare.
        is_a_slip = len(word) > 6 or (word[0].isupper() and stem[:3] == meant[:3]) or len(meant) > len(stem)
        return (meant, True) if is_a_slip else (stem, False)

    def _compiled(self, pattern: str) -> re.Pattern[str]:
        def symbols(named: re.Match[str]) -> str:
            kinds = set(named[1].split("|"))
            if "word" in kinds:
                return f"[Ww{chr(_FIRST_SYMBOL)}-{chr(_FIRST_SYMBOL + len(self._symbols))}]"
            return f"[\x7f{''.join(symbol for senses, symbol in self._symbols.items() if kinds & senses)}]"

        return re.compile(re.sub(r"\{([a-z_|]+)\}", symbols, pattern))
