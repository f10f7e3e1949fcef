"""Any answer as text or as JSON."""

from typing import Any

from rangecard.api.phrases import known_language
from rangecard.core.document import Answer
from rangecard.core.errors import located
from rangecard.core.readers import whole
from rangecard.core.spelling import look_up, name_among
from rangecard.render.markup import MARKUPS, marked_up
from rangecard.render.splitting import MESSAGE_SIZES, split
from rangecard.render.to_json import json_value


def to_text(answer: Answer, format: str = "text", lang: str = "en") -> str:
    """The answer as `text`, `bbcode` or `markdown`, in `en`, `ru` or `ja`."""
    return marked_up(answer.blocks(), _known_format(format), known_language(lang))


def to_parts(answer: Answer, size: str | int, format: str = "text", lang: str = "en") -> list[str]:
    """The same text in parts that each fit a message: `discord`, `telegram`, or a number of characters."""
    return split(MARKUPS[_known_format(format)](known_language(lang)).pieces(answer.blocks()), message_size(size))


def message_size(size: str | int) -> int:
    with located(field="split"):
        if isinstance(size, str) and size[:1].isalpha():
            return look_up(size, MESSAGE_SIZES)
        return int(whole(100).read(size))


def to_json(answer: Answer, lang: str = "en") -> dict[str, Any]:
    """What `--json` prints, as Python values."""
    data: dict[str, Any] = json_value(answer.data(), known_language(lang))
    return data


def _known_format(format: str) -> str:
    with located(field="format"):
        return name_among(format, MARKUPS)
