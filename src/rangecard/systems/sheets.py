"""Reads any file of units: a system's own kind of file, or a roster, whose units may point at such files."""

import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from rangecard.core import limits
from rangecard.core.errors import Malformed, Quoted, RangecardError, located, within
from rangecard.core.files import FileSource, UserFile
from rangecard.core.forms import GIVEN_TWICE, NOT_A_LIST, NOT_A_TABLE, key_of
from rangecard.core.readers import TEXT, many
from rangecard.core.toml_files import toml_of
from rangecard.systems.phrases import say
from rangecard.systems.registry import System, all_systems, find_system
from rangecard.systems.rulebook import Ruleset, RulesSource
from rangecard.systems.units import Notice, Sheet

UNKNOWN_KIND = say("unknown_kind_of_file", "This is not a character, army or roster file that can be read.")
WRONG_SYSTEM = say("file_of_other_system", "This file is for “{found}”, and not for “{system}”.")
NO_SYSTEM = say(
    "roster_without_system", 'A roster starts by naming its system, as in system = "space". Use one of: {systems}.'
)
NO_UNITS = say("roster_without_units", "The roster has no units. Start each with a line that reads [[unit]].")
FILE_NOT_SENT = say("file_not_sent", "The file “{name}” was not sent with the roster. Add it, or write the unit out.")
NESTED_ROSTER = say("nested_roster", "A roster that another points at must have its units written out.")
IN_FILE = say("in_file", "{file}: {warning}")

PLACING_KEYS = ("side", "position", "secret", "order", "state", "copies")
"""The keys of a roster's unit that belong to the fight and not to the system."""

_ROSTER = re.compile(r"^[ \t]{0,40}(\[\[ ?unit ?\]\]|system ?=)", re.IGNORECASE | re.MULTILINE)

Neighbours = Callable[[str], UserFile]
"""Gives the file that a roster points at."""


class Read(NamedTuple):
    system: System
    ruleset: Ruleset
    sheet: Sheet


class Entry(NamedTuple):
    """One `[[unit]]` of a roster."""

    unit: Any
    placing: dict[str, Any]
    warnings: tuple[Notice, ...]


def read_sheet(
    source: FileSource, system: System | None, rules: RulesSource = None, neighbours: Neighbours | None = None
) -> Read:
    file = UserFile.open(source)
    if is_roster(file):
        with toml_of(file) as contents:
            found = expected(system_of(contents, system), system)
            ruleset = found.rulebook.load(rules)
            entries = list(roster_entries(contents, found, ruleset, neighbours or neighbours_of(file)))
        warnings = tuple(warning for entry in entries for warning in entry.warnings)
        return Read(found, ruleset, Sheet(tuple(entry.unit for entry in entries), warnings))
    with located(file=file.name):
        candidates = [game for game in (system, *all_systems().values()) if game]
        for last_resort in (False, True):
            for game in candidates:
                if game.reader and game.reader.last_resort == last_resort and game.reader.recognises(file):
                    if last_resort and system and system is not game:
                        break  # A reader of free text takes anything, which shows nothing about this file.
                    ruleset = expected(game, system).rulebook.load(rules)
                    return Read(game, ruleset, game.reader.read(file, ruleset.values))
        if system and system.reader:
            ruleset = system.rulebook.load(rules)
            return Read(system, ruleset, system.reader.read(file, ruleset.values))
        raise Malformed(UNKNOWN_KIND)


def system_of(contents: Mapping[str, Any], default: System | None = None) -> System:
    name = keyed(contents).get("system")
    if name is not None:
        return find_system(str(name))
    if default is None:
        raise Malformed(NO_SYSTEM(systems=tuple(all_systems())), field="system")
    return default


def roster_entries(
    contents: Mapping[str, Any], system: System, ruleset: Ruleset, neighbours: Neighbours
) -> Iterator[Entry]:
    tables = keyed(contents).get("unit")
    if not tables:
        raise Malformed(NO_UNITS)
    if not isinstance(tables, list):
        raise Malformed(NOT_A_LIST(value=Quoted(tables)), field="unit")
    limits.UNITS.check(len(tables))
    sheets: dict[str, Sheet] = {}
    for number, table in enumerate(tables, 1):
        with within(f"unit.{number}"):
            yield _entry(keyed(table), system, ruleset, neighbours, sheets)


def keyed(table: object) -> dict[str, Any]:
    """A table with its keys in their standard spelling."""
    if not isinstance(table, Mapping):
        raise Malformed(NOT_A_TABLE(value=Quoted(table)))
    values: dict[str, Any] = {}
    for key, value in table.items():
        if key_of(key) in values:
            raise Malformed(GIVEN_TWICE, field=key_of(key))
        values[key_of(key)] = value
    return values


def neighbours_of(file: UserFile) -> Neighbours:
    """A file from a disk can point at others there. One that was uploaded can never name a file on the server."""
    folder = file.folder
    return sent_with({}) if folder is None else lambda name: UserFile.open(folder / name.replace("\\", "/"))


def sent_with(files: Mapping[str, UserFile]) -> Neighbours:
    def find(name: str) -> UserFile:
        if (file := files.get(name) or files.get(Path(name.replace("\\", "/")).name)) is None:
            raise Malformed(FILE_NOT_SENT(name=Quoted(name)))
        return file

    return find


def _entry(
    values: dict[str, Any], system: System, ruleset: Ruleset, neighbours: Neighbours, sheets: dict[str, Sheet]
) -> Entry:
    placing = {key: values.pop(key) for key in PLACING_KEYS if key in values}
    warnings: tuple[Notice, ...] = ()
    if "sheet" in values:
        with located(field="sheet"):
            name = TEXT.read(values.pop("sheet"))
            if name not in sheets:
                sheets[name] = read_sheet(neighbours(name), system, ruleset, _no_further).sheet
                warnings = tuple(Notice(IN_FILE(file=name, warning=notice.placed)) for notice in sheets[name].warnings)
        with located(field="profile"):
            profile = TEXT.read(values.pop("profile")) if "profile" in values else None
            values = sheets[name].unit(profile, many(TEXT).read(values.pop("carries", ()))).written() | values
    return Entry(system.units.model.read(values), placing, warnings)


def _no_further(name: str) -> UserFile:
    raise Malformed(NESTED_ROSTER)


def is_roster(file: UserFile) -> bool:
    if file.name.lower().endswith(".toml"):
        return True
    try:
        return bool(_ROSTER.search(file.decoded().text[:20_000]))
    except RangecardError:
        return False


def expected(found: System, system: System | None) -> System:
    if system is not None and found is not system:
        raise Malformed(WRONG_SYSTEM(found=found.name, system=system.name))
    return found
