"""Traits of sight and of skill at arms."""

from math import ceil

from rangecard.systems.gurps.model import terms
from rangecard.systems.gurps.model.exchange import Exchange, Melee, Shoot
from rangecard.systems.gurps.model.settings import Rules
from rangecard.systems.gurps.model.traits import COUNTED
from rangecard.systems.gurps.rules.ranged import is_firearm
from rangecard.systems.gurps.rules.size_table import row_for, yards
from rangecard.systems.gurps.rules.traits.effect import Effect

_COLD = ("unliving", "homogeneous", "diffuse")
_SEMI_AUTOMATIC = 3


class Ambidexterity(Effect, id="ambidexterity"):
    def to_hit(self, exchange: Exchange, rules: Rules) -> int:
        return -rules.attack.off_hand * exchange.attacker.off_hand


class DarkVision(Effect, id="dark_vision"):
    def needs_no_light(self, exchange: Exchange) -> bool:
        return True


class Infravision(Effect, id="infravision"):
    """A living target is taken to be warm."""

    def needs_no_light(self, exchange: Exchange) -> bool:
        return not any(trait.id in _COLD for trait in exchange.defender.traits)

    def is_left_out(self, exchange: Exchange, *, attacks: bool) -> bool:
        is_dim = exchange.situation.light != "good" or exchange.situation.darkness != 0
        return attacks and is_dim and not self.needs_no_light(exchange)


class Blindness(Effect, id="blindness"):
    sees = False

    def to_hit(self, exchange: Exchange, rules: Rules) -> int:
        return 0 if self.trait.detail == COUNTED else super().to_hit(exchange, rules)

    def needs_no_light(self, exchange: Exchange) -> bool:
        return True

    def is_left_out(self, exchange: Exchange, *, attacks: bool) -> bool:
        return not attacks and not exchange.situation.attacker_unseen


class Nearsighted(Effect, id="nearsighted"):
    def to_hit(self, exchange: Exchange, rules: Rules) -> int:
        action, distance = exchange.action, yards(exchange.situation.range, rules)
        if isinstance(action, Melee) or action.scale != "table" or exchange.situation.close_combat:
            return super().to_hit(exchange, rules)
        return row_for(distance, rules) - row_for(distance * rules.traits.nearsighted_range, rules)


class OneEye(Effect, id="one_eye"):
    def to_hit(self, exchange: Exchange, rules: Rules) -> int:
        if isinstance(exchange.action, Shoot) and not exchange.action.seconds_aimed:
            return rules.traits.one_eye_unaimed
        return super().to_hit(exchange, rules)


class HeroicArcher(Effect, id="heroic_archer"):
    def to_hit(self, exchange: Exchange, rules: Rules) -> int:
        if not isinstance(shoot := exchange.action, Shoot) or not _is_a_bow(shoot):
            return 0
        if not (seconds := shoot.seconds_aimed):
            return shoot.weapon.acc or 0
        return min(seconds, rules.traits.heroic_aim) - rules.attack.longer_aim[:seconds][-1]

    def is_left_out(self, exchange: Exchange, *, attacks: bool) -> bool:
        return attacks and isinstance(shoot := exchange.action, Shoot) and _is_a_bow(shoot) and _moves(shoot)


class Gunslinger(Effect, id="gunslinger"):
    def to_hit(self, exchange: Exchange, rules: Rules) -> int:
        shoot = exchange.action
        if not isinstance(shoot, Shoot) or shoot.seconds_aimed or _moves(shoot) or not is_firearm(shoot.weapon):
            return 0
        acc, strength = shoot.weapon.acc or 0, shoot.weapon.min_st
        return ceil(acc / 2) if (strength and strength.two_handed) or shoot.rate > _SEMI_AUTOMATIC else acc

    def is_left_out(self, exchange: Exchange, *, attacks: bool) -> bool:
        return attacks and isinstance(shoot := exchange.action, Shoot) and is_firearm(shoot.weapon) and _moves(shoot)


class WeaponMaster(Effect, id="weapon_master"):
    is_master = True

    def is_left_out(self, exchange: Exchange, *, attacks: bool) -> bool:
        """Its damage needs the attacker's DX, and is not worked out for a bow or a throw."""
        action = exchange.action
        if not attacks or self.trait.detail == COUNTED or action.weapon.damage is None:
            return False
        return exchange.attacker.dx is None if isinstance(action, Melee) else not is_firearm(action.weapon)


class PeripheralVision(Effect, id="peripheral_vision"):
    def facing(self, attacked_from: str) -> str:
        return "side" if attacked_from == "behind" else "front"


class AllRoundVision(Effect, id="all_round_vision"):
    def facing(self, attacked_from: str) -> str:
        return "front"


def _moves(shoot: Shoot) -> bool:
    return shoot.manoeuvre in terms.UNAIMED


def _is_a_bow(shoot: Shoot) -> bool:
    weapon = shoot.weapon
    if weapon.thrown_as or weapon.innate or weapon.beam or weapon.firearm:
        return False
    return weapon.damage is None or not is_firearm(weapon)
