"""A character sheet typed as free text."""

from pathlib import PurePath
from typing import Any

from rangecard.core.errors import located
from rangecard.core.files import UserFile
from rangecard.systems.units import Reader, Sheet

_OTHER_KINDS = (b"PK\x03\x04", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\xd0\xcf\x11\xe0")


class TextSheets(Reader):
    last_resort = True

    def recognises(self, file: UserFile) -> bool:
        # Only reading can tell a sheet from other text, and its refusal says what a sheet needs.
        return not file.data.startswith(_OTHER_KINDS)

    def read(self, file: UserFile, rules: Any) -> Sheet:
        text, encoding = file.decoded()
        # Every file's kind is asked of every reader, so the work of importing waits until now.
        from rangecard.systems.d100.readers.text.sheet import read_text

        with located(file=file.name):
            characters, notices = read_text(text, rules, PurePath(file.name).stem.strip("- ")[:100] or "?")
        return Sheet(tuple(characters), tuple(notices), {"encoding": encoding})


READER = TextSheets()
