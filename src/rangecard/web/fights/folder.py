"""The data folder. A request gives a fight's name, and this is the only place where a name becomes a path."""

import os
import re
import unicodedata
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from rangecard.core.errors import Malformed, Quoted, Unavailable
from rangecard.core.files import CANNOT_WRITE
from rangecard.web.fights import say
from rangecard.web.refusals import NotFound

BAD_NAME = say(
    "bad_name",
    "“{value}” cannot be a fight's name. Use up to {most} letters, digits, spaces and hyphens, like Night patrol 2.",
)
NAME_TAKEN = say("name_taken", "There is a fight called “{name}” already. Choose another name.")
NO_SUCH_FIGHT = say("no_such_fight", "There is no fight called “{name}”.")

SUFFIX = ".fight"
LONGEST_NAME = 50
"""At four bytes a character, a name still leaves room for its journal's within a file system's 255."""

_UNSAFE = re.compile(r"""[/\\<>:"|?*]""")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\w|lpt\w|conin\$|conout\$) *(\..*)?", re.IGNORECASE)
_CHANGE_COUNTER = slice(24, 28)


@dataclass(frozen=True)
class Folder:
    path: Path

    def names(self) -> list[str]:
        """The latest to change comes first."""
        files = (file for file in self.path.glob(f"*{SUFFIX}") if is_name(file.stem) and file.is_file())
        return [file.stem for file in sorted(files, key=lambda file: -file.stat().st_mtime_ns)]

    def existing(self, name: str) -> Path:
        if not (is_name(name) and self._file(name).is_file()):
            raise NotFound(NO_SUCH_FIGHT(name=Quoted(name)))
        return self._file(name)

    def vacant(self, name: str) -> Path:
        """Where a new fight of this name goes."""
        if not is_name(name):
            raise Malformed(BAD_NAME(value=Quoted(name), most=LONGEST_NAME), field="name")
        if os.path.lexists(self._file(name)):
            raise Malformed(NAME_TAKEN(name=name), field="name")
        try:
            self.path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise Unavailable(CANNOT_WRITE(reason=error.strerror)) from None
        return self._file(name)

    def free_name(self, wanted: str) -> str:
        """`wanted` if it can be had, and otherwise something like it."""
        stem = wanted[: LONGEST_NAME - 5].strip()
        stem = stem if is_name(stem) else "fight"
        names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        return next(name for name in names if not os.path.lexists(self._file(name)))

    def stamp(self, name: str) -> object:
        """Something that differs after any change to the fight, and that costs no transaction to find."""
        try:
            with self.existing(name).open("rb") as file:
                state = os.fstat(file.fileno())
                return state.st_ino, state.st_mtime_ns, file.read(_CHANGE_COUNTER.stop)[_CHANGE_COUNTER]
        except (OSError, NotFound):
            return object()

    def _file(self, name: str) -> Path:
        return self.path / f"{name}{SUFFIX}"


def is_name(name: str) -> bool:
    """Whether it names one plain file inside the folder, on any system."""
    return (
        0 < len(name) <= LONGEST_NAME
        and name == name.strip(" .")
        and not _UNSAFE.search(name)
        and not _WINDOWS_DEVICE.fullmatch(name)
        and not any(unicodedata.category(character).startswith("C") for character in name)
    )
