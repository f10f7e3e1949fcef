"""Orders as players post them: `Сокол: уклонение, огонь по Anvil`. A line is read whole, or not at all."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from rangecard.core import limits
from rangecard.core.errors import Malformed, Quoted
from rangecard.core.spelling import fold, normalise
from rangecard.play import say
from rangecard.play.clauses import ClauseReader, Meaning, unit_called
from rangecard.play.fight import Combatant, Fight
from rangecard.play.orders import commanded
from rangecard.play.secrecy import Viewer

NO_UNIT = say("line_without_unit", "The line does not start with a unit's name and a colon.")
EMPTY = say("line_without_order", "There is no order after the name.")
CONTRADICTS = say("clause_contradicts", "“{clause}” contradicts an earlier part of the line.")

_MARKUP = re.compile(r"\[/?(?:b|i|u|code|quote|list|color|size|spoiler|\*)(?:=[^\]]{0,80})?\]|\*\*|```\w*|`", re.I)
_QUOTE_OPENS, _QUOTE_CLOSES = re.compile(r"\[quote[\]=]", re.I), re.compile(r"\[/quote\]", re.I)
_BULLET = re.compile(r"^\s*(?:>\s*|[-*•]\s+|\d{1,3}[.)]\s+)+")
# A comma between digits belongs to a number or a position.
_BETWEEN_CLAUSES = re.compile(r"((?<!\d),|,(?!\s*-?\d+(?:[.,)]|\s*$)|-?\d)|[;、。]| and | и |して)", re.I)
_MOST_JOINED = 4


class Posted(NamedTuple):
    number: int
    text: str
    quoted: int = 0
    """How many quotations it stands inside."""


class Line(NamedTuple):
    unit: Combatant
    values: dict[str, Any]


def posted_lines(text: str) -> Iterator[Posted]:
    """Each line that says anything, without a forum's markup."""
    depth = 0
    for number, line in enumerate(text.split("\n"), 1):
        depth += len(_QUOTE_OPENS.findall(line))
        bare = _MARKUP.sub("", line)
        bullet = found[0] if (found := _BULLET.match(bare)) else ""
        if plain := bare.removeprefix(bullet).strip():
            yield Posted(number, plain, depth + bullet.count(">"))
        depth = max(0, depth - len(_QUOTE_CLOSES.findall(line)))


def unit_and_rest(fight: Fight, line: str) -> tuple[Combatant, str]:
    """A name may hold a colon of its own."""
    limits.ORDER_LINE.check(len(line))
    line = normalise(line)
    names = {fold(each.name): each for each in fight.combatants.values()}
    colons = [found.start() for found in re.finditer(":", line)][:20]
    for colon in reversed(colons):
        if fold(line[:colon]) in names:
            return names[fold(line[:colon])], line[colon + 1 :]
    if not colons or not line[: colons[0]].strip():
        raise Malformed(NO_UNIT)
    return unit_called(fight, line[: colons[0]].strip()), line[colons[0] + 1 :]


def read_line(fight: Fight, line: str, viewer: Viewer) -> Line:
    me, rest = unit_and_rest(fight, line)
    reader = ClauseReader(fight, commanded(fight, me.name, viewer))
    values: dict[str, Any] = {}
    for clause, meaning in _clauses(reader, _BETWEEN_CLAUSES.split(rest.strip().rstrip(".!"))):
        for key, value in meaning:
            if key in reader.fields and reader.fields[key].reader.many:
                values.setdefault(key, []).append(value)
            elif values.setdefault(key, value) != value:
                raise Malformed(CONTRADICTS(clause=Quoted(clause)))
    if not values:
        raise Malformed(EMPTY)
    return Line(me, values)


def _clauses(reader: ClauseReader, pieces: list[str]) -> Iterator[tuple[str, Meaning]]:
    """Clauses and their separators take turns in `pieces`. A name may hold a comma, so longer readings come first."""
    place = 0
    while place < len(pieces):
        longer = range(min(len(pieces), place + 2 * _MOST_JOINED - 1), place + 1, -2) if pieces[place].strip() else ()
        joined = (end for end in longer if pieces[end - 1].strip() and reader.is_one_clause("".join(pieces[place:end])))
        end = next(joined, place + 1)
        if clause := "".join(pieces[place:end]).strip():
            yield clause, reader.meaning(clause)
        place = end + 1
