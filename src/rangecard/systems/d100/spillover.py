"""What an attack in a fight does to those who are not its target: blasts, sprays, smoke and suppressing fire."""

import math
from collections.abc import Iterable, Iterator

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


def suppressed(
    harm: Harm, crowd: list[Bystander], gun: Gun, rules: Rules
) -> Iterator[tuple[Bystander, Chance[Standing]]]:
    for number, other in enumerate(crowd, 1):
        victim = victim_in(other.fighter, rules)
        hits = [struck_by(stray.blow, victim) for stray in harm.strays if stray.whom == number]
        test = pinning(other.fighter.unit.score("WP"), rules.modes[gun.situation.mode].pinning, rules)
        yield other, _suffered(other, hits, True, gun, rules, test)


def caught(
    harm: Harm, others: Iterable[Bystander], shooter: InFight, range: Exact, gun: Gun, rules: Rules
) -> Iterator[tuple[Bystander, Chance[Standing]]]:
    centre = harm.landing[0].offset if harm.landing else AT_THE_TARGET
    cone = Cone(range, gun.reach) if gun.firing.spray else None
    for other in others:
        place, fighter = offset_of(other, range), other.fighter
        if (cone and fighter.unit is shooter.unit) or not in_area(place, centre, gun.firing, cone, rules):
            continue
        if cone:
            way_out = way_out_of_cone(other.from_shooter.straight, gun.reach, rules.qualities.spray.arc)
        else:
            way_out = (gun.firing.radius or 0) - place.metres_from(centre)
        can_leave = (fighter.unit.bonus_of("AG") or 0) * rules.play.moves["half"] >= way_out
        victim = victim_in(fighter, rules)
        after = _suffered(other, [caught_by(burst, victim) for burst in harm.bursts], can_leave, gun, rules)
        if harm.smoke:
            after = after.map(lambda state: smoked(state, harm)).note(lambda _: IN_SMOKE(count=harm.smoke))
        yield other, after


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
