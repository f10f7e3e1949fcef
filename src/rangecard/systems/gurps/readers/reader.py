"""Reads `.gcs` files, versions 2 to 5, and says what is wrong with any other."""

import json
import re
from pathlib import PureWindowsPath

from rangecard.core import limits
from rangecard.core.errors import Malformed, Quoted
from rangecard.core.files import UserFile
from rangecard.core.readers import whole
from rangecard.systems.gurps import say
from rangecard.systems.gurps.model.settings import Rules
from rangecard.systems.units import Reader, Sheet

TOO_OLD = say(
    "gcs_too_old", "This GCS file is too old. Open it in GCS and save it again; an XML file may need an older release."
)
TOO_NEW = say("gcs_too_new", "This GCS file is version {version}, which is too new. Versions 2 to 5 can be read.")
NO_VERSION = say("gcs_no_version", "This GCS file gives its version as “{version}”. Versions 2 to 5 can be read.")
CUT_SHORT = say("gcs_cut_short", "The file is cut short. Copy or download it again.")
EMPTY = say("gcs_empty", "The file is empty. Copy or download it again.")
DAMAGED = say("gcs_damaged", "The file is damaged here, and is no longer JSON. Save it again from GCS.")
NOT_A_CHARACTER = say(
    "gcs_not_a_character", "This is not a GCS character. Give a .gcs file, and not a list or a template."
)

_VERSIONS = range(2, 6)
_SUFFIXES = (".gcs", ".gct", ".eqp", ".adq", ".skl", ".spl")
_OPENING = re.compile(rb'\W{0,20}\{.{0,400}?"version"\s*:|.{0,200}?<character[ >]', re.DOTALL)
_OWN_KEYS = re.compile(rb'"(?:attributes|total_points|profile)"|<character')
# What is left of a number, true, false or null when a file ends inside it.
_LAST_WORD = re.compile(r"[-+.\w\\]{0,20}\s*")


class GcsReader(Reader):
    def recognises(self, file: UserFile) -> bool:
        opening = file.data[:400_000].replace(b"\0", b"")
        return file.name.lower().endswith(_SUFFIXES) or bool(_OPENING.match(opening) and _OWN_KEYS.search(opening))

    def read(self, file: UserFile, rules: Rules) -> Sheet:
        # Every file is offered to this reader, and most are not its own.
        from rangecard.systems.gurps.readers.gcs.character import character_in
        from rangecard.systems.gurps.readers.gcs.rows import Reading

        sheet = _parsed(file.decoded(limits.FILE_BYTES).text.strip())
        if not isinstance(sheet, dict) or "version" not in sheet:
            raise Malformed(NOT_A_CHARACTER)
        version = _version(sheet["version"])
        if not isinstance(sheet.get("attributes"), list) or sheet.get("type", "character") != "character":
            raise Malformed(NOT_A_CHARACTER)
        reading = Reading()
        character = character_in(sheet, PureWindowsPath(file.name).stem, reading, rules)
        return Sheet((character,), reading.notices, {"version": version})


def _parsed(text: str) -> object:
    if not text:
        raise Malformed(EMPTY)
    if text.startswith("<"):
        raise Malformed(TOO_OLD if "<character" in text[:1000] else NOT_A_CHARACTER)
    if not text.startswith(("{", "[")):
        raise Malformed(NOT_A_CHARACTER)
    try:
        return json.loads(text, strict=False, parse_int=lambda digits: int(digits) if len(digits) < 100 else digits)
    except json.JSONDecodeError as error:
        ran_out = error.msg.startswith("Unterminated") or _LAST_WORD.fullmatch(text, error.pos)
        if ran_out and not error.msg.startswith("Extra"):
            raise Malformed(CUT_SHORT) from None
        raise Malformed(DAMAGED, line=error.lineno) from None
    except RecursionError:
        raise limits.NESTING.exceeded() from None


def _version(written: object) -> int:
    try:
        version: int = whole().read(written)
    except Malformed:
        raise Malformed(NO_VERSION(version=Quoted(written))) from None
    if version not in _VERSIONS:
        raise Malformed(TOO_OLD if version < _VERSIONS.start else TOO_NEW(version=version))
    return version


READER = GcsReader()
