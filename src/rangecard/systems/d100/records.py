"""What the steps of an attack hand to each other. Each is small and frozen, so that like shots share their working."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from rangecard.dice import Tally, any_hit, certain, in_order, summed, worst
from rangecard.systems.d100.names import part_of
from rangecard.systems.d100.places import Landing
from rangecard.systems.d100.rules import Rules
from rangecard.systems.d100.scores import Scores

if TYPE_CHECKING:
    from rangecard.systems.d100.piece import Piece

NEVER = 10_000
"""In place of the roll from which something happens, when it cannot."""


class Firing(NamedTuple):
    """How the weapon works in this attack, up to the number of hits."""

    rounds: int
    halves: int
    """The action, in half actions."""
    degrees_a_hit: int
    """0 for a single shot."""
    hit_limit: int
    jams_from: int
    jams_on_a_miss: bool = False
    overheats_from: int = NEVER
    hit_factor: int = 1
    extra_hit_at: int = NEVER
    rounds_a_hit: int = 1
    hits_loaded: int = NEVER
    """The hits that a nearly empty clip allows."""
    recharges: bool = False
    radius: int | None = None
    smoke: bool = False
    scatters: bool = False
    indirect: int | None = None
    spray: bool = False
    spray_jams: bool = True

    @property
    def covers_an_area(self) -> bool:
        return self.spray or self.radius is not None

    def hits(self, degrees: int) -> int:
        scored = 1 + (degrees - 1) // self.degrees_a_hit if self.degrees_a_hit else 1
        return min(min(scored * self.hit_factor, self.hit_limit) + (degrees >= self.extra_hit_at), self.hits_loaded)


class Blow(NamedTuple):
    """What one hit does, before the target's figures come into it."""

    rules: Rules
    type: str
    harmful: bool = False
    dice: int = 0
    sides: int = 10
    bonus: int = 0
    pen: int = 0
    spare_dice: int = 0
    extra_dice: int = 0
    """Dice that are not the weapon's own, and so cannot set off Righteous Fury."""
    least: int = 0
    most: int = NEVER
    fury_from: int = NEVER
    jams_on: int = NEVER
    felling: int = 0
    adds_armour: bool = False
    corrodes: bool = False
    spray: bool = False
    by_degrees: tuple["Piece", ...] = ()
    effects: tuple["Piece", ...] = ()

    def at(self, degrees: int) -> "Blow":
        if not self.by_degrees:
            return self
        blow = self._replace(by_degrees=())
        for piece in self.by_degrees:
            blow = piece.at_degrees(blow, degrees)
        return blow


class Body(NamedTuple):
    """The target's figures that are the same wherever it is hit. `None` is not known."""

    toughness_bonus: int = 0
    unnatural_toughness: int = 0
    toughness: int | None = None
    agility: int | None = None
    strength_bonus: int | None = None
    sealed: bool = False


class Spot(NamedTuple):
    """Where a hit falls, told only as closely as matters."""

    armour: int
    cover: int
    part: str | None
    location: str | None


class Victim(NamedTuple):
    body: Body
    armour: Scores
    cover: int = 0
    covered: tuple[str, ...] = ()
    wounds_left: int | None = None
    """Negative once there is critical damage."""

    def spot(self, location: str, blow: Blow) -> Spot:
        cover = self.cover if location in self.covered else 0
        # A spray goes round anything less than full cover.
        if blow.spray and len(self.covered) < 6:
            cover = 0
        part = None if self.wounds_left is None else part_of(location)
        return Spot(self.armour.get(location, 0), cover, part, location if blow.corrodes else None)


class Wound(NamedTuple):
    part: str
    damage: int


class Mark(NamedTuple):
    """One hit on the target: its damage, and the level of any critical effect from Righteous Fury."""

    damage: int
    fury: int = 0


class Burst(NamedTuple):
    """One damage roll that hits everyone in an area."""

    blow: Blow
    total: int
    fury: bool


class Stray(NamedTuple):
    """A hit of suppressing fire on one of the others in the arc, counted from 1."""

    whom: int
    blow: Blow


@dataclass(frozen=True, init=False)
class Harm(Tally):
    """An attack's record. It has many fields and sets few, so it is made and hashed by hand, which is far quicker."""

    __slots__ = ("_hash",)

    struck: int = summed()
    """Hits before any dodge."""
    hits: int = summed()
    direct: bool = any_hit()
    degrees: int = summed()
    rounds: int = summed()
    jam: bool = any_hit()
    overheat: bool = any_hit()
    backfire: int = summed()
    fate: bool = any_hit()
    reacted: bool = any_hit()
    target_fate: bool = any_hit()

    locations: tuple[str, ...] = in_order()
    head: bool = any_hit()
    right_arm: bool = any_hit()
    left_arm: bool = any_hit()
    body: bool = any_hit()
    right_leg: bool = any_hit()
    left_leg: bool = any_hit()

    damage: int = summed()
    fury: bool = any_hit()
    marks: tuple[Mark, ...] = in_order()
    wounds: tuple[Wound, ...] = in_order()
    dead: bool = any_hit()
    death_test: bool = any_hit()
    """A test against death is due, and the Toughness to roll it is not known."""
    cover_lost: int = summed()
    corroded: tuple[tuple[str, int], ...] = in_order()

    stunned: int = worst()
    hallucinating: int = worst()
    fatigue: int = summed()
    prone: bool = any_hit()
    burning: bool = any_hit()
    snared: bool = any_hit()
    poisoned: bool = any_hit()
    crippled: bool = any_hit()
    pinned: bool = any_hit()

    landing: tuple[Landing, ...] = in_order()
    smoke: int = summed()
    bursts: tuple[Burst, ...] = in_order()
    strays: tuple[Stray, ...] = in_order()
    others_hit: int = summed()
    others_damage: int = summed()
    others: tuple[tuple[int, int], ...] = in_order()
    """Each hit on someone else: who, counted from 1, and the damage."""

    def __init__(self, *values: object, **named: object) -> None:
        fields = vars(self)
        fields.update(zip(_EMPTY, values, strict=True) if values else _EMPTY, **named)
        if len(fields) != len(_EMPTY):
            raise TypeError(f"Harm has no {sorted(fields.keys() - _EMPTY.keys())}")
        object.__setattr__(self, "_hash", hash(tuple(fields.values())))

    def __hash__(self) -> int:
        return self._hash  # type: ignore[attr-defined, no-any-return]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Harm) and vars(self) == vars(other)

    def __reduce__(self) -> tuple[object, ...]:
        return Harm, tuple(vars(self).values())


_EMPTY = {name: field.default for name, field in Harm.__dataclass_fields__.items()}
UNHARMED = Harm()
NOTHING = certain(UNHARMED)
