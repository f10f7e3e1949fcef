"""Plain text, BBCode and Markdown, for pasting into a forum or a chat. A name stays text in each."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from unicodedata import category, normalize

from rangecard.core.document import Bars, Block, Cell, Figures, Heading, Items, Paragraph, Table, Verbatim
from rangecard.render.layout import bar_rows, figure_rows, safe_text, table_rows

# Full-width look-alikes, which no forum or chat acts on. Pasted orders fold them back.
_NO_MENTIONS = {"@": "＠"}
_NO_TAGS = {"[": "［", "]": "］"}
_MARKDOWN_MARK = re.compile(r"[\\`*_~|\[\]<>#&]|^[-+=]|(?<=^\d)[.)](?= )|(?<=^\d\d)[.)](?= )|:(?=//)")


@dataclass(frozen=True)
class Piece:
    """Lines between an opening and a closing, which each part repeats if the piece has to be split."""

    lines: Sequence[str]
    opening: str = ""
    closing: str = ""

    def __str__(self) -> str:
        return self.opening + "\n".join(self.lines) + self.closing


class PlainText:
    swaps = str.maketrans(_NO_MENTIONS)
    swaps_in_code = swaps
    code = ("", "")
    listing = ("", "")
    bullet = "- "
    strong = ("", "")
    aside = ("", "")

    def __init__(self, language: str) -> None:
        self.language = language

    def pieces(self, blocks: Iterable[Block]) -> Iterator[Piece]:
        for block in blocks:
            match block:
                case Heading(text) | Paragraph(text, "strong" | "warning"):
                    yield Piece([self.escaped(text)], *self.strong)
                case Paragraph(text, tone):
                    yield Piece([self.escaped(text)], *(self.aside if tone == "aside" else ()))
                case Items(items) if items:
                    yield Piece([self.bullet + self.escaped(item) for item in items], *self.listing)
                case Figures(rows) if rows:
                    yield self._code(figure_rows(block, self._in_code))
                case Table():
                    yield self._code(table_rows(block, self._in_code))
                case Bars(title):
                    yield self._code([self._in_code(title), *bar_rows(block, self._in_code, width=16)])
                case Verbatim(lines) if lines:
                    yield self._code(map(self._in_code, lines))

    def escaped(self, cell: Cell) -> str:
        return safe_text(cell, self.language).translate(self.swaps)

    def _in_code(self, cell: Cell) -> str:
        return safe_text(cell, self.language).translate(self.swaps_in_code)

    def _code(self, lines: Iterable[object]) -> Piece:
        return Piece([str(line) for line in lines], *self.code)


class BBCode(PlainText):
    """Only the tags that every forum has."""

    swaps = str.maketrans(_NO_MENTIONS | _NO_TAGS)
    swaps_in_code = swaps
    code = ("[code]\n", "\n[/code]")
    listing = ("[list]\n", "\n[/list]")
    bullet = "[*]"
    strong = ("[b]", "[/b]")
    aside = ("[i]", "[/i]")


class Markdown(PlainText):
    """No tables, as chats do not draw them."""

    swaps_in_code = str.maketrans(_NO_MENTIONS | {"`": "｀"})
    code = ("```\n", "\n```")
    strong = ("**", "**")
    aside = ("*", "*")

    def escaped(self, cell: Cell) -> str:
        return _MARKDOWN_MARK.sub(r"\\\g<0>", super().escaped(cell).strip())


MARKUPS = {"text": PlainText, "bbcode": BBCode, "markdown": Markdown}


def postable(text: str) -> str:
    """The text in a form that every markup leaves alone as code, and that no forum's tidying changes."""
    visible = "".join(each for each in normalize("NFC", text) if category(each) != "Cf")
    for markup in MARKUPS.values():
        visible = visible.translate(markup.swaps_in_code)
    return " ".join(safe_text(normalize("NFC", visible), "en").split())


def marked_up(blocks: Iterable[Block], format: str, language: str) -> str:
    return "\n\n".join(map(str, MARKUPS[format](language).pieces(blocks)))
