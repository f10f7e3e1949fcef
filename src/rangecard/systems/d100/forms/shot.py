"""One ranged attack as a flat list of figures: the flags of `rangecard odds d100`."""

from typing import Annotated, ClassVar

from pydantic import Field

from rangecard.core.measures import Length
from rangecard.core.readers import SWITCH, TEXT, choice, length, many, whole
from rangecard.systems.attack import Bonuses, Shot
from rangecard.systems.d100 import flag, say
from rangecard.systems.d100.forms.other import OTHERS, Other
from rangecard.systems.d100.model import names, notation
from rangecard.systems.d100.model.notation import AIM, CALLED, FIGURE, MODE, Damage, Quality, RateOfFire
from rangecard.systems.d100.model.scores import ARMOUR, Scores
from rangecard.systems.d100.model.settings import Rules
from rangecard.systems.phrases import SHOOTER, SITUATION, TARGET, WEAPON

TARGETS_TESTS = say.label("The target's tests")


def known_qualities(rules: Rules) -> list[str]:
    return [*(name.english for name in names.QUALITIES.terms.values()), *rules.house_qualities]


def known_grenades(rules: Rules) -> list[str]:
    return list(rules.grenades)


def known_cover(rules: Rules) -> list[str]:
    return list(rules.cover.kinds)


Fate = Annotated[
    str | None,
    choice(names.FATES),
    flag("Fate point", "Spend one: to reroll a failure, on a bonus, or on one more degree of success.", SHOOTER),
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
    rof: Annotated[RateOfFire | None, notation.RATE_OF_FIRE, flag("Rate of fire", "Such as S/3/10 or S/-/-.")] = None
    mode: Annotated[str | None, MODE, flag("Fire mode", "How to fire. The weapon's first mode, if not given.")] = None
    aim: Annotated[str, AIM, flag("Aim", "The action spent aiming beforehand.")] = "none"
    location: Annotated[str | None, CALLED, flag("Called shot", "The location to aim a single shot at.")] = None
    bonus: Bonuses = ()

    damage: Annotated[Damage | None, notation.DAMAGE, flag("Damage", "With its type: '1d10+3 E'.", WEAPON)] = None
    pen: Annotated[int | None, FIGURE, flag("Penetration", "The armour that a hit ignores.", WEAPON)] = None
    quality: Annotated[
        tuple[Quality, ...],
        notation.QUALITY_LIST,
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
    maximal: Annotated[bool, SWITCH, flag("Maximal", "Fire a Maximal weapon at full power.", WEAPON)] = False
    indirect: Annotated[bool, SWITCH, flag("Indirect", "Fire an Indirect weapon with no line of sight.", WEAPON)] = (
        False
    )

    shooter_state: Annotated[
        tuple[str, ...],
        many(choice(names.SHOOTER_STATES)),
        flag("Shooter's state", "What hinders the shooter.", SHOOTER),
    ] = ()
    strength_bonus: Annotated[int | None, FIGURE, flag("Strength bonus", "The shooter's, for a throw.", SHOOTER)] = None
    unnatural: Annotated[int, FIGURE, flag("Unnatural Ballistic Skill", "Its rating.", SHOOTER)] = 0
    fate: Fate = None
    minor: Annotated[bool, SWITCH, flag("Minor enemy", "The shooter gets no Righteous Fury.", SHOOTER)] = False

    size: Annotated[str, names.SIZES.reader, flag("Size", "The target's size: a name, or 1 to 10.", TARGET)] = "average"
    target_state: Annotated[
        tuple[str, ...],
        many(choice(names.TARGET_STATES, {"surprised": "unaware", "ran": "running", "melee": "in_melee"})),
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

    light: Annotated[
        tuple[str, ...], many(choice(names.LIGHTS)), flag("Poor light", "What hides the target.", SITUATION)
    ] = ()
    cover: Annotated[
        str | None,
        TEXT,
        flag("Cover", "The cover's armour, or its kind, such as sandbags.", SITUATION, known_cover, names.COVERS.terms),
    ] = None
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
        flag(
            "Others", "Someone near the target, for a blast or a spray: '2m left, armour 4, TB 3, Dodge 35'.", SITUATION
        ),
    ] = ()
    crowd: Annotated[int, FIGURE, flag("Others in the arc", "How many more share suppressing fire.", SITUATION)] = 0


SHOT = D100Shot
