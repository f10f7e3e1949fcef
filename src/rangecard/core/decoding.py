"""Bytes to text, for every file that users bring: UTF-8, UTF-16, Windows-1251, Shift JIS and Windows-1252."""

import codecs
import re
import unicodedata
from typing import NamedTuple

from rangecard.core.errors import Malformed
from rangecard.core.messages import say

NOT_TEXT_FILE = say("not_a_text_file", "This is not a text file that can be read. Save it as plain text, in UTF-8.")
BROKEN_TEXT = say("broken_text", "The file is marked as {encoding}, but is damaged or cut short at byte {place}.")

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# So few were left by an export, and are no sign of UTF-16 or of a binary file.
_STRAY_NULS = 8
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")
_WORD = re.compile(r"[^\W\d_]+")
# What a word with letters outside ASCII looks like when its encoding has been guessed right.
_LIKELY_WORD = {
    "windows-1251": re.compile(r"[А-ЯЁ]*[а-яё]*|[A-Za-zАВЕКМНОРСТХаеорсух]+"),
    "cp932": re.compile(r"[A-Za-z]*[\u3005\u3040-\u30ff\u4e00-\u9fff\uff21-\uff5a]+[A-Za-z]*"),
    "windows-1252": re.compile(r"(?=.*[A-Za-z])[A-Za-z]*(?:[À-ÿŒœŠšŽž]{1,2}[A-Za-z]+)*[À-ÿ]{0,2}"),
}


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(data: bytes) -> Decoded:
    """The text, with `\\n` line ends and no byte-order mark, and the encoding that it was read in."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None) or _unmarked(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise Malformed(BROKEN_TEXT(encoding=encoding, place=error.start)) from None
    if text.count("\0") <= _STRAY_NULS:
        text = text.replace("\0", "")
    if _BINARY.search(text):
        raise Malformed(NOT_TEXT_FILE)
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    return Decoded(unicodedata.normalize("NFC", text), encoding)


def _unmarked(data: bytes) -> str:
    if data[:4096].count(0) > min(_STRAY_NULS, len(data) // 10):
        return "utf-16-be" if data[0:4096:2].count(0) > data[1:4096:2].count(0) else "utf-16-le"
    if _decoded(data, "utf-8") is not None:
        return "utf-8"
    # A general detector needs more text than a sheet with one Russian or Japanese name has,
    # so the encodings of our three languages are tried first.
    scores = {name: _likeness(text, name) for name in _LIKELY_WORD if (text := _decoded(data, name)) is not None}
    if scores and max(scores.values()) >= 0.8:
        return max(scores, key=scores.__getitem__)
    from charset_normalizer import from_bytes

    if (guess := from_bytes(data).best()) is None:
        raise Malformed(NOT_TEXT_FILE)
    return guess.encoding


def _decoded(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None


def _likeness(text: str, encoding: str) -> float:
    """The share of the words outside ASCII that look like words of the encoding's language."""
    words = [word[:40] for word in _WORD.findall(text[:200_000]) if not word.isascii()]
    if not words:
        return 0.9
    return sum(bool(_LIKELY_WORD[encoding].fullmatch(word)) for word in words) / len(words)
