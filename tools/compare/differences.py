"""Puts a recorded case to this checkout, and finds where its answers differ from the release's."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from tools.compare.calls import Call, Caller
from tools.compare.values import promised, unequal

DUEL_TOLERANCE = 2e-9  # Each of the two is right to 1e-9. Every other float is the nearest to an exact fraction.


class Case(NamedTuple):
    """`name` is system/kind/seed/number. `answers` are the release's, one for each call."""

    name: str
    calls: list[Call]
    answers: list[dict[str, Any]]


@dataclass(frozen=True)
class Difference:
    case: str
    calls: Sequence[Call]
    """The case's calls so far. The last is the one whose answers differ."""
    path: str
    """Such as `shots.0.odds.chance.hit.exact`. It is `refused` where only one of the two refuses."""
    released: Any
    now: Any
    released_answer: dict[str, Any]
    answer: dict[str, Any]
    """The two whole answers, as they are compared: without wording, so that `path` leads through them."""

    @property
    def system(self) -> str:
        return self.case.partition("/")[0]

    @property
    def call(self) -> Call:
        return self.calls[-1]

    def at(self, *patterns: str) -> bool:
        """Whether the path is one of these. `*` stands for one key or place, and `**` for any number of them."""
        wildcards = {"*": r"[^.]+\.", "**": r"(?:[^.]+\.)*"}
        expressions = (
            "".join(wildcards.get(step) or re.escape(f"{step}.") for step in pattern.split(".")) for pattern in patterns
        )
        return any(re.fullmatch(expression, f"{self.path}.") for expression in expressions)

    def beside(self, key: str) -> Any:
        """The value under `key` in the nearest table around the path that has one, in this checkout's answer."""
        found, table = None, self.answer
        for step in self.path.split("."):
            if isinstance(table, dict):
                found, table = table.get(key, found), table.get(step)
            elif isinstance(table, list):
                table = table[int(step)]
        return found

    def __str__(self) -> str:
        return f"{self.path}: was {_cut(self.released)}, is {_cut(self.now)}"


class Correction(NamedTuple):
    """A difference that is meant."""

    sentence: str
    """What users read in docs/upgrading.md."""
    explains: Callable[[Difference], bool] | None = None
    """Left out for a change that no generated case can show."""
    changes_play: bool = False
    """Whether a fight goes another way from there, so that its later answers cannot be compared."""


class Finding(NamedTuple):
    difference: Difference
    correction: Correction | None


def findings(case: Case, corrections: Sequence[Correction]) -> Iterator[Finding]:
    """Stops after the first call with a difference that is unexplained, or that changes the course of play."""
    with TemporaryDirectory() as folder:
        caller = Caller(Path(folder))
        for place, (asked, released) in enumerate(zip(case.calls, case.answers, strict=True), 1):
            answer = caller.answer(asked)
            whole = promised(released), promised(answer)
            found = []
            for path, before, now in _unequal(asked, *whole, answer.get("message")):
                difference = Difference(case.name, case.calls[:place], path, before, now, *whole)
                explaining = (each for each in corrections if each.explains and each.explains(difference))
                found.append(Finding(difference, next(explaining, None)))
            yield from found
            if any(correction is None or correction.changes_play for _, correction in found):
                return


def _unequal(
    asked: Call, released: dict[str, Any], answer: dict[str, Any], message: str | None
) -> Iterator[tuple[str, Any, Any]]:
    if "crashed" in answer:
        yield "crashed", None, answer["crashed"]
    elif ("refused" in released) != ("refused" in answer):
        yield "refused", released.get("refused"), answer.get("refused") and f"{answer['refused']}: {message}"
    else:
        yield from unequal(released, answer, DUEL_TOLERANCE if asked.name == "duel" else 0)


def _cut(value: Any) -> str:
    text = value if isinstance(value, str) and "\n" in value else repr(value)
    return text if len(text) <= 200 or "\n" in text else f"{text[:197]}..."
