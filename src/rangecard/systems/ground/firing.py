"""Which of a unit's weapons fire, and how many shots each has."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from rangecard.core import limits
from rangecard.core.errors import Malformed, located
from rangecard.core.measures import Length
from rangecard.core.messages import Message
from rangecard.systems.ground import qualities, say
from rangecard.systems.ground.figures import Skill, inches
from rangecard.systems.ground.rules import Rules
from rangecard.systems.ground.shot import GroundShot
from rangecard.systems.ground.weapons import Weapon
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


class Battery(NamedTuple):
    """Like weapons that fire together, or would."""

    place: int
    weapon: Weapon
    """With the profile that it has at this range."""
    skill: Skill | None
    qualities: Mapping[str, int]
    within_half: bool
    shots_each: int
    scores: bool
    """Whether its shots are hits that need no roll."""
    snap: bool
    silent: Message | None
    """Why it does not fire."""
    number: int = 0

    @property
    def shots(self) -> int:
        return self.number * self.shots_each

    @property
    def title(self) -> str:
        return self.weapon.title or f"#{self.place}"


def batteries(shot: GroundShot, rules: Rules) -> list[Battery]:
    weapons = [(place, weapon) for place, weapon in enumerate(shot.armament, 1) if weapon.count != 0]
    every = [_battery(place, weapon, shot, rules) for place, weapon in weapons or enumerate(shot.armament, 1)]
    able = [battery for battery in every if not battery.silent]
    hands = shot.models * rules.shooting.weapons_per_model if shot.models and shot.on_foot else None
    numbers = shared_out([battery.weapon for battery in able], shot.models or 1, hands)
    manned = {
        battery.place: battery._replace(number=number, silent=None if number else NO_BEARER())
        for battery, number in zip(able, numbers, strict=True)
    }
    with located(field="shots"):
        limits.SHOTS.check(sum(battery.shots for battery in manned.values()))
    return [manned.get(battery.place, battery) for battery in every]


def shared_out(weapons: Sequence[Weapon], models: int, hands: int | None) -> list[int]:
    """How many of each weapon fire. The rarest are manned first, so a squad's losses fall on its common weapons."""
    carried = [models if weapon.count is None else weapon.count for weapon in weapons]
    if hands is None:
        return carried
    numbers = [0] * len(weapons)
    for place in sorted(range(len(weapons)), key=lambda at: (_rarity(weapons[at], models), -punch(weapons[at]))):
        numbers[place] = min(carried[place], hands - sum(numbers))
    return numbers


def punch(weapon: Weapon) -> int:
    """Ranks weapons by strength, and then by shots."""
    return (weapon.strength or 0) * (limits.SHOTS.most + 1) + weapon.shots


def reach(weapon: Weapon, rules: Rules) -> Length | None:
    if weapon.range is None and qualities.has(weapon.quality, "template"):
        return Length(rules.shooting.template_range, "in")
    furthest: Weapon = weapon.further[-1] if weapon.further else weapon
    return furthest.range


def rapid_fire_range(weapon: Weapon, rules: Rules) -> Fraction | None:
    furthest = reach(weapon, rules)
    return rules.shooting.rapid_fire_within or (Fraction(inches(furthest), 2) if furthest else None)


def is_area(applied: Mapping[str, int]) -> bool:
    return "blast" in applied or "template" in applied


def _rarity(weapon: Weapon, models: int) -> tuple[bool, int]:
    return weapon.count is None, models if weapon.count is None else weapon.count


def _battery(place: int, carried: Weapon, shot: GroundShot, rules: Rules) -> Battery:
    weapon = _at_range(carried, shot.range)
    applied = qualities.applied((*weapon.quality, "ordnance") if weapon.type == "ordnance" else weapon.quality, rules)
    furthest = reach(weapon, rules)
    within_half = bool(shot.range and furthest and 2 * inches(shot.range) <= inches(furthest))
    close = rapid_fire_range(weapon, rules) if weapon.type == "rapid_fire" else None
    doubled = bool(shot.range and close is not None and inches(shot.range) <= close)
    hits = shot.hits if weapon.hits is None and is_area(applied) else weapon.hits
    skill = weapon.skill or shot.crew or shot.skill
    if skill is None and hits is None:
        raise Malformed(NEEDS_SKILL, field="skill")
    hindrances = _hindrances(weapon, close is not None and shot.range is not None and not doubled, shot, rules)
    snap = any(fire == "snap" for fire, _ in hindrances)
    reasons = (
        *(reason for fire, reason in hindrances if fire == "no_shot"),
        MELEE() if weapon.type == "melee" else None,
        UNSKILLED() if skill and not skill.value else None,
        _too_far(shot.range, furthest, rules),
        NO_SNAP_BLAST() if snap and is_area(applied) else None,
        NEEDS_HITS() if hits is None and is_area(applied) else None,
    )
    shots = weapon.shots * (rules.shooting.rapid_fire_shots if doubled else 1) if hits is None else hits
    silent = next(filter(None, reasons), None)
    return Battery(place, weapon, skill, applied, within_half, shots, hits is not None, snap, silent)


def _at_range(weapon: Weapon, range: Length | None) -> Weapon:
    """Beyond its last band a weapon keeps that band's profile, and is out of range."""
    if not (weapon.further and weapon.range and range) or inches(range) <= inches(weapon.range):
        return weapon
    band = next((band for band in weapon.further if inches(range) <= inches(band.range)), weapon.further[-1])
    return weapon.but(strength=band.strength or weapon.strength, ap=band.ap, quality=weapon.quality + band.quality)


def _hindrances(weapon: Weapon, long_rapid_fire: bool, shot: GroundShot, rules: Rules) -> list[tuple[str, Message]]:
    """What the rules say of each thing that hampers this weapon, and the reason to give if it stops it."""
    shooting = rules.shooting
    found = []
    if shot.move == "run":
        found.append((shooting.after_running, RAN()))
    if shot.condition != "ready":
        found.append((getattr(shooting, shot.condition), CREW_CANNOT_FIRE()))
    if shot.move != "stand" and shot.on_foot:
        if weapon.type in ("heavy", "ordnance"):
            found.append((shooting.heavy_after_moving, HEAVY_MOVED()))
        if long_rapid_fire:
            found.append((shooting.long_rapid_fire_after_moving, RAPID_FIRE_MOVED()))
    return found


def _too_far(range: Length | None, furthest: Length | None, rules: Rules) -> Message | None:
    if range is None or furthest is None or inches(range) < inches(furthest):
        return None
    if inches(range) > inches(furthest):
        return OUT_OF_RANGE(range=range, most=furthest)
    return None if rules.shooting.at_full_range else AT_FULL_RANGE(most=furthest)
