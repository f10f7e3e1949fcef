"""The character's name: after its label, in a sentence, or alone on a line."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from rangecard.systems.d100.readers.text import say
from rangecard.systems.d100.readers.text.page import JOINERS, QUOTES, Page
from rangecard.systems.d100.readers.text.tokens import BREAKS, Token

GUESSED = say("name_guessed", "No name is labelled, so “{name}” was taken for it.")

_MOST_WORDS = 7
_MOST_TOKENS = 24
_WITH_OWN_NAMES = ("weapons", "gear", "armour", "skills", "talents")


class _Span(NamedTuple):
    start: int
    stop: int


def labelled_name(page: Page) -> str | None:
    """`Name: Ilse Korrow`. Under the heading of weapons or gear, that label names one of those."""
    for place, label in page.meaning("name"):
        is_of_a_thing = page[place].section in _WITH_OWN_NAMES and (label == "plain" or not page.has_colon(place))
        span = None if is_of_a_thing else _after_label(page, place)
        if span and page[page.next_item(span.stop)].surely("field") not in ("range", "damage", "rate"):
            page.take(place)
            return _kept(page, span)
    return None


def unlabelled_name(page: Page) -> str | None:
    """To be asked last, when all that is something else has been taken."""
    figures = (place for place, token in enumerate(page.tokens) if token.taken and "figure" in token.senses)
    first = next(figures, len(page))
    lines = [span for span in _openings(page) if _may_be_a_name(page, span)]
    proper = [span for span in lines if _is_capitalised(page, span)]
    alone = [span for span in proper if page[span.stop].kind in BREAKS or page[span.stop].taken]
    above = [span for span in alone if span.start < first]
    said = list(_said(page))
    candidates = (
        *(span for span in said if _is_capitalised(page, span)),
        *(span for span in above if span.stop - span.start > 1),
        *above,
        *said,
        *(span for span in proper if span.start < first),
        *_capitalised_words(page, first),
        *(span for span in lines if span.start < first),
        *(span for span in alone if span.stop - span.start > 1),
    )
    if not candidates:
        return None
    span = candidates[0]
    is_title = above == [span] and not any(token.kind == "word" and not token.taken for token in page.tokens[: span[0]])
    name = _kept(page, span)
    if span in said:
        page.take(span.start - 1)
    if not is_title:
        page.note(GUESSED(name=name), page[span.start])
    return name


def _kept(page: Page, span: _Span) -> str:
    name = page.keep(*span).strip(" ,;:-=/")
    return name.removesuffix('"' * (name.count('"') % 2)).removesuffix(".")[:200].strip() or "?"


def _after_label(page: Page, place: int) -> _Span | None:
    label, before = page[place], page[place - 1]
    ends_other_label = before.kind == "word" and not before.senses.keys().isdisjoint(("aside", "field"))
    if label.slip_for or ends_other_label or not (page.has_colon(place) or page.opens_cell(place)):
        return None
    start = page.past(place + 1, (*JOINERS, "", ",", "[", ";"))
    if page[start].kind == "end" and page.opens_cell(place):
        start = page.past(start + 1 + (page[start + 1].kind == "end"), QUOTES)
    elif start == place + 1:
        # `Name ilse` is a label and a name, and `Character sheet` is not.
        is_marked = page[start].text[:1].isupper() or (label.senses["name"] == "plain" and not page[start].senses)
        if not (is_marked and page.opens_cell(place)):
            return None
    if (page[start].kind != "word" and page[start].text != "«") or _is_next_label(page, start):
        return None
    return _name_from(page, start, ends_at_comma=page[start - 1].text != '"')


def _is_next_label(page: Page, place: int) -> bool:
    token = page[place]
    if token.taken or (token.senses and page.has_colon(place)):
        return True
    value = page[page.past(place + 1, (*JOINERS, "(", ""))]
    is_heading = token.surely("aside") and page.opens_cell(place) and page[place + 1].kind in BREAKS
    return bool(is_heading or (token.surely("figure") and value.kind == "number"))


def _name_from(page: Page, start: int, ends_at_comma: bool = True) -> _Span:
    stop = start + 1
    while stop < start + _MOST_TOKENS:
        token, before, after = page[stop], page[stop - 1], page[stop + 1]
        if token.text == "(":
            end = page.after_bracket(stop)
            is_nickname = not any(_is_next_label(page, at) or page[at].text == "," for at in range(stop, end))
            return _Span(start, end if is_nickname else stop)
        is_double_space = f"{before.text}  {after.text}" in (token.row.spaced or "")[:200] and not after.senses
        ends = (
            token.kind in ("end", "dice", "rate")
            or (token.kind == "gap" and not (is_double_space and after.kind == "word"))
            or token.text in ("]", "}", *((",", ";") if ends_at_comma else ()))
            or (token.text in QUOTES and token.text == page[start - 1].text and before.text != "\\")
            or (token.text in (".", "!", "?") and after.spaced and len(before.text) > 3)
            or (token.text in ("-", "/", ":") and after.spaced)
            or (token.kind == "mark" and token.text not in "-.'\"«»,;/&#")
        )
        if ends or _is_next_label(page, stop):
            break
        stop += 1
    return _Span(start, stop)


def _said(page: Page) -> Iterator[_Span]:
    """`my guy is called Brann`, `зовут Аглая`."""
    for place, _ in page.meaning("naming"):
        start = page.past(place + 1, (":", "-"))
        if page[place].slip_for or page[start].kind != "word" or page[start].taken or _is_talk(page[start]):
            continue
        stop = min(_name_from(page, start).stop, start + _MOST_WORDS)
        is_proper = page[start].text[0].isupper()
        words = [(at, page[at]) for at in range(start + 1, stop) if page[at].spaced]
        yield _Span(start, next((at for at, word in words if _is_talk(word) or is_proper & word.text.islower()), stop))


def _is_talk(token: Token) -> bool:
    return token.text.islower() and bool(token.is_small_word or token.surely("naming"))


def _openings(page: Page) -> Iterator[_Span]:
    """The text that opens each cell, or follows the sheet's title."""
    for place, token in enumerate(page.tokens):
        if token.kind == "word" and not token.taken and (token.spaced or page[place - 1].text != "-"):
            before = page[page.past(place - 1, (*JOINERS, "[", "<", "~", "/"), -1)]
            if before.kind in BREAKS or before.senses.get("section") == "characteristics":
                yield _name_from(page, place)


def _capitalised_words(page: Page, stop: int) -> Iterator[_Span]:
    """Two or three of them together, in the middle of talk."""
    for is_proper, run in groupby(range(stop), lambda place: _is_proper(page[place])):
        if is_proper and 2 <= len(places := list(run)) <= 3:
            yield _Span(places[0], places[-1] + 1)


def _is_proper(token: Token) -> bool:
    return token.kind == "word" and token.text.istitle() and not token.taken and not token.surely("chatter")


def _may_be_a_name(page: Page, span: _Span) -> bool:
    words = [token for token in page.tokens[span.start : span.stop] if token.kind == "word"]
    is_all_known = all(word.senses and not word.slip_for for word in words)
    is_talk = any(word.surely("chatter") for word in words) or sum(map(_is_talk, words)) > 1
    return len(words) <= _MOST_WORDS and not (is_all_known or is_talk or page[span.stop].text in ("?", "!"))


def _is_capitalised(page: Page, span: _Span) -> bool:
    """At both ends, which leaves room for `van der`."""
    words = [token.text for token in page.tokens[span.start : span.stop] if token.kind == "word" and token.spaced]
    return not any(word[0].islower() for word in (page[span.start].text, *words[-1:]))
