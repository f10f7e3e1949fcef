"""Gathers pieces into weapons. Often nothing but a new name shows where one ends and the next begins."""

from collections.abc import Iterator, Sequence

from rangecard.systems.d100.readers.text.fields import Piece
from rangecard.systems.d100.readers.text.lexicon import names_a_weapon
from rangecard.systems.d100.readers.text.page import Page
from rangecard.systems.d100.readers.text.pieces import Pieces
from rangecard.systems.d100.readers.text.profiles import CORE, Profile
from rangecard.systems.d100.readers.text.texts import name_in

_TELLING = CORE | {"class"}
_OPENERS = ("range", "strength_range", "damage", "class")
_MAY_BE_NAMES = ("qualities", "class")
_ROWS_APART = 3


def read_profiles(page: Page) -> Iterator[Profile]:
    gathering = _Gathering(page)
    for texts, figures in _groups(page):
        gathering.add(texts, figures)
    for profile in gathering.profiles:
        if not profile.name and len(profile.pieces) > 2 and profile.pieces[0].field in _MAY_BE_NAMES:
            profile.name = profile.give_up(page, 0)
        if profile.is_blank:
            profile.take(page)
        elif profile.is_a_weapon(page):
            profile.take(page)
            yield profile


def _groups(page: Page) -> Iterator[tuple[list[Piece], list[Piece]]]:
    """Some text, and the figures that follow it."""
    texts: list[Piece] = []
    figures: list[Piece] = []
    for piece in Pieces(page):
        is_text = piece.field in ("text", "title", "wall")
        last = (figures or texts or [piece])[-1]
        if (is_text and figures) or piece.field == "wall" or not _is_near(page, last.stop, piece):
            yield texts, figures
            texts, figures = [], []
        (texts if is_text else figures).append(piece)
    yield texts, figures


def _is_near(page: Page, place: int, piece: Piece) -> bool:
    between = page.tokens[place : min(piece.start, place + 80)]
    return sum(token.kind == "end" for token in between) <= _ROWS_APART


class _Gathering:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.profiles: list[Profile] = []
        self.current: Profile | None = None

    def add(self, texts: Sequence[Piece], figures: Sequence[Piece]) -> None:
        name = self._name_among(texts) if self._starts_weapon(texts, figures) else None
        is_stray = False
        for at, text in enumerate(texts):
            is_stray = False
            if text.field == "wall":
                self.current = None
            elif text.field == "title":
                # Sorted keys put a name after some of its weapon's figures.
                nameless = (near := self._near(text)) and not near.name and near.figures
                (near if near and nameless else self._open(None)).add(text)
            elif at and texts[at - 1].field == "title" and self.current:
                self.current.name = text
            elif text is name or (self._is_bare_name(text) and not (name and self._on_one_row(text, name))):
                self._open(name_in(self.page, text))
            else:
                is_stray = not self._remark(text)
        # The 50 of `Cost 50` is nobody's clip, and the 10m of a sentence further down nobody's range.
        is_apart = is_stray and len(figures) < 3 and not (self.current and self._is_on_row(self.current, texts[-1]))
        for piece in figures:
            is_stray = is_stray and (piece.field == "number" or (is_apart and self.page[piece.start].kind == "number"))
            if not is_stray:
                self._figure(piece)

    def _open(self, name: Piece | None) -> Profile:
        self.current = Profile(name)
        self.profiles.append(self.current)
        return self.current

    def _near(self, piece: Piece) -> Profile | None:
        return self.current if self.current and _is_near(self.page, self.current.stop, piece) else None

    def _on_one_row(self, one: Piece, other: Piece) -> bool:
        return self.page[one.start].row is self.page[other.start].row

    def _is_on_row(self, profile: Profile, piece: Piece) -> bool:
        return self.page[profile.stop - 1].row is self.page[piece.start].row

    def _starts_weapon(self, texts: Sequence[Piece], figures: Sequence[Piece]) -> bool:
        kinds = [piece.field for piece in figures[:8] if piece.field in _TELLING]
        if not texts or not kinds or any(text.field == "title" for text in texts[-2:]):
            return False
        if texts[0].field == "wall" or not (current := self._near(texts[0])):
            return True
        if kinds[0] in current.figures or current.figures.keys() & kinds & {"damage", "rate"}:
            return True
        is_apart = self.page.opens_cell(texts[-1].start) and not self.page.has_colon(texts[-1].stop - 1)
        return "damage" in current.figures and kinds[0] in _OPENERS and (is_apart or names_a_weapon(texts[-1].value))

    def _name_among(self, texts: Sequence[Piece]) -> Piece | None:
        near = [text for text in reversed(texts[-4:]) if text.field == "text" and self._on_one_row(text, texts[-1])]
        return next((text for text in near if names_a_weapon(text.value)), near[0] if near else None)

    def _is_bare_name(self, text: Piece) -> bool:
        """A weapon that is listed with no figures at all."""
        is_listed = self.page[text.start].section == "weapons" and not self.page.has_colon(text.stop - 1)
        return is_listed and len(text.value.split()) <= 4 and names_a_weapon(text.value)

    def _remark(self, text: Piece) -> bool:
        """Text on a weapon's own row, after its figures: a quality of the group's own, or a note."""
        page, current = self.page, self.current
        if not current or not current.pieces or not self._is_on_row(current, text):
            return False
        between = {token.text for token in page.tokens[current.stop : min(text.start, current.stop + 6)]}
        if not text.value[0].isupper() or page.has_colon(text.stop - 1) or between & {":", "."}:
            return False
        ends_in_bracket = page[text.stop - 1].text in (")", "]")
        has_rating = ends_in_bracket and page[text.stop - 2].kind == "number" and page[text.stop - 3].text in "(["
        is_short = text.stop - text.start - 3 * has_rating <= 3 and has_rating == ends_in_bracket
        if is_short and "damage" in current.figures and ")" not in between:
            current.add(text._replace(field="qualities"))
        elif "/" in between or ends_in_bracket:
            current.add(text._replace(field="notes"))
        return current.pieces[-1].start == text.start

    def _figure(self, piece: Piece) -> None:
        current = self._near(piece)
        earlier = current.figures.get(piece.field) if current and piece.field in _TELLING else None
        if current and earlier and not self._on_one_row(earlier, piece):
            last = current.pieces[-1]
            is_name = last.field in _MAY_BE_NAMES and self._on_one_row(last, piece) and self.page.opens_cell(last.start)
            current = self._open(current.give_up(self.page, -1) if is_name else None)
        (current or self._open(None)).add(piece)
