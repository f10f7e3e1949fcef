"""Replays an exported fight, and checks its dice and its log against the commitments that a player saved."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from rangecard.core.errors import Quoted, RangecardError
from rangecard.core.measures import Length
from rangecard.core.messages import Message
from rangecard.dice import Chance, Draw, Rolled, roll
from rangecard.dice.sources import Throw, TypedDice
from rangecard.play.actions import ACTION_KINDS, INITIATIVE_SLOT, PLAYING_KINDS, Action, perform
from rangecard.play.events import Fired
from rangecard.play.fight import Combatant, Fight
from rangecard.play.saving import restored, saved
from rangecard.store import say
from rangecard.store.exchange import Export, reading_export
from rangecard.store.ledger import patched, rules_in
from rangecard.store.records import Entry, Record, canonical, first_head, head_after, sha256, substance, undone_in
from rangecard.store.round_dice import committed_text, keyed_dice

IN_COMMAND = say("in_command", "Round {round}, command {number}: {difference}")
WRONG_DIE = say("wrong_die", "the dice at {address} show {shown}, and the secret gives {true}.")
WRONG_FIGURE = say("wrong_figure", "{path} is {shown}, and the replay gives {true}.")
REFUSED = say("replay_refused", "the replay refuses it. {problem}")
WRONG_WORDS = say("wrong_words", "the words in the dice key are not those that the players gave.")
UNMARKED = say("unmarked", "the round's secret was out already, and the command is not marked so.")
WRONG_HEAD = say("wrong_head", "the command is not as it was when the log was hashed.")
WRONG_SECRET = say("wrong_secret", "the secret of round {round} and the log so far do not give its commitment.")
NO_SECRET = say("no_secret", "round {round} has ended, and its secret is missing.")
NOT_IN_LOG = say(
    "not_in_log", "The saved commitment {commitment} is not in this fight: its log or secret was replaced."
)

SECRET_UNIT = say(
    "secret_unit",
    "{unit} has secret figures. From round {round} on, open shots were replayed one by one, and states not at all.",
)
SECRET_SHOT = say("secret_shot", "Round {round}: {unit} at {target}. Only the first dice were checked.")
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


class Difference(Exception):
    def __init__(self, message: Message) -> None:
        self.message = message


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
        replay = _Replay(export)
        try:
            replay.run()
            replay.check_saved(saved_commitments)
        except Difference as difference:
            replay.verdict.difference = difference.message
        return replay.verdict


class _RecordedDice:
    """The dice that a command's records show, each of them checked against the secret apart from the replay."""

    def __init__(self, records: Iterable[Record]) -> None:
        self._dice = {(unit, slot, die["path"]): die for record in records for unit, slot, die in _dice_in(record)}
        self._place = (0, "")

    def roll(self, chance: Chance[Any], round: int, who: Combatant, slot: str) -> Rolled[Any]:
        return self.roll_for(chance, who.id, slot)

    def roll_for(self, chance: Chance[Any], unit: int, slot: str) -> Rolled[Any]:
        self._place = (unit, slot)
        return roll(chance, self)

    def throw(self, draw: Draw) -> Throw:
        die = self._dice.get((*self._place, draw.address))
        typed = [] if die is None else die["faces"] or [f"={die['total']}"]
        return TypedDice(typed).throw(draw)._replace(typed=bool(die and die["typed"]))


class _Replay:
    def __init__(self, export: Export) -> None:
        self.export = export
        self.verdict = Verdict()
        self.system, self.ruleset = rules_in(export)
        self.secrets = {round["number"]: round["secret"] for round in export["rounds"]}
        self.fight: Fight | None = Fight(self.system, self.ruleset, self.system.play.scene.of())
        self.undone = undone_in(export["log"])
        self.names: dict[int, str] = {}
        self.words: dict[int, list[str]] = {}
        self.ended: set[int] = set()
        self.marked: dict[Any, list[int]] = {TYPED: [], AGAIN: [], UNDONE: []}

    def run(self) -> None:
        head = first_head(self.export)
        earlier: list[Fight | None] = []
        for entry in self.export["log"]:
            try:
                if "undoes" in entry:
                    self.fight = earlier.pop()
                    self.marked[UNDONE].append(entry["round"])
                else:
                    earlier.append(self.fight)
                    self._replay(entry)
                head = head_after(head, entry)
                self._check_hashes(entry, head)
            except Difference as difference:
                placed = IN_COMMAND(round=entry["round"], number=entry["number"], difference=difference.message)
                raise Difference(placed) from None
        self._check_state("state", self.export.get("state"))
        cautions = [phrase(rounds=tuple(sorted(set(rounds)))) for phrase, rounds in self.marked.items() if rounds]
        self.verdict.cautions += cautions + ([] if self.export["seed"] is None else [SEEDED()])

    def check_saved(self, saved_commitments: set[str]) -> None:
        made = {entry["commitment"]["sha256"]: entry for entry in self.export["log"] if "commitment" in entry}
        for digest in sorted(saved_commitments - made.keys()):
            raise Difference(NOT_IN_LOG(commitment=digest))
        unsaved: list[int] = []
        for digest, entry in made.items():
            round, stands = entry["commitment"]["round"], entry["number"] not in self.undone
            if digest in saved_commitments and not stands:
                self.verdict.cautions.append(REPLACED(round=round))
            elif stands and round not in self.secrets:
                self.verdict.cautions.append(OPEN_ROUND(round=round))
            elif stands:
                (self.verdict.commitments if digest in saved_commitments else unsaved).append(round)
        if unsaved:
            self.verdict.cautions.append(UNSAVED(rounds=tuple(unsaved)))

    def _replay(self, entry: Entry) -> None:
        records = [record for record in entry["records"] if record["kind"] != "withheld"]
        for record in records:
            if record["kind"] == "join":
                self.names[record["public"]["unit"]] = record["public"]["name"]
            elif record["kind"] in PLAYING_KINDS:
                self._check_words(entry, record["public"]["words"])
            self._check_dice(entry["round"], record)
        before, dice, events = self.fight, _RecordedDice(records), []
        try:
            for record in records:
                if record["kind"] in ACTION_KINDS:
                    events += self._perform(record, dice)
            if self.fight is None:
                self._replay_shots(entry["round"], records, dice)
                return
        except RangecardError as error:
            raise Difference(REFUSED(problem=error)) from None
        recorded = [record for record in records if record["kind"] not in ACTION_KINDS]
        for place, (event, record) in enumerate(zip(events, recorded, strict=False), 1):
            _compare(f"event {place}", record, substance(event))
        _compare("events", len(recorded), len(events))
        self.verdict.shots += sum(isinstance(event, Fired) for event in events)
        # A fight is stored and read back between commands, so its replay is too.
        self.fight = restored(saved(self.fight), self.system, self.ruleset)
        self._check_state("after", entry.get("after"))
        if before and "before" in entry and entry["number"] > 1:
            self._check_state("before", patched(saved(self.fight), entry["before"]), before)

    def _perform(self, record: Record, dice: _RecordedDice) -> list[Any]:
        if self.fight is None:
            return []
        if "private" in record:
            self.fight, events = perform(self.fight, Action(record["kind"], record["public"], record["private"]), dice)
            return events
        if record["kind"] != "order":  # An order is sealed only until it is played, so the replay can do without it.
            self.fight = None
        return []

    def _replay_shots(self, round: int, records: list[Record], dice: _RecordedDice) -> None:
        for record in records:
            public = record["public"]
            if record["kind"] == "join" and "private" not in record:
                self.verdict.not_replayed.append(SECRET_UNIT(unit=public["name"], round=round))
            elif record["kind"] == "shot" and "private" not in record:
                names = {"unit": self.names[public["unit"]], "target": self.names[public["at"]]}
                self.verdict.not_replayed.append(SECRET_SHOT(round=round, **names))
            elif record["kind"] == "shot":
                shot = self.system.shot.read(record["private"]["shot"])
                attack = self.system.attack(shot, self.ruleset.values)
                rolled = dice.roll_for(attack.outcome, public["unit"], public["slot"])
                fired = Fired(public["unit"], public["at"], "", Length(0, ""), public["slot"], shot, attack, rolled)
                _compare("shot", record, substance(fired))
                self.verdict.shots += 1

    def _check_words(self, entry: Entry, words: list[str]) -> None:
        round = entry["round"]
        given = words if self.fight is None or round in self.marked[UNDONE] else list(self.fight.words)
        if self.words.setdefault(round, given) != words:
            raise Difference(WRONG_WORDS())
        if round in self.ended and not entry["again"]:
            raise Difference(UNMARKED())
        self.marked[AGAIN] += [round] if entry["again"] else []

    def _check_dice(self, round: int, record: Record) -> None:
        for unit, slot, die in _dice_in(record):
            if die["typed"]:
                self.marked[TYPED].append(round)
            elif round in self.secrets:
                words = () if slot == INITIATIVE_SLOT else self.words[round]
                source = keyed_dice(self.export["id"], round, unit, slot, self.secrets[round], words)
                number, sides = map(int, die["dice"].split("d"))
                true = source.throw(Draw((die["path"],), number, sides, False))
                if (list(true.faces), true.total) != (die["faces"], die["total"]):
                    shown = die["faces"] if list(true.faces) != die["faces"] else die["total"]
                    raise Difference(WRONG_DIE(address=source.prefix + die["path"], shown=shown, true=true.faces))
                self.verdict.dice += 1

    def _check_hashes(self, entry: Entry, head: str) -> None:
        if head != entry["head"]:
            raise Difference(WRONG_HEAD())
        if commitment := entry.get("commitment"):
            round = commitment["round"]
            secret = self.secrets.get(round)
            if secret and sha256(committed_text(self.export["id"], round, secret, head)) != commitment["sha256"]:
                raise Difference(WRONG_SECRET(round=round))
            if round > 1:
                self.ended.add(round - 1)
                if entry["number"] not in self.undone and round - 1 not in self.secrets:
                    raise Difference(NO_SECRET(round=round - 1))

    def _check_state(self, name: str, state: Any, fight: Fight | None = None) -> None:
        if state is not None and (fight := fight or self.fight):
            try:
                _compare(name, saved(restored(state, self.system, self.ruleset)), saved(fight))
            except RangecardError as error:
                raise Difference(REFUSED(problem=error)) from None


def _dice_in(record: Record) -> Iterator[tuple[int, str, Any]]:
    if record["kind"] in ("shot", "deed"):
        public = record["public"]
        for die in (record.get("private") or public).get("dice", ()):
            yield public.get("by") or public["unit"], public["slot"], die


def _compare(path: str, shown: Any, true: Any) -> None:
    """Raises the first place at which `shown` lacks something of `true`."""
    if isinstance(true, dict) and isinstance(shown, dict):
        for key, value in true.items():
            _compare(path if key in ("public", "private") else f"{path}.{key}", shown.get(key), value)
    elif isinstance(true, list) and isinstance(shown, list) and len(true) == len(shown):
        for place, (mine, theirs) in enumerate(zip(shown, true, strict=True), 1):
            _compare(f"{path}.{place}", mine, theirs)
    elif shown != true:
        raise Difference(WRONG_FIGURE(path=path, shown=Quoted(canonical(shown)), true=Quoted(canonical(true))))
