"""The character's name: after its label, in a sentence, or alone on a line above the figures."""

from collections.abc import Iterator

from rangecard.systems.d100.reading import say
from rangecard.systems.d100.reading.page import JOINERS, QUOTES, Page
from rangecard.systems.d100.reading.tokens import BREAKS, Token

GUESSED = say("name_guessed", "No name is labelled, so “{name}” was taken for it.")

_MOST_WORDS = 7
_LONGEST = 24
_OWN_NAMES = ("weapons", "gear", "armour", "skills", "talents")


def labelled_name(page: Page) -> str | None:
    """`Name: Ilse Korrow`. Under the heading of weapons or gear, that label names one of those."""
    found = [(place, span) for place, _ in page.meaning("name") if (span := _after_label(page, place))]
    own = (
        entry for entry in found if page[entry[0]].section not in _OWN_NAMES and not _heads_profile(page, entry[1][1])
    )
    if entry := next(own, None):
        page.take(entry[0])
        return _kept(page, *entry[1])
    return None


def unlabelled_name(page: Page) -> str | None:
    """To be asked last, when all that is something else has been taken."""
    first = next(
        (place for place, token in enumerate(page.tokens) if token.taken and "figure" in token.senses), len(page)
    )
    said = next(_said(page), None)
    lines = [span for span in _openings(page, first) if _looks_like_a_name(page, *span)]
    proper = [span for span in lines if _is_capitalised(page, *span)]
    whole = [span for span in proper if page[span[1]].kind in BREAKS or page[span[1]].taken]
    if said and not (whole and whole[0][0] < said[0] and not _is_capitalised(page, *said)):
        page.take(said[0] - 1)
        span = said
    elif not (span := next(iter(whole or proper or lines), None) or _after_figures(page, first)):
        return None
    is_heading = span in whole and not any(token.kind == "word" and not token.taken for token in page.tokens[: span[0]])
    name = _kept(page, *span)
    if not (is_heading and len(proper) == 1):
        page.note(GUESSED(name=name), page[span[0]])
    return name


def _kept(page: Page, start: int, stop: int) -> str:
    name = page.keep(start, stop).strip(" ,;:-=")
    name = name[:-1] if name.count('"') % 2 and name.endswith('"') else name
    return name.removesuffix(".")[:200] or "?"


def _after_label(page: Page, place: int) -> tuple[int, int] | None:
    if (
        page[place].slip_for
        or page[place - 1].kind == "word"
        and not page.opens_cell(place)
        and not page.has_colon(place)
    ):
        return None
    if page[place - 1].senses.keys() & {"aside", "field"} and page[place - 1].kind == "word":
        return None
    start = page.past(place + 1, (*JOINERS, "", ",", "[", ";"))
    if page[start].kind == "end" and page.opens_cell(place):
        start = page.past(start + 1, QUOTES)
    elif start == place + 1 and not (
        page.opens_cell(place)
        and (page[start].text[:1].isupper() or not page[start].senses and page[place].text.lower() in ("name", "имя"))
    ):
        return None
    if page[start].kind != "word" and page[start].text != "«" or _is_next_label(page, start):
        return None
    return start, _end_of_name(page, start, (",", ";", "]", "}") if page[start - 1].text != '"' else ("]", "}"))


def _is_next_label(page: Page, place: int) -> bool:
    token = page[place]
    if token.taken or (token.senses and page.has_colon(place)):
        return True
    value = page[page.past(place + 1, (*JOINERS, "(", ""))]
    is_heading = token.surely("aside") and page.opens_cell(place) and page[place + 1].kind in BREAKS
    return bool(is_heading or (token.surely("figure") and value.kind == "number"))


def _end_of_name(page: Page, start: int, marks: tuple[str, ...]) -> int:
    stop = start + 1
    while stop < start + _LONGEST:
        token = page[stop]
        if (
            token.text == "("
            and (end := page.after_bracket(stop)) > stop
            and not any(_is_next_label(page, at) for at in range(stop, end))
        ):
            stop = end
            continue
        # A typist's two spaces do not end a name.
        if (
            token.kind == "gap"
            and token.row.spaced
            and f"{page[stop - 1].text}  {page[stop + 1].text}" in token.row.spaced
            and not page[stop + 1].senses
            and page[stop + 1].kind == "word"
        ):
            stop += 1
            continue
        is_quoted_end = token.text == '"' and page[start - 1].text == '"' and page[stop - 1].text != "\\"
        is_sentence_end = token.text in (".", "!", "?") and page[stop + 1].spaced and len(page[stop - 1].text) > 3
        is_dash = token.text in ("-", "/", ":", "(") and page[stop + 1].spaced
        if (
            token.kind in (*BREAKS, "dice", "rate")
            or token.text in marks
            or is_quoted_end
            or is_sentence_end
            or is_dash
            or token.text == "("
            or _is_next_label(page, stop)
        ):
            break
        stop += 1
    return stop


def _heads_profile(page: Page, place: int) -> bool:
    following = page[page.past(page.past(place, (*QUOTES, ",", "")) + (page[place].kind == "end"), QUOTES)]
    return following.surely("field") in ("range", "damage", "rate")


def _said(page: Page) -> Iterator[tuple[int, int]]:
    """`my guy is called Brann`, `зовут Аглая`."""
    for place, _ in page.meaning("naming"):
        start = page.past(place + 1, (":", "-"))
        if page[place].slip_for or page[start].kind != "word" or page[start].taken or _is_small_word(page[start]):
            continue
        end = _end_of_name(page, start, (",", ";"))
        is_proper = page[start].text[0].isupper()
        ends = (
            at
            for at in range(start + 1, end)
            if page[at].spaced and (_is_small_word(page[at]) or is_proper and page[at].text.islower())
        )
        yield start, next(ends, min(end, start + 8))


def _is_small_word(token: Token) -> bool:
    return token.text.islower() and bool(token.surely("filler") or token.surely("and") or token.surely("naming"))


def _openings(page: Page, stop: int) -> Iterator[tuple[int, int]]:
    """The text that opens each cell, or follows a heading, before this place."""
    for place in range(stop):
        token, before = page[place], page[page.past(place - 1, (*JOINERS, "[", "<", "~", "/"), -1)]
        if (
            token.kind == "word"
            and not token.taken
            and (before.kind in BREAKS or before.senses.get("section") == "characteristics")
        ):
            if token.spaced or page[place - 1].text != "-":
                yield place, _end_of_name(page, place, (",", ";", "]"))


def _after_figures(page: Page, first: int) -> tuple[int, int] | None:
    lines = (span for span in _openings(page, len(page)) if span[0] > first and page[span[1]].kind == "end")
    return next(
        (
            span
            for span in lines
            if page[span[0]].section in ("", "characteristics")
            and span[1] - span[0] > 1
            and _looks_like_a_name(page, *span)
            and _is_capitalised(page, *span)
        ),
        None,
    )


def _looks_like_a_name(page: Page, start: int, stop: int) -> bool:
    words = [token for token in page.tokens[start:stop] if token.kind == "word"]
    is_plain = not all(word.senses and not word.slip_for for word in words) and not any(
        word.surely("chatter") for word in words
    )
    return (
        len(words) <= _MOST_WORDS
        and is_plain
        and sum(map(_is_small_word, words)) < 2
        and page[stop].text not in ("?", "!")
    )


def _is_capitalised(page: Page, start: int, stop: int) -> bool:
    words = [token.text for token in page.tokens[start:stop] if token.kind == "word" and token.spaced]
    return not page[start].text[0].islower() and sum(word[0].islower() and len(word) > 3 for word in words) * 2 < len(
        words
    ) + (not words)
