"""A weapon, as a line of a weapon table."""

from typing import Annotated

from rangecard.core.forms import Form, KeyForm
from rangecard.core.readers import SWITCH, TEXT, Switch, one_of
from rangecard.systems.attack import Bonuses
from rangecard.systems.gurps import flag, say
from rangecard.systems.gurps.model import fields, situation
from rangecard.systems.gurps.model.damage_notation import Damage
from rangecard.systems.gurps.model.weapon_notation import MAGAZINE, RANGES, Magazine, Ranges
from rangecard.systems.phrases import WEAPON

RIDERS = say.terms("rider", {"follow_up": "follow-up", "linked": "linked"})

Skill = Annotated[int | None, situation.SKILL, fields.SKILL]


class Unread(Form):
    """A figure from a file that could not be used, as it was written."""

    field: Annotated[str, TEXT]
    text: Annotated[str, TEXT]


class Weapon(KeyForm):
    name: Annotated[str, TEXT, flag("Name", "What the weapon is called.")]
    skill: Skill = None
    damage: fields.WeaponDamage = None
    acc: fields.Acc = None
    range: Annotated[Ranges | None, RANGES, fields.WEAPON_RANGE] = None
    rof: fields.Rof = None
    shots: Annotated[Magazine | None, MAGAZINE, flag("Shots", "What it holds, and the seconds to reload: 30+1(3).")] = (
        None
    )
    rcl: fields.Rcl = None
    bulk: fields.Bulk = None
    min_st: fields.MinSt = None
    rated_st: fields.RatedSt = None
    scope: fields.Scope = 0
    aids: fields.Aids = 0
    laser: fields.Laser = False
    laser_range: fields.LaserRange = None
    beam: fields.Beam = False
    firearm: fields.Firearm = None
    follow_up: fields.FollowUp = None
    linked: fields.Linked = None
    resist: fields.Resist = None
    malf: fields.Malf = None
    tl: fields.TechLevel = None
    quality: fields.Quality = "good"
    bonus: Bonuses = ()
    revolver: Annotated[
        bool, SWITCH, flag("Revolver", "After a misfire it just fires the next round.", fields.MALFUNCTION)
    ] = False
    innate: Annotated[bool, SWITCH, flag("Innate", "A spell or a power, never drawn or dropped.", WEAPON)] = False
    item: Annotated[str | None, TEXT] = None
    """What it is one use of. Changing between the uses of one item takes no time."""
    ready: Switch = True
    rider: Annotated[str | None, one_of(*RIDERS)] = None
    """Set for an entry that is only the follow-up or linked damage of another."""
    skill_includes_st: Switch = False
    unread: tuple[Unread, ...] = ()

    @property
    def damages(self) -> list[Damage]:
        """Its own damage, and any follow-up and linked damage."""
        return [damage for damage in (self.damage, self.follow_up, self.linked) if damage]

    @property
    def is_explosive(self) -> bool:
        return any(damage.explodes or damage.fragments for damage in self.damages)

    @property
    def is_tight_beam(self) -> bool:
        if self.damage is None or self.damage.type != "burn" or self.damage.fills_an_area:
            return False
        return self.beam or "tbb" in self.damage.traits

    @property
    def full(self) -> int | None:
        """The shots that it holds when it is loaded, if that is known."""
        return self.shots.full if self.shots else None
