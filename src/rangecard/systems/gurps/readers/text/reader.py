"""What shows a text to be of this game. Its recognisers load only when there is a stat block to read."""

from typing import Any

from rangecard.core.files import UserFile
from rangecard.systems.units import Sheet, TextReader


class GurpsText(TextReader):
    signs = (
        r"\b(?:dx|лв)(?![^\W\d])",
        r"\b(?:iq|ин)\W{0,9}(?:\d|ht\b|зд\b)",
        r"\b(?:ht|зд)\W{0,9}\d",
        r"\bbasic (?:speed|move)|базовая скорость|модификатор размера",
        r"\b(?:dr|сп|сопротивление повреждениям)\W{0,9}\d",
        r"\b(?:acc|rcl|bulk|reach)\W{0,9}[\dc]",
        r"\d[dк]6?(?:[-+–]\d+)? ?(?:\([\d.]+\) ?)?(?:pi|cr|cut|imp|burn|реж|дроб|кол|обж)",
    )

    def read(self, file: UserFile, rules: Any) -> Sheet:
        from rangecard.systems.gurps.readers.text.character import read_text

        return read_text(file, rules)


READER = GurpsText()
