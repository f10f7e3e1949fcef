"""What a simple player would do, for duels and simulations."""

from typing import Any

from rangecard.core.numerals import Exact
from rangecard.dice import shared
from rangecard.systems.d100 import say
from rangecard.systems.d100.actions import gun_in
from rangecard.systems.d100.assumptions import class_of
from rangecard.systems.d100.degrees import degrees_of, modified
from rangecard.systems.d100.gun import BANDS, band_edges, rate_in
from rangecard.systems.d100.profile import RateOfFire
from rangecard.systems.d100.records import Firing
from rangecard.systems.d100.rules import Rules
from rangecard.systems.d100.standing import InFight, TurnOrder
from rangecard.systems.d100.units import Arm, arms_of, as_shooter, can_fire

TACTICS = say(
    "tactics",
    "A character fires its first weapon that is in range, in the mode that scores most hits, after a half aim if it has"
    " the time. It throws grenades only when it has no gun, and closes in while the range is long. It dodges, stands"
    " up, braces, reloads, clears jams and puts out fires when it needs to, and keeps its fate points.",
)

_UPKEEP = ("break_free", "extinguish", "stand", "clear_jam", "reload")


def tactic(fighter: InFight, metres: Exact, rules: Rules) -> dict[str, Any]:
    unit, state = fighter.unit, fighter.state
    arms = [arm for arm in arms_of(unit.weapon, unit.grenades) if can_fire(arm, rules)]
    guns = [arm for arm in arms if arm.weapon] or [arm for arm in arms if state.ammo.get(arm.name)]
    skill = unit.score("BS")
    if state.stunned or state.helpless or not guns or skill is None:
        return {"hold": True}
    arm, band = next(((arm, band) for arm in guns if (band := _band(fighter, arm, metres, rules))), (guns[0], None))
    stuck = state.snared is not None or state.burning or arm.name in state.jammed
    if state.pinned and stuck:
        return {"hold": True}
    if band is None:
        return {"hold": True, "action": _UPKEEP[:3], "toward": True}
    if state.cooling.get(arm.name) and not stuck:
        return {"hold": True}
    heavy = arm.weapon is not None and class_of(arm.weapon, rules) == "heavy"
    rof = (arm.weapon and arm.weapon.rof) or RateOfFire()
    mode = _best_mode(skill, band, rof, rules)
    order = {"weapon": (arm.name,), "action": (*_UPKEEP, "brace") if heavy else _UPKEEP, "mode": mode}
    occupied = state.pinned or state.prone or state.ready != arm.name or (heavy and not state.braced)
    if occupied or stuck or _needs_reloading(fighter, arm, mode, rules):
        return order
    return order | ({"toward": True} if band in BANDS[2:] and not heavy else {"aim": "half"})


def _needs_reloading(fighter: InFight, arm: Arm, mode: str, rules: Rules) -> bool:
    loaded = fighter.state.ammo.get(arm.name)
    if loaded is None or arm.weapon is None or loaded >= (arm.weapon.clip or 0):
        return False
    rounds = gun_in(fighter.unit, arm, TurnOrder.of(mode=mode), rules).firing.rounds
    return bool(loaded < rounds)


def _band(fighter: InFight, arm: Arm, metres: Exact, rules: Rules) -> str | None:
    """`None` if the enemy is out of range."""
    own = as_shooter(fighter.unit, arm, rules)
    if own.get("weapon_range"):
        reach = own["weapon_range"].metres
    elif own.get("class_", "grenade") in ("thrown", "grenade") and own["strength_bonus"] is not None:
        reach = rules.range.thrown * own["strength_bonus"]
    else:
        return "normal"
    if any(quality.id == "spray" for quality in own.get("quality", ())):
        return "normal" if metres <= reach else None
    if metres <= rules.range.point_blank:
        return "point_blank"
    return next((band for band, edge in zip(BANDS, band_edges(reach, rules), strict=True) if metres <= edge), None)


@shared
def _best_mode(skill: int, band: str, rof: RateOfFire, rules: Rules) -> str:
    def hits(mode: str) -> int:
        figures = rules.modes[mode]
        target = modified(skill, figures.to_hit + rules.range.to_hit[band] + rules.modifiers.aim["half"], rules)
        firing = Firing(0, 0, figures.degrees, rate_in(mode, rof) or 0, figures.jams_from)
        rolls = (degrees_of(face, target, rules) for face in range(1, min(101, figures.jams_from)))
        return sum(firing.hits(degrees) for degrees in rolls if degrees > 0)

    return max(("single", "semi", "full"), key=hits)
