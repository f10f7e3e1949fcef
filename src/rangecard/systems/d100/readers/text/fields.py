"""Reads one figure of a weapon's profile: by its shape (`30m`, `S/3/-`, `1d10+3 E`), or by its label."""

from typing import NamedTuple

from rangecard.systems.d100.readers.text.page import JOINERS, QUOTES, Page
from rangecard.systems.d100.readers.text.tokens import BREAKS, CLOSING, OPENING

MODES = ("single", "semi", "full")

_COUNTED = ("range", "pen", "clip", "count", "weight", "semi", "full")
_LENGTHS = ("m", "km", "ft", "yd")
_TO_VALUE = (*JOINERS, "", "(", "[", "->")
_LONGEST_CHAIN = 8


class Piece(NamedTuple):
    field: str
    """A key of a weapon; or `number` for one with no label, `label` for one with no value, `text`, `title`, `wall`."""
    value: str
    start: int
    stop: int


def title(page: Page, place: int) -> Piece | None:
    """`Weapon:`, `Weapon 2:` or `Name:`."""
    if page[place].surely("field") != "name" and not page[place].surely("name"):
        return None
    last = page.past(place + 1, ("#",))
    last = last if page[last].kind == "number" and len(page[last].text) == 1 else place
    # `weapon 1 range` is only a longer label.
    after = page[page.past(last + 1, ("",))]
    if after.surely("field") not in (None, "name", *MODES) or after.surely("name"):
        return Piece("label", "", place, last + 1)
    is_alone = (page.opens_cell(place) or page[place - 1].kind == "number") and (
        page[last + 1].kind in BREAKS or page[last + 1].text in ("-", "]")
    )
    return Piece("title", "", place, last + 1) if is_alone or page.has_colon(last) else None


def shaped(page: Page, place: int) -> Piece | None:
    """A value that needs no label."""
    token, unit = page[place], page[place + 1].surely("unit")
    if token.taken:
        return None
    if token.kind == "dice":
        return _damage(page, place)
    if token.kind == "rate":
        has_two_modes = token.text.replace("\\", "/").count("/") == 1
        return Piece("rate", token.text + "/-" * has_two_modes, place, place + 1)
    if token.kind == "throw":
        return Piece("strength_range", "".join(filter(str.isdecimal, token.text)), place, place + 1)
    # In `Mk 4 M36`, the letter belongs to what follows.
    if token.kind != "number" or not (page[place + 2].spaced or page[place + 2].kind != "number"):
        return None
    if unit == "kg":
        return Piece("weight", token.figure, place, place + 2)
    return Piece("range", f"{token.slip_for or token.text} {unit}", place, place + 2) if unit in _LENGTHS else None


def labelled(page: Page, place: int) -> Piece | None:
    token = page[place]
    field = token.means("field")
    if not field or field in ("name", "qualities") or (page[place - 1].text == "-" and not token.spaced):
        return None
    start = page.past(_end_of_label(page, place), _TO_VALUE)
    if page[start].kind == "end" and (page.opens_cell(place) or page.has_colon(place)):
        start = page.past(start + 1, QUOTES)
    while start < place + 5 and _is_filler(page, start):
        start += 1
    if value := _value(page, start, field):
        return value._replace(start=place)
    is_blank = page[start].surely("nothing") or page[start - 1].text == "-" or page.has_colon(place)
    if is_blank and not token.slip_for and (field != "full" or page.has_colon(place)):
        stop = start + 1 if page[start].surely("nothing") else place + 1
        return Piece(field, "-", place, stop) if field in MODES else Piece("label", "", place, stop)
    return None


def _end_of_label(page: Page, place: int) -> int:
    """Past the rest of `Range (m)`, `Clip (rounds)`, `Magazine size:` or `Damage / type`."""
    mark, word = page[place + 1].text, page[place + 2]
    is_label = word.senses.get("unit") in ("m", "kg") or ("field" in word.senses and "action" not in word.senses)
    if page[place + 1].kind == "word" and page.has_colon(place + 1) and not page[place + 1].means("field"):
        return place + 2
    if is_label and mark in OPENING and page[place + 3].text in CLOSING:
        return place + 4
    return place + 3 if is_label and mark == "/" and page.has_colon(place + 2) else place + 1


def _is_filler(page: Page, place: int) -> bool:
    return bool(page[place].surely("filler")) and page[place + 1].spaced and not page[place].means("damage_type")


def value_first(page: Page, place: int) -> Piece | None:
    """`0 pen 30 clip`: numbers and labels take turns, and a label comes last."""
    labels: list[int] = []
    ahead = place
    while len(labels) < _LONGEST_CHAIN and ((value := shaped(page, ahead)) or page[ahead].whole is not None):
        labels.append(page.past(value.stop if value else ahead + 1, ("-", "", "(")))
        if not page[labels[-1]].surely("field") or page.has_colon(labels[-1]):
            return None
        ahead = page.past(labels[-1] + 1, (".", "", "(", "-"))
    field = page[labels[0]].senses["field"] if labels else ""
    return Piece(field, page[place].figure, place, labels[0] + 1) if field in _COUNTED and field != "full" else None


def rounds_left(page: Page, place: int) -> Piece | None:
    """A clip written as `45/60`."""
    left, slash, most = page[place].whole, page[place + 1], page[place + 2].whole
    is_pair = left is not None and most and slash.text == "/" and not slash.spaced
    return Piece("clip", f"{left}/{most}", place, place + 3) if is_pair else None


def reload_time(page: Page, place: int) -> Piece | None:
    start = place
    count = page[place].whole
    if count is not None:
        place += 1 + (page[place + 1].means("unit") == "times")
    action = page[place].surely("action") or ("full" if count and page[place].text == "F" else None)
    if action == "half" and count is None:
        return Piece("reload", "half", start, place + 1)
    return Piece("reload", f"{count or 1} full", start, place + 1) if action == "full" else None


def quality(page: Page, place: int, name: str) -> Piece:
    """With its rating, if one follows."""
    opening = page[place + 1].text in ("(", "[")
    number = place + 1 + opening
    rating = page[number].whole
    is_closed = (
        page[number + 1].text in CLOSING if opening else not shaped(page, number) and page[number + 1].kind != "rate"
    )
    if rating is not None and rating < 100 and is_closed:
        return Piece("qualities", f"{name} ({rating})", place, number + 1 + opening)
    return Piece("qualities", name, place, place + 1)


def _value(page: Page, place: int, field: str) -> Piece | None:
    token = page[place]
    if (value := shaped(page, place)) and value.field.removeprefix("strength_") == field:
        return value
    if field == "clip" and (loaded := rounds_left(page, place)):
        return loaded
    if field in _COUNTED and token.kind == "number" and not token.taken and not value:
        return Piece(field, token.figure if token.whole is None else str(token.whole), place, place + 1)
    if field == "reload":
        return reload_time(page, place)
    if field == "single" and (token.surely("yes") or token.text in ("S", "s", "О", "1")):
        return Piece("single", "S", place, place + 1)
    if field == "rate":
        return _partial_rate(page, place)
    kinds = {
        "type": ("damage_type", "class"),
        "class": ("class",),
        "range": ("class",),
        "craftsmanship": ("craftsmanship",),
    }
    for kind in kinds.get(field, ()):
        if meaning := token.means(kind):
            return Piece(kind.removeprefix("damage_"), meaning, place, place + 1)
    return None


def _partial_rate(page: Page, place: int) -> Piece | None:
    """After its label, a rate of fire may be `S`, `S/3`, `S-3-10` or `single`."""
    if page[place].text.upper() not in ("S", "О", "O") and page[place].means("field") != "single":
        return None
    if page[place + 1].text in (":", '"'):
        return None if page.has_colon(place) else Piece("rate", "S/-/-", place, place + 1)
    marks, stop = ["S"], place + 1
    while len(marks) < 3 and page[stop].text in ("/", "-") and (page[stop + 1].whole or page[stop + 1].text == "-"):
        marks.append(page[stop + 1].text)
        stop += 2
    return Piece("rate", "/".join([*marks, "-", "-"][:3]), place, stop)


def _damage(page: Page, place: int) -> Piece:
    dice = page[place].text.replace(" ", "")
    start = page.past(place + 1, (*OPENING, ",", "", "/"))
    type = page[start].means("damage_type")
    following = page[start + 1]
    # The `I` of "1d10+3, I think" and the `x` of "1d10 x2" are no types.
    is_word = start > place + 1 and following.kind == "word" and not following.senses and page[start - 1].text == ","
    if not type or is_word or (following.kind == "number" and not following.spaced) or page.has_colon(start):
        return Piece("damage", dice, place, place + 1)
    closed = page[start - 1].text in OPENING and following.text in CLOSING
    return Piece("damage", f"{dice} {type}", place, start + 1 + closed)
