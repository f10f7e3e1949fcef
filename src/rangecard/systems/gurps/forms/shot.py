"""The flat form of one attack, as flags, files and the page give it."""

from typing import Annotated, ClassVar

from rangecard.core.measures import Length
from rangecard.core.readers import SWITCH, TEXT, Switch, choice, whole
from rangecard.systems.attack import Bonuses, Shot
from rangecard.systems.gurps import flag
from rangecard.systems.gurps.model import fields, situation, terms
from rangecard.systems.gurps.model import weapon_notation as weapon
from rangecard.systems.gurps.model.body import Body
from rangecard.systems.gurps.model.fields import DEFENCE, EFFECTS
from rangecard.systems.gurps.model.settings import Rules
from rangecard.systems.phrases import SHOOTER, TARGET, WEAPON


def known_locations(rules: Rules) -> list[str]:
    names = (name for part in rules.body.parts for name in (part.id, part.name) if name)
    return [*dict.fromkeys(names), terms.RANDOM]


class GurpsShot(Shot):
    example: ClassVar = {"skill": 15, "range": "8 m", "shots": 3, "damage": "2d+2 pi", "rcl": 2, "hp": 10, "ht": 10}

    skill: Annotated[int, situation.SKILL, fields.SKILL]
    range: Annotated[Length, situation.LENGTH, situation.RANGE]
    shots: fields.Shots = None
    rcl: fields.Rcl = None
    acc: fields.Acc = None
    aim: Annotated[int, whole(0, 100), flag("Aim", "Seconds spent aiming.")] = 0
    location: Annotated[
        str,
        TEXT,
        flag(
            "Location",
            "Where to hit: torso, vitals, skull, arm... or random.",
            suggest=known_locations,
            names=terms.LOCATIONS,
        ),
    ] = "torso"
    damage: fields.WeaponDamage = None
    dr: fields.Dr = None
    hp: fields.Hp = None
    ht: fields.Ht = None
    dodge: fields.Dodge = None
    bonus: Bonuses = ()

    manoeuvre: Annotated[str, choice(terms.ATTACKS), flag("Manoeuvre", "How the shooter attacks.", SHOOTER)] = "attack"
    posture: fields.Posture = "standing"
    st: fields.St = None
    shock: Annotated[int, whole(-100, 100), flag("Shock", "The shooter's penalty from fresh wounds.", SHOOTER)] = 0
    off_hand: fields.OffHand = False
    close_combat: fields.CloseCombat = False
    bad_footing: fields.BadFooting = False
    distraction: fields.Distraction = "none"

    weapon_range: Annotated[weapon.Ranges | None, weapon.RANGES, fields.WEAPON_RANGE] = None
    rof: fields.Rof = None
    mode: fields.Mode = None
    ammunition: Annotated[int | None, whole(0), flag("Ammunition", "The shots left in the weapon.", WEAPON)] = None
    slug: fields.Slug = False
    bulk: fields.Bulk = None
    min_st: fields.MinSt = None
    rated_st: fields.RatedSt = None
    beam: fields.Beam = False
    firearm: fields.Firearm = None

    braced: fields.Braced = False
    scope: fields.Scope = 0
    aids: fields.Aids = 0
    laser: fields.Laser = False
    laser_range: fields.LaserRange = None

    speed: situation.TargetSpeed = None
    height: situation.Height = None
    light: situation.Light = "good"
    darkness: situation.Darkness = 0
    visibility: fields.Visibility = "seen"
    in_the_way: fields.InTheWay = 0

    sm: situation.SizeModifier = None
    size: situation.Size = None
    shape: situation.Shape = "upright"
    target_posture: Annotated[
        str, terms.POSTURE, flag("Target's posture", "A low target is harder to hit.", TARGET)
    ] = "standing"
    head_down: fields.HeadDown = False
    current_hp: fields.CurrentHp = None
    tolerance: fields.Tolerance = "living"
    no_brain: fields.NoBrain = False
    no_vitals: fields.NoVitals = False
    pain_threshold: fields.Pain = "normal"
    male: fields.Male = True
    damage_reduction: fields.Reduction = None

    armour: fields.Armours = ()
    flexible: fields.Flexible = False
    hardened: fields.Hardened = 0
    cover: fields.Cover = "none"
    covered: fields.Covered = ()
    half_covered: fields.HalfCovered = ()
    cover_dr: fields.CoverDr = None

    defence: Annotated[str, choice(terms.DEFENCES), flag("Defence", "What the target does about it.", DEFENCE)] = (
        "dodge"
    )
    basic_speed: fields.BasicSpeed = None
    combat_reflexes: fields.CombatReflexes = False
    encumbrance: fields.Encumbrance = 0
    shield: fields.Shield = 0
    attacked_from: fields.Facing = "front"
    unaware: fields.Unaware = False
    attacker_unseen: fields.AttackerUnseen = False
    all_out_defence: Annotated[bool, SWITCH, flag("All-Out Defense", "It took Increased Dodge.", DEFENCE)] = False
    acrobatic: fields.Acrobatic = None
    feverish: fields.Feverish = False
    sees_laser: Annotated[bool, SWITCH, flag("Sees the dot", "It sees the laser sight's dot.", DEFENCE)] = False
    target_stunned: Annotated[bool, SWITCH, flag("Target stunned", "It is stunned already.", DEFENCE)] = False

    follow_up: fields.FollowUp = None
    linked: fields.Linked = None
    resist: fields.Resist = None
    blast_distance: Annotated[
        Length | None, situation.LENGTH, flag("From the blast", "How far the target is from the explosion.", EFFECTS)
    ] = None
    inside: Annotated[bool, SWITCH, flag("Inside the body", "The explosion goes off inside the target.", EFFECTS)] = (
        False
    )

    malf: fields.Malf = None
    tl: fields.TechLevel = None
    quality: fields.Quality = "good"

    scale: situation.Scale = "table"
    long_range: situation.LongRange = 0
    short_range: situation.ShortRange = 0

    body: Body | None = None
    """The target's own body table, with the DR that its file gives."""
    skill_includes_st: Switch = False
    dodge_includes_reeling: Switch = False
    in_fight: Switch = False
    """Set in the shots that a fight logs. Their figures are the units' own, and the target's turn is yet to come."""


SHOT = GurpsShot
