"""Makes the cases. They are made in the release's process, so that a fight's next command can follow from its state.

A system's module holds what can be typed for it, as released: `shot`, `rules`, `unit`, `order` and the like.
"""

from typing import NamedTuple


class Size(NamedTuple):
    """How many cases of a kind each system gets."""

    usual: int
    in_slice: int


SYSTEMS = ("gurps", "d100", "ground", "space")
KINDS = {
    "shots": Size(500, 50),
    "rolls": Size(1000, 100),
    "cards": Size(30, 3),
    "advice": Size(20, 2),
    "commands": Size(150, 15),
    "sheets": Size(130, 8),
    "duels": Size(15, 2),
    "fights": Size(50, 4),
    "stored": Size(25, 1),
}
