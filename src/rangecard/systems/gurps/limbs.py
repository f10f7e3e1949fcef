"""Arms and legs in a fight. One that is crippled or numb is useless."""

from rangecard.core.messages import Message
from rangecard.systems.gurps import say
from rangecard.systems.gurps.character import Character, Weapon
from rangecard.systems.gurps.harm import Harm
from rangecard.systems.gurps.rules import Rules
from rangecard.systems.gurps.state import State

NEEDS_TWO_HANDS = say("needs_two_hands", "{weapon} takes two hands, and an arm is useless.")
NEEDS_A_HAND = say("needs_a_hand", "{weapon} takes a hand, and both arms are useless.")

ON_ITS_LEGS = ("standing", "crouching", "kneeling")
CRIPPLED = ("crippled_arm", "crippled_off_arm", "crippled_leg")
NUMB = ("numb_arm", "numb_off_arm", "numb_leg")
"""Fields of both an attack's record and a state."""


def disabled(character: Character, state: State, harm: Harm, rules: Rules) -> State:
    """A leg that gives way brings its owner down, and the weapon arm drops what it holds."""
    crippled = {name: True for name in CRIPPLED if getattr(harm, name)}
    numb = {name: max(getattr(state, name), _numb_seconds(character, rules)) for name in NUMB if getattr(harm, name)}
    if not (crippled or numb):
        return state
    state = state.but(**crippled, **numb)  # type: ignore[arg-type]
    if harm.crippled_leg or harm.numb_leg:
        state = state.but(posture="prone")
    if harm.crippled_arm or harm.numb_arm:
        state = state.but(dropped=True, aim=0, aim_at=None, aim_shaken=False)
    return state


def a_second_later(state: State) -> State:
    numb = {name: seconds - 1 for name in NUMB if (seconds := getattr(state, name))}
    return state.but(**numb) if numb else state


def is_lame(state: State) -> bool:
    return state.crippled_leg or state.numb_leg > 0


def lacks_weapon_arm(state: State) -> bool:
    return state.crippled_arm or state.numb_arm > 0


def too_few_hands(weapon: Weapon, state: State) -> Message | None:
    """Why the weapon cannot be used at all, if it cannot."""
    useless = lacks_weapon_arm(state) + (state.crippled_off_arm or state.numb_off_arm > 0)
    if weapon.innate or not useless:
        return None
    if useless == 2:
        return NEEDS_A_HAND(weapon=weapon.name)
    return NEEDS_TWO_HANDS(weapon=weapon.name) if weapon.min_st and weapon.min_st.two_handed else None


def _numb_seconds(character: Character, rules: Rules) -> int:
    """With no HT known, only the least is sure."""
    least = rules.critical.least_numb_seconds
    return least if character.ht is None else max(least, rules.critical.numb_seconds - character.ht)
