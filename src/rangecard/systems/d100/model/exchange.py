"""One attack between two characters, as the rules take it. `None` is a figure that is not known."""

import math
from typing import NamedTuple

from rangecard.core.measures import Length
from rangecard.core.modifiers import Bonus
from rangecard.core.numerals import Exact
from rangecard.systems.d100.model.names import DIRECTIONS, suppresses
from rangecard.systems.d100.model.scores import Scores
from rangecard.systems.d100.model.weapon import Profile


class Attacker(NamedTuple):
    ballistic_skill: int
    unnatural_skill: int = 0
    strength_bonus: int | None = None
    minor: bool = False
    conditions: tuple[str, ...] = ()
    """Ids of `names.SHOOTER_STATES`."""


class Shoot(NamedTuple):
    """A ranged attack: a shot, a burst or a throw."""

    weapon: Profile
    mode: str = "single"
    aim: str = "none"
    called: str | None = None
    """The location of a called shot."""
    maximal: bool = False
    indirect: bool = False
    fate: str | None = None
    bonuses: tuple[Bonus, ...] = ()

    @property
    def attack_type(self) -> str:
        """Its key among the rules' `modes`."""
        return "called" if self.called and self.mode == "single" else self.mode

    @property
    def is_burst(self) -> bool:
        return self.mode != "single"

    @property
    def suppresses(self) -> bool:
        return suppresses(self.mode)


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


class Dodge(NamedTuple):
    skill: int


Action = Shoot
"""What an attacker can do."""
Defence = Dodge | None
"""How a defender can answer."""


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
    """Whether the two are in melee with each other."""
    bystanders: tuple[Bystander, ...] = ()
    crowd: int = 0
    """How many others are in the arc of suppressing fire."""


AT_NO_RANGE = Situation(Length(0, "m"))
"""For asking what a weapon can do, wherever its target is."""


class Exchange(NamedTuple):
    attacker: Attacker
    action: Action
    defender: Defender
    defence: Defence
    situation: Situation
