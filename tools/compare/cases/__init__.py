"""Makes the cases. They are made in the release's process, so that a fight's next command can follow from its state.

A system's module holds what can be typed for it, as released: `shot`, `rules`, `unit`, `order` and the like.
Its `CORNERS` are figures that count only together, and that chance alone would seldom bring together.
"""

from typing import NamedTuple


class Size(NamedTuple):
    """How many cases of a kind each system gets."""

    usual: int
    in_slice: int


SYSTEMS = ("gurps", "d100", "ground", "space")
KINDS = {
    "shots": Size(500, 30),
    "rolls": Size(1000, 80),
    "cards": Size(40, 2),
    "advice": Size(30, 2),
    "commands": Size(150, 15),
    "sheets": Size(130, 8),
    "duels": Size(25, 1),
    "fights": Size(60, 4),
    "stored": Size(25, 1),
}
