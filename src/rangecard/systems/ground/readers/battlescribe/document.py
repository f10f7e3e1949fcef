"""From a file's bytes to the few kinds of element that matter. Nothing goes to disk, and no entity is expanded."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.parsers.expat import errors

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from rangecard.core import limits
from rangecard.core.decoding import decode
from rangecard.core.errors import Malformed, Quoted, RangecardError
from rangecard.systems.ground import say

BROKEN_XML = say("broken_xml", "The file is damaged or cut short here ({reason}). Save it again from BattleScribe.")
EMPTY_FILE = say("empty_file", "The file is empty.")
HAS_ENTITIES = say("has_entities", "The file has a DOCTYPE, which can define entities. No BattleScribe file has one.")
NOT_BATTLESCRIBE = say(
    "not_battlescribe", "This holds “{root}”, and not a BattleScribe catalogue, game system or roster."
)
BROKEN_ZIP = say("broken_zip", "The archive is damaged, locked or packed in an unusual way. Unpack it, and try that.")
NOT_ONE_FILE = say("not_one_file", "The archive must hold one .cat, .gst or .ros file, and holds {files}.")

ROOTS = ("catalogue", "gameSystem", "roster")
ENTRIES = ("entry", "selectionEntry")
LINKS = ("link", "infoLink")

_KEPT = {*ROOTS, *ENTRIES, *LINKS, "entryLink", "selection", "profile", "characteristic", "modifier", "rule"}
_PACKED = (".cat", ".gst", ".ros", ".xml")


@dataclass(slots=True, eq=False)
class Element:
    """Its children are the nearest elements under it that are kept, whatever wraps them."""

    tag: str
    attributes: dict[str, str]
    line: int
    children: list["Element"] = field(default_factory=list)
    text: str = ""

    def __getitem__(self, attribute: str) -> str:
        return " ".join(self.attributes.get(attribute, "").split())

    def named(self, *tags: str) -> list["Element"]:
        return [child for child in self.children if child.tag in tags]

    def within(self, *tags: str) -> Iterator["Element"]:
        for child in self.children:
            if child.tag in tags:
                yield child
            if child.children:
                yield from child.within(*tags)


def parse(data: bytes) -> Element:
    packed = data.startswith(b"PK")
    limits.FILE_BYTES.check(len(data))
    # The bytes are decoded first, as an editor that saves in another encoding leaves the declaration as it was.
    text = decode(_unpacked(data) if packed else data).text
    start = text.lstrip()
    if not start:
        raise Malformed(EMPTY_FILE)
    builder = _Builder(text.count("\n", 0, len(text) - len(start)))
    parser: Any = DefusedXMLParser(target=builder, forbid_dtd=True)
    builder.expat = parser.parser
    try:
        parser.feed(start)
        parser.close()
    except DefusedXmlException:
        raise Malformed(HAS_ENTITIES) from None
    except ParseError as error:
        line = error.position[0] + builder.blank_lines
        raise Malformed(BROKEN_XML(reason=errors.messages[error.code]), line=line) from None
    return builder.open[0].children[0]


def _unpacked(data: bytes) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            files = [
                file
                for file in archive.infolist()
                if file.filename.lower().endswith(_PACKED) and not file.filename.startswith("__MACOSX/")
            ]
            if len(files) != 1:
                raise Malformed(NOT_ONE_FILE(files=len(files)))
            limits.FILE_BYTES.check(files[0].file_size)
            # Only deflate is unpacked a piece at a time, so only there can a false size do no harm.
            if files[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Malformed(BROKEN_ZIP)
            with archive.open(files[0]) as file:
                return file.read(files[0].file_size + 1)
    except RangecardError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError):
        raise Malformed(BROKEN_ZIP) from None


class _Builder:
    """Takes the parser's events, so that the rest of a catalogue never sits in memory."""

    expat: Any

    def __init__(self, blank_lines: int) -> None:
        self.blank_lines = blank_lines
        self.open = [Element("", {}, 0)]
        """For each open element, itself or the nearest kept one above it."""

    def start(self, qualified: str, attributes: dict[str, str]) -> None:
        tag, element = qualified.rpartition("}")[2], self.open[-1]
        if len(self.open) == 1 and tag not in ROOTS:
            raise Malformed(NOT_BATTLESCRIBE(root=Quoted(tag)))
        limits.NESTING.check(len(self.open))
        if tag in _KEPT:
            element = Element(tag, attributes, self.expat.CurrentLineNumber + self.blank_lines)
            self.open[-1].children.append(element)
        self.open.append(element)

    def end(self, qualified: str) -> None:
        self.open.pop()

    def data(self, text: str) -> None:
        element = self.open[-1]
        if element.tag == "characteristic" and len(element.text) <= limits.VALUE_LENGTH.most:
            element.text += text

    def close(self) -> None:
        """The tree is in `open`."""
