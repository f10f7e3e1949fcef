"""A character and its weapons, as a roster holds them.

A reader of sheets builds one from plain values, the same that a user would write in TOML, and leaves out whatever
the sheet does not say. Only the names are needed:

    Character.read({
        "name": "Ilse Korrow",
        "characteristics": {"BS": 41, "Ag": 38, "Сила": 30},
        "unnatural": {"T": 2},
        "wounds": 11, "fate": 2, "psy_rating": 0,
        "skills": {"Dodge": "I", "Tech-Use (All)": "+10", "Trade (Armourer)": 3},
        "armour": {"body": 4, "arms": 2},
        "talents": ["Rapid Reload"], "gear": ["Rope"], "notes": ["Any other text"],
        "weapon": [{"name": "Lasgun", "class": "basic", "range": 100, "rof": "S/3/-", "damage": "1d10+3 E", "pen": 0,
                    "clip": 60, "reload": "full", "qualities": ["Reliable"], "weight": "4 kg", "notes": ["Engraved"]}],
        "grenades": {"frag": 2},
    })

Any spelling in `names` will do, and `profile` reads each figure of a weapon. A skill, a quality or a grenade that is
not known is kept as it was written. `assumptions.assumed` says what rangecard will take for the figures left out.
"""

from typing import Annotated

from pydantic import Field

from rangecard.core.forms import Form
from rangecard.core.measures import Length
from rangecard.core.readers import SWITCH, TEXT, length, many, whole
from rangecard.systems.attack import Bonuses
from rangecard.systems.d100 import names, profile, scores
from rangecard.systems.d100.profile import Damage, Quality, RateOfFire, Reload
from rangecard.systems.d100.scores import NONE, Scores, Skill
from rangecard.systems.units import Unit

Notes = Annotated[tuple[str, ...], many(scores.NOTE)]
Count = Annotated[int | None, whole(0, 1000)]


class Weapon(Form):
    name: Annotated[str, TEXT]
    class_: Annotated[str | None, names.CLASSES.reader, Field(alias="class")] = None
    range: Annotated[Length | None, length("m")] = None
    strength_range: Count = None
    """For a range like `SBx3`: the metres for each point of Strength bonus."""
    rof: Annotated[RateOfFire | None, profile.RATE_OF_FIRE] = None
    damage: Annotated[Damage | None, profile.DAMAGE] = None
    pen: Count = None
    clip: Annotated[int | None, whole(1, 100_000)] = None
    reload: Annotated[Reload | None, profile.RELOAD] = None
    qualities: Annotated[tuple[Quality, ...], profile.QUALITY_LIST] = ()
    craftsmanship: Annotated[str, names.CRAFTSMANSHIP.reader] = "common"
    sights: Annotated[tuple[str, ...], many(names.SIGHTS.reader)] = ()
    untrained: Annotated[bool, SWITCH] = False
    weight: Annotated[str | None, TEXT] = None
    bonus: Bonuses = ()
    notes: Notes = ()


class Character(Unit):
    characteristics: Annotated[Scores, scores.CHARACTERISTIC_TABLE] = NONE
    unnatural: Annotated[Scores, scores.CHARACTERISTIC_TABLE] = NONE
    wounds: Count = None
    fate: Count = None
    psy_rating: Count = None
    size: Annotated[str, names.SIZES.reader] = "average"
    minor: Annotated[bool, SWITCH] = False
    """A minor enemy, who gets no Righteous Fury."""
    armour: Annotated[Scores | None, scores.ARMOUR] = None
    sealed: Annotated[bool, SWITCH] = False
    """Wears a respirator or sealed armour."""
    skills: Annotated[tuple[Skill, ...], scores.SKILL_TABLE] = ()
    talents: Notes = ()
    gear: Notes = ()
    notes: Notes = ()
    bonus: Bonuses = ()
    grenades: Annotated[Scores, scores.GRENADE_TABLE] = NONE
    weapon: tuple[Weapon, ...] = ()

    def score(self, characteristic: str) -> int | None:
        # A fight's copy for the players holds None for the tables that are secret.
        score: int | None = (self.characteristics or NONE).get(characteristic)
        return score

    def unnatural_in(self, characteristic: str) -> int:
        rating: int = (self.unnatural or NONE).get(characteristic, 0)
        return rating

    def bonus_of(self, characteristic: str) -> int | None:
        score = self.score(characteristic)
        return None if score is None else score // 10 + self.unnatural_in(characteristic)
