"""Orders as players post them: `Сокол: уклонение, огонь по Anvil`. A line is read whole, or not at all."""

import re
import tomllib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from rangecard.core import limits
from rangecard.core.errors import Ambiguous, Malformed, Quoted, RangecardError
from rangecard.core.forms import Field
from rangecard.core.messages import LANGUAGES
from rangecard.core.spelling import fold, nearest, normalise, pick, unknown
from rangecard.play import say
from rangecard.play.fight import Combatant, Fight
from rangecard.play.order_writing import CLAUSES, DEFENCE, DOES_NOTHING
from rangecard.play.orders import commanded, read_defence
from rangecard.play.secrecy import Viewer

NO_UNIT = say("line_without_unit", "The line does not start with a unit's name and a colon.")
EMPTY = say("line_without_order", "There is no order after the name.")
NOT_UNDERSTOOD = say("clause_not_understood", "“{clause}” is not understood.")
TWO_MEANINGS = say(
    "clause_two_meanings", "“{clause}” could mean more than one thing. Put one of these before it: {labels}."
)
CONTRADICTS = say("clause_contradicts", "“{clause}” contradicts an earlier part of the line.")

_MARKUP = re.compile(
    r"\[/?(?:b|i|u|code|quote|list|color|size|spoiler|\*)(?:=[^\]]{0,80})?\]|\*\*|```\w*", re.IGNORECASE
)
_BULLET = re.compile(r"^\s*(?:[-*•>]\s+|\d{1,3}[.)]\s+)+")
# A comma between digits belongs to a number or a position.
_BETWEEN_CLAUSES = re.compile(r"((?<!\d),|,(?!\s*-?\d+(?:[.,)]|\s*$)|-?\d)|[;、。])")
_MOST_JOINED = 4

T = TypeVar("T")
Meaning = list[tuple[str, Any]]
"""Keys of an order, with their values."""


class Line(NamedTuple):
    unit: Combatant
    values: dict[str, Any]


def posted_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line that says anything, with its number and without a forum's markup."""
    for number, line in enumerate(text.split("\n"), 1):
        if plain := _BULLET.sub("", _MARKUP.sub("", line)).strip():
            yield number, plain


def read_line(fight: Fight, line: str, viewer: Viewer) -> Line:
    limits.ORDER_LINE.check(len(line))
    me, rest = _unit_and_rest(fight, normalise(line))
    commanded(fight, me.name, viewer)
    pieces = _BETWEEN_CLAUSES.split(rest.strip().rstrip(".!"))
    values: dict[str, Any] = {}
    repeatable = {field.name for field in fight.play.order.fields() if field.reader.many}
    place = 0
    while place < len(pieces):
        clause, meaning, place = _next_clause(fight, me, pieces, place)
        for key, value in meaning:
            if key in repeatable:
                values.setdefault(key, []).append(value)
            elif values.setdefault(key, value) != value:
                raise Malformed(CONTRADICTS(clause=Quoted(clause)))
    if not values:
        raise Malformed(EMPTY)
    return Line(me, values)


def _unit_and_rest(fight: Fight, line: str) -> tuple[Combatant, str]:
    """A name may hold a colon of its own."""
    names = {fold(each.name): each for each in fight.combatants.values()}
    colons = [found.start() for found in re.finditer(":", line)][:20]
    for colon in reversed(colons):
        if fold(line[:colon]) in names:
            return names[fold(line[:colon])], line[colon + 1 :]
    if not colons or not line[: colons[0]].strip():
        raise Malformed(NO_UNIT)
    return _named(fight, line[: colons[0]].strip()), line[colons[0] + 1 :]


def _named(fight: Fight, written: str) -> Combatant:
    return _whole_words(written, list(fight.combatants.values()), lambda each: each.name)


def _whole_words(written: str, things: Sequence[T], name_of: Callable[[T], str]) -> T:
    """A whole name, whole words of just one name, or a number like `#2`. `I` is no way to say Anvil."""
    words = re.compile(rf"(?<!\w){re.escape(fold(written))}(?!\w)")
    fitting = things if written.startswith("#") else [thing for thing in things if words.search(fold(name_of(thing)))]
    if not fitting:
        raise unknown(written, map(name_of, things))
    return pick(written, fitting, name_of)


def _next_clause(fight: Fight, me: Combatant, pieces: list[str], place: int) -> tuple[str, Meaning, int]:
    """Clauses and their separators take turns in `pieces`. A name may hold a comma, so longer readings come first."""
    if not pieces[place].strip():
        return "", [], place + 2
    for end in range(min(len(pieces), place + 2 * _MOST_JOINED - 1), place + 1, -2):
        clause = "".join(pieces[place:end]).strip()
        if pieces[end - 1].strip() and any(
            key in ("at", "toward", "away", "weapon") for key, _ in _tried(fight, me, clause)
        ):
            return clause, _meaning(fight, me, clause), end + 1
    clause = pieces[place].strip()
    return clause, _meaning(fight, me, clause), place + 2


def _tried(fight: Fight, me: Combatant, clause: str) -> Meaning:
    try:
        return _meaning(fight, me, clause)
    except RangecardError:
        return []


def _meaning(fight: Fight, me: Combatant, clause: str) -> Meaning:
    fields = {field.name: field for field in fight.play.order.fields()}
    if alone := _alone(fields, clause):
        return alone
    faults: list[RangecardError] = []
    for reading in _readings(fields, clause, fight.system.units.armament(me.unit)):
        try:
            return [(key, _value(fight, me, fields, key, written)) for key, written in reading]
        except RangecardError as error:
            faults.append(error)
    with suppress(RangecardError):
        return [("defence", read_defence(fight, clause))]
    words = [name for field in fields.values() if field.reader.choices for name in field.reader.choices.spellings()]
    raise faults[0] if faults else Malformed(NOT_UNDERSTOOD(clause=Quoted(clause)), suggestion=nearest(clause, words))


def _alone(fields: dict[str, Field], clause: str) -> Meaning:
    """A choice or a switch that needs no label: `evasion`, `hold fire`."""
    key = fold(clause)
    if key in map(fold, [*_words()["hold"], *(DOES_NOTHING.text(language) for language in LANGUAGES)]):
        return [("hold", True)]
    by_name: Meaning = []
    by_id: Meaning = []
    for field in fields.values():
        if field.reader.kind == "switch" and key in map(fold, _labels(field)):
            by_name.append((field.name, True))
        elif choices := field.reader.choices:
            with suppress(RangecardError):
                id = field.reader.read(clause)
                id = id[0] if field.reader.many else id
                is_name = key in (fold(choices[id].text(language)) for language in LANGUAGES)
                (by_name if is_name else by_id).append((field.name, id))
    meanings = by_name or by_id
    if len(meanings) > 1:
        labels = tuple(fields[name].flag.label for name, _ in meanings)
        raise Ambiguous(TWO_MEANINGS(clause=Quoted(clause), labels=labels))
    return meanings


def _readings(fields: dict[str, Field], clause: str, armament: Sequence[str]) -> Iterator[list[tuple[str, str]]]:
    """Each way to split the clause into keys and values, the most specific first."""
    forms = [(name, form) for name in CLAUSES for form in _forms(name)]
    forms += [(name, f"{label} _") for name, field in fields.items() for label in _labels(field)]
    forms += [("defence", f"{label} _") for label in {"defense", *(DEFENCE.text(language) for language in LANGUAGES)}]
    forms.sort(key=lambda form: -len(form[1]))
    for name, form in forms:
        if found := _pattern(form).fullmatch(clause):
            yield [(name, found["value"])]
    for together in _words()["together"]["forms"]:
        for form in _forms("at"):
            if found := _pattern(together.replace("{at}", form)).fullmatch(clause):
                yield [("at", found["value"]), ("weapon", found["weapon"])]
    for together in _words()["together"]["weapon_first"]:
        found = _pattern(together.replace("{at}", "_")).fullmatch(clause)
        if found and any(fold(found["weapon"]) in fold(name) for name in armament):
            yield [("at", found["value"]), ("weapon", found["weapon"])]


def _value(fight: Fight, me: Combatant, fields: dict[str, Field], key: str, written: str) -> Any:
    written = written.strip()
    if key == "defence":
        return read_defence(fight, written)
    if key in ("at", "toward", "away"):
        return _named(fight, written).name
    if key == "weapon":
        _whole_words(written, fight.system.units.armament(me.unit), str)
    else:
        fields[key].reader.read(written)
    return written


def _labels(field: Field) -> set[str]:
    return {field.name.replace("_", " "), *(field.flag.label.text(language) for language in LANGUAGES)}


@cache
def _forms(name: str) -> tuple[str, ...]:
    own = (CLAUSES[name](value="_").text(language) for language in LANGUAGES)
    return tuple(sorted({*own, *_words()[name]}, key=lambda form: (-len(form), form)))


@cache
def _pattern(form: str) -> re.Pattern[str]:
    """Japanese needs no spaces, and a label may be followed by `:` or `=`."""
    gap = r"(?:\s*[:=]\s*|\s+|(?<=[^\x00-\u2fff])|(?=[^\x00-\u2fff]))"
    pattern = gap.join(map(re.escape, normalise(form).split())).replace("ё", "[её]")
    return re.compile(pattern.replace("_", "(?P<value>.+?)").replace(r"\{weapon\}", "(?P<weapon>.+?)"), re.IGNORECASE)


@cache
def _words() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("order_words.toml").read_text(encoding="utf-8"))
