"""A system's own commands, such as `gurps check`. Their flags, routes and forms come from a model, as a shot's do."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rangecard.core.document import Answer
from rangecard.core.forms import Form
from rangecard.core.messages import Phrase
from rangecard.dice import DiceSource


@dataclass(frozen=True, eq=False, repr=False)
class Context:
    """What a command has to work with, besides its form."""

    rules: Any
    dice: DiceSource | None = None
    """Given when the user asked for a roll and not for odds."""
    unit: Any = None
    """The unit from `--sheet`."""


@dataclass(frozen=True, eq=False, repr=False)
class Command:
    name: str
    help: Phrase
    form: type[Form]
    run: Callable[[Any, Context], Answer]
    arguments: tuple[str, ...] = ()
    """The fields that are typed without a flag."""
    rolls: bool = False
    """Whether it takes `--roll`, `--seed` and `--dice`."""
    takes_sheet: bool = False
    title: Phrase | None = None
    """Its name on the page, in a few words."""
