"""A fight between archers: the sides take turns, and an archer with no health left is down."""

from collections.abc import Mapping
from typing import Annotated, Any

from rangecard.core.forms import Form
from rangecard.core.measures import Length
from rangecard.core.messages import Phrase
from rangecard.core.readers import whole
from rangecard.dice import certain
from rangecard.systems.attack import Fact
from rangecard.systems.turns import Between, Engagement, Fighter, Order, Pace, Plan, Play, Secret, Strike, Tells
from tests.fifth_system.archery import flag, say
from tests.fifth_system.archery.attack import DOWN, Wounds
from tests.fifth_system.archery.rules import Rules
from tests.fifth_system.archery.shot import Arrows, Volley
from tests.fifth_system.archery.units import Archer, bow_named

HEALTH = say("health", "Health")

_METRES_A_TURN = 10


class Condition(Form):
    health: Annotated[int, whole(0), flag("Health", "What is left. At 0 the archer is down.")]


class Loose(Order):
    arrows: Arrows = 1


class Skirmish(Play[Archer, Condition]):
    state = Condition
    order = Loose
    effect_fields = ("damage",)
    tactics = say("tactics", "An archer stands still and looses one arrow a turn.")
    secrets: Mapping[str, Secret] = {"health": Secret((Tells.HARM,), unit=("health",), state=("health",))}
    secret_names = say.terms("secret", {"health": "health"})

    def pace(self, rules: Rules) -> Pace:
        return Pace.BY_SIDE

    def fresh(self, unit: Archer, rules: Rules) -> Condition:
        return Condition.of(health=unit.health)

    def out(self, fighter: Fighter[Archer, Condition], rules: Rules) -> Phrase | None:
        return DOWN if fighter.state.health == 0 else None

    def status(self, fighter: Fighter[Archer, Condition], rules: Rules) -> list[Fact]:
        return [] if fighter.state.health is None else [Fact("health", HEALTH, fighter.state.health)]

    def plan(self, fighter: Fighter[Archer, Condition], order: Loose, rules: Rules) -> Plan[Condition]:
        bow = bow_named(order.weapon, fighter.unit)
        strikes = () if order.hold else tuple(Strike(target, bow.name, bow) for target in order.at[:1])
        return Plan(certain(fighter.state), strikes, _METRES_A_TURN)

    def shot(self, engagement: Engagement[Archer, Condition], rules: Rules) -> Volley:
        return Volley.of(
            skill=engagement.shooter.unit.skill,
            range=Length(engagement.between.straight, "m"),
            arrows=engagement.order.arrows,
            damage=engagement.strike.detail.damage,
            target_health=engagement.target.state.health or None,
            bonus=engagement.order.bonus,
        )

    def land(
        self, effect: Wounds, engagement: Engagement[Archer, Condition], state: Condition, rules: Rules
    ) -> Condition:
        return state.but(health=max(0, state.health - effect.damage))

    def tactic(
        self, fighter: Fighter[Archer, Condition], enemy: Fighter[Archer, Condition], between: Between, rules: Rules
    ) -> dict[str, Any]:
        return {"arrows": 1}


PLAY = Skirmish()
