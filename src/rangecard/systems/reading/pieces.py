"""Finds the pieces of weapons' profiles: figures, with labels or without, and the words between them."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rangecard.core.claims import Span
from rangecard.systems.reading.page import Page

_LABEL_END = (
    r"(?:[(\[][^#DR()\[\]\n]{1,2}[)\]]|/{field})?(?:[:=?.\t]{0,4}|-(?!#\)|#,)|{filler}{1,2})"
    r"\n?(?:[(\[](?=[^,;\n]{1,5}[)\]\n]))?"
)
_NAME_GOES_ON = r"~{word}|{mark_word}\.?#|#(?=W)|\.#(?=[-:(\t]|w[(:])|&|{word}"
_BRACKET = r"\((?:[^()\n]|\([^()\n]{0,9}\)){1,30}\)"
_BEFORE_BRACKETS = (
    r"(?:(?<=[\n\t,;:.H])|(?<={filler|and|or}))(?!{filler|and|or|field})"
    r"(?:(?!{filler|and|or}){word}|{of}{filler}?(?=W|{quality})|[~&/]|(?<={mark_word})#|(?<=W)-#(?={word})|\({word}{1,3}\)){1,10}"
    r"(?=(?:{with}[^()\n,;]{1,12})?\([^()\n]{0,8}[DR])"
)
_ANCHOR = r"[DR]|{distance}|{field}[:=\t\n]{0,2}#|{muscle}|\(#\):"
"""Every weapon's profile has one of these, within `_NEAR` tokens of the rest of it."""
_OTHER_DICE = r"[(\[][^()\]\n]{0,9}D[^()\]\n]{0,9}[)\]]"
"""In brackets after the damage, they are for some special case, and are no weapon of their own."""
_NEAR = 150


class Notation(NamedTuple):
    """How a game writes a weapon. Each pattern is of symbols."""

    labelled: Mapping[str, str]
    """The value of each field, after its label."""
    bare: Mapping[str, str]
    """Values that show their field by their shape."""
    words: Mapping[str, str]
    """Values that are only words, and so may be part of a name instead."""
    order: tuple[str, ...]
    """The usual order of the fields, by which a bare number is placed."""
    telling: frozenset[str]
    """The fields of which a weapon has only one."""
    weapon_name: re.Pattern[str]
    """It is found in the letters of a weapon's name."""


class Piece(NamedTuple):
    field: str
    span: Span
    value: Span
    is_name: bool = False
    """Whether it is all of an item that has figures in brackets after it."""


def pieces_on(page: Page, notation: Notation) -> list[Piece]:
    return list(_placed(page, list(_Scanner(page, notation).pieces()), notation))


def _piece(field: str, start: int, end: int) -> Piece:
    return Piece(field, Span(start, end), Span(start, end))


class _Scanner:
    def __init__(self, page: Page, notation: Notation) -> None:
        self.page, self.notation = page, notation
        self._bare = "|".join(f"(?P<{name}>{pattern})" for name, pattern in notation.bare.items())
        self._words = "|".join(f"(?P<{name}>{pattern})" for name, pattern in notation.words.items())

    def pieces(self) -> Iterator[Piece]:
        page, place, last = self.page, 0, None
        anchors = [found.start() for found in page.find(_ANCHOR)]
        while found := next(page.find("{word}|(?![XOA])[-#(A-Z]", place), None):
            start = found.start()
            # Most of a long text is far from any weapon.
            if (ahead := bisect_left(anchors, start - _NEAR)) == len(anchors):
                return
            if anchors[ahead] - _NEAR > start:
                place = anchors[ahead] - _NEAR
                continue
            if pieces := [it] if (it := self._name(start) or self._figure(start)) else list(self._text(start, last)):
                yield from pieces
                last = pieces[-1]
            place = max(start + 1, pieces[-1].span.end if pieces else 0)
            if pieces and pieces[-1].field == "damage" and (other := page.at(_OTHER_DICE, place)):
                place = other.end()

    def _name(self, start: int) -> Piece | None:
        """It may have any words in it, such as `Toxic Spines`, but `Maximal (2d10 E)` is only a quality."""
        found = self.page.at(_BEFORE_BRACKETS, start)
        if not found or not self.page.has("[Ww]|{thing}", found.span()):
            return None
        ends_a_sentence = self.page.has("w{filler}+$", (start - 3, start)) and not self.page.is_capital(start)
        return None if ends_a_sentence else _piece("text", *found.span())._replace(is_name=True)

    def _figure(self, start: int) -> Piece | None:
        page, symbol = self.page, self.page.free[start]
        if symbol in "WwH":
            return _piece("heading", start, start + 1) if symbol == "H" else None
        if label := page.means(start, "field"):
            if header := page.at(r"(?:{field|aside}[\t\n,;]?){3,}(?<![^\n])|{field|aside}{5,}", start):
                return _piece("header", *header.span())
            if label == "name":
                return _piece("title", *found.span()) if (found := page.at(r".(?:[:=]|\t)+", start)) else None
            if value := page.at(f".{_LABEL_END}({self.notation.labelled.get(label, '(?!)')})", start):
                return Piece(label, Span(*value.span()), Span(*value.span(1)))
        if symbol == "#" and (after := page.at(r"#\t?({field})(?![:=.\t-]{0,3}[(\[]?[#DR]|:)", start)):
            name = page.means(after.start(1), "field") or ""
            if page.vocabulary.pattern(self.notation.labelled.get(name, "(?!)")).fullmatch("#"):
                return Piece(name, Span(*after.span()), Span(start, start + 1))
        if bare := page.at(self._bare, start):
            return _piece(bare.lastgroup or "", *bare.span())
        if page.at("{figure}:?#", start) and page.is_capital(start):
            return _piece("heading", start, start + 2)
        is_bare_label = label and page.at(r".(?:[:=\t\n,;]|{filler}|-?{field}|-[\t\n,;)])", start)
        if is_bare_label and not page.at(self._words, start):
            return _piece("label", start, start + 1)
        return _piece("number" if symbol == "#" else "dash", start, start + 1) if symbol in "#-" else None

    def _text(self, start: int, last: Piece | None) -> Iterator[Piece]:
        """A run of words. Those that are values come off it: all of them, or any that end the weapon before."""
        page = self.page
        is_unit = page.code[start - 1] == "#" and page.is_joined(start)
        is_word = page.at(self._words, start) and not (is_unit and page.at("{times}{word}", start))
        if page.free[start] == "(" or ((is_unit or self._is_joining(start)) and not is_word):
            return
        end = self._end_of_text(start)
        words: list[Piece] = []
        while (place := words[-1].span.end if words else start) < end and (found := page.at(self._words, place)):
            words.append(_piece(found.lastgroup or "", *found.span()))
        is_name = len(words) > 1 and any(piece.field == "group" for piece in words)  # As in `Bolt Pistol`.
        if words and words[-1].span.end >= end and not is_name:
            yield from words
            return
        follows_figure = last and last.field not in ("heading", "title", "text")
        if last and follows_figure and page.free[last.span.end : start] in ("", "/", ",", "w"):
            for piece in words:
                is_in_name = page.free[piece.span.end] == "~" or page.tokens[start].slip_for
                if is_in_name or piece.field not in ("qualities", "reload", "rarity"):
                    break
                yield piece
                start = piece.span.end
            goes_on_a_list = page.free[start - 1] == "/" and last.field == "qualities"
            if goes_on_a_list and end > start + 1 and page.text(start).isupper():
                yield _piece("qualities", start, start := start + 1)
        yield _piece("text", start, end)

    def _end_of_text(self, start: int) -> int:
        page, end = self.page, start + 1 + bool(self.page.at("{mark_word}#", start))
        if page.free[start - 1] == "/" and (note := page.at(f"{{word}}{{filler}}{{word}}{_BRACKET}", start)):
            return note.end()
        while end < start + 30 and (more := page.at(_NAME_GOES_ON, end)):
            is_known = page.free[end] not in "Ww~#&"
            if is_known and (self._is_joining(end, "of") or page.at("{times}#", end) or self._figure(end)):
                break
            end = more.end()
        bracket = page.at(_BRACKET, end)
        holds_figures = bracket and page.has("[DR]|{field|distance|class|quality|sight}", bracket.span())
        if bracket and not holds_figures and not self._figure(end):
            return bracket.end()
        return end - (end > start + 1 and self._is_joining(end - 1))

    def _is_joining(self, place: int, *but: str) -> bool:
        """Whether this is a word like `and` or `with`. `The` belongs to a name, unless the line is a sentence."""
        page = self.page
        if not page.at("{filler|and|nothing|correction}", place) or (but and page.means(place, "of")):
            return False
        if page.text(place) == "The":
            return bool(page.at(".(?:(?!{filler}){word}){1,4}{filler}", place))
        return not page.text(place).isupper() or page.free[place - 1] in "\n\t)"


def _placed(page: Page, pieces: list[Piece], notation: Notation) -> Iterator[Piece]:
    """Gives each bare number the field that its neighbours leave for it, by the last header or the usual order."""
    order, last = notation.order, None
    for place, piece in enumerate(pieces):
        after = pieces[place + 1] if place + 1 < len(pieces) else None
        if piece.field == "header":
            order = tuple(it for it in page.meanings(piece.span, "field") if it in (*notation.order, "weight"))
        if piece.field not in ("number", "dash"):
            last = piece if piece.field in order else last if piece.field in ("type", "class") else None
            yield piece._replace(field="heading") if piece.field == "header" else piece
            continue
        gap = page.free[pieces[place - 1].span.end : piece.span.start]
        follows = re.fullmatch(r"(?!\),)[\t,;/)\]-]{0,3}\n?", gap)
        leads = after and re.fullmatch(r"[\t,;/]?\n?", page.free[piece.span.end : after.span.start])
        slot = order[order.index(last.field) + 1 :][:1] if last and follows and last.field in order else ()
        is_few = last and last.span != last.value and piece.field == "number" and page.number(piece.span.start) < 5
        if piece.field == "dash":
            # A dash holds a field's place, unless dashes are what divides this line.
            is_divider = last and page.free[last.span.start - 1] == "-" and last.value != last.span[:1] * 2
            if slot and not is_divider:
                last = Piece(slot[0], piece.span, Span(piece.span.start, piece.span.start))
        elif after and leads and after.field == "reload" and (slot in ((), ("weight",)) or is_few):
            pieces[place + 1] = _piece("reload", piece.span.start, after.span.end)
        elif page.at(r"#(?:w|{times})|(?<=[,\n])#{grenade}", piece.span.start):
            last = None
        else:
            before = order[: order.index(after.field)][-1:] if after and leads and after.field in order else ()
            last = piece._replace(field=(*slot, *before)[0]) if slot or before else None
            if last and page.vocabulary.pattern(notation.labelled[last.field]).fullmatch("#"):
                yield last
