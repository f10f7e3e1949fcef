"""What an attack leaves a character with, and what each turn clears."""

from rangecard.dice import Chance, certain
from rangecard.systems.gurps import limbs, say
from rangecard.systems.gurps.aftermath import injury_a_shock_point, shock
from rangecard.systems.gurps.character import Character
from rangecard.systems.gurps.harm import Harm
from rangecard.systems.gurps.outcomes import condition_of
from rangecard.systems.gurps.rules import Rules
from rangecard.systems.gurps.shot import MOST_INJURY
from rangecard.systems.gurps.state import InFight, State
from rangecard.systems.gurps.success import health_roll

KEEPING_AIM = say("keeping_aim", "Will, to keep the aim")
AIM_LOST = say("loses_aim", "The aim is lost.")
WILL_DUE = say("will_due", "A Will roll to keep the aim is due.")
RECOVERY = say("recovery", "recovery from stun")
RECOVERS = say("recovers", "Recovers from the stun.")
RECOVERY_DUE = say("recovery_due", "An HT roll to recover from the stun is due.")

EFFECT_FIELDS = (
    *("damage", "fatigue", "doubly_painful", "defended", "falls", "drops", "loses_turn"),
    *limbs.CRIPPLED,
    *limbs.NUMB,
    *("stunned", "unconscious", "mortal_wound", "dead", "malfunction", "explosions"),
)


def harmed(character: Character, state: State, harm: Harm, dropped_to_dodge: bool, rules: Rules) -> State:
    if harm.damage:
        state = _injured(character, state, harm, rules)
    if harm.fatigue:
        state = state.but(fatigue=min(state.fatigue + harm.fatigue, MOST_INJURY))
    if harm.defended:
        state = state.but(aim=0, aim_at=None, aim_shaken=False, defended=state.manoeuvre == "do_nothing")
    if harm.stunned or harm.falls or (harm.defended and dropped_to_dodge):
        state = state.but(posture="prone")
    if harm.stunned or harm.drops:
        state = state.but(dropped=True, aim=0, aim_at=None, aim_shaken=False)
    state = limbs.disabled(character, state, harm, rules)
    if harm.loses_turn:
        state = state.but(loses_turn=True)
    if harm.unconscious:
        return state.but(condition=condition_of(harm) or state.condition, stunned=False, shock=0)
    return state.but(stunned=True) if harm.stunned else state


def turn_begun(fighter: InFight, rules: Rules) -> Chance[State]:
    """Fresh wounds become this turn's shock, and may spoil an aim."""
    old, will = fighter.state, fighter.unit.will
    if not (old.shock or old.shock_now or old.fresh_injury or old.manoeuvre or old.aim_shaken):
        return certain(old)
    state = old.but(
        shock=0, shock_now=abs(old.shock), fresh_injury=0, fresh_doubled=0, manoeuvre=None, aim_shaken=False
    )
    if not (old.aim_shaken and old.aim):
        return certain(state)
    if will is None:
        return certain(state).note(lambda _: WILL_DUE())
    roll = health_roll(will, KEEPING_AIM, rules)
    kept = roll.map(lambda result: state if result.succeeded else state.but(aim=0, aim_at=None))
    return kept.note(lambda after: None if after.aim else AIM_LOST())


def turn_ended(fighter: InFight, rules: Rules) -> Chance[State]:
    state, ht = limbs.a_second_later(fighter.state), fighter.unit.ht
    if state.loses_turn or (state.shock_now and state.manoeuvre != "wait"):
        state = state.but(loses_turn=False, shock_now=0)
    if not state.stunned:
        return certain(state)
    if ht is None:
        return certain(state).note(lambda _: RECOVERY_DUE())
    roll = health_roll(ht, RECOVERY, rules).map(lambda result: state.but(stunned=not result.succeeded))
    return roll.note(lambda after: None if after.stunned else RECOVERS())


def _injured(character: Character, state: State, harm: Harm, rules: Rules) -> State:
    if character.hp is None or state.hp is None:
        return state.but(injury=min(state.injury + harm.damage, MOST_INJURY), aim_shaken=state.aim > 0)
    # Injury past the most that shock can use is not kept, so that a duel has fewer states.
    most = rules.injury.most_shock * injury_a_shock_point(character.hp, rules)
    fresh, doubled = min(most, state.fresh_injury + harm.damage), min(most, state.fresh_doubled + harm.doubly_painful)
    return state.but(
        hp=max(state.hp - harm.damage, -MOST_INJURY),
        fresh_injury=fresh,
        fresh_doubled=doubled,
        shock=max(abs(state.shock), shock(fresh, doubled, character.hp, character.pain_threshold, rules)),
        aim_shaken=state.aim > 0,
    )
