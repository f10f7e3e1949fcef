"""Cuts what is left of a page into the pieces that weapons are made of: figures, qualities, and text."""

from collections.abc import Iterator

from rangecard.systems.d100.readers.text import fields
from rangecard.systems.d100.readers.text.fields import Piece
from rangecard.systems.d100.readers.text.lexicon import names_a_weapon
from rangecard.systems.d100.readers.text.page import JOINERS, Page
from rangecard.systems.d100.readers.text.profiles import CORE
from rangecard.systems.d100.readers.text.texts import end_of_text, is_plain_word
from rangecard.systems.d100.readers.text.tokens import BREAKS

_SEPARATORS = ("/", ",", ";", "")
_BY_ONE_WORD = {"class": "class", "craftsmanship": "craftsmanship", "sight": "sights"}


class Pieces:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.last = Piece("wall", "", -1, -1)
        self.after_damage = 0
        """How many of penetration and clip may have come since the last damage."""
        self.listing = False
        """Whether this cell is a list of qualities."""

    def __iter__(self) -> Iterator[Piece]:
        place = 0
        while place < len(self.page):
            if (piece := self._at(place)) is None:
                self.listing = self.listing and (self.page[place].kind not in BREAKS or self.last.field == "label")
                place += 1
                continue
            self.after_damage += piece.field in ("number", "pen", "clip")
            self.after_damage *= piece.field != "damage"
            self.listing = self.listing and piece.field in ("label", "qualities")
            self.last, place = piece, piece.stop
            yield piece

    def _at(self, place: int) -> Piece | None:
        page, token = self.page, self.page[place]
        is_heading = token.taken and token.senses.get("section") == token.section
        if is_heading or (token.text == "}" and self.last.field not in fields.MODES):
            return Piece("wall", "", place, place + 1)
        if token.taken or (token.kind in (*BREAKS, "mark") and token.text != "«"):
            return None
        if piece := fields.title(page, place) or fields.shaped(page, place):
            return piece
        if token.kind == "number":
            return self._number(place)
        if token.surely("field") == "qualities" and not (is_plain_word(page[place + 1]) and token.text.istitle()):
            return self._qualities_label(place)
        if self.last.field == "title" and not fields.labelled(page, place):
            return self._text(place)
        return fields.labelled(page, place) or self._known_word(place) or self._unknown_word(place)

    def _qualities_label(self, place: int) -> Piece:
        value = self.page.past(place + 1, (*JOINERS, ""))
        if grade := self.page[value].surely("craftsmanship"):
            return Piece("craftsmanship", grade, place, value + 1)
        self.listing = True
        return Piece("label", "", place, place + 1)

    def _number(self, place: int) -> Piece:
        page, token = self.page, self.page[place]
        # In `0 8 Full` the 8 is a clip, and in `0 8 2 Full` the 2 is not.
        is_apart = page[place - 1].text in (",", ";", "") or not page[place + 1].spaced
        may_count_actions = (token.whole or 10) < 10 and (self.after_damage >= 2 or is_apart)
        if may_count_actions and (reload := fields.reload_time(page, place)):
            return reload
        if self.after_damage == 1 and (clip := fields.rounds_left(page, place)):
            return clip
        is_before_rate = page[page.past(place + 1, _SEPARATORS)].kind == "rate"
        if is_before_rate and self.last.field in ("text", "class") and not token.row.order:
            return Piece("range", token.figure, place, place + 1)
        return fields.value_first(page, place) or Piece("number", token.figure, place, place + 1)

    def _known_word(self, place: int) -> Piece | None:
        page, token, after = self.page, self.page[place], self.page[place + 1]
        if token.means("unit") == "times" and after.whole is not None and not after.spaced:
            return Piece("count", after.text, place, place + 2)
        if token.surely("field") == "single" and self.last.field in CORE:
            return Piece("single", "S", place, place + 1)
        if token.surely("nothing") and after.surely("field") == "pen":
            return Piece("pen", "0", place, place + 2)
        if token.surely("group") and self.last.field == "class" and not is_plain_word(after):
            return Piece("label", "", place, place + 1)
        follows_figures = self.last.field not in ("text", "wall") and page[self.last.stop - 1].row is token.row
        is_whole_item = not is_plain_word(after) and not (after.text == "-" and not after.spaced)
        is_whole_item |= bool(token.surely("class") and after.surely("group") and self.last.field == "text")
        if name := token.means("quality"):
            # `Storm Bolter` and `Flamer` are names, and `Storm` and `Flame` qualities.
            begins_name = token.means("in_names") and names_a_weapon(after.text)
            is_name = token.slip_for and (names_a_weapon(token.text) or self.last.field == "wall")
            is_other_word = token.slip_for and (len(token.text) < 6 or not is_whole_item)
            if not (is_name or is_other_word) and (is_whole_item or (follows_figures and not begins_name)):
                return fields.quality(page, place, name)
        if token.surely("action") and (is_whole_item or follows_figures):
            return fields.reload_time(page, place)
        return self._by_itself(place, follows_figures) if is_whole_item else None

    def _by_itself(self, place: int, follows_figures: bool) -> Piece | None:
        token, after = self.page[place], self.page[place + 1]
        for kind, field in _BY_ONE_WORD.items():
            if (meaning := token.surely(kind)) and not after.surely(kind):
                return Piece(field, meaning, place, place + 1)
        if (type := token.surely("damage_type")) and len(token.text) > 1 and follows_figures:
            return Piece("type", type, place, place + 1)
        is_spare_label = token.surely("field") not in (None, "name") and after.text != "("
        return Piece("label", "", place, place + 1) if is_spare_label or token.surely("nothing") else None

    def _unknown_word(self, place: int) -> Piece | None:
        token, before, after = self.page[place], self.page[place - 1], self.page[place + 1]
        begins_name = token.text[0].isupper() and after.text[:1].isupper() and is_plain_word(after)
        if token.is_small_word and not begins_name:
            return None
        # In `Accurate/LCU Black Widow`, one word ends the list and the rest is the next weapon's name.
        is_slashed = before.text == "/" and not (token.spaced or before.spaced) and self.last.stop == place - 1
        if is_slashed and self.last.field == "qualities" and not self.listing:
            return fields.quality(self.page, place, token.text)
        return self._text(place)

    def _text(self, place: int) -> Piece:
        stop = end_of_text(self.page, place)
        return Piece("qualities" if self.listing else "text", self.page.text(place, stop), place, stop)
