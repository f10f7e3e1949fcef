"""Finds the headings, and tells each token which one it stands under. Sets aside what no rule here uses."""

from rangecard.core.errors import Quoted
from rangecard.systems.d100.readers.text import say
from rangecard.systems.d100.readers.text.page import JOINERS, QUOTES, Page
from rangecard.systems.d100.readers.text.tokens import BREAKS, Token

NOT_USED = say("not_used", "No rule here uses “{text}”.")

_ENDED_BY_A_BLANK = ("gear", "talents", "armour")


def mark_sections(page: Page) -> None:
    section, filled = "", False
    depth = opened_at = brackets = 0
    for place, token in enumerate(page.tokens):
        if not brackets and (heading := _heading(page, place)):
            section, filled, opened_at = heading, False, depth
            # `Weapon:` also says that a name comes next.
            if not (token.senses.get("field") == "name" and _has_value(page, place)):
                page.take(place)
        elif token.kind == "end":
            brackets = 0
            if not token.row.cells and filled and section in _ENDED_BY_A_BLANK:
                section = ""
        elif token.text in ("(", ")"):
            brackets = max(0, brackets + (1 if token.text == "(" else -1))
        elif token.text in ("{", "}"):
            depth += 1 if token.text == "{" else -1
        elif token.kind != "mark":
            filled = True
            # In JSON, the next key at the heading's own depth is no longer under it.
            if 0 < depth <= opened_at and page[place - 1].text == '"' and page.has_colon(place):
                section = ""
        token.section = section


def set_aside(page: Page) -> None:
    """Takes `Home World: Hive`, so that its words and numbers are not mistaken for anything else."""
    for place, _ in page.meaning("aside"):
        token, before = page[place], page[page.past(place - 1, QUOTES, -1)]
        value = page.past(place + 1, (*JOINERS, "", "(", "["))
        if token.slip_for or (before.kind == "word" and "unit" not in before.senses and not page.has_colon(place)):
            continue
        if "rank_label" in token.senses and token.section == "skills":
            continue
        if "damage_type" in token.senses and (token.section == "weapons" or before.kind == "dice"):
            continue
        if page[value].surely("quality") and (token.section == "weapons" or not page[value].means("in_names")):
            page.take(place)
        elif page[value].kind == "end" and page.opens_cell(place):
            _report(page, place, _end_of_paragraph(page, value))
        elif (
            page.has_colon(place)
            or token.text.isupper()
            or page[value].kind == "number"
            or page[value - 1].text in ("", "-")
        ):
            _report(page, place, _end_of_value(page, value))


def _heading(page: Page, place: int) -> str | None:
    token, before, after = page[place], page[place - 1], page[page.past(place + 1, QUOTES)]
    if not (section := token.means("section")) or not (token.spaced or before.text in ('"', "[")):
        return None
    if section == "talents" and page[page.past(place + 1, (*JOINERS, "", "["))].surely("quality"):
        return None
    if page.opens_cell(place) and (after.kind in BREAKS or after.text in JOINERS or after.text == "]"):
        return section if after.spaced or after.text != "-" else None
    if token.slip_for or (before.kind == "word" and not before.senses and not after.means("figure")):
        return None
    if page.has_colon(place):
        return section
    # `Weapon Training` is a talent, and `Grenade launcher` a name.
    is_singular = section in ("weapons", "skills") and token.text.isascii() and not token.text.lower().endswith("s")
    if is_singular or (section == "armour" and before.text == ","):
        return None
    return section if before.kind == "end" or token.text[0].isupper() else None


def _has_value(page: Page, place: int) -> bool:
    is_plural = page[place].text.lower().endswith("s")
    return not is_plural and (page.has_colon(place) or page[place + 1].kind == "gap" or page[place + 1].text == "-")


def _is_label(token: Token) -> bool:
    return token.taken or any(token.surely(kind) for kind in ("figure", "name", "field", "aside"))


def _end_of_value(page: Page, place: int) -> int:
    start, is_number = place, page[place].kind == "number"
    while page[place].kind not in BREAKS and not page[place].taken and page[place].text != "}":
        token = page[place]
        if _is_label(token) and page.has_colon(place):
            break
        is_prose = place > start + 4 and token.text.islower()
        if token.surely("figure") and not is_prose and page[page.past(place + 1, (*JOINERS, "("))].kind == "number":
            break
        if token.text == ";" or (is_number and token.text == ","):
            break
        place += 1
    return place


def _end_of_paragraph(page: Page, place: int) -> int:
    start = place
    while place < len(page) - 1:
        if page[place].kind == "end":
            following = page[page.past(place + 1, QUOTES)]
            is_blank = following.kind == "end" and place > start
            if is_blank or _is_label(following):
                break
        elif page[place].kind == "rate":
            return start
        place += 1
    return place


def _report(page: Page, start: int, stop: int) -> None:
    text = page.keep(start, stop).replace('"', "").strip(" ,;:")
    if text != page[start].text:
        page.note(NOT_USED(text=Quoted(text)), page[start])
