"""Every HTTP route and page, and the keys that each route takes and answers with."""

from rangecard.web.app import create_app
from tests.released_names.schemas import schema_paths


def names():
    app = create_app()
    yield from _addresses(app.routes)
    description = app.openapi()
    for path, operations in description["paths"].items():
        for method, operation in operations.items():
            route = f"{method.upper()} {path}"
            yield route
            for parameter in operation.get("parameters", ()):
                yield f"{route} {parameter['in']} {parameter['name']}"
            answers = [reply for status, reply in operation["responses"].items() if status.startswith("2")]
            for verb, bodies in {"takes": [operation.get("requestBody", {})], "gives": answers}.items():
                for content in (content for body in bodies for content in body.get("content", {}).values()):
                    yield from (f"{route} {verb} {key}" for key in schema_paths(content.get("schema"), description))


def _addresses(routes):
    for route in routes:
        if included := getattr(route, "original_router", None):
            yield from _addresses(included.routes)
        elif "GET" in (getattr(route, "methods", None) or ()) and not route.path.startswith("/{"):
            yield f"GET {route.path}"
