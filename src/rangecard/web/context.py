"""What a route needs from its request: the server's settings and workers, and the caller's token."""

from starlette.requests import Request

from rangecard.web import say
from rangecard.web.settings import Settings
from rangecard.web.workers import Workers

GAME_MASTER_ONLY = say(
    "game_master_only", "This needs the game master's link, which was printed when the server started."
)


def settings_of(request: Request) -> Settings:
    settings: Settings = request.app.state.settings
    return settings


def workers_of(request: Request) -> Workers:
    workers: Workers = request.app.state.workers
    return workers


def token_of(request: Request) -> str | None:
    """The token in `Authorization: Bearer TOKEN`."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return (token.strip() or None) if scheme.lower() == "bearer" else None
