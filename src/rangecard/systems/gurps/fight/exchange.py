"""The exchange between two units in a fight, and the same as a flat shot for the log."""

from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from rangecard.core.measures import Length
from rangecard.systems.gurps.forms.shot import GurpsShot
from rangecard.systems.gurps.forms.units import as_target, with_weapon
from rangecard.systems.gurps.model.character import Character
from rangecard.systems.gurps.model.exchange import (
    Attacker,
    Cover,
    Defender,
    Dodge,
    Exchange,
    Protection,
    Shoot,
    Situation,
    Spot,
    traits_of,
)
from rangecard.systems.gurps.model.order import CharacterOrder
from rangecard.systems.gurps.model.settings import Rules
from rangecard.systems.gurps.model.state import InFight, State
from rangecard.systems.gurps.model.weapon import Weapon
from rangecard.systems.gurps.model.weapon_notation import Burst
from rangecard.systems.gurps.rules.explosions import radius_of
from rangecard.systems.gurps.rules.ranged import uses_malfunctions
from rangecard.systems.turns import Between, Bystander, Engagement

Engaged = Engagement[Character, State]


class Firing(NamedTuple):
    """A strike's detail."""

    weapon: int
    shells: int


def exchange_of(engaged: Engaged, rules: Rules) -> Exchange:
    attacker, defender, order, firing = engaged.shooter, engaged.target, engaged.order, engaged.strike.detail
    range, height = _lengths(engaged.between)
    situation = Situation(
        range=range,
        height=height,
        light=engaged.scene.light,
        darkness=engaged.scene.darkness,
        visibility=defender.state.visibility,
        attacker_unseen=attacker.state.visibility != "seen",
        attacked_from=order.attacked_from,
        close_combat=order.close_combat,
        in_the_way=order.in_the_way,
    )
    shoot = _shoot(attacker, order, firing, rules)
    defence = defence_of(defender.state, engaged.defence)
    return Exchange(_attacker(attacker, shoot.weapon, order), shoot, defender_of(defender), defence, situation)


def blasts_near(
    engaged: Engaged, bystanders: Iterable[Bystander], rules: Rules
) -> Iterator[tuple[Bystander, Exchange]]:
    """For each unit within reach of an explosion where the defender stands, the attack on that spot."""
    direct = exchange_of(engaged, rules)
    radius, situation = radius_of(direct, rules), Situation(direct.situation.range, direct.situation.height)
    for each in bystanders:
        if (distance := max(1, each.from_target.straight)) <= radius:
            # Stored fights were played with the weapon's usual shell and fire mode here.
            shoot = direct.action._replace(at=Spot(Length(distance, "yd")), slug=False, mode=None)
            defence = defence_of(each.fighter.state, each.defence)
            yield each, Exchange(direct.attacker, shoot, defender_of(each.fighter), defence, situation)


def defender_of(fighter: InFight) -> Defender:
    """Any figure that a secret hides is `None` here."""
    unit, state = fighter.unit, fighter.state
    hp, left = (None, None) if unit.hp is None or state.hp is None else (unit.hp, min(state.hp, unit.hp))
    return Defender(
        hp=hp,
        hp_left=left,
        ht=unit.ht,
        body=unit.body,
        protection=Protection(unit.dr, unit.armour or (), unit.flexible),
        traits=traits_of(unit),
        dodge=unit.dodge,
        dodge_includes_reeling=unit.dodge_includes_reeling,
        basic_speed=unit.basic_speed,
        encumbrance=unit.encumbrance,
        shield=unit.shield,
        posture=state.posture,
        head_down=state.head_down,
        cover=Cover(state.cover, state.covered, state.half_covered, state.cover_dr),
        stunned=state.stunned,
        unaware=state.unaware,
        speed=state.speed,
        sm=unit.sm,
    )


def defence_of(state: State, answer: str | None) -> Dodge | None:
    if answer == "none" or state.manoeuvre == "all_out_attack":
        return None
    return Dodge(and_drop=answer == "dodge_and_drop", all_out=state.manoeuvre == "all_out_defence")


def attacker_view(fighter: InFight) -> Hashable:
    """All that `exchange_of` reads of the attacker's state."""
    state = fighter.state
    hindered = state.shock_now, state.bad_footing, state.distraction, state.lacks_weapon_arm
    return state.aim, state.posture, state.visibility, _few_shots_left(fighter), hindered


def defender_view(state: State) -> Hashable:
    """All that `exchange_of` reads of the defender's state."""
    hidden = state.cover, state.covered, state.half_covered, state.cover_dr, state.head_down, state.visibility
    return state.hp, state.posture, state.stunned, state.manoeuvre, state.unaware, state.speed, hidden


def flat_shot(engaged: Engaged, rules: Rules) -> GurpsShot:
    attacker, shoot, defender, defence, situation = exchange_of(engaged, rules)
    shot = with_weapon(as_target(engaged.target.unit), shoot.weapon, rules)
    return shot.but(
        skill=attacker.skill,
        bonus=attacker.bonus,
        st=attacker.st,
        posture=attacker.posture,
        shock=attacker.shock,
        off_hand=attacker.off_hand,
        bad_footing=attacker.bad_footing,
        distraction=attacker.distraction,
        location=engaged.order.location or "torso",
        manoeuvre=shoot.manoeuvre,
        aim=shoot.aim,
        braced=shoot.braced,
        shots=shoot.shots,
        mode=shoot.mode,
        slug=shoot.slug,
        ammunition=shoot.ammunition,
        hp=defender.hp,
        current_hp=defender.hp_left,
        target_posture=defender.posture,
        head_down=defender.head_down,
        cover=defender.cover.usual,
        covered=defender.cover.covered,
        half_covered=defender.cover.half_covered,
        cover_dr=defender.cover.dr,
        target_stunned=defender.stunned,
        unaware=defender.unaware,
        speed=defender.speed,
        defence="none" if defence is None else "dodge_and_drop" if defence.and_drop else "dodge",
        all_out_defence=engaged.target.state.manoeuvre == "all_out_defence",
        range=situation.range,
        height=situation.height,
        light=situation.light,
        darkness=situation.darkness,
        visibility=situation.visibility,
        attacker_unseen=situation.attacker_unseen,
        attacked_from=situation.attacked_from,
        close_combat=situation.close_combat,
        in_the_way=situation.in_the_way,
        in_fight=True,
    )


def _attacker(fighter: InFight, weapon: Weapon, order: CharacterOrder) -> Attacker:
    unit, state = fighter.unit, fighter.state
    return Attacker(
        skill=unit.known_skill_with(weapon),
        bonus=unit.bonus + weapon.bonus + order.bonus,
        st=unit.st,
        posture=state.posture,
        shock=state.shock_now,
        off_hand=order.off_hand or (state.lacks_weapon_arm and not weapon.innate),
        bad_footing=state.bad_footing,
        distraction=state.distraction,
    )


def _shoot(fighter: InFight, order: CharacterOrder, firing: Firing, rules: Rules) -> Shoot:
    weapon = fighter.unit.with_riders(fighter.unit.weapon[firing.weapon], order.weapon[1:])
    if (weapon.tl is not None or weapon.quality != "good") and not uses_malfunctions(weapon, rules):
        weapon = weapon.but(tl=None, quality="good")  # A sheet gives these whether or not the group wants them.
    return Shoot(
        weapon=weapon,
        at=order.location or "torso",
        manoeuvre=order.manoeuvre or "attack",
        aim=fighter.state.aim,
        braced=order.braced,
        shots=Burst(firing.shells, order.shots.pellets if order.shots else None),
        mode=order.mode,
        slug=order.slug,
        ammunition=_few_shots_left(fighter),
    )


def _lengths(between: Between) -> tuple[Length, Length | None]:
    """The range and the height."""
    return Length(between.along_ground, "yd"), Length(between.height, "yd") if between.height else None


def _few_shots_left(shooter: InFight) -> int | None:
    """What is left changes a shot only when a full-auto weapon has less than its rate."""
    left, weapons = shooter.state.ammunition, shooter.unit.weapon
    rate = weapons[shooter.state.weapon].rof if weapons else None
    short = left is not None and rate and any(mode.full_auto and left < mode.most.shells for mode in rate.modes)
    return left if short else None
