"""A call is JSON that names a function of the library. This makes the call, and gives its answer as JSON.

It runs under the release and under this checkout, so it uses only names that were released.
"""

import base64
import json
import traceback
from pathlib import Path
from typing import Any, NamedTuple

import rangecard

REFUSALS = ("Malformed", "Ambiguous", "Forbidden", "OverLimit", "Unavailable")
EVERYBODY = "everybody"


class Call(NamedTuple):
    """`name` is a function such as `odds`, or a method of the fight in hand such as `fight.order`."""

    name: str
    arguments: list[Any]
    keywords: dict[str, Any]

    def __str__(self) -> str:
        given = [*map(_brief, self.arguments), *(f"{key}={_brief(value)}" for key, value in self.keywords.items())]
        return f"{self.name if '.' in self.name else f'rangecard.{self.name}'}({', '.join(given)})"


def call(name: str, /, *arguments: Any, **keywords: Any) -> Call:
    return Call(name, list(arguments), keywords)


def file(name: str, data: bytes) -> dict[str, str]:
    """An argument that is passed as a file with these contents."""
    return {"$file": name, "base64": base64.b64encode(data).decode()}


class Caller:
    """Makes one case's calls in turn, and keeps its fight in `folder`."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "case.fight"

    def answer(self, asked: Call) -> dict[str, Any]:
        arguments = [_passed("", value) for value in asked.arguments]
        keywords = {key: _passed(key, value) for key, value in asked.keywords.items()}
        try:
            answer = self._made(asked.name, arguments, keywords)
            if not isinstance(answer, dict):
                rangecard.to_text(answer, lang="ru")  # Wording is not compared, but it must not fail.
                answer = rangecard.to_json(answer)
            return json.loads(json.dumps(answer))
        except rangecard.RangecardError as error:
            kind = next((name for name in REFUSALS if isinstance(error, getattr(rangecard, name))), "RangecardError")
            return {"refused": kind, "field": error.field, "message": str(error)}
        except Exception:
            return {"crashed": traceback.format_exc(limit=-3)}

    def _made(self, name: str, arguments: list[Any], keywords: dict[str, Any]) -> Any:
        fight = rangecard.FightFile(self.path)
        match name:
            case "fight.new":
                return fight.new(self.path, *arguments, **keywords).status()
            case "fight.open":
                self.path.write_bytes(arguments[0].data)
                return fight.status()
            case "fight.from_export":
                export = arguments[0] if arguments else fight.export()
                self.path.unlink(missing_ok=True)
                return fight.from_export(self.path, export).status()
            case "fight.verify":
                return rangecard.verify(fight.export(**keywords) if keywords else self.path)
        owner, _, function = name.rpartition(".")
        return getattr(fight if owner else rangecard, function)(*arguments, **keywords)


def _passed(key: str, value: Any) -> Any:
    if isinstance(value, dict) and "$file" in value:
        return rangecard.UserFile(value["$file"], base64.b64decode(value["base64"]))
    if key in ("viewer", "shown_to"):
        return {None: rangecard.GAME_MASTER, EVERYBODY: rangecard.EVERYBODY}.get(value) or rangecard.Viewer(value)
    return value


def _brief(value: Any) -> str:
    if isinstance(value, dict) and "$file" in value:
        return repr(value["$file"])
    return "<an export>" if isinstance(value, dict) and "log" in value else repr(value)
