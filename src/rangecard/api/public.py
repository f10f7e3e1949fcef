"""The names that `import rangecard` offers. Each keeps working in every later release."""

from rangecard.api.answers import CommandAnswer, DiceOdds, DiceRoll, ShotOdds, ShotRoll
from rangecard.api.output import to_json, to_text
from rangecard.api.sheets import SheetAnswer, sheet
from rangecard.api.shots import command, dice_odds, dice_roll, odds, roll, rules_file, system_names
from rangecard.core.errors import Ambiguous, Forbidden, Malformed, OverLimit, RangecardError, Unavailable
from rangecard.core.files import UserFile

__all__ = [
    "Ambiguous",
    "CommandAnswer",
    "DiceOdds",
    "DiceRoll",
    "Forbidden",
    "Malformed",
    "OverLimit",
    "RangecardError",
    "SheetAnswer",
    "ShotOdds",
    "ShotRoll",
    "Unavailable",
    "UserFile",
    "command",
    "dice_odds",
    "dice_roll",
    "odds",
    "roll",
    "rules_file",
    "sheet",
    "system_names",
    "to_json",
    "to_text",
]
