"""A character's skills, as a table of levels by name."""

from collections.abc import Mapping
from typing import NamedTuple

from rangecard.core import limits
from rangecard.core.errors import Malformed, Quoted
from rangecard.core.modifiers import read_bonus
from rangecard.core.readers import Reader, listed, read_text
from rangecard.systems.gurps import say
from rangecard.systems.gurps.model.situation import SKILL

NOT_A_SKILL = say("not_a_skill", "“{value}” is not a skill. Write its name and its level: Stealth=12.")


class Learned(NamedTuple):
    name: str
    level: int

    def text(self, language: str = "en") -> str:
        return f"{self.name} {self.level}"


def read_skills(value: object) -> tuple[Learned, ...]:
    """From a table, or from a list like `Stealth=12`."""
    entries = list(value.items()) if isinstance(value, Mapping) else [_entry(each) for each in listed(value)]
    limits.LIST_LENGTH.check(len(entries))
    return tuple(Learned(read_text(name), SKILL.read(level)) for name, level in entries)


def _entry(value: object) -> tuple[str, int]:
    try:
        written = read_bonus(value)
    except Malformed:
        written = None
    if written is None or written.name is None:
        raise Malformed(NOT_A_SKILL(value=Quoted(value)))
    return written.name, written.value


SKILLS = Reader(
    "skill",
    read_skills,
    lambda skills: [f"{name}={level}" for name, level in skills],
    {"type": ["array", "object"], "items": {"type": "string"}},
    many=True,
)
