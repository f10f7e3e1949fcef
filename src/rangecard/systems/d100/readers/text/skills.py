"""Skills with their specialisations: `Dodge +10`, `Trade (Chymist III, Armourer I)`, `[x] Charm`."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from rangecard.core.errors import Quoted
from rangecard.core.spelling import fold
from rangecard.systems.d100.model.scores import RANKS, Skill, read_skill
from rangecard.systems.d100.model.settings import Rules
from rangecard.systems.d100.readers.text.corrections import CORRECTED, is_correction
from rangecard.systems.d100.readers.text.page import QUOTES, Page
from rangecard.systems.d100.readers.text.ranks import Ranks
from rangecard.systems.d100.readers.text.tokens import CLOSING
from rangecard.systems.d100.readers.text.values import CONFLICT

_LONGEST_NAME = 100
_MOST_WORDS = 3


def read_skills(page: Page, characteristics: Mapping[str, int], rules: Rules) -> dict[str, int]:
    ranks = Ranks(page, characteristics, rules)
    found: dict[str, Skill] = {}
    for place, id in page.meaning("skill"):
        for specialisation, rank in _skill(ranks, place, id):
            skill = read_skill(f"{id} ({specialisation[:_LONGEST_NAME]})" if specialisation else id, rank)
            if (first := found.setdefault(fold(skill.text()), skill)).rank == rank:
                continue
            label, earlier, later = Quoted(skill.text()), RANKS[first.rank - 1], RANKS[rank - 1]
            if is_correction(page, place, place + 1):
                found[fold(skill.text())] = skill
                page.note(CORRECTED(label=label, first=earlier, used=later), page[place])
            else:
                page.note(CONFLICT(label=label, used=earlier, other=later), page[place])
    return {skill.text(): skill.rank for skill in found.values()}


def _skill(ranks: Ranks, place: int, id: str) -> Iterator[tuple[str, int]]:
    page = ranks.page
    opening = closing = _past_characteristic(page, place + 1)
    found = ranks.after(opening, id)
    if not found and page[opening].text in ("(", "[") and not ranks.box(opening):
        closing = page.after_bracket(opening)
        found = ranks.after(_past_characteristic(page, closing), id)
    named = None if found or closing > opening else _unbracketed(ranks, place, id)
    if named:
        closing = named.stop
        found = ranks.after(closing, id)
    stop = found.stop if found else _past_characteristic(page, closing)
    boxes = {start: box for start in (place - 2, place - 3) if (box := ranks.box(start)) and box.stop == place}
    start = next((start for start in boxes if not page[start].taken), place)
    if not _is_meant(page, place, stop, is_marked=bool(found) or start < place):
        return
    inside = named or range(opening + 1, closing - 1)
    specialisations = list(_specialisations(ranks, inside.start, inside.stop, id))
    page.take(start, place + 1)
    page.keep(place, stop)
    rank = 0 if start < place and not boxes[start].rank else found.rank if found else 1
    ranked = [(name, rank if own is None else own) for name, own in specialisations or [("", None)]]
    yield from ((name, rank) for name, rank in ranked if rank)


def _unbracketed(ranks: Ranks, place: int, id: str) -> range | None:
    """The specialisation in `Common Lore: Imperial Guard` or `trade armourer +10`, of a skill that needs one."""
    page, rule = ranks.page, ranks.rules.skills.get(id)
    start = stop = page.past(place + 1, (":", "-"))
    while stop < start + _MOST_WORDS and _goes_on(page, stop) and not ranks.after(stop, id):
        stop += 1
    ends = page[stop].kind != "word" or ranks.after(stop, id)
    is_listed = page[place].section == "skills" or (page.opens_cell(place) and " " in page[place].text)
    return range(start, stop) if rule and rule.specialist and stop > start and ends and is_listed else None


def _goes_on(page: Page, place: int) -> bool:
    token = page[place]
    is_other = token.surely("skill") or (token.is_small_word and not token.means("in_names"))
    return token.kind == "word" and not (token.taken or is_other or (token.surely("figure") and len(token.text) < 4))


def _is_meant(page: Page, place: int, stop: int, is_marked: bool) -> bool:
    """Not the word in `Survival knife` or `in command`."""
    token, before, after = page[place], page[place - 1], page[stop]
    goes_on = stop == place + 1 and after.kind == "word" and (not after.senses or bool(after.slip_for))
    if token.section == "skills":
        return not (goes_on and token.slip_for and not after.means("skill"))
    if goes_on or token.section in ("talents", "gear"):
        return False
    follows_word = before.kind == "word" and not before.senses and not before.taken
    return is_marked or (not follows_word and not token.slip_for and _is_in_a_list(page, place, stop))


def _is_in_a_list(page: Page, start: int, stop: int) -> bool:
    """With no heading and no rank, a skill is known by having a line to itself, or another skill beside it."""
    marks = (",", ";", "", *QUOTES)
    after, before = page.past(stop, marks), page.past(start - 1, marks, -1)
    after += bool(page[after].means("and"))
    before -= bool(page[before].means("and"))
    neighbours = (page[after], page[before], page[before - 1], page[before - 2])
    return page[start - 1].kind == page[stop].kind == "end" or any("skill" in token.senses for token in neighbours)


def _past_characteristic(page: Page, place: int) -> int:
    names_one = page[place].text in ("(", "[") and page[place + 1].means("figure") and page[place + 2].text in CLOSING
    return place + 3 if names_one else place


def _specialisations(ranks: Ranks, start: int, stop: int, id: str) -> Iterator[tuple[str, int | None]]:
    page = ranks.page
    waiting: list[str] = []
    commas = [place for place in range(start, stop) if page[place].text in (",", ";")]
    for comma, end in pairwise([start - 1, *commas, stop] if stop > start else []):
        endings = ((at, ranks.after(at, id)) for at in range(max(comma + 2, end - 3), end) if page[at].kind != "number")
        cut, rank = next(((at, found.rank) for at, found in endings if found and found.stop == end), (end, None))
        names = _alternatives(page.text(comma + 1, cut).strip("\"' :-"))
        if rank is None:
            waiting += names
            continue
        yield from ((name, rank if ranks.rules.readings.rank_covers_earlier else None) for name in waiting)
        yield from ((name, rank) for name in names)
        waiting = []
    yield from ((name, None) for name in waiting)


def _alternatives(text: str) -> list[str]:
    """`High/Low Gothic` is High Gothic and Low Gothic."""
    *others, last = [name.strip() for name in text.split("/")]
    shared = last.partition(" ")[2] if all(" " not in name for name in others) and " /" not in text else ""
    return list(filter(None, [*(f"{name} {shared}".strip() for name in others if name), last]))
