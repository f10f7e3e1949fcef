"""Reads a pasted text into the order that each unit is left with, and the questions that it raises."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from rangecard.core import limits
from rangecard.core.errors import Quoted
from rangecard.core.messages import Message
from rangecard.play import say
from rangecard.play.posts import parts
from rangecard.play.posts.cast import Cast, Units
from rangecard.play.posts.corrections import Version, corrected, replaces
from rangecard.play.posts.drafts import Draft, parts_of
from rangecard.play.posts.exact import ExactReader
from rangecard.play.posts.guard import said_by
from rangecard.play.posts.markup import Line, lines_of
from rangecard.play.posts.parts import Doubt
from rangecard.play.posts.passages import Passage, passages_in
from rangecard.play.posts.prose import versions_in
from rangecard.play.posts.reports import ReportFinder, ReportWords
from rangecard.play.posts.signs import signs_in
from rangecard.play.posts.threads import Post, posts_in

UNKNOWN_AUTHOR = say("unknown_author", "Whose order is this? “{nickname}” is not tied to a unit.")
SEVERAL_UNITS = say("author_of_several", "Whose order is this? Its author plays {units}.")
BY_THE_GAME_MASTER = say("by_the_game_master", "The game master wrote this. Is it an order, or part of the story?")
BOTH_SIDES = say("story_of_both_sides", "The post tells of both sides. Is this {unit}'s order?")


@dataclass
class Reading:
    """What the text says that a unit does. With any doubt it is only a guess, and with no unit it is nobody's."""

    line: Line
    unit: str | None
    values: Mapping[str, Any]
    doubts: Sequence[Doubt] = ()
    optional: Sequence[str] = ()
    """Keys to leave out if the rules refuse the order with them."""
    nickname: str = ""
    replaced_by: int | None = None
    """The line of a later order for the same unit."""
    remarks: tuple[Message, ...] = ()
    """What is to be said if it is stored."""


@dataclass
class Thread:
    readings: list[Reading] = field(default_factory=list)
    passed_over: list[int] = field(default_factory=list)
    """The first line of each post that gives no order."""
    quoted: list[int] = field(default_factory=list)


def read_thread(text: str, cast: Cast, first: Post, report_words: ReportWords) -> Thread:
    """`first` takes whatever comes before the first header, and says who wrote that."""
    limits.POSTED_LINES.check(sum(bool(line.strip()) for line in text.splitlines()))
    lines = list(lines_of(text))
    reader, reports, reported = _Reader(cast), ReportFinder(cast, report_words), set[int]()
    for post in posts_in(lines, cast, first):
        reported.update(reports.numbers_in(post.lines))
        post.lines = [line for line in post.lines if line.number not in reported]
        for passage in passages_in(post, cast):
            reader.read(passage)
    quoted = [line.number for line in lines if line.quoted or line.number in reported]
    finished = reader.finished()
    readings = [each for each in finished if each.values or each.doubts]
    empty = {each.line.number for each in finished} - {each.line.number for each in readings}
    return Thread(readings, sorted({*reader.passed_over, *empty}), quoted)


class _Reader:
    def __init__(self, cast: Cast) -> None:
        self.cast = cast
        self.passed_over: list[int] = []
        self._standing: dict[str, Version] = {}
        self._others: list[Reading] = []
        """Those that will not be stored: the replaced, and questions that leave an earlier order standing."""
        self._sample: tuple[Post, Doubt] | None = None
        """A post that has said that its next lines are no order: `For example:`."""

    def read(self, passage: Passage) -> None:
        lines = [line for line in passage.lines if line.text]
        found = list(self._versions(passage, lines)) if lines else []
        for units, version in found:
            version.doubts += [self._sample[1]] if self._sample and self._sample[0] is passage.post else []
            if passage.labelled and version.line.number == passage.labelled.number:
                version.line = passage.labelled
            if not units:
                self._others.append(self._nobodys(version, lines, passage.nickname))
            for unit in units:
                self._take(unit, replace(version))
        if lines and not found:
            self.passed_over.append(lines[0].number)
            last = lines[-1].text
            if last.endswith(":") and any(it.means("pending") for it in signs_in(last, self.cast)):
                self._sample = passage.post, parts.doubt(parts.UNSURE, last)

    def finished(self) -> list[Reading]:
        readings = [self._reading(unit, version) for unit, version in self._standing.items()]
        return sorted((*readings, *self._others), key=lambda reading: reading.line.number)

    def _versions(self, passage: Passage, lines: Sequence[Line]) -> Iterator[tuple[Units, Version]]:
        """A labelled line is read as an exact one if it can be. Any other is so only if it fails as prose."""
        is_whole = passage.labelled and (len(lines) == 1 or passage.labelled.number == lines[0].number)
        if exact := self._exact(passage.units, lines[0]) if is_whole else []:
            yield from exact
            lines = lines[1:]
        found = versions_in(lines, self.cast, passage.units)
        for units, version in found if exact else ():  # The lines below it go on with it.
            if not version.marks and version.parts and version.slots.isdisjoint(exact[0][1].slots):
                version.marks = frozenset({"addition"} if units == passage.units else ())
        doubts = {doubt.question.id for _, version in found for doubt in version.doubts}
        is_unknown = bool(doubts) and doubts <= {parts.NOT_UNDERSTOOD.id, parts.UNKNOWN_WORD.id}
        is_unknown |= not found and any("," in line.text for line in lines)
        if is_unknown and not passage.labelled and len(lines) == len(passage.units) == 1:
            found = self._exact(passage.units, lines[0]) or found
        sides = {self.cast.units[units[0]].side for units, version in found if units and version.parts}
        has_pronouns = any(version.has_pronouns for _, version in found)
        lines_taken = Counter(version.line.number for _, version in found)
        for units, version in found:
            is_a_story = len(sides) > 1 and (lines_taken[version.line.number] > 1 or has_pronouns)
            if self._vouch(passage, units, version, is_of_both_sides=is_a_story):
                yield units[:1] if _is_for_one_of_several(passage, units) else units, version

    def _vouch(self, passage: Passage, units: Units, version: Version, *, is_of_both_sides: bool) -> bool:
        """Adds any doubt that the author may give this order. What they say of an enemy is no order at all."""
        if not units:
            return not passage.is_game_masters
        is_a_list = passage.labelled and version.line.number != passage.labelled.number and not passage.post.units
        if passage.is_game_masters:
            version.doubts.append(Doubt(BY_THE_GAME_MASTER()))
        elif not passage.units or is_a_list:
            version.doubts += [Doubt(BOTH_SIDES(unit=units[0]))] if is_of_both_sides else []
        elif not set(units) <= set(passage.units):
            if self.cast.are_enemies(units[0], passage.units[0]) or version.doubts or not version.parts:
                return False
            version.doubts.append(Doubt(parts.FOR_ANOTHER(unit=units[0])))
            version.marks = frozenset()
        elif _is_for_one_of_several(passage, units):
            version.doubts.insert(0, Doubt(SEVERAL_UNITS(units=units)))
        return True

    def _exact(self, units: Units, line: Line) -> list[tuple[Units, Version]]:
        cast = self.cast
        readers = {unit: ExactReader(cast.fight, cast.spelled, cast.armament(cast.units[unit])) for unit in units}
        read = {unit: reader.values(line.text) for unit, reader in readers.items()}
        versions = [((unit,), Version(line, parts_of(values), exact=values)) for unit, values in read.items()]
        return list(versions) if all(read.values()) else []

    def _nobodys(self, version: Version, lines: Sequence[Line], nickname: str) -> Reading:
        question = Doubt(UNKNOWN_AUTHOR(nickname=Quoted(nickname)) if nickname else parts.WHOSE())
        for unit in self.cast.likely_authors(" ".join(line.text for line in lines), version.enemies):
            for _, guessed in versions_in(lines, self.cast, (unit,)):
                reading = self._reading(unit, guessed)
                return replace(reading, line=version.line, doubts=[question, *reading.doubts], nickname=nickname)
        return Reading(version.line, None, {}, [question], nickname=nickname)

    def _take(self, unit: str, new: Version) -> None:
        """A correction may be of an order that was pasted earlier in the round."""
        me, old = self.cast.units[unit], self._standing.get(unit)
        if old is None and new.marks and me.ordered and me.order is not None:
            stored = Version(new.line, parts_of(me.order.written()))
            self._standing |= {} if (changed := corrected(stored, new)) is stored else {unit: changed}
        elif old is None:
            self._standing |= {unit: new} if new.parts or any(each.is_firm for each in new.doubts) else {}
        elif new.marks:
            self._standing[unit] = corrected(old, new)
        else:
            self._follow(unit, old, new)

    def _follow(self, unit: str, old: Version, new: Version) -> None:
        """A later post that is in doubt leaves a clear order standing, as it would if it were pasted later."""
        is_new = replaces(old, new)
        merged = new if is_new else corrected(old, new)
        earlier, later = self._reading(unit, old), self._reading(unit, merged)
        if later.doubts and not earlier.doubts and self._reading(unit, new).doubts:
            self._others.append(later)
        elif later.values or later.doubts:
            if is_new and not earlier.doubts and "defence" in earlier.values and "defence" not in later.values:
                defence = {"defence": earlier.values["defence"]}
                merged = replace(new, parts=[*new.parts, *parts_of(defence)], exact=new.exact and new.exact | defence)
            self._others += [replace(earlier, doubts=(), replaced_by=new.line.number)] if is_new else []
            self._standing[unit] = merged

    def _reading(self, unit: str, version: Version) -> Reading:
        if version.exact is not None:
            return Reading(version.line, unit, version.exact, version.doubts)
        flags = Draft(self.cast, self.cast.units[unit], version.parts, version.enemies).flags()
        keys = said_by(flags.values, self.cast.units[unit], self.cast)
        doubts = [it for it in (*version.doubts, *flags.doubts) if keys.isdisjoint(it.unless)]
        doubts.sort(key=lambda it: it.question.id != parts.ON_A_CONDITION.id)  # The first is the one that is asked.
        remarks = dict.fromkeys(it.question for it in doubts if it.question.id == parts.UNKNOWN_WORD.id)
        doubts = [it for it in doubts if it.question not in remarks]
        return Reading(version.line, unit, flags.values, doubts, flags.optional, remarks=tuple(remarks))


def _is_for_one_of_several(passage: Passage, units: Units) -> bool:
    """A player who has several units does not say which, where a side's post is for all of it."""
    is_a_player = not passage.labelled and not passage.post.is_a_group
    return is_a_player and len(units) > 1 and units == passage.units
