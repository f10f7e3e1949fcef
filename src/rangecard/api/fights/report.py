"""The report of a round, or of a part of one."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf

from rangecard.api.fights import say
from rangecard.api.fights.pending import Pending
from rangecard.api.fights.shapes import ReportData
from rangecard.api.fights.status import (
    COMMITMENT,
    fight_footnotes,
    scene_blocks,
    standing_blocks,
    standing_data,
    unit_blocks,
    unit_data,
)
from rangecard.api.footnotes import Footnoted
from rangecard.core.document import Block, Figures, Heading, Items, Paragraph, Verbatim
from rangecard.core.messages import Message
from rangecard.play.fight import Fight
from rangecard.play.order_writing import template
from rangecard.play.secrecy import Viewer, redacted
from rangecard.render.markup import postable
from rangecard.store.commitments import closing_text, commitment_text
from rangecard.store.desk import Desk
from rangecard.store.disclosure import known
from rangecard.store.ledger import Ledger
from rangecard.store.records import Entry, Record, plays_turns
from rangecard.store.round_dice import committed_text, dice_key, slot_address
from rangecard.store.wording import thawed

OPENING = say("report_opening", "{system}: the fight begins")
TITLE = say("report_title", "{system}: round {round}")
AGAIN = say("again", "This round was resolved again after its secret was out, so its dice could be known beforehand.")
PRACTICE = say("practice", "This is a practice fight: its dice follow from a seed.")
SHOT = say("shot", "{unit} → {target}: {weapon}, {range}")
WITH_CHANCE = say("with_chance", "{to_roll} ({chance:%} to hit)")
DEED = say("deed", "{unit}: {what}")
FIGURES_HIDDEN = say("figures_hidden", "Some of this is left out, as it would give secret figures away.")
DICE_AT = say("dice_at", "Dice address: {address}")
ADJUSTED = say("adjusted", "The game master changes {unit}: {changes}. Reason: {reason}")
ADJUSTED_SECRETLY = say("adjusted_secretly", "The game master changes {unit}.")
THE_SCENE = say("the_scene", "the scene")
WORD_ADDED = say("word_added", "A word is added to the dice key: {word}")
UNDONE = say("undone", "Undone: {command}.")
OF_UNITS = say("command_of_units", "{command} ({units})")
WORD_STAYS = say("word_stays", "The word “{word}” stays in the dice key, as dice had been rolled before it was undone.")
KEY_IN_HEX = say(
    "key_in_hex", "A post changes some characters of this key. In hex, for openssl's hexkey option, it is:"
)
SECRET = say("secret", "The dice key of round {round}, and the text whose SHA-256 is its commitment:")
CLOSING = say("closing", "This hash covers the whole fight. Keep it, to check the last round too:")
TEMPLATES = say("templates", "Orders: copy your unit's line, change it, and post it")
COMMANDS = say.terms(
    "command",
    {
        "new": "the start of the fight",
        "join": "the joining of units",
        "order": "an order",
        "adjust": "an adjustment",
        "word": "a word for the dice",
        "resolve": "the resolving of turns",
        "act": "a unit's turn",
        "hit": "a blow",
        "heal": "healing",
        "test": "a test",
        "roll": "a roll",
    },
)

_TOLD_OF = ("told", "deed", "shot", "adjust", "word")


@dataclass(frozen=True)
class Report(Footnoted):
    """`fight` is how things stood afterwards. It and `events` are already redacted for the viewer."""

    round: int
    """0 for the report that opens the fight."""
    events: Sequence[Record]
    fight: Fight
    viewer: Viewer
    again: bool
    secret: dict[str, str] | None
    """Once the round has ended: its `secret`, the dice `key`, and the `committed` text."""
    commitment: str
    """For the round that is open afterwards or, if the fight is over, the hash of its whole log."""
    practice: bool
    pending: Pending
    """Empty but in the latest report."""

    @cached_property
    def templates(self) -> list[Message]:
        return [] if self.fight.is_over else [template(self.fight, each, self.viewer) for each in self.fight.active()]

    def body_data(self) -> ReportData:
        return {
            "system": self.fight.system.name,
            "round": self.round,
            "complete": self.fight.round > self.round,
            "again": self.again,
            "scene": self.fight.scene.model_dump(mode="json"),
            "events": [
                {key: value for key, value in event.items() if key not in ("sum", "facts")} for event in self.events
            ],
            "units": [unit_data(self.fight, each, self.viewer) for each in self.fight.combatants.values()],
            **standing_data(self.fight),
            "secret": self.secret,
            "commitment": self.commitment,
            "templates": self.templates,
            **self.pending.data(),
        }

    def body(self) -> Iterator[Block]:
        yield from self.story()
        yield from self.pending.blocks()
        yield from self._dice_blocks()

    def blocks(self) -> list[Block]:
        """The templates come after even the footnotes, as players look for them at the end."""
        templates: list[Block] = [Heading(TEMPLATES, level=2), Verbatim(self.templates)] if self.templates else []
        return [*super().blocks(), *templates]

    def story(self) -> Iterator[Block]:
        """What happened, and how things stand."""
        title = self.fight.system.title
        yield Heading(TITLE(system=title, round=self.round) if self.round else OPENING(system=title))
        yield from scene_blocks(self.fight)
        if self.again:
            yield Paragraph(AGAIN, "warning")
        lines: list[object] = []
        for event in self.events:
            if event["kind"] == "shot":
                yield Items(lines)
                yield from _shot_blocks(event)
                lines = []
            else:
                lines += _lines(event)
        yield Items(lines)
        yield from unit_blocks(self.fight)
        yield from standing_blocks(self.fight)

    def _dice_blocks(self) -> Iterator[Block]:
        if self.practice:
            yield Paragraph(PRACTICE, "aside")
        if self.secret:
            yield Paragraph(SECRET(round=self.round), "aside")
            yield Verbatim([self.secret["key"], self.secret["committed"]])
            if postable(key := self.secret["key"]) != key:
                yield Paragraph(KEY_IN_HEX, "aside")
                yield Verbatim([key.encode().hex()])
        yield Paragraph(CLOSING if self.fight.is_over else COMMITMENT(round=self.fight.round), "aside")
        yield Verbatim([self.commitment])


def report_of(
    ledger: Ledger, round: int, viewer: Viewer, *, latest_only: bool = False, since: int | None = None
) -> Report:
    """`latest_only` leaves out what the round's earlier turns have reported, and `since` all up to a command."""
    present = ledger.fight
    entries = [(ledger.opening(1), True)] if round == 0 else [e for e in ledger.entries(round) if e[0]["number"] > 1]
    events = _events_by_entry(ledger, entries, viewer)
    turns = [place for place, (entry, stands) in enumerate(entries) if stands and plays_turns(entry)]
    if since is not None:
        entries = [each for each in entries if each[0]["number"] > since]
    elif latest_only and len(turns) > 1:
        entries = entries[turns[-2] + 1 :]
    ended = round < present.round
    then = ledger.fight_at_opening(round + 1) if ended else present
    # What is secret now stays so in old reports, and what has been made known since may be read in them.
    now = present.combatants
    then = then.having(
        *(each._replace(secret=now[id].secret, side=now[id].side) for id, each in then.combatants.items())
    )
    opened = ledger.opening(then.round)
    last = entries[-1][0] if entries and not ended else opened
    report = Report(
        round=round,
        events=[event for entry, _ in entries for event in events[entry["number"]]],
        fight=redacted(then, viewer),
        viewer=viewer,
        again=any(entry.get("again") for entry, stands in entries if stands),
        secret=_secret(ledger, round) if ended and round else None,
        commitment=closing_text(last) if then.is_over else commitment_text(opened["commitment"]),
        practice=ledger.header["seed"] is not None,
        pending=Pending.seen(
            ledger.desk if then.round == present.round else Desk(dice=ledger.desk.dice), present, viewer
        ),
    )
    return report.noting(fight_footnotes(ledger, then))


def latest_round(ledger: Ledger) -> int:
    """The round of the last turn, or the open one if the fight has been ended in it by the game master."""
    now = ledger.fight.round
    ended_since = ledger.fight.is_over and not ledger.fight_at_opening(now).is_over
    return now if ledger.first_played(now) or ended_since else now - 1


def _secret(ledger: Ledger, number: int) -> dict[str, str]:
    round = ledger.round(number)
    committed = committed_text(ledger.header["id"], number, round.secret, ledger.opening(number)["head"])
    return {"secret": round.secret, "key": dice_key(round.secret, round.words or ()), "committed": committed}


def _events_by_entry(ledger: Ledger, entries: list[tuple[Entry, bool]], viewer: Viewer) -> dict[int, Iterable[Record]]:
    """An undo is told of only if its command is still undone. A word stays in the key once dice have been rolled."""
    events: dict[int, Iterable[Record]] = {entry["number"]: () for entry, _ in entries}
    fallen = {entry["number"]: entry for entry, stands in entries if not stands}
    first_dice = min((entry["number"] for entry, _ in entries if "acted" in entry), default=inf)
    last_undos = {entry["undoes"]["number"]: entry for entry, _ in entries if "undoes" in entry}
    events |= {entry["number"]: _events(ledger, entry, viewer) for entry, stands in entries if stands}
    for number, undo in last_undos.items():
        if number in fallen:
            words = [each["public"]["word"] for each in fallen[number]["records"] if each["kind"] == "word"]
            told = {"kind": "undo", "command": undo["undoes"]["command"], "units": undo["undoes"].get("units", [])}
            if words and undo["number"] > first_dice:
                events[undo["number"]] = [told | {"command": "word", "stays": word} for word in words]
            elif not undo["undoes"].get("kept"):
                events[undo["number"]] = [told]
    return events


def _events(ledger: Ledger, entry: Entry, viewer: Viewer) -> Iterator[Record]:
    fight = ledger.fight
    for record in entry["records"]:
        if record["kind"] in _TOLD_OF:
            event = thawed(known(record, fight, viewer))
            if event.get("slot"):
                roller = event.get("by") or event["unit"]
                event["address"] = slot_address(ledger.header["id"], entry["round"], roller, event["slot"])
            yield event | {key: fight.combatants[event[key]].name for key in ("unit", "at", "by") if event.get(key)}


def _lines(event: Record) -> list[object]:
    match event["kind"]:
        case "told":
            return [event["text"]]
        case "deed":
            told = [tuple(event["remarks"])] if event.get("remarks") else []
            return [
                DEED(unit=event["unit"], what=what) if event["unit"] else what
                for what in (*told, *event.get("steps", ()))
            ]
        case "adjust" if event.get("hidden"):
            return [ADJUSTED_SECRETLY(unit=event["unit"])]
        case "adjust" if event["changes"] == [["left", event["reason"]]]:  # `leave`, with no reason of its own.
            return []
        case "adjust":
            changes = tuple(f"{key}={value}" for key, value in event["changes"])
            return [ADJUSTED(unit=event["unit"] or THE_SCENE, changes=changes, reason=event["reason"])]
        case "word":
            return [WORD_ADDED(word=event["word"])]
        case "undo" if "stays" in event:
            return [WORD_STAYS(word=event["stays"])]
    command = COMMANDS(event["command"])
    return [UNDONE(command=OF_UNITS(command=command, units=tuple(event["units"])) if event["units"] else command)]


def _shot_blocks(shot: Record) -> Iterator[Block]:
    yield Heading(
        SHOT(unit=shot["unit"], target=shot["at"] or shot["spot"], weapon=shot["weapon"], range=shot["range"]), level=2
    )
    if "sum" in shot:
        yield Figures(shot["sum"], totalled=True)
        chance = shot["chance"]["hit"]
        yield Paragraph(WITH_CHANCE(to_roll=shot["to_roll"], chance=chance["value"]) if chance else shot["to_roll"])
    yield Items(shot["steps"])
    yield Paragraph(tuple(text for _, text in shot["facts"]), "strong")
    asides = [FIGURES_HIDDEN] if shot.get("hidden") else shot["remarks"]
    if not all(die["typed"] for die in shot["dice"]):
        asides = [*asides, DICE_AT(address=shot["address"])]
    yield from (Paragraph(aside, "aside") for aside in asides)
