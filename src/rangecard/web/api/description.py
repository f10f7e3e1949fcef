"""The OpenAPI description of the routes, made from the same forms that read their requests."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import BaseModel

from rangecard.core.forms import Form
from rangecard.core.messages import LANGUAGES
from rangecard.systems.registry import all_systems
from rangecard.web.api import options, replies, views
from rangecard.web.api.operations import Operation
from rangecard.web.api.routes import RULES_FORMATS
from rangecard.web.formats import MEDIA_TYPES
from rangecard.web.refusals import Refusal

ABOUT = "A request's keys are the command line's flags, and its answer is the JSON that the command line prints."

Schema = dict[str, Any]


def describe(description: Schema, operations: Mapping[str, Operation]) -> Schema:
    """`description` with these operations added to those that FastAPI has described itself."""
    describer = _Describer()
    paths = {
        "/api/health": {"get": describer.route("health", "Whether the server is up", replies.Health, ())},
        "/api/systems": {"get": describer.route("systems", "The rule systems", replies.Systems, ["json"])},
        "/api/rules/{system}": {"get": describer.rules()},
        **{path: {"post": describer.operation(operation)} for path, operation in operations.items()},
    }
    components = description.get("components", {})
    return description | {
        "paths": paths | description.get("paths", {}),
        "components": components | {"schemas": components.get("schemas", {}) | describer.schemas},
    }


class _Describer:
    def __init__(self) -> None:
        self.schemas: Schema = {}

    def route(self, id: str, summary: str, reply: type[BaseModel], formats: Sequence[str]) -> Schema:
        view = views.SheetView if reply is replies.Sheet else views.View
        shapes = {"json": reply, "view": view}
        content = {
            MEDIA_TYPES[format]: {"schema": self._reference(shapes[format]) if format in shapes else {"type": "string"}}
            for format in formats or ["json"]
        }
        refused = {"application/json": {"schema": self._reference(Refusal)}}
        parameters = [
            _parameter("format", "How to write the answer.", enum=list(formats), default="json"),
            _parameter("lang", "The language. Accept-Language, if it is not given.", enum=list(LANGUAGES)),
        ]
        return {
            "operationId": id,
            "summary": summary,
            "parameters": parameters if formats else [],
            "responses": {
                "200": {"description": "The answer. A miss is an answer.", "content": content},
                "4XX": {"description": "The request cannot be answered.", "content": refused},
            },
        }

    def rules(self) -> Schema:
        route = self.route("rules", "A system's rules file, ready to edit", replies.Reply, RULES_FORMATS)
        route["parameters"] += [
            _parameter("system", "The system.", enum=list(all_systems())) | {"in": "path", "required": True},
            _parameter("name", "A built-in set other than the standard one."),
        ]
        return route

    def operation(self, operation: Operation) -> Schema:
        id = operation.path.removeprefix("/api/").replace("/", "_").replace("-", "_")
        body: Schema = {"schema": self._body(operation)}
        if example := (operation.form or operation.options[0]).example:
            body["example"] = dict(example)
        return self.route(id, operation.summary, operation.reply, operation.formats) | {
            "tags": [operation.system.name] if operation.system else [],
            "requestBody": {"required": True, "content": {"application/json": body}},
        }

    def _body(self, operation: Operation) -> Schema:
        forms: list[type[Form]] = [*([operation.form] if operation.form else []), *operation.options]
        parts = [self._schema(form) for form in forms]
        body: Schema = {
            "type": "object",
            "properties": {key: shape for part in parts for key, shape in part["properties"].items()},
            "additionalProperties": False,
        }
        if required := [key for part in parts for key in part.get("required", ())]:
            if options.WithSheets in forms:  # Either sheet may supply what is required.
                body["anyOf"] = [{"required": keys} for keys in (required, ["sheet"], ["target_sheet"])]
            else:
                body["required"] = required
        return body

    def _reference(self, model: type[BaseModel]) -> Schema:
        if model.__name__ not in self.schemas:
            self.schemas[model.__name__] = self._schema(model)
        return {"$ref": f"#/components/schemas/{model.__name__}"}

    def _schema(self, model: type[BaseModel]) -> Schema:
        schema = model.model_json_schema(ref_template="#/components/schemas/{model}")
        self.schemas |= schema.pop("$defs", {})
        if issubclass(model, Form):
            # Pydantic would give a default as the value that was read, and not as a request writes it.
            for field in model.fields():
                if field.default is not None:
                    schema["properties"][field.name]["default"] = field.reader.write(field.default)
        return schema


def _parameter(name: str, description: str, **schema: Any) -> Schema:
    return {"name": name, "in": "query", "description": description, "schema": {"type": "string", **schema}}
