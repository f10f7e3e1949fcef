"""The order that a simple player would give, for duels and simulations."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import ceil
from typing import Any, NamedTuple

from rangecard.core.errors import RangecardError
from rangecard.core.measures import Length
from rangecard.dice import mean, shared
from rangecard.systems.gurps import say
from rangecard.systems.gurps.fight import handling
from rangecard.systems.gurps.fight.actions import allowance, full_move
from rangecard.systems.gurps.fight.exchange import exchange_of, shooting_of
from rangecard.systems.gurps.fight.melee import reach_of
from rangecard.systems.gurps.fight.strikes import Firing, Swing
from rangecard.systems.gurps.model.character import Character
from rangecard.systems.gurps.model.exchange import Exchange, Shooting
from rangecard.systems.gurps.model.order import CharacterOrder
from rangecard.systems.gurps.model.settings import Rules
from rangecard.systems.gurps.model.state import Field, InFight, State
from rangecard.systems.gurps.report.attack import attack_of
from rangecard.systems.gurps.rules.ranged import TOO_CLOSE, bursts
from rangecard.systems.gurps.rules.to_hit import to_hit
from rangecard.systems.notes import Notes
from rangecard.systems.turns import Between, Engagement, Fighter, Strike

TACTICS = say(
    "tactics",
    "A unit fires its full rate at the torso, and aims for a second first if it would need less than 8."
    " It reloads when it must, closes in or backs away when it cannot hit, and steps back from a swordsman."
    " In melee it takes the blow with the most mean damage, and charges to reach its foe. It makes its usual defence.",
)

_STEADY_SKILL = 8
_PLAIN_ATTACK, _UNHURT = CharacterOrder.of(), State.of()
_HOLD = {"hold": True}
_CHARGES = 2
"""A gunman backs away from a swordsman who is this many turns off."""
_LANDING_ALONE = Fraction(1, 1000)
_FROM_NEAR = (("attack", 0), ("attack", 1), ("attack", 2), ("attack", 3))
_FROM_AFAR = (("move_and_attack", 0), ("all_out_attack", 0))
"""Manoeuvres, with their levels of Deceptive Attack."""


class _Shooter(NamedTuple):
    """As much of a state as bears on how to fire."""

    weapon: int
    shells: int
    posture: str
    bad_footing: bool
    distraction: str
    one_armed: bool
    eyes_lost: int


class _Blow(NamedTuple):
    worth: Fraction
    order: Mapping[str, Any]
    in_reach: bool


def tactic(fighter: InFight, enemy: InFight, between: Between, scene: Field, rules: Rules) -> Mapping[str, Any]:
    unit, state = fighter.unit, fighter.state
    if state.stunned or state.loses_turn:
        return _HOLD
    weapon = (
        unit.weapon[state.weapon] if unit.weapon and state.wielding is None and not handling.is_broken(state) else None
    )
    if weapon is None or unit.skill_with(weapon) is None or handling.too_few_hands(weapon, state):
        return _in_melee(fighter, enemy, between, scene, rules) if unit.melee else _HOLD
    # Shock passes in a second, so it is no reason to aim or to move. An empty weapon will be reloaded.
    most = weapon.rof.modes[0].most.shells if weapon.rof else 1
    shooter = _Shooter(
        state.weapon,
        min(state.ammunition or most, most),
        state.posture,
        state.bad_footing,
        state.distraction,
        state.lacks_weapon_arm,
        state.eyes_lost,
    )
    fire, shot = _shot(unit, shooter, enemy.unit, between, scene, rules)
    if unit.melee and between.along_ground <= 1 and "shots" in fire:
        blows = [each for each in _blows(fighter, enemy, between, scene, rules) if each.in_reach]
        if blows and (best := max(blows, key=lambda each: each.worth)).worth > _worth(shot, rules):
            return best.order
    if fights_hand_to_hand(enemy.unit) and between.along_ground <= _CHARGES * full_move(enemy.unit, _UNHURT, rules):
        return {**fire, "aim": 0, "toward": False, "away": True}
    return fire


@shared
def _shot(
    unit: Character, shooter: _Shooter, enemy: Character, between: Between, scene: Field, rules: Rules
) -> tuple[Mapping[str, Any], Exchange]:
    """How to fire at the enemy, and that shot."""
    state = _UNHURT.but(
        weapon=shooter.weapon,
        posture=shooter.posture,
        bad_footing=shooter.bad_footing,
        distraction=shooter.distraction,
        crippled_arm=shooter.one_armed,
        eyes_lost=shooter.eyes_lost,
    )
    strike = Strike(enemy.name, unit.weapon[shooter.weapon].name, Firing(shooter.weapon, 1))
    shot = shooting_of(
        Engagement(strike, _PLAIN_ATTACK, Fighter(unit, state), Fighter(enemy, _UNHURT), between, scene), rules
    )
    shoot = shot.action._replace(shots=None, ammunition=shooter.shells)
    fire = _best(shot._replace(action=shoot, defence=None), rules)
    return fire, shot._replace(action=shoot._replace(shots=fire.get("shots")))


def fights_hand_to_hand(character: Character) -> bool:
    return bool(character.melee) and all(
        character.skill_with(character.weapon[at]) is None for at in character.usable()
    )


def _in_melee(fighter: InFight, enemy: InFight, between: Between, scene: Field, rules: Rules) -> Mapping[str, Any]:
    """It gets up and takes up its weapon first. If no blow can be struck this turn, it runs at its foe."""
    unit, state = fighter.unit, fighter.state
    if state.posture != "standing" and not state.is_lame:
        return {"hold": True, "posture": "standing"}
    usual = unit.usual_melee() if state.wielding is None else state.wielding
    weapon, held = unit.melee_weapons[usual], handling.wielding(unit, state, usual)
    if handling.unfit(weapon, held) and not handling.unfit(weapon, held.but(dropped=False)):
        return {"melee": True, "manoeuvre": "ready", "weapon": (f"#{usual + 1}",)}
    blows = list(_blows(fighter, enemy, between, scene, rules))
    return max(blows, key=lambda each: each.worth).order if blows else {"hold": True, "toward": True}


def _blows(fighter: InFight, enemy: InFight, between: Between, scene: Field, rules: Rules) -> Iterator[_Blow]:
    """Each weapon at hand, in each way that reaches the foe this turn. Giving up all defence halves its worth."""
    unit, state, distance = fighter.unit, fighter.state, between.along_ground
    for place, weapon in enumerate(unit.melee_weapons):
        held = handling.wielding(unit, state, place)
        if handling.unfit(weapon, held) or unit.skill_with(weapon) is None:
            continue
        reach, near = reach_of(weapon, held), weapon.usual_reach
        too_near = near is not None and ceil(distance) < (reach if near.needs_ready else near.yards[0])
        in_a_step = distance - reach <= allowance(unit, state, "attack", rules)
        me, there = Fighter(unit, held.but(stance=None, shock_now=0)), Between(reach, reach)
        for manoeuvre, deceptive in _FROM_NEAR if in_a_step else _FROM_AFAR:
            if distance - reach > allowance(unit, state, manoeuvre, rules):
                continue
            all_out = "determined" if manoeuvre == "all_out_attack" else None
            strike = Strike(enemy.unit.name, weapon.name, Swing(place, manoeuvre, all_out))
            foe = Fighter(enemy.unit, _armed(enemy.unit))
            blow = exchange_of(Engagement(strike, CharacterOrder.of(deceptive=deceptive), me, foe, there, scene), rules)
            if worth := _worth(blow, rules) / (2 if all_out else 1):
                order = {"melee": True, "weapon": (f"#{place + 1}",), "manoeuvre": manoeuvre, "deceptive": deceptive}
                yield _Blow(
                    worth,
                    order | {"keep": Length(reach, "")} if too_near else order,
                    distance <= reach and not too_near,
                )


def _armed(character: Character) -> State:
    place = character.usual_melee() if fights_hand_to_hand(character) else None
    return _UNHURT.but(wielding=place) if place is not None and character.melee_weapons[place].is_held else _UNHURT


@shared
def _worth(exchange: Exchange, rules: Rules) -> Fraction:
    """The mean injury, with the chance to land to tell apart attacks that do none, or whose damage is not known."""
    try:
        attack = attack_of(
            exchange._replace(defender=exchange.defender._replace(hp=None, hp_left=None, ht=None)), rules
        )
    except RangecardError:
        return Fraction(0)
    return Fraction(mean(attack.outcome, "injury")) + attack.chance(attack.questions[1]) * _LANDING_ALONE


def _best(exchange: Shooting, rules: Rules) -> Mapping[str, Any]:
    burst = [burst for mode, burst in bursts(exchange.action, rules) if mode in (None, 1)][-1]
    fire, notes = {"shots": burst, "as_needed": True}, Notes(rules)
    try:
        snap, aimed = (
            to_hit(exchange._replace(action=exchange.action._replace(shots=burst, aim=aim)), rules, notes)
            for aim in (0, 1)
        )
    except RangecardError:  # The attack itself will say what is wrong.
        return fire
    if aimed.forbidden:
        return {"hold": True, "away" if aimed.forbidden.phrase is TOO_CLOSE else "toward": True}
    aim = int(snap.skill.whole < min(_STEADY_SKILL, aimed.skill.whole))
    return fire | {"aim": aim, "toward": True} if snap.forbidden else fire | {"aim": aim}
