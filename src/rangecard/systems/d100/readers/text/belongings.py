"""Talents and gear, which are kept as text."""

from collections.abc import Iterator

from rangecard.systems.d100.readers.text.page import Page
from rangecard.systems.d100.readers.text.tokens import BREAKS, text_of

_LONGEST = 60


def read_items(page: Page, *sections: str) -> Iterator[str]:
    """What is left under these headings, cut at commas. Under Armour, that is the names of the pieces."""
    place = 0
    while place < len(page):
        token, stop = page[place], place + 1
        if token.section in sections and not token.taken and token.kind in ("word", "number"):
            stop = _end_of_item(page, place)
            item = page.tokens[place:stop]
            is_number_in_armour = token.section == "armour" and any(
                part.kind == "number" and part.spaced for part in item
            )
            if any(part.kind == "word" and not part.senses.keys() & {"filler", "and", "nothing"} for part in item):
                if not is_number_in_armour and not page.has_colon(stop - 1) and page[stop - 1].text != "?":
                    page.keep(place, stop)
                    yield text_of(item).strip(" -/\"'(:.")[:1000] or "?"
            elif token.surely("nothing"):
                page.take(place)
        place = stop


def _end_of_item(page: Page, start: int) -> int:
    place = start
    while place < start + _LONGEST:
        token = page[place]
        if token.taken or token.kind in BREAKS or token.text in (",", ";", ":", "]", "}"):
            break
        if token.text == "(":
            end = page.after_bracket(place)
            if any(inside.taken for inside in page.tokens[place:end]):
                break
            place = max(end, place + 1) - 1
        place += 1
    return max(place, start + 1)
