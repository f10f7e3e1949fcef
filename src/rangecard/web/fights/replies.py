"""The shapes of the answers, for the OpenAPI description. A system adds keys of its own to a unit."""

from datetime import datetime
from typing import Any, Literal

from pydantic import Field

from rangecard.web.api.replies import Reply


class ListedFight(Reply):
    """A file that cannot be read has only `name` and `error`."""

    name: str
    system: str | None = None
    title: str | None = None
    round: int | None = None
    over: bool | None = None
    sides: list[str] | None = None
    error: str | None = None


class Fights(Reply):
    fights: list[ListedFight]


class UnitInFight(Reply):
    id: int
    name: str
    side: str
    out: str | None = Field(description="Why it is out of the fight.")
    position: list[float] | None
    secret: list[str] = Field(description="Which of its figures the other sides are not shown.")
    has_order: bool = Field(description="Whether it has a new order, and not merely a standing one.")
    order: dict[str, Any] | None = Field(None, description="Only for those who command it.")


class DefenceAsked(Reply):
    shooter: str
    defender: str
    answers: list[str]


class Standing(Reply):
    system: str
    round: int
    units: list[UnitInFight]
    next: list[str] = Field(description="The units that share the next turn.")
    asked: DefenceAsked | None = Field(description="The attack that waits for a defender's answer.")
    over: bool
    winner: str | None
    commitment: str = Field(description="What fixes the dice of the round that is open.")
    parts: list[str] = Field([], description="With `split`, the text in parts that each fit a message.")


class FightStatus(Standing):
    id: str
    revision: int
    pace: Literal["together", "by_side", "by_unit"]
    scene: dict[str, Any]
    awaiting_orders: list[str]


class StartedFight(FightStatus):
    name: str


class FightReport(Standing):
    complete: bool = Field(description="Whether the round has ended.")
    events: list[dict[str, Any]]
    secret: dict[str, str] | None = Field(description="Once the round has ended, what its dice can be checked with.")
    templates: list[str] = Field(description="A line for each unit, which its player can change and post.")


class Revision(Reply):
    revision: int = Field(description="It rises with every command, from the page or the command line.")


class UnitFigures(Reply):
    name: str
    profile: dict[str, Any] = Field(description="The unit as a roster holds it.")
    state: dict[str, Any]


class ForeseenShot(Reply):
    at: str
    range: str
    supposing: list[str] = Field(description="What the target is supposed to declare, where that is not yet known.")
    odds: dict[str, Any] | None = Field(description="As /api/odds gives them. Null if they would give secrets away.")


class OrderRead(Reply):
    round: int
    unit: str
    read_as: str
    order: dict[str, Any] | None
    defence: str | None
    shots: list[ForeseenShot]


class LineRead(Reply):
    """A line that was stored also has the keys of an order's answer."""

    line: int
    text: str
    error: str | None = None


class LinesRead(Reply):
    lines: list[LineRead]
    unread: list[int]


class RosterUnit(Reply):
    values: dict[str, Any] = Field(description="The unit written out, for a roster's `unit` list.")
    summary: list[str]


class RosterRead(Reply):
    system: str
    settings: dict[str, Any] | None = Field(description="A roster's other keys. Null for character and army files.")
    units: list[RosterUnit]
    armoury: list[dict[str, Any]] = Field(description="Weapons in the files that belong to no unit.")
    warnings: list[str]


class FightExport(Reply):
    format: str
    version: int
    log: list[dict[str, Any]]


class PlayerLink(Reply):
    id: str = Field(description="What it is revoked by.")
    side: str
    label: str | None
    made: datetime


class PlayerLinks(Reply):
    links: list[PlayerLink]


class MadeLink(PlayerLink):
    token: str = Field(description="For the Authorization header. It is not kept, and cannot be had again.")
    url: str = Field(description="The player's page.")


class FightView(Reply):
    """What the page draws. It may change between versions."""

    html: str | None = None
