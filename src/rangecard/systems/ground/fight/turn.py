"""A ground fight: a side moves all its units, then shoots, and then the next side does."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from rangecard.core.errors import Malformed
from rangecard.core.messages import Message, Phrase
from rangecard.core.numerals import Exact
from rangecard.dice import Chance, certain
from rangecard.systems.attack import Fact
from rangecard.systems.ground import say
from rangecard.systems.ground.fight import actions
from rangecard.systems.ground.fight.tactics import TACTICS, tactic
from rangecard.systems.ground.forms.shot import GroundShot, shot_of
from rangecard.systems.ground.model.exchange import Attacker, Exchange, Shoot, Situation
from rangecard.systems.ground.model.outcome import Outcome, of_volley
from rangecard.systems.ground.model.settings import Rules
from rangecard.systems.ground.model.state import FATES, GroundOrder, State, UnitInFight
from rangecard.systems.ground.model.unit import GroundUnit
from rangecard.systems.ground.model.weapon import Weapon
from rangecard.systems.ground.report.attack import attack_of
from rangecard.systems.ground.report.unit import state_doubts, status
from rangecard.systems.ground.rules.attack import volley
from rangecard.systems.ground.rules.losses import after_volley, as_it_stands, in_order_of_loss
from rangecard.systems.ground.rules.movement import run_of
from rangecard.systems.ground.rules.saves import cover_save
from rangecard.systems.notes import Notes
from rangecard.systems.turns import Between, Bystander, Engagement, Fighter, Pace, Plan, Play, Secret, Tells

WIPED_OUT = say("out_wiped_out", "wiped out")
NO_DEFENCE = say(
    "unit_without_defence", "{name} needs a toughness or an armour value to be in a fight. Add one to its entry."
)

Engaged = Engagement[GroundUnit, State]

_HITS = ("hit", "lands", "hits")
_WOUNDS_AND_PENETRATIONS = (*_HITS, "wound", "wounds", "glance", "penetrate", "penetrations")


class GroundFight(Play[GroundUnit, State]):
    state = State
    order = GroundOrder
    attack = staticmethod(attack_of)
    unit_of_length = "in"
    tactics = TACTICS
    effect_fields = (
        *("wounds_lost", "hull_lost", "weapons_lost"),
        *("shaken", "stunned", "immobilised", "wrecked", "explodes", "blast"),
    )
    shooter_fields = ("explodes", "blast")
    secrets: Mapping[str, Secret] = {
        "skill": Secret((Tells.OWN_SHOTS,), unit=("skill", "crew", "bonus")),
        # What a critical result does depends on the weapons that are left.
        "weapons": Secret(
            (Tells.OWN_SHOTS, Tells.HARM),
            unit=("weapon",),
            spares=(*_WOUNDS_AND_PENETRATIONS, "kill", "models_lost", "hull_lost"),
        ),
        "armour": Secret(
            (Tells.HARM,),
            unit=("toughness", "save", "armour", "side_armour", "rear_armour", "quality", "unread"),
            spares=_HITS,
        ),
        "wounds": Secret(
            (Tells.HARM,),
            unit=("wounds", "hull_points"),
            state=("wounded", "hull_points"),
            spares=_WOUNDS_AND_PENETRATIONS,
            in_shot=("wounds",),
        ),
    }

    def pace(self, rules: Rules) -> Pace:
        return Pace.TOGETHER if rules.play.simultaneous else Pace.BY_SIDE

    def fresh(self, unit: GroundUnit, rules: Rules) -> State:
        if unit.armour is not None:
            return State.of(hull_points=unit.hull_points if rules.penetration.hull_points else None)
        if unit.toughness is None:
            raise Malformed(NO_DEFENCE(name=unit.name), field="toughness")
        return State.of(models=unit.models)

    def check(self, form: object, rules: Rules) -> None:
        if isinstance(form, State):
            cover_save(form.cover, rules)

    def adjusted(self, before: UnitInFight, after: UnitInFight, rules: Rules) -> State:
        return _adjusted(before, after, rules)

    def doubts(self, fighter: UnitInFight, rules: Rules) -> Iterable[Message]:
        return state_doubts(fighter, rules)

    def out(self, fighter: UnitInFight, rules: Rules) -> Phrase | None:
        state = fighter.state
        if state.fate or state.hull_points == 0:
            return FATES[state.fate or "wrecked"]
        return WIPED_OUT if state.models == 0 else None

    def status(self, fighter: UnitInFight, rules: Rules) -> list[Fact]:
        return status(fighter.state)

    def plan(self, fighter: UnitInFight, order: GroundOrder, rules: Rules) -> Plan[State]:
        return actions.plan(fighter, order, rules)

    def allowance(self, fighter: UnitInFight, plan: Plan[State], rules: Rules) -> Exact:
        return run_of(fighter.unit, fighter.state.run, rules) if fighter.state.move == "run" else plan.allowance

    def moved(self, fighter: UnitInFight, distance: Exact, rules: Rules) -> State:
        """A unit that is where its order would take it has stood still."""
        return fighter.state if distance else fighter.state.but(move="stand")

    def exchange(self, engagement: Engaged, rules: Rules) -> Exchange:
        return actions.exchange(engagement, rules)

    def shot(self, engagement: Engaged, rules: Rules) -> GroundShot:
        return shot_of(actions.exchange(engagement, rules))

    def land(self, effect: Outcome, engagement: Engaged, state: State, rules: Rules) -> State:
        return after_volley(effect, engagement.target.unit, state, rules)

    def spill(
        self, effect: Outcome, engagement: Engaged, bystanders: Iterable[Bystander], rules: Rules
    ) -> Iterator[tuple[Bystander, Chance[State]]]:
        """A unit stands at one point, so an explosion that reaches it hits each of its models."""
        if effect.explodes:
            lead = actions.exchange(engagement, rules).action.lead_weapon
            for bystander in bystanders:
                if bystander.from_target.straight <= effect.blast:
                    yield bystander, of_volley(_caught(bystander.fighter, rules), lead)

    def shooter_view(self, fighter: UnitInFight, rules: Rules) -> Hashable:
        state = fighter.state
        return state.models, state.weapons_lost, state.lost_first, state.move, state.acting

    def target_view(self, fighter: UnitInFight, rules: Rules) -> Hashable:
        """A squad's losses change what a wound costs only where instant death can take the rest of a model."""
        unit, state = fighter.unit, fighter.state
        if unit.armour is not None:
            return state.cover, state.hull_points, state.weapons_lost, state.immobilised, state.fate
        slaying = unit.wounds > 1 and (rules.wounds.instant_death or "instant_death" in rules.qualities.applied)
        return (state.cover, state.models, state.wounded) if slaying else state.cover

    def end_turn(self, fighter: UnitInFight, rules: Rules) -> Chance[State]:
        return certain(fighter.state.but(move="stand", run=0, acting="ready"))

    def tactic(self, fighter: UnitInFight, enemy: UnitInFight, between: Between, rules: Rules) -> dict[str, Any]:
        return tactic(fighter, enemy.unit, between.straight, rules)


def _caught(fighter: UnitInFight, rules: Rules) -> Chance[State]:
    """The state of a unit that an explosion reaches."""
    unit, state = fighter.unit, fighter.state
    blast = Shoot((Weapon.of(strength=rules.explosion.strength, hits=state.models or 1),))
    exchange = Exchange(Attacker(), blast, as_it_stands(unit, state, rules), Situation(cover=state.cover))
    return volley(exchange, rules, Notes(rules)).outcome.map(lambda outcome: after_volley(outcome, unit, state, rules))


def _adjusted(before: UnitInFight, after: UnitInFight, rules: Rules) -> State:
    """The weapons that were destroyed stay the destroyed ones, and hull points that are first given start full."""
    state = after.state
    if before.unit.hull_points is None and state.hull_points is None and after.unit.hull_points:
        state = state.but(hull_points=after.unit.hull_points) if rules.penetration.hull_points else state
    if not before.state.weapons_lost or before.unit.weapon == after.unit.weapon:
        return state
    places = _new_places(before.unit.weapon, after.unit.weapon)
    lost = [places[old] for old in in_order_of_loss(before, rules)[: before.state.weapons_lost] if old in places]
    spare = in_order_of_loss(Fighter(after.unit, state.but(lost_first=tuple(lost))), rules)
    lost = [place for place in dict.fromkeys(lost) for _ in range(min(lost.count(place), spare.count(place)))]
    return state.but(lost_first=tuple(lost), weapons_lost=len(lost))


def _new_places(before: Sequence[Weapon], after: Sequence[Weapon]) -> dict[int, int]:
    """Where each weapon now is. One that is unchanged is found first, then one by its name, then one by its place."""
    places: dict[int, int] = {}
    tests: tuple[Callable[[int, int], bool], ...] = (
        lambda old, new: before[old] == after[new],
        lambda old, new: before[old].name == after[new].name,
        lambda old, new: old == new and len(before) == len(after),
    )
    for is_same in tests:
        for old, new in product(range(len(before)), range(len(after))):
            if old not in places and new not in places.values() and is_same(old, new):
                places[old] = new
    return places


PLAY = GroundFight()
