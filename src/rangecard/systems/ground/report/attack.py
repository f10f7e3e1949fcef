"""A volley as an `Attack`: what each weapon needs at each step, and the command that rolls it in BCDice."""

from collections.abc import Iterator

from rangecard.core.messages import Message
from rangecard.systems import phrases
from rangecard.systems.attack import Attack
from rangecard.systems.ground import say
from rangecard.systems.ground.model.exchange import Exchange
from rangecard.systems.ground.model.settings import Rules
from rangecard.systems.ground.model.terms import FACINGS, VEHICLES
from rangecard.systems.ground.report.questions import amounts, facts, questions
from rangecard.systems.ground.rules.attack import Salvo, Volley, volley
from rangecard.systems.ground.rules.penetration import Penetrating
from rangecard.systems.notes import Notes

SHOTS = say("shot_count", "{count} shot", "{count} shots")
SCORED = say("scored_count", "{count} hit with no roll", "{count} hits with no roll")
HITS_ON = say("hits_on", "hits on {roll}+")
CANNOT_HIT = say("cannot_hit", "cannot hit")
SECOND_ROLL = say("second_roll", "a miss is re-rolled on {roll}+")
STEPS = say("steps", "{steps}.")
WEAPON_STEPS = say("weapon_steps", "{number} × {weapon}: {steps}.")
NO_ROLL_NEEDED = say("no_roll_needed", "No roll to hit is needed")
LINES_ARE_FOR = say("lines_are_for", "The sum is for {weapon}. The other weapons' rolls are listed with them.")
SILENT = say("silent", "{weapon} does not fire. {reason}")
THE_TARGET = say("armoured_target", "Target: {vehicle}, {facing} armour {armour}, weapons left: {weapons}.")
FIRST_LOST = say("first_lost", "{weapons} (the first to be destroyed: {weapon})")
BCDICE_NO_REROLL = say("bcdice_no_reroll", "BCDice does not re-roll. Roll each miss again: it hits on {roll}+.")
BCDICE_ONE_WEAPON = say("bcdice_one_weapon", "A BCDice command is for one kind of weapon. Choose one to get it.")

_MOST_IN_A_BCDICE_TERM = 200
"""BCDice throws no dice at all for a larger term."""


def attack_of(exchange: Exchange, rules: Rules) -> Attack:
    notes = Notes(rules)
    fired = volley(exchange, rules, notes)
    first, effect, forbidden = fired.salvos[0], fired.effect, fired.forbidden
    total = first.to_hit.sum
    bcdice, bcdice_omits = (None, ()) if forbidden else _bcdice(fired)
    attack = Attack(
        sum=total,
        to_roll=NO_ROLL_NEEDED() if first.battery.scores else phrases.ROLL_OVER(dice="1d6", target=total.whole),
        outcome=fired.outcome,
        questions=tuple(questions(effect)),
        amounts=tuple(amounts(effect)),
        result=lambda outcome: list(facts(outcome, effect, rules)),
        remarks=() if forbidden else (*_steps(fired, exchange.situation.facing), *notes.remarks),
        readings=notes.readings,
        bcdice=bcdice,
        bcdice_omits=bcdice_omits,
    )
    return attack.forbid(forbidden) if forbidden else attack


def _steps(fired: Volley, facing: str) -> Iterator[Message]:
    """What each weapon needs at each step, or why it does not fire."""
    first = fired.salvos[0]
    if any(salvo.to_hit.sum != first.to_hit.sum for salvo in fired.salvos[1:]):
        yield LINES_ARE_FOR(weapon=first.battery.title)
    for salvo in fired.salvos:
        battery, steps = salvo.battery, (*_to_hit(salvo), *salvo.after_a_hit)
        if battery.weapon.name or len(fired.salvos) > 1 or fired.silent:
            yield WEAPON_STEPS(number=battery.number, weapon=battery.title, steps=steps)
        else:
            yield STEPS(steps=steps)
    for battery in fired.silent:
        yield SILENT(weapon=battery.title, reason=battery.silent)
    if isinstance(effect := fired.effect, Penetrating):
        left = effect.start.weapons
        weapons = FIRST_LOST(weapons=left, weapon=effect.next_lost[0]) if left and effect.next_lost else left
        yield THE_TARGET(vehicle=VEHICLES(effect.kind), facing=FACINGS[facing], armour=effect.armour, weapons=weapons)


def _to_hit(salvo: Salvo) -> Iterator[Message]:
    battery, needs = salvo.battery, salvo.to_hit.sum.whole
    yield (SCORED if battery.scores else SHOTS)(count=battery.shots)
    if not battery.scores:
        yield HITS_ON(roll=needs) if needs <= 6 else CANNOT_HIT()
    if salvo.to_hit.second_roll:
        yield SECOND_ROLL(roll=salvo.to_hit.second_roll)


def _bcdice(fired: Volley) -> tuple[str | None, tuple[Message, ...]]:
    """The command that counts the hits, and what it leaves out or why there is none."""
    if all(salvo.battery.scores for salvo in fired.salvos):
        return None, (NO_ROLL_NEEDED(),)
    if len(fired.salvos) > 1:
        return None, (BCDICE_ONE_WEAPON(),)
    battery, to_hit = fired.salvos[0].battery, fired.salvos[0].to_hit
    terms = [min(left, _MOST_IN_A_BCDICE_TERM) for left in range(battery.shots, 0, -_MOST_IN_A_BCDICE_TERM)]
    command = "+".join(f"{term}B6" for term in terms) + f">={to_hit.sum.whole}"
    return command, (BCDICE_NO_REROLL(roll=to_hit.second_roll),) if to_hit.second_roll else ()
