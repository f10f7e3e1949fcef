"""One shot, put together from flags, sheets and rules. A flag overrides a file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rangecard.api.phrases import say
from rangecard.api.shapes import Names
from rangecard.core.errors import Malformed, located
from rangecard.core.files import FileSource
from rangecard.core.forms import key_of, supplied
from rangecard.core.messages import Message, Phrase
from rangecard.core.readers import listed
from rangecard.systems.attack import Attack, Shot
from rangecard.systems.registry import System, find_system
from rangecard.systems.rulebook import Ruleset, RulesSource
from rangecard.systems.units import Sheet

NEEDS_SHEET = say("needs_sheet", "This chooses from a character or army file. Give that file with {flag}.")
TITLE = say("shot_title", "{system}: {who}")
WITH_WEAPON = say("with_weapon", "{shooter}, {weapon}")
AT_TARGET = say("at_target", "{shooter} → {target}")


@dataclass(frozen=True)
class Sheets:
    """The files that stand in for the shooter's and the target's figures, and what to choose from them."""

    sheet: FileSource | Sheet | None = None
    unit: str | None = None
    weapon: str | Sequence[str] | None = None
    target_sheet: FileSource | Sheet | None = None
    target_unit: str | None = None

    @property
    def weapons(self) -> tuple[str, ...]:
        return (self.weapon,) if isinstance(self.weapon, str) else tuple(self.weapon or ())


@dataclass(frozen=True, eq=False, repr=False)
class Setup:
    system: System
    ruleset: Ruleset
    shot: Shot
    remarks: tuple[Message, ...] = ()
    names: Names = field(default_factory=Names)

    def attack(self) -> Attack:
        return self.system.attack(self.shot, self.ruleset.values)

    @property
    def title(self) -> Message | Phrase:
        who: object = self.names.get("shooter", "")
        if "weapon" in self.names:
            who = WITH_WEAPON(shooter=who, weapon=self.names["weapon"])
        if "defender" in self.names:
            who = AT_TARGET(shooter=who, target=self.names["defender"])
        return TITLE(system=self.system.title, who=who) if who else self.system.title


def split_sheets(values: Mapping[str, Any]) -> tuple[Sheets, dict[str, Any]]:
    """Parts the keywords that choose from files from the shot's own fields. `None` is the same as not given."""
    fields = {key_of(key): value for key, value in supplied(values).items()}
    return Sheets(**{key: fields.pop(key) for key in Sheets.__dataclass_fields__ if key in fields}), fields


def set_up(system: str | System, values: Mapping[str, Any], rules: RulesSource = None) -> Setup:
    """`values` are the shot's fields, and those of `Sheets`."""
    game = find_system(system) if isinstance(system, str) else system
    ruleset = game.rulebook.load(rules)
    sheets, given = split_sheets(values)
    filled, remarks, names = filled_in(game, sheets, given, ruleset)
    merged = filled | given
    for name in filled.keys() & given.keys() & set(game.shot.cumulative):
        merged[name] = [*filled[name], *listed(given[name])]
    return Setup(game, ruleset, game.shot.read(merged), remarks, names)


def filled_in(
    system: System, sheets: Sheets, given: Mapping[str, Any], ruleset: Ruleset
) -> tuple[dict[str, Any], tuple[Message, ...], Names]:
    """The fields that the sheets give, what to know about them, and the names of what was chosen."""
    if sheets.sheet is None and (sheets.unit or sheets.weapons):
        raise Malformed(NEEDS_SHEET(flag="--sheet"), field="unit" if sheets.unit else "weapon")
    if sheets.target_sheet is None and sheets.target_unit and sheets.sheet is None:
        raise Malformed(NEEDS_SHEET(flag="--target-sheet"), field="target_unit")
    if sheets.sheet is None and sheets.target_sheet is None:
        return {}, (), {}

    values: dict[str, Any] = {}
    remarks: tuple[Message, ...] = ()
    names = Names()
    sheet = None
    if sheets.sheet is not None:
        sheet = sheet_from(sheets.sheet, system, ruleset)
        with located(field="unit"):
            unit = sheet.unit(sheets.unit, sheets.weapons)
        values, remarks, weapon = system.units.shooter(unit, sheets.weapons, given, ruleset.values)
        names = Names(shooter=unit.name, weapon=weapon) if weapon else Names(shooter=unit.name)
    if sheets.target_sheet is not None:
        sheet = sheet_from(sheets.target_sheet, system, ruleset)
    if sheet is not None and (sheets.target_sheet is not None or sheets.target_unit):
        with located(field="target_unit"):
            unit = sheet.unit(sheets.target_unit)
        target = system.units.target(unit, given, ruleset.values)
        values, remarks, names = values | target.values, remarks + target.remarks, names | {"defender": unit.name}
    return values, remarks, names


def sheet_from(source: FileSource | Sheet, system: System, ruleset: Ruleset) -> Sheet:
    if isinstance(source, Sheet):
        return source
    from rangecard.systems.sheets import read_sheet

    return read_sheet(source, system, ruleset).sheet
