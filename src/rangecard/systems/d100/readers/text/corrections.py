"""Tells a correction, such as `sorry, BS is 42`, from a value that is only given twice."""

from rangecard.systems.d100.readers.text import say
from rangecard.systems.d100.readers.text.page import Page

CORRECTED = say("corrected", "{label} is given as {first}, and later corrected to {used}. {used} is used.")

_NEAR = 12


def is_correction(page: Page, start: int, stop: int) -> bool:
    """Whether words near these tokens, in their line, say so. It takes those words."""
    if "negation" in page[start - 1].senses:
        return False
    near = (place for place in range(start - _NEAR, stop + _NEAR) if page[place].row is page[start].row)
    words = [place for place in near if "correction" in page[place].senses and not page[place].slip_for]
    for place in words:
        page.take(place)
    return bool(words)
