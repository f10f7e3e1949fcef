"""The shapes of the answers, for the OpenAPI description. A system may add keys of its own to each."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field


class Reply(BaseModel):
    """The JSON that the same command prints with --json."""

    model_config = ConfigDict(extra="allow", defer_build=True)


class Exact(Reply):
    """A probability or a mean."""

    value: float
    exact: str = Field(examples=["3/8"])


class Amount(Reply):
    mean: Exact
    distribution: dict[str, float] = Field(description="The chance of each outcome.")


class Modifier(Reply):
    """A line of the sum. It has a value to add, or a factor."""

    id: str
    label: str
    value: float = 0
    factor: float = 1


class Thrown(Reply):
    purpose: str
    path: str
    label: str
    dice: str
    faces: list[int] = Field(description="Empty if a player gave only the total.")
    total: int
    typed: bool


class HouseRules(Reply):
    name: str
    settings: list[str]
    changed_answer: bool


class UnderRules(Reply):
    system: str
    rules: str
    house_rules: HouseRules | None
    remarks: list[str]


class Aimed(UnderRules):
    shot: dict[str, Any] = Field(description="The shot as it was read, with what sheets gave it.")
    target: int = Field(description="The number to roll against.")
    modifiers: list[Modifier]
    to_roll: str
    bcdice: str | None
    bcdice_omits: list[str]
    readings: dict[str, Any]


class ShotOdds(Aimed):
    forbidden: str | None = Field(description="Why the rules allow no shot, if they do not.")
    chance: dict[str, Exact] = Field(description="By id: hit, lands, and the system's own.")
    hits: Amount
    damage: Amount | None = None


class ShotRoll(Aimed):
    dice: list[Thrown]
    steps: list[str]
    result: dict[str, Any] = Field(description="By id: hits, damage, and the system's own.")


class CardRow(Reply):
    label: str
    cells: list[dict[str, Any] | None] = Field(description="One for each column, with the keys of the odds.")


class Card(UnderRules):
    sweeps: list[dict[str, Any]]
    figures: list[dict[str, Any]]
    columns: list[dict[str, Any]]
    rows: list[CardRow]


class Option(Reply):
    rank: int
    label: str
    choices: dict[str, Any] = Field(description="The keys that give this option in a request for odds.")
    turns: float
    ammunition: int


class Advice(UnderRules):
    goal: str
    per: str
    options: list[Option]


class Dice(Reply):
    """The odds have `mean` and `distribution`. A roll has `dice` and `result`."""

    expression: str
    mean: Exact | None = None
    distribution: dict[str, float] = {}
    dice: list[Thrown] = []
    result: dict[str, Any] = {}


class Named(Reply):
    name: str


class Unit(Named):
    weapons: list[Named]


class Notice(Reply):
    id: str
    message: str
    line: int | None


class Sheet(Reply):
    system: str
    units: list[Unit]
    warnings: list[Notice]


class SheetFigures(Reply):
    values: dict[str, Any] = Field(description="The shot's fields that the sheets give.")
    names: dict[str, str]
    remarks: list[str]


class GameSystem(Reply):
    name: str
    title: str
    rules: list[str] = Field(description="The names of its built-in sets, the standard one first.")
    commands: list[str]


class Systems(Reply):
    systems: list[GameSystem]


class Health(Reply):
    version: str
