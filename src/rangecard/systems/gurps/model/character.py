"""A character as a roster holds it. A name, a skill and a weapon are enough."""

from collections.abc import Sequence
from typing import Annotated

from rangecard.core.errors import Ambiguous, Forbidden, Malformed, located
from rangecard.core.readers import Switch, whole
from rangecard.core.spelling import CHOOSE, pick
from rangecard.systems.attack import Bonuses
from rangecard.systems.gurps import flag, say
from rangecard.systems.gurps.model import fields, situation
from rangecard.systems.gurps.model.body import Body
from rangecard.systems.gurps.model.weapon import Skill, Unread, Weapon
from rangecard.systems.units import Unit

UNARMED = say("unarmed", "{name} has no ranged weapon.")
NOT_A_RIDER = say("not_a_rider", "{weapon} is not follow-up or linked damage that can be rolled. Name one weapon.")
NO_SKILL = say("no_skill", "{name} has no known skill with {weapon}. Give one.")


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

    def known_skill_with(self, weapon: Weapon) -> int:
        if (skill := self.skill_with(weapon)) is None:
            raise Forbidden(NO_SKILL(name=self.name, weapon=weapon.name))
        return skill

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

    def with_riders(self, weapon: Weapon, names: Sequence[str]) -> Weapon:
        """The weapon with the follow-up and linked damage of the entries that are named."""
        added = set()
        for name in names:
            with located(field="weapon"):
                entry = pick(name, self.weapon, lambda each: each.name)
            if not entry.rider or not entry.damage or entry.rider in added:
                raise Malformed(NOT_A_RIDER(weapon=entry.name), field="weapon")
            added.add(entry.rider)
            weapon = weapon.but(linked=entry.damage) if entry.rider == "linked" else weapon.but(follow_up=entry.damage)
        return weapon
