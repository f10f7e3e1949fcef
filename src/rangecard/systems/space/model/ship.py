"""A ship in a fight: its profile, its state, its order, and the space that it flies in."""

from typing import Annotated

from rangecard.core.forms import Form
from rangecard.core.measures import Speed
from rangecard.core.readers import TEXT, whole
from rangecard.systems.attack import Bonuses
from rangecard.systems.blows import Blow
from rangecard.systems.space import flag, say
from rangecard.systems.space.model.notation import SPEED, TERRAINS, Move, ShipClass, Skill, Terrain, known_terrains
from rangecard.systems.space.model.weapon import HullDamage, Weapon
from rangecard.systems.turns import Fighter, Order, Scene
from rangecard.systems.units import Unit

UNARMED = say("unarmed", "{name} has no weapon.")


class Ship(Unit):
    class_: ShipClass = None
    skill: Skill
    top_speed: Annotated[Speed, SPEED, flag("Top speed", "The ship's top speed when unharmed.")]
    shield: Annotated[int, whole(0), flag("Shield", "Its shield when full.")] = 0
    hull: Annotated[int, whole(1), flag("Hull", "Its hull when unharmed.")]
    recharge: Annotated[int | None, whole(0), flag("Recharge", "What its shield regains each round.")] = None
    bonus: Bonuses = ()
    weapon: tuple[Weapon, ...] = ()


class State(Form):
    shield: Annotated[int, whole(0), flag("Shield", "The shield that is left.")]
    hull: Annotated[int, whole(0), flag("Hull", "The hull that is left. At 0 the ship is destroyed.")]
    speed: Annotated[int, whole(0), flag("Speed", "The speed that it last flew at, in m/s.")]
    move: Move = "normal"
    terrain: Annotated[
        str | None,
        TEXT,
        flag("Terrain", "Its own terrain, if not the fight's.", suggest=known_terrains, names=TERRAINS),
    ] = None


class ShipOrder(Order):
    move: Move = "normal"
    speed: Annotated[Speed | None, SPEED, flag("Speed", "How fast to fly. Top speed, if not given.")] = None


class ShipBlow(Blow):
    hull_damage: HullDamage = None


class Space(Scene):
    terrain: Terrain = "open"


ShipInFight = Fighter[Ship, State]
