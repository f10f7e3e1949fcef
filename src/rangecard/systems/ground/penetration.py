"""Hits on anything with an armour value: strength + d6 against the armour, and then the critical table."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from rangecard.core.errors import located
from rangecard.core.measures import Length
from rangecard.core.messages import Message
from rangecard.core.spelling import unknown
from rangecard.dice import Chance, Needs, certain, dice, faces, shared
from rangecard.systems.attack import Amount, Fact, Question
from rangecard.systems.ground import say
from rangecard.systems.ground.criticals import Blow, Damage, struck, type_in
from rangecard.systems.ground.firing import Battery
from rangecard.systems.ground.rules import Rules
from rangecard.systems.ground.saves import Protection, protection
from rangecard.systems.ground.shot import GroundShot
from rangecard.systems.ground.target import BARE_HIT, Target
from rangecard.systems.ground.terms import FACINGS, RESULTS, VEHICLES
from rangecard.systems.ground.volley import Volley, of_volley

PENETRATION_ROLL = say("penetration", "armour penetration")
RENDING_ROLL = say("rending", "rending")
DAMAGING_HIT = say("damaging_hit", "damaging hit")
PENETRATES_ON = say("penetrates_on", "S{strength} + {dice} penetrates armour {armour} on {roll}+")
CANNOT_PENETRATE = say("cannot_penetrate", "S{strength} + {dice} cannot penetrate armour {armour}")
GLANCES_ON = say("glances_on", "glances on {roll}")
RENDS_ARMOUR = say("rends_armour", "a die of {roll}+ adds 1d3")
TABLE_MODIFIER = say("table_modifier", "{modifier:+} on the table")
BOUNCES = say("bounces", "{strength} + {rolled} = {total} against armour {armour}: no damage")
GLANCES = say("glances", "{strength} + {rolled} = {total} against armour {armour}: a glancing hit")
PENETRATES = say("penetrates", "{strength} + {rolled} = {total} against armour {armour}: it penetrates")
THE_TARGET = say("armoured_target", "Target: {vehicle}, {facing} armour {armour}, weapons left: {weapons}.")
NO_HULL_POINTS = say("no_hull_points", "The target's hull points are not given, so only the table can destroy it.")
HULL_POINTS_UNUSED = say("hull_points_unused", "These rules have no hull points.")
ANY_GLANCE = say("any_glance", "Glancing hit")
ANY_PENETRATION = say("any_penetration", "Penetration")
ANY_HULL_LOST = say("any_hull_lost", "Hull point lost")
DESTROYED = say("destroyed", "Destroyed")
GLANCING_HITS = say("glancing_hits", "Glancing hits")
PENETRATIONS = say("penetrations", "Penetrations")
DAMAGING_HITS = say("damaging_hits", "Damaging hits")
HULL_LOST = say("hull_lost", "Hull points lost")
HULL_POINTS = say("hull_points", "Hull points left")
WEAPONS_LOST = say("weapons_lost", "Weapons lost")
CRITICALS = say("criticals", "Critical results")
BLAST = say("blast", "Explosion")
BLAST_REACH = say("blast_reach", "one S{strength} hit on each model within {radius}")

_OUTCOMES = ("shaken", "stunned", "immobilised", "wrecked", "explodes")
_BUILT_UP = (*_OUTCOMES, "hull_lost", "weapons_lost", "destroyed", "blast", "story")


class Piercing(NamedTuple):
    """How one weapon's hits try one armour."""

    strength: int
    armour: int
    number: int
    """How many dice are rolled."""
    keeps_higher: bool
    rends: int | None
    ap: int | None
    modifier: int

    @property
    def dice(self) -> str:
        return f"{self.number}d6{'kh1' if self.keeps_higher else ''}"

    @property
    def totals(self) -> set[int]:
        """What the dice can add up to."""
        rending = range(self.rends or 7, 7)
        one = {face + more for face in range(1, 7) for more in ((1, 2, 3) if face in rending else (0,))}
        return set(map(sum, product(one, repeat=1 if self.keeps_higher else self.number)))

    def needs(self, rules: Rules) -> int:
        """The lowest total of the dice that penetrates."""
        return max(1, self.armour - self.strength + (rules.penetration.equal != "penetrates"))


class Armoured(Target):
    def __init__(self, shot: GroundShot, armour: int, rules: Rules) -> None:
        self.shot, self.armour, self.rules = shot, armour, rules
        self.kind = type_named(shot.vehicle, rules)
        self.protection = protection(shot.save, shot.cover, rules.saves.vehicles, rules)
        self.glancing = rules.penetration.equal in ("table", "hull_point")
        self.start = Damage(
            weapons=rules.criticals.unarmed_counts_as if shot.target_weapons is None else shot.target_weapons,
            immobilised=shot.immobilised or not rules.vehicles[self.kind].moves,
            hull=shot.hull_points if rules.penetration.hull_points else None,
        )
        if shot.fate:
            self.start = Damage(0, hull=self.start.hull and 0, fate=shot.fate)

    def on_a_hit(self, battery: Battery) -> Chance[Volley]:
        piercing = self._piercing(battery)
        return _penetrating(piercing, self.protection, self.rules) if piercing else BARE_HIT

    def needs(self, battery: Battery) -> Iterator[Message]:
        if not (piercing := self._piercing(battery)):
            return
        equal, totals = piercing.armour - piercing.strength, piercing.totals
        roll = piercing.needs(self.rules)
        phrase = PENETRATES_ON if roll <= max(totals) else CANNOT_PENETRATE
        yield phrase(strength=piercing.strength, dice=piercing.dice, armour=piercing.armour, roll=roll)
        if self.glancing and equal in totals:
            yield GLANCES_ON(roll=equal)
        if piercing.rends:
            yield RENDS_ARMOUR(roll=piercing.rends)
        if self.protection.best(piercing.ap):
            yield self.protection.told(piercing.ap)
        if piercing.modifier:
            yield TABLE_MODIFIER(modifier=piercing.modifier)

    def suffers(self, volley: Chance[Volley], firing: Sequence[Battery]) -> Chance[Volley]:
        lead = self.shot.lead_weapon

        def step(damage: Damage, blow: Blow) -> Chance[Damage]:
            return of_volley(struck(damage, blow, self.kind, self.rules), lead)

        return volley.applied_in_order(
            "harm", start=self.start, step=step, finish=self._left_as, adds=_BUILT_UP, each=DAMAGING_HIT
        )

    def questions(self) -> Iterator[Question]:
        if self.glancing:
            yield Question("glance", ANY_GLANCE, "glances")
        yield Question("penetrate", ANY_PENETRATION, "penetrations")
        if self.start.hull is not None:
            yield Question("hull_lost", ANY_HULL_LOST, "hull_lost")
        for result in ("shaken", "stunned", "weapon_destroyed", "immobilised", "wrecked", "explodes"):
            yield Question(result, RESULTS[result], result if result in _OUTCOMES else "weapons_lost")
        yield Question("destroyed", DESTROYED, "destroyed")

    def amounts(self) -> Iterator[Amount]:
        if self.glancing:
            yield Amount("penetrations", PENETRATIONS, "penetrations")
        if self.start.hull is not None:
            yield Amount("damage", HULL_LOST, "hull_lost")
        else:
            yield Amount("damage", DAMAGING_HITS if self.glancing else PENETRATIONS, "damaging")

    def facts(self, record: Volley) -> Iterator[Fact]:
        results = [result for story in record.story for result in story.results]
        yield Fact("glances", GLANCING_HITS, record.glances, shown=self.glancing)
        yield Fact("penetrations", PENETRATIONS, record.penetrations)
        if self.start.hull is None:
            yield Fact("damage", DAMAGING_HITS, record.damaging, shown=False)
        else:
            yield Fact("damage", HULL_LOST, record.hull_lost)
            yield Fact("hull_points", HULL_POINTS, self.start.hull - record.hull_lost)
        yield Fact("criticals", CRITICALS, results, tuple(RESULTS[result] for result in results), shown=bool(results))
        yield Fact("weapons_lost", WEAPONS_LOST, record.weapons_lost, shown=False)
        yield Fact("destroyed", DESTROYED, bool(record.destroyed), shown=record.destroyed)
        if record.explodes:
            reach = BLAST_REACH(strength=self.rules.explosion.strength, radius=Length(record.blast, "in"))
            yield Fact("blast", BLAST, record.blast, reach)

    def remarks(self) -> Iterator[Message]:
        facing = FACINGS[self.shot.facing]
        yield THE_TARGET(vehicle=VEHICLES(self.kind), facing=facing, armour=self.armour, weapons=self.start.weapons)
        if self.rules.penetration.hull_points != (self.shot.hull_points is not None):
            yield NO_HULL_POINTS() if self.rules.penetration.hull_points else HULL_POINTS_UNUSED()

    def readings(self) -> Iterator[str]:
        yield "penetration.equal"

    def _piercing(self, battery: Battery) -> Piercing | None:
        weapon, qualities, rules = battery.weapon, battery.qualities, self.rules
        if weapon.strength is None:
            return None
        two_dice = "armourbane" in qualities or ("melta" in qualities and battery.within_half)
        higher = "ordnance" in qualities and not two_dice
        return Piercing(
            strength=weapon.strength,
            armour=min(self.armour, rules.qualities.lance_armour) if "lance" in qualities else self.armour,
            number=2 if two_dice or higher else 1,
            keeps_higher=higher,
            rends=qualities.get("rending"),
            ap=weapon.ap,
            modifier=rules.penetration.ap_modifier.get(str(weapon.ap or "none"), 0)
            + rules.vehicles[self.kind].modifier,
        )

    def _left_as(self, end: Damage) -> Volley:
        whole, fate = end.fate is None, None if end.fate == self.start.fate else end.fate
        return Volley(
            hull_lost=(self.start.hull or 0) - (end.hull or 0),
            weapons_lost=self.start.weapons - end.weapons if whole else 0,
            shaken=end.crew == "shaken",
            stunned=end.crew == "stunned",
            immobilised=end.immobilised and not self.start.immobilised,
            wrecked=fate == "wrecked",
            explodes=fate == "explodes",
            destroyed=not whole,
            blast=end.blast,
            story=(end.story,),
        )


def type_named(written: str | None, rules: Rules) -> str:
    if written is None or written in rules.vehicles:
        return written or rules.criticals.otherwise
    with located(field="vehicle"):
        if (kind := type_in(written, rules)) is None:
            raise unknown(written, rules.vehicles)
    return kind


@shared
def _penetrating(piercing: Piercing, saves: Protection, rules: Rules) -> Chance[Volley]:
    strength, armour, equal = piercing.strength, piercing.armour, rules.penetration.equal
    glance = Blow(piercing.modifier + rules.penetration.glancing_modifier if equal == "table" else None)
    penetrating = certain(Volley(hits=1, penetrations=1, damaging=1, harm=(Blow(piercing.modifier),)))
    glancing = certain(Volley(hits=1, glances=1, damaging=1, harm=(glance,)))
    results = {
        PENETRATES: saves.against(piercing.ap, penetrating),
        GLANCES: saves.against(piercing.ap, glancing),
        BOUNCES: certain(Volley(hits=1)),
    }
    if_equal = {"nothing": BOUNCES, "penetrates": PENETRATES}.get(equal, GLANCES)

    def verdict(rolled: int) -> Message:
        total = strength + rolled
        phrase = if_equal if total == armour else PENETRATES if total > armour else BOUNCES
        return phrase(strength=strength, rolled=rolled, total=total, armour=armour)

    return (
        _dice_added(piercing, Needs(piercing.needs(rules), or_more=True))
        .note(verdict)
        .then(lambda rolled: results[verdict(rolled).phrase])
    )


def _dice_added(piercing: Piercing, needs: Needs) -> Chance[int]:
    rends = piercing.rends
    if rends is None:
        return dice(piercing.number, 6, PENETRATION_ROLL, keep=1 if piercing.keeps_higher else None, needs=needs)

    def with_rending(rolled: tuple[int, ...]) -> Chance[int]:
        kept = rolled[-1:] if piercing.keeps_higher else rolled
        return dice(sum(face >= rends for face in kept), 3, RENDING_ROLL).map(lambda more: sum(kept) + more)

    return faces(piercing.number, 6, PENETRATION_ROLL, needs=needs).then(with_rending)
