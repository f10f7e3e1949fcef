"""What can be done at a fight. Each takes the caller's seat and the request's keys, and gives an answer."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from rangecard.api.fights.ordering import OrderAnswer, PostedOrders
from rangecard.api.fights.report import Report
from rangecard.api.fights.resolving import OTHER_UNIT
from rangecard.api.fights.status import Status
from rangecard.api.footnotes import DiceGiven
from rangecard.core.document import Findings
from rangecard.core.errors import Forbidden, Malformed, located
from rangecard.core.forms import supplied
from rangecard.play.fight import Fight
from rangecard.play.orders import NOT_YOURS, checked, commanded
from rangecard.play.rounds import next_up
from rangecard.play.secrecy import EVERYBODY, GAME_MASTER, Viewer
from rangecard.render.to_json import json_text
from rangecard.store.database import transaction
from rangecard.systems.sheets import keyed
from rangecard.systems.turns import Pace
from rangecard.web.api.throws import Throws
from rangecard.web.fights import keys, say
from rangecard.web.fights.rosters import neighbours_among
from rangecard.web.fights.seat import Seat
from rangecard.web.refusals import Denied

DICE_TWICE = say("dice_twice", "Give dice or throws, not both.")
NOT_ASKED = say("not_asked", "No attack is waiting for an answer from {unit}.")
MOVED_ON = say("moved_on", "The fight has changed since you last saw it, so nothing was undone. Look, and try again.")
SEED_IS_SECRET = say("seed_is_secret", "A practice fight's export holds its seed, so players get it once it is over.")


class Download(NamedTuple):
    name: str
    data: bytes


def status(seat: Seat, asked: keys.Readers) -> Status:
    return seat.file.status(viewer=_reader(seat, asked, GAME_MASTER))


def revision(seat: Seat, asked: keys.Nothing) -> Findings:
    return Findings({"revision": seat.revision}, ())


def report(seat: Seat, asked: keys.WhichReport) -> Report:
    return seat.file.report(asked.round, viewer=_reader(seat, asked, EVERYBODY))


def unit(seat: Seat, asked: keys.WhichUnit) -> Findings:
    fight = _known(seat)
    with located(field="unit"):
        me = fight.named(asked.unit)
        if not seat.viewer.commands(me):
            raise Forbidden(NOT_YOURS(unit=me.name))
    values = {"name": me.name, "profile": me.unit.written(), "state": me.state.model_dump(mode="json")}
    return Findings(values, list(fight.system.units.describe(me.unit, fight.rules).blocks()))


def odds(seat: Seat, asked: keys.Split, sent: keys.Ordering) -> OrderAnswer:
    fight = _known(seat)
    me = commanded(fight, sent.unit, seat.viewer)
    return OrderAnswer(fight, me.name, checked(fight, me, _given(sent.order), seat.viewer))


def order(seat: Seat, asked: keys.Split, sent: keys.OrderingOrStanding) -> OrderAnswer:
    return seat.file.order(sent.unit, viewer=seat.viewer, defence=sent.defence, **_order_keywords(seat, sent))


def post_orders(seat: Seat, asked: keys.Split, sent: keys.Posting) -> PostedOrders:
    return seat.file.post_orders(sent.text, viewer=seat.viewer)


def resolve(seat: Seat, asked: keys.Readers, sent: keys.Resolving) -> Report:
    dice = _dice(seat, sent)
    return _noted(seat.file.resolve(sent.round, side=sent.side, dice=dice, viewer=_reader(seat, asked)), dice)


def act(seat: Seat, asked: keys.Readers, sent: keys.Acting) -> Report:
    dice, shown_to, order = _dice(seat, sent), _reader(seat, asked), _order_keywords(seat, sent)
    if not seat.viewer.is_game_master:
        _check_due(_known(seat), sent.unit, seat.viewer)
    return _noted(seat.file.act(sent.unit, dice=dice, viewer=seat.viewer, shown_to=shown_to, **order), dice)


def defend(seat: Seat, asked: keys.Readers, sent: keys.Defending) -> Report | OrderAnswer:
    """The library would make an answer that comes twice the unit's standing one."""
    dice, shown_to, fight = _dice(seat, sent), _reader(seat, asked), _known(seat)
    me = commanded(fight, sent.unit, seat.viewer)
    if fight.asked is None or fight.asked.defender != me.id:
        raise Forbidden(NOT_ASKED(unit=me.name), field="unit")
    answer = seat.file.defend(me.name, sent.answer, dice=dice, viewer=seat.viewer, shown_to=shown_to)
    return _noted(answer, dice) if isinstance(answer, Report) else answer


def adjust(seat: Seat, asked: keys.Split, sent: keys.Adjusting) -> Status:
    return seat.file.adjust(sent.unit, sent.changes, reason=sent.reason)


def join(seat: Seat, asked: keys.Split, sent: keys.Joining) -> Status:
    return seat.file.join(sent.roster, neighbours=neighbours_among(sent.files))


def leave(seat: Seat, asked: keys.Split, sent: keys.Leaving) -> Status:
    return seat.file.leave(sent.unit, how=sent.how, reason=sent.reason)


def add_word(seat: Seat, asked: keys.Split, sent: keys.Word) -> Status:
    return seat.file.add_word(sent.word, viewer=seat.viewer)


def undo(seat: Seat, asked: keys.Split, sent: keys.Undoing) -> Status:
    if sent.revision not in (None, seat.revision):
        raise Forbidden(MOVED_ON)
    return seat.file.undo()


def export(seat: Seat, asked: keys.WhichExport) -> Download:
    is_player = not seat.viewer.is_game_master
    if is_player and seat.is_practice and not _known(seat).is_over:
        raise Denied(SEED_IS_SECRET)
    players = asked.players or is_player
    text = json_text(seat.file.export(players=players)) + "\n"
    return Download(f"{seat.name}{'-players' if players else ''}.json", text.encode(errors="replace"))


def fight_file(seat: Seat, asked: keys.Nothing) -> Download:
    """Read inside a transaction, so that no command is half in it."""
    with transaction(seat.path, writes=False) as database:
        database.execute("SELECT 1 FROM fight")
        return Download(seat.path.name, database.serialize())


def _known(seat: Seat) -> Fight:
    return seat.file.status(viewer=seat.viewer).fight


def _reader(seat: Seat, asked: keys.Readers, usual: Viewer = EVERYBODY) -> Viewer:
    return seat.reader(usual, asked.gm, asked.players, asked.side)


def _given(order: Mapping[str, Any] | None) -> dict[str, Any]:
    return supplied(keyed(order or {}))


def _order_keywords(seat: Seat, sent: keys.Ordering) -> dict[str, Any]:
    """The order is read first, so that no key of it can pass for another of the library's keywords, such as `dice`."""
    values = _given(sent.order)
    seat.file.system().play.order.read(values)
    return values


def _check_due(fight: Fight, name: str, viewer: Viewer) -> None:
    """A unit that has waited acts out of turn only on the game master's word."""
    me, due = commanded(fight, name, viewer), next_up(fight)
    if fight.play.pace(fight.rules) is Pace.BY_UNIT and due and due[0].id != me.id:
        raise Forbidden(OTHER_UNIT(next=due[0].name, unit=me.name))


def _dice(seat: Seat, sent: keys.RealDice) -> DiceGiven:
    if sent.dice is not None or sent.throws is not None:
        seat.require_game_master("dice")
    if sent.throws is None:
        return sent.dice
    if sent.dice is not None:
        raise Malformed(DICE_TWICE, field="throws")
    return Throws(sent.throws, False)


def _noted(answer: Report, dice: DiceGiven) -> Report:
    return answer.noting(dice.footnotes()) if isinstance(dice, Throws) else answer
