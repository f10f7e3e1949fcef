"""Checks an exported fight's log and dice against its secrets, and against the commitments that a player saved."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rangecard.core.messages import Message, Phrase
from rangecard.dice import Draw, read_dice
from rangecard.play.actions import INITIATIVE_SLOT, PLAYING_KINDS
from rangecard.play.fight import Fight
from rangecard.store import say
from rangecard.store.commitments import closing_text, commitment_text
from rangecard.store.exchange import Export, reading_export
from rangecard.store.records import (
    CHAINED_SINCE_FORMAT_2,
    Entry,
    Record,
    dice_in,
    first_head,
    head_after,
    sha256,
    steps_over,
    undone_in,
)
from rangecard.store.replay import Difference, Replay, compare
from rangecard.store.round_dice import committed_text, keyed_dice

IN_COMMAND = say("in_command", "Round {round}, command {number}: {difference}")
WRONG_DIE = say("wrong_die", "the dice at {address} show {shown}, and the secret gives {true}.")
WRONG_WORDS = say("wrong_words", "the words in the dice key are not those that the players gave.")
UNMARKED = say("unmarked", "the round's secret was out already, and the command is not marked so.")
WITHHELD = say("withheld", "part of the command is left out, though it was never undone.")
WRONG_HEAD = say("wrong_head", "the command is not as it was when the log was hashed.")
WRONG_SECRET = say("wrong_secret", "the secret of round {round} and the log so far do not give its commitment.")
NO_SECRET = say("no_secret", "round {round} has ended, and its secret is missing.")
NOT_IN_LOG = say(
    "not_in_log", "The saved commitment {commitment} is not in this fight: its log or secret was replaced."
)

OPEN_ROUND = say(
    "open_round", "Round {round} is still open, so its secret, its commitment and its dice cannot be checked yet."
)
UNSAVED = say(
    "unsaved", "No saved commitment was given for these rounds, so the export alone speaks for them: {rounds}."
)
TYPED = say("typed_rounds", "These rounds have typed dice, which only those who saw them can vouch for: {rounds}.")
AGAIN = say("again_rounds", "These rounds were resolved again after their secret was out: {rounds}.")
UNDONE = say("undone_rounds", "Commands were undone in these rounds: {rounds}.")
REPLACED = say("replaced", "The saved commitment for round {round} is genuine, but an undo has replaced it since.")
SEEDED = say("seeded", "This is a practice fight: anyone who knows its seed knows every die.")


@dataclass
class Verdict:
    difference: Message | None = None
    dice: int = 0
    """How many throws were worked out again from a secret."""
    shots: int = 0
    commitments: list[int] = field(default_factory=list)
    """The rounds whose saved commitment was checked in full."""
    not_replayed: list[Message] = field(default_factory=list)
    cautions: list[Message] = field(default_factory=list)


def verified(export: Export, saved_commitments: set[str]) -> Verdict:
    with reading_export():
        audit = _Audit(export)
        try:
            audit.check_log()
            audit.check_saved(saved_commitments)
        except Difference as difference:
            audit.verdict.difference = difference.message
        audit.verdict.shots, audit.verdict.not_replayed = audit.replay.shots, audit.replay.not_replayed
        return audit.verdict


class _Moment(NamedTuple):
    """How things stand after a command. The round, the words and the rules are known even where the fight is not."""

    command: int
    round: int
    words: tuple[str, ...]
    fight: Fight | None
    settings: Mapping[str, Any]


class _Audit:
    def __init__(self, export: Export) -> None:
        self.export = export
        self.verdict = Verdict()
        self.replay = Replay(export)
        self.secrets = {round["number"]: round["secret"] for round in export["rounds"]}
        self.undone = undone_in(export["log"])
        self.moments = [_Moment(0, 1, (), self.replay.opening, {})]
        self.taken_back: dict[int, tuple[int, _Moment]] = {}
        """For each command that is undone just now: the command that it followed, and how things stood after it."""
        self.key_words: dict[int, list[str]] = {}
        self.format = 1
        self.ended: set[int] = set()
        self.marked: dict[Phrase, set[int]] = {TYPED: set(), AGAIN: set(), UNDONE: set()}

    def check_log(self) -> None:
        head = first_head(self.export)
        for entry in self.export["log"]:
            try:
                self._check_format(entry)
                (self._undo if "undoes" in entry else self._redo if "redoes" in entry else self._command)(entry)
                head = head_after(head, entry)
                self._check_hashes(entry, head)
            except Difference as difference:
                placed = IN_COMMAND(round=entry["round"], number=entry["number"], difference=difference.message)
                raise Difference(placed) from None
        self.replay.check_state("state", self.export.get("state"), self.moments[-1].fight)
        cautions = [phrase(rounds=tuple(sorted(rounds))) for phrase, rounds in self.marked.items() if rounds]
        self.verdict.cautions += cautions + ([] if self.export["seed"] is None else [SEEDED()])

    def check_saved(self, saved_commitments: set[str]) -> None:
        log = self.export["log"]
        made = {commitment_text(entry["commitment"]): entry for entry in log if "commitment" in entry}
        in_full = {text[-64:]: text for text in made}
        saved_commitments = {in_full.get(text, text) for text in saved_commitments}
        if unknown := saved_commitments - made.keys() - set(map(closing_text, log)):
            raise Difference(NOT_IN_LOG(commitment=min(unknown)))
        unsaved: list[int] = []
        for text, entry in made.items():
            round, stands = entry["commitment"]["round"], entry["number"] not in self.undone
            if text in saved_commitments and not stands:
                self.verdict.cautions.append(REPLACED(round=round))
            elif stands and round not in self.secrets:
                self.verdict.cautions.append(OPEN_ROUND(round=round))
            elif stands:
                (self.verdict.commitments if text in saved_commitments else unsaved).append(round)
        if unsaved:
            self.verdict.cautions.append(UNSAVED(rounds=tuple(unsaved)))

    def _check_format(self, entry: Entry) -> None:
        """The format says which keys are hashed, so it can neither fall nor be left off an entry that needs it."""
        least = 2 if entry.keys() & set(CHAINED_SINCE_FORMAT_2) else self.format
        self.format = entry.get("format", 1)
        compare("format", self.format, max(least, self.format))
        if not (entry["records"] or steps_over(entry)):
            raise Difference(WITHHELD())

    def _undo(self, entry: Entry) -> None:
        undone = self.moments.pop()
        compare("undoes", entry["undoes"]["number"], undone.command)
        self._check_step("undo", entry)
        self.taken_back[undone.command] = self.moments[-1].command, undone
        self.marked[UNDONE].add(entry["round"])

    def _redo(self, entry: Entry) -> None:
        followed, redone = self.taken_back.pop(entry["redoes"]["number"])
        compare("redoes after command", self.moments[-1].command, followed)
        self._check_step("redo", entry)
        self.moments.append(redone)

    def _check_step(self, name: str, entry: Entry) -> None:
        """An undo or a redo does nothing of its own."""
        own = [entry["round"], entry["records"], entry.get("commitment"), "undoes" in entry and "redoes" in entry]
        compare(name, own, [self.moments[-1].round, [], None, False])

    def _command(self, entry: Entry) -> None:
        _, round, words, fight, settings = self.moments[-1]
        compare("round", entry["round"], round)
        for record in entry["records"]:
            if record["kind"] == "word":
                words = (*words, record["public"]["word"])
            elif record["kind"] in PLAYING_KINDS:
                self._check_key(entry, record["public"]["words"], words)
            self._check_dice(round, record)
        if "commitment" in entry and len(self.moments) > 1:
            self.ended.add(round)
            round, words = round + 1, ()
        withholds = any(record["kind"] == "withheld" for record in entry["records"])
        if withholds and entry["number"] not in self.undone:
            raise Difference(WITHHELD())
        # An undone turn may rest on an order that was never played otherwise, and that the players are not shown.
        if withholds or (entry["number"] in self.undone and self.export["for"] == "players"):
            fight = None
        elif fight := self.replay.after(fight, entry, settings):
            compare("round", round, fight.round)
        self.moments.append(_Moment(entry["number"], round, words, fight, self.replay.settings_after(settings, entry)))

    def _check_key(self, entry: Entry, in_key: list[str], given: tuple[str, ...]) -> None:
        """The words that stood at a round's first dice are its words for good."""
        round = entry["round"]
        if self.key_words.setdefault(round, list(given)) != in_key:
            raise Difference(WRONG_WORDS())
        if round in self.ended:
            if not entry["again"]:
                raise Difference(UNMARKED())
            self.marked[AGAIN].add(round)

    def _check_dice(self, round: int, record: Record) -> None:
        for unit, slot, die in dice_in(record):
            if die["typed"]:
                self.marked[TYPED].add(round)
            elif round in self.secrets:
                words = () if slot == INITIATIVE_SLOT else self.key_words[round]
                source = keyed_dice(self.export["id"], round, unit, slot, self.secrets[round], words)
                (term,) = read_dice(die["dice"]).terms
                true = source.throw(Draw((die["path"],), term.number, term.sides, False))
                if (list(true.faces), true.total) != (die["faces"], die["total"]):
                    shown = die["faces"] if list(true.faces) != die["faces"] else die["total"]
                    raise Difference(WRONG_DIE(address=source.prefix + die["path"], shown=shown, true=true.faces))
                self.verdict.dice += 1

    def _check_hashes(self, entry: Entry, head: str) -> None:
        if head != entry["head"]:
            raise Difference(WRONG_HEAD())
        if "commitment" not in entry:
            return
        round, promised = self.moments[-1].round, entry["commitment"]
        compare("commitment.round", promised["round"], round)
        if round in self.secrets:
            secret = self.secrets[round]
            committed = sha256(committed_text(self.export["id"], round, secret, head))
            if not re.fullmatch("[0-9a-f]{64}", secret) or committed != promised["sha256"]:
                raise Difference(WRONG_SECRET(round=round))
        if round > 1 and entry["number"] not in self.undone and round - 1 not in self.secrets:
            raise Difference(NO_SECRET(round=round - 1))
