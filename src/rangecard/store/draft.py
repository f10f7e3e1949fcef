"""A command in the making: its actions are performed one by one, and stored together or not at all."""

from typing import Any

from rangecard.core.errors import Forbidden
from rangecard.dice import DiceSource
from rangecard.play.actions import PLAYING_KINDS, Action, perform
from rangecard.play.fight import Fight
from rangecard.play.saving import restored, saved
from rangecard.store import say
from rangecard.store.ledger import Ledger
from rangecard.store.records import Entry, Record, event_record, record
from rangecard.store.round_dice import RoundDice

WORDS_FROZEN = say("words_frozen", "Round {round} has had its first dice, so no more words can be added to it.")


class Draft:
    def __init__(
        self, ledger: Ledger, command: str, typed: DiceSource | None = None, start: Fight | None = None
    ) -> None:
        self.fight = self._start = start or ledger.fight
        self._ledger = ledger
        self._command = command
        self._typed = typed
        self._records: list[Record] = []
        self._round = ledger.round(self.fight.round)
        self._played = False
        self._acted: set[int] = set()

    def add(self, action: Action) -> None:
        if action.kind == "word" and self._round.words is not None:
            raise Forbidden(WORDS_FROZEN(round=self._round.number))
        ordered: list[int] = []
        if action.kind in PLAYING_KINDS:
            self._played = True
            ordered = [id for id, each in self.fight.combatants.items() if each.ordered]
            if self._round.words is None:
                self._round = self._round._replace(words=list(self.fight.words))
                self._ledger.keep_round(self._round)
            action = action._replace(public={**action.public, "words": self._round.words})
        dice = RoundDice(self._ledger.header["id"], self._round.secret, self._round.words or (), self._typed)
        self.fight, events = perform(self.fight, action, dice)
        self._acted.update(id for id in ordered if not self.fight.combatants[id].ordered)
        self._records += [record(*action), *map(event_record, events)]

    def store(self) -> Entry | None:
        """The stored command, or `None` if it came to nothing."""
        if not self._records:
            return None
        entry: dict[str, Any] = {"round": self._start.round, "command": self._command, "records": self._records}
        if self._played:
            entry["acted"] = sorted(self._acted)
            entry["asked"] = self.fight.asked and [self.fight.asked.shooter, self.fight.asked.defender]
            entry["again"] = self._round.revealed
        state = saved(self.fight)
        # A state that would not read back must never be written.
        fight = restored(state, self.fight.system, self.fight.ruleset)
        entry = self._ledger.append(entry, state)
        self._ledger.fight = fight
        return entry
