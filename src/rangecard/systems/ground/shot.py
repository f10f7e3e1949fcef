"""One unit's volley at a squad, a vehicle or a structure."""

from typing import Annotated, Any, ClassVar

from rangecard.core.measures import Length
from rangecard.core.readers import SWITCH, TEXT, choice, many, one_of, whole
from rangecard.systems.attack import Bonuses, Shot
from rangecard.systems.ground import figures, flag, say, weapons
from rangecard.systems.ground.figures import Save, Skill
from rangecard.systems.ground.terms import CONDITIONS, COVERS, FACINGS, MOVES, VEHICLES
from rangecard.systems.ground.weapons import Weapon
from rangecard.systems.phrases import SHOOTER, TARGET

ARMOURED_TARGET = say.label("Vehicle or structure")

MOVE = choice(
    MOVES,
    dict.fromkeys(("still", "стоит", "стоять", "стою", "静止"), "stand")
    | dict.fromkeys(("move", "drive", "шагом", "иду", "еду", "движение", "移動"), "walk")
    | dict.fromkeys(("бегом", "бегу", "走る"), "run"),
)
FACING = choice(FACINGS, {"в лоб": "front", "в борт": "side", "в корму": "rear"})

Crew = Annotated[Skill | None, figures.SKILL, flag("Crew's skill", "A vehicle's crew shoots with this.", SHOOTER)]
Condition = Annotated[str, choice(CONDITIONS), flag("Crew", "The state of a vehicle's crew.", SHOOTER)]
Facing = Annotated[str, FACING, flag("Facing", "Which armour of a vehicle is hit.", ARMOURED_TARGET)]
Cover = Annotated[
    str | None,
    TEXT,
    flag(
        "Cover", "The target's cover save, like 4+, or usual or ruins.", TARGET, lambda rules: rules.saves.cover, COVERS
    ),
]

WEAPON_FIELDS = {
    "count": "count",
    "weapon_range": "range",
    "strength": "strength",
    "ap": "ap",
    "type": "type",
    "shots": "shots",
    "quality": "quality",
    "further": "further",
}
"""The shot's fields that describe one weapon, and what a `Weapon` calls each."""


class GroundShot(Shot):
    example: ClassVar = {"skill": 3, "models": 10, "strength": 4, "toughness": 4, "save": "4+", "target_models": 5}

    skill: Annotated[Skill | None, figures.SKILL, flag("Skill", "The shooter's BS, or the roll itself, like 4+.")] = (
        None
    )
    move: Annotated[str, MOVE, flag("Movement", "How the shooter moved. A vehicle that moved counts as walking.")] = (
        "stand"
    )
    range: Annotated[Length | None, figures.INCHES, flag("Range", "How far away the target is, such as 18in.")] = None
    models: Annotated[int | None, figures.MODELS, flag("Models", "How many models fire. Each fires one weapon.")] = None
    shots: weapons.Shots = 1
    strength: weapons.Strength = None
    ap: weapons.Ap = None
    toughness: Annotated[int | None, figures.CHARACTERISTIC, flag("Toughness", "A living target's toughness.")] = None
    save: Annotated[Save | None, figures.SAVE, flag("Save", "The target's save: 3+, 5++ or 3+/5++.")] = None
    armour: Annotated[
        int | None, figures.CHARACTERISTIC, flag("Armour", "The armour value of a vehicle or a structure.")
    ] = None
    vehicle: Annotated[
        str | None,
        TEXT,
        flag(
            "Vehicle type",
            "Which critical table: tank, walker, skimmer, light or structure.",
            suggest=lambda rules: rules.vehicles,
            names=VEHICLES,
        ),
    ] = None
    gun: Annotated[
        tuple[Weapon, ...],
        weapons.PROFILES,
        flag("More weapons", "A weapon in one line, like '2x 12in S8 AP1 Assault 1, Melta'. Give as many as you need."),
    ] = ()
    bonus: Bonuses = ()

    crew: Crew = None
    mounted: Annotated[bool, SWITCH, flag("Mounted", "The shooter is a vehicle or a structure.", SHOOTER)] = False
    condition: Condition = "ready"

    weapon_range: Annotated[Length | None, figures.INCHES, weapons.WEAPON_RANGE] = None
    type: weapons.Type = None
    quality: weapons.Quality = ()
    count: weapons.Count = None
    hits: weapons.Hits = None
    further: Annotated[tuple[Weapon, ...], weapons.PROFILES, weapons.FURTHER] = ()

    target_models: Annotated[
        int | None, figures.MODELS, flag("Target's models", "How many models it has. No limit, if not given.", TARGET)
    ] = None
    wounds: Annotated[int, figures.CHARACTERISTIC, flag("Wounds", "The wounds that each model has.", TARGET)] = 1
    wounded: Annotated[int, whole(0, 99), flag("Wounded", "The wounds that one model has lost already.", TARGET)] = 0
    cover: Cover = None
    target_quality: Annotated[
        tuple[str, ...], many(TEXT), flag("Target's special rules", "Such as eternal warrior.", TARGET)
    ] = ()

    facing: Facing = "front"
    side_armour: Annotated[
        int | None, figures.CHARACTERISTIC, flag("Side armour", "If it differs from the front.", ARMOURED_TARGET)
    ] = None
    rear_armour: Annotated[
        int | None, figures.CHARACTERISTIC, flag("Rear armour", "If it differs from the side.", ARMOURED_TARGET)
    ] = None
    hull_points: Annotated[
        int | None, figures.CHARACTERISTIC, flag("Hull points", "The hull points that it has left.", ARMOURED_TARGET)
    ] = None
    target_weapons: Annotated[
        int | None, whole(0, 10**6), flag("Target's weapons", "How many weapons it has left.", ARMOURED_TARGET)
    ] = None
    immobilised: Annotated[bool, SWITCH, flag("Immobilised", "It is immobilised already.", ARMOURED_TARGET)] = False
    fate: Annotated[str | None, one_of("wrecked", "explodes")] = None
    """With simultaneous fire, a vehicle that was destroyed earlier in the turn is still shot at."""

    @property
    def armament(self) -> tuple[Weapon, ...]:
        """The weapon that the plain flags describe, if they describe one, and then each `gun`."""
        plain: dict[str, Any] = {own: getattr(self, field) for field, own in WEAPON_FIELDS.items()}
        if self.gun and plain == _NO_WEAPON:
            return self.gun
        return (Weapon.of(**plain, hits=self.hits), *self.gun)

    @property
    def lead_weapon(self) -> int:
        """The place of the first weapon in this volley, which tells it from the unit's other volleys in a turn."""
        return next((place for place, weapon in enumerate(self.armament, 1) if weapon.count != 0), 1)

    @property
    def on_foot(self) -> bool:
        return not self.mounted and self.crew is None and self.condition == "ready"

    @property
    def armour_hit(self) -> int | None:
        side = self.side_armour or self.armour
        return {"front": self.armour, "side": side, "rear": self.rear_armour or side}[self.facing]


_NO_WEAPON = {own: getattr(Weapon.of(), own) for own in WEAPON_FIELDS.values()}

SHOT = GroundShot
