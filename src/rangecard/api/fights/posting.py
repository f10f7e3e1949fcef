"""Checks orders and adds them to a command, one at a time or as a pasted block."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from rangecard.api.fights import say
from rangecard.api.fights.ordering import OrderAnswer, PostedLine
from rangecard.api.fights.real_dice import check_not_rolling
from rangecard.core.errors import Ambiguous, Forbidden, RangecardError
from rangecard.core.forms import key_of, supplied
from rangecard.play.actions import ordering
from rangecard.play.fight import Fight
from rangecard.play.order_reading import Posted, read_line, unit_and_rest
from rangecard.play.orders import checked, commanded, read_defence
from rangecard.play.secrecy import Viewer, redacted
from rangecard.store.draft import Draft

COMMITTED = say("committed", "{unit} is attacking, and cannot change the order while the defender is asked.")
SUPERSEDED = say("superseded", "Line {line} is this unit's order instead. A unit's whole order goes on one line.")


def give_order(draft: Draft, unit: str, given: Mapping[str, Any], viewer: Viewer) -> OrderAnswer:
    return _given(draft, redacted(draft.fight, viewer), unit, given, viewer)


def post_lines(draft: Draft, lines: Sequence[Posted], viewer: Viewer) -> Iterator[PostedLine]:
    known = redacted(draft.fight, viewer)
    instead = _superseded(known, lines)
    for line in lines:
        try:
            if line.number in instead:
                raise Ambiguous(SUPERSEDED(line=instead[line.number]))
            me, values = read_line(known, line.text, viewer)
            yield PostedLine(line.number, line.text, _given(draft, known, me.name, values, viewer))
        except RangecardError as error:
            yield PostedLine(line.number, line.text, error)


def _superseded(known: Fight, lines: Sequence[Posted]) -> dict[int, int]:
    """A reply quotes the templates, so of a unit's lines the least quoted counts, and of those the last."""
    by_unit: dict[int, list[Posted]] = {}
    for line in lines:
        with suppress(RangecardError):
            by_unit.setdefault(unit_and_rest(known, line.text)[0].id, []).append(line)
    instead: dict[int, int] = {}
    for own in by_unit.values():
        counts = max(own, key=lambda line: (-line.quoted, line.number))
        instead |= {line.number: counts.number for line in own if line is not counts}
    return instead


def _given(draft: Draft, known: Fight, unit: str, given: Mapping[str, Any], viewer: Viewer) -> OrderAnswer:
    me = commanded(known, unit, viewer)
    check_not_rolling(draft.ledger, me, viewer)
    values = {key_of(key): value for key, value in supplied(given).items()}
    defence = read_defence(known, values.pop("defence")) if "defence" in values else None
    order = checked(known, me, values, viewer) if values or not defence else None
    if order and known.asked and (known.asked.turn_of or known.asked.shooter) == me.id:
        raise Forbidden(COMMITTED(unit=me.name))
    for action in ordering(me.id, order and order.order, defence):
        draft.add(action)
    return OrderAnswer(known, me.name, order, defence)
