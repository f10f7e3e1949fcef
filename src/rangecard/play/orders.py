"""Checks an order when it is given, and foresees its shots."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product, takewhile
from typing import Any, NamedTuple

from rangecard.core.errors import Forbidden, Malformed, located
from rangecard.core.measures import Length
from rangecard.core.messages import Message
from rangecard.core.readers import choice
from rangecard.dice import Chance, odds
from rangecard.play import say
from rangecard.play.engagements import engagement
from rangecard.play.fight import Combatant, Fight
from rangecard.play.movement import move_for, moved
from rangecard.play.secrecy import Viewer, hidden
from rangecard.play.turn import TARGET_OUT
from rangecard.systems.attack import Attack
from rangecard.systems.turns import ASK, Engagement, Plan, Step, Strike, Tells, Upkeep

UNIT_OUT = say("unit_out", "{unit} is out of the fight: {reason}.")
NOT_YOURS = say("not_yours", "{unit} is not on your side.")
ITSELF = say("itself", "{unit} cannot be its own target.")
ONE_WAY = say("one_way", "Give one way to move: toward a unit, away from one, or to a position.")
KEEP_FROM_WHOM = say("keep_from_whom", "Say whom to keep that range from: name a target, or a unit to move toward.")
DISTANCE_WHERE = say("distance_where", "Say where to move that far: toward a unit, or away from one.")
NO_MAP = say("no_map", "This fight has no map. Move toward a unit or away from one, or keep a range.")
TOO_FAR = say("too_far", "{distance} is further than {unit} can move with this order, which is {allowance}.")
CANNOT_MOVE = say("cannot_move", "{unit} cannot move with this order.")
NO_DEFENCES = say("no_defences", "In this system a target has no choice of defence.")
NOT_ON_OFFER = say("not_on_offer", "That is no answer to this attack. Choose from: {answers}.")
WITHHELD = say("withheld", "{target} has secret figures, so the odds that depend on them are not shown.")
SUPPOSED_DEFENCE = say("supposed_defence", "These odds suppose that {target} answers with: {defence}.")
ASKING = say.terms("defence", {ASK: "ask me"})


class Foreseen(NamedTuple):
    """A strike as things stand now. `attack` is `None` where the target's secrets would show in it."""

    strike: Strike
    target: Combatant
    range: Length
    supposing: tuple[object, ...] = ()
    """What the target is supposed to declare, where that is not yet known."""
    shot: Any = None
    attack: Attack | None = None
    withheld: tuple[str, ...] = ()
    """The ids of the odds that are left out of the attack, as they depend on the target's secret figures."""


class Checked(NamedTuple):
    order: Any
    remarks: tuple[Message, ...]
    shots: tuple[Foreseen, ...]
    watches: bool = False


def commanded(fight: Fight, name: str, viewer: Viewer) -> Combatant:
    """The unit of that name, if the viewer may give it orders."""
    with located(field="unit"):
        combatant = fight.named(name)
        if not viewer.commands(combatant):
            raise Forbidden(NOT_YOURS(unit=combatant.name))
        if combatant.out:
            raise Forbidden(UNIT_OUT(unit=combatant.name, reason=combatant.out))
    return combatant


def read_order(fight: Fight, me: Combatant, values: Mapping[str, Any]) -> Any:
    """The order, with each unit that it names spelled in full."""
    order = fight.play.order.read(values)
    names: dict[str, Any] = {}
    for field in ("at", "toward", "away"):
        if written := getattr(order, field):
            with located(field=field):
                full = tuple(_other(fight, me, name).name for name in (written if field == "at" else [written]))
            names[field] = full if field == "at" else full[0]
    for field in order.patients:
        if written := getattr(order, field):
            with located(field=field):
                names[field] = fight.named(written).name
    if sum(way is not None for way in (order.toward, order.away, order.to)) > 1 or (order.to and order.keep):
        raise Malformed(ONE_WAY, field="to" if order.to else "away")
    if order.keep is not None and not (order.toward or order.away or order.at):
        raise Malformed(KEEP_FROM_WHOM, field="keep")
    if order.distance is not None and not order.moves:
        raise Malformed(DISTANCE_WHERE, field="distance")
    if order.to is not None and me.position is None:
        raise Malformed(NO_MAP, field="to")
    bare = {field: getattr(order, field) for field in ("keep", "distance")}
    names |= {field: fight.length(given.amount) for field, given in bare.items() if given and not given.unit}
    return order.but(**names)


def read_defence(fight: Fight, written: object, *, standing: bool = True) -> str:
    with located(field="defence"):
        if fight.play.defences is None:
            raise Malformed(NO_DEFENCES)
        defence: str = choice(fight.play.defences | ASKING if standing else fight.play.defences).read(written)
        if not standing and defence not in fight.answers_offered:
            raise Forbidden(NOT_ON_OFFER(answers=tuple(fight.answers_offered)))
    return defence


def defence_name(fight: Fight, defence: str | None) -> object:
    return (fight.play.defences | ASKING)[defence] if defence and fight.play.defences else None


def checked(fight: Fight, me: Combatant, values: Mapping[str, Any], viewer: Viewer) -> Checked:
    """Raises an error for an order that cannot be carried out as things stand. `fight` is as the viewer knows it."""
    order = read_order(fight, me, values)
    for name in order.at:
        if (target := fight.aimed_at(name)).out:
            raise Forbidden(TARGET_OUT(target=name, reason=target.out), field="at")
    fight.play.check_order(order, [fight.aimed_at(name).fighter for name in order.at], fight.rules)
    fight, plan = _about_to_strike(fight, me.id, order)
    shots = tuple(shot for strike in plan.strikes for shot in _foreseen(fight, me.id, order, strike, viewer))
    refusals = [shot.attack.forbidden for shot in shots if shot.attack and shot.attack.forbidden]
    # A unit that is on the move may be ordered to fire as soon as it can.
    if refusals and len(refusals) == len(shots) and not order.moves:
        raise Forbidden(refusals[0])
    return Checked(order, plan.remarks, shots, plan.watches is not None)


def _other(fight: Fight, me: Combatant, name: str) -> Combatant:
    other = fight.aimed_at(name)
    if other.id == me.id:
        raise Forbidden(ITSELF(unit=me.name))
    return other


def _about_to_strike(fight: Fight, unit: int, order: Any) -> tuple[Fight, Plan[Any]]:
    """The fight as it is likeliest to stand once the unit has taken the steps before its strikes, and its plan."""
    play, rules = fight.play, fight.rules
    for step in takewhile(lambda step: step is not Step.STRIKE, play.steps(rules)):
        me = fight.combatants[unit]
        if isinstance(step, Upkeep):
            fight = _likeliest_in_the_fight(fight, me, step.rule(me.fighter, rules))
        elif step is Step.PLAN:
            plan = play.plan(me.fighter, order, rules)
            _check_move(fight, me, order, plan)
            fight = _likeliest_in_the_fight(fight, me, plan.state)
        elif step is Step.MOVE and (move := move_for(fight, unit, order, plan)):
            fight, _ = moved(fight, [move])
    return fight, plan


def _likeliest_in_the_fight(fight: Fight, me: Combatant, state: Chance[Any]) -> Fight:
    """An order is given in the hope that the unit will be there to carry it out."""
    chances = odds(state)

    def hope(state: Any) -> tuple[bool, bool, Any]:
        after = fight.settled(me._replace(state=state))
        return not after.out, not fight.play.loses_turn(after.fighter, fight.rules), chances[state]

    likeliest = max(chances, key=hope)
    return fight.having(me._replace(state=likeliest))


def _check_move(fight: Fight, me: Combatant, order: Any, plan: Plan[Any]) -> None:
    if order.moves and not plan.allowance:
        raise Forbidden(CANNOT_MOVE(unit=me.name))
    distances = {
        "to": me.position.distance(order.to) if me.position and order.to and order.distance is None else 0,
        "distance": fight.play.in_units(order.distance) if order.distance else 0,
    }
    for field, distance in distances.items():
        if distance > plan.allowance:
            problem = TOO_FAR(distance=fight.length(distance), unit=me.name, allowance=fight.length(plan.allowance))
            raise Forbidden(problem, field=field)


def _foreseen(fight: Fight, unit: int, order: Any, strike: Strike, viewer: Viewer) -> Iterator[Foreseen]:
    shooter, target = fight.combatants[unit], fight.aimed_at(strike.target)
    range = fight.length(fight.between(shooter, target).straight)
    if not target.is_a_spot and Tells.SHOTS_AT in hidden(fight, target.id, viewer):
        yield Foreseen(strike, target, range)
        return
    unknown = [field for field in fight.play.state.fields() if field.attribute in fight.play.unknown_to_the_enemy]
    for declared in product(*((field.reader.choices or {}).items() for field in unknown)):
        state = target.state.but(**{field.attribute: id for field, (id, _) in zip(unknown, declared, strict=True)})
        engaged = engagement(fight, shooter, target._replace(state=state), order, strike)
        attack = fight.attack(fight.play.exchange(engaged, fight.rules))
        supposing = tuple(name for _, name in declared)
        foreseen = Foreseen(strike, target, range, supposing, fight.play.shot(engaged, fight.rules), attack)
        yield foreseen if viewer.commands(target) else _as_an_enemy_sees_it(fight, foreseen, attack, engaged)


def _as_an_enemy_sees_it(fight: Fight, foreseen: Foreseen, attack: Attack, engaged: Engagement[Any, Any]) -> Foreseen:
    """A hidden figure is unknown, so whatever the rules made of its absence is taken out."""
    play, target = fight.play, foreseen.target
    secrets = [secret for name in target.secret if Tells.HARM in (secret := play.secrets[name]).tells]
    ids = [each.id for each in attack.questions] + [each.id for each in attack.amounts]
    withheld = tuple(id for id in ids if id != "hit" and not all(id in secret.spares for secret in secrets))
    remarks = [WITHHELD(target=target.name)] if secrets else list(attack.remarks)
    if play.defences and engaged.defence and "lands" not in withheld and play.can_defend(engaged, fight.rules):
        remarks.append(SUPPOSED_DEFENCE(target=target.name, defence=play.defences[engaged.defence]))
    seen = replace(
        attack,
        questions=tuple(each for each in attack.questions if each.id not in withheld),
        amounts=tuple(each for each in attack.amounts if each.id not in withheld),
        remarks=tuple(remarks),
    )
    shot = foreseen.shot and foreseen.shot.but(**{name: None for secret in secrets for name in secret.in_shot})
    return foreseen._replace(shot=shot, attack=seen, withheld=withheld)
