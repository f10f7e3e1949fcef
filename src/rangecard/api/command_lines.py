"""Keywords of `odds`, written as the flags that a user would type."""

import re
import shlex
from collections.abc import Iterator, Mapping
from typing import Any

from rangecard.core.readers import listed

_NEEDS_NO_QUOTES = re.compile(r"[\w.+/=:-]+")
_SPECIAL_IN_DOUBLE_QUOTES = frozenset('"$`\\!')


def flag_for(name: str) -> str:
    return "--" + name.replace("_", "-")


def command_line(keywords: Mapping[str, Any]) -> str:
    return " ".join(map(_quoted, _arguments(keywords)))


def _arguments(keywords: Mapping[str, Any]) -> Iterator[str]:
    for name, value in keywords.items():
        if isinstance(value, bool):
            yield flag_for(name if value else f"no_{name}")
        elif value is not None:
            for one in listed(value):
                yield from (flag_for(name), str(one))


def _quoted(argument: str) -> str:
    """Double quotes where they are enough, as Windows knows no others."""
    if _NEEDS_NO_QUOTES.fullmatch(argument):
        return argument
    return f'"{argument}"' if _SPECIAL_IN_DOUBLE_QUOTES.isdisjoint(argument) else shlex.quote(argument)
