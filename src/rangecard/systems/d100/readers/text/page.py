"""The tokens of one character, which its parts take in turn, and what there is to say about the reading."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from rangecard.core.errors import Quoted, RangecardError
from rangecard.core.forms import Form
from rangecard.core.messages import Message, word
from rangecard.systems.d100.readers.text import say
from rangecard.systems.d100.readers.text.tokens import BREAKS, CLOSING, OPENING, Token, text_of
from rangecard.systems.units import Notice

SLIP = say("slip", "“{text}” was read as “{meant}”.")
LEFT_OUT = say("left_out", "“{text}” was left out. {problem}")
NOT_UNDERSTOOD = say("not_understood", "Not understood: “{text}”.")

QUOTES = ('"', "'")
JOINERS = (":", "=", "-", ".", "?", *QUOTES)
"""The marks between a label and its value."""

_EDGE = Token("end", "")
_LONGEST_BRACKET = 120
_LOOSE_MARKS = " ,;:/|-=\"'{}"


class Page:
    def __init__(self, tokens: Sequence[Token], notices: list[Notice]) -> None:
        self.tokens = tokens
        self._notices = notices

    def __getitem__(self, place: int) -> Token:
        """Beyond either edge of the page is the end of a row."""
        return self.tokens[place] if 0 <= place < len(self.tokens) else _EDGE

    def __len__(self) -> int:
        return len(self.tokens)

    def meaning(self, kind: str) -> Iterator[tuple[int, str]]:
        """The place and meaning of each token of this kind that is still free when its turn comes."""
        for place, token in enumerate(self.tokens):
            if kind in token.senses and not token.taken:
                yield place, token.senses[kind]

    def past(self, place: int, texts: Sequence[str] = JOINERS, step: int = 1) -> int:
        """The first place from here on that holds none of these marks. `""` stands for a gap between cells."""
        for _ in range(8):
            if self[place].text not in texts or self[place].kind == "end":
                break
            place += step
        return place

    def next_item(self, place: int) -> int:
        """Past the quotes, the comma and the line break between two keys of a list."""
        place = self.past(place, (*QUOTES, ",", ""))
        return self.past(place + 1, QUOTES) if self[place].kind == "end" else place

    def opens_cell(self, place: int) -> bool:
        return self[self.past(place - 1, (*QUOTES, "{", "["), -1)].kind in BREAKS

    def has_colon(self, place: int) -> bool:
        mark = self.past(place + 1, (*QUOTES, ".", ""))
        return self[mark].text in (":", "=") or (self[mark].text == "?" and self[mark + 1].kind != "end")

    def after_bracket(self, place: int) -> int:
        """The place after the bracket that opens here, or `place` itself if none opens or it is never closed."""
        depth = 0
        for ahead in range(place, place + _LONGEST_BRACKET if self[place].text in OPENING else place):
            depth += (self[ahead].text in OPENING) - (self[ahead].text in CLOSING)
            if not depth:
                return ahead + 1
        return place

    def text(self, start: int, stop: int) -> str:
        return text_of(self.tokens[start:stop])

    def take(self, start: int, stop: int | None = None) -> None:
        """Takes tokens for what they mean, and owns up to any slip among them."""
        for token in self.tokens[start : start + 1 if stop is None else stop]:
            if token.slip_for and not token.taken:
                self.note(SLIP(text=Quoted(token.text), meant=token.slip_for), token)
            token.taken = True

    def keep(self, start: int, stop: int) -> str:
        """Takes tokens as the text that they are."""
        for token in self.tokens[start:stop]:
            token.taken = True
        return self.text(start, stop)

    def note(self, message: Message, token: Token | None = None) -> None:
        self._notices.append(Notice(message, token.row.line if token else None))

    def accepts(self, form: type[Form], values: Mapping[str, object], text: object, place: int | None) -> bool:
        """Whether the model takes these values. If not, the text is left out, with the model's reason."""
        try:
            form.read({"name": "?", **values})
        except RangecardError as error:
            self.note(LEFT_OUT(text=Quoted(word(text)), problem=error.problem), None if place is None else self[place])
            return False
        return True

    def report_the_rest(self) -> None:
        for _, row in groupby(self.tokens, lambda token: token.row.line):
            runs = [list(run) for taken, run in groupby(row, lambda token: token.taken) if not taken]
            if unread := [run for run in runs if _says_something(run)]:
                texts = " … ".join(text_of(run).strip(_LOOSE_MARKS).lstrip(").] ").rstrip("([ ") for run in unread)
                self.note(NOT_UNDERSTOOD(text=texts if len(texts) <= 200 else texts[:197] + "..."), unread[0][0])


def _says_something(run: Iterable[Token]) -> bool:
    return any(token.kind not in (*BREAKS, "mark") and not token.is_small_word for token in run)
