"""The links at the top of every page."""

from typing import NamedTuple

from rangecard.systems.registry import System, all_systems
from rangecard.web import words


class Link(NamedTuple):
    section: str
    """What a page passes as `section`, to be marked as the current one."""
    path: str
    title: object


def systems_in_order() -> list[System]:
    """A system whose commands also stand alone, as `rangecard table` does, is the one that most people come for."""
    return sorted(all_systems().values(), key=lambda system: not system.shortcuts)


def main_links() -> list[Link]:
    calculators = [Link(system.name, f"/{system.name}", system.title) for system in systems_in_order()]
    return [*calculators, Link("tables", "/tables", words.TABLES), Link("fights", "/fights", words.FIGHTS)]
