"""Cuts what is left of a page into the pieces that weapons are made of: figures, qualities, and text."""

from collections.abc import Iterator

from rangecard.systems.d100.reading import fields
from rangecard.systems.d100.reading.fields import Piece
from rangecard.systems.d100.reading.lexicon import names_a_weapon
from rangecard.systems.d100.reading.page import JOINERS, Page
from rangecard.systems.d100.reading.tokens import BREAKS, Token

_INSIDE_A_NAME = ("-", ".", "'", "«", "»", "#", "&", '"', "+")
_OF_A_PROFILE = frozenset(("field", "quality", "class", "craftsmanship", "sight", "unit"))
_LONGEST_TEXT = 60


class Pieces:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.last = Piece("wall", "", -1, -1)
        self.bare = 0
        """Numbers with no label since the last damage."""
        self.listing = False
        """Whether this cell is a list of qualities."""

    def __iter__(self) -> Iterator[Piece]:
        place = 0
        while place < len(self.page):
            piece = self._at(place)
            if piece is None:
                self.listing = self.listing and (self.page[place].kind not in BREAKS or self.last.field == "label")
                place += 1
                continue
            self.bare = 0 if piece.field == "damage" else self.bare + (piece.field in ("number", "pen", "clip"))
            self.listing = self.listing and piece.field in ("label", "qualities")
            self.last, place = piece, piece.stop
            yield piece

    def _at(self, place: int) -> Piece | None:
        page, token = self.page, self.page[place]
        if token.taken:
            is_heading = token.senses.get("section") == token.section
            return Piece("wall", "", place, place + 1) if is_heading else None
        if token.text in ("{", "}") and self.last.field != "label" and not self._closes_modes(place):
            return Piece("wall", "", place, place + 1)
        if token.kind in (*BREAKS, "mark") and token.text != "«":
            return None
        if piece := self._title(place) or fields.shaped(page, place):
            return piece
        if token.kind == "number":
            return self._number(place)
        if token.means("field") == "qualities" and not (
            token.slip_for
            or page[place + 1].senses == {}
            and page[place + 1].kind == "word"
            and not page.opens_cell(place)
        ):
            return self._qualities_label(place)
        return fields.labelled(page, place) or self._known_word(place) or self._text(place)

    def _closes_modes(self, place: int) -> bool:
        return self.page[place].text == "}" and self.last.field in ("single", "semi", "full")

    def _title(self, place: int) -> Piece | None:
        """`Weapon:`, `Weapon 2:` or `Name:`."""
        page, token = self.page, self.page[place]
        if token.surely("field") != "name" and not token.surely("name"):
            return None
        last = page.past(place + 1, ("#",))
        last = last if page[last].kind == "number" and len(page[last].text) == 1 else place
        is_alone = page.opens_cell(place) and (page[last + 1].kind in BREAKS or page[last + 1].text == "-")
        return Piece("title", "", place, last + 1) if is_alone or page.has_colon(last) else None

    def _qualities_label(self, place: int) -> Piece:
        value = self.page.past(place + 1, (*JOINERS, ""))
        if grade := self.page[value].surely("craftsmanship"):
            return Piece("craftsmanship", grade, place, value + 1)
        self.listing = True
        return Piece("label", "", place, place + 1)

    def _number(self, place: int) -> Piece | None:
        page, token = self.page, self.page[place]
        reload = fields.reload_time(page, place)
        if (
            reload
            and (token.whole or 99) < 10
            and (self.bare >= 2 or page[place - 1].text in (",", ";", "") or not page[place + 1].spaced)
        ):
            if self.bare >= 2 or page[place + 1].kind == "word":
                return reload
        if (
            self.last.field in ("text", "class")
            and page[page.past(place + 1, ("/", ",", ";", ""))].kind == "rate"
            and not token.row.order
        ):
            return Piece("range", token.text, place, place + 1)
        return fields.value_first(page, place) or Piece("number", token.text.replace(",", "."), place, place + 1)

    def _known_word(self, place: int) -> Piece | None:
        page, token, after = self.page, self.page[place], self.page[place + 1]
        if self.last.field == "title":
            return None
        follows_figures = self.last.field not in ("text", "wall") and page[self.last.stop - 1].row is token.row
        is_whole_item = not _is_plain_word(after) and not (after.text == "-" and not after.spaced)
        if token.means("unit") == "times" and after.whole is not None and not after.spaced:
            return Piece("count", after.text, place, place + 2)
        if name := token.means("quality"):
            begins_name = token.means("in_names") and (names_a_weapon(after.text) or not follows_figures)
            is_sure = not token.slip_for or (not names_a_weapon(token.text) and self.last.field != "wall")
            if is_sure and (is_whole_item or (follows_figures and not begins_name)):
                return fields.quality(page, place, name)
        if not is_whole_item and not (follows_figures and token.means("action")):
            return None
        if token.surely("action"):
            return fields.reload_time(page, place)
        for kind, field in (("class", "class"), ("craftsmanship", "craftsmanship"), ("sight", "sights")):
            if (meaning := token.surely(kind)) and not (kind == "class" and after.surely("class")):
                return Piece(field, meaning, place, place + 1)
        if token.surely("damage_type") and len(token.text) > 1 and follows_figures:
            return Piece("type", token.senses["damage_type"], place, place + 1)
        if (token.surely("field") not in (None, "name") and after.text != "(") or token.surely("nothing"):
            return Piece("label", "", place, place + 1)
        return None

    def _text(self, place: int) -> Piece | None:
        page, token = self.page, self.page[place]
        if (token.surely("filler") or token.surely("and")) and self.last.field != "title":
            if not token.text[0].isupper() or page[place + 1].text[:1].islower() or not _is_plain_word(page[place + 1]):
                return None
        # In `Accurate/LCU Black Widow`, one word ends the list and the rest is the next weapon's name.
        if page[place - 1].text == "/" and not token.spaced and self.last.field == "qualities":
            if self.last.stop == place - 1 and not page[place - 1].spaced and not self.listing:
                return fields.quality(page, place, token.text)
        stop = place + 1
        while stop < place + _LONGEST_TEXT and (more := self._goes_on(place, stop)):
            stop += more
        while stop > place + 1 and (
            page[stop - 1].surely("filler") and page[stop - 1].text.islower() or page[stop - 1].text in ("-", ".", "+")
        ):
            stop -= 1
        return Piece("qualities" if self.listing else "text", page.text(place, stop), place, stop)

    def _goes_on(self, start: int, place: int) -> int:
        """How many more tokens the text takes at this place."""
        page, token, before, after = self.page, self.page[place], self.page[place - 1], self.page[place + 1]
        if token.taken or fields.shaped(page, place) and token.spaced:
            return 0
        if token.text in ("(", "["):
            end = page.after_bracket(place)
            inside = page.tokens[place:end]
            is_profile = any(
                t.kind in ("dice", "rate", "end") or t.taken or t.senses.keys() & _OF_A_PROFILE for t in inside
            )
            return 0 if is_profile else end - place
        if before.text in (")", "]"):
            return 0
        if token.kind == "mark":
            if token.text == '"':
                quotes = sum(t.text == '"' for t in page.tokens[start:place])
                return int(quotes % 2 == 1 or (token.spaced and after.kind == "word" and not after.spaced))
            is_joined = not token.spaced and not after.spaced and after.kind in ("word", "number")
            return int(
                token.text in ("«", "»", "&", "#")
                or (token.text in _INSIDE_A_NAME and is_joined)
                or (token.text == "." and bool(before.means("mark_word")))
            )
        if token.kind == "number":
            is_range = after.kind in ("rate", "dice") or page[place + 2].kind == "rate" and after.text == "/"
            is_model = (
                not token.spaced
                or before.means("mark_word")
                or before.text == "."
                or (after.kind == "word" and not after.senses)
                or fields.shaped(page, place + 1)
                and after.kind == "number"
            )
            return int(bool(is_model) and not (is_range and token.spaced and not before.means("mark_word")))
        return int(token.kind == "word" and (not token.spaced or self._is_in_name(start, place)))

    def _is_in_name(self, start: int, place: int) -> bool:
        page, token = self.page, self.page[place]
        if not token.senses or token.slip_for and not token.means("field"):
            return True
        if token.surely("and") or token.surely("sight") or self._title(place):
            return False
        label = fields.labelled(page, place)
        if label and (label.field != "label" or page.has_colon(place)):
            return False
        if _is_plain_word(page[place + 1]) or page[place + 1].surely("class"):
            return True
        if (kind := token.surely("class")) in ("pistol", "grenade"):
            # `Bolt Pistol` is a name, and `Laspistol Pistol` a name and a class.
            is_column = "class" in token.row.order and not page[place + 1].means("class")
            return not is_column and token.text.lower() not in page.text(start, place).lower()
        return not (kind or (token.surely("quality") and not token.means("in_names")))


def _is_plain_word(token: Token) -> bool:
    """A word that can only go on with a name."""
    if token.kind != "word" or token.taken:
        return False
    known = token.senses.keys() & {"field", "quality", "and", "filler", "action", "craftsmanship", "sight", "bonus"}
    return bool(token.slip_for and names_a_weapon(token.text)) or not known or token.senses.get("field") == "name"
