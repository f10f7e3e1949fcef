"""Removes BBCode, HTML, Markdown and the rulings of a typed form. Each line keeps its number in the file."""

import re
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

from rangecard.core.errors import Quoted
from rangecard.core.spelling import normalise
from rangecard.systems.d100.readers.text import say
from rangecard.systems.units import Notice

STRUCK_OUT = say("struck_out", "“{text}” is struck out, and was left out.")

_BLOCKS = "p div br hr li ul ol dl dt h1 h2 h3 h4 h5 h6 table caption pre blockquote section list * spoiler quote code"
_INLINE = "a b i u em strong span font small big sub sup tt img dd thead tbody tfoot col colgroup html body meta link"
_BLOCK_TAGS = frozenset(f"{_BLOCKS} center title details summary".split())
_HTML_TAGS = _BLOCK_TAGS | frozenset(f"{_INLINE} head label tr td th s del strike style script".split())
_TAG = re.compile(
    r"<(?P<end>/?)(?P<html>[a-z][a-z0-9]{0,9})(?:\s[^<>]{0,500})?/?>|<[!?][^<>]{0,500}>"
    r"|\[(?P<close>/?)(?P<code>[a-z][a-z0-9]{0,9}|\*)(?:=(?P<title>[^\[\]\n]{0,300})| \w+=[^\[\]\n]{0,300})?\]",
    re.IGNORECASE,
)
_CLOSED = re.compile(r"\[/([a-z][a-z0-9]{0,9})\]", re.IGNORECASE)
_ELEMENT = re.compile(r"<([\w-]{1,30})>([^<>\n]{0,200})</\1>")
_HIDDEN = re.compile(r"<(style|script)\b[^<]*</\1>", re.IGNORECASE)
_STRUCK = re.compile(r"~~([^~\n]{1,200})~~|[\[<](s|del|strike)[\]>]([^\[<\n]{1,200})[\[<]/\2[\]>]", re.IGNORECASE)
_ESCAPE = re.compile(r"\\u(?!d[89a-f]|00[01])([0-9a-f]{4})|\\([*_|\[\]()#.+/-])", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,8};")
_LINK = re.compile(r"!?\[([^\[\]]{1,200})\]\((?:https?:|#)[^()\s]{0,500}\)")
_EMPHASIS = re.compile(r"(?<![^\W_])\*|\*(?![^\W_])|`")
_LEADER = re.compile(r"_+|\.{2,}|(?: \.){2,} ?|[·]{2,}|-{3,}|={2,}|~{2,}|(?<![^ ])#+(?![^ ])")
_BULLET = re.compile(r"\s*(?:(?:[>•◦‣▪▸►●○■◆◇★☆➤・·]|[-+](?=\s+[^\s/|])|\d{1,2}[.)](?=\s+[^\W\d]))\s*)+")
_RULE = re.compile(r"[\s|+:\-=_.~*#`]*")
_DRAWN = str.maketrans(
    dict.fromkeys(map(chr, range(0x2500, 0x25A0)), "_")
    | dict.fromkeys("│┃║┆┇┊┋╎╏¦", "|")
    | dict.fromkeys("☑☒✓✔✗✘✅", "[x]")
    | dict.fromkeys("☐□", "[ ]")
    | dict.fromkeys("【〔", "[")
    | dict.fromkeys("】〕", "]")
    | {"、": ", ", "。": ". ", "→": "->", "Ѕ": "S", "ѕ": "s", "\f": " ", "\v": " "}
)


class Line(NamedTuple):
    number: int
    text: str


def plain_lines(text: str, notices: list[Notice]) -> Iterator[Line]:
    """A row of a marked-up table becomes one line with tabs. A line that is only a ruling is left out."""
    text = _HIDDEN.sub(lambda hidden: "\n" * hidden[0].count("\n"), normalise(text))
    text = _ELEMENT.sub(lambda key: key[0] if key[1].lower() in _HTML_TAGS else f" {key[1]}: {key[2]}  ", text)
    kept = (_unstruck(line, number, notices) for number, line in enumerate(text.split("\n"), 1))
    for number, line in _untagged("\n".join(kept)):
        line = _ENTITY.sub(lambda entity: normalise(unescape(entity[0])), line).translate(_DRAWN)
        if not line.strip():
            yield Line(number, "")
        elif not _RULE.fullmatch(line) and not line.lstrip().startswith("```"):
            yield Line(number, _undecorated(line))


def _unstruck(line: str, number: int, notices: list[Notice]) -> str:
    def drop(struck: re.Match[str]) -> str:
        words = struck[1] or struck[3]
        # Tildes with spaces inside them are an ornament round a heading.
        if struck[1] and (words != words.strip() or "~~~" in line):
            return words
        notices.append(Notice(STRUCK_OUT(text=Quoted(words)), number))
        return ""

    return _STRUCK.sub(drop, line)


def _untagged(text: str) -> Iterator[Line]:
    # `[S]` and `[I]` are also a label and a damage type, so a code is a tag only in a text that closes it.
    codes = {code.lower() for code in _CLOSED.findall(text)} | {"*", "hr", "br"}
    lines = _Lines()
    done = 0
    for tag in _TAG.finditer(text):
        name = (tag["html"] or tag["code"] or "").lower()
        if name and name not in (_HTML_TAGS if tag["html"] else codes):
            continue
        lines.write(text[done : tag.start()])
        lines.tag(name, closing=bool(tag["end"] or tag["close"]), title=tag["title"])
        lines.number += tag[0].count("\n")
        done = tag.end()
    lines.write(text[done:])
    lines.end()
    return iter(lines.done)


class _Lines:
    """Gathers the text between tags into the lines that a browser would show."""

    def __init__(self) -> None:
        self.done: list[Line] = []
        self.number = 1
        self._start = 1
        self._parts: list[str] = []
        self._cells: list[str] | None = None
        self._tagged = False

    def write(self, text: str) -> None:
        for place, part in enumerate(text.split("\n")):
            if place:
                if self._cells is None:
                    self.end()
                else:
                    self._parts.append(" ")
                self.number += 1
            if not self._parts and self._cells is None:
                self._start = self.number
            self._parts.append(part)

    def tag(self, name: str, closing: bool, title: str | None) -> None:
        self._tagged = True
        if name in ("tr", "table"):
            self.end()
            self._tagged, self._start = True, self.number
            self._cells = [] if name == "tr" and not closing else None
        elif self._cells is not None:
            if name in ("td", "th") and not closing:
                self._end_cell(self._cells)
            elif name in _BLOCK_TAGS:
                self._parts.append(" ")
        elif name in _BLOCK_TAGS:
            self.end()
            self._tagged = True
            if title and name == "spoiler":
                self.done.append(Line(self.number, title.strip("\"'")))
        elif name in ("dd", "td", "th", "sup") and not closing:
            self._parts.append(" ")

    def end(self) -> None:
        if self._cells is not None:
            self._end_cell(self._cells)
            self._parts = ["\t".join(self._cells if self._cells[0] else self._cells[1:])]
        text = "".join(self._parts)
        if text.strip() or not self._tagged:
            self.done.append(Line(self._start, text))
        self._parts, self._cells, self._tagged = [], None, False

    def _end_cell(self, cells: list[str]) -> None:
        cells.append(" ".join("".join(self._parts).split()))
        self._parts = []


def _undecorated(line: str) -> str:
    line = _ESCAPE.sub(lambda escape: escape[2] or chr(int(escape[1], 16)), line)
    line = _EMPHASIS.sub("", _LINK.sub(r"\1", line))
    # Spaces of the same width keep the columns of a typed table where they were.
    line = _LEADER.sub(lambda leader: " " * len(leader[0]), line)
    if (bullet := _BULLET.match(line)) and "\t" not in bullet[0]:
        line = " " * bullet.end() + line[bullet.end() :]
    return line
