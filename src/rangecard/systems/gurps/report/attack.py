"""An exchange as an answer: its itemised skill, its outcome, and what to ask and say about them."""

from collections.abc import Iterable

from rangecard.core.messages import Message
from rangecard.systems import phrases
from rangecard.systems.attack import Attack
from rangecard.systems.gurps.model.exchange import Exchange
from rangecard.systems.gurps.model.settings import Rules
from rangecard.systems.gurps.report import bcdice, questions
from rangecard.systems.gurps.rules.attack import resolve
from rangecard.systems.notes import Notes


def attack_of(exchange: Exchange, rules: Rules, *, next_turn: bool = False, remarks: Iterable[Message] = ()) -> Attack:
    """`next_turn` is as for `resolve`. The `remarks` follow those of the rules."""
    notes = Notes(rules)
    resolved = resolve(exchange, rules, notes, next_turn=next_turn)
    aimed, roll = resolved.aimed, resolved.roll
    notes.remark(*remarks)
    omits = bcdice.omits(roll.skill, rules, roll.wide_miss_is_critical, roll.malf, roll.near_miss)
    return Attack(
        sum=aimed.skill,
        to_roll=phrases.ROLL_UNDER(dice="3d6", target=roll.skill),
        outcome=resolved.outcome,
        questions=tuple(questions.questions(exchange, resolved, rules)),
        amounts=tuple(questions.amounts(exchange.action.weapon)),
        result=lambda outcome: list(questions.facts(outcome, exchange, rules)),
        remarks=notes.remarks,
        readings=notes.readings,
        bcdice=bcdice.command(roll.skill),
        bcdice_omits=(bcdice.FORBIDDEN(),) if aimed.forbidden else omits,
        forbidden=aimed.forbidden,
    )
