"""A pasted text as lines without BBCode, Markdown or HTML. Each knows what it quotes, and what stands out in it."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from rangecard.core import limits
from rangecard.core.claims import Span
from rangecard.core.spelling import normalise

_QUOTING = frozenset({"quote", "blockquote", "q"})
_STRIKING = frozenset({"s", "strike", "del"})
_MARKING = frozenset(re.findall(r"\w+", "b u i strong em spoiler ooc offtop off hide code color colour private"))
_OTHER = frozenset(re.findall(r"\S+", "size font center left right indent list * url img sub sup hr p br span user ic"))
_HTML_TAG = re.compile(r"<(/?(?:blockquote|strong|em|strike|del|span|br|[bisup]))(?: [^<>]{0,200})?/?>", re.IGNORECASE)
_QUOTED = re.compile(r"\s*(?:>(?!.*<<\s*$)|＞(?!＞?[0-9０-９])|&gt;)")
_REPLY_TO = re.compile(r"^\s*(?:(?:>>|＞＞)[0-9０-９]+|\[id\d+\|[^\[\]]{1,40}\],)")
"""As a Japanese board and VK write it."""
_BULLET = re.compile(
    r"\s*(?:(?:[-*•+]|#{1,3}|-#|\d{1,3}[.)]|\(?[a-fA-Fа-д\d]\)|[IV]{1,3}\.)\s+|[•・●○■□◆◇※▶►▸①-⑳]\s*|```\w*)+"
)
_SPOKEN = re.compile(r"\s*(?:[—–―]|-(?=[^:]*[а-я][^:]*$)(?=.*(?:[!?…]|[,.] - )))", re.IGNORECASE)
_STRUCK = re.compile(r"~~ ([^~]*[^~ ]) ?~~|(?<!\S)~([^\W\d][^~]*\w)~(?= )")
"""Chats strike these out, though Markdown wants two tildes and no space."""
_MARKDOWN = re.compile(r"[*_`~\\]|\|\||\]\(")


class Line(NamedTuple):
    number: int
    text: str
    """What is left when quotations and struck words are taken out."""
    marked: tuple[Span, ...] = ()
    """What is bold, in a spoiler, or otherwise set apart."""
    quoted: str = ""
    is_spoken: bool = False
    """Whether it begins with a dash, as speech does in Russian."""
    is_a_heading: bool = False
    """Whether it is the field of a form that says whose the form is."""


def lines_of(text: str) -> Iterator[Line]:
    """Each line that says anything. A quotation that is never closed runs to the end."""
    open_tags: Counter[str] = Counter()
    is_in_a_list = False
    for number, written in enumerate(re.split(r"\r\n?|\n", text), 1):
        limits.ORDER_LINE.check(len(written))
        pieces: list[tuple[str, bool]] = []
        quoted = ""
        for piece, tags in _bbcode(_REPLY_TO.sub("", written), open_tags):
            if tags & _QUOTING:
                quoted += piece
            elif not tags & _STRIKING:
                pieces.append((piece, bool(tags & _MARKING)))
        bare = "".join(piece for piece, _ in pieces)
        if _QUOTED.match(bare):
            yield Line(number, "", quoted=bare.strip(" >＞") or ">")
        elif (line := _line(number, pieces, bare, quoted.strip())).text or line.quoted:
            is_in_a_list &= line.is_spoken and not re.search("[!?…]|[,.] - ", line.text)
            yield line._replace(is_spoken=line.is_spoken and not is_in_a_list)
            is_in_a_list |= line.text.endswith(":") and len(line.text.split()) < 3


def _line(number: int, pieces: list[tuple[str, bool]], bare: str, quoted: str) -> Line:
    is_spoken = bool(_SPOKEN.match(bare))
    lead = found.end() if (found := _BULLET.match(bare) or _SPOKEN.match(bare)) else 0
    text, marked = "", []
    for piece, is_marked in pieces:
        piece, lead = piece[lead:], max(0, lead - len(piece))
        for part, stands_out in _markdown(piece.replace("```", "")):
            part = normalise(part if text else part.lstrip())
            if part and (is_marked or stands_out):
                marked.append(Span(len(text), len(text) + len(part)))
            text += part
    return Line(number, text.rstrip(), tuple(marked), quoted, is_spoken)


def _bbcode(line: str, open_tags: Counter[str]) -> Iterator[tuple[str, set[str]]]:
    """Each piece of text, with the tags that are open around it. `open_tags` is carried from line to line."""
    line = _HTML_TAG.sub(r"[\1]", line) if "<" in line else line
    if "[" not in line:
        yield line, set(+open_tags)
        return
    parser = _bbcode_parser()
    # The parser takes an apostrophe in a tag, as in [quote=O'Neil], for the start of a string that never ends.
    for kind, tag, _, text in parser.tokenize(re.sub(r"(\[\w+)[= ][^\[\]]*\]", _bare_tag, line)):
        if kind == parser.TOKEN_TAG_START:
            open_tags[tag] += 1
        elif kind == parser.TOKEN_TAG_END:
            open_tags[tag] = max(0, open_tags[tag] - 1)
        else:
            yield text, set(+open_tags)


def _bare_tag(tag: re.Match[str]) -> str:
    return f"{tag[1]}]" if tag[1][1:].lower() in _bbcode_parser().recognized_tags else tag[0]


def _markdown(text: str) -> Iterator[tuple[str, bool]]:
    """Each piece that is not struck out, and whether it is emphasised or in a spoiler."""
    if not _MARKDOWN.search(text):
        yield text, False
        return
    emphasis = struck = 0
    in_spoiler = False
    for token in _markdown_parser().parseInline(_STRUCK.sub(r" ~~\1\2~~ ", text))[0].children or ():
        emphasis += token.nesting * (token.tag in ("em", "strong"))
        struck += token.nesting * (token.tag == "s")
        for place, part in enumerate(token.content.replace("**", "").split("||")):
            in_spoiler ^= place > 0
            if not struck:
                yield part, bool(emphasis) or in_spoiler or token.type == "code_inline"


@cache
def _bbcode_parser() -> Any:
    import bbcode

    parser = bbcode.Parser(install_defaults=False)
    for tag in _QUOTING | _STRIKING | _MARKING | _OTHER:
        parser.add_simple_formatter(tag, "%(value)s")
    return parser


@cache
def _markdown_parser() -> Any:
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable(["emphasis", "strikethrough", "backticks", "escape", "link"])
