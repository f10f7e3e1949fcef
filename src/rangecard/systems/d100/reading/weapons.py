"""Puts pieces together into weapons. Often nothing but a new name shows where one ends and the next begins."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rangecard.core.errors import Quoted
from rangecard.systems.d100.reading import say
from rangecard.systems.d100.reading.fields import Piece
from rangecard.systems.d100.reading.lexicon import names_a_weapon
from rangecard.systems.d100.reading.page import QUOTES, Page
from rangecard.systems.d100.reading.pieces import Pieces
from rangecard.systems.d100.reading.values import CONFLICT

KEPT_AS_TEXT = say("kept_as_text", "“{text}” is kept as a note on {weapon}, and has no effect.")
LONE_NUMBER = say("lone_number", "The {number} after the damage of {weapon} has no label, and was read as its clip.")

_CORE = ("range", "rate", "damage", "pen", "clip")
_OPENERS = ("range", "strength_range", "rate", "damage", "class")
_LISTS = ("qualities", "sights", "number", "label", "title", "text")
_LINES_APART = 3
_HIGHEST_PEN = 15


@dataclass
class Profile:
    """One weapon's pieces."""

    name: Piece | None = None
    is_titled: bool = False
    figures: dict[str, Piece] = field(default_factory=dict)
    pieces: list[Piece] = field(default_factory=list)
    qualities: list[Piece] = field(default_factory=list)
    notes: list[Piece] = field(default_factory=list)

    def add(self, piece: Piece) -> None:
        self.pieces.append(piece)
        if piece.field not in _LISTS:
            self.figures.setdefault(piece.field, piece)

    @property
    def start(self) -> int:
        return self.name.start if self.name else self.pieces[0].start


def read_profiles(page: Page) -> list[Profile]:
    gathering = _Gathering(page)
    for texts, figures in _groups(page):
        gathering.add(texts, figures)
    return [_finished(page, profile) for profile in gathering.profiles if _is_a_weapon(page, profile)]


def _groups(page: Page) -> Iterator[tuple[list[Piece], list[Piece]]]:
    """Some text, and the figures that follow it."""
    texts: list[Piece] = []
    figures: list[Piece] = []
    for piece in Pieces(page):
        is_text = piece.field in ("text", "title", "wall")
        last = (figures or texts or [piece])[-1]
        if (is_text and figures) or piece.field == "wall" or _lines_between(page, last, piece) > _LINES_APART:
            yield texts, figures
            texts, figures = [], []
        (texts if is_text else figures).append(piece)
    yield texts, figures


def _lines_between(page: Page, earlier: Piece, later: Piece) -> int:
    """Counted in rows as they were written out, which is not the file's order for columns side by side."""
    between = page.tokens[earlier.stop : min(later.start, earlier.stop + 80)]
    return sum(token.kind == "end" for token in between)


class _Gathering:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.profiles: list[Profile] = []
        self.current: Profile | None = None

    def add(self, texts: Sequence[Piece], figures: Sequence[Piece]) -> None:
        name = self._name_among(texts, figures) if self._starts_weapon(texts, figures) else None
        is_stray = False
        for at, text in enumerate(texts):
            is_named = bool(at) and texts[at - 1].field == "title"
            if text.field == "wall":
                self.current = None
            elif text.field == "title":
                self._title(text)
            elif is_named and self.current:
                self.current.name = text
            elif text is name or (name is None or not self._on_one_row(text, name)) and self._is_bare_name(text):
                self._open(text)
            else:
                is_stray = not self._remark(text)
        for piece in figures:
            # The 50 of `Cost 50` is nobody's clip.
            if not (is_stray and piece.field == "number" and texts[-1] is not name):
                self._figure(piece)
            is_stray = is_stray and piece.field == "number"

    def _open(self, name: Piece | None) -> Profile:
        self.current = Profile(name)
        self.profiles.append(self.current)
        return self.current

    def _title(self, title: Piece) -> None:
        # Sorted keys put a name after some of its weapon's figures.
        profile = self.current if self.current and not self.current.name and self._is_near(title) else self._open(None)
        profile.is_titled = True
        profile.add(title)

    def _is_near(self, piece: Piece) -> bool:
        if not self.current:
            return False
        last = max([*self.current.pieces[-1:], *filter(None, [self.current.name])], key=lambda own: own.stop)
        return _lines_between(self.page, last, piece) <= _LINES_APART

    def _on_one_row(self, one: Piece, other: Piece) -> bool:
        return self.page[one.start].row is self.page[other.start].row

    def _starts_weapon(self, texts: Sequence[Piece], figures: Sequence[Piece]) -> bool:
        kinds = {piece.field for piece in figures[:8]}
        if not texts or kinds.isdisjoint((*_OPENERS, *_CORE)) or any(text.field == "title" for text in texts):
            return False
        current, last = self.current, texts[-1]
        if current is None or texts[0].field == "wall" or not self._is_near(texts[0]):
            return True
        first = next(piece.field for piece in figures if piece.field in (*_OPENERS, *_CORE))
        if first in current.figures or kinds & current.figures.keys() & {"damage", "rate"}:
            return True
        is_apart = self.page.opens_cell(last.start) and not self.page.has_colon(last.stop - 1)
        return (
            "damage" in current.figures
            and first in _OPENERS
            and (names_a_weapon(last.value) or is_apart and first != "rate")
        )

    def _name_among(self, texts: Sequence[Piece], figures: Sequence[Piece]) -> Piece | None:
        words = [text for text in texts[-4:] if text.field == "text"]
        if not words:
            return None
        near = [text for text in words if self._on_one_row(text, words[-1])]
        return _trimmed(self.page, next((text for text in reversed(near) if names_a_weapon(text.value)), words[-1]))

    def _is_bare_name(self, text: Piece) -> bool:
        """A weapon that is listed with no figures at all."""
        is_listed = self.page[text.start].section == "weapons" and not self.page.has_colon(text.stop - 1)
        return is_listed and len(text.value.split()) <= 4 and names_a_weapon(text.value)

    def _remark(self, text: Piece) -> bool:
        """Text on a weapon's own row, after its figures: a quality of the group's own, or a note."""
        page, current = self.page, self.current
        if not current or not current.pieces or page.has_colon(text.stop - 1):
            return False
        last = max(current.pieces[-1:] + current.notes[-1:], key=lambda piece: piece.stop)
        between = [token.text for token in page.tokens[last.stop : min(text.start, last.stop + 6)]]
        if (
            page[last.stop - 1].row is not page[text.start].row
            or text.start - last.stop > 5
            or {":", "."} & set(between)
        ):
            return False
        has_rating = (
            text.stop - text.start > 3
            and page[text.stop - 3].text in ("(", "[")
            and page[text.stop - 2].kind == "number"
        )
        words = page.tokens[text.start : text.stop - 3 * has_rating]
        is_capital = text.value[0].isupper()
        if (
            len(words) <= 3
            and is_capital
            and "damage" in current.figures
            and ")" not in between
            and all(word.text not in "()" for word in words)
        ):
            current.add(text._replace(field="qualities"))
            return True
        if is_capital and ("/" in between or page[text.stop - 1].text == ")"):
            current.notes.append(text)
            return True
        return False

    def _figure(self, piece: Piece) -> None:
        current = self.current if self._is_near(piece) else None
        earlier = current.figures.get(piece.field) if current else None
        if current and earlier and piece.field in (*_CORE, "class") and not self._on_one_row(earlier, piece):
            current = self._open(self._borrowed_name(current, piece))
        elif not current and piece.field != "label":
            current = self._open(None)
        if current:
            current.add(piece)

    def _borrowed_name(self, profile: Profile, piece: Piece) -> Piece | None:
        """A weapon called `Melta` or `Pistol` was first taken for a quality or a class of the one before."""
        for back in (1, 2):
            last = profile.pieces[-back] if len(profile.pieces) > back else piece
            if (
                last.field in ("qualities", "class")
                and self._on_one_row(last, piece)
                and self.page.opens_cell(last.start)
            ):
                if last is not piece and profile.figures.get(last.field) is last:
                    del profile.figures[last.field]
                if last is not piece:
                    del profile.pieces[-back]
                    return last._replace(field="text", value=self.page.text(last.start, last.stop))
        return None


def _trimmed(page: Page, name: Piece) -> Piece:
    """The name in a sentence: `he also has a battered lasgun that` gives `battered lasgun`."""
    parts = [[name.start, name.start]]
    for place in range(name.start, name.stop):
        token = page[place]
        if token.text == "(":
            parts[-1][1] = name.stop
            break
        if token.surely("filler") and token.text.islower() and token.spaced and not token.means("in_names"):
            parts.append([place + 1, place + 1])
        else:
            parts[-1][1] = place + 1
    spans = [(start, stop) for start, stop in parts if stop > start] or [(name.start, name.stop)]
    start, stop = next((span for span in reversed(spans) if names_a_weapon(page.text(*span))), spans[-1])
    return name if len(parts) == 1 else Piece("text", page.text(start, stop), start, stop)


def _is_a_weapon(page: Page, profile: Profile) -> bool:
    if not (profile.name or profile.pieces):
        return False
    if not profile.name and (first := profile.pieces[0]).field in ("class", "qualities") and len(profile.pieces) > 2:
        profile.name = first._replace(field="text", value=page.text(first.start, first.stop))
        profile.figures.pop(first.field, None)
        del profile.pieces[0]
    found = profile.figures.keys() & {*_CORE, "strength_range"}
    is_named = bool(profile.name and names_a_weapon(profile.name.value))
    if page[profile.start].section == "weapons" or profile.is_titled:
        is_headed = profile.is_titled and "field" in page[profile.pieces[0].start].senses
        return "damage" in found or bool(profile.name and (found or is_named or is_headed))
    if "damage" in found:
        return len(found) > 1 or is_named or " " in profile.figures["damage"].value
    return bool(profile.name) and ("rate" in found or (is_named and bool(found)))


def _finished(page: Page, profile: Profile) -> Profile:
    name = Quoted(profile.name.value if profile.name else "?")
    _place_numbers(page, profile, name)
    for piece in profile.pieces:
        first = profile.figures.get(piece.field, piece)
        if first.value != piece.value:
            page.note(CONFLICT(label=name, used=first.value, other=piece.value), page[piece.start])
        if piece.field == "qualities":
            profile.qualities.append(piece)
        if piece.field == "qualities" and not piece.value.startswith(page[piece.start].senses.get("quality", "\n")):
            page.keep(piece.start, piece.stop)
        elif piece.field != "number":
            page.take(piece.start, piece.stop)
    for note in profile.notes:
        page.note(KEPT_AS_TEXT(text=Quoted(page.keep(note.start, note.stop)), weapon=name), page[note.start])
    if profile.name:
        page.keep(profile.name.start, profile.name.stop)
    return profile


def _place_numbers(page: Page, profile: Profile, name: Quoted) -> None:
    """Numbers with no label come in the order of their table's header, or else of the books: range, pen, clip."""
    figures = profile.figures
    numbers = [piece for piece in profile.pieces if piece.field == "number"]
    anchor = figures.get("rate") or figures.get("damage")
    if not numbers or not anchor:
        return
    order = [field for field in page[anchor.start].row.order if field in ("range", "pen", "clip", "weight", "count")]
    order = [field for field in order if field not in figures]
    if len(order) == len(numbers):
        placed = dict(zip(order, numbers, strict=True))
    else:
        before = [
            number
            for number in numbers
            if page.past(number.stop, ("/", ",", ";", "", "-", *QUOTES)) + (page[number.stop].kind == "end")
            == anchor.start
        ]
        placed = dict(zip([] if "range" in figures else ["range"], before, strict=False))
        last = figures.get("damage", anchor)
        after = [number for number in numbers if number.start > last.start and number not in placed.values()]
        free = [
            field for field in ("pen", "clip") if field not in figures and (field == "clip" or last.field == "damage")
        ]
        if len(after) == 1 and len(free) == 2 and float(after[0].value) > _HIGHEST_PEN:
            free = ["clip"]
            page.note(LONE_NUMBER(number=after[0].value, weapon=name), page[after[0].start])
        placed |= dict(zip(free, after, strict=False))
    for key, number in placed.items():
        figures[key] = number
        page.take(number.start)
