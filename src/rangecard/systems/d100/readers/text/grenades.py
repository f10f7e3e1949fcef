"""Grenades that are named and counted: `Frag (2)`, `3x krak`, `two smoke grenades`."""

from collections.abc import Iterator
from itertools import takewhile

from rangecard.core.errors import Quoted
from rangecard.systems.d100.readers.text import say
from rangecard.systems.d100.readers.text.page import JOINERS, QUOTES, Page
from rangecard.systems.d100.readers.text.tokens import CLOSING, OPENING, Token

ONE_GRENADE = say("one_grenade", "“{text}” has no count, and was read as one grenade.")
MORE_GRENADES = say("more_grenades", "“{text}” is listed again. The counts were added up, to {total}.")
NOT_A_QUALITY = say("grenade_not_quality", "“{text}” was read as grenades, and not as a quality of the weapon before.")

_BETWEEN_ITEMS = (",", "/", ";", "", *CLOSING)


def read_grenades(page: Page) -> dict[str, int]:
    carried: dict[str, int] = {}
    for kind, place, count in _mentions(page):
        text = Quoted(page[place].text)
        if count is None:
            page.note(ONE_GRENADE(text=text), page[place])
        total = (1 if count is None else count) + carried.get(kind, 0)
        if kind in carried:
            page.note(MORE_GRENADES(text=text, total=total), page[place])
        carried[kind] = total
    return carried


def _mentions(page: Page) -> Iterator[tuple[str, int, int | None]]:
    last = -9
    for place, kind in page.meaning("grenade"):
        start = place - bool(page[place - 1].means("grenade_word"))
        word = page.past(place + 1, ("-",))
        stop = word + 1 if page[word].means("grenade_word") else place + 1
        is_called_one = stop - start > 1
        count, first, end = _counted(page, start, stop)
        after = page[stop]
        if after.kind == "word" and end == stop and not _is_known(after) and not (is_called_one and count):
            continue
        if _has_profile(page, end):
            continue
        following = page[page.past(end, _BETWEEN_ITEMS)]
        in_list = page.past(last, _BETWEEN_ITEMS) >= first or bool(following.means("grenade"))
        if not (is_called_one or in_list):
            is_listed = page[place].section in ("weapons", "gear")
            if _is_quality(page, place) or not (is_listed or count) or (page[place].slip_for and count is None):
                continue
            if page[place].means("quality") and _follows_profile(page, place):
                page.note(NOT_A_QUALITY(text=Quoted(page.text(first, end))), page[place])
        page.take(first, end)
        last = end
        yield kind, place, count


def _is_known(word: Token) -> bool:
    return any(kind in word.senses for kind in ("and", "filler", "grenade", "unit", "section", "numeral"))


def _amount(token: Token) -> int | None:
    return int(token.senses["numeral"]) if token.surely("numeral") else token.whole


def _counted(page: Page, start: int, stop: int) -> tuple[int | None, int, int]:
    """The count, and where the whole mention starts and ends."""
    before = _count_before(page, start)
    ahead = page.past(stop, (*JOINERS, *OPENING, ""))
    if page[label := page.next_item(page.past(stop, ("(",)))].means("field") == "count":
        ahead = page.past(label + 1, (*JOINERS, ""))
    ahead += page[ahead].means("unit") == "times"
    unit = page[ahead + 1].means("unit")
    is_measure = unit not in (None, "times") or page[ahead + 1].kind == "rate"
    # In `2 frag 1 smoke`, the 1 is the next grenade's.
    if page[ahead].whole is not None and not is_measure and not (before is not None and ahead == stop):
        end = ahead + 1 + (unit == "times" and page[ahead + 2].kind != "number")
        return page[ahead].whole, start, end + (page[end].text in (")", "]"))
    return (None, start, stop) if before is None else (_amount(page[before]), before, stop)


def _count_before(page: Page, start: int) -> int | None:
    """The place of the count in `2 frag`. The last number of a weapon's profile is none."""
    has_times = page[start - 1].means("unit") == "times"
    place = start - 1 - has_times
    earlier = page[page.past(place - 1, ("-", "."), -1)]
    ends_profile = earlier.kind in ("number", "dice") or not earlier.senses.keys().isdisjoint(("field", "damage_type"))
    is_free = has_times or earlier.taken or page[place].kind == "word" or not ends_profile
    return place if is_free and _amount(page[place]) is not None else None


def _has_profile(page: Page, place: int) -> bool:
    token = page[place := page.past(place, (*JOINERS, *OPENING, ",", ";", ""))]
    if token.kind == "end":
        token = page[page.past(place + 1, QUOTES)]
        return token.surely("field") in ("class", "range", "damage")
    is_label = token.surely("field") in ("class", "range", "damage", "rate", "pen")
    is_range = token.kind == "number" and (page[place + 1].kind == "rate" or page[place + 1].means("unit") == "m")
    is_range = is_range and token.section != "gear"
    return is_label or is_range or token.kind in ("dice", "rate", "throw") or token.means("class") == "thrown"


def _is_quality(page: Page, place: int) -> bool:
    """`Smoke (3)` is a quality when it goes on a weapon's list."""
    if not page[place].means("quality"):
        return False
    before = page[page.past(place - 1, (*_BETWEEN_ITEMS, *JOINERS, "["), -1)]
    if before.means("field") == "qualities" or page[place - 1].kind == "dice" or page[place - 2].kind == "dice":
        return True
    return page[place - 1].text in (",", ";", "/") and _follows_profile(page, place)


def _follows_profile(page: Page, place: int) -> bool:
    earlier = takewhile(lambda token: token.kind != "end", reversed(page.tokens[max(0, place - 40) : place]))
    return any(token.kind in ("dice", "rate") or token.surely("quality") for token in earlier)
