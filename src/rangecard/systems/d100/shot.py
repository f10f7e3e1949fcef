"""One ranged attack by one character on another."""

from typing import Annotated, ClassVar

from pydantic import Field

from rangecard.core.measures import Length
from rangecard.core.readers import SWITCH, TEXT, choice, length, many, whole
from rangecard.systems.attack import Bonuses, Shot
from rangecard.systems.d100 import flag, names, profile, say
from rangecard.systems.d100.places import OTHERS, Other
from rangecard.systems.d100.profile import Damage, Quality, RateOfFire
from rangecard.systems.d100.rules import Rules
from rangecard.systems.d100.scores import ARMOUR, Scores
from rangecard.systems.phrases import SHOOTER, SITUATION, TARGET, WEAPON

MODES = say.terms(
    "mode",
    {
        "single": "single shot",
        "semi": "semi-auto burst",
        "full": "full-auto burst",
        "suppress_semi": "suppressing semi-auto",
        "suppress_full": "suppressing full auto",
    },
)
AIMS = say.terms("aim", {"none": "no aim", "half": "half aim", "full": "full aim"})
LIGHTS = say.terms("light", {"darkness": "darkness", "shadow": "shadow", "fog": "fog", "smoke": "smoke"})
TARGET_STATES = say.terms(
    "target_state",
    {
        "unaware": "unaware",
        "stunned": "stunned",
        "prone": "prone",
        "running": "running",
        "in_melee": "in melee with another",
        "helpless": "helpless",
    },
)
SHOOTER_STATES = say.terms(
    "shooter_state",
    {"pinned": "pinned", "unbraced": "heavy weapon not braced", "untrained": "untrained", "off_hand": "off hand"},
)
FATES = say.terms("fate", {"reroll": "fate reroll", "bonus": "fate bonus", "degree": "fate degree"})
COVERS = names.Words(
    "cover",
    {
        "planks": "planks",
        "thin_metal": "thin metal",
        "sandbags": "sandbags",
        "barricade": "barricade",
        "stone": "stone",
        "bulkhead": "bulkhead",
    },
)
TARGETS_TESTS = say.label("The target's tests")

FIGURE = whole(0, 1000)
MODE = choice(
    MODES,
    {
        "semi-auto": "semi",
        "full-auto": "full",
        "auto": "full",
        "suppress": "suppress_full",
        "suppressing fire": "suppress_full",
        "одиночный": "single",
        "короткая": "semi",
        "длинная": "full",
        "подавление": "suppress_full",
        "セミオート": "semi",
        "フルオート": "full",
    },
)
AIM = choice(AIMS, {"aim": "half", "целюсь": "half", "狙う": "half"})
AIM_HALVES = {"none": 0, "half": 1, "full": 2}
CALLED = choice(names.LOCATIONS.terms, names.LOCATIONS.also | {"arm": "right_arm", "leg": "right_leg"})


def known_qualities(rules: Rules) -> list[str]:
    return [*(name.english for name in names.QUALITIES.terms.values()), *rules.house_qualities]


def known_grenades(rules: Rules) -> list[str]:
    return list(rules.grenades)


def known_cover(rules: Rules) -> list[str]:
    return list(rules.cover.kinds)


Mode = Annotated[str | None, MODE, flag("Fire mode", "How to fire. The weapon's first mode, if not given.")]
Called = Annotated[str | None, CALLED, flag("Called shot", "The location to aim a single shot at.")]
Maximal = Annotated[bool, SWITCH, flag("Maximal", "Fire a Maximal weapon at full power.", WEAPON)]
Indirect = Annotated[bool, SWITCH, flag("Indirect", "Fire an Indirect weapon with no line of sight.", WEAPON)]
Fate = Annotated[
    str | None,
    choice(FATES),
    flag("Fate point", "Spend one: to reroll a failure, on a bonus, or on one more degree of success.", SHOOTER),
]
Light = Annotated[tuple[str, ...], many(choice(LIGHTS)), flag("Poor light", "What hides the target.", SITUATION)]
Cover = Annotated[
    str | None,
    TEXT,
    flag("Cover", "The cover's armour, or its kind, such as sandbags.", SITUATION, known_cover, COVERS.terms),
]


class D100Shot(Shot):
    example: ClassVar = {
        "skill": 41,
        "range": "40 m",
        "weapon_range": "100 m",
        "rof": "S/3/10",
        "mode": "semi",
        "damage": "1d10+3 I",
        "armour": 3,
        "toughness_bonus": 3,
    }

    skill: Annotated[int, FIGURE, flag("Ballistic Skill", "The shooter's Ballistic Skill.")]
    range: Annotated[Length, length("m"), flag("Range", "How far away the target is, such as 60m.")]
    weapon_range: Annotated[Length | None, length("m"), flag("Weapon's range", "The range in its profile.")] = None
    rof: Annotated[RateOfFire | None, profile.RATE_OF_FIRE, flag("Rate of fire", "Such as S/3/10 or S/-/-.")] = None
    mode: Mode = None
    aim: Annotated[str, AIM, flag("Aim", "The action spent aiming beforehand.")] = "none"
    location: Called = None
    bonus: Bonuses = ()

    damage: Annotated[Damage | None, profile.DAMAGE, flag("Damage", "With its type: '1d10+3 E'.", WEAPON)] = None
    pen: Annotated[int | None, FIGURE, flag("Penetration", "The armour that a hit ignores.", WEAPON)] = None
    quality: Annotated[
        tuple[Quality, ...],
        profile.QUALITY_LIST,
        flag("Qualities", "Such as Tearing or 'Felling(4)'. Give as many as it has.", WEAPON, known_qualities),
    ] = ()
    class_: Annotated[
        str | None, names.CLASSES.reader, flag("Class", "The weapon's class.", WEAPON), Field(alias="class")
    ] = None
    craftsmanship: Annotated[
        str, names.CRAFTSMANSHIP.reader, flag("Craftsmanship", "How well the weapon is made.", WEAPON)
    ] = "common"
    sight: Annotated[tuple[str, ...], many(names.SIGHTS.reader), flag("Sights", "What is fitted to it.", WEAPON)] = ()
    ammo: Annotated[int | None, whole(0, 100_000), flag("Ammunition", "The rounds left in the clip.", WEAPON)] = None
    grenade: Annotated[
        str | None,
        TEXT,
        flag("Grenade", "Throw this grenade, such as frag.", WEAPON, known_grenades, names.GRENADES.terms),
    ] = None
    maximal: Maximal = False
    indirect: Indirect = False

    shooter_state: Annotated[
        tuple[str, ...], many(choice(SHOOTER_STATES)), flag("Shooter's state", "What hinders the shooter.", SHOOTER)
    ] = ()
    strength_bonus: Annotated[int | None, FIGURE, flag("Strength bonus", "The shooter's, for a throw.", SHOOTER)] = None
    unnatural: Annotated[int, FIGURE, flag("Unnatural Ballistic Skill", "Its rating.", SHOOTER)] = 0
    fate: Fate = None
    minor: Annotated[bool, SWITCH, flag("Minor enemy", "The shooter gets no Righteous Fury.", SHOOTER)] = False

    size: Annotated[str, names.SIZES.reader, flag("Size", "The target's size: a name, or 1 to 10.", TARGET)] = "average"
    target_state: Annotated[
        tuple[str, ...],
        many(choice(TARGET_STATES, {"surprised": "unaware", "ran": "running", "melee": "in_melee"})),
        flag("Target's state", "What makes it easier or harder to hit.", TARGET),
    ] = ()
    dodge: Annotated[int | None, whole(-1000, 3000), flag("Dodge", "Its Dodge skill, if it dodges.", TARGET)] = None
    reaction_spent: Annotated[
        bool, SWITCH, flag("Reaction spent", "It does not dodge, whatever its sheet says.", TARGET)
    ] = False
    armour: Annotated[
        Scores | None, ARMOUR, flag("Armour", "One number, or by location: 'body 4, arms 2'.", TARGET)
    ] = None
    toughness_bonus: Annotated[int | None, FIGURE, flag("Toughness bonus", "With any Unnatural part.", TARGET)] = None
    unnatural_toughness: Annotated[int, FIGURE, flag("Unnatural Toughness", "Its rating.", TARGET)] = 0
    wounds: Annotated[int | None, FIGURE, flag("Wounds", "Its Wounds when unhurt.", TARGET)] = None
    damage_taken: Annotated[int, whole(0, 10**9), flag("Damage taken", "The damage that it has already.", TARGET)] = 0

    toughness: Annotated[int | None, FIGURE, flag("Toughness", "For its tests and its bonus.", TARGETS_TESTS)] = None
    agility: Annotated[
        int | None, FIGURE, flag("Agility", "For flames, snares, sprays and leaving a blast.", TARGETS_TESTS)
    ] = None
    unnatural_agility: Annotated[int, FIGURE, flag("Unnatural Agility", "Its rating.", TARGETS_TESTS)] = 0
    willpower: Annotated[int | None, FIGURE, flag("Willpower", "Against pinning.", TARGETS_TESTS)] = None
    target_strength_bonus: Annotated[
        int | None, FIGURE, flag("Target's Strength bonus", "Against being knocked down.", TARGETS_TESTS)
    ] = None
    sealed: Annotated[bool, SWITCH, flag("Sealed", "It has a respirator or sealed armour.", TARGETS_TESTS)] = False
    target_fate: Annotated[
        bool, SWITCH, flag("Target's fate point", "It spends one to reroll a failed dodge.", TARGETS_TESTS)
    ] = False

    light: Light = ()
    cover: Cover = None
    covered: Annotated[
        tuple[str, ...],
        many(names.LOCATIONS.reader),
        flag("Behind cover", "The locations that cover hides, if not the body and legs.", SITUATION),
    ] = ()
    engaged: Annotated[bool, SWITCH, flag("Engaged", "Shooter and target are in melee with each other.", SITUATION)] = (
        False
    )
    other: Annotated[
        tuple[Other, ...],
        OTHERS,
        flag("Others", "Someone near the target, for a blast or a spray: '2m left, armour 4, TB 3'.", SITUATION),
    ] = ()
    crowd: Annotated[int, FIGURE, flag("Others in the arc", "How many more share suppressing fire.", SITUATION)] = 0


SHOT = D100Shot
