"""One attack between two characters, as the rules take it. `None` is a figure that is not known."""

import math
from typing import NamedTuple

from rangecard.core.measures import Length
from rangecard.core.modifiers import Bonus
from rangecard.core.numerals import Exact
from rangecard.systems.d100.model.names import DIRECTIONS, ONLY_IN_MELEE, suppresses
from rangecard.systems.d100.model.scores import Scores
from rangecard.systems.d100.model.weapon import Contender, Profile


def tired(score: int, unnatural: int, fatigue: int) -> int:
    """A characteristic whose bonus is below the Fatigue is halved, rounded up."""
    return (score + 1) // 2 if score // 10 + unnatural < fatigue else score


class Attacker(NamedTuple):
    skill: int
    """What the attack tests: Ballistic Skill, Weapon Skill, or a power's characteristic."""
    unnatural_skill: int = 0
    strength_bonus: int | None = None
    minor: bool = False
    conditions: tuple[str, ...] = ()
    """Ids of `names.SHOOTER_STATES`."""
    talents: tuple[str, ...] = ()
    """Its talents and traits, as they are written."""
    stat_block: bool = False
    """Whether its weapons' damage holds its Strength bonus and its talents already."""
    fatigue: int = 0
    half_move: int | None = None
    psy_rating: int = 0
    psyker: str = "bound"
    willpower: int | None = None

    @property
    def tested(self) -> Contender:
        """Its skill as Fatigue leaves it."""
        return Contender(tired(self.skill, self.unnatural_skill, self.fatigue), self.unnatural_skill)


class Focus(NamedTuple):
    """How a psychic power is used."""

    kind: str
    """An id of `names.POWER_KINDS`."""
    rating: int
    """The psy rating that the psyker chooses."""
    difficulty: int = 0
    sustained: int = 0
    has_focus: bool = False

    @property
    def strength(self) -> int:
        """The rating that the power works at. Sustaining two or more weakens each."""
        return max(1, self.rating - self.sustained) if self.sustained > 1 else self.rating


class Action(NamedTuple):
    """An attack as it is chosen: a shot, a burst or a throw, a blow in melee, or a psychic power."""

    weapon: Profile
    mode: str = "single"
    aim: str = "none"
    called: str | None = None
    """The location of a called shot."""
    maximal: bool = False
    indirect: bool = False
    fate: str | None = None
    bonuses: tuple[Bonus, ...] = ()
    melee: bool = False
    focus: Focus | None = None
    guarded: bool = False
    two_weapons: bool = False
    overwatch: bool = False
    counter: bool = False
    channels: bool = False

    @property
    def kind(self) -> str:
        return "psychic" if self.focus else "melee" if self.melee else "ranged"

    @property
    def attack_type(self) -> str:
        """Its key among the rules' `modes`."""
        return "called" if self.called and self.mode == "single" else self.mode

    @property
    def is_burst(self) -> bool:
        return self.mode != "single" and self.mode not in ONLY_IN_MELEE

    @property
    def suppresses(self) -> bool:
        return suppresses(self.mode)

    @property
    def can_be_parried(self) -> bool:
        return self.melee and not self.weapon.has("flexible")


class Body(NamedTuple):
    """What a defender resists with, wherever it is hit."""

    toughness: int | None = None
    toughness_bonus: int | None = None
    """With its Unnatural part."""
    unnatural_toughness: int = 0
    agility: int | None = None
    unnatural_agility: int = 0
    willpower: int | None = None
    strength_bonus: int | None = None
    sealed: bool = False
    natural_armour: int = 0
    daemonic: int = 0
    true_grit: bool = False
    never_pinned: bool = False
    rerolls_pinning: bool = False

    @property
    def grit(self) -> int:
        """What True Grit takes off the critical part of each hit."""
        return (self.toughness_bonus or 0) * self.true_grit


class Defender(NamedTuple):
    body: Body = Body()
    size: str = "average"
    conditions: tuple[str, ...] = ()
    """Ids of `names.TARGET_STATES`."""
    armour: Scores | None = None
    cover: int = 0
    covered: tuple[str, ...] = ()
    """The locations behind the cover, if they are not the usual ones."""
    wounds: int | None = None
    damage_taken: int = 0
    spends_fate: bool = False
    """Whether it spends a fate point to reroll a failed defence."""
    weapon_skill: int | None = None
    unnatural_weapon_skill: int = 0
    talents: tuple[str, ...] = ()
    counted: tuple[str, ...] = ()
    """Talents and traits that its Wounds, armour or bonuses hold already."""
    groups: tuple[str, ...] = ()
    """What it is, for Hatred."""


class Dodge(NamedTuple):
    skill: int


class Parry(NamedTuple):
    skill: int
    """With its own weapon's modifiers."""
    power_field: bool = False


Defence = Dodge | Parry | None
"""How a defender can answer."""


def better_defence(dodge: Dodge | None, parry: Parry | None, action: Action, preferred: str | None = None) -> Defence:
    """Where either can answer the attack, the one that is preferred, or else the likelier."""
    if dodge is None or parry is None or not action.can_be_parried:
        return dodge or parry
    return parry if preferred == "parry" or (preferred != "dodge" and parry.skill > dodge.skill) else dodge


class Place(NamedTuple):
    """Metres from the point that is aimed at, as the attacker sees it."""

    beyond: float = 0
    right: float = 0
    from_attacker: Exact | None = None
    """Its distance from the attacker, where that is known exactly."""
    is_attackers: bool = False

    @classmethod
    def toward(cls, direction: str, metres: Exact) -> "Place":
        angle = math.tau * DIRECTIONS.index(direction) / len(DIRECTIONS)
        return cls(metres * math.cos(angle), metres * math.sin(angle))


AIMED_AT = Place()
"""Where the defender stands."""


class Bystander(NamedTuple):
    """Someone else whom a blast or a spray may catch."""

    place: Place
    defender: Defender
    defence: Defence = None


class Situation(NamedTuple):
    range: Length
    """From the attacker to the point that is aimed at."""
    light: tuple[str, ...] = ()
    engaged: bool = False
    """Whether a shooter is in melee."""
    bystanders: tuple[Bystander, ...] = ()
    crowd: int = 0
    """How many others are in the arc of suppressing fire."""
    outnumber: int = 1
    """How many of the attacker's side there are in the melee for each of the defender's."""
    at_a_spot: bool = False
    """Whether nobody stands at the point that is aimed at."""


AT_NO_RANGE = Situation(Length(0, "m"))
"""For asking what a weapon can do, wherever its target is."""


class Exchange(NamedTuple):
    attacker: Attacker
    action: Action
    defender: Defender
    defence: Defence
    situation: Situation
