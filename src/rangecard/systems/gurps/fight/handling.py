"""The weapon in hand: drawing it, picking it up, clearing it, reloading it, and what firing takes out of it."""

from typing import NamedTuple

from rangecard.core.errors import Forbidden
from rangecard.core.messages import Message
from rangecard.systems.gurps import say
from rangecard.systems.gurps.model.character import Character
from rangecard.systems.gurps.model.settings import Rules
from rangecard.systems.gurps.model.state import JAMS, State, Stowed
from rangecard.systems.gurps.model.weapon import MeleeWeapon, Weapon

NEEDS_TWO_HANDS = say("needs_two_hands", "{weapon} takes two hands, and an arm is useless.")
NEEDS_A_HAND = say("needs_a_hand", "{weapon} takes a hand, and both arms are useless.")
NOT_IN_HAND = say("not_in_hand", "{weapon} is not in hand. It takes a Ready manoeuvre first.")
EMPTY = say("empty", "{weapon} is empty. It takes Ready manoeuvres to reload.")
JAMMED = say("jammed", "{weapon} has jammed ({jam}). It takes Ready manoeuvres to clear.")
BROKEN = say("broken", "{weapon} has broken down, and cannot be mended in a fight.")
NOTHING_TO_READY = say("nothing_to_ready", "{weapon} is in hand, loaded and in working order.")
DRAWS = say("draws", "readies {weapon}")
CLEARING = say("clearing", "works on the jam, {done} s of {needed}")
CLEARED = say("cleared", "clears the jam")
RELOADING = say("reloading", "reloads, {done} s of {needed}")
RELOADED = say("reloaded", "reloads, and has {ammunition} in the weapon")

_CLEARABLE = ("misfire", "stoppage")


class Done(NamedTuple):
    state: State
    remark: Message


def is_broken(state: State) -> bool:
    return state.jam not in ("none", *_CLEARABLE)


def holding(character: Character, state: State, place: int) -> State:
    """The state with this weapon's ammunition and jam. It counts as dropped until it is drawn, if it has to be."""
    if state.wielding is not None and not character.weapon[place].innate:
        at_hand = not state.committed or _same_item(character.weapon[place], character.melee_weapons[state.wielding])
        held = holding(character, state.but(wielding=None, grip=None), place)
        return held.but(dropped=state.dropped or not at_hand)
    if place == state.weapon:
        return state
    old, new = character.weapon[state.weapon], character.weapon[place]
    kept = next((each for each in state.stowed if each.weapon == place), Stowed.of(ammunition=new.full))
    stowed = [each for each in state.stowed if each.weapon != place]
    stowed.append(Stowed.of(weapon=state.weapon, ammunition=state.ammunition, jam=state.jam))
    at_hand = new.innate or (not state.committed and new.ready) or (new.item is not None and new.item == old.item)
    return state.but(
        weapon=place,
        ammunition=kept.ammunition,
        jam=kept.jam,
        stowed=tuple(sorted(stowed, key=lambda each: each.weapon)),
        dropped=state.dropped or not at_hand,
        readying=0,
        aim=0,
        aim_at=None,
    )


def wielding(character: Character, state: State, place: int) -> State:
    """The same for a melee weapon. Bare hands and a shield are always at hand."""
    weapons = character.melee_weapons
    if place == state.wielding or not (new := weapons[place]).is_held:
        return state
    old = weapons[state.wielding] if state.wielding is not None else next(iter(character.weapon[state.weapon :]), None)
    same = old is not None and _same_item(new, old)
    at_hand = same or (not state.committed and new.ready)
    return state.without_aim().but(
        wielding=place, dropped=state.dropped or not at_hand, grip=state.grip if same else None, readying=0
    )


def item_of(weapon: MeleeWeapon) -> str:
    return weapon.item or weapon.name


def unfit(weapon: MeleeWeapon, state: State) -> Message | None:
    """Why a blow cannot be struck with it now, if it cannot."""
    if item_of(weapon) in state.broken:
        return BROKEN(weapon=weapon.name)
    if weapon.is_held:
        return too_few_hands(weapon, state) or (NOT_IN_HAND(weapon=weapon.name) if state.dropped else None)
    return None if weapon.ready else NOT_IN_HAND(weapon=weapon.name)


def _same_item(one: Weapon | MeleeWeapon, other: Weapon | MeleeWeapon) -> bool:
    return one.item is not None and one.item == other.item


def too_few_hands(weapon: Weapon | MeleeWeapon, state: State) -> Message | None:
    """Why the weapon cannot be used at all, if it cannot."""
    useless = state.lacks_weapon_arm + state.lacks_off_arm
    if weapon.innate or not useless:
        return None
    if useless == 2:
        return NEEDS_A_HAND(weapon=weapon.name)
    return NEEDS_TWO_HANDS(weapon=weapon.name) if weapon.min_st and weapon.min_st.two_handed else None


def hindrance(weapon: Weapon, state: State) -> Message | None:
    """Why the weapon cannot be fired now, if it cannot."""
    if is_broken(state):
        return BROKEN(weapon=weapon.name)
    if state.dropped and not weapon.innate:
        return NOT_IN_HAND(weapon=weapon.name)
    if state.jam != "none":
        return JAMMED(weapon=weapon.name, jam=JAMS[state.jam])
    return EMPTY(weapon=weapon.name) if state.ammunition == 0 else None


def readied(weapon: Weapon, state: State, rules: Rules) -> Done:
    """One Ready manoeuvre, spent on whatever the weapon needs first."""
    if is_broken(state):
        raise Forbidden(BROKEN(weapon=weapon.name))
    if state.dropped and not weapon.innate:
        return Done(state.but(dropped=False), DRAWS(weapon=weapon.name))
    done = state.readying + 1
    if state.jam != "none":
        if done < rules.play.clearing_seconds:
            return Done(state.but(readying=done), CLEARING(done=done, needed=rules.play.clearing_seconds))
        return Done(state.but(readying=0, jam="none"), CLEARED())
    magazine, left = weapon.shots, state.ammunition
    if magazine is None or left is None or left >= magazine.full:
        raise Forbidden(NOTHING_TO_READY(weapon=weapon.name))
    if done < (needed := magazine.reload or rules.play.reload_seconds):
        return Done(state.but(readying=done), RELOADING(done=done, needed=needed))
    # A round stays in the chamber only if the weapon was not fired empty.
    ammunition = left + 1 if magazine.singly else magazine.rounds + min(left, magazine.chambered)
    return Done(state.but(readying=0, ammunition=ammunition), RELOADED(ammunition=ammunition))


def fired(weapon: Weapon, state: State, shells: int, malfunction: str | None) -> State:
    spent = shells if malfunction is None else int(malfunction in _CLEARABLE)
    jam = None if malfunction == "misfire" and weapon.revolver else malfunction
    ammunition = None if state.ammunition is None else max(0, state.ammunition - spent)
    return state.but(ammunition=ammunition, jam=jam or "none", readying=0, aim=0, aim_at=None)
