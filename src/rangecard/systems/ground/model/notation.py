"""Figures and choices as players write them: a skill of `4` or `3+`, a save of `3+/5++`, an AP of `-`, a facing."""

import re
from dataclasses import dataclass
from typing import Annotated

from rangecard.core.errors import Malformed, Quoted
from rangecard.core.measures import Length
from rangecard.core.numerals import Exact
from rangecard.core.readers import TEXT, Reader, choice, length, many, read_text, whole
from rangecard.core.spelling import normalise
from rangecard.systems.ground import flag, say
from rangecard.systems.ground.model.terms import COVERS, FACINGS, MOVES
from rangecard.systems.phrases import SHOOTER, TARGET

NOT_A_SKILL = say("not_a_skill", "“{value}” is not a skill. Give BS from 0 to 10, or the roll itself from 2+ to 6+.")
NOT_A_SAVE = say("not_a_save", "“{value}” is not a save. Write one like 3+, 5++ or 3+/5++, from 2 to 6, or - for none.")
NOT_AN_AP = say("not_an_ap", "“{value}” is not an AP. Give a number from 1 to 6, or - for none.")

NONE = ("-", "none", "no", "нет", "なし", "ー")

_SKILL = re.compile(r"(10|[0-9])|([2-6]) ?\+")
_SAVE = re.compile(r"([2-6]) ?(\+{0,2})")


@dataclass(frozen=True, slots=True)
class Skill:
    value: int
    is_roll: bool = False
    """True for `4+`, which is the roll needed and not a BS."""

    def __str__(self) -> str:
        return f"{self.value}+" if self.is_roll else str(self.value)


@dataclass(frozen=True, slots=True)
class Save:
    armour: int | None = None
    invulnerable: int | None = None

    def __str__(self) -> str:
        saves = (self.armour and f"{self.armour}+", self.invulnerable and f"{self.invulnerable}++")
        return "/".join(save for save in saves if save) or "-"


def read_skill(value: object) -> Skill:
    if isinstance(value, Skill):
        return value
    if not (parts := _SKILL.fullmatch(_tidy(value))):
        raise Malformed(NOT_A_SKILL(value=Quoted(value)))
    return Skill(int(parts[1] or parts[2]), is_roll=parts[2] is not None)


def read_save(value: object) -> Save:
    if isinstance(value, Save):
        return value
    saves: dict[str, int] = {}
    for written in re.split(r"[/,(]", _tidy(value).removesuffix(")")):
        if written.strip() in NONE:
            continue
        parts = _SAVE.fullmatch(written.strip())
        if not parts or (kind := "invulnerable" if parts[2] == "++" else "armour") in saves:
            raise Malformed(NOT_A_SAVE(value=Quoted(value)))
        saves[kind] = int(parts[1])
    return Save(**saves)


def read_ap(value: object) -> int | None:
    text = _tidy(value)
    if text not in (*NONE, *"123456"):
        raise Malformed(NOT_AN_AP(value=Quoted(value)))
    return None if text in NONE else int(text)


def inches(measure: Length) -> Exact:
    return measure.amount if measure.unit in ("in", "") else measure.inches


def _tidy(value: object) -> str:
    whole_float = isinstance(value, float) and value.is_integer()
    return normalise(read_text(f"{value:.0f}" if whole_float else str(value))).strip().lower()


SKILL = Reader("skill", read_skill, lambda skill: str(skill) if skill.is_roll else skill.value)
SAVE = Reader("save", read_save)
AP = Reader("ap", read_ap, int)
INCHES = length("in")
CHARACTERISTIC = whole(1, 100)
MODELS = whole(1, 1000)
MOVE = choice(
    MOVES,
    dict.fromkeys(("still", "стоит", "стоять", "стою", "静止"), "stand")
    | dict.fromkeys(("move", "drive", "шагом", "иду", "еду", "движение", "移動"), "walk")
    | dict.fromkeys(("бегом", "бегу", "走る"), "run"),
)
FACING = choice(FACINGS, {"в лоб": "front", "в борт": "side", "в корму": "rear"})

ARMOURED_TARGET = say.label("Vehicle or structure")

Crew = Annotated[Skill | None, SKILL, flag("Crew's skill", "A vehicle's crew shoots with this.", SHOOTER)]
Facing = Annotated[str, FACING, flag("Facing", "Which armour of a vehicle is hit.", ARMOURED_TARGET)]
Destroy = Annotated[
    tuple[str, ...],
    many(TEXT),
    flag(
        "Destroy",
        "Which of a vehicle's weapons a critical result destroys. Repeat it for the next. The strongest, if not given.",
        ARMOURED_TARGET,
    ),
]
Cover = Annotated[
    str | None,
    TEXT,
    flag(
        "Cover", "The target's cover save, like 4+, or usual or ruins.", TARGET, lambda rules: rules.saves.cover, COVERS
    ),
]
