"""Evasion, by a dodge or a parry: a reaction that removes one hit for each degree of success."""

from typing import NamedTuple

from rangecard.core.messages import Message
from rangecard.dice import Chance, Needs, certain, dice, shared
from rangecard.systems.d100 import say
from rangecard.systems.d100.model.exchange import Action, Defence, Defender, Parry
from rangecard.systems.d100.model.names import STEPS_FROM_AVERAGE, STILL
from rangecard.systems.d100.model.outcome import UNHARMED, Outcome
from rangecard.systems.d100.model.settings import Rules
from rangecard.systems.d100.rules.talent_lists import talents_in
from rangecard.systems.d100.rules.tests import Roll, d100_test, modified, with_fate
from rangecard.systems.notes import Notes

DODGE = say("dodge", "dodge")
DODGED = say("dodged", "The dodge removes {count} hit.", "The dodge removes {count} hits.")
NO_WAY_OUT = say("no_way_out", "A half move would not get the target out of the area, so it cannot dodge.")
NO_REACTION = say("no_reaction", "A target that is unaware, stunned or helpless can neither dodge nor parry.")
KEEPS_FATE = say("fate_idle", "The target does not dodge, so it keeps its fate point.")
UNKNOWN_MOVE = say(
    "unknown_move", "The target's Agility is not given, so a half move is taken to get it out of the area."
)
PARRY = say("parry", "parry")
PARRIED = say("parried", "The parry removes {count} hit.", "The parry removes {count} hits.")
DODGES_AT = say("dodges_at", "The target dodges on {target} or less.")
PARRIES_AT = say("parries_at", "The target parries on {target} or less.")
EVASION_TALENT = say("evasion_talent", "{talent} gives the target's defence {modifier:+}.")
NO_PARRY = say("no_parry", "Only a melee weapon that is not Flexible can be parried, so the Parry is left out.")
ALL_OUT = say("all_out_no_reaction", "A target that made an All Out Attack can neither dodge nor parry.")
POWER_FIELD = say("power_field_roll", "Power Field")
DESTROYED = say("weapon_destroyed", "The Power Field destroys the attacker's weapon.")


class EvasionTest(NamedTuple):
    target: int
    unnatural: int
    rerolls: bool
    half_move: int | None
    """How far it can get from an area attack, if that is known."""
    removes_first: bool
    """Whether the defender's first hits are removed, and not its last."""
    parries: bool = False
    destroys: bool = False
    """Whether a success may destroy the attacker's weapon."""

    def can_leave(self, way_out: float) -> bool:
        """An area can be dodged only if a half move gets out of it."""
        return self.half_move is None or self.half_move >= way_out


class Evaded(NamedTuple):
    removed: int = 0
    cost: Outcome = UNHARMED
    """The reaction, and any fate point, that it took."""


_NO_EVASION = certain(Evaded())


def half_move(agility_bonus: int, size: str, rules: Rules) -> int:
    if size != "average" and rules.play.size_moves:
        return max(1, agility_bonus + STEPS_FROM_AVERAGE[size])
    return agility_bonus


def evasion_test(
    defender: Defender,
    defence: Defence,
    rules: Rules,
    notes: Notes,
    *,
    against: Action | None = None,
    of_an_area: bool = False,
    order_matters: bool = False,
) -> EvasionTest | None:
    """The test that the defender makes if it is hit. `order_matters` where it can take several hits that injure."""
    if defence and (obstacle := _obstacle(defender, defence, against)):
        notes.remark(obstacle)
        defence = None
    if defence is None:
        if defender.spends_fate:
            notes.remark(KEEPS_FATE())
        return None
    body, move, parries = defender.body, None, isinstance(defence, Parry)
    if body.agility is not None:
        move = half_move(body.agility // 10 + body.unnatural_agility, defender.size, rules) * rules.play.moves["half"]
    elif of_an_area:
        notes.remark(UNKNOWN_MOVE())
    modifier = rules.tests.prone_dodge * ("prone" in defender.conditions)
    modifier += rules.tests.guarded_defence * ("guarded" in defender.conditions)
    for talent in talents_in(defender.talents, rules, against.kind if against else None):
        if own := talent.evasion(parries):
            notes.remark(EVASION_TALENT(talent=talent.written, modifier=own))
            modifier += own
    target = modified(defence.skill, modifier, rules)
    removes_first = notes.reading(rules.readings, matters=order_matters).dodge_removes == "first"
    if against and against.melee:
        notes.remark((PARRIES_AT if parries else DODGES_AT)(target=target))
    if not (against and isinstance(defence, Parry)):
        return EvasionTest(target, body.unnatural_agility, defender.spends_fate, move, removes_first)
    weapon = against.weapon
    destroys = defence.power_field and not (weapon.natural or weapon.has("power_field") or weapon.has("force"))
    return EvasionTest(
        target, defender.unnatural_weapon_skill, defender.spends_fate, None, removes_first, True, destroys
    )


def _obstacle(defender: Defender, defence: Defence, against: Action | None) -> Message | None:
    if not STILL.isdisjoint(defender.conditions):
        return NO_REACTION()
    if "all_out" in defender.conditions:
        return ALL_OUT()
    return NO_PARRY() if isinstance(defence, Parry) and not (against and against.can_be_parried) else None


@shared
def evade(test: EvasionTest | None, hits: int, rules: Rules) -> Chance[Evaded]:
    """With no test, or no hit, nothing is rolled and nothing is spent."""
    if test is None or not hits:
        return _NO_EVASION

    def evaded(roll: Roll) -> Evaded:
        removed = max(0, min(roll.degrees, hits))
        return Evaded(removed, Outcome(reacted=True, target_fate=roll.fate, parried=test.parries and removed > 0))

    plain = d100_test(test.target, PARRY if test.parries else DODGE, rules, test.unnatural, by_target=True).map(Roll)
    result = with_fate(plain, "reroll" if test.rerolls else None).map(evaded)
    told = result.note(lambda it: (PARRIED if test.parries else DODGED)(count=it.removed) if it.removed else None)
    return told.then(lambda it: _field_strikes(it, rules) if it.removed else certain(it)) if test.destroys else told


def _field_strikes(parried: Evaded, rules: Rules) -> Chance[Evaded]:
    least = rules.melee.destroys_from
    destroys = dice(1, 100, POWER_FIELD, needs=Needs(least, or_more=True), by_target=True).map(least.__le__)
    told = destroys.note(lambda does: DESTROYED() if does else None)
    return told.map(lambda does: parried._replace(cost=parried.cost + Outcome(weapon_destroyed=does)))
