"""A weapon's figures and a fire mode as people write them: `S/3/10`, `1d10+3 E`, `Felling(4)`, `2 Full`."""

import re
from dataclasses import dataclass

from rangecard.core import limits
from rangecard.core.errors import Malformed, Quoted
from rangecard.core.messages import word
from rangecard.core.readers import Reader, choice, many, read_text, whole
from rangecard.core.spelling import fold, normalise
from rangecard.dice import read_dice
from rangecard.systems.d100 import say
from rangecard.systems.d100.model.names import AIMS, DAMAGE_TYPES, LOCATIONS, MELEE_MODES, MODES, QUALITIES

NOT_A_RATE = say("not_a_rate", "“{value}” is not a rate of fire. Write one like S/3/10, S/-/- or -/-/8.")
NOT_DAMAGE = say(
    "not_damage",
    "“{value}” is not a weapon's damage. Write up to {most} like dice, a number and a type (E, I, R or X): 1d10+3 E.",
)
TOO_MANY_SIDES = say("too_many_sides", "“{value}” has a die of {sides} sides. A damage die has at most {most}.")
NOT_A_RELOAD = say("not_a_reload", "“{value}” is not a reload time. Write half, full, or a number like 2 full.")
RATED = say("rated", "{quality} ({rating})")
HALF_ACTION = say("reload_half", "half")
FULL_ACTION = say("reload_full", "full")
FULL_ACTIONS = say("reload_fulls", "{actions} full")

MOST_DICE = 10
MOST_SIDES = 20

_SINGLE = frozenset(map(fold, ("S", "О", "1", "Single", "Од", "単")))
_LACKING = frozenset(("", "0"))
_STRENGTH = re.compile(r"\+\s*(?:SB|БС)\b", re.IGNORECASE)
_TYPED = re.compile(r"([-+0-9dкд\s]*[0-9dкд])(?:[\s,/]*[(\[]?\s*([^\W\d]+)\.?\s*[)\]]?)?", re.IGNORECASE)
_RATED = re.compile(r"(.*?\S)\s*(?:[(\[]\s*([0-9]{1,3})\s*[)\]]|[=:]?\s*([0-9]{1,3}))")
_RELOAD = re.compile(r"([0-9]{1,2})?\s*[x×]?\s*(?:(half|1/2|полу\w*|半\w*)|(f|full|полн\w*|全\w*))\.?(?: \w+)?")
_RUSSIAN_ENDING = re.compile(r"(?:ый|ий|ой|ая|яя|ые|ие)$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class RateOfFire:
    single: bool = True
    semi: int | None = None
    full: int | None = None

    @property
    def first_mode(self) -> str:
        return "single" if self.single else "semi" if self.semi else "full"

    def rounds_in(self, mode: str) -> int:
        """The rounds that a fire mode spends, or 0 if the weapon lacks it."""
        return (self.semi if mode.endswith("semi") else self.full if mode.endswith("full") else int(self.single)) or 0

    def __str__(self) -> str:
        return f"{'S' if self.single else '-'}/{self.semi or '-'}/{self.full or '-'}"


SINGLE_SHOTS = RateOfFire()


@dataclass(frozen=True, slots=True)
class Damage:
    dice: int
    sides: int
    bonus: int = 0
    type: str | None = None
    strength: bool = False
    """Whether the profile itself adds the Strength bonus, as in `1d5+SB`."""

    @property
    def notation(self) -> str:
        """The damage without its type."""
        dice = f"{self.dice}d{self.sides}{self.bonus:+}".removesuffix("+0") if self.dice else str(self.bonus)
        return dice + "+SB" * self.strength

    def __str__(self) -> str:
        return f"{self.notation} {self.type}" if self.type else self.notation


@dataclass(frozen=True, slots=True)
class Quality:
    id: str
    """An id of `names.QUALITIES`, or the name as it was written if it is none of them."""
    rating: int | None = None

    @property
    def known(self) -> bool:
        return self.id in QUALITIES.terms

    def text(self, language: str = "en") -> str:
        name = QUALITIES(self.id)
        return word(name if self.rating is None else RATED(quality=name, rating=self.rating), language)

    def __str__(self) -> str:
        return self.text()


@dataclass(frozen=True, slots=True)
class Reload:
    halves: int
    """In half actions."""

    def text(self, language: str = "en") -> str:
        short = {1: HALF_ACTION, 2: FULL_ACTION}
        return word(short.get(self.halves) or FULL_ACTIONS(actions=self.halves // 2), language)

    def __str__(self) -> str:
        return self.text()


def read_rate_of_fire(value: object) -> RateOfFire:
    if isinstance(value, RateOfFire):
        return value
    marks = [fold(mark) for mark in normalise(read_text(value)).replace("\\", "/").split("/")]
    single, *bursts = marks if len(marks) > 1 else [*marks, "", ""]
    numbers = all(re.fullmatch("[0-9]{0,6}", burst) for burst in bursts)
    if len(bursts) != 2 or not numbers or single not in _SINGLE | _LACKING:
        raise Malformed(NOT_A_RATE(value=Quoted(value)))
    semi, full = (int(burst or 0) for burst in bursts)
    limits.SHOTS.check(max(semi, full))
    if not (single in _SINGLE or semi or full):
        raise Malformed(NOT_A_RATE(value=Quoted(value)))
    return RateOfFire(single in _SINGLE, semi or None, full or None)


def read_damage(value: object) -> Damage:
    if isinstance(value, Damage):
        return value
    text, strength = _STRENGTH.subn("", normalise(read_text(value)))
    refusal = Malformed(NOT_DAMAGE(value=Quoted(value), most=MOST_DICE))
    parts = _TYPED.fullmatch(text.strip())
    type = DAMAGE_TYPES.find(parts[2]) if parts and parts[2] else None
    if not parts or (parts[2] and not type):
        raise refusal
    try:
        rolled = read_dice(parts[1], bare_sides=10)
    except Malformed:
        raise refusal from None
    count, kinds = sum(term.number for term in rolled.terms), {term.sides for term in rolled.terms} or {10}
    plain = all(term.keep is None and term.factor == 1 for term in rolled.terms)
    if not plain or len(kinds) > 1 or count > MOST_DICE or abs(rolled.constant) > 1000 or strength > 1:
        raise refusal
    if (sides := kinds.pop()) > MOST_SIDES:
        raise Malformed(TOO_MANY_SIDES(value=Quoted(value), sides=sides, most=MOST_SIDES))
    return Damage(count, sides, rolled.constant, type, bool(strength))


def read_quality(value: object) -> Quality:
    """A quality that is not known is kept as it was written."""
    if isinstance(value, Quality):
        return value
    text = read_text(value)
    parts = _RATED.fullmatch(normalise(text))
    if parts and (id := _quality_named(parts[1])):
        return Quality(id, int(parts[2] or parts[3]))
    if parts and parts[2]:
        return Quality(parts[1], int(parts[2]))
    return Quality(_quality_named(text) or text)


def read_reload(value: object) -> Reload:
    if isinstance(value, Reload):
        return value
    parts = _RELOAD.fullmatch(normalise(read_text(value)).lower())
    if not parts or (parts[1] and (parts[2] or not int(parts[1]))):
        raise Malformed(NOT_A_RELOAD(value=Quoted(value)))
    return Reload(1 if parts[2] else 2 * int(parts[1] or 1))


def _quality_named(name: str) -> str | None:
    """A Russian adjective agrees with the weapon's name, so it may come in any gender."""
    spellings = (name, _RUSSIAN_ENDING.sub("ое", name), _RUSSIAN_ENDING.sub("ее", name))
    return next(filter(None, map(QUALITIES.find, spellings)), None)


RATE_OF_FIRE = Reader("rate", read_rate_of_fire, schema={"type": "string"})
DAMAGE = Reader("dice", read_damage)
QUALITY_LIST = many(Reader("text", read_quality, schema={"type": "string"}))
RELOAD = Reader("text", read_reload, schema={"type": "string"})
FIGURE = whole(0, 1000)
MODE = choice(
    MODES | MELEE_MODES | MODES,  # `single` keeps a shot's name.
    {
        "standard": "single",
        "standard attack": "single",
        "обычная атака": "single",
        "通常攻撃": "single",
        "финт": "feint",
        "フェイント": "feint",
        "semi-auto": "semi",
        "full-auto": "full",
        "auto": "full",
        "suppress": "suppress_full",
        "suppressing fire": "suppress_full",
        "одиночный": "single",
        "короткая": "semi",
        "длинная": "full",
        "подавление": "suppress_full",
        "セミオート": "semi",
        "フルオート": "full",
    },
)
AIM = choice(AIMS, {"aim": "half", "целюсь": "half", "狙う": "half"})
CALLED = choice(LOCATIONS.terms, LOCATIONS.also | {"arm": "right_arm", "leg": "right_leg"})
