"""Checks orders and adds them to a command, one at a time or from a pasted thread."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from rangecard.api.fights import report, say
from rangecard.api.fights.ordering import OrderAnswer
from rangecard.api.fights.posted import PostedLine, PostedOrders, Question, Replaced, summary_of
from rangecard.api.fights.real_dice import check_not_rolling
from rangecard.core import limits
from rangecard.core.errors import Forbidden, RangecardError, located
from rangecard.core.forms import key_of, supplied
from rangecard.core.readers import TEXT, listed
from rangecard.core.spelling import fold
from rangecard.play.actions import ordering
from rangecard.play.fight import Combatant, Fight
from rangecard.play.groups import addressed
from rangecard.play.orders import checked, commanded, read_defence
from rangecard.play.secrecy import Viewer, redacted
from rangecard.store.draft import Draft
from rangecard.store.ledger import Ledger

if TYPE_CHECKING:
    from rangecard.play.posts.reading import Reading

COMMITTED = say("committed", "{unit} is attacking, and cannot change the order while the defender is asked.")
SUPERSEDED = say("superseded", "Line {line} is this unit's order instead.")

_MOST_GUESSES = 4


def give_order(draft: Draft, unit: str, given: Mapping[str, Any], viewer: Viewer) -> OrderAnswer:
    return _given(draft, redacted(draft.fight, viewer), unit, given, viewer)


def post_thread(draft: Draft, text: str, viewer: Viewer, author: str | None) -> PostedOrders:
    """A player who has only one unit needs to name no author."""
    # The reader is loaded only here, so that no other command waits for it.
    from rangecard.play.posts.cast import Cast
    from rangecard.play.posts.reading import read_thread
    from rangecard.play.posts.reports import ReportWords
    from rangecard.play.posts.threads import Post

    known = redacted(draft.fight, viewer)
    cast = Cast(known, players_of(draft.ledger), viewer)
    if author is None:
        own = tuple(each.name for each in known.active() if viewer.orders(each))
        first = Post(own if len(own) == 1 and not viewer.is_game_master else ())
    else:
        with located(field="as"):
            named = cast.named_exactly(TEXT.read(author))
            first = Post(named or tuple(each.name for each in addressed(known, author)), is_a_group=not named)
    with located(field="text"):
        words = ReportWords((report.OPENING, report.TITLE), report.TEMPLATES, report.ORDERS_STAND)
        thread = read_thread(text, cast, first, words)
    shared = {number for number, count in Counter(it.line.number for it in thread.readings).items() if count > 1}
    lines = []
    for each in thread.readings:
        number, outcome = each.line.number, _outcome(draft, known, each, viewer)
        lines.append(PostedLine(number, each.line.text, outcome, each.unit if number in shared else None))
    summary = summary_of(known, redacted(draft.fight, viewer), viewer)
    return PostedOrders(lines, thread.passed_over, thread.quoted, summary)


def tie_players(ledger: Ledger, players: Mapping[str, str | Sequence[str]]) -> None:
    """Ties each nickname to units, a side or a group, in place of what it had. With no units it is untied."""
    with located(field="player"):
        for written, names in players.items():
            nickname, given = TEXT.read(written), [TEXT.read(name) for name in listed(names) if name != ""]
            ids = [each.id for name in given for each in addressed(ledger.fight, name)]
            kept = {other: its for other, its in ledger.desk.players.items() if fold(other) != fold(nickname)}
            ledger.desk.players = kept | ({nickname: list(dict.fromkeys(ids))} if ids else {})
            limits.LIST_LENGTH.check(len(ledger.desk.players))


def players_of(ledger: Ledger) -> dict[str, tuple[str, ...]]:
    """An undo may have taken a player's unit out of the fight."""
    units = ledger.fight.combatants
    players = {name: tuple(units[id].name for id in ids if id in units) for name, ids in ledger.desk.players.items()}
    return {name: its for name, its in players.items() if its}


def _outcome(draft: Draft, known: Fight, reading: "Reading", viewer: Viewer) -> OrderAnswer | RangecardError:
    if reading.replaced_by is not None:
        return Replaced(SUPERSEDED(line=reading.replaced_by))
    if reading.unit is None:
        return Question(reading.doubts[0].question, nickname=reading.nickname)
    try:
        if reading.doubts:
            guesses = _guesses(known, commanded(known, reading.unit, viewer), reading, viewer)
            return Question(reading.doubts[0].question, list(guesses), reading.nickname)
        try:
            return replace(_given(draft, known, reading.unit, reading.values, viewer), remarks=reading.remarks)
        except Forbidden:
            if not reading.optional:
                raise
        needed = {key: value for key, value in reading.values.items() if key not in reading.optional}
        return replace(_given(draft, known, reading.unit, needed, viewer), remarks=reading.remarks)
    except RangecardError as error:
        return error


def _guesses(known: Fight, me: Combatant, reading: "Reading", viewer: Viewer) -> Iterator[OrderAnswer]:
    """The order as it was read and, where its target is in doubt, with each other one. Only legal ones are offered."""
    targets = next((doubt.choices for doubt in reading.doubts if doubt.choices), ())
    others = [{**reading.values, "at": [name]} for name in targets if [name] != reading.values.get("at")]
    for values in filter(None, [reading.values, *others][:_MOST_GUESSES]):
        with suppress(RangecardError):
            yield _answer(known, me, values, viewer)


def _answer(known: Fight, me: Combatant, given: Mapping[str, Any], viewer: Viewer) -> OrderAnswer:
    values = {key_of(key): value for key, value in supplied(given).items()}
    defence = read_defence(known, values.pop("defence")) if "defence" in values else None
    return OrderAnswer(known, me.name, checked(known, me, values, viewer) if values or not defence else None, defence)


def _given(draft: Draft, known: Fight, unit: str, given: Mapping[str, Any], viewer: Viewer) -> OrderAnswer:
    me = commanded(known, unit, viewer)
    check_not_rolling(draft.ledger, me, viewer)
    answer = _answer(known, me, given, viewer)
    if answer.checked and known.asked and (known.asked.turn_of or known.asked.shooter) == me.id:
        raise Forbidden(COMMITTED(unit=me.name))
    for action in ordering(me.id, answer.checked and answer.checked.order, answer.defence):
        draft.add(action)
    return answer
