"""The log of a fight and its present state, inside one transaction. The log only ever grows, even on undo."""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from rangecard.core.errors import Forbidden, RangecardError
from rangecard.play.actions import PLAYING_KINDS
from rangecard.play.fight import Fight
from rangecard.play.saving import Saved, restored
from rangecard.store import say
from rangecard.store.database import Damaged, packed, unpacked
from rangecard.store.records import Entry, first_head, head_after, sha256
from rangecard.store.round_dice import committed_text, new_secret
from rangecard.systems.registry import System, find_system
from rangecard.systems.rulebook import Ruleset

NOTHING_TO_UNDO = say("nothing_to_undo", "There is nothing to undo: the fight stands as it began.")

Header = dict[str, Any]
"""What never changes: the fight's `id`, its `system`, its `rules` in full, and a practice fight's `seed`."""


class Round(NamedTuple):
    number: int
    secret: str
    words: list[str] | None
    """`None` until the round's first dice are rolled. From then on they never change."""
    revealed: bool


def header_for(fight: Fight, id: str, seed: str | None) -> Header:
    ruleset = fight.ruleset
    rules = {"name": ruleset.name, "base": (ruleset.base or ruleset).name, "contents": ruleset.contents}
    return {"id": id, "system": fight.system.name, "rules": json.loads(json.dumps(rules)), "seed": seed}


def rules_in(header: Header) -> tuple[System, Ruleset]:
    """The stored rules are laid over today's, so that a setting added since has its default."""
    system, rules = find_system(header["system"]), header["rules"]
    built_in = system.rulebook.built_in(rules["base"])
    if rules["name"] == rules["base"] and rules["contents"] == built_in.contents:
        return system, built_in
    return system, system.rulebook.house_rules({**rules["contents"], "extends": rules["base"]}, rules["name"])


def patched(state: Saved, patch: Mapping[str, Any]) -> Saved:
    return {key: part for key, part in {**state, **patch}.items() if part is not None}


def patch_to(old: Saved, new: Saved) -> dict[str, Any]:
    """What takes `new` back to `old`."""
    return {key: old.get(key) for key in {**old, **new} if old.get(key) != new.get(key)}


class Ledger:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        row = database.execute("SELECT header, state FROM fight").fetchone()
        if row is None:
            raise Damaged
        self.header: Header = unpacked(row[0])
        self.state: Saved = unpacked(row[1])

    @classmethod
    def begin(cls, database: sqlite3.Connection, header: Header, state: Saved) -> "Ledger":
        database.execute("INSERT INTO fight VALUES (?, ?)", (packed(header), packed(state)))
        ledger = cls(database)
        ledger._make_secret(1)
        return ledger

    @cached_property
    def fight(self) -> Fight:
        return self.restored(self.state)

    def restored(self, state: Saved) -> Fight:
        try:
            fight = restored(state, *self._rules)
        except (RangecardError, LookupError, TypeError):
            raise Damaged from None
        self.round(fight.round)
        if self._opening("number", fight.round) is None:
            raise Damaged
        return fight

    @property
    def revision(self) -> int:
        """How many commands there have been."""
        return int(self._one("SELECT coalesce(max(number), 0) FROM log"))

    def round(self, number: int) -> Round:
        row = self._database.execute(
            "SELECT secret, words, revealed FROM rounds WHERE number = ?", (number,)
        ).fetchone()
        if row is None:
            raise Damaged
        return Round(number, row[0], row[1] and json.loads(row[1]), bool(row[2]))

    def rounds(self) -> list[Round]:
        return [self.round(number) for (number,) in self._database.execute("SELECT number FROM rounds").fetchall()]

    def keep_round(self, round: Round) -> None:
        words = None if round.words is None else json.dumps(round.words)
        self._database.execute(
            "REPLACE INTO rounds VALUES (?, ?, ?, ?)", (round.number, round.secret, words, round.revealed)
        )

    def append(self, entry: Entry, state: Saved) -> Entry:
        """Adds a command and the state that it leads to. One that opens a round is given the round's commitment."""
        head = self._one("SELECT head FROM log ORDER BY number DESC LIMIT 1") or first_head(self.header)
        entry = {"number": self.revision + 1, **entry}
        entry["head"] = head_after(head, entry)
        now = state["fight"]["round"]
        opens = entry["number"] == 1 or now > entry["round"]
        if opens:
            self._make_secret(now)
            text = committed_text(self.header["id"], now, self.round(now).secret, entry["head"])
            entry["commitment"] = {"round": now, "sha256": sha256(text)}
        if now > entry["round"]:
            self.keep_round(self.round(entry["round"])._replace(revealed=True))
        self.keep_entry(entry, patch_to(self.state, state), state if opens else None)
        self._database.execute("UPDATE fight SET state = ?", (packed(state),))
        self.state = state
        vars(self).pop("fight", None)
        return entry

    def keep_entry(self, entry: Entry, before: Mapping[str, Any], after: Saved | None) -> None:
        played = any(each["kind"] in PLAYING_KINDS for each in entry["records"])
        opens = entry.get("commitment", {}).get("round")
        columns = (entry["number"], entry["round"], entry["head"], "undoes" not in entry, played, opens)
        blobs = (packed(entry), packed(before), after and packed(after))
        self._database.execute("INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", (*columns, *blobs))
        if "undoes" in entry:
            self._database.execute("UPDATE log SET stands = 0 WHERE number = ?", (entry["undoes"]["number"],))

    def undo(self) -> Entry:
        """Steps back over the last command that still stands, and gives that command."""
        query = "SELECT entry, before FROM log WHERE stands AND number > 1 ORDER BY number DESC LIMIT 1"
        if (row := self._database.execute(query).fetchone()) is None:
            raise Forbidden(NOTHING_TO_UNDO)
        undone: Entry = unpacked(row[0])
        undoes = {"number": undone["number"], "command": undone["command"]}
        entry = {"round": undone["round"], "command": "undo", "undoes": undoes, "records": []}
        self.append(entry, patched(self.state, unpacked(row[1])))
        return undone

    def entries(self, round: int) -> list[tuple[Entry, bool]]:
        """A round's commands, each with whether it still stands."""
        rows = self._database.execute("SELECT entry, stands FROM log WHERE round = ? ORDER BY number", (round,))
        return [(unpacked(entry), bool(stands)) for entry, stands in rows]

    def whole_log(self) -> Iterator[tuple[Entry, dict[str, Any], Saved | None]]:
        for entry, before, after in self._database.execute("SELECT entry, before, after FROM log ORDER BY number"):
            yield unpacked(entry), unpacked(before), after and unpacked(after)

    def opening(self, round: int) -> Entry:
        """The command that opened a round."""
        entry: Entry = unpacked(self._opening("entry", round))
        return entry

    def fight_at_opening(self, round: int) -> Fight:
        return self.restored(unpacked(self._opening("after", round)))

    def has_played(self, round: int) -> bool:
        return bool(self._one("SELECT 1 FROM log WHERE round = ? AND stands AND played", round))

    @cached_property
    def _rules(self) -> tuple[System, Ruleset]:
        return rules_in(self.header)

    def _make_secret(self, round: int) -> None:
        """A round that was opened before, and undone, keeps the secret that it had."""
        secret = new_secret(self.header["seed"], round)
        self._database.execute("INSERT OR IGNORE INTO rounds VALUES (?, ?, NULL, 0)", (round, secret))

    def _opening(self, column: str, round: int) -> Any:
        return self._one(f"SELECT {column} FROM log WHERE opens = ? AND stands ORDER BY number DESC LIMIT 1", round)

    def _one(self, query: str, *values: object) -> Any:
        row = self._database.execute(query, values).fetchone()
        return row and row[0]
