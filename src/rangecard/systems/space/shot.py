"""One volley from one ship at another."""

from typing import Annotated, ClassVar

from pydantic import Field

from rangecard.core.measures import Length, Speed
from rangecard.core.readers import SWITCH, TEXT, choice, length, speed, whole
from rangecard.dice import Expression
from rangecard.dice.notation import DICE
from rangecard.systems.attack import Bonuses, Shot
from rangecard.systems.phrases import TARGET, WEAPON
from rangecard.systems.space import flag, say
from rangecard.systems.space.rules import Rules

MOVES = say.terms("move", {"normal": "normal movement", "evade": "evasion", "emergency": "emergency evasion"})
TERRAINS = say.terms("terrain", {"open": "open space", "gas": "gas cloud", "asteroids": "asteroid field"})
RETURN_FIRE = say.label("Return fire, for advice")

MOVE = choice(
    MOVES,
    {"evading": "evade", "уклоняюсь": "evade", "回避する": "evade", "движение": "normal", "экстренное": "emergency"},
)
SKILL = whole(0, 1000)
SPEED = speed("m")


def known_classes(rules: Rules) -> list[str]:
    return list(rules.classes.ranks)


def known_terrains(rules: Rules) -> list[str]:
    return list(rules.terrain)


Skill = Annotated[int, SKILL, flag("Skill", "The pilot's gunnery skill, in percent.")]
ShipClass = Annotated[
    str | None, TEXT, flag("Class", "The ship's class, such as M5.", suggest=known_classes), Field(alias="class")
]
Move = Annotated[str, MOVE, flag("Movement", "How the ship flies.")]
Terrain = Annotated[
    str, TEXT, flag("Terrain", "Where the target is: open, gas or asteroids.", suggest=known_terrains, names=TERRAINS)
]
ProjectileSpeed = Annotated[Speed | None, SPEED, flag("Projectile speed", "How fast the weapon's shots fly.")]
Beam = Annotated[bool, SWITCH, flag("Beam", "The weapon is a beam, with no flight time.", WEAPON)]
Damage = Annotated[Expression | None, DICE, flag("Damage", "A volley's damage: a number or dice.", WEAPON)]
HullDamage = Annotated[
    Expression | None, DICE, flag("Hull damage", "Its damage to a hull, if that is another figure.", WEAPON)
]
PiercesShields = Annotated[bool, SWITCH, flag("Pierces shields", "The weapon goes straight to the hull.", WEAPON)]
WEAPON_RANGE = flag("Weapon's range", "How far the weapon reaches.", WEAPON)


class SpaceShot(Shot):
    example: ClassVar = {
        "skill": 60,
        "range": "1500 m",
        "class": "M4",
        "target_class": "M3",
        "speed": 250,
        "target_speed": 150,
        "projectile_speed": 700,
        "damage": "4d6x100",
    }

    skill: Skill
    range: Annotated[Length, length("m"), flag("Range", "How far away the target is, such as 1500m.")]
    class_: ShipClass = None
    target_class: Annotated[
        str | None, TEXT, flag("Target's class", "The target's class, such as M3.", suggest=known_classes)
    ] = None
    speed: Annotated[Speed | None, SPEED, flag("Speed", "The ship's speed, in m/s unless you give a unit.")] = None
    target_speed: Annotated[Speed | None, SPEED, flag("Target's speed", "The target's speed.")] = None
    projectile_speed: ProjectileSpeed = None
    move: Move = "normal"
    target_move: Annotated[str, MOVE, flag("Target's movement", "How the target flies.")] = "normal"
    terrain: Terrain = "open"
    bonus: Bonuses = ()

    beam: Beam = False
    weapon_range: Annotated[Length | None, length("m"), WEAPON_RANGE] = None
    damage: Damage = None
    hull_damage: HullDamage = None
    pierces_shields: PiercesShields = False

    target_shield: Annotated[int | None, whole(0), flag("Target's shield", "The shield that it has left.", TARGET)] = (
        None
    )
    target_hull: Annotated[int | None, whole(0), flag("Target's hull", "The hull that it has left.", TARGET)] = None
    target_full_hull: Annotated[
        int | None, whole(1), flag("Target's full hull", "Its hull when unharmed, if it is damaged already.", TARGET)
    ] = None
    target_top_speed: Annotated[
        Speed | None, SPEED, flag("Target's top speed", "Its top speed when unharmed.", TARGET)
    ] = None

    target_skill: Annotated[
        int | None, SKILL, flag("Target's skill", "The enemy pilot's skill. Yours, if not given.", RETURN_FIRE)
    ] = None
    target_projectile_speed: Annotated[
        Speed | None,
        SPEED,
        flag("Target's projectile speed", "How fast the enemy's shots fly. As yours, if not given.", RETURN_FIRE),
    ] = None


SHOT = SpaceShot
