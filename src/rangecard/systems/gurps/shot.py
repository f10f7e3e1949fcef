"""One attack: a shot or a burst, from one shooter at one target."""

from fractions import Fraction
from typing import Annotated, ClassVar

from rangecard.core.measures import Length
from rangecard.core.readers import SWITCH, TEXT, Switch, choice, many, number, whole
from rangecard.systems.attack import Bonuses, Shot
from rangecard.systems.gurps import flag, say, situation, terms
from rangecard.systems.gurps import weapon_notation as weapon
from rangecard.systems.gurps.body import ARMOUR, DR, Armour, Body
from rangecard.systems.gurps.damage_notation import DAMAGE, Damage
from rangecard.systems.gurps.rules import Rules
from rangecard.systems.phrases import SHOOTER, SITUATION, TARGET, WEAPON

AIMING = say.label("Aiming")
COVER = say.label("Cover and armour")
DEFENCE = say.label("Defence")
EFFECTS = say.label("Special damage")
MALFUNCTION = say.label("Malfunctions")

ATTRIBUTE = whole(0, 1000)
MOST_HP = 10_000
HIT_POINTS = whole(1, MOST_HP)
MOST_INJURY = 10**9
HIT_POINTS_LEFT = whole(-MOST_INJURY, MOST_HP)
SKILL = flag("Skill", "The shooter's skill with the weapon.")
WEAPON_RANGE = flag("Weapon's range", "1/2D and Max, such as 150/1600 or x15/x20.", WEAPON)


def known_locations(rules: Rules) -> list[str]:
    names = (name for part in rules.body.parts for name in (part.id, part.name) if name)
    return [*dict.fromkeys(names), terms.RANDOM]


Shots = Annotated[
    weapon.Burst | None, weapon.BURST, flag("Shots", "How many are fired: 3, or 2x9 for shells of pellets.")
]
Rcl = Annotated[weapon.Recoil | None, weapon.RECOIL, flag("Rcl", "Recoil: each full Rcl of margin is one more hit.")]
Acc = Annotated[int | None, whole(0, 100), flag("Acc", "The weapon's Accuracy, which aiming adds.")]
WeaponDamage = Annotated[
    Damage | None, DAMAGE, flag("Damage", "Dice, armour divisor and type: '2d+2 pi', '3d(2) burn'.")
]
Dr = Annotated[int | None, DR, flag("DR", "Damage resistance against the shot, all over the body.")]
Hp = Annotated[int | None, HIT_POINTS, flag("HP", "Full hit points of whoever is shot at.")]
Ht = Annotated[int | None, ATTRIBUTE, flag("HT", "Their Health, for knockdown and death checks.")]
Dodge = Annotated[int | None, whole(0, 100), flag("Dodge", "Their Dodge. With none, there is no defence.")]

Rof = Annotated[
    weapon.RateOfFire | None, weapon.RATE_OF_FIRE, flag("RoF", "Rate of fire: 3, 3x9, 10! or 9#/10.", WEAPON)
]
Mode = Annotated[int | None, whole(1, 4), flag("Fire mode", "Which of two rates of fire: 1 or 2.", WEAPON)]
Slug = Annotated[bool, SWITCH, flag("Slugs", "A shotgun fires slugs, with its second Rcl.", WEAPON)]
Bulk = Annotated[int | None, whole(-100, 0), flag("Bulk", "The weapon's Bulk, such as -4.", WEAPON)]
MinSt = Annotated[
    weapon.Strength | None, weapon.STRENGTH, flag("Minimum ST", "Such as 10, 11B (bipod) or 20M (mount).", WEAPON)
]
RatedSt = Annotated[int | None, ATTRIBUTE, flag("Rated ST", "A bow's own ST, for its damage and range.", WEAPON)]
Beam = Annotated[bool, SWITCH, flag("Beam", "A beam weapon. Its burning damage is a tight beam.", WEAPON)]
Firearm = Annotated[
    bool | None, SWITCH, flag("Firearm", "For shields and malfunctions. Told from the damage, if not given.", WEAPON)
]
Scope = Annotated[int, whole(0, 100), flag("Scope", "The bonus of its scope.", AIMING)]
Aids = Annotated[int, whole(0, 100), flag("Aiming aids", "The bonus of other aids, such as a computer.", AIMING)]
Braced = Annotated[bool, SWITCH, flag("Braced", "An aimed shot from a rest, or a pistol in both hands.", AIMING)]
Laser = Annotated[bool, SWITCH, flag("Laser sight", "The weapon has a laser sight.", AIMING)]
LaserRange = Annotated[Length | None, situation.LENGTH, flag("Laser's range", "1/2D, if not given.", AIMING)]
FollowUp = Annotated[Damage | None, DAMAGE, flag("Follow-up", "Damage that the hit carries in with it.", EFFECTS)]
Linked = Annotated[
    Damage | None, DAMAGE, flag("Linked", "Damage that shares the roll and meets DR by itself.", EFFECTS)
]
Resist = Annotated[
    int | None, whole(-100, 100), flag("Resisted at", "An effect that HT resists: -3 for HT-3.", EFFECTS)
]
Malf = Annotated[int | None, whole(3, 19), flag("Malf", "The roll at which the weapon malfunctions.", MALFUNCTION)]
TechLevel = Annotated[
    int | None, whole(0, 20), flag("TL", "Its tech level, where the rules use malfunctions.", MALFUNCTION)
]
Quality = Annotated[str, choice(terms.QUALITIES), flag("Quality", "How well it is made.", MALFUNCTION)]

St = Annotated[int | None, ATTRIBUTE, flag("ST", "The shooter's Strength.", SHOOTER)]
Posture = Annotated[str, terms.POSTURE, flag("Posture", "The shooter's own. Lying prone sets up a bipod.", SHOOTER)]
OffHand = Annotated[bool, SWITCH, flag("Off hand", "The weapon is in the wrong hand.", SHOOTER)]
CloseCombat = Annotated[bool, SWITCH, flag("Close combat", "Bulk takes the place of speed and range.", SHOOTER)]
BadFooting = Annotated[bool, SWITCH, flag("Bad footing", "The ground is unsteady.", SHOOTER)]
Distraction = Annotated[str, choice(terms.DISTRACTIONS), flag("Distraction", "How distracted the shooter is.", SHOOTER)]
Visibility = Annotated[
    str, choice(terms.VISIBILITIES), flag("Visibility", "Whether the target can be seen.", SITUATION)
]
InTheWay = Annotated[int, whole(0, 100), flag("In the way", "How many people are in the line of fire.", SITUATION)]

Tolerance = Annotated[str, choice(terms.TOLERANCES), flag("Injury tolerance", "What the target is made of.", TARGET)]
NoBrain = Annotated[bool, SWITCH, flag("No Brain", "Its skull and eyes count as the face.", TARGET)]
NoVitals = Annotated[bool, SWITCH, flag("No Vitals", "Its vitals and groin count as the torso.", TARGET)]
Pain = Annotated[str, choice(terms.PAINS), flag("Pain threshold", "It changes shock and knockdown.", TARGET)]
Male = Annotated[bool, SWITCH, flag("Male", "A groin hit hurts more. Assumed, unless switched off.", TARGET)]
Reduction = Annotated[Fraction | None, number(1), flag("Damage Reduction", "What its injury is divided by.", TARGET)]
CurrentHp = Annotated[int | None, HIT_POINTS_LEFT, flag("HP left", "If it is hurt already.", TARGET)]
HeadDown = Annotated[bool, SWITCH, flag("Head down", "It lies flat and hides its face.", TARGET)]

Armours = Annotated[
    tuple[Armour, ...],
    ARMOUR,
    flag("Armour", "DR by place or type: skull=6, cr=2, 'torso pi=12*'. * is flexible.", COVER),
]
Flexible = Annotated[bool, SWITCH, flag("Flexible", "The armour lets blunt trauma through.", COVER)]
Hardened = Annotated[int, whole(0, 10), flag("Hardened", "Levels that each weaken an armour divisor.", COVER)]
Cover = Annotated[str, choice(terms.COVERS), flag("Cover", "How much of the location is behind cover.", COVER)]
Covered = Annotated[
    tuple[str, ...],
    many(TEXT),
    flag("Covered", "A location that is wholly behind cover.", COVER, names=terms.LOCATIONS),
]
HalfCovered = Annotated[
    tuple[str, ...],
    many(TEXT),
    flag("Half covered", "A location that is half behind cover.", COVER, names=terms.LOCATIONS),
]
CoverDr = Annotated[int | None, DR, flag("Cover's DR", "Added when a hit goes through the cover.", COVER)]

BasicSpeed = Annotated[
    Fraction | None, number(0, 1000), flag("Basic Speed", "Gives Dodge, if that is not given.", DEFENCE)
]
CombatReflexes = Annotated[
    bool, SWITCH, flag("Combat Reflexes", "Adds to a Dodge that comes from Basic Speed.", DEFENCE)
]
Encumbrance = Annotated[int, whole(0, 4), flag("Encumbrance", "The level of its load, taken off Dodge.", DEFENCE)]
Shield = Annotated[int, whole(0, 100), flag("Shield", "The DB of its shield.", DEFENCE)]
Facing = Annotated[str, choice(terms.FACINGS), flag("Attacked from", "Where the shot comes from.", DEFENCE)]
Unaware = Annotated[bool, SWITCH, flag("Unaware", "The target does not know of the attack.", DEFENCE)]
AttackerUnseen = Annotated[
    bool, SWITCH, flag("Attacker unseen", "It knows of the shooter and cannot see them.", DEFENCE)
]
Acrobatic = Annotated[
    str | None, choice(terms.ACROBATICS), flag("Acrobatic dodge", "How its Acrobatics roll went.", DEFENCE)
]
Feverish = Annotated[bool, SWITCH, flag("Feverish Defense", "It spends FP to dodge better.", DEFENCE)]


class GurpsShot(Shot):
    example: ClassVar = {"skill": 15, "range": "8 m", "shots": 3, "damage": "2d+2 pi", "rcl": 2, "hp": 10, "ht": 10}

    skill: Annotated[int, situation.SKILL, SKILL]
    range: Annotated[Length, situation.LENGTH, situation.RANGE]
    shots: Shots = None
    rcl: Rcl = None
    acc: Acc = None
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
    damage: WeaponDamage = None
    dr: Dr = None
    hp: Hp = None
    ht: Ht = None
    dodge: Dodge = None
    bonus: Bonuses = ()

    manoeuvre: Annotated[str, choice(terms.ATTACKS), flag("Manoeuvre", "How the shooter attacks.", SHOOTER)] = "attack"
    posture: Posture = "standing"
    st: St = None
    shock: Annotated[int, whole(-100, 100), flag("Shock", "The shooter's penalty from fresh wounds.", SHOOTER)] = 0
    off_hand: OffHand = False
    close_combat: CloseCombat = False
    bad_footing: BadFooting = False
    distraction: Distraction = "none"

    weapon_range: Annotated[weapon.Reach | None, weapon.REACH, WEAPON_RANGE] = None
    rof: Rof = None
    mode: Mode = None
    ammunition: Annotated[int | None, whole(0), flag("Ammunition", "The shots left in the weapon.", WEAPON)] = None
    slug: Slug = False
    bulk: Bulk = None
    min_st: MinSt = None
    rated_st: RatedSt = None
    beam: Beam = False
    firearm: Firearm = None

    braced: Braced = False
    scope: Scope = 0
    aids: Aids = 0
    laser: Laser = False
    laser_range: LaserRange = None

    speed: situation.TargetSpeed = None
    height: situation.Height = None
    light: situation.Light = "good"
    darkness: situation.Darkness = 0
    visibility: Visibility = "seen"
    in_the_way: InTheWay = 0

    sm: situation.SizeModifier = None
    size: situation.Size = None
    shape: situation.Shape = "upright"
    target_posture: Annotated[
        str, terms.POSTURE, flag("Target's posture", "A low target is harder to hit.", TARGET)
    ] = "standing"
    head_down: HeadDown = False
    current_hp: CurrentHp = None
    tolerance: Tolerance = "living"
    no_brain: NoBrain = False
    no_vitals: NoVitals = False
    pain_threshold: Pain = "normal"
    male: Male = True
    damage_reduction: Reduction = None

    armour: Armours = ()
    flexible: Flexible = False
    hardened: Hardened = 0
    cover: Cover = "none"
    covered: Covered = ()
    half_covered: HalfCovered = ()
    cover_dr: CoverDr = None

    defence: Annotated[str, choice(terms.DEFENCES), flag("Defence", "What the target does about it.", DEFENCE)] = (
        "dodge"
    )
    basic_speed: BasicSpeed = None
    combat_reflexes: CombatReflexes = False
    encumbrance: Encumbrance = 0
    shield: Shield = 0
    attacked_from: Facing = "front"
    unaware: Unaware = False
    attacker_unseen: AttackerUnseen = False
    all_out_defence: Annotated[bool, SWITCH, flag("All-Out Defense", "It took Increased Dodge.", DEFENCE)] = False
    acrobatic: Acrobatic = None
    feverish: Feverish = False
    sees_laser: Annotated[bool, SWITCH, flag("Sees the dot", "It sees the laser sight's dot.", DEFENCE)] = False
    target_stunned: Annotated[bool, SWITCH, flag("Target stunned", "It is stunned already.", DEFENCE)] = False

    follow_up: FollowUp = None
    linked: Linked = None
    resist: Resist = None
    blast_distance: Annotated[
        Length | None, situation.LENGTH, flag("From the blast", "How far the target is from the explosion.", EFFECTS)
    ] = None
    inside: Annotated[bool, SWITCH, flag("Inside the body", "The explosion goes off inside the target.", EFFECTS)] = (
        False
    )

    malf: Malf = None
    tl: TechLevel = None
    quality: Quality = "good"

    scale: situation.Scale = "table"
    long_range: situation.LongRange = 0
    short_range: situation.ShortRange = 0

    body: Body | None = None
    """The target's own body table, with the DR that its file gives."""
    skill_includes_st: Switch = False
    dodge_includes_reeling: Switch = False
    in_fight: Switch = False
    """A fight makes the roll to stay conscious itself, when the target's turn comes."""


SHOT = GurpsShot
