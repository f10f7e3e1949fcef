"""Takes BBCode, HTML, Markdown, LaTeX and the rulings of a typed form out of a text. Each line keeps its number."""

import re
import tomllib
from functools import cache
from html.parser import HTMLParser
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from rangecard.core.errors import Quoted
from rangecard.core.spelling import normalise
from rangecard.systems.reading import say
from rangecard.systems.reading.formats import Line, keyed_lines, spreadsheet_lines
from rangecard.systems.units import Aside, Notice

STRUCK_OUT = say("struck_out", "“{text}” is struck out, and was left out.")

_CODES = tomllib.loads(Path(__file__).with_name("markup.toml").read_text(encoding="utf-8"))
_HEADINGS, _STRUCK, _HIDDEN = (_CODES["html"][kind].split() for kind in ("headings", "struck", "hidden"))
_BLOCKS = frozenset((*_HEADINGS, *_CODES["html"]["blocks"].split()))
_TAGS = "|".join(" ".join(_CODES["html"].values()).split())
_TAG = rf"""(?:/?(?:{_TAGS})(?:\s(?:[^<>"']|"[^<>"]*"|'[^<>']*'){{0,500}})?/?|!doctype[^<>]{{0,200}}|!--[^<>]*--)>"""
_SIDE_BY_SIDE = re.compile(r"(?<=[\da-z])</\w{1,9}>(?=<\w[^<>]{0,200}>[\dA-Z])")
_MARKDOWN = re.compile(r"[`\\]|\d\*|\]\(|&#?\w{1,8};")
"""A line with none of these has only stars to lose, and needs no parser, which is slow."""
_PLAIN_LINK = re.compile(r"(?<![!\\])\[([^\[\]]{0,200})\]\([^()\s]{0,500}\)")
_FOOTNOTE = re.compile(r"\[(?:\^\w{1,9}|edit)\]")
_STRUCK_OUT = re.compile(r"(?<![~\\])~~([^~\s](?:[^~]{0,500}[^~\s])?)~~")
_HEADING = re.compile(r"\s*(?:#{1,6} |==|\*\*[^*]+\*\*\s*$)")
_RULING = re.compile(r"(?!\s*--?\s*$)(?=.*\S)[\s|+:\-=_.~*#`]*|\s*(?:```|\{\||\|\}).*")
_LEADER = re.compile(
    r"_+|\.{2,}|(?: \.){2,} ?|(?<![/-])-{3,}(?![/-])|[=~]{2,}|(?<![\w+])\+{2,}|(?<!\S)(?:#+|//)(?!\S)|[•・·▬◦]"
)
_BULLET = re.compile(
    r" *(?:(?:[>•◦‣▪▸►◆◇★☆➤・·]|(?!\+ \d)[-+!*●○■](?=\s+[^\s/|])|(?:\d\d?[.)]|[a-z]\))(?=\s+(?:\d )?[^\W\d])) *)+"
)
_DRAWN = dict.fromkeys(range(0x2500, 0x25A0), "_") | {ord(it): to for to, of in _CODES["drawn"].items() for it in of}


def plain_lines(text: str, name: str, notices: list[Notice]) -> list[Line]:
    """A row of a marked-up table becomes one line. A ruling is left out, but a lone dash may be a value."""
    text = re.sub(r"\x1b\[[0-9;]{0,20}m", "", re.sub(r"\r\n?", "\n", text))
    if (keyed := keyed_lines(text, name)) is not None:
        return [line._replace(text=normalise(line.text)) for line in keyed]
    kind = "latex" if re.search(r"\\(?:begin|textbf)\{", text) else "wiki"
    for code, plain in (_CODES["any"] | _CODES[kind]).items():
        text = re.sub(code, plain, text)
    text = _bbcode_as_html(normalise(text))
    is_csv = name.lower().endswith(".csv")
    if not is_csv and re.search(rf"</(?:{_TAGS})>|<br ?/?>", text, re.IGNORECASE):
        lines = _Browser(notices).lines_of(text)
    else:
        lines = spreadsheet_lines(text.split("\n"), is_csv)
    runs = groupby(lines, lambda line: bool(line.text))
    kept = (line for is_filled, run in runs for line in (run if is_filled else islice(run, 2)))
    drawn = (line._replace(text=line.text.translate(_DRAWN)) for line in kept)
    return [_undecorated(line, notices) for line in drawn if not _RULING.fullmatch(line.text)]


def _bbcode_as_html(text: str) -> str:
    # `[S]` and `[I]` are also a label and a damage type, so a code is a tag only in a text that closes it.
    if not (codes := set(re.findall(r"\[/([a-zA-Z][a-zA-Z0-9]{0,9})\]", text))):
        return text
    import bbcode

    parser = bbcode.Parser(install_defaults=False)
    for code in (*codes, "*", "hr", "br"):
        parser.add_formatter(code.lower(), None)
    parts = []
    for kind, code, options, written in parser.tokenize(text):
        tag = code if code in (*_BLOCKS, *_STRUCK, "td", "th", "img") else _CODES["bbcode"].get(code, "span")
        if kind == parser.TOKEN_TAG_START and (len(written) > 3 or written[1] in (*codes, "*")):
            title = options.get(code) if tag == "details" else None
            parts.append(f"<h3>{title}</h3>" if title else "<img data-closed>" if code == "img" else f"<{tag}>")
        else:
            parts.append(f"</{tag}>" if kind == parser.TOKEN_TAG_END else written)
    return "".join(parts)


class _Browser(HTMLParser):
    """Gathers the text between tags into lines."""

    def __init__(self, notices: list[Notice]) -> None:
        super().__init__()
        self._notices, self._lines, self._parts = notices, list[Line](), list[str]()
        self._number, self._has_tag, self._in_row, self._hidden_by = 1, False, False, ""

    def lines_of(self, text: str) -> list[Line]:
        # A `<` that opens no tag is text, such as a nickname. The parser would search the whole file for its end.
        self.feed(re.sub(f"<(?!{_TAG})", "&lt;", _SIDE_BY_SIDE.sub(r"\g<0> ", text), flags=re.IGNORECASE))
        self.close()
        self._end_line()
        return self._lines

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._at(tag)
        if tag in (*_STRUCK, *_HIDDEN) and (tag != "img" or ("data-closed", None) in attrs):
            self._hidden_by = self._hidden_by or tag
        elif tag == "tr":
            self._in_row, self._number = True, self.getpos()[0]
        elif tag == "input":
            given = dict(attrs)
            self.handle_data(" [x] " if "checked" in given else f" {given.get('value') or ''} ")
        elif tag in ("td", "th", "dd", "sup"):
            self._parts.append("\t" if tag[0] == "t" else " ")

    def handle_endtag(self, tag: str) -> None:
        self._at(tag, is_heading=tag in _HEADINGS)
        if tag == self._hidden_by:
            self._hidden_by = ""

    def handle_data(self, data: str) -> None:
        if self._hidden_by in _STRUCK and "\n" in data:
            self._hidden_by = ""  # It was never closed.
        if self._hidden_by in _STRUCK:
            self._notices.append(Aside(STRUCK_OUT(text=Quoted(data)), self.getpos()[0]))
        elif self._in_row:
            self._parts.append(re.sub(r"\s+", " ", normalise(data)))
        elif not self._hidden_by:
            for place, part in enumerate(normalise(data).split("\n")):
                if place:
                    self._end_line()
                if not self._parts:
                    self._number = self.getpos()[0] + place
                self._parts.append(part)

    def _at(self, tag: str, is_heading: bool = False) -> None:
        self._has_tag = True
        if self._in_row and tag not in ("tr", "table"):
            self._parts.append(" " * (tag in _BLOCKS))
        elif tag in _BLOCKS:
            self._end_line(is_heading)
            self._has_tag = True

    def _end_line(self, is_heading: bool = False) -> None:
        text = "".join(self._parts)
        if text.strip() or not self._has_tag:
            cells = re.sub(" +", " ", text).lstrip(" ").removeprefix("\t")
            self._lines.append(Line(self._number, cells if self._in_row else text, is_heading))
        self._parts, self._has_tag, self._in_row = [], False, False


def _undecorated(line: Line, notices: list[Notice]) -> Line:
    text = _FOOTNOTE.sub("", line.text.replace("'''", "")).replace(" w/", " with ").replace("with  ", "with ")
    if text[:1] in "|!" and (" ||" in text or " !!" in text) and not text.rstrip().endswith("|"):
        text = text.lstrip("|!").replace("||", "|").replace("!!", "|")  # A wiki's row.
    if "~~" in text:
        notices += (Aside(STRUCK_OUT(text=Quoted(struck)), line.number) for struck in _STRUCK_OUT.findall(text))
        text = _STRUCK_OUT.sub("", text)
    if _MARKDOWN.search(text := _PLAIN_LINK.sub(lambda link: link[1], text)):
        tokens = _markdown().parseInline(text.strip())[0].children
        indent = text[: len(text) - len(text.lstrip())]
        text = indent + "".join(normalise(token.content) for token in tokens if token.type != "image")
    # Spaces of the same width keep the columns of a typed table where they were.
    text = _LEADER.sub(lambda leader: " " * max(len(leader[0]), 1 + (leader[0] not in "_#")), text)
    if (bullet := _BULLET.match(text)) and "\t" not in text[: bullet.end() + 1]:
        text = " " * bullet.end() + text[bullet.end() :]
    text = re.sub(r"\[(\d)\]\[(\d)\]", r" [\1\2] ", re.sub(r"\*\*+|(?<!\d)\*", "", text))
    return Line(line.number, text, line.is_heading or bool(_HEADING.match(line.text)))


@cache
def _markdown() -> Any:
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable(["emphasis", "link", "image", "backticks", "escape", "entity"])
