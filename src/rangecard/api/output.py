"""Any answer as text or as JSON."""

from typing import Any

from rangecard.core.document import Answer
from rangecard.core.errors import located
from rangecard.core.messages import LANGUAGES
from rangecard.core.spelling import look_up
from rangecard.render.to_json import json_value


def to_text(answer: Answer, format: str = "text", lang: str = "en") -> str:
    """The answer as `text`, `bbcode` or `markdown`, in `en`, `ru` or `ja`."""
    from rangecard.render.markup import MARKUPS, marked_up

    with located(field="format"):
        format = look_up(format, {name: name for name in MARKUPS})
    return marked_up(answer.blocks(), format, known_language(lang))


def to_json(answer: Answer, lang: str = "en") -> dict[str, Any]:
    """What `--json` prints, as Python values."""
    data: dict[str, Any] = json_value(answer.data(), known_language(lang))
    return data


def known_language(lang: str) -> str:
    with located(field="lang"):
        return look_up(lang, {language: language for language in LANGUAGES})
