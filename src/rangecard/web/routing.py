"""An API route, with the types from which FastAPI writes its description.

FastAPI does not serve these routes itself. It would read each body in the server, before the caller is checked and
with no limit on the time that it takes, and it would build every system's models at start-up.
"""

from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from inspect import Parameter, Signature
from operator import or_
from typing import Annotated, Any, Literal

from fastapi import FastAPI, Query, params
from fastapi.openapi.constants import REF_TEMPLATE
from fastapi.openapi.utils import get_openapi
from fastapi.routing import APIRoute
from pydantic import BaseModel, Field, TypeAdapter, create_model
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Match, Route
from starlette.types import Scope

from rangecard.api.phrases import known_language
from rangecard.core.errors import located
from rangecard.core.forms import Form
from rangecard.core.messages import LANGUAGES
from rangecard.core.spelling import name_among
from rangecard.web.formats import MEDIA_TYPES, SQLITE
from rangecard.web.language import language_of
from rangecard.web.refusals import Refusal

_REFUSALS: dict[int | str, dict[str, Any]] = {
    "4XX": {"description": "The request cannot be answered.", "model": Refusal},
    503: {"description": "A file cannot be used just now.", "model": Refusal},
}


@dataclass(frozen=True)
class Types:
    gives: Any
    """The type of the JSON answer, or `None` for a fight's file."""
    formats: Sequence[str] = ("json",)
    view: Any = None
    """The type of the answer in the format `view`."""
    query: type[Form] = Form
    body: type[Form] | None = None
    path: Mapping[str, Any] = field(default_factory=dict)


class TypedRoute(Route):
    def __init__(
        self,
        method: str,
        path: str,
        handler: Callable[[Request], Awaitable[Response]],
        types: Callable[[], Types],
        *,
        id: str,
        summary: str,
        description: str | None = None,
        tag: str | None = None,
        security: Sequence[params.Depends] = (),
    ) -> None:
        """`types` is called only if the description is asked for."""
        super().__init__(path, handler, methods=[method], name=id)
        self.method, self.types = method, types
        self.summary, self.description, self.tag, self.security = summary, description, tag, security

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        """Every request is tried against dozens of routes, and most can be ruled out without their pattern."""
        if self.param_convertors or scope["path"].endswith(self.path):
            return super().matches(scope)
        return Match.NONE, {}

    def declared(self, types: Types) -> APIRoute:
        """The same route as FastAPI would have it."""

        def endpoint() -> None: ...

        endpoint.__signature__ = Signature(list(self._parameters(types)))  # type: ignore[attr-defined]
        view = types.view and {"$ref": REF_TEMPLATE.format(model=types.view.__name__)}
        others = {
            MEDIA_TYPES[format]: {"schema": view if format == "view" else {"type": "string"}}
            for format in types.formats
            if format != "json"
        }
        example = types.body and dict(types.body.example)
        return APIRoute(
            self.path,
            endpoint,
            methods=[self.method],
            operation_id=self.name,
            summary=self.summary,
            description=self.description,
            tags=[self.tag] if self.tag else [],
            dependencies=self.security,
            response_model=types.gives,
            response_class=JSONResponse if types.gives else Response,
            response_description="The answer.",
            responses={200: {"content": others if types.gives else {SQLITE: {}}}, **_REFUSALS},
            openapi_extra={"requestBody": {"content": {MEDIA_TYPES["json"]: {"example": example}}}} if example else {},
        )

    def _parameters(self, types: Types) -> Iterator[Parameter]:
        annotations = {name: types.path[name] for name in self.param_convertors}
        if types.formats:
            annotations["query"] = Annotated[_with_format(types.query, types.formats), Query()]
        if types.body:
            annotations["body"] = _built(types.body)
        return (Parameter(name, Parameter.KEYWORD_ONLY, annotation=each) for name, each in annotations.items())


def description_of(app: FastAPI) -> dict[str, Any]:
    typed = [(route, route.types()) for route in app.routes if isinstance(route, TypedRoute)]
    routes = [route.declared(types) for route, types in typed]
    description = get_openapi(title=app.title, version=app.version, description=app.description, routes=routes)
    # FastAPI knows one type of answer for each route, so the views' are added.
    views = TypeAdapter[Any](reduce(or_, (types.view for _, types in typed if types.view)))
    description["components"]["schemas"] |= views.json_schema(ref_template=REF_TEMPLATE)["$defs"]
    return description


def format_and_language(request: Request, formats: Sequence[str]) -> tuple[str, str]:
    query = request.query_params
    if (format := query.get("format", "json")) not in formats:
        with located(field="format"):
            format = name_among(format, formats)
    return format, known_language(query["lang"]) if "lang" in query else language_of(request)


def choice_of(values: Iterable[str]) -> Any:
    """The type of one of these."""
    return Literal[*values]


def _built(form: type[Form], **fields: Any) -> type[BaseModel]:
    """FastAPI sets off warnings in a model whose building is put off, as a form's is."""
    return create_model(form.__name__, __base__=form, __cls_kwargs__={"defer_build": False}, **fields)


def _with_format(query: type[Form], formats: Sequence[str]) -> type[BaseModel]:
    return _built(
        query,
        format=(choice_of(formats), Field("json", description="How to write the answer.")),
        lang=(choice_of(LANGUAGES), Field(None, description="The language. Accept-Language, if it is not given.")),
    )
