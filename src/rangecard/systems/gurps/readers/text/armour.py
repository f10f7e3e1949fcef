"""DR as a stat block gives it: `DR 4/2*`, `DR 5 (torso); 2 elsewhere`, `DR 3 (1 vs. crushing)`, or piece by piece."""

import re
from collections.abc import Iterator, Sequence

from rangecard.core.claims import Span
from rangecard.core.errors import Quoted
from rangecard.systems.gurps.model.body import Armour
from rangecard.systems.gurps.readers.locations import BALLISTIC, MAIL
from rangecard.systems.gurps.readers.text import say
from rangecard.systems.reading.page import IN_A_BLOCK, UNCLEAR, Page, Reading
from rangecard.systems.reading.working import Pair

REMARKED = say("dr_remarked", "“{text}”: only DR {points} is used. Give any other by its location or type of damage.")
NO_LOCATION = say(
    "dr_without_location", "“{text}” does not say where it protects, and was left out. Add its locations."
)

_LIST = r"{location}(?:\n?(?:[,/&]|,?{and})\n?{location}(?![:=]?#))*"
_POINTS = r"(?P<high>#)(?P<soft>\*)?(?:/(?P<low>#))?(?P<softer>\*)?"
_AGAINST = r"(?:\((?P<other>#)\*?{against}\.?(?P<type>{type})\))?"
_WHERE = (
    rf"(?:(?:[,(\[]|;(?={_LIST}\)))?(?:(?<=\()[Ww]{{1,2}},)?{{filler}}{{0,2}}(?P<places>{_LIST})"
    rf"(?![:=]?#(?!{{location|filler}})){{filler}}?[)\]]?)"
)
_FIRST = rf"{_POINTS}(?:\({{tough}}\))?{_WHERE}?(?:(?<={{location}})\((?:w|{{tough}})\)(?=,#))?{_AGAINST}"
_FURTHER = (
    rf"(?:[,;(./\t]|(?<=\)))\n?{{and}}?(?P<label>{{figure}})?{_POINTS}{_WHERE}{_AGAINST}\)?",
    rf"[,;(\t]?\n?(?P<places>{_LIST})[:=]?(?P<label>{{figure}})?{_POINTS}{_AGAINST}\)?",
)
_LABEL = r"{figure}[:=]?\(?(?=#|\n?{location}(?:[,/&]{location})*[:=]?#)"
_ROW = rf"(?<=\n)(?:-\t)?{_LIST}\t(?:[^\t\n]{{1,4}}\t){{0,2}}(?P<label>{{figure}}):(?=#)"
"""In a table of DR by location."""
_UNEXPLAINED = (
    r"(?:\([^()\n]{1,4}\)|{word}{1,3})?[,;]#(?:/#)?\*?(?:\([^()\n]{0,9}\)?|{filler|location})"
    r"|(?:[-+=A,]?#)+(?![/#]|{word})|(?:\([^()\n]{1,4}\))?\+#"
)
"""Another number that may be the DR, or a part of it: `DR 5 (front), 2 (back)`, `DR 2 + 3`."""
_ONLY_A_NAME = r"^(?:{word}|[~(\[\]):,-]){0,6}(?:\({figure}#,)?$|\.$"
_PARTIAL = re.compile(
    r"helm|\bcap\b|coif|hood|boot|shoe|sandal|glove|gauntlet|vest|shirt|jacket|coat|hauberk|cuirass|corselet|breastplate"
    r"|legging|pants|greave|sleeve|bracer|wraps|шлем|жилет|куртк|сапог|перчатк"
)
_OF_THE_TORSO = re.compile(r"vest\b|cuirass|breastplate|жилет|кирас")
_NOT_WORN = re.compile(r"shield|buckler|cloak|\bdb\b|\bhp\b|щит")
_MOST = 100_000
_MAIL_GAP = 2
"""What mail loses against crushing. Ballistic cloth, the other kind of split DR, loses more."""
_OF_A_PIECE = 10

Key = tuple[str | None, str | None]
"""A location and a type of damage. Either is `None` for all."""


def armour_in(page: Page, pairs: Sequence[Pair]) -> dict[str, object]:
    """The keys of a character. The block's own DR is final, so its traits and its gear count only if it has none."""
    rows = {it.end(): it for it in page.find(_ROW) if page.means(it.start("label"), "figure") == "dr"}
    own = [(it.value.start, it.strength) for it in pairs if it.id == "dr" and not _is_named(page, it.span.start)]
    labels = [it for it in page.find(_LABEL) if page.means(it.start(), "figure") == "dr"]
    own += ((it.end(), IN_A_BLOCK) for it in labels if page.code[it.end()] != "#")
    claims = [claim for start, strength in own if start not in rows and (claim := _claim(page, start, strength, ()))]
    claims += filter(
        None, (_claim(page, at, IN_A_BLOCK, page.meanings(it.span(), "location")) for at, it in rows.items())
    )
    claims = claims or [claim for label in labels for claim in _of_a_piece(page, label)]
    taken = page.settle(claims, lambda key: " ".join(filter(None, ("DR", *key))), lambda value: value[0])
    # A location that is left out has no DR against one type of damage either.
    taken = {key: it for key, it in taken.items() if (key[0], None) in taken}
    if not taken:
        return {}
    dr, is_flexible = taken.pop((None, None), (0, False))
    rest = [str(Armour(points, place, type, soft)) for (place, type), (points, soft) in taken.items()]
    return {"dr": dr, "flexible": is_flexible, "armour": rest}


def _is_named(page: Page, place: int) -> bool:
    """Whether this DR is that of something that is named before it."""
    before = page.line(place).start, place
    is_a_piece = page.has(r"{word}.*[\](:]$", before) or _PARTIAL.search(page.text(*before).lower())
    return page.section[place] in ("gear", "traits") or bool(is_a_piece and not page.has("{figure}", before))


def _of_a_piece(page: Page, label: re.Match[str]) -> Iterator[Reading]:
    """A trait, or a piece of armour, which is named before its DR."""
    start, section, line = label.start(), page.section[label.start()], page.line(label.start())
    if section == "traits":
        is_limited = page.at(r"#\)?(?:\((?!{tough|location})|{against|filler}|w)", label.end())
        first = start - (page.means(start - 1, "figure") == "dr")  # As in `Damage Resistance DR 1`.
        opens = page.at(r"[\n\t,;H]", first - 1) or page.at(r"{tough}\(", start - 2)
        yield from filter(None, [_claim(page, label.end(), _OF_A_PIECE, ())] if opens and not is_limited else [])
        return
    before = [
        it.end()
        for it in page.find(r";|(?<=[\n.;])H+|\),|\)\.|\*?,(?=W{1,3}\()", line.start, start)
        if it[0] != ";" or not page.depth[it.start()]
    ]
    item = Span(max(before, default=line.start), start)
    name, near = page.text(*item), page.text(item.start, min(line.end, start + 6)).lower()
    text = near[: len(name)] + near[len(name) :].partition(");")[0]  # Without the next piece.
    is_listed = section in ("gear", "armour", "weapons") or page.has(_ONLY_A_NAME, item)
    if not is_listed or section in ("aside", "skills", "powers") or _NOT_WORN.search(text) or page.at("w", start - 1):
        return
    places = page.meanings(item, "location") or ["torso"] * bool(_OF_THE_TORSO.search(name.lower()))
    if claim := _claim(page, label.end(), _OF_A_PIECE, places):
        if (None, None) in claim.values and _PARTIAL.search(text):
            page.note(NO_LOCATION(text=Quoted(page.text(item.start, claim.spans[0].end))), start)
        elif any(points for points, _ in claim.values.values()) or (None, None) in claim.values:
            yield claim


def _claim(page: Page, start: int, strength: int, named_before: Sequence[str]) -> Reading | None:
    values: dict[Key, tuple[int, bool]] = {}
    end, remarks, found = start, [], page.at(_FIRST, start) or page.at(_FURTHER[1], start)
    while found and page.meanings(found.span(), "figure") in ([], ["dr"]):
        by_type: dict[str | None, int] = {None: (high := _points(page, found.start("high")))}
        if found["other"]:
            by_type[page.means(found.start("type"), "type")] = _points(page, found.start("other"))
        elif found["low"]:
            if (low := _points(page, found.start("low"))) > high:  # The rules always put the higher first.
                page.note(UNCLEAR(text=Quoted(page.text(*found.span())), label="DR"), start)
                return Reading({}, (Span(start, found.end()),), 0)
            is_mail = high - low <= _MAIL_GAP and not re.search("(?i)ballistic|kevlar", page.text(*page.line(start)))
            by_type = {None: high, "cr": low} if is_mail else {None: low, "pi": high, "cut": high}
            remarks.append((MAIL if is_mail else BALLISTIC)(text=f"{high}/{low}", high=high, low=low))
        places = " ".join(page.meanings(found.span("places"), "location") or named_before).split() or ["all"]
        for place in (None if it == "all" else it for it in places):
            for type, points in by_type.items():
                values.setdefault((place, type), (points, bool(found["soft"] or found["softer"])))
        end = found.end()
        found = next(filter(None, (page.at(pattern, end) for pattern in _FURTHER)), None)
    if not values:
        return None
    label = page.has(r"{figure}[:\t\n=(-]*$", (start - 5, start))
    span = Span(label.start() if label else start, end)
    if unknown := page.at(_UNEXPLAINED, end):
        page.note(UNCLEAR(text=Quoted(page.text(span.start, unknown.end())), label="DR"), start)
        return Reading({}, (span,), 0)
    if more := page.at(r"\([^()\n]*(?:#|{location|against})[^()\n]*\)|/#", end):
        span = Span(span.start, more.end())
        remarks.append(REMARKED(text=Quoted(page.text(start, span.end)), points=_points(page, start)))
    return Reading(dict(values.items()), (span,), strength, tuple(remarks))


def _points(page: Page, place: int) -> int:
    number = page.has("#", (place, place + 20))
    return min(_MOST, int(page.number(number.start()))) if number else 0
