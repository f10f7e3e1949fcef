"""The one list of corrections and new rules that make an answer differ from the release's.

To add one, append it below and run `python -m tools.compare.corrections`, which writes it into docs/upgrading.md:

    Correction(
        "In d100, a BCDice command counts a jam as a failure.",
        lambda found: found.system == "d100" and found.at("**.bcdice") and found.now == "1D100<=95",
    ),

A matcher is given each `Difference`. Keep it narrow: name the paths, the input that sets the change off
(`found.call`, `found.calls`, `found.released_answer`) and, where you can, the new value.
"""

import textwrap

from tools.compare.differences import Correction
from tools.release import ROOT

CORRECTIONS: list[Correction] = []

PAGE = ROOT / "docs" / "upgrading.md"
HEADING = "## What has changed\n"


def page() -> str:
    """The page, with this list under its last heading."""
    items = [textwrap.fill(each.sentence, 120, initial_indent="- ", subsequent_indent="  ") for each in CORRECTIONS]
    introduction = PAGE.read_text(encoding="utf-8").partition(HEADING)[0]
    return f"{introduction}{HEADING}\n" + "\n".join(items or ["Nothing."]) + "\n"


if __name__ == "__main__":
    PAGE.write_bytes(page().encode())
