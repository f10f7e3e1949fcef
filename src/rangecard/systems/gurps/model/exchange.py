"""One attack as the rules see it: who attacks, how, whom, against what defence, and in what situation."""

from fractions import Fraction
from typing import NamedTuple, Protocol

from rangecard.core.errors import Malformed
from rangecard.core.measures import Length, Speed
from rangecard.core.modifiers import Bonus
from rangecard.core.numerals import Exact
from rangecard.systems.gurps import say
from rangecard.systems.gurps.model.body import Armour, Body
from rangecard.systems.gurps.model.weapon import Weapon
from rangecard.systems.gurps.model.weapon_notation import Burst

OVER_FULL_HP = say("over_full_hp", "The HP left, {current}, are more than the full {hp}.")
NEEDS_FULL_HP = say("needs_full_hp", "The HP left mean nothing without the full HP. Give those too.")


class Attacker(NamedTuple):
    skill: int
    """With the weapon that the action uses."""
    bonus: tuple[Bonus, ...]
    st: int | None
    posture: str
    shock: int
    off_hand: bool
    bad_footing: bool
    distraction: str


class Spot(NamedTuple):
    """A place on the ground where an explosive goes off."""

    from_defender: Length


class Shoot(NamedTuple):
    weapon: Weapon
    at: str | Spot
    """A hit location by name, `random`, or a spot."""
    manoeuvre: str
    aim: int
    """In seconds."""
    braced: bool
    shots: Burst | None
    """With `None`, the fewest that the weapon can fire."""
    mode: int | None
    slug: bool
    ammunition: int | None
    scale: str = "table"
    """The scale on which range is penalised."""
    inside: bool = False
    """Whether its explosion goes off inside the defender."""


class Trait(NamedTuple):
    """An advantage or a disadvantage, by the id of its piece in `rules/traits.py`."""

    id: str
    level: Exact = 1


class Protection(NamedTuple):
    """DR all over, and by location or type of damage. Both override the DR that a body table gives."""

    dr: int | None
    armour: tuple[Armour, ...]
    flexible: bool


class Cover(NamedTuple):
    usual: str
    """Over any location that is not named here."""
    covered: tuple[str, ...]
    half_covered: tuple[str, ...]
    dr: int | None

    @property
    def is_any(self) -> bool:
        return bool(self.usual != "none" or self.covered or self.half_covered)


class Defender(NamedTuple):
    """A figure that is `None` is not known, and the rules that need it are left out."""

    hp: int | None
    hp_left: int | None
    ht: int | None
    body: Body | None
    """With `None`, the human one in the rules."""
    protection: Protection
    traits: tuple[Trait, ...]
    dodge: int | None
    dodge_includes_reeling: bool
    basic_speed: Fraction | None
    encumbrance: int
    shield: int
    posture: str
    head_down: bool
    cover: Cover
    stunned: bool
    unaware: bool
    speed: Speed | None
    sm: int | None
    size: Length | None = None
    """Its longest dimension, which overrides `sm`."""
    shape: str = "upright"

    @property
    def has_figures_for_injury(self) -> bool:
        return bool(self.protection.armour) or (self.protection.dr, self.hp, self.ht) != (None, None, None)


class Dodge(NamedTuple):
    and_drop: bool = False
    all_out: bool = False
    """All-Out Defense (Increased Dodge)."""
    acrobatic: str | None = None
    feverish: bool = False


class Situation(NamedTuple):
    range: Length
    height: Length | None = None
    """Of the attacker above the defender."""
    light: str = "good"
    darkness: int = 0
    visibility: str = "seen"
    """Of the defender."""
    attacker_unseen: bool = False
    sees_laser: bool = False
    attacked_from: str = "front"
    close_combat: bool = False
    in_the_way: int = 0


Action = Shoot
Defence = Dodge


class Exchange(NamedTuple):
    attacker: Attacker
    action: Action
    defender: Defender
    defence: Defence | None
    situation: Situation


def hp_left_of(current: int | None, hp: int | None) -> int | None:
    """The HP left that a user gave, or else the full HP."""
    if current is None:
        return hp
    if hp is None:
        raise Malformed(NEEDS_FULL_HP, field="current_hp")
    if current > hp:
        raise Malformed(OVER_FULL_HP(current=current, hp=hp), field="current_hp")
    return current


class HasTraits(Protocol):
    """The fields in which a character and the flat shot give traits."""

    combat_reflexes: bool
    pain_threshold: str
    tolerance: str
    no_brain: bool
    no_vitals: bool
    male: bool
    damage_reduction: Fraction | None
    hardened: int


def traits_of(figures: HasTraits) -> tuple[Trait, ...]:
    levels = {
        "combat_reflexes": figures.combat_reflexes,
        "high_pain_threshold": figures.pain_threshold == "high",
        "low_pain_threshold": figures.pain_threshold == "low",
        "unliving": figures.tolerance == "unliving",
        "homogeneous": figures.tolerance == "homogeneous",
        "diffuse": figures.tolerance == "diffuse",
        "no_brain": figures.no_brain,
        "no_vitals": figures.no_vitals,
        "not_male": not figures.male,
        "damage_reduction": figures.damage_reduction,
        "hardened": figures.hardened,
    }
    return tuple(Trait(id, level) for id, level in levels.items() if level)
