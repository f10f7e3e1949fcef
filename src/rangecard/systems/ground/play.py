"""A ground fight: a side moves all its units, then shoots, and then the next side does."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import Any

from rangecard.core.errors import Malformed
from rangecard.core.measures import Length
from rangecard.core.messages import Message, Phrase
from rangecard.core.numerals import Exact
from rangecard.dice import Chance, certain
from rangecard.systems.attack import Fact
from rangecard.systems.ground import orders, qualities, say
from rangecard.systems.ground.attack import attack
from rangecard.systems.ground.figures import inches
from rangecard.systems.ground.firing import is_area, reach
from rangecard.systems.ground.orders import GroundOrder
from rangecard.systems.ground.penetration import HULL_POINTS, WEAPONS_LOST
from rangecard.systems.ground.rules import Rules
from rangecard.systems.ground.saves import cover_save
from rangecard.systems.ground.shot import GroundShot
from rangecard.systems.ground.state import (
    FATES,
    Fielded,
    GroundState,
    adjusted,
    after_volley,
    as_it_stands,
    can_move,
    crew_cannot_fire,
    doubts,
    weapons_left,
)
from rangecard.systems.ground.terms import CONDITIONS, COVERS, RESULTS
from rangecard.systems.ground.units import GroundUnit, as_shooter, fires_unasked
from rangecard.systems.ground.volley import Volley, of_volley
from rangecard.systems.ground.weapons import Weapon
from rangecard.systems.ground.wounding import HURT, MODELS_LEFT, roll_to_wound
from rangecard.systems.turns import Between, Bystander, Engagement, Pace, Plan, Play, Secret, Tells

WIPED_OUT = say("out_wiped_out", "wiped out")
CREW = say("crew_condition", "Crew")
COVER = say("in_cover", "Cover")
NO_DEFENCE = say(
    "unit_without_defence", "{name} needs a toughness or an armour value to be in a fight. Add one to its entry."
)
TACTICS = say(
    "tactics",
    "A unit stands and fires all it has once a weapon that can harm the enemy is in range. Until then it closes:"
    " at a walk if it can then fire, and otherwise at a run. Vehicles are hit in front.",
)

Engaged = Engagement[GroundUnit, GroundState]

_HITS = ("hit", "lands", "hits")
_WOUNDS_AND_PENETRATIONS = (*_HITS, "wound", "wounds", "glance", "penetrate", "penetrations")


class GroundFight(Play[GroundUnit, GroundState]):
    state = GroundState
    order = GroundOrder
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
        ),
    }

    def pace(self, rules: Rules) -> Pace:
        return Pace.TOGETHER if rules.play.simultaneous else Pace.BY_SIDE

    def fresh(self, unit: GroundUnit, rules: Rules) -> GroundState:
        if unit.armour is not None:
            return GroundState.of(hull_points=unit.hull_points if rules.penetration.hull_points else None)
        if unit.toughness is None:
            raise Malformed(NO_DEFENCE(name=unit.name), field="toughness")
        return GroundState.of(models=unit.models)

    def check(self, form: object, rules: Rules) -> None:
        if isinstance(form, GroundState):
            cover_save(form.cover, rules)

    def adjusted(self, before: Fielded, after: Fielded, rules: Rules) -> GroundState:
        return adjusted(before, after, rules)

    def doubts(self, fighter: Fielded, rules: Rules) -> Iterable[Message]:
        return doubts(fighter, rules)

    def out(self, fighter: Fielded, rules: Rules) -> Phrase | None:
        state = fighter.state
        if state.fate or state.hull_points == 0:
            return FATES[state.fate or "wrecked"]
        return WIPED_OUT if state.models == 0 else None

    def status(self, fighter: Fielded, rules: Rules) -> list[Fact]:
        state = fighter.state
        if state.models is not None:
            facts = [
                Fact("models", MODELS_LEFT, state.models),
                Fact("wounded", HURT, state.wounded, shown=bool(state.wounded)),
            ]
        else:
            facts = [
                Fact("hull_points", HULL_POINTS, state.hull_points),
                Fact("condition", CREW, state.condition, CONDITIONS[state.condition], shown=not state.fate),
                Fact("weapons_lost", WEAPONS_LOST, state.weapons_lost, shown=state.weapons_lost > 0),
                Fact("immobilised", RESULTS["immobilised"], state.immobilised, shown=state.immobilised),
            ]
        facts.append(Fact("cover", COVER, state.cover, COVERS(state.cover or "")))
        return [fact for fact in facts if fact.value is not None]

    def plan(self, fighter: Fielded, order: GroundOrder, rules: Rules) -> Plan[GroundState]:
        return orders.plan(fighter, order, rules)

    def allowance(self, fighter: Fielded, plan: Plan[GroundState], rules: Rules) -> Exact:
        return orders.run_of(fighter.unit, fighter.state.run, rules) if fighter.state.move == "run" else plan.allowance

    def moved(self, fighter: Fielded, distance: Exact, rules: Rules) -> GroundState:
        """A unit that is where its order would take it has stood still."""
        return fighter.state if distance else fighter.state.but(move="stand")

    def shot(self, engagement: Engaged, rules: Rules) -> GroundShot:
        unit, state, order = engagement.shooter.unit, engagement.shooter.state, engagement.order
        counts = zip(unit.weapon, engagement.strike.detail.counts, strict=True)
        guns = tuple(weapon.but(count=count, unread=(), mode_of=None) for weapon, count in counts)
        profiles = (profile for gun in guns if gun.count != 0 for profile in (gun, *gun.further))
        scatters = any(is_area(qualities.applied(profile.quality, rules)) for profile in profiles)
        return GroundShot.of(
            **as_shooter(unit) | {"models": state.models, "bonus": unit.bonus + order.bonus},  # type: ignore[arg-type]
            **as_it_stands(engagement.target, rules),
            gun=guns,
            move=state.move,
            condition=state.acting,
            range=Length(engagement.between.straight, "in"),
            facing=order.facing,
            hits=rules.play.blast_hits if order.hits is None and scatters else order.hits,
        )

    def land(self, effect: Volley, engagement: Engaged, state: GroundState, rules: Rules) -> GroundState:
        return after_volley(effect, engagement.target.unit, state, rules)

    def spill(
        self, effect: Volley, engagement: Engaged, bystanders: Iterable[Bystander], rules: Rules
    ) -> Iterator[tuple[Bystander, Chance[GroundState]]]:
        """A unit stands at one point, so an explosion that reaches it hits each of its models."""
        if effect.explodes:
            lead = next(place for place, count in enumerate(engagement.strike.detail.counts, 1) if count != 0)
            for bystander in bystanders:
                if bystander.from_target.straight <= effect.blast:
                    yield bystander, of_volley(_caught(bystander.fighter, rules), lead)

    def shooter_view(self, fighter: Fielded, rules: Rules) -> Hashable:
        state = fighter.state
        return state.models, state.weapons_lost, state.lost_first, state.move, state.acting

    def target_view(self, fighter: Fielded, rules: Rules) -> Hashable:
        """A squad's losses change what a wound costs only where instant death can take the rest of a model."""
        unit, state = fighter.unit, fighter.state
        if unit.armour is not None:
            return state.cover, state.hull_points, state.weapons_lost, state.immobilised, state.fate
        slaying = unit.wounds > 1 and (rules.wounds.instant_death or "instant_death" in rules.qualities.applied)
        return (state.cover, state.models, state.wounded) if slaying else state.cover

    def end_turn(self, fighter: Fielded, rules: Rules) -> Chance[GroundState]:
        return certain(fighter.state.but(move="stand", run=0, acting="ready"))

    def tactic(self, fighter: Fielded, enemy: Fielded, between: Between, rules: Rules) -> dict[str, Any]:
        unit = fighter.unit
        left = zip(unit.weapon, weapons_left(fighter, rules), strict=True)
        usable = [weapon for weapon, count in left if count != 0 and fires_unasked(weapon)]
        usable = [weapon for weapon in usable if weapon.skill or unit.crew or unit.skill or weapon.hits]
        if not usable:
            return {"hold": True}
        harmful = [weapon for weapon in usable if _can_harm(weapon, enemy.unit, rules)]
        reaches = [reach(weapon, rules) for weapon in harmful or usable]
        short = min(between.straight - inches(furthest) if furthest else -1 for furthest in reaches)
        hold = crew_cannot_fire(fighter.state, rules)
        if short < 0 or (short == 0 and rules.shooting.at_full_range) or not can_move(fighter, rules):
            return {"hold": hold}
        if short <= orders.pace(unit, rules) or unit.armour is not None:
            return {"move": "walk", "toward": True, "hold": hold}
        return {"move": "run", "toward": True, "hold": True}


def _caught(fighter: Fielded, rules: Rules) -> Chance[GroundState]:
    blast = GroundShot.of(
        **as_it_stands(fighter, rules), hits=fighter.state.models or 1, strength=rules.explosion.strength
    )
    return attack(blast, rules).outcome.map(lambda effect: after_volley(effect, fighter.unit, fighter.state, rules))


def _can_harm(weapon: Weapon, enemy: GroundUnit, rules: Rules) -> bool:
    if weapon.strength is None:
        return False
    applied = qualities.applied(weapon.quality, rules)
    if enemy.armour is None:
        return "rending" in applied or bool(roll_to_wound(weapon.strength, enemy.toughness or 1, rules))
    one_die = 6 + 3 if "rending" in applied else 6  # A rending die adds 1d3.
    most = weapon.strength + (2 * 6 if applied.keys() & {"melta", "armourbane"} else one_die)
    return most > enemy.armour or (most == enemy.armour and rules.penetration.equal != "nothing")


PLAY = GroundFight()
