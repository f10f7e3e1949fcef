"""Keeps a simulation's tables within their share of the memory."""

import sys

# All the processes of a run stay within 300 MB. The rest is for what is added between two weighings.
_MEGABYTES_IN_ALL, _MEGABYTES_BARE = 280, 54
_BYTES_AN_OBJECT, _BYTES_AN_ENTRY = 104, 45
_LOST_TO_A_CUT = 0.003
"""The share of its memory that a process loses to gaps between objects, each time that its tables are cut back."""
_GAPS_THAT_LAST = 0.4
"""The share of those that is still lost once the tables are thrown away."""


def share_of(processes: int) -> float:
    """The megabytes that the tables of each may take."""
    return _MEGABYTES_IN_ALL / processes - _MEGABYTES_BARE


class Scales:
    """Weighs all that is made after it. It counts objects, since a process seldom shrinks when some are freed."""

    def __init__(self, most: float = share_of(1)) -> None:
        self.most = most
        """In megabytes."""
        self._objects, self._gaps = sys.getallocatedblocks(), 0.0

    def megabytes(self, entries: int = 0) -> float:
        """`entries` are those of tables that only point to objects."""
        objects = sys.getallocatedblocks() - self._objects
        return (objects * _BYTES_AN_OBJECT + entries * _BYTES_AN_ENTRY) / 2**20 + self._gaps

    def lightened(self) -> None:
        self._gaps += self.most * _LOST_TO_A_CUT

    def emptied(self) -> None:
        """The tables are gone. If other things fill half of their room, those are no longer counted."""
        self._gaps *= _GAPS_THAT_LAST
        if self.megabytes() > self.most / 2:
            self._objects = sys.getallocatedblocks()
