"""A whole fight as JSON, and back."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from rangecard.core import limits
from rangecard.core.errors import Malformed, RangecardError
from rangecard.core.files import SQLITE_MARK, FileSource, UserFile
from rangecard.play.actions import PLAYING_KINDS
from rangecard.play.fight import Fight
from rangecard.play.secrecy import EVERYBODY
from rangecard.store import say
from rangecard.store.database import FORMAT_VERSION, NEWER, Damaged, FightPath, creation
from rangecard.store.disclosure import is_open
from rangecard.store.ledger import Ledger, Round
from rangecard.store.records import Entry, Record, first_head, head_after, sealed, undone_in, withheld

NOT_AN_EXPORT = say("not_an_export", "This is not an exported fight. Make one with `rangecard fight export`.")
BROKEN_EXPORT = say("broken_export", "The export is damaged or has been edited, and cannot be read.")
CUT_SHORT = say("export_not_json", "The export is not whole JSON: {reason}.")
PLAYERS_EXPORT = say("players_export", "A players' export leaves out secrets, so it can be verified but not imported.")

FORMAT = "rangecard-fight"
_HEADER = ("id", "system", "rules", "seed")

Export = dict[str, Any]


def exported(ledger: Ledger) -> Export:
    log = [
        entry | {"before": before} | ({"after": after} if after else {}) for entry, before, after in ledger.whole_log()
    ]
    rounds = [round._asdict() for round in ledger.rounds()]
    return _opening(ledger, "game_master") | {"rounds": rounds, "log": log, "state": ledger.state}


def exported_for_players(ledger: Ledger) -> Export:
    """It holds no secret of a round that is still open, no order not yet played, and no secret figure."""
    fight = ledger.fight
    rounds = [round._asdict() for round in ledger.rounds() if round.number < fight.round]
    log = list(_disclosed([entry for entry, _, _ in ledger.whole_log()], fight))[::-1]
    return _opening(ledger, "players") | {"rounds": rounds, "log": log}


def read_export(source: FileSource | Mapping[str, Any]) -> Export:
    if isinstance(source, Mapping):
        export = dict(source)
    else:
        file = UserFile.open(source, limits.FIGHT_BYTES)
        text = file.decoded(limits.FIGHT_BYTES).text if not file.data.startswith(SQLITE_MARK) else ""
        try:
            export = json.loads(text) if text.lstrip().startswith("{") else {}
        except (ValueError, RecursionError) as error:
            raise Malformed(CUT_SHORT(reason=str(error)), file=file.name) from None
    if export.get("format") != FORMAT or not isinstance(export.get("version"), int):
        raise Malformed(NOT_AN_EXPORT)
    if export["version"] > FORMAT_VERSION:
        raise Malformed(NEWER(found=export["version"], known=FORMAT_VERSION))
    return export


def import_into(path: FightPath, export: Export) -> None:
    if export.get("for") != "game_master":
        raise Malformed(PLAYERS_EXPORT)
    with creation(path) as database, reading_export():
        ledger = Ledger.begin(database, {key: export[key] for key in _HEADER}, export["state"])
        for round in export["rounds"]:
            ledger.keep_round(Round(**round))
        head = first_head(ledger.header)
        for stored in export["log"]:
            entry = {key: value for key, value in stored.items() if key not in ("before", "after")}
            if (head := head_after(head, entry)) != entry["head"]:
                raise Damaged
            ledger.keep_entry(entry, stored["before"], stored.get("after"))
        ledger.fight_at_opening(ledger.fight.round)


@contextmanager
def reading_export() -> Iterator[None]:
    """Anybody may have edited an export, so any part of it may be missing or of the wrong kind."""
    try:
        yield
    except RangecardError:
        raise
    except (Damaged, LookupError, TypeError, ValueError, AttributeError, RecursionError):
        raise Malformed(BROKEN_EXPORT) from None


def _opening(ledger: Ledger, audience: str) -> Export:
    return {"format": FORMAT, "version": FORMAT_VERSION, "for": audience, **ledger.header}


def _disclosed(log: list[Entry], fight: Fight) -> Iterator[Entry]:
    """From the last record to the first, as an order is shown only if a later turn played it."""
    undone = undone_in(log)
    played: dict[str, set[int]] = {"order": set(), "defence": set()}

    def shown(record: Record) -> Record:
        public, was_played = record["public"], True
        if record["kind"] == "shot" or public.get("by"):
            played["defence"].add(public.get("at", public["unit"]))
        elif record["kind"] == "order":
            parts = [part for part in played if record["private"][part] is not None]
            was_played = any(public["unit"] in played[part] for part in parts)
            for part in parts:
                played[part].discard(public["unit"])
        return record if was_played and is_open(record, fight, EVERYBODY) else sealed(record)

    def kept(record: Record) -> Record:
        """The words of an undone command still bind the round's key."""
        return record if record["kind"] in PLAYING_KINDS | {"word"} else withheld(record)

    for entry in reversed(log):
        is_undone = entry["number"] in undone
        played["order"].update(() if is_undone else entry.get("acted", ()))
        disclose = kept if is_undone else shown
        last_first = [disclose(record) for record in reversed(entry["records"])]
        yield entry | {"records": last_first[::-1]}
