"""Cuts rows into tokens: dice, rates of fire, numbers, marks, and words with what they can mean."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from rangecard.systems.d100.readers.text.lexicon import LETTERS, LONGEST_PHRASE, Lexicon, Senses, key_of
from rangecard.systems.d100.readers.text.rows import Row

_MODE = r" ?[/\\] ?(?:\d{1,2}(?!\d)|-{1,2}|[xх](?![^\W\d]))"
_SHAPES = {
    "dice": r"(?<![^\W_])(?:\d{1,3}[dкдk]\d{1,4}|[dкд](?:10|5)|\d [dкд] ?10)(?!\d)"
    r"(?: ?[+-] ?(?:\d{0,2}[dкд](?:10|5)|\d{1,4}(?![\d/]| ?[mм]\b)|(?:sb|бс)\b)){0,4}",
    "rate": rf"(?<![^\W\d])(?:(?:single|[sоoс]|-{{1,2}}|単|(?<![\d/])[01](?=/)){_MODE}{_MODE}(?!/\d)|s/[2-9](?![\d/]))",
    "throw": r"\b(?:(?:sb|бс) ?[x×х*] ?\d{1,2}(?:[mм]\b)?|\d{1,2} ?[x×х*] ?(?:sb|бс)\b)",
    # A comma is a decimal or a thousands mark only where it cannot be dividing two values.
    "number": r"[1-9][oо](?![\w/])|\d{1,9}(?:[.,]\d{1,3}(?= ?(?:kg|кг|[mм]\b))|,\d$|,00?(?![\d,])|\.\d{1,3}(?![\d.]))?",
    "word": LETTERS,
    "mark": r"->|=>|\S",
}
_TOKEN = re.compile(
    rf"(?P<space>\s*)(?:{'|'.join(f'(?P<{kind}>{shape})' for kind, shape in _SHAPES.items())})", re.IGNORECASE
)
# Mending a word costs as much as reading a hundred. Past this many, a slip is reported and not mended.
_MOST_MENDED = 3_000
_NO_ROW = Row(0, ())

BREAKS = ("gap", "end")
OPENING, CLOSING = ("(", "[", "{"), (")", "]", "}")


@dataclass(slots=True, eq=False)
class Token:
    kind: str
    """`word`, `number`, `dice`, `rate`, `throw` (`SBx3`) or `mark`; `gap` between two cells; `end` after a row."""
    text: str
    spaced: bool = True
    senses: Senses = field(default_factory=dict)
    slip_for: str | None = None
    """The right spelling, if the senses are those of a word that this one only resembles."""
    row: Row = _NO_ROW
    section: str = ""
    taken: bool = False

    def means(self, kind: str) -> str | None:
        return None if self.taken else self.senses.get(kind)

    def surely(self, kind: str) -> str | None:
        return None if self.slip_for else self.means(kind)

    @property
    def is_small_word(self) -> bool:
        return bool(self.surely("filler") or self.surely("and"))

    @property
    def whole(self) -> int | None:
        """Its value, if it is a whole number that nothing has taken."""
        if self.kind != "number" or self.taken:
            return None
        digits, _, decimals = self.figure.partition(".")
        return int(digits) if decimals in ("", "0", "00") else None

    @property
    def figure(self) -> str:
        """A number's text as Python would write it."""
        return (self.slip_for or self.text).replace(",", ".")


def text_of(tokens: Iterable[Token]) -> str:
    return " ".join("".join(" " * token.spaced + token.text for token in tokens).split())


class Tokeniser:
    """For one sheet. It remembers the cells and the slips that it has seen."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._mended: dict[str, str] = {}
        self.cell = lru_cache(maxsize=2048)(self._cell)
        """A cell's tokens, to look at and not to take."""

    def stream(self, rows: Iterable[Row]) -> list[Token]:
        tokens: list[Token] = []
        for row in rows:
            for place, cell in enumerate(filter(None, row.cells)):
                if place:
                    tokens.append(Token("gap", "", row=row))
                tokens += (
                    Token(seen.kind, seen.text, seen.spaced, seen.senses, seen.slip_for, row)
                    for seen in self.cell(cell)
                )
            tokens.append(Token("end", "", row=row))
        return tokens

    def _cell(self, text: str) -> Sequence[Token]:
        plain = [
            Token(kind, found[kind], bool(found["space"]) or not found.start())
            for found in _TOKEN.finditer(text.rstrip())
            if (kind := found.lastgroup)
        ]
        tokens = []
        place = 0
        while place < len(plain):
            token, size = self._phrase(plain, place) if plain[place].kind == "word" else (plain[place], 1)
            if token.text == "×":
                token.senses = {"unit": "times"}
            elif token.kind == "number" and token.text[-1].isalpha():
                token.slip_for = token.text[0] + "0"
            tokens.append(token)
            place += size
        return tokens

    def _phrase(self, plain: Sequence[Token], start: int) -> tuple[Token, int]:
        """The longest known phrase that starts here, as one token, and how many tokens it replaces."""
        first, lexicon = plain[start], self._lexicon
        places = [start]
        while len(places) < LONGEST_PHRASE and self._key(first) in lexicon.openings:
            after = places[-1] + 1
            if after < len(plain) and plain[after].text in ("-", ".", "・") and not plain[after].spaced:
                after += 1
            if after >= len(plain) or plain[after].kind != "word":
                break
            places.append(after)
        for size in range(len(places), 0, -1):
            words = [plain[place] for place in places[:size]]
            keys = tuple(map(self._key, words))
            senses = (size == 1 and lexicon.exactly.get(first.text.lower())) or lexicon.phrases.get(keys)
            if senses:
                slip = any(key != key_of(word.text) for key, word in zip(keys, words, strict=True))
                whole = plain[start : places[size - 1] + 1]
                right = lexicon.written[keys] if slip else None
                return Token("word", text_of(whole) if size > 1 else first.text, first.spaced, senses, right), len(
                    whole
                )
        return first, 1

    def _key(self, word: Token) -> str:
        key = key_of(word.text)
        if key in self._lexicon.words:
            return key
        if key not in self._mended and len(self._mended) < _MOST_MENDED:
            self._mended[key] = self._lexicon.mended(key)
        return self._mended.get(key, key)
