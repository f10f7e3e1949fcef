"""Which of a unit's weapons fire, and how many shots each has."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from rangecard.core import limits
from rangecard.core.errors import Malformed, located
from rangecard.core.measures import Length
from rangecard.core.messages import Message
from rangecard.systems.ground import say
from rangecard.systems.ground.model import qualities
from rangecard.systems.ground.model.exchange import Attacker, Exchange
from rangecard.systems.ground.model.notation import Skill, inches
from rangecard.systems.ground.model.settings import Rules, Shooting
from rangecard.systems.ground.model.weapon import Weapon
from rangecard.systems.notes import Notes
from rangecard.systems.phrases import OUT_OF_RANGE

RAN = say("ran", "Models that run do not shoot.")
CREW_CANNOT_FIRE = say("crew_cannot_fire", "A shaken or stunned crew does not shoot.")
HEAVY_MOVED = say("heavy_moved", "Infantry that moved cannot fire a heavy weapon.")
RAPID_FIRE_MOVED = say("rapid_fire_moved", "Infantry that moved can use rapid fire only at close range.")
NO_SNAP_BLAST = say("no_snap_blast", "A blast or template weapon cannot fire snap shots.")
MELEE = say("melee", "A melee weapon does not shoot.")
UNSKILLED = say("unskilled", "A model with BS 0 cannot shoot.")
NO_BEARER = say("no_bearer", "No model is left to fire it.")
AT_FULL_RANGE = say("at_full_range", "The target must be nearer than the weapon's range of {most}.")
NEEDS_SKILL = say("needs_skill", "This is needed. Give the shooter's BS, like 4, or the roll itself, like 3+.")
NEEDS_HITS = say(
    "needs_hits", "What a blast or a template hits depends on where the models stand. Give the number with --hits."
)
NO_RANGE = say("no_range", "The range or the weapon's range is not given, so the target counts as beyond half range.")
NO_RANGE_FOR_BANDS = say("no_range_for_bands", "The range is not given, so the weapon's nearest profile is used.")
HITS_UNUSED = say("hits_unused", "No weapon fires as a blast or a template, so the hits scored are not used.")


class Battery(NamedTuple):
    """Like weapons that fire together, or would."""

    place: int
    weapon: Weapon
    """With the profile that it has at this range."""
    skill: Skill | None
    qualities: Mapping[str, int]
    within_half: bool | None
    """`None` if the range or the weapon's range is not known."""
    shots_each: int
    scores: bool
    """Whether its shots are hits that need no roll."""
    snap: bool
    silent: Message | None
    """Why it does not fire."""
    assumed: tuple[Message, ...]
    """What was assumed for want of a range. It is remarked on only if the weapon fires."""
    number: int = 0

    @property
    def shots(self) -> int:
        return self.number * self.shots_each

    @property
    def title(self) -> str:
        return self.weapon.title or f"#{self.place}"


def batteries(exchange: Exchange, rules: Rules, notes: Notes) -> list[Battery]:
    """One for each weapon in the volley. It raises an error if none can fire only for want of a number of hits."""
    attacker, carried = exchange.attacker, list(enumerate(exchange.action.weapons, 1))
    weapons = [(place, weapon) for place, weapon in carried if weapon.count != 0] or carried
    every = [_battery(place, weapon, exchange, rules, notes) for place, weapon in weapons]
    able = [battery for battery in every if not battery.silent]
    shooting = notes.reading(rules.shooting, matters=len(every) > 1)
    numbers = shared_out([battery.weapon for battery in able], attacker.models, attacker.on_foot, shooting)
    manned = {
        battery.place: battery._replace(number=number, silent=None if number else NO_BEARER())
        for battery, number in zip(able, numbers, strict=True)
    }
    with located(field="shots"):
        limits.SHOTS.check(sum(battery.shots for battery in manned.values()))
    firing = [battery for battery in manned.values() if battery.number]
    if not firing and any(battery.silent == NEEDS_HITS() for battery in every):
        raise Malformed(NEEDS_HITS, field="hits")
    if exchange.action.hits is not None and not any(battery.scores for battery in firing):
        notes.remark(HITS_UNUSED())
    notes.remark(*(remark for battery in firing for remark in battery.assumed))
    return [manned.get(battery.place, battery) for battery in every]


def shared_out(weapons: Sequence[Weapon], models: int | None, on_foot: bool, shooting: Shooting) -> list[int]:
    """How many of each weapon fire. The rarest are manned first, so a squad's losses fall on its common weapons."""
    carried = [models or 1 if weapon.count is None else weapon.count for weapon in weapons]
    if not (models and on_foot):
        return carried
    hands, numbers = models * shooting.weapons_per_model, [0] * len(weapons)
    for at in sorted(range(len(weapons)), key=lambda at: (weapons[at].count is None, carried[at], -punch(weapons[at]))):
        numbers[at] = min(carried[at], hands - sum(numbers))
    return numbers


def punch(weapon: Weapon) -> int:
    """Ranks weapons by strength, and then by shots."""
    return (weapon.strength or 0) * (limits.SHOTS.most + 1) + weapon.shots


def reach(weapon: Weapon, shooting: Shooting) -> Length | None:
    if weapon.range is None and qualities.has(weapon.quality, "template"):
        return Length(shooting.template_range, "in")
    furthest: Weapon = weapon.further[-1] if weapon.further else weapon
    return furthest.range


def too_far(range: Length, furthest: Length | None, shooting: Shooting) -> Message | None:
    """Why a weapon that reaches so far cannot fire at this range, if it cannot."""
    if furthest is None or inches(range) < inches(furthest):
        return None
    if inches(range) > inches(furthest):
        return OUT_OF_RANGE(range=range, most=furthest)
    return None if shooting.at_full_range else AT_FULL_RANGE(most=furthest)


def rapid_fire_range(weapon: Weapon, shooting: Shooting) -> Fraction | None:
    """How near the target must be for more shots. `None` for another type of weapon, or if its range is not known."""
    if weapon.type != "rapid_fire":
        return None
    furthest = reach(weapon, shooting)
    return shooting.rapid_fire_within or (Fraction(inches(furthest), 2) if furthest else None)


def is_area(applied: Mapping[str, int]) -> bool:
    return "blast" in applied or "template" in applied


def hindrances(attacker: Attacker, shooting: Shooting) -> Iterator[tuple[str, Message]]:
    """Each thing that hampers all of a unit's weapons: its setting (`fires`, `snap` or `no_shot`), and the reason."""
    if attacker.move == "run":
        yield shooting.after_running, RAN()
    if attacker.condition != "ready":
        yield shooting.shaken if attacker.condition == "shaken" else shooting.stunned, CREW_CANNOT_FIRE()


def cannot_fire(attacker: Attacker, shooting: Shooting) -> Message | None:
    """Why the unit can fire no weapon at all, if it cannot."""
    return next((reason for fire, reason in hindrances(attacker, shooting) if fire == "no_shot"), None)


def skill_with(weapon: Weapon, attacker: Attacker) -> Skill | None:
    return weapon.skill or attacker.crew or attacker.skill


def _battery(place: int, carried: Weapon, exchange: Exchange, rules: Rules, notes: Notes) -> Battery:
    attacker, range, shooting = exchange.attacker, exchange.situation.range, rules.shooting
    weapon = _at_range(carried, range)
    applied = qualities.applied((*weapon.quality, "ordnance") if weapon.type == "ordnance" else weapon.quality, rules)
    hits = exchange.action.hits if weapon.hits is None and is_area(applied) else weapon.hits
    skill = skill_with(weapon, attacker)
    if skill is None and hits is None:
        raise Malformed(NEEDS_SKILL, field="skill")

    assumed, within_half, out_of_range = [], None, None
    if range:
        furthest = reach(weapon, noted := notes.reading(shooting))
        out_of_range = too_far(range, furthest, noted)
        within_half = 2 * inches(range) <= inches(furthest) if furthest else None
    elif weapon.further:
        assumed.append(NO_RANGE_FOR_BANDS())

    shots, hampered = weapon.shots, list(hindrances(attacker, shooting))
    moved_on_foot = attacker.move != "stand" and attacker.on_foot
    if weapon.type in ("heavy", "ordnance") and moved_on_foot:
        hampered.append((shooting.heavy_after_moving, HEAVY_MOVED()))
    elif weapon.type == "rapid_fire":
        at_long_range = shooting.long_rapid_fire_after_moving if moved_on_foot else "fires"
        if range is None or (close := rapid_fire_range(weapon, shooting)) is None:
            assumed += [NO_RANGE()] if range or at_long_range == "fires" else [NO_RANGE(), RAPID_FIRE_MOVED()]
        elif inches(range) <= close:
            shots *= shooting.rapid_fire_shots
        else:
            hampered.append((at_long_range, RAPID_FIRE_MOVED()))

    snap = any(fire == "snap" for fire, _ in hampered)
    reasons = (
        *(reason for fire, reason in hampered if fire == "no_shot"),
        MELEE() if weapon.type == "melee" else None,
        UNSKILLED() if skill and not skill.value else None,
        out_of_range,
        NO_SNAP_BLAST() if snap and is_area(applied) else None,
        NEEDS_HITS() if hits is None and is_area(applied) else None,
    )
    each, silent = shots if hits is None else hits, next(filter(None, reasons), None)
    return Battery(place, weapon, skill, applied, within_half, each, hits is not None, snap, silent, tuple(assumed))


def _at_range(weapon: Weapon, range: Length | None) -> Weapon:
    """Beyond its last band a weapon keeps that band's profile, and is out of range."""
    if not (weapon.further and weapon.range and range) or inches(range) <= inches(weapon.range):
        return weapon
    band = next((band for band in weapon.further if inches(range) <= inches(band.range)), weapon.further[-1])
    return weapon.but(strength=band.strength or weapon.strength, ap=band.ap, quality=weapon.quality + band.quality)
