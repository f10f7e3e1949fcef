"""The API's routes. They are plain Starlette routes, since a worker reads the body; `description` describes them."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

import rangecard
from rangecard.api.phrases import known_language
from rangecard.api.shots import rules_file
from rangecard.core.errors import Malformed, Quoted, located
from rangecard.core.forms import UNKNOWN_KEY
from rangecard.core.spelling import name_among
from rangecard.render.to_json import json_value
from rangecard.systems.registry import all_systems
from rangecard.web.api.operations import Operation
from rangecard.web.api.responding import respond
from rangecard.web.bodies import json_bytes
from rangecard.web.context import workers_of
from rangecard.web.formats import MEDIA_TYPES
from rangecard.web.language import language_of

RULES_FORMATS = ("json", "toml")


def api_routes(operations: Mapping[str, Operation]) -> Iterator[Route]:
    yield Route("/api/health", _health)
    for path, operation in operations.items():
        yield Route(path, partial(_answer, operation), methods=["POST"])
    yield Route("/api/systems", _systems)
    yield Route("/api/rules/{system}", _rules)


async def _health(request: Request) -> Response:
    return _json({"version": rangecard.__version__})


async def _answer(operation: Operation, request: Request) -> Response:
    format, language = _asked_for(request, operation.formats)
    content = await workers_of(request).run(respond, operation.path, await request.body(), format, language)
    return Response(content, media_type=MEDIA_TYPES[format])


async def _systems(request: Request) -> Response:
    _, language = _asked_for(request, ["json"])
    systems = [
        {"name": name, "title": system.title, "rules": list(system.rulebook.files), "commands": list(system.commands)}
        for name, system in all_systems().items()
    ]
    return _json(json_value({"systems": systems}, language))


async def _rules(request: Request) -> Response:
    format, _ = _asked_for(request, RULES_FORMATS, "name")
    text = rules_file(request.path_params["system"], request.query_params.get("name"))
    return _json(json_value(tomllib.loads(text))) if format == "json" else PlainTextResponse(text)


def _asked_for(request: Request, formats: Sequence[str], *others: str) -> tuple[str, str]:
    """The format and the language. A shot's field that strayed into the address would otherwise be lost unseen."""
    query, keys = request.query_params, ("format", "lang", *others)
    for key in query.keys() - keys:
        raise Malformed(UNKNOWN_KEY(keys=keys), field=f"?{Quoted(key).text()}")
    with located(field="format"):
        format = name_among(query.get("format", "json"), formats)
    return format, known_language(query["lang"]) if "lang" in query else language_of(request)


def _json(data: object) -> Response:
    return Response(json_bytes(data), media_type="application/json")
