"""TOML as people save it, with errors that name the line."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rangecard.core import limits
from rangecard.core.errors import Malformed, Quoted, RangecardError
from rangecard.core.files import UserFile
from rangecard.core.forms import key_of
from rangecard.core.messages import say
from rangecard.core.spelling import straighten

NOT_TOML = say(
    "not_toml",
    "“{text}” cannot be read as TOML ({reason}). Write key = value, put text in quotes, and start a comment with #.",
)
NUMBER_TOO_LONG = say("toml_number_too_long", "A number in the file has too many digits.")

_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_COMMA_NUMBER = re.compile(r"^([^=#]+=\s*)([+-]?\d+(?:[, ]\d+)+(?:\.\d+)?)(\s*(?:#.*)?)$")
_CAPITAL_SWITCH = re.compile(r"(=\s*)(true|false)\b", re.IGNORECASE)
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.){0,200}+"|'[^'\n]{0,200}+')[ \t]*+"""
_ENDLESS_KEY = re.compile(rf"(?:\.{_KEY_PART}){{{limits.NESTING.most}}}")
_FENCE = re.compile(r"```\w*|\[/code\]")
_HEADER = re.compile(r"\s*(\[\[?)([^\[\]{}=,]+)\]")
_KEY = re.compile(r"\s*([^=#{}\[\]]+?)\s*=")


@contextmanager
def toml_of(file: UserFile) -> Iterator[dict[str, Any]]:
    """The file's contents. An error raised inside the block is given the file's name and its key's line."""
    text = file.decoded().text
    try:
        yield _parse(text)
    except RangecardError as error:
        if error.file is None:
            error.at(file=file.name, line=_line_of(text, error.field) if error.field else None)
        raise


def _parse(text: str) -> dict[str, Any]:
    """Mends only the lines that the parser stumbles on, so that a curly quote inside a name stays as it is."""
    if _ENDLESS_KEY.search(text):  # The parser takes time with the square of a dotted key's length.
        raise limits.NESTING.exceeded()
    lines = text.split("\n")
    repairs = 0
    while True:
        try:
            contents = tomllib.loads("\n".join(lines))
        except tomllib.TOMLDecodeError as error:
            place = _PLACE.search(str(error))
            number = int(place[1]) if place and place[1] else len(text.rstrip().split("\n"))
            if _mended(line := lines[number - 1]) == line:
                raise Malformed(NOT_TOML(text=Quoted(line), reason=_PLACE.sub("", str(error))), line=number) from None
            # After a few such lines the rest are mended at once, to keep the time in line with the file's size.
            repairs += 1
            end = len(lines) if repairs > 10 else number
            lines[number - 1 : end] = map(_mended, lines[number - 1 : end])
        except RecursionError:
            raise limits.NESTING.exceeded() from None
        except ValueError:
            raise Malformed(NUMBER_TOO_LONG) from None
        else:
            _check_nesting(contents)
            return contents


def _mended(line: str) -> str:
    if _FENCE.fullmatch(line.strip()):
        return ""
    line = _CAPITAL_SWITCH.sub(lambda found: found[0].lower(), straighten(line))
    return _COMMA_NUMBER.sub(r'\1"\2"\3', line) if len(line) < 500 else line


def _check_nesting(contents: object) -> None:
    level, depth = [contents], 0
    while level:
        limits.NESTING.check(depth)
        containers = (
            item.values() if isinstance(item, dict) else item for item in level if isinstance(item, dict | list)
        )
        level, depth = [inner for container in containers for inner in container], depth + 1


def _line_of(text: str, field: str) -> int | None:
    """The line of the key or table that shares the longest start with a dotted field, such as `unit.2.skill`."""
    wanted = [key_of(step) for step in field.split(".")]
    table: list[str] = []
    counts: dict[tuple[str, ...], int] = {}
    best, depth = None, 0
    for number, line in enumerate(straighten(text).split("\n"), 1):
        if header := _HEADER.match(line[:300]):
            *parents, last = _steps(header[2])
            table = []
            for step in parents:
                table.append(step)
                table += [str(counts[tuple(table)])] if tuple(table) in counts else []
            table.append(last)
            if header[1] == "[[":
                counts[tuple(table)] = counts.get(tuple(table), 0) + 1
                table.append(str(counts[tuple(table)]))
            path = table
        elif key := _KEY.match(line[:300]):
            path = table + _steps(key[1])
        else:
            continue
        shared = min(len(path), len(wanted))
        if shared > depth and path[:shared] == wanted[:shared]:
            best, depth = number, shared
    return best


def _steps(dotted: str) -> list[str]:
    return [key_of(step.strip(" \"'")) for step in dotted.split(".")]
