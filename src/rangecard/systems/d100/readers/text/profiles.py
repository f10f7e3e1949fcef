"""One weapon's pieces: whether they make a weapon, and what its numbers with no label are."""

from dataclasses import dataclass, field

from rangecard.core.errors import Quoted
from rangecard.systems.d100.readers.text import say
from rangecard.systems.d100.readers.text.fields import Piece
from rangecard.systems.d100.readers.text.lexicon import names_a_weapon
from rangecard.systems.d100.readers.text.page import QUOTES, Page
from rangecard.systems.d100.readers.text.values import CONFLICT

KEPT_AS_TEXT = say("kept_as_text", "“{text}” is kept as a note on {weapon}, and has no effect.")
LONE_NUMBER = say("lone_number", "The {number} after the damage of {weapon} has no label, and was read as its clip.")

CORE = frozenset(("range", "strength_range", "rate", "damage", "pen", "clip"))

_REPEATED = ("qualities", "sights", "notes", "number", "label", "title")
_NUMBERED = ("range", "pen", "clip", "weight", "count")
_HIGHEST_PEN = 15


@dataclass
class Profile:
    name: Piece | None = None
    figures: dict[str, Piece] = field(default_factory=dict)
    """The first piece of each kind that a weapon has only one of."""
    pieces: list[Piece] = field(default_factory=list)

    def add(self, piece: Piece) -> None:
        self.pieces.append(piece)
        if piece.field not in _REPEATED:
            self.figures.setdefault(piece.field, piece)

    def give_up(self, page: Page, index: int) -> Piece:
        """`Melta` or `Pistol` was taken for a quality or a class, and turns out to be a name."""
        piece = self.pieces.pop(index)
        if self.figures.get(piece.field) is piece:
            del self.figures[piece.field]
        return Piece("text", page.text(piece.start, piece.stop), piece.start, piece.stop)

    @property
    def start(self) -> int:
        return self.name.start if self.name else self.pieces[0].start

    @property
    def stop(self) -> int:
        return max(self.name.stop if self.name else 0, self.pieces[-1].stop if self.pieces else 0)

    @property
    def is_blank(self) -> bool:
        """A form's spare lines have labels and nothing else."""
        return not self.name and all(piece.field in ("label", "title") for piece in self.pieces)

    def is_a_weapon(self, page: Page) -> bool:
        """Under the right heading little is needed. Elsewhere, dice may be for anything."""
        found = self.figures.keys() & CORE
        is_named = bool(self.name and names_a_weapon(self.name.value))
        is_titled = any(piece.field == "title" and "field" in page[piece.start].senses for piece in self.pieces)
        if is_titled or page[self.start].section == "weapons":
            return "damage" in found or bool(self.name and (found or is_named or is_titled))
        if "damage" in found:
            has_type = " " in self.figures["damage"].value
            return len(found) > 1 or is_named or has_type
        return bool(self.name) and ("rate" in found or (is_named and len(found) > 1))

    def take(self, page: Page) -> None:
        name = Quoted(self.name.value if self.name else "?")
        for key, number in self._placed_numbers(page, name).items():
            self.figures[key] = number
            page.take(number.start)
        for piece in self.pieces:
            first = self.figures.get(piece.field, piece)
            if first.value != piece.value:
                page.note(CONFLICT(label=name, used=first.value, other=piece.value), page[piece.start])
            if piece.field == "notes":
                page.note(KEPT_AS_TEXT(text=Quoted(piece.value), weapon=name), page[piece.start])
            if piece.field != "number":
                is_as_written = piece.field in _REPEATED and piece.value == page.text(piece.start, piece.stop)
                (page.keep if is_as_written else page.take)(piece.start, piece.stop)
        if self.name:
            page.keep(self.name.start, self.name.stop)

    def _placed_numbers(self, page: Page, name: Quoted) -> dict[str, Piece]:
        """They come in the order of their table's header, or else in that of the books: range, pen, clip."""
        numbers = [piece for piece in self.pieces if piece.field == "number"]
        if not numbers or not (first := self.figures.get("rate") or self.figures.get("damage")):
            return {}
        order = [key for key in page[first.start].row.order if key in _NUMBERED and key not in self.figures]
        if len(order) == len(numbers):
            return dict(zip(order, numbers, strict=True))
        ranges = [number for number in numbers if _leads_to(page, number, first) and "range" not in self.figures]
        last = self.figures.get("damage", first)
        after = [number for number in numbers if number.start > last.start and number not in ranges[:1]]
        keys = ("pen", "clip") if "damage" in self.figures or len(after) > 1 else ("clip",)
        free = [key for key in keys if key not in self.figures]
        if len(after) == 1 and len(free) == 2 and float(after[0].value) > _HIGHEST_PEN:
            free = ["clip"]
            page.note(LONE_NUMBER(number=after[0].value, weapon=name), page[after[0].start])
        return dict(zip(["range"], ranges, strict=False)) | dict(zip(free, after, strict=False))


def _leads_to(page: Page, number: Piece, piece: Piece) -> bool:
    place = page.past(number.stop, ("/", ",", ";", "", "-", *QUOTES))
    return place + (page[place].kind == "end") == piece.start
