"""A long answer in parts that each fit one chat message, with no markup left open."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rangecard.render.markup import Piece

MESSAGE_SIZES = {"discord": 2000, "telegram": 4096}
_BETWEEN = "\n\n"


def split(pieces: Iterable[Piece], most: int) -> list[str]:
    parts: list[str] = []
    for text in (str(small) for piece in pieces for small in _within(piece, most)):
        if parts and _size(parts[-1] + _BETWEEN + text) <= most:
            parts[-1] += _BETWEEN + text
        else:
            parts.append(text)
    return parts


def _within(piece: Piece, most: int) -> Iterator[Piece]:
    room = most - _size(piece.opening + piece.closing)
    lines: list[str] = []
    used = 0
    for line in (short for long in piece.lines for short in _cut(long, room)):
        if lines and used + _size(line) > room:
            yield replace(piece, lines=lines)
            lines, used = [], 0
        lines.append(line)
        used += _size(line) + 1
    yield replace(piece, lines=lines)


def _cut(line: str, room: int) -> Iterator[str]:
    """Never between a backslash and the character that it makes harmless."""
    while _size(line) > room:
        head = line[: room // 2]
        head = head[:-1] if (len(head) - len(head.rstrip("\\"))) % 2 else head
        yield head
        line = line[len(head) :]
    yield line


def _size(text: str) -> int:
    """Chats count in UTF-16 units, so an emoji is two."""
    return len(text.encode("utf-16-le")) // 2
