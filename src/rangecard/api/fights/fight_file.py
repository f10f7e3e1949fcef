"""A fight in a file. Each method is one transaction, stored before it answers."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from secrets import token_hex
from typing import Any, Self

from rangecard.api.fights import resolving, say
from rangecard.api.fights.ordering import OrderAnswer, PostedOrders
from rangecard.api.fights.posting import give_order, post_lines
from rangecard.api.fights.report import COMMANDS, UNDONE, Report, report_of
from rangecard.api.fights.status import Status
from rangecard.api.footnotes import DiceGiven, Footnotes, dice_footnotes, dice_source, rules_in_force
from rangecard.core import limits
from rangecard.core.errors import Malformed, located
from rangecard.core.files import FileSource
from rangecard.core.messages import Message
from rangecard.core.readers import TEXT, whole
from rangecard.core.spelling import name_among
from rangecard.dice import DiceSource
from rangecard.play.actions import Action
from rangecard.play.order_reading import posted_lines
from rangecard.play.orders import commanded, read_defence
from rangecard.play.roster import Roster, RosterSource, read_reinforcements, read_roster
from rangecard.play.secrecy import EVERYBODY, GAME_MASTER, Viewer, redacted
from rangecard.store import exchange
from rangecard.store.commitments import commitment_text
from rangecard.store.database import FightPath, creation, transaction
from rangecard.store.draft import Draft
from rangecard.store.ledger import Ledger, header_for
from rangecard.store.wording import frozen
from rangecard.systems.registry import System, find_system
from rangecard.systems.rulebook import RulesSource
from rangecard.systems.sheets import Neighbours

NOTHING_TO_CHANGE = say("nothing_to_change", "Say what to change, as in hull=1500.")
NO_LINES = say("no_lines", "The text holds no orders. Write one a line, like: Kestrel: evasion, fire at Anvil")
SECRET_IS_OUT = say("secret_is_out", "Round {round} was resolved and then undone, so its secret may be known already.")
WORD_KEPT = say("word_kept", "The word is in the dice key of round {round}.")


class FightFile:
    """`viewer` says who a call is for. A player may order only their own side, and is shown no secret."""

    def __init__(self, path: FightPath) -> None:
        self.path = path

    @classmethod
    def new(
        cls,
        path: FightPath,
        roster: RosterSource,
        *,
        rules: RulesSource = None,
        seed: str | int | None = None,
        neighbours: Neighbours | None = None,
    ) -> Self:
        """Never overwrites. A `seed` makes a practice fight, whose dice are the same every time."""
        return cls.of_roster(path, read_roster(roster, rules, neighbours), seed)

    @classmethod
    def of_roster(cls, path: FightPath, roster: Roster, seed: str | int | None = None) -> Self:
        with located(field="seed"):
            practice = None if seed is None else TEXT.read(seed)
        header = header_for(roster.fight, token_hex(4) if practice is None else "practice", practice)
        with creation(path) as database:
            draft = Draft(Ledger.begin(database, header, {}), "new", start=roster.fight)
            for action in roster.actions:
                draft.add(action)
            draft.store()
        return cls(path)

    @classmethod
    def from_export(cls, path: FightPath, export: FileSource | Mapping[str, Any]) -> Self:
        exchange.import_into(path, exchange.read_export(export))
        return cls(path)

    def status(self, *, viewer: Viewer = GAME_MASTER) -> Status:
        with self._ledger() as ledger:
            return _status(ledger, viewer)

    def system(self) -> System:
        with self._ledger() as ledger:
            return find_system(ledger.header["system"])

    def revision(self) -> int:
        """A number that rises with every command, to tell cheaply whether anything has changed."""
        with self._ledger() as ledger:
            return ledger.revision

    def report(self, round: int | str | None = None, *, viewer: Viewer = EVERYBODY) -> Report:
        """The latest report, or that of any round. Round 0 is the one that opens the fight."""
        with self._ledger() as ledger:
            now = ledger.fight.round
            with located(field="round"):
                number = _latest(ledger) if round is None else whole(0, now).read(round)
            return _report(ledger, number, viewer)

    def order(self, unit: str, /, *, viewer: Viewer = GAME_MASTER, **order: Any) -> OrderAnswer:
        """Checks and stores an order, which stands until it is changed. `defence` sets the unit's standing answer."""
        with self._draft("order") as draft:
            return give_order(draft, unit, order, viewer)

    def post_orders(self, text: str, *, viewer: Viewer = GAME_MASTER) -> PostedOrders:
        """Stores each line of a pasted block that can be understood and carried out."""
        numbered = list(posted_lines(text))
        limits.POSTED_LINES.check(len(numbered))
        if not numbered:
            raise Malformed(NO_LINES, field="text")
        with self._draft("order") as draft:
            return PostedOrders(list(post_lines(draft, numbered, viewer)))

    def resolve(
        self,
        round: int | str | None = None,
        *,
        side: str | None = None,
        dice: DiceGiven = None,
        viewer: Viewer = EVERYBODY,
    ) -> Report:
        """Plays the round, or the next side's turn where sides take turns. A named round is resolved only once."""
        typed = _typed(dice)
        with located(field="round"):
            number = None if round is None else whole(1).read(round)
        with self._ledger(writes=True) as ledger:
            draft = Draft(ledger, "resolve", typed)
            number_played = number or draft.fight.round
            stopped = resolving.resolve(draft, number, side)
            report = _report(ledger, number_played, viewer, latest_only=draft.store() is not None)
        return report.noting(_remark(stopped) | _unused(typed))

    def act(
        self,
        unit: str,
        /,
        *,
        dice: DiceGiven = None,
        viewer: Viewer = GAME_MASTER,
        shown_to: Viewer = EVERYBODY,
        **order: Any,
    ) -> Report:
        """Plays one unit's turn at once, with the order given here or else its standing one."""
        typed = _typed(dice)
        with self._ledger(writes=True) as ledger:
            draft = Draft(ledger, "act", typed)
            me, round = commanded(draft.fight, unit, viewer), draft.fight.round
            resolving.check_turn(draft.fight, me)
            if any(value is not None for value in order.values()):
                give_order(draft, me.name, order, viewer)
            resolving.act(draft, me.id)
            draft.store()
            return _report(ledger, round, shown_to, latest_only=True).noting(_unused(typed))

    def defend(
        self,
        unit: str,
        answer: str,
        *,
        dice: DiceGiven = None,
        viewer: Viewer = GAME_MASTER,
        shown_to: Viewer = EVERYBODY,
    ) -> Report | OrderAnswer:
        """Answers the attack that a turn is waiting on. If none is, this becomes the unit's standing answer."""
        typed = _typed(dice)
        with self._ledger(writes=True) as ledger:
            fight = ledger.fight
            me = commanded(fight, unit, viewer)
            if fight.asked is None or fight.asked.defender != me.id:
                draft = Draft(ledger, "order")
                standing = give_order(draft, me.name, {"defence": answer}, viewer)
                draft.store()
                return standing
            draft = Draft(ledger, "act", typed)
            draft.add(Action("answer", {"unit": me.id, "defence": read_defence(fight, answer, standing=False)}, {}))
            draft.store()
            return _report(ledger, fight.round, shown_to, latest_only=True).noting(_unused(typed))

    def adjust(self, unit: str | None, changes: Mapping[str, Any], *, reason: str) -> Status:
        """Changes any figure or condition of a unit or, with no unit, of the scene. `docs/fights.md` lists the keys."""
        if not changes:
            raise Malformed(NOTHING_TO_CHANGE)
        with located(field="reason"):
            private = {"changes": [[key, frozen(value)] for key, value in changes.items()], "reason": TEXT.read(reason)}
        with self._ledger(writes=True) as ledger:
            with located(field="unit"):
                id = None if unit is None else ledger.fight.named(unit).id
            return _after(ledger, "adjust", [Action("adjust", {"unit": id}, private)])

    def join(self, roster: RosterSource, *, neighbours: Neighbours | None = None) -> Status:
        """Brings a roster's units into the fight."""
        with self._ledger(writes=True) as ledger:
            joining = read_reinforcements(ledger.fight, roster, neighbours)
            return _after(ledger, "join", joining.actions).noting(roster_footnotes(joining))

    def leave(self, unit: str, *, how: str = "removed", reason: str | None = None) -> Status:
        """Takes a unit out at once: it may `flee`, `surrender` or be `removed`."""
        return self.adjust(unit, {"left": how}, reason=reason or how)

    def add_word(self, word: str, *, viewer: Viewer = GAME_MASTER) -> Status:
        """Adds a player's word to the open round's dice key, so that the game master cannot have chosen the dice."""
        with located(field="word"):
            action = Action("word", {"word": " ".join(TEXT.read(word).split())}, {})
        with self._ledger(writes=True) as ledger:
            return _after(ledger, "word", [action], viewer).noting(_remark(WORD_KEPT(round=ledger.fight.round)))

    def undo(self) -> Status:
        """Steps back one command. The log keeps it, and the same shots get the same dice again."""
        with self._ledger(writes=True) as ledger:
            undone = ledger.undo()["command"]
            return _status(ledger, GAME_MASTER).noting(
                Footnotes({"undone": undone}, warnings=(UNDONE(command=COMMANDS(undone)),))
            )

    def export(self, *, players: bool = False) -> dict[str, Any]:
        """The whole fight as JSON values. The players' export holds nothing that they may not know yet."""
        with self._ledger() as ledger:
            return exchange.exported_for_players(ledger) if players else exchange.exported(ledger)

    def side(self, name: str) -> Viewer:
        """The viewer for one side's players."""
        with self._ledger() as ledger, located(field="side"):
            return Viewer(name_among(name, (each.side for each in ledger.fight.combatants.values())))

    @contextmanager
    def _ledger(self, *, writes: bool = False) -> Iterator[Ledger]:
        with transaction(self.path, writes=writes) as database:
            yield Ledger(database)

    @contextmanager
    def _draft(self, command: str) -> Iterator[Draft]:
        with self._ledger(writes=True) as ledger:
            yield (draft := Draft(ledger, command))
            draft.store()


def roster_footnotes(roster: Roster) -> Footnotes:
    warnings = tuple(warning.placed for warning in roster.warnings)
    return Footnotes({"warnings": warnings}, asides=warnings)


def _latest(ledger: Ledger) -> int:
    """The round of the last turn, or the open one if the fight has been ended in it by the game master."""
    now = ledger.fight.round
    ended_since = ledger.fight.is_over and not ledger.fight_at_opening(now).is_over
    return now if ledger.has_played(now) or ended_since else now - 1


def _footnotes(ledger: Ledger) -> Footnotes:
    fight = ledger.fight
    known = SECRET_IS_OUT(round=fight.round) if ledger.round(fight.round).revealed else None
    return rules_in_force(fight.system, fight.ruleset) | _remark(known)


def _after(ledger: Ledger, command: str, actions: list[Action], viewer: Viewer = GAME_MASTER) -> Status:
    draft = Draft(ledger, command)
    for action in actions:
        draft.add(action)
    draft.store()
    return _status(ledger, viewer)


def _status(ledger: Ledger, viewer: Viewer) -> Status:
    fight = ledger.fight
    commitment = commitment_text(ledger.opening(fight.round)["commitment"])
    status = Status(redacted(fight, viewer), viewer, ledger.header["id"], ledger.revision, commitment)
    return status.noting(_footnotes(ledger))


def _report(ledger: Ledger, round: int, viewer: Viewer, *, latest_only: bool = False) -> Report:
    report = report_of(ledger, round, viewer, latest_only=latest_only)
    return report.noting(_footnotes(ledger))


def _typed(dice: DiceGiven) -> DiceSource | None:
    return None if dice is None else dice_source(None, dice)


def _unused(typed: DiceSource | None) -> Footnotes:
    return Footnotes() if typed is None else dice_footnotes(None, typed)


def _remark(message: Message | None) -> Footnotes:
    return Footnotes({"remark": message}, warnings=(message,)) if message else Footnotes()
