"""Every route that opens a fight or the folder: what it takes, who may use it, and what it answers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rangecard.core.forms import Form
from rangecard.web.api.replies import Reply
from rangecard.web.fights import keys, playing, replies, rosters, starting

FORMATS = ("json", "text", "bbcode", "markdown", "view")
SQLITE = "application/vnd.sqlite3"
_DATA = ("json",)


@dataclass(frozen=True)
class Command:
    path: str
    """Under /api/fights. With `{name}` in it, `run` takes a `Seat`, and otherwise the `Folder`."""
    summary: str
    run: Callable[..., Any]
    reply: type[Reply] | None
    """`None` for the fight's own file."""
    query: type[Form] = keys.Split
    body: type[Form] | None = None
    for_players: bool = False
    formats: tuple[str, ...] = FORMATS
    writes: bool = False
    gives_odds: bool = False
    """Whether it goes on working after its change is stored."""

    @property
    def id(self) -> str:
        return self.run.__name__

    @property
    def method(self) -> str:
        return "POST" if self.body else "GET"


def _read(path: str, summary: str, run: Callable[..., Any], reply: type[Reply] | None, **more: Any) -> Command:
    return Command(path, summary, run, reply, **{"query": keys.Nothing, "formats": _DATA, **more})


def _change(verb: str, summary: str, run: Callable[..., Any], body: type[Form], **more: Any) -> Command:
    return Command(f"/{{name}}/{verb}", summary, run, replies.FightStatus, body=body, writes=True, **more)


def _order(verb: str, summary: str, run: Callable[..., Any], body: type[Form], reply: type[Reply]) -> Command:
    return Command(f"/{{name}}/{verb}", summary, run, reply, body=body, for_players=True, writes=True, gives_odds=True)


def _turn(verb: str, summary: str, run: Callable[..., Any], body: type[Form], **more: Any) -> Command:
    return Command(f"/{{name}}/{verb}", summary, run, replies.FightReport, keys.Readers, body, writes=True, **more)


_ALL = (
    _read("", "List the fights in the data folder", starting.listing, replies.Fights),
    Command("", "Start a fight", starting.new, replies.StartedFight, body=keys.NewFight),
    _read(
        "/rosters/read", "Read files into a roster's units", rosters.read, replies.RosterRead, body=keys.RosterToRead
    ),
    Command("/{name}", "How a fight stands", playing.status, replies.FightStatus, keys.Readers, for_players=True),
    _read("/{name}/revision", "Whether anything has changed", playing.revision, replies.Revision, for_players=True),
    Command(
        "/{name}/report", "A round's report", playing.report, replies.FightReport, keys.WhichReport, for_players=True
    ),
    Command(
        "/{name}/unit", "One of your units in full", playing.unit, replies.UnitFigures, keys.WhichUnit, for_players=True
    ),
    Command(
        "/{name}/odds",
        "An order's odds, without giving it",
        playing.odds,
        replies.OrderRead,
        body=keys.Ordering,
        for_players=True,
    ),
    _order("order", "Give an order, or a standing defence", playing.order, keys.OrderingOrStanding, replies.OrderRead),
    _order("orders", "Give orders as players post them", playing.post_orders, keys.Posting, replies.LinesRead),
    _turn("resolve", "Play the round, or the next side's turn", playing.resolve, keys.Resolving),
    _turn("act", "Play one unit's turn at once", playing.act, keys.Acting, for_players=True),
    _turn("defend", "Answer the attack that a turn is waiting on", playing.defend, keys.Defending, for_players=True),
    _change("adjust", "Change any figure of a unit or the scene", playing.adjust, keys.Adjusting),
    _change("join", "Bring more units into the fight", playing.join, keys.Joining),
    _change("leave", "Take a unit out of the fight", playing.leave, keys.Leaving),
    _change("word", "Add a word to the open round's dice key", playing.add_word, keys.Word, for_players=True),
    _change("undo", "Step back one command", playing.undo, keys.Undoing),
    _read(
        "/{name}/export",
        "The whole fight as JSON. A player gets the players' export",
        playing.export,
        replies.FightExport,
        query=keys.WhichExport,
        for_players=True,
    ),
    _read("/{name}/file", "A copy of the fight's file", playing.fight_file, None),
)

COMMANDS = {command.id: command for command in _ALL}
