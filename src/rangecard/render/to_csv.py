"""A table as CSV, in which numbers are numbers and a name stays text whatever it looks like."""

import re
from fractions import Fraction

from rangecard.core.document import Cell, Table
from rangecard.core.messages import Styled
from rangecard.core.numerals import decimal_text
from rangecard.core.spelling import normalise
from rangecard.render.layout import safe_text

# What a spreadsheet would take for a formula, a number, a date or a truth value.
_NOT_TAKEN_AS_TEXT = re.compile(r"[=+\-@'].*|[\d\W]*\d[\d\W]*(e[+-]?\d+)?|true|false", re.IGNORECASE)
# Where the semicolon parts cells, as in Russian Excel, quotes do not stop one in the middle of a line.
_CELL_INSIDE = re.compile(r";(?=[\s\"]*[=+\-@＝＋－＠])")
_PLACES = 12


def csv_text(table: Table, language: str = "en") -> str:
    text = "".join(",".join(_field(cell, language) for cell in row) + "\n" for row in (table.columns, *table.rows))
    # Without the mark, Excel reads UTF-8 in the machine's old code page.
    return text if text.isascii() else "\ufeff" + text


def _field(cell: Cell, language: str) -> str:
    match cell:
        case None:
            return ""
        case bool():
            return "TRUE" if cell else "FALSE"
        case Styled(number):
            return _field(number, language)
        case int() | Fraction() | float():
            return decimal_text(cell, _PLACES)
    text = _CELL_INSIDE.sub(";'", safe_text(cell, language))
    guard = "'" if _NOT_TAKEN_AS_TEXT.fullmatch(normalise(text).strip()) else ""
    return '"' + guard + text.replace('"', '""') + '"'
