"""The JSON of a GURPS Character Sheet file, read so that one bad value never spoils the rest."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar

from rangecard.core import limits
from rangecard.core.errors import Quoted, RangecardError
from rangecard.core.messages import Message
from rangecard.core.readers import read_switch
from rangecard.systems.gurps import say
from rangecard.systems.gurps.model.weapon import Unread
from rangecard.systems.units import Notice

T = TypeVar("T")

UNUSABLE = say("gcs_unusable", "{owner}: the {field} “{text}” cannot be used.")
NOT_ROWS = say("gcs_not_rows", "“{key}” should be a list of entries. What is not an entry is left out.")

Json = dict[str, Any]


class Row(NamedTuple):
    values: Json
    active: bool
    """False under anything that is disabled, or not equipped."""


class Reading:
    """Gathers what was assumed or not understood."""

    def __init__(self) -> None:
        self._warnings: dict[Message, None] = {}
        self._unread: list[Unread] = []

    @property
    def notices(self) -> tuple[Notice, ...]:
        return tuple(Notice(message) for message in self._warnings)

    def warn(self, message: Message) -> None:
        self._warnings[message] = None

    def keep(self, field: str, value: object) -> None:
        self._unread.append(Unread.of(field=text_of(field), text=text_of(value) or "?"))

    def kept(self) -> tuple[Unread, ...]:
        """The figures that could not be used since this was last asked."""
        unread, self._unread = tuple(self._unread), []
        return unread

    def figure(self, value: object, read: Callable[[Any], T], owner: str, field: str) -> T | None:
        """`None` for a value that is missing, and with a warning for one that cannot be used."""
        if not text_of(value):
            return None
        try:
            return read(value)
        except RangecardError:
            self.warn(UNUSABLE(owner=owner, field=field, text=Quoted(text_of(value))))
            self.keep(field, value)
            return None

    def entries(self, table: Json, key: str) -> list[Json]:
        found = table.get(key) or []
        entries = [entry for entry in found if isinstance(entry, dict)] if isinstance(found, list) else []
        if entries != found:
            self.warn(NOT_ROWS(key=key))
        return entries

    def rows(self, table: Json, key: str, is_active: Callable[[Json], bool], depth: int = 1) -> Iterator[Row]:
        """Depth first."""
        limits.NESTING.check(depth)
        for values in self.entries(table, key):
            active = is_active(values)
            yield Row(values, active)
            for child in self.rows(values, "children", is_active, depth + 1):
                yield Row(child.values, active and child.active)


def table_at(table: Json, *keys: str) -> Json:
    """The first of these keys that holds a table."""
    return next((table[key] for key in keys if isinstance(table.get(key), dict)), {})


def text_of(value: object) -> str:
    """Any value as one line that can be stored and printed."""
    text = "" if value is None else " ".join(str(value).encode(errors="replace").decode().split())
    return text[: limits.VALUE_LENGTH.most].strip()


def is_set(table: Json, key: str) -> bool:
    try:
        return read_switch(table.get(key, False))
    except RangecardError:
        return bool(table[key])


def enabled(row: Json) -> bool:
    return not is_set(row, "disabled")
