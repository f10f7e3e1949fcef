"""An answer as JSON values."""

import json
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from rangecard.core.messages import word
from rangecard.core.numerals import exact_text, fraction_data

# Python's own json module would refuse to read a longer whole number back.
_LONGEST_WHOLE = 10**4000


def json_value(value: object, language: str = "en") -> Any:
    """A `Fraction` becomes its value and its exact form, and a message its text."""
    match value:
        case None | bool() | str() | float():
            return value
        case int():
            return value if abs(value) < _LONGEST_WHOLE else exact_text(value)
        case Fraction():
            return fraction_data(value)
        case Mapping():
            return {str(key): json_value(item, language) for key, item in value.items()}
        case list() | tuple():
            return [json_value(item, language) for item in value]
    return word(value, language)


def json_text(value: object, language: str = "en") -> str:
    text = json.dumps(json_value(value, language), ensure_ascii=False, indent=2)
    # JSON escapes the first 32 control characters, but a terminal acts on these too.
    return text.translate({code: f"\\u{code:04x}" for code in range(0x7F, 0xA0)})
