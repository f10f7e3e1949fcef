"""Tells a BattleScribe file from any other. The XML and zip libraries load only when there is one to read."""

import re

from rangecard.core.files import UserFile
from rangecard.systems.ground.model.settings import Rules
from rangecard.systems.units import Reader, Sheet

_SUFFIXES = (".cat", ".gst", ".ros", ".catz", ".gstz", ".rosz")
_XML = re.compile(rb"<(\w+:)?(catalogue|gameSystem|roster)[\s>]")
_ZIPPED = re.compile(rb"\.(cat|gst|ros)", re.IGNORECASE)


class BattleScribe(Reader):
    def recognises(self, file: UserFile) -> bool:
        start = file.data[:4096]
        if file.name.lower().endswith(_SUFFIXES):
            return True
        if start.startswith(b"PK\x03\x04"):
            return bool(_ZIPPED.search(start))
        # Without its zero bytes, UTF-16 markup reads as ASCII.
        return bool(_XML.search(start.replace(b"\0", b"")))

    def read(self, file: UserFile, rules: Rules) -> Sheet:
        from rangecard.systems.ground.readers.battlescribe.army import army_in
        from rangecard.systems.ground.readers.battlescribe.document import parse

        return army_in(parse(file.data), rules)


READER = BattleScribe()
