"""One SQLite file, one transaction a command. A file that is newer, foreign or damaged is never written to."""

import json
import os
import re
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from secrets import token_hex
from typing import Any

from rangecard.core.errors import Malformed, RangecardError, Unavailable
from rangecard.core.files import CANNOT_WRITE, SQLITE_MARK, first_bytes
from rangecard.store import say

NOT_A_FIGHT = say("not_a_fight", "This is not a fight file. Make one with `rangecard fight new`.")
NEWER = say("newer_fight", "This fight has format {found}, and this rangecard reads up to {known}. Upgrade rangecard.")
DAMAGED = say("damaged_fight", "The fight file is damaged, and was left as it is. Use a copy, or import an export.")
BUSY = say("fight_busy", "Another command is still using the fight. Nothing was changed; try again.")
EXISTS = say("fight_exists", "This file exists already, and a new fight never overwrites one. Choose another name.")

APPLICATION_ID = int.from_bytes(b"RCFT", "big")
FORMAT_VERSION = 1
_PATIENCE_SECONDS = 30

_SCHEMA = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
    "CREATE TABLE fight (header BLOB NOT NULL, state BLOB NOT NULL)",
    "CREATE TABLE rounds (number INTEGER PRIMARY KEY, secret TEXT NOT NULL, words TEXT, revealed INTEGER NOT NULL)",
    # The large columns come last, so that a search never has to read them.
    """CREATE TABLE log (
        number INTEGER PRIMARY KEY, round INTEGER NOT NULL, head TEXT NOT NULL,
        stands INTEGER NOT NULL, played INTEGER NOT NULL, opens INTEGER,
        entry BLOB NOT NULL, before BLOB NOT NULL, after BLOB)""",
    "CREATE INDEX log_by_round ON log (round)",
    "CREATE INDEX log_by_opening ON log (opens) WHERE opens IS NOT NULL",
)

FightPath = str | os.PathLike[str]


class Damaged(Exception):
    """Stored data that does not read back."""


@contextmanager
def transaction(path: FightPath, *, writes: bool) -> Iterator[sqlite3.Connection]:
    """Commits when the block ends, and changes nothing if it raises."""
    with _explained(path):
        _check_header(first_bytes(path, 100))
        # SQLite allows no host in a URI, so a Windows share's goes into the path.
        uri = re.sub("^file://(?!/)", "file:////", Path(path).absolute().as_uri()) + "?mode=rw"
        with closing(sqlite3.connect(uri, uri=True, timeout=_PATIENCE_SECONDS, isolation_level=None)) as database:
            database.execute("PRAGMA trusted_schema = OFF")
            database.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            if writes and database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise Damaged
            yield database
            database.execute("COMMIT")


@contextmanager
def creation(path: FightPath) -> Iterator[sqlite3.Connection]:
    """The file appears whole when the block ends, or not at all."""
    target = Path(path)
    with _explained(path), closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
        if os.path.lexists(target):
            raise FileExistsError
        for statement in _SCHEMA:
            database.execute(statement)
        yield database
        draft = target.parent / f".{target.name}.{token_hex(4)}.part"
        try:
            with draft.open("xb") as file:
                file.write(database.serialize())
                file.flush()
                os.fsync(file.fileno())
            # A journal left by a fight that once had this name would be played back into the new one.
            if not os.path.lexists(target):
                Path(f"{target}-journal").unlink(missing_ok=True)
            _claim(draft, target)
        finally:
            draft.unlink(missing_ok=True)


def packed(value: Any) -> bytes:
    return zlib.compress(json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode())


def unpacked(blob: bytes) -> Any:
    """zlib's checksum finds damage that SQLite cannot see."""
    try:
        return json.loads(zlib.decompress(blob))
    except (zlib.error, ValueError, TypeError):
        raise Damaged from None


def _claim(draft: Path, target: Path) -> None:
    try:
        target.hardlink_to(draft)
    except FileExistsError:
        raise
    except OSError:  # Memory sticks and phones have no links.
        target.touch(exist_ok=False)
        draft.replace(target)


def _check_header(header: bytes) -> None:
    """Reads the header itself, as SQLite may write to a file merely on opening it."""
    if not header.startswith(SQLITE_MARK):
        raise Malformed(NOT_A_FIGHT)
    if len(header) < 100:
        raise Damaged
    if int.from_bytes(header[68:72], "big") != APPLICATION_ID:
        raise Malformed(NOT_A_FIGHT)
    if (version := int.from_bytes(header[60:64], "big")) > FORMAT_VERSION:
        raise Malformed(NEWER(found=version, known=FORMAT_VERSION))


@contextmanager
def _explained(path: FightPath) -> Iterator[None]:
    name = str(path)
    try:
        yield
    except RangecardError as error:
        if error.message.phrase in (NOT_A_FIGHT, NEWER):
            error.at(file=name)
        raise
    except FileExistsError:
        raise Unavailable(EXISTS, file=name) from None
    except OSError as error:
        raise Unavailable(CANNOT_WRITE(reason=error.strerror), file=name) from None
    except (Damaged, UnicodeDecodeError):
        raise Malformed(DAMAGED, file=name) from None
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise Unavailable(BUSY, file=name) from None
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR):
            raise Unavailable(CANNOT_WRITE(reason=str(error)), file=name) from None
        raise Malformed(DAMAGED, file=name) from None
