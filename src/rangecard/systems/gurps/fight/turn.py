"""A GURPS fight: one second a turn, one manoeuvre a turn, and the defender has a say."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import partial
from typing import Any

from rangecard.core.measures import Length
from rangecard.core.messages import Message, Phrase
from rangecard.core.numerals import Exact
from rangecard.core.spelling import unknown
from rangecard.dice import Chance, dice
from rangecard.systems.attack import Fact
from rangecard.systems.gurps import say
from rangecard.systems.gurps.fight import actions, adjusting, effects, handling
from rangecard.systems.gurps.fight.exchange import (
    Engaged,
    attacker_view,
    blasts_near,
    defender_of,
    defender_view,
    exchange_of,
    flat_shot,
)
from rangecard.systems.gurps.fight.tactics import TACTICS, tactic
from rangecard.systems.gurps.forms.shot import GurpsShot
from rangecard.systems.gurps.model import terms
from rangecard.systems.gurps.model.body import location_id
from rangecard.systems.gurps.model.character import Character
from rangecard.systems.gurps.model.exchange import Exchange, hp_left_of
from rangecard.systems.gurps.model.order import CharacterOrder
from rangecard.systems.gurps.model.outcome import MALFUNCTION_LEVELS, Outcome
from rangecard.systems.gurps.model.settings import Rules
from rangecard.systems.gurps.model.state import HEALTH, Field, InFight, State
from rangecard.systems.gurps.report.attack import attack_of
from rangecard.systems.gurps.report.status import status
from rangecard.systems.gurps.rules.attack import caught_by
from rangecard.systems.gurps.rules.conditions import certain_death_at
from rangecard.systems.gurps.rules.defence import base_dodge, can_dodge
from rangecard.systems.gurps.rules.hit_location import exposure_of
from rangecard.systems.turns import Between, Bystander, Fighter, Pace, Plan, Play, Secret, Tells

TIE_BREAK = say("tie_break", "order of turns, for ties")
NO_DODGE = say("has_no_dodge", "{name} has no Dodge or Basic Speed, and cannot dodge.")

_ATTACK_ROLL = ("hit", "critical", "critical_miss", "malfunction")
_DODGE_ROLL = ("lands", "hits")
_INJURY = ("injured", "damage", "fatigue", "major_wound", "crippled", "reeling", "zero_hp")


class GurpsFight(Play[Character, State]):
    state = State
    order = CharacterOrder
    scene = Field
    unit_of_length = "yd"
    defences = terms.DEFENCES
    effect_fields = (
        *("injury", "fatigue", "doubly_painful", "defended", "falls", "drops", "loses_turn"),
        *("crippled_arm", "crippled_off_arm", "crippled_leg", "numb_arm", "numb_off_arm", "numb_leg"),
        *("stunned", "unconscious", "mortal_wound", "dead", "malfunction", "explosions"),
    )
    shooter_fields = ("malfunction", "explosions")
    naming = ("aim_at",)
    tactics = TACTICS
    attack = staticmethod(attack_of)
    secrets: Mapping[str, Secret] = {
        # A weapon can carry a skill of its own.
        "skill": Secret((Tells.OWN_SHOTS,), unit=("skill", "bonus", "weapon")),
        "weapons": Secret((Tells.OWN_SHOTS,), unit=("weapon",), state=("ammunition", "stowed")),
        "sm": Secret((Tells.SHOTS_AT,), unit=("sm",)),
        # Shock shows in the lines of its own next shot, and reeling halves its Dodge.
        "hp": Secret(
            (Tells.HARM, Tells.OWN_SHOTS),
            ("hp", "current_hp"),
            ("hp", "injury", "shock", "shock_now", "fresh_injury", "fresh_doubled"),
            spares=_ATTACK_ROLL,
        ),
        "ht": Secret(
            (Tells.HARM,),
            unit=("ht", "will"),
            spares=(*_ATTACK_ROLL, *_DODGE_ROLL, *_INJURY, "knockdown_roll", "death_check"),
        ),
        "dr": Secret(
            (Tells.HARM,),
            unit=("dr", "armour", "body", "hardened", "damage_reduction", "tolerance"),
            spares=(*_ATTACK_ROLL, *_DODGE_ROLL, "affected"),
        ),
        "dodge": Secret((Tells.HARM,), unit=("dodge", "basic_speed"), spares=_ATTACK_ROLL),
    }

    def pace(self, rules: Rules) -> Pace:
        return Pace.BY_UNIT

    def fresh(self, unit: Character, rules: Rules) -> State:
        state = State.of(hp=hp_left_of(unit.current_hp, unit.hp))
        exposure_of(defender_of(Fighter(unit, state)), "front", rules)
        if not unit.usable():
            return state
        place = unit.usual_weapon()
        return state.but(weapon=place, ammunition=unit.weapon[place].full, committed=len(unit.weapon) == 1)

    def adjusted(self, before: InFight, after: InFight, rules: Rules) -> State:
        return adjusting.adjusted(before, after)

    def adjusted_order(
        self, order: CharacterOrder, before: Character, after: Character, rules: Rules
    ) -> CharacterOrder:
        return adjusting.adjusted_order(order, before, after)

    def doubts(self, fighter: InFight, rules: Rules) -> list[Message]:
        return list(adjusting.doubts(fighter))

    def in_plain_sight(self, unit: Character, redacted: Character) -> Character:
        return redacted.but(body=unit.body.without_armour()) if unit.body and not redacted.body else redacted

    def check(self, form: State | Field, rules: Rules) -> None:
        if isinstance(form, State):
            for field, names in (("covered", form.covered), ("half_covered", form.half_covered)):
                for name in names:
                    if (id := location_id(name)) == terms.RANDOM or id not in (*terms.LOCATIONS, *rules.locations):
                        raise unknown(name, rules.locations).at(field=field)

    def shooter_view(self, fighter: InFight, rules: Rules) -> Hashable:
        return attacker_view(fighter)

    def target_view(self, fighter: InFight, rules: Rules) -> Hashable:
        return defender_view(fighter.state)

    def out(self, fighter: InFight, rules: Rules) -> Phrase | None:
        full, state = fighter.unit.hp, fighter.state
        if full is not None and state.hp is not None and state.hp <= certain_death_at(full, rules):
            return HEALTH["dead"]
        return None if state.condition == "conscious" else HEALTH[state.condition]

    def status(self, fighter: InFight, rules: Rules) -> list[Fact]:
        return list(status(fighter, rules))

    def initiative(self, fighter: InFight, rules: Rules) -> Chance[tuple[Exact, ...]]:
        unit, usual = fighter.unit, rules.play
        speed = usual.basic_speed if unit.basic_speed is None else unit.basic_speed
        return dice(1, 6, TIE_BREAK).map(lambda face: (speed, usual.dx if unit.dx is None else unit.dx, face))

    def begin_turn(self, fighter: InFight, rules: Rules) -> Chance[State]:
        return effects.turn_begun(fighter, rules)

    def plan(self, fighter: InFight, order: CharacterOrder, rules: Rules) -> Plan[State]:
        return actions.plan(fighter, order, rules)

    def exchange(self, engagement: Engaged, rules: Rules) -> Exchange:
        return exchange_of(engagement, rules)

    def shot(self, engagement: Engaged, rules: Rules) -> GurpsShot:
        return flat_shot(engagement, rules)

    def can_defend(self, engagement: Engaged, rules: Rules) -> bool:
        return can_dodge(exchange_of(engagement, rules), rules)

    def can_escape(self, effect: Outcome, engagement: Engaged, bystander: Bystander, rules: Rules) -> bool:
        diving = blasts_near(engagement, [bystander._replace(defence="dodge_and_drop")], rules)
        return effect.explosions > 0 and any(can_dodge(blast, rules) for _, blast in diving)

    def lacks_defence(self, fighter: InFight, rules: Rules) -> Message | None:
        return NO_DODGE(name=fighter.unit.name) if base_dodge(defender_of(fighter), rules) is None else None

    def land(self, effect: Outcome, engagement: Engaged, state: State, rules: Rules) -> State:
        return effects.harmed(engagement.target.unit, state, effect, engagement.defence == "dodge_and_drop", rules)

    def spend(self, effect: Outcome, engagement: Engaged, state: State, rules: Rules) -> State:
        place, shells = engagement.strike.detail
        return handling.fired(
            engagement.shooter.unit.weapon[place], state, shells, MALFUNCTION_LEVELS[effect.malfunction]
        )

    def spill(
        self, effect: Outcome, engagement: Engaged, bystanders: Iterable[Bystander], rules: Rules
    ) -> Iterator[tuple[Bystander, Chance[State]]]:
        for bystander, blast in blasts_near(engagement, bystanders, rules) if effect.explosions else ():
            fighter = bystander.fighter
            harmed = partial(effects.harmed, fighter.unit, fighter.state, dropped_to_dodge=True, rules=rules)
            yield bystander, caught_by(effect.explosions, blast, rules).map(harmed)

    def end_turn(self, fighter: InFight, rules: Rules) -> Chance[State]:
        return effects.turn_ended(fighter, rules)

    def tactic(self, fighter: InFight, enemy: InFight, between: Between, rules: Rules) -> Mapping[str, Any]:
        return tactic(fighter, enemy, between, Field.of(), rules)

    def tactic_in(
        self, scene: Field, fighter: InFight, enemy: InFight, between: Between, rules: Rules
    ) -> Mapping[str, Any]:
        return tactic(fighter, enemy, between, scene, rules)

    def in_units(self, measure: Length) -> Fraction:
        """On the map a metre is always a yard."""
        return measure.paces if measure.unit else Fraction(measure.amount)


PLAY = GurpsFight()
