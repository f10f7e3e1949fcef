"""Traits. `Effect` lists the steps that one can change, and each trait overrides those that it does.

Where two traits change the same step, they do so in the order of this file.
"""

from dataclasses import replace
from typing import NamedTuple

from rangecard.core.messages import Phrase
from rangecard.core.numerals import Exact
from rangecard.dice import shared
from rangecard.systems.gurps import say
from rangecard.systems.gurps.model.damage_notation import Damage
from rangecard.systems.gurps.model.exchange import Trait
from rangecard.systems.gurps.model.settings import Rules
from rangecard.systems.notes import Notes

REDUCED = say("reduced", "Damage Reduction divides it by {divisor}: {injury}.")
DIFFUSE = say("diffuse_cap", "A diffuse target takes at most {injury}.")

_EFFECTS: "dict[str, type[Effect]]" = {}


class Limit(NamedTuple):
    """Divides an injury, to at least 1, or caps it."""

    phrase: Phrase
    divisor: Exact = 1
    rounds_up: bool = False
    most: int | None = None

    def of(self, injury: int) -> int:
        if self.most is not None:
            return min(injury, self.most)
        return -(-injury // self.divisor) if self.rounds_up else max(min(1, injury), injury // self.divisor)


class Effect:
    """What a trait does. As written here, each step is left as it is."""

    can_be_crippled = True

    def __init__(self, level: Exact) -> None:
        self.level = level

    def __init_subclass__(cls, id: str) -> None:
        _EFFECTS[id] = cls

    def dodge_bonus(self, rules: Rules) -> int:
        """Added to a Dodge that comes from Basic Speed."""
        return 0

    def against_damage(self, damage: Damage, rules: Rules) -> Damage:
        """The damage as it meets the defender's DR."""
        return damage

    def location(self, id: str) -> str:
        """The location that a hit on this one wounds like."""
        return id

    def wounding_rows(self, rows: list[str]) -> list[str]:
        """The rows of wounding multipliers to look in, before the torso's. The last is the location's own."""
        return rows

    def injury_limits(self, damage: Damage, rules: Rules, notes: Notes) -> list[Limit]:
        """What is done to the injury after the wounding multiplier, and before a limb's cap."""
        return []

    def pain(self, injury: int, doubly_painful: int) -> tuple[int, int]:
        """The injury that causes shock, and the part of it that causes twice as much."""
        return injury, doubly_painful

    def knockdown_bonus(self, rules: Rules) -> int:
        return 0


@shared
def effects_of(traits: tuple[Trait, ...]) -> tuple[Effect, ...]:
    order = list(_EFFECTS)
    return tuple(_EFFECTS[id](level) for id, level in sorted(traits, key=lambda trait: order.index(trait.id)))


class CombatReflexes(Effect, id="combat_reflexes"):
    def dodge_bonus(self, rules: Rules) -> int:
        return rules.dodge.combat_reflexes


class Hardened(Effect, id="hardened"):
    def against_damage(self, damage: Damage, rules: Rules) -> Damage:
        divisor = damage.divisor
        for _ in range(int(self.level)):
            weaker = (step for step in rules.damage.hardened if divisor is None or step < divisor)
            divisor = max(weaker, default=divisor)
        return replace(damage, divisor=divisor)


class DamageReduction(Effect, id="damage_reduction"):
    def injury_limits(self, damage: Damage, rules: Rules, notes: Notes) -> list[Limit]:
        return [Limit(REDUCED, self.level, notes.reading(rules.readings).reduction_rounding == "up")]


class Unliving(Effect, id="unliving"):
    def wounding_rows(self, rows: list[str]) -> list[str]:
        return rows if rows[-1] in ("brain", "vitals") else ["unliving", *rows]


class Homogeneous(Effect, id="homogeneous"):
    def location(self, id: str) -> str:
        return "torso"

    def wounding_rows(self, rows: list[str]) -> list[str]:
        return ["homogeneous"]


class Diffuse(Effect, id="diffuse"):
    can_be_crippled = False

    def location(self, id: str) -> str:
        return "torso"

    def wounding_rows(self, rows: list[str]) -> list[str]:
        return ["diffuse"]

    def injury_limits(self, damage: Damage, rules: Rules, notes: Notes) -> list[Limit]:
        if damage.fills_an_area and notes.reading(rules.readings).areas_harm_diffuse:
            return []
        return [Limit(DIFFUSE, most=rules.damage.diffuse_pierced if damage.pierces else rules.damage.diffuse_other)]


class NoBrain(Effect, id="no_brain"):
    def location(self, id: str) -> str:
        return "face" if id in ("skull", "eye") else id


class NoVitals(Effect, id="no_vitals"):
    def location(self, id: str) -> str:
        return "torso" if id in ("vitals", "groin") else id


class NotMale(Effect, id="not_male"):
    def location(self, id: str) -> str:
        return "torso" if id == "groin" else id


class HighPainThreshold(Effect, id="high_pain_threshold"):
    def pain(self, injury: int, doubly_painful: int) -> tuple[int, int]:
        return 0, 0

    def knockdown_bonus(self, rules: Rules) -> int:
        return rules.injury.pain["high"] - rules.injury.pain["normal"]


class LowPainThreshold(Effect, id="low_pain_threshold"):
    def pain(self, injury: int, doubly_painful: int) -> tuple[int, int]:
        return injury, injury

    def knockdown_bonus(self, rules: Rules) -> int:
        return rules.injury.pain["low"] - rules.injury.pain["normal"]
