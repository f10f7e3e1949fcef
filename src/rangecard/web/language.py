"""The language of a request: `?lang`, then the last choice made on a page, then the browser's."""

import re

from starlette.requests import HTTPConnection

from rangecard.core.messages import LANGUAGES

COOKIE = "rangecard_lang"
OWN_NAMES = {"en": "English", "ru": "Русский", "ja": "日本語"}

_WISH = re.compile(r"\s*([a-z]+)[a-z0-9-]*\s*(?:;\s*q\s*=\s*([01](?:\.[0-9]*)?))?\s*")


def language_of(request: HTTPConnection) -> str:
    if (asked := request.query_params.get("lang", "").lower()) in LANGUAGES:
        return asked
    if (chosen := request.cookies.get(COOKIE, "")) in LANGUAGES:
        return chosen
    return preferred(request.headers.get("accept-language", ""))


def preferred(accept_language: str) -> str:
    wishes = filter(None, map(_WISH.fullmatch, accept_language.lower().split(",")))
    weighed = [(wish[1], float(wish[2] or 1)) for wish in wishes if wish[1] in LANGUAGES]
    return max((wish for wish in weighed if wish[1]), key=lambda wish: wish[1], default=("en", 1))[0]
