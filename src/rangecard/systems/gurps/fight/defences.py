"""The answers that a defender can give in a fight, and what it has in hand to make them with."""

from rangecard.systems.gurps import say
from rangecard.systems.gurps.fight import handling
from rangecard.systems.gurps.fight.strikes import Engaged, Swing
from rangecard.systems.gurps.model import terms
from rangecard.systems.gurps.model.exchange import Defence, Defender, Parry
from rangecard.systems.gurps.model.state import InFight, State
from rangecard.systems.gurps.model.weapon import MeleeWeapon

ANSWERS = terms.DEFENCES | say.terms(
    "defence",
    {
        "usual_and_retreat": "usual defence and retreat",
        "dodge_and_retreat": "dodge and retreat",
        "parry_and_retreat": "parry and retreat",
        "block_and_retreat": "block and retreat",
    },
)


def defence_of(state: State, answer: str | None) -> Defence | None:
    if answer == "none" or state.manoeuvre == "all_out_attack":
        return None
    kind, _, also = (answer or "usual").partition("_and_")
    guard = (state.now.guard or "dodge") if state.manoeuvre == "all_out_defence" else None
    if guard == "double":
        return Defence(kind, also == "drop", second="usual")
    return Defence(kind, also == "drop", guard)


def defence_in(engaged: Engaged) -> Defence | None:
    """One retreat a turn helps against every blow of that foe, and against no other's."""
    state, defence = engaged.target.state, defence_of(engaged.target.state, engaged.defence)
    if defence is None or not isinstance(engaged.strike.detail, Swing):
        return defence
    wants_to = (engaged.defence or "").endswith("_and_retreat") and may_step_back(state)
    return defence._replace(retreat=wants_to or state.retreated_from == engaged.shooter.unit.name)


def may_step_back(state: State) -> bool:
    return state.retreated_from is None and not state.now.rushed


def guarded(engaged: Engaged, defender: Defender) -> Defender:
    """With its Parry and its Block, if it can make them now."""
    unit, state = engaged.target.unit, engaged.target.state
    parry = parrying(engaged.target, engaged.defence)
    can_block = not (state.now.blocked or state.shield_unready or state.lacks_off_arm)
    return defender._replace(
        parry=parry and parry[1],
        block=unit.blocking if can_block else None,
        against_feints=unit.against_feints([weapon for _, weapon in _at_hand(engaged.target, draws=False)]),
    )


def parrying(fighter: InFight, answer: str | None) -> tuple[int, Parry] | None:
    """The best parry that it has, and that weapon's place. Only a choice to parry says what it was holding."""
    unit, state, now = fighter.unit, fighter.state, fighter.state.now
    if now.rushed or (state.lacks_weapon_arm and state.lacks_off_arm):
        return None
    weapons = _at_hand(fighter, draws=(answer or "").startswith("parry"))
    able = [(place, weapon) for place, weapon in weapons if not (now.swung and weapon.parry.unbalanced)]
    if any(weapon.is_held and weapon.min_st and weapon.min_st.two_handed for _, weapon in weapons):
        able = [(place, weapon) for place, weapon in able if not weapon.unarmed]
    parries = [(place, parry) for place, weapon in able if (parry := unit.parry_with(weapon))]
    if not parries:
        return None
    place, best = max(parries, key=lambda each: (each[1].using in terms.ARMED, each[1].score or each[1].skill or 0))
    return place, best._replace(made=now.parries, off_hand=state.lacks_weapon_arm)


def _at_hand(fighter: InFight, *, draws: bool) -> list[tuple[int, MeleeWeapon]]:
    unit, state = fighter.unit, fighter.state
    state = state if draws else state.but(committed=True)
    each = enumerate(unit.melee_weapons)
    return [(place, it) for place, it in each if handling.unfit(it, handling.wielding(unit, state, place)) is None]
