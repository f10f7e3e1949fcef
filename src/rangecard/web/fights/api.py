"""The routes under /api/fights. The server checks the caller and queues the work, and a worker opens the fight."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any
from urllib.parse import quote
from weakref import WeakValueDictionary

import segno
from fastapi import APIRouter, Depends
from fastapi.security import HTTPBearer
from starlette.requests import Request
from starlette.responses import Response

from rangecard.api.phrases import known_language
from rangecard.core.errors import Malformed, Quoted, located
from rangecard.core.forms import GIVEN_TWICE
from rangecard.core.spelling import name_among
from rangecard.web.api.responding import MEDIA_TYPES
from rangecard.web.bodies import json_bytes
from rangecard.web.context import settings_of, workers_of
from rangecard.web.fights import keys, replies
from rangecard.web.fights.access import admitted
from rangecard.web.fights.commands import COMMANDS, Command
from rangecard.web.fights.description import described
from rangecard.web.fights.folder import Folder
from rangecard.web.fights.links import Link, Links
from rangecard.web.fights.responding import Content, Job, fight_and_side, given_in, respond
from rangecard.web.language import language_of

_TOKEN = HTTPBearer(scheme_name="link", description="What follows the # in a link.", auto_error=False)
_LINK_FORMATS = ("json", "view")
_BRIEF_BYTES = 4_000
_BRIEF_SECONDS = 0.5

router = APIRouter(prefix="/api/fights", tags=["fights"], dependencies=[Depends(_TOKEN)])

_queues: WeakValueDictionary[tuple[Folder, str], asyncio.Lock] = WeakValueDictionary()
_revisions: dict[tuple[Folder, str], tuple[object, dict[str | None, Content]]] = {}
"""For each fight, its file's stamp, and what callers have been told while it has had that stamp."""


def _endpoint(command: Command) -> Callable[[Request], Awaitable[Response]]:
    async def answer(request: Request) -> Response:
        job = await _job(command, request)
        content = await (_polled if command is COMMANDS["revision"] else _queued)(request, job)
        attached = content.file_name and f"attachment; filename*=UTF-8''{quote(content.file_name)}"
        return Response(content.data, 200, {"content-disposition": attached} if attached else {}, content.media_type)

    return answer


async def _job(command: Command, request: Request) -> Job:
    player = admitted(request, for_players=command.for_players)
    query: dict[str, str] = {}
    for key, value in request.query_params.multi_items():
        if key in query:
            raise Malformed(GIVEN_TWICE, field=Quoted(key).text())
        query[key] = value
    format = _format(request, command.formats)
    query.pop("format", None)
    language = known_language(query.pop("lang")) if "lang" in query else language_of(request)
    body = await request.body() if command.body else b""
    return Job(command.id, _folder(request), request.path_params.get("name"), player, query, body, format, language)


async def _queued(request: Request, job: Job) -> Content:
    """Changes to a fight queue here. One that waited for the file inside a worker would keep it from everybody else.

    An order is stored in a moment. The queue does not wait for its odds, if those are slow.
    """
    command = COMMANDS[job.command]
    if job.name is None or not command.writes:
        return await workers_of(request).run(respond, job)
    is_brief = command.gives_odds and len(job.body) <= _BRIEF_BYTES
    async with _queues.setdefault((job.folder, job.name), asyncio.Lock()):
        running = asyncio.ensure_future(workers_of(request).run(respond, job))
        await asyncio.wait([running], timeout=_BRIEF_SECONDS if is_brief else None)
    return await running


async def _polled(request: Request, job: Job) -> Content:
    """Every open page asks each second, so a worker is troubled only when the file has changed."""
    key, caller = (job.folder, job.name or ""), job.player and job.player.fight_id
    stamp = job.folder.stamp(key[1])
    seen, told = _revisions.get(key, (None, {}))
    told = told if seen == stamp else {}
    if caller not in told or job.query:
        told[caller] = await workers_of(request).run(respond, job)
        _revisions[key] = stamp, told
    return told[caller]


async def _links(request: Request) -> Response:
    admitted(request, for_players=False)
    return await _all_links(request)


async def _add_link(request: Request) -> Response:
    admitted(request, for_players=False)
    settings, name, format = settings_of(request), request.path_params["name"], _format(request, _LINK_FORMATS)
    sent = keys.NewLink.read(given_in(await request.body()))
    fight_id, side = await workers_of(request).run(fight_and_side, _folder(request), name, sent.side)
    link, token = Links(settings.data).add(name, fight_id, side or sent.side, sent.label)
    address = settings.public_url or str(request.base_url).rstrip("/")
    url = f"{address}/fights/{quote(name)}#{token}"
    made = _shown(link) | {"token": token, "url": url}
    if format == "view":
        made["code"] = ["".join(map(str, row)) for row in segno.make(url, micro=False).matrix]
    return Response(json_bytes(made), media_type=MEDIA_TYPES[format])


async def _revoke_link(request: Request) -> Response:
    admitted(request, for_players=False)
    Links(settings_of(request).data).revoke(request.path_params["name"], request.path_params["id"])
    return await _all_links(request)


async def _all_links(request: Request) -> Response:
    name = request.path_params["name"]
    fight_id, _ = await workers_of(request).run(fight_and_side, _folder(request), name, None)
    return _json({"links": [_shown(link) for link in Links(settings_of(request).data).of(name, fight_id)]})


def _format(request: Request, formats: Sequence[str]) -> str:
    with located(field="format"):
        return name_among(request.query_params.get("format", "json"), formats)


def _shown(link: Link) -> dict[str, Any]:
    return link.model_dump(mode="json", include={"id", "side", "label", "made"})


def _folder(request: Request) -> Folder:
    return Folder(settings_of(request).data)


def _json(data: object) -> Response:
    return Response(json_bytes(data), media_type="application/json")


def _add(method: str, path: str, id: str, summary: str, endpoint: Callable[..., Any], **shapes: Any) -> None:
    about = described(path, **shapes)
    router.add_api_route(path, endpoint, methods=[method], operation_id=f"fight_{id}", summary=summary, **about)


for _command in COMMANDS.values():
    _shapes = {key: getattr(_command, key) for key in ("reply", "query", "body", "formats", "for_players")}
    _add(_command.method, _command.path, _command.id, _command.summary, _endpoint(_command), **_shapes)
_add("GET", "/{name}/links", "links", "List the players' links", _links, reply=replies.PlayerLinks)
_add(
    "POST",
    "/{name}/links",
    "add_link",
    "Make a link for a side",
    _add_link,
    reply=replies.MadeLink,
    body=keys.NewLink,
    formats=_LINK_FORMATS,
)
_add("DELETE", "/{name}/links/{id}", "revoke_link", "Revoke a link", _revoke_link, reply=replies.PlayerLinks)
