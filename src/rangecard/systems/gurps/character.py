"""A character as a roster holds it, and the figures that it gives a shot. A name, a skill and a weapon are enough."""

from collections.abc import Sequence
from typing import Annotated, Any

from rangecard.core.errors import Ambiguous, Malformed, located
from rangecard.core.forms import Form
from rangecard.core.readers import SWITCH, TEXT, Switch, one_of, whole
from rangecard.core.spelling import CHOOSE, pick
from rangecard.systems.attack import Bonuses
from rangecard.systems.gurps import flag, say, situation
from rangecard.systems.gurps import shot as fields
from rangecard.systems.gurps.body import Body
from rangecard.systems.gurps.rules import Rules
from rangecard.systems.gurps.weapon_notation import MAGAZINE, REACH, Magazine, Reach
from rangecard.systems.phrases import WEAPON
from rangecard.systems.units import Unit

UNARMED = say("unarmed", "{name} has no ranged weapon.")
NOT_A_RIDER = say("not_a_rider", "{weapon} is not follow-up or linked damage that can be rolled. Name one weapon.")
RIDERS = say.terms("rider", {"follow_up": "follow-up", "linked": "linked"})

Skill = Annotated[int | None, situation.SKILL, fields.SKILL]

_FROM_WEAPON = (
    *("damage", "acc", "scope", "aids", "rof", "rcl", "bulk", "min_st", "rated_st", "beam", "firearm", "laser"),
    *("laser_range", "follow_up", "linked", "resist", "malf", "skill_includes_st"),
)
_FROM_TARGET = (
    *("sm", "hp", "ht", "dr", "armour", "flexible", "hardened", "body", "dodge", "basic_speed", "combat_reflexes"),
    *("encumbrance", "shield", "tolerance", "no_brain", "no_vitals", "pain_threshold", "male", "damage_reduction"),
    "dodge_includes_reeling",
)


class Unread(Form):
    """A figure from a file that could not be used, as it was written."""

    field: Annotated[str, TEXT]
    text: Annotated[str, TEXT]


class Weapon(Form):
    name: Annotated[str, TEXT, flag("Name", "What the weapon is called.")]
    skill: Skill = None
    damage: fields.WeaponDamage = None
    acc: fields.Acc = None
    range: Annotated[Reach | None, REACH, fields.WEAPON_RANGE] = None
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


class Character(Unit):
    skill: Skill = None
    """For any weapon that has none of its own."""
    st: fields.St = None
    dx: Annotated[int | None, fields.ATTRIBUTE, flag("DX", "It breaks ties in the order of turns.")] = None
    ht: fields.Ht = None
    will: Annotated[int | None, fields.ATTRIBUTE, flag("Will", "It keeps an aim when hurt.")] = None
    per: Annotated[int | None, fields.ATTRIBUTE, flag("Perception", "For sense rolls.")] = None
    hp: fields.Hp = None
    current_hp: fields.CurrentHp = None
    dodge: fields.Dodge = None
    basic_speed: fields.BasicSpeed = None
    move: Annotated[int | None, whole(0, 10**6), flag("Basic Move", "Yards a second, with no load.")] = None
    sm: situation.SizeModifier = None
    dr: fields.Dr = None
    armour: fields.Armours = ()
    flexible: fields.Flexible = False
    hardened: fields.Hardened = 0
    shield: fields.Shield = 0
    encumbrance: fields.Encumbrance = 0
    combat_reflexes: fields.CombatReflexes = False
    pain_threshold: fields.Pain = "normal"
    tolerance: fields.Tolerance = "living"
    no_brain: fields.NoBrain = False
    no_vitals: fields.NoVitals = False
    male: fields.Male = True
    damage_reduction: fields.Reduction = None
    bonus: Bonuses = ()
    dodge_includes_reeling: Switch = False
    unread: tuple[Unread, ...] = ()
    weapon: tuple[Weapon, ...] = ()
    body: Body | None = None

    def skill_with(self, weapon: Weapon) -> int | None:
        return self.skill if weapon.skill is None else weapon.skill

    def usable(self) -> list[int]:
        """The places of the weapons that could be the usual one: those that are ready, if any is."""
        own = [place for place, weapon in enumerate(self.weapon) if not weapon.rider]
        return [place for place in own if self.weapon[place].ready] or own

    def usual_weapon(self) -> int:
        """The place of the weapon in hand when a fight begins: if it can be, one with a skill and damage."""
        lacks = {at: (self.skill_with(self.weapon[at]) is None, self.weapon[at].damage is None) for at in self.usable()}
        return min(lacks, key=lacks.__getitem__, default=0)

    def weapon_named(self, name: str | None) -> int:
        """A weapon's place. Follow-up and linked entries are chosen only when nothing else fits."""
        places = range(len(self.weapon))
        with located(field="weapon"):
            if not self.usable():
                raise Malformed(UNARMED(name=self.name))
            if name is None:
                if len(usable := self.usable()) > 1:
                    raise Ambiguous(
                        CHOOSE(choices=tuple(f"#{place + 1} {self.weapon[place].name}" for place in usable))
                    )
                return usable[0]
            try:
                return pick(name, places, lambda place: "" if self.weapon[place].rider else self.weapon[place].name)
            except Malformed:
                return pick(name, places, lambda place: self.weapon[place].name)

    def riders_named(self, names: Sequence[str]) -> dict[str, Any]:
        """The follow-up and linked damage that these entries add to a shot."""
        riders = {}
        with located(field="weapon"):
            for name in names:
                entry = pick(name, self.weapon, lambda weapon: weapon.name)
                if not entry.rider or not entry.damage or entry.rider in riders:
                    raise Malformed(NOT_A_RIDER(weapon=entry.name))
                riders[entry.rider] = entry.damage
        return riders


def as_shooter(character: Character, weapon: Weapon, rules: Rules) -> dict[str, Any]:
    """Attributes of a shot."""
    figures = {name: getattr(weapon, name) for name in _FROM_WEAPON}
    if rules.readings.malfunctions or weapon.malf is not None:
        figures |= {"tl": weapon.tl, "quality": weapon.quality}
    bonus = character.bonus + weapon.bonus
    return figures | {
        "skill": character.skill_with(weapon),
        "st": character.st,
        "weapon_range": weapon.range,
        "bonus": bonus,
    }


def as_target(character: Character) -> dict[str, Any]:
    """A figure that is not known, or is secret, is left out."""
    return {name: value for name in _FROM_TARGET if (value := getattr(character, name)) is not None}
