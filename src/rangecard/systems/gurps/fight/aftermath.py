"""What a strike leaves of the two who met: the defence that was spent, the weapon, and harm to the attacker."""

from dataclasses import replace

from rangecard.dice import Chance, Expression, certain, dice
from rangecard.systems.gurps import say
from rangecard.systems.gurps.fight import handling, rulings
from rangecard.systems.gurps.fight.defences import parrying
from rangecard.systems.gurps.fight.effects import after_mishap, harmed
from rangecard.systems.gurps.fight.exchange import blow_distance, exchange_of
from rangecard.systems.gurps.fight.special_fire import spray_of
from rangecard.systems.gurps.fight.strikes import Engaged, Firing, Swing, Treating
from rangecard.systems.gurps.model import terms
from rangecard.systems.gurps.model.damage_notation import Damage
from rangecard.systems.gurps.model.exchange import Attacker, Melee
from rangecard.systems.gurps.model.outcome import MALFUNCTION_LEVELS, MISHAP_LEVELS, Outcome
from rangecard.systems.gurps.model.settings import Rules
from rangecard.systems.gurps.model.state import InFight, State
from rangecard.systems.gurps.rules.damage import with_strength
from rangecard.systems.gurps.rules.melee_turn import ends_attacks
from rangecard.systems.gurps.rules.success import success_roll

OWN_LIMB = say("own_limb", "arm or leg")
CUTTING_THE_LIMB = say("wounding_the_limb", "weapon skill, against the parried limb")
BRUISE = say("bruise", "striking limb")


def landed(effect: Outcome, engaged: Engaged, state: State, rules: Rules) -> State:
    unit, detail = engaged.target.unit, engaged.strike.detail
    if isinstance(detail, Treating):
        if effect.injury:
            return harmed(unit, state, effect, False, rules).but(treated=True, shock=state.shock)
        return rulings.healed(unit, state, effect.healed).but(treated=True)
    if effect.parries and (used := parrying(engaged.target, engaged.defence)):
        state = handling.wielding(unit, state, used[0])
        state = state.but(committed=state.committed or state.wielding == used[0])
        state = after_mishap(
            unit,
            state.but(stance=state.now.but(parries=state.now.parries + 1)),
            effect.parry_mishap,
            in_hand=state.wielding == used[0],
        )
    if effect.blocks:
        state = state.but(stance=state.now.but(blocked=True), shield_unready=effect.shield_unready)
    if effect.retreats:
        state = state.but(retreated_from=engaged.shooter.unit.name)
    return harmed(unit, state, effect, engaged.defence == "dodge_and_drop" and isinstance(detail, Firing), rules)


def spent(effect: Outcome, engaged: Engaged, state: State, rules: Rules) -> State:
    unit, detail = engaged.shooter.unit, engaged.strike.detail
    if isinstance(detail, Swing):
        return _struck(effect, engaged, detail, state)
    if isinstance(detail, Treating) or detail.kind == "stray":
        return state
    if detail.kind == "suppression":
        return state.but(stance=state.now.but(suppresses=max(0, state.now.suppresses - effect.hits)))
    weapon, shells = unit.weapon[detail.weapon], detail.shells
    if detail.kind == "sprayed":
        shells = sum(spray_of(engaged, rules))
        state = state.but(
            stance=state.now.but(to_spray=state.now.to_spray - shells, interrupted=ends_attacks(effect.mishap))
        )
    elif detail.kind == "opportunity":
        state = state.but(stance=state.now.but(watches=0), foe=None)
    state = handling.fired(weapon, state, shells, MALFUNCTION_LEVELS[effect.malfunction])
    return after_mishap(unit, state, effect.mishap, in_hand=not weapon.thrown_as) if effect.mishap else state


def hurts_attacker(effect: Outcome) -> bool:
    return bool(effect.own_damage or effect.meets_blade or MISHAP_LEVELS[effect.mishap] in terms.SELF_HITS)


def attacker_hurt(effect: Outcome, engaged: Engaged, me: InFight, rules: Rules) -> Chance[State]:
    """By its own weapon, by the weapon that parried its limb, or by the armour that it struck."""
    exchange = exchange_of(engaged, rules)
    action = exchange.action
    kind = action.weapon.unarmed if isinstance(action, Melee) else None
    if effect.own_damage:
        bruise = Damage(Expression((), effect.own_damage), "cr")
        return rulings.struck(me, bruise, _limb(me, "foot" if kind == "kick" else "hand", rules), rules).at(BRUISE)
    if effect.meets_blade and isinstance(action, Melee):
        return _on_the_blade(engaged, action, me, rules)
    if action.weapon.damage is None:
        return certain(me.state)
    damage = with_strength(action.weapon.damage, exchange, rules)
    halved = MISHAP_LEVELS[effect.mishap] == "own_limb_half"

    def on(limb: str) -> Chance[State]:
        rolled = damage.dice.chance().map(lambda roll: Expression((), max(0, roll // 2 if halved else roll)))
        return rolled.then(lambda basic: rulings.struck(me, replace(damage, dice=basic), _limb(me, limb, rules), rules))

    return dice(1, 6, OWN_LIMB).then(lambda face: on("arm" if face <= 3 else "leg")).due(me.state)


def _on_the_blade(engaged: Engaged, blow: Melee, me: InFight, rules: Rules) -> Chance[State]:
    foe, used = engaged.target.unit, parrying(engaged.target, engaged.defence)
    weapon = foe.melee_weapons[used[0]] if used else None
    if weapon is None or weapon.damage is None or (skill := foe.skill_with(weapon)) is None:
        return certain(me.state)
    exchange = exchange_of(engaged, rules)
    wielder = Attacker(skill, (), foe.st, "standing", 0, False, False, "none", foe.traits)
    damage = with_strength(weapon.damage, exchange._replace(attacker=wielder, action=Melee(weapon, "torso")), rules)
    skill += rules.melee.against_martial_arts * (blow.weapon.style in terms.MARTIAL_ARTS)
    wounded = rulings.struck(me, damage, _limb(me, "leg" if blow.weapon.unarmed == "kick" else "arm", rules), rules)
    roll = success_roll(skill, CUTTING_THE_LIMB, rules)
    return roll.then(lambda result: wounded if result.succeeded else certain(me.state))


def _limb(fighter: InFight, kind: str, rules: Rules) -> str:
    return kind if (fighter.unit.body or rules.body).of_kind(kind) else "torso"


def _struck(effect: Outcome, engaged: Engaged, swing: Swing, state: State) -> State:
    """A Feint counts against the rest of the turn's attacks if there are any, and otherwise against the next turn's."""
    weapon, stance = engaged.shooter.unit.melee_weapons[swing.weapon], state.now
    if swing.manoeuvre == "feint":
        return state.but(stance=stance.but(feint=effect.feint), foe=engaged.target.unit.name)
    stance = stance.but(
        feint=0 if swing.is_last else stance.feint,
        swung=stance.swung or weapon.parry.unbalanced,
        interrupted=ends_attacks(effect.mishap) and not swing.is_last,
    )
    if weapon.is_held and weapon.reach and weapon.reach.needs_ready:
        state = state.but(grip=blow_distance(engaged, swing))
    return after_mishap(engaged.shooter.unit, state.but(stance=stance), effect.mishap, in_hand=weapon.is_held)
