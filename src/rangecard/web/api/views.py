"""An answer in every form that a page needs at once: a roll cannot be asked for again in another format."""

from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel, Field

from rangecard.api.advice import FLAGS, IN_PLACE_OF, AdviceAnswer
from rangecard.api.answers import ShotOdds, ShotRoll
from rangecard.api.cards import CardAnswer
from rangecard.api.exports import to_csv
from rangecard.api.sheets import WARNINGS, SheetAnswer
from rangecard.core.document import Answer, Block, Cell, Figures, Heading, Items, Paragraph, Table, Verbatim
from rangecard.core.errors import RangecardError
from rangecard.core.messages import Message
from rangecard.core.spelling import pick
from rangecard.render.layout import safe_text
from rangecard.render.markup import MARKUPS, marked_up
from rangecard.render.to_html import html_of
from rangecard.render.to_toml import toml_text
from rangecard.web import say

OPTION = say("ranked_option", "{rank}. {choices}")

_MOST_OPTIONS = 200


class KeyFigure(BaseModel):
    label: str
    value: str


class WeaponView(BaseModel):
    weapon: str | None = Field(description="What chooses it in a request. Null stands for all of them together.")
    name: str | None


class UnitView(BaseModel):
    name: str
    html: str
    roster: str = Field(description="The unit alone, as a small file to send as a sheet.")
    weapons: list[WeaponView]


class SheetView(BaseModel):
    system: str
    title: str
    html: str = Field(description="What was assumed, or not understood.")
    units: list[UnitView]
    rest: str = Field(description="What the file holds besides units, as HTML.")
    armoury: list[WeaponView] = Field(description="Weapons in the file that any unit can be given.")


class OptionView(BaseModel):
    name: str
    changes: dict[str, Any] = Field(description="The keys to change to take this option. Null takes a key away.")


class View(BaseModel):
    html: str
    copies: dict[str, str] = Field(description="As text, bbcode and markdown; also bcdice and csv where they apply.")
    headline: str | None
    figures: list[KeyFigure] = Field(description="The few that matter most.")
    shot: dict[str, Any] | None = Field(description="The shot as it was read, with what sheets gave it.")
    options: list[OptionView] = Field(description="The best options of advice.")


def view_of(answer: Answer, language: str) -> View | SheetView:
    if isinstance(answer, SheetAnswer):
        return _sheet_view(answer, language)
    blocks = list(answer.blocks())
    copies = {format: marked_up(blocks, format, language) for format in MARKUPS}
    shot = None
    if isinstance(answer, ShotOdds | ShotRoll):
        shot = answer.setup.shot.written()
        if answer.attack.bcdice and not answer.attack.forbidden:
            copies["bcdice"] = answer.attack.bcdice
    elif isinstance(answer, CardAnswer | AdviceAnswer):
        copies["csv"] = to_csv(answer, language)
    figures = [(safe_text(label, language), safe_text(value, language)) for label, value, *_ in _key_figures(blocks)]
    is_advice = isinstance(answer, AdviceAnswer)
    return View.model_construct(
        html=html_of(filter(_is_not_about_flags, blocks) if is_advice else blocks, language),
        options=_options(answer, language) if is_advice else [],
        copies=copies,
        headline=safe_text(_headline(blocks), language) or None,
        figures=[KeyFigure.model_construct(label=label, value=value) for label, value in figures],
        shot=shot,
    )


def _is_not_about_flags(block: Block) -> bool:
    """The page takes an option at a tap, so it leaves out the flags that a terminal would need."""
    match block:
        case Verbatim():
            return False
        case Heading(text):
            return text is not FLAGS
        case Paragraph(Message(phrase)):
            return phrase is not IN_PLACE_OF
    return True


def _options(advice: Answer, language: str) -> list[OptionView]:
    data = advice.data()
    return [
        OptionView(
            name=safe_text(OPTION(rank=option["rank"], choices=option["label"]), language),
            changes=dict.fromkeys(data["replaces"]) | option["choices"],
        )
        for option in data["options"][:_MOST_OPTIONS]
    ]


def _headline(blocks: Sequence[Block]) -> Cell:
    paragraphs = [block for block in blocks if isinstance(block, Paragraph)]
    return next((each.text for tone in ("strong", "warning") for each in paragraphs if each.tone == tone), None)


def _key_figures(blocks: Sequence[Block]) -> Sequence[Sequence[Cell]]:
    """A roll's answer lists its chief chances first and its mean damage last. A look-up ends with what it found."""
    lists = [block for block in blocks if isinstance(block, Figures) and block.rows]
    if rows := next((figures.rows for figures in lists if not figures.totalled), None):
        return [*rows[:2], rows[-1]] if len(rows) > 3 and _headline(blocks) else rows[-3:]
    if lists:
        return lists[0].rows[-1:]
    single = (block for block in blocks if isinstance(block, Table) and len(block.rows) == 1)
    return next((list(zip(table.columns, table.rows[0], strict=True))[-3:] for table in single), [])


def _sheet_view(answer: SheetAnswer, language: str) -> SheetView:
    warnings: list[Block] = [Heading(WARNINGS), Items([warning.placed for warning in answer.warnings])]
    return SheetView.model_construct(
        system=answer.system.name,
        title=answer.system.title.text(language),
        html=html_of(warnings, language, top_level=3) if answer.warnings else "",
        units=[_unit_view(answer, unit, language) for unit in answer.units],
        rest=html_of(answer.sheet.extras().blocks(), language, top_level=3),
        armoury=_armoury(answer),
    )


def _armoury(answer: SheetAnswer) -> list[WeaponView]:
    spare = answer.sheet.armoury
    if not (spare and answer.units):
        return []
    chosen = answer.system.units.weapons(answer.units[0].but(weapon=spare))
    return [WeaponView(weapon=text, name=pick(text, spare, lambda weapon: weapon.name).name) for text in chosen]


def _unit_view(answer: SheetAnswer, unit: Any, language: str) -> UnitView:
    units, rules = answer.system.units, answer.ruleset.values

    def fired(*chosen: str) -> tuple[bool, str | None]:
        try:
            return True, units.shooter(unit, chosen, {}, rules).weapon
        except RangecardError:
            return False, None

    weapons = [WeaponView(weapon=chosen, name=fired(chosen)[1] or chosen) for chosen in units.weapons(unit)]
    if len(weapons) > 1 and fired()[0]:
        weapons.insert(0, WeaponView(weapon=None, name=None))
    return UnitView.model_construct(
        name=unit.name,
        html=html_of([Heading(unit.name), *units.describe(unit, rules).blocks()], language, top_level=3),
        roster=toml_text({"system": answer.system.name, "unit": [unit.written()]}),
        weapons=weapons,
    )
