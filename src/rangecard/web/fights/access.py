"""Who is asking. Every route under /api/fights starts here, before it reads a body or touches a fight."""

from starlette.requests import Request

from rangecard.web.context import GAME_MASTER_ONLY, settings_of, token_of
from rangecard.web.fights.links import Links
from rangecard.web.fights.seat import NO_ENTRY, NOT_FOR_PLAYERS, Player
from rangecard.web.refusals import Denied


def admitted(request: Request, *, for_players: bool) -> Player | None:
    """The player, or `None` for the game master. A stranger is told the same whether or not the fight exists."""
    settings, token, name = settings_of(request), token_of(request), request.path_params.get("name")
    if settings.is_game_master(token):
        return None
    if name is None:
        raise Denied(GAME_MASTER_ONLY)
    link = Links(settings.data).opened_by(token, name) if token else None
    if link is None:
        raise Denied(NO_ENTRY)
    if not for_players:
        raise Denied(NOT_FOR_PLAYERS)
    return Player(link.fight_id, link.side)
