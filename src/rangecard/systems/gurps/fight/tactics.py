"""The order that a simple player would give, for duels and simulations."""

from collections.abc import Mapping
from typing import Any

from rangecard.core.errors import RangecardError
from rangecard.dice import shared
from rangecard.systems.gurps import say
from rangecard.systems.gurps.fight import handling
from rangecard.systems.gurps.fight.exchange import Firing, exchange_of
from rangecard.systems.gurps.model.exchange import Exchange
from rangecard.systems.gurps.model.order import CharacterOrder
from rangecard.systems.gurps.model.settings import Rules
from rangecard.systems.gurps.model.state import Field, InFight, State
from rangecard.systems.gurps.rules.ranged import TOO_CLOSE, bursts
from rangecard.systems.gurps.rules.to_hit import to_hit
from rangecard.systems.notes import Notes
from rangecard.systems.turns import Between, Engagement, Fighter, Strike

TACTICS = say(
    "tactics",
    "A unit fires its full rate at the torso, and aims for a second first if it would need less than 8."
    " It reloads when it must, closes in or backs away when it cannot hit, and always dodges.",
)

_STEADY_SKILL = 8
_PLAIN_ATTACK, _UNHURT = CharacterOrder.of(), State.of()


def tactic(fighter: InFight, enemy: InFight, between: Between, scene: Field, rules: Rules) -> Mapping[str, Any]:
    unit, state = fighter.unit, fighter.state
    if not unit.weapon or state.stunned or state.loses_turn or handling.is_broken(state):
        return {"hold": True}
    weapon = unit.weapon[state.weapon]
    if unit.skill_with(weapon) is None or handling.too_few_hands(weapon, state):
        return {"hold": True}
    strike = Strike(enemy.unit.name, weapon.name, Firing(state.weapon, 1))
    engaged = Engagement(strike, _PLAIN_ATTACK, fighter, Fighter(enemy.unit, _UNHURT), between, scene)
    attacker, shoot, defender, _, situation = exchange_of(engaged, rules)
    # Shock passes in a second, so it is no reason to aim or to move. An empty weapon will be reloaded.
    most = weapon.rof.modes[0].most.shells if weapon.rof else 1
    shoot = shoot._replace(aim=0, shots=None, ammunition=min(state.ammunition or most, most))
    return _best(Exchange(attacker._replace(shock=0), shoot, defender, None, situation), rules)


@shared
def _best(exchange: Exchange, rules: Rules) -> Mapping[str, Any]:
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
