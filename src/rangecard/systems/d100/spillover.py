"""What an attack in a fight does to those who are not its target: blasts, sprays, smoke and suppressing fire."""

import math
from collections.abc import Iterable, Iterator, Sequence

from rangecard.core.numerals import Exact
from rangecard.dice import Chance, certain, sum_of
from rangecard.dice.chance import HIT
from rangecard.systems.d100 import say
from rangecard.systems.d100.bystanders import caught_by, pinning, struck_by
from rangecard.systems.d100.criticals import with_criticals
from rangecard.systems.d100.degrees import modified
from rangecard.systems.d100.gun import Gun, farthest
from rangecard.systems.d100.hits import Dodge, dodged
from rangecard.systems.d100.places import AT_THE_TARGET, Offset, way_out_of_cone
from rangecard.systems.d100.records import UNHARMED, Harm, Wound
from rangecard.systems.d100.rules import Rules
from rangecard.systems.d100.scores import NONE
from rangecard.systems.d100.skills import dodge_of
from rangecard.systems.d100.standing import MOST, InFight, Standing
from rangecard.systems.d100.suffering import armour_of, damaged, harmed, victim_in
from rangecard.systems.d100.volley import Cone, in_area
from rangecard.systems.turns import Bystander

IN_SMOKE = say("in_smoke", "In smoke for {count} round.", "In smoke for {count} rounds.")


def offset_of(bystander: Bystander, range: Exact) -> Offset:
    """Its place, from the three sides of the triangle that it makes with the shooter and the target."""
    near, far = float(bystander.from_target.straight), float(bystander.from_shooter.straight)
    beyond = (far**2 - near**2 - range**2) / (2 * range) if range else near
    beyond = max(-near, min(beyond, near))  # Ranges that are kept with no map need not make a triangle.
    return Offset(beyond, math.sqrt(near**2 - beyond**2) * (-1 if bystander.on_the_left else 1))


def in_the_arc(others: Iterable[Bystander], shooter: InFight, range: Exact, gun: Gun, rules: Rules) -> list[Bystander]:
    arc, reach = rules.modes[gun.situation.mode].arc, gun.reach and farthest(gun.reach, gun.firing, rules)
    return [
        other
        for other in others
        if other.fighter.unit is not shooter.unit and offset_of(other, range).in_cone(range, reach, arc)
    ]


def spilled(
    harm: Harm, others: Sequence[Bystander], shooter: InFight, range: Exact, gun: Gun, rules: Rules
) -> Iterator[tuple[Bystander, Chance[Standing]]]:
    for other, hits, can_dodge, tests, is_caught in _reached(harm, others, shooter, range, gun, rules):
        after = _suffered(other, hits, can_dodge, gun, rules, *tests)
        if harm.smoke and is_caught:
            after = after.map(lambda state: smoked(state, harm)).note(lambda _: IN_SMOKE(count=harm.smoke))
        yield other, after


def can_escape(
    harm: Harm, who: Bystander, others: Sequence[Bystander], shooter: InFight, range: Exact, gun: Gun, rules: Rules
) -> bool:
    reached = _reached(harm, others, shooter, range, gun, rules)
    has_way_out = any(it.fighter.unit is who.fighter.unit and hits and leaves for it, hits, leaves, *_ in reached)
    return has_way_out and who.fighter.state.can_react and dodge_of(who.fighter.unit, rules) is not None


def _reached(
    harm: Harm, others: Sequence[Bystander], shooter: InFight, range: Exact, gun: Gun, rules: Rules
) -> Iterator[tuple[Bystander, list[Chance[Harm]], bool, list[Chance[Harm]], bool]]:
    """One unit may be in the area of a blast and in the arc of suppressing fire at once."""
    suppresses = gun.situation.mode.startswith("suppress")
    crowd = in_the_arc(others, shooter, range, gun, rules) if suppresses else []
    numbers = {id(other): number for number, other in enumerate(crowd, 1)}
    for other in others:
        unit, number = other.fighter.unit, numbers.get(id(other))
        way_out = _way_out(harm, other, shooter, range, gun, rules)
        is_caught = way_out is not None
        if not (is_caught or number):
            continue
        victim = victim_in(other.fighter, rules)
        hits = [caught_by(burst, victim) for burst in harm.bursts if is_caught]
        if strays := [struck_by(stray.blow, victim) for stray in harm.strays if stray.whom == number]:
            hits, way_out = hits + strays, gun.firing.radius
        can_dodge = (unit.bonus_of("AG") or 0) * rules.play.moves["half"] >= (way_out or 0)
        tests = [pinning(unit.score("WP"), rules.modes[gun.situation.mode].pinning, rules)] if number else []
        yield other, hits, can_dodge, tests, is_caught


def _way_out(harm: Harm, other: Bystander, shooter: InFight, range: Exact, gun: Gun, rules: Rules) -> float | None:
    """How far it must move to leave the blast, the smoke or the spray. `None`, if it is not in one."""
    if not (harm.bursts or harm.smoke):
        return None
    centre = harm.landing[0].offset if harm.landing else AT_THE_TARGET
    place, cone = offset_of(other, range), Cone(range, gun.reach) if gun.firing.spray else None
    if (cone and other.fighter.unit is shooter.unit) or not in_area(place, centre, gun.firing, cone, rules):
        return None
    if cone:
        return way_out_of_cone(other.from_shooter.straight, gun.reach, rules.qualities.spray.arc)
    return (gun.firing.radius or 0) - place.metres_from(centre)


def smoked(state: Standing, harm: Harm) -> Standing:
    return state.but(smoke=min(MOST, max(state.smoke, harm.smoke)))


def burnt(shooter: InFight, harm: Harm, rules: Rules) -> Chance[Standing]:
    """An overheated weapon that is not dropped burns the arm that holds it."""
    armour = (armour_of(shooter) or NONE).get("right_arm", 0)
    wound = Wound("arm", max(0, harm.backfire - armour - (shooter.unit.bonus_of("T") or 0)))
    return damaged(shooter.unit, shooter.state, wound, "E", rules)


def _suffered(
    other: Bystander, hits: list[Chance[Harm]], can_dodge: bool, gun: Gun, rules: Rules, *more: Chance[Harm]
) -> Chance[Standing]:
    unit, state = other.fighter.unit, other.fighter.state

    def landing(removed: int, fate: bool, reacted: bool) -> Chance[Harm]:
        kept = [hit.at(HIT, number) for number, hit in enumerate(hits[: len(hits) - removed], 1)]
        return sum_of([*kept, *more], Harm(reacted=reacted, target_fate=fate))

    skill = dodge_of(unit, rules)
    if hits and can_dodge and skill is not None and state.can_react and other.defence != "none":
        target = modified(skill, rules.tests.prone_dodge * state.prone, rules)
        dodge = Dodge(target, unit.unnatural_in("AG"), other.defence == "fate" and state.fate > 0)
        harm = dodged(dodge, len(hits), rules).then(lambda result: landing(*result, True))
    else:
        harm = landing(0, False, False) if hits or more else certain(UNHARMED)
    harm = with_criticals(harm, victim_in(other.fighter, rules), gun.blow.type, rules)
    return harm.map(lambda it: harmed(state, it, gun.blow.effects))
