"""Turns the flat shot into an exchange, and points out the fields that had nothing to do in it."""

from collections.abc import Iterator

from rangecard.core.errors import Malformed
from rangecard.core.messages import Message
from rangecard.systems.attack import Attack
from rangecard.systems.gurps import say
from rangecard.systems.gurps.forms.shot import GurpsShot
from rangecard.systems.gurps.model import terms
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
    hp_left_of,
    traits_of,
)
from rangecard.systems.gurps.model.settings import Rules
from rangecard.systems.gurps.model.weapon import Weapon
from rangecard.systems.gurps.report.attack import attack_of
from rangecard.systems.gurps.rules.attack import NO_EXPLOSION
from rangecard.systems.gurps.rules.hit_location import mark_named
from rangecard.systems.gurps.rules.size_table import shifted_scale
from rangecard.systems.gurps.rules.to_hit import NOT_AIMED

BLAST_HAS_NO_LOCATION = say(
    "blast_has_no_location", "A blast nearby strikes the whole body, so the location is left out."
)
NO_DODGE = say("no_dodge_given", "With no Dodge or Basic Speed given, the target does not defend.")
IDLE = say("idle_figures", "These change nothing in this attack: {figures}.")

_FIELDS = {field.attribute: field for field in GurpsShot.fields()}


def attack(shot: GurpsShot, rules: Rules) -> Attack:
    exchange = exchange_of(shot)
    if shot.in_fight:
        return attack_of(exchange, rules)
    return attack_of(exchange, rules, next_turn=True, remarks=_left_out(shot, exchange, rules))


def exchange_of(shot: GurpsShot) -> Exchange:
    attacker = Attacker(
        skill=shot.skill,
        bonus=shot.bonus,
        st=shot.st,
        posture=shot.posture,
        shock=shot.shock,
        off_hand=shot.off_hand,
        bad_footing=shot.bad_footing,
        distraction=shot.distraction,
    )
    situation = Situation(
        range=shot.range,
        height=shot.height,
        light=shot.light,
        darkness=shot.darkness,
        visibility=shot.visibility,
        attacker_unseen=shot.attacker_unseen,
        sees_laser=shot.sees_laser,
        attacked_from=shot.attacked_from,
        close_combat=shot.close_combat,
        in_the_way=shot.in_the_way,
    )
    defender = _defender(shot)
    dodge = Dodge(shot.defence == "dodge_and_drop", shot.all_out_defence, shot.acrobatic, shot.feverish)
    return Exchange(attacker, _shoot(shot), defender, None if shot.defence == "none" else dodge, situation)


def _shoot(shot: GurpsShot) -> Shoot:
    weapon = Weapon.of(
        damage=shot.damage,
        acc=shot.acc,
        range=shot.weapon_range,
        rof=shot.rof,
        rcl=shot.rcl,
        bulk=shot.bulk,
        min_st=shot.min_st,
        rated_st=shot.rated_st,
        scope=shot.scope,
        aids=shot.aids,
        laser=shot.laser,
        laser_range=shot.laser_range,
        beam=shot.beam,
        firearm=shot.firearm,
        follow_up=shot.follow_up,
        linked=shot.linked,
        resist=shot.resist,
        malf=shot.malf,
        tl=shot.tl,
        quality=shot.quality,
        skill_includes_st=shot.skill_includes_st,
    )
    return Shoot(
        weapon=weapon,
        at=Spot(shot.blast_distance) if shot.blast_distance and shot.blast_distance.amount else shot.location,
        manoeuvre=shot.manoeuvre,
        aim=shot.aim,
        braced=shot.braced,
        shots=shot.shots,
        mode=shot.mode,
        slug=shot.slug,
        ammunition=shot.ammunition,
        scale=shifted_scale(shot.scale, shot.long_range, shot.short_range),
        inside=shot.inside,
    )


def _defender(shot: GurpsShot) -> Defender:
    return Defender(
        hp=shot.hp,
        hp_left=hp_left_of(shot.current_hp, shot.hp),
        ht=shot.ht,
        body=shot.body,
        protection=Protection(shot.dr, shot.armour, shot.flexible),
        traits=traits_of(shot),
        dodge=shot.dodge,
        dodge_includes_reeling=shot.dodge_includes_reeling,
        basic_speed=shot.basic_speed,
        encumbrance=shot.encumbrance,
        shield=shot.shield,
        posture=shot.target_posture,
        head_down=shot.head_down,
        cover=Cover(shot.cover, shot.covered, shot.half_covered, shot.cover_dr),
        stunned=shot.target_stunned,
        unaware=shot.unaware,
        speed=shot.speed,
        sm=shot.sm,
        size=shot.size,
        shape=shot.shape,
    )


def _left_out(shot: GurpsShot, exchange: Exchange, rules: Rules) -> Iterator[Message]:
    """Remarks on what was typed and is not used. Such a field must still make sense."""
    if shot.blast_distance and not exchange.action.weapon.is_explosive:
        raise Malformed(NO_EXPLOSION, field="blast_distance")
    if isinstance(exchange.action.at, Spot) and shot.location != "torso":
        mark_named(shot.location, shot.body or rules.body)
        yield BLAST_HAS_NO_LOCATION()
    if shot.acc and not shot.aim:
        yield NOT_AIMED()
    helps_a_dodge = (shot.acrobatic, shot.feverish, shot.all_out_defence, shot.sees_laser, shot.shield)
    hinders_a_dodge = (shot.attacker_unseen, shot.encumbrance)
    tries_to_dodge = shot.defence == "dodge_and_drop" or any(helps_a_dodge) or any(hinders_a_dodge)
    if tries_to_dodge and shot.dodge is None and shot.basic_speed is None:
        yield NO_DODGE()
    idle = (_FIELDS[name] for name in _idle(shot, exchange))
    if labels := tuple(field.flag.label for field in idle if getattr(shot, field.attribute) != field.default):
        yield IDLE(figures=labels)


def _idle(shot: GurpsShot, exchange: Exchange) -> Iterator[str]:
    """The fields that the rest of the shot leaves with nothing to do."""
    if not shot.laser:
        yield "laser_range"
    if shot.close_combat:
        yield from ("speed", "scale", "long_range", "short_range")
    if isinstance(exchange.action.at, Spot):
        yield "shape"
        if not any(damage.fragments for damage in exchange.action.weapon.damages):
            yield from ("sm", "size")
    elif shot.size:
        yield "sm"
    if shot.target_posture not in terms.FLAT:
        yield "head_down"
    if shot.target_posture == "prone" and shot.defence == "dodge_and_drop":
        yield "defence"
    if not exchange.defender.cover.is_any:
        yield "cover_dr"
