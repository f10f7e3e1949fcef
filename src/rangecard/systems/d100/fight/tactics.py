"""What a simple player would do, for duels and simulations."""

from typing import Any

from rangecard.core.measures import Length
from rangecard.core.numerals import Exact
from rangecard.dice import shared
from rangecard.systems.d100 import say
from rangecard.systems.d100.model.carried import Carried, attacker_with, carried_by, shoot_with
from rangecard.systems.d100.model.character import Character
from rangecard.systems.d100.model.exchange import AT_NO_RANGE, Attacker, Defender, Exchange, Shoot, Situation
from rangecard.systems.d100.model.settings import Rules
from rangecard.systems.d100.model.state import InFight
from rangecard.systems.d100.rules.ranged import Declaration, declare, ways_to_shoot
from rangecard.systems.d100.rules.to_hit import attack_test, target_number
from rangecard.systems.notes import Notes

TACTICS = say(
    "tactics",
    "A character fires its first weapon that is in range, in the mode that scores most hits, after a half aim if it has"
    " the time. It throws grenades only when it has no gun, and closes in while the range is long. It dodges, stands"
    " up, braces, reloads, clears jams and puts out fires when it needs to, and keeps its fate points.",
)

_RECOVERY = ("break_free", "extinguish", "stand")
_UPKEEP = (*_RECOVERY, "clear_jam", "reload")


def tactic(fighter: InFight, enemy: Character, metres: Exact, rules: Rules) -> dict[str, Any]:
    unit, state = fighter.unit, fighter.state
    usable = [it for it in carried_by(unit) if it.can_fire(rules)]
    usable = [it for it in usable if it.weapon] or [it for it in usable if state.ammo.get(it.name)]
    if state.stunned or state.helpless or not usable or unit.score("BS") is None:
        return {"hold": True}
    carried, attacker, shoot, declared = _first_in_range(unit, usable, metres, rules)
    stuck = state.snared is not None or state.burning or carried.name in state.jammed
    if state.pinned and stuck:
        return {"hold": True}
    if declared.forbidden:
        return {"hold": True, "action": _RECOVERY, "toward": True}
    if state.cooling.get(carried.name) and not stuck:
        return {"hold": True}

    best, at_best = _most_hits(attacker, shoot, enemy.size, declared.band, rules)
    heavy = shoot.weapon.class_ == "heavy"
    order = {"weapon": (carried.name,), "action": (*_UPKEEP, "brace") if heavy else _UPKEEP, "mode": best.mode}
    enough = min(at_best.firing.rounds, (carried.weapon and carried.weapon.clip) or 0)
    occupied = state.pinned or state.prone or state.ready != carried.name or (heavy and not state.braced)
    if occupied or stuck or state.ammo.get(carried.name, enough) < enough:
        return order
    return order | ({"toward": True} if declared.band in ("long", "extreme") and not heavy else {"aim": "half"})


def _first_in_range(
    unit: Character, usable: list[Carried], metres: Exact, rules: Rules
) -> tuple[Carried, Attacker, Shoot, Declaration]:
    """Or the very first, if none is in range."""
    tried = []
    for carried in usable:
        attacker, shoot = attacker_with(unit, carried), shoot_with(unit, carried, rules)
        declared = declare(attacker, shoot, Situation(Length(metres, "m")), rules, Notes(rules))
        tried.append((carried, attacker, shoot, declared))
        if not declared.forbidden:
            return tried[-1]
    return tried[0]


@shared
def _most_hits(
    attacker: Attacker, shoot: Shoot, size: str, band: str | None, rules: Rules
) -> tuple[Shoot, Declaration]:
    """Of the legal fire modes, the one that scores most hits after a half aim on a target of that size in that band."""

    def hits_in_100(way: tuple[Shoot, Declaration]) -> int:
        exchange, declared = Exchange(attacker, way[0], Defender(size=size), None, AT_NO_RANGE), way[1]
        target = target_number(exchange, declared._replace(band=band), rules, Notes(rules)).whole
        test = attack_test(exchange, target, declared.firing, rules, Notes(rules))
        return sum(declared.firing.hits(test.result(face, rules).degrees) for face in range(1, test.highest_hit + 1))

    ways = ways_to_shoot(attacker, shoot, AT_NO_RANGE, rules)
    plain = [(way, declared) for way, declared in ways if not (way.suppresses or way.maximal)]
    return max([it for it in plain if it[0].aim == "half"] or plain, key=hits_in_100)
