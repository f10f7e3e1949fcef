"""Keeps a case's calls with the release's answers to them."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from rangecard.dice.sources import Draw, Throw
from tools.compare.calls import Call, Caller
from tools.compare.cases.picking import Picker

TRIES = 8
REFUSALS_KEPT = 0.15


class Recorder:
    def __init__(self, folder: Path, release: Path, number: int) -> None:
        self.caller = Caller(folder)
        self.release = release
        self.number = number
        self.calls: list[Call] = []
        self.answers: list[dict[str, Any]] = []

    def ask(self, asked: Call) -> dict[str, Any]:
        return self.keep(asked, self.caller.answer(asked))

    def keep(self, asked: Call, answer: dict[str, Any]) -> dict[str, Any]:
        """A call on which the release crashes promises nothing, and is left out."""
        if "crashed" in answer:
            print(f"The release crashes on {asked}\n{answer['crashed']}", file=sys.stderr)
        else:
            self.calls.append(asked)
            self.answers.append(answer)
        return answer

    def ask_until(
        self, pick: Picker, make: Callable[[], Call], is_telling: Callable[[dict[str, Any]], bool] = bool
    ) -> dict[str, Any] | None:
        """Makes calls until one gets a telling answer, and keeps it with a few of the refusals on the way."""
        for _ in range(TRIES):
            answer = self.caller.answer(asked := make())
            if "refused" in answer or "crashed" in answer:
                if "crashed" in answer or pick.chance(REFUSALS_KEPT):
                    self.keep(asked, answer)
            elif is_telling(answer):
                return self.keep(asked, answer)
        return None

    def typed(self, pick: Picker, asked: Call) -> Call:
        """The call with a list of dice that fits it. Now and then the list is too long or too short."""
        path, dice = self.caller.path, _LoadedDice(pick)
        fight = path.read_bytes() if path.exists() else None
        self.caller.answer(asked._replace(keywords=asked.keywords | {"dice": dice}))
        if fight:
            path.write_bytes(fight)
        typed = pick.choices([dice.typed, [*dice.typed, 1], dice.typed[:-1]], [18, 1, 1])[0]
        return asked._replace(keywords=asked.keywords | {"dice": ",".join(map(str, typed))}) if typed else asked


class _LoadedDice:
    """Dice that often show their ends, where criticals, jams and deaths are."""

    def __init__(self, pick: Picker) -> None:
        self.pick = pick
        self.typed: list[int | str] = []

    def throw(self, draw: Draw) -> Throw:
        end = draw.sides // 10 + 1
        least, most = self.pick.choices([(1, draw.sides), (1, end), (draw.sides - end + 1, draw.sides)], [6, 2, 1])[0]
        faces = tuple(self.pick.randint(least, most) for _ in range(draw.number))
        as_total = draw.total_will_do and self.pick.chance(0.15)
        self.typed += [f"={sum(faces)}"] if as_total else faces
        return Throw(() if as_total else faces, sum(faces), typed=True)
