"""What a page asks about a card or advice. The API takes fields by their keys; a page offers them by their labels."""

from dataclasses import replace

from rangecard.core.forms import Field, Flag, Form
from rangecard.core.messages import Terms
from rangecard.core.readers import TEXT, Reader, choice, many
from rangecard.web import flag, say
from rangecard.web.api.options import AdviceOptions
from rangecard.web.inputs import Group, Input, groups_of

ROWS = flag("Rows", "What changes from row to row.")
COLUMNS = flag("Columns", "What changes from column to column.")
ROW_VALUES = flag("Values for the rows", "Such as 6..25, 0..18:2 or 10m,50m. A range or a choice needs none.")
COLUMN_VALUES = replace(ROW_VALUES, label=say.label("Values for the columns"))
SHOW = flag("In the cells", "With none ticked, the card chooses.")
FIGURES = say.terms(
    "figure", {"target": "To roll", "hit": "Chance to hit", "hits": "Hits", "damage": "Damage", "down": "Target is out"}
)


def card_inputs(shot: type[Form]) -> list[Group]:
    """static/calculator.js joins each choice and its values into a `sweep`."""
    fields = choice(_labels(shot))
    inputs = [
        _input("rows", fields, ROWS, "range"),
        _input("rows_values", TEXT, ROW_VALUES),
        _input("columns", fields, COLUMNS),
        _input("columns_values", TEXT, COLUMN_VALUES),
        _input("show", many(choice(FIGURES)), SHOW),
    ]
    return [Group(None, inputs)]


def advice_inputs(shot: type[Form]) -> list[Group]:
    def offering(each: Input) -> Input:
        return replace(each, suggestions=_labels(shot)) if each.field.name == "keep" else each

    return [replace(group, inputs=list(map(offering, group.inputs))) for group in groups_of(AdviceOptions)]


def _labels(form: type[Form]) -> Terms:
    return Terms({field.name: field.flag.label for field in form.fields()})


def _input(name: str, reader: Reader, offered: Flag, default: str | None = None) -> Input:
    return Input(Field(name, name, reader, offered, False, default), {})
