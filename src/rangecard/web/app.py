"""Puts the server together."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from pydantic import TypeAdapter
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

import rangecard
from rangecard.web.api.description import ABOUT, describe
from rangecard.web.api.operations import all_operations
from rangecard.web.api.responding import prepare
from rangecard.web.api.routes import api_routes
from rangecard.web.calculators import page_routes
from rangecard.web.errors import answer_errors
from rangecard.web.fights import routes as fights
from rangecard.web.fights.api import FightView, fight_routes
from rangecard.web.guards import Guards
from rangecard.web.routing import TypedRoute
from rangecard.web.settings import Settings
from rangecard.web.workers import Workers

_HERE = Path(__file__).parent


class _App(FastAPI):
    _description: dict[str, Any] | None = None

    def build_middleware_stack(self) -> ASGIApp:
        """The guards go outside everything, so that even the answer to a fault has their headers."""
        return Guards(super().build_middleware_stack(), self.state.settings)

    def openapi(self) -> dict[str, Any]:
        if self._description is None:
            routes = [route for route in self.routes if isinstance(route, TypedRoute)]
            declared = [route.declared() for route in routes]
            whole = get_openapi(title=self.title, version=self.version, description=self.description, routes=declared)
            whole["components"]["schemas"]["FightView"] = TypeAdapter(FightView).json_schema()
            self._description = describe(whole, self.state.operations)
        return self._description


def create_app(settings: Settings | None = None) -> FastAPI:
    """The server, for the systems that are registered by now."""
    # Windows takes these from its registry, where a script is often plain text, which a browser then refuses to run.
    for suffix, kind in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
        mimetypes.add_type(kind, suffix)
    app = _App(
        title="rangecard",
        description=ABOUT,
        version=rangecard.__version__,
        openapi_url="/api/openapi.json",
        docs_url=None,  # Both of FastAPI's viewers load their scripts from the internet.
        redoc_url=None,
        redirect_slashes=False,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        lifespan=_with_workers,
    )
    app.state.settings = settings or Settings()
    app.state.workers = Workers(prepare)
    answer_errors(app)
    operations = all_operations()
    app.state.operations = operations
    app.router.routes += api_routes(operations)
    _include_fights(app)
    app.router.routes += page_routes()
    app.mount("/static", StaticFiles(directory=_HERE / "static"))
    return app


def _include_fights(app: FastAPI) -> None:
    app.router.routes += fight_routes()
    app.include_router(fights.router)
    app.mount("/static/fights", StaticFiles(directory=_HERE / "fights" / "static"))


@asynccontextmanager
async def _with_workers(app: FastAPI) -> AsyncIterator[None]:
    app.state.workers.start()
    try:
        yield
    finally:
        app.state.workers.stop()
