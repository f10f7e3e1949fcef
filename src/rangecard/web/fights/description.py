"""The OpenAPI description of a fight route, made from the same forms that read its request."""

from collections.abc import Sequence
from typing import Any

from starlette.responses import JSONResponse, Response

from rangecard.core.forms import Form
from rangecard.core.messages import LANGUAGES
from rangecard.web.api.replies import Reply
from rangecard.web.api.responding import MEDIA_TYPES
from rangecard.web.fights.commands import SQLITE
from rangecard.web.fights.replies import FightView
from rangecard.web.refusals import Refusal

_FOR_PLAYERS = "Takes the game master's token or a player's. A player commands and sees only what their side may."
_FOR_GAME_MASTER = "Takes the game master's token."
_IN_PATH = {"name": "The fight's name: its file's, without .fight.", "id": "The link's id."}


def described(
    path: str,
    reply: type[Reply] | None,
    query: type[Form] | None = None,
    body: type[Form] | None = None,
    formats: Sequence[str] = ("json",),
    for_players: bool = False,
) -> dict[str, Any]:
    """Keywords for FastAPI's `add_api_route`."""
    others = {MEDIA_TYPES[format]: _shape(format) for format in formats if format != "json"}
    answer: dict[str, Any] = {"model": reply, "content": others} if reply else {"content": {SQLITE: {}}}
    extra: dict[str, Any] = {"parameters": _parameters(path, query, formats)}
    if body:
        sent = {"schema": _schema(body), **({"example": dict(body.example)} if body.example else {})}
        extra["requestBody"] = {"required": True, "content": {MEDIA_TYPES["json"]: sent}}
    return {
        "description": _FOR_PLAYERS if for_players else _FOR_GAME_MASTER,
        "responses": {
            200: {"description": "The answer.", **answer},
            "4XX": {"description": "The request cannot be answered.", "model": Refusal},
            503: {"description": "The fight's file cannot be used just now.", "model": Refusal},
        },
        "response_class": JSONResponse if reply else Response,
        "openapi_extra": extra,
    }


def _shape(format: str) -> dict[str, Any]:
    return {"schema": FightView.model_json_schema() if format == "view" else {"type": "string"}}


def _parameters(path: str, query: type[Form] | None, formats: Sequence[str]) -> list[dict[str, Any]]:
    own = _schema(query) if query else {"properties": {}}
    shapes = {
        **own["properties"],
        "format": {"type": "string", "enum": list(formats), "description": "How to write the answer."},
        "lang": {"type": "string", "enum": list(LANGUAGES), "description": "Accept-Language, if it is not given."},
    }
    in_path = [
        {"name": key, "in": "path", "required": True, "description": about, "schema": {"type": "string"}}
        for key, about in _IN_PATH.items()
        if f"{{{key}}}" in path
    ]
    required = own.get("required", ())
    return in_path + [
        {"name": key, "in": "query", "required": key in required, "description": shape["description"], "schema": shape}
        for key, shape in shapes.items()
    ]


def _schema(form: type[Form]) -> dict[str, Any]:
    """A key that is not wanted is left out, so the description offers no null."""
    schema = form.model_json_schema()
    for shape in schema["properties"].values():
        shape.pop("default", None)
        if len(kinds := [kind for kind in shape.get("anyOf", ()) if kind != {"type": "null"}]) == 1:
            del shape["anyOf"]
            shape |= kinds[0] | shape
    return schema
