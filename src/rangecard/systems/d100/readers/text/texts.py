"""How far a weapon's name, or other free text in its profile, goes."""

from rangecard.systems.d100.readers.text import fields
from rangecard.systems.d100.readers.text.fields import Piece
from rangecard.systems.d100.readers.text.lexicon import names_a_weapon
from rangecard.systems.d100.readers.text.page import Page
from rangecard.systems.d100.readers.text.tokens import Token

_OF_A_PROFILE = frozenset(("field", "quality", "class", "craftsmanship", "sight", "unit"))
_NOT_PLAIN = frozenset(("field", "quality", "and", "filler", "action", "craftsmanship", "sight", "bonus"))
_LONGEST = 60


def is_plain_word(token: Token) -> bool:
    """A word that can only go on with a name."""
    if token.kind != "word" or token.taken:
        return False
    is_near_miss = bool(token.slip_for) and names_a_weapon(token.text)
    return is_near_miss or token.senses.get("field") == "name" or _NOT_PLAIN.isdisjoint(token.senses)


def end_of_text(page: Page, start: int) -> int:
    stop = start + 1
    while stop < start + _LONGEST and (more := _goes_on(page, start, stop)):
        stop += more
    while stop > start + 1 and (_joins_words(page[stop - 1]) or page[stop - 1].text in ("-", ".", "+")):
        stop -= 1
    return stop


def name_in(page: Page, text: Piece) -> Piece:
    """The name in a sentence: `backup is a battered lasgun` gives `battered lasgun`."""
    command, _, quoted = text.value.partition(' "')
    if command.islower() and quoted.endswith('"') and not names_a_weapon(command):
        return text._replace(value=quoted.removesuffix('"'))
    # `The` belongs to a name, except where it only opens a sentence.
    first = text.start + (page[text.start].is_small_word and page[text.stop].is_small_word)
    spans = [[first, first]]
    for place in range(first, text.stop):
        if page[place].text == "(":
            spans[-1][1] = text.stop
            break
        if _joins_words(page[place]) and not page[place].means("in_names"):
            spans.append([place + 1, place + 1])
        else:
            spans[-1][1] = place + 1
    parts = [Piece("text", page.text(start, stop), start, stop) for start, stop in spans if stop > start] or [text]
    return next((part for part in reversed(parts) if names_a_weapon(part.value)), parts[-1])


def _joins_words(token: Token) -> bool:
    return token.is_small_word and token.text.islower() and token.spaced


def _goes_on(page: Page, start: int, place: int) -> int:
    """How many more tokens the text takes at this place."""
    token = page[place]
    if token.taken or (token.spaced and fields.shaped(page, place)):
        return 0
    if token.text in ("(", "["):
        inside = page.tokens[place : page.after_bracket(place)]
        return 0 if any(map(_is_of_a_profile, inside)) else len(inside)
    if page[place - 1].text in (")", "]"):
        return 0
    if token.kind == "mark":
        return _is_mark_in_name(page, start, place)
    if token.kind == "number":
        return _is_model_number(page, place)
    return token.kind == "word" and (not token.spaced or _is_word_in_name(page, start, place))


def _is_of_a_profile(token: Token) -> bool:
    return token.taken or token.kind in ("dice", "rate", "end") or not _OF_A_PROFILE.isdisjoint(token.senses)


def _is_mark_in_name(page: Page, start: int, place: int) -> bool:
    token, after = page[place], page[place + 1]
    if token.text == '"':
        closes = sum(earlier.text == '"' for earlier in page.tokens[start:place]) % 2 == 1
        return closes or (token.spaced and after.kind == "word" and not after.spaced)
    is_joined = not token.spaced and not after.spaced and after.kind in ("word", "number")
    is_abbreviation = token.text == "." and bool(page[place - 1].means("mark_word"))
    return token.text in ("«", "»", "&", "#") or is_abbreviation or (is_joined and token.text in ("-", ".", "'", "+"))


def _is_model_number(page: Page, place: int) -> bool:
    """`M36`, `Mk 4`, `Type 7 Autogun`."""
    before, after = page[place - 1], page[place + 1]
    if not page[place].spaced or before.means("mark_word") or before.text == ".":
        return True
    is_before_range = after.kind == "number" and fields.shaped(page, place + 1) is not None
    return is_before_range or (after.kind == "word" and not after.senses)


def _is_word_in_name(page: Page, start: int, place: int) -> bool:
    token, after = page[place], page[place + 1]
    if not token.senses or (token.slip_for and not token.means("field")):
        return True
    label = fields.labelled(page, place)
    is_label = fields.title(page, place) or (label and (label.field != "label" or page.has_colon(place)))
    if is_label or token.surely("and") or token.surely("sight"):
        return False
    if is_plain_word(after) and not (token.surely("class") and after.surely("group")):
        return True
    if (kind := token.surely("class")) in ("pistol", "grenade"):
        # `Bolt Pistol` is a name, and `Laspistol Pistol` a name and a class.
        is_column = "class" in token.row.order and not after.means("class")
        return not is_column and token.text.lower() not in page.text(start, place).lower()
    return not (kind or (token.surely("quality") and not token.means("in_names")))
