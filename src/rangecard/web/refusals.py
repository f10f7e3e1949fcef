"""The one shape in which the server says no. Raise any `RangecardError` in a route or a worker to get it."""

from typing import Any

from pydantic import BaseModel, Field

from rangecard.core.errors import (
    Ambiguous,
    Denied,
    Forbidden,
    Malformed,
    NotFound,
    OverLimit,
    RangecardError,
    Unavailable,
)
from rangecard.dice.sources import DiceNeeded, Draw


class WrongMethod(RangecardError):
    """An address that is there, asked for with another HTTP method."""


class TooLarge(OverLimit):
    """A body over the limit."""


class Busy(RangecardError):
    """A heavy request, while others hold all the workers that can be spared."""


class Fault(RangecardError):
    """A bug in rangecard, and nothing that the user did."""


_KINDS: dict[type, tuple[str, int]] = {
    DiceNeeded: ("dice_needed", 422),
    Malformed: ("malformed", 422),
    Ambiguous: ("ambiguous", 422),
    Forbidden: ("forbidden", 422),
    OverLimit: ("over_limit", 422),
    Denied: ("denied", 403),
    NotFound: ("not_found", 404),
    WrongMethod: ("wrong_method", 405),
    TooLarge: ("over_limit", 413),
    Busy: ("busy", 429),
    Fault: ("fault", 500),
    Unavailable: ("unavailable", 503),
    RangecardError: ("malformed", 422),
}


class NeededRoll(BaseModel):
    """The roll that comes next, when typed dice have run out."""

    label: str
    path: str
    dice: str = Field(examples=["3d6"])
    number: int
    sides: int
    total_will_do: bool


class Problem(BaseModel):
    kind: str = Field(json_schema_extra={"enum": list(dict.fromkeys(kind for kind, _ in _KINDS.values()))})
    id: str = Field(description="The message's id, which is the same in every language.")
    message: str = Field(description="What is wrong and where, as the command line says it.")
    problem: str = Field(description="The same without the place, to show beside a field.")
    field: str | None
    file: str | None
    line: int | None
    needed: NeededRoll | None


class Refusal(BaseModel):
    """The request cannot be answered."""

    error: Problem


def status_of(error: RangecardError) -> int:
    return _kind(error)[1]


def refusal_data(error: RangecardError, language: str) -> dict[str, Any]:
    problem = Problem.model_construct(
        kind=_kind(error)[0],
        id=error.message.id,
        message=error.text(language),
        problem=error.problem.text(language),
        field=error.field,
        file=error.file,
        line=error.line,
        needed=_needed(error.draw, language) if isinstance(error, DiceNeeded) else None,
    )
    return Refusal.model_construct(error=problem).model_dump()


def _kind(error: RangecardError) -> tuple[str, int]:
    return next(_KINDS[kind] for kind in type(error).__mro__ if kind in _KINDS)


def _needed(draw: Draw, language: str) -> NeededRoll:
    return NeededRoll(
        label=draw.label.text(language),
        path=draw.address,
        dice=draw.notation,
        number=draw.number,
        sides=draw.sides,
        total_will_do=draw.total_will_do,
    )
