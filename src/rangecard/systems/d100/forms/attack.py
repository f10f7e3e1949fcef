"""Turns the flat shot into the exchange that the rules take, and an exchange back into a flat shot."""

from rangecard.core.errors import Malformed, located
from rangecard.core.spelling import unknown
from rangecard.systems.attack import Attack
from rangecard.systems.d100 import say
from rangecard.systems.d100.forms.other import Other
from rangecard.systems.d100.forms.shot import D100Shot
from rangecard.systems.d100.model.exchange import (
    Attacker,
    Body,
    Bystander,
    Defence,
    Defender,
    Dodge,
    Exchange,
    Place,
    Shoot,
    Situation,
)
from rangecard.systems.d100.model.names import COVERS
from rangecard.systems.d100.model.notation import FIGURE, SINGLE_SHOTS
from rangecard.systems.d100.model.scores import read_armour
from rangecard.systems.d100.model.settings import Rules, key_in
from rangecard.systems.d100.model.weapon import Profile, grenade_profile
from rangecard.systems.d100.report.questions import attack_of

UNNATURAL_OVER_BONUS = say(
    "unnatural_over_bonus", "The Toughness bonus includes its Unnatural part, so it cannot be less than {unnatural}."
)


def attack(shot: D100Shot, rules: Rules) -> Attack:
    return attack_of(exchange_of(shot, rules), rules)


def exchange_of(shot: D100Shot, rules: Rules) -> Exchange:
    attacker = Attacker(shot.skill, shot.unnatural, shot.strength_bonus, shot.minor, shot.shooter_state)
    weapon = _weapon(shot, rules)
    mode = shot.mode or (weapon.rof or SINGLE_SHOTS).first_mode
    shoot = Shoot(weapon, mode, shot.aim, shot.location, shot.maximal, shot.indirect, shot.fate, shot.bonus)
    defender = _defender(shot, rules)
    defence = None if shot.dodge is None or shot.reaction_spent else Dodge(shot.dodge)
    others = tuple(_bystander(other, defender) for other in shot.other)
    return Exchange(
        attacker, shoot, defender, defence, Situation(shot.range, shot.light, shot.engaged, others, shot.crowd)
    )


def shot_of(exchange: Exchange) -> D100Shot:
    """The flat form of an exchange between two characters, whose Toughness bonus follows from their Toughness."""
    attacker, shoot, defender, defence, situation = exchange
    shot = with_defender(with_attacker(D100Shot.of(), attacker, shoot), defender, defence).but(
        mode=shoot.mode,
        aim=shoot.aim,
        location=shoot.called,
        maximal=shoot.maximal,
        indirect=shoot.indirect,
        fate=shoot.fate,
        range=situation.range,
        light=situation.light,
        engaged=situation.engaged,
    )
    return shot.but(crowd=situation.crowd) if shoot.suppresses else shot


def with_attacker(shot: D100Shot, attacker: Attacker, shoot: Shoot) -> D100Shot:
    weapon = shoot.weapon
    shot = shot.but(
        skill=attacker.ballistic_skill,
        unnatural=attacker.unnatural_skill,
        strength_bonus=attacker.strength_bonus,
        minor=attacker.minor,
        shooter_state=attacker.conditions,
        bonus=shoot.bonuses,
        ammo=weapon.ammo,
    )
    if weapon.grenade:
        return shot.but(grenade=weapon.grenade)
    return shot.but(
        class_=weapon.class_,
        weapon_range=weapon.range,
        rof=weapon.rof,
        damage=weapon.damage,
        pen=weapon.pen,
        quality=weapon.qualities,
        craftsmanship=weapon.craftsmanship,
        sight=weapon.sights,
    )


def with_defender(shot: D100Shot, defender: Defender, defence: Defence) -> D100Shot:
    body = defender.body
    return shot.but(
        toughness=body.toughness,
        unnatural_toughness=body.unnatural_toughness,
        agility=body.agility,
        unnatural_agility=body.unnatural_agility,
        willpower=body.willpower,
        target_strength_bonus=body.strength_bonus,
        sealed=body.sealed,
        size=defender.size,
        target_state=defender.conditions,
        armour=defender.armour,
        cover=str(defender.cover) if defender.cover else None,
        covered=defender.covered,
        wounds=defender.wounds,
        damage_taken=defender.damage_taken,
        target_fate=defender.spends_fate,
        dodge=defence.skill if defence else None,
    )


def _weapon(shot: D100Shot, rules: Rules) -> Profile:
    """A figure that is given overrides a grenade's own, and qualities are added to its own."""
    if shot.grenade is None:
        base = Profile(rules.assumed.class_)
    else:
        with located(field="grenade"):
            base = grenade_profile(shot.grenade, rules)
    return Profile(
        class_=shot.class_ or base.class_,
        range=shot.weapon_range,
        rof=shot.rof or base.rof,
        damage=shot.damage or base.damage,
        pen=base.pen if shot.pen is None else shot.pen,
        qualities=base.qualities + shot.quality,
        craftsmanship=shot.craftsmanship,
        sights=shot.sight,
        ammo=shot.ammo,
        grenade=shot.grenade,
    )


def _defender(shot: D100Shot, rules: Rules) -> Defender:
    bonus = shot.toughness_bonus
    if bonus is None and shot.toughness is not None:
        bonus = shot.toughness // 10 + shot.unnatural_toughness
    elif bonus is not None and bonus < shot.unnatural_toughness:
        raise Malformed(UNNATURAL_OVER_BONUS(unnatural=shot.unnatural_toughness), field="toughness_bonus")
    body = Body(
        toughness=shot.toughness,
        toughness_bonus=bonus,
        unnatural_toughness=shot.unnatural_toughness,
        agility=shot.agility,
        unnatural_agility=shot.unnatural_agility,
        willpower=shot.willpower,
        strength_bonus=shot.target_strength_bonus,
        sealed=shot.sealed,
    )
    return Defender(
        body,
        size=shot.size,
        conditions=shot.target_state,
        armour=shot.armour,
        cover=0 if shot.cover is None else _cover(shot.cover, rules),
        covered=shot.covered,
        wounds=shot.wounds,
        damage_taken=shot.damage_taken,
        spends_fate=shot.target_fate,
    )


def _cover(written: str, rules: Rules) -> int:
    """The armour of a kind of cover, or of a number."""
    if kind := key_in(written, rules.cover.kinds) or COVERS.find(written):
        return rules.cover.kinds[kind]
    with located(field="cover"):
        if not any(character.isdigit() for character in written):
            raise unknown(written, rules.cover.kinds)
        points: int = FIGURE.read(written)
        return points


def _bystander(other: Other, target: Defender) -> Bystander:
    body = target.body
    if other.toughness_bonus is not None:
        body = body._replace(toughness_bonus=other.toughness_bonus, unnatural_toughness=0)
    defender = Defender(body, armour=target.armour if other.armour is None else read_armour(other.armour))
    defence = None if other.dodge is None else Dodge(other.dodge)
    return Bystander(Place.toward(other.direction, other.distance.metres), defender, defence)
