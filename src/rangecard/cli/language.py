"""The language of this run: `--lang`, then RANGECARD_LANG, then the locale."""

import locale
import os
from collections.abc import Sequence
from contextvars import ContextVar
from itertools import pairwise

from rangecard.core.messages import LANGUAGES, word

_chosen: ContextVar[str] = ContextVar("language", default="en")
_WINDOWS_NAMES = {"russian": "ru", "japanese": "ja"}


def language() -> str:
    return _chosen.get()


def worded(text: object) -> str:
    return word(text, language())


def choose_language(arguments: Sequence[str]) -> None:
    """Looks ahead for `--lang`, as help and errors about the other flags need it first."""
    flagged = [after for before, after in pairwise(arguments) if before == "--lang"]
    flagged += [argument.removeprefix("--lang=") for argument in arguments if argument.startswith("--lang=")]
    variables = [os.environ.get(name) for name in ("RANGECARD_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    named = next(filter(None, [*reversed(flagged), *variables]), None) or locale.getlocale()[0] or "en"
    code = _WINDOWS_NAMES.get(named.lower().partition("_")[0], named[:2].lower())
    _chosen.set(code if code in LANGUAGES else "en")
