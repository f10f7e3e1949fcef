"""The fights in the data folder, and new ones."""

from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any

from rangecard.api.fights.fight_file import FightFile, roster_footnotes
from rangecard.api.fights.status import Status
from rangecard.api.footnotes import Footnotes
from rangecard.core.document import Findings
from rangecard.core.errors import Malformed, RangecardError, located
from rangecard.core.files import SQLITE_MARK, UserFile
from rangecard.play.roster import Roster, read_roster
from rangecard.store.exchange import reading_export
from rangecard.systems.registry import find_system
from rangecard.web.bodies import rules_of
from rangecard.web.fights import keys, say
from rangecard.web.fights.folder import Folder
from rangecard.web.fights.rosters import neighbours_among, system_in

ONE_START = say("one_start", "Give one of roster, example and from. A fight from a file keeps its own rules and dice.")


def listing(folder: Folder, asked: keys.Nothing) -> Findings:
    return Findings({"fights": [_listed(folder, name) for name in folder.names()]}, ())


def new(folder: Folder, asked: keys.Split, sent: keys.NewFight) -> Status:
    starts = [start for start in (sent.roster, sent.sample, sent.source) if start is not None]
    if len(starts) != 1 or (sent.source and (sent.rules is not None or sent.seed or sent.files)):
        raise Malformed(ONE_START)
    if sent.source:
        name = sent.name or folder.free_name(_stem(sent.source))
        return _brought(sent.source, folder.vacant(name)).noting(Footnotes({"name": name}))
    roster = _roster(sent)
    wanted = _stem(sent.roster) if isinstance(sent.roster, UserFile) else roster.fight.system.name
    name = sent.name or folder.free_name(wanted)
    made = FightFile.of_roster(folder.vacant(name), roster, sent.seed)
    return made.status().noting(roster_footnotes(roster) | Footnotes({"name": name}))


def _listed(folder: Folder, name: str) -> dict[str, Any]:
    """One file that is damaged must not hide the rest."""
    try:
        fight = FightFile(folder.existing(name)).status().fight
    except RangecardError as error:
        return {"name": name, "error": error.problem}
    sides = list(dict.fromkeys(each.side for each in fight.combatants.values()))
    system = fight.system
    return {
        "name": name,
        "system": system.name,
        "title": system.title,
        "round": fight.round,
        "over": fight.is_over,
        "sides": sides,
    }


def _roster(sent: keys.NewFight) -> Roster:
    source = sent.roster
    if sent.sample:
        with located(field="example"):
            example = find_system(sent.sample).example
        source = UserFile(example.name, example.read_bytes())
    rules = None
    if sent.rules is not None:
        system = system_in(source)
        with located(field="rules"):
            rules = rules_of(system, sent.rules)
    return read_roster(source, rules, neighbours_among(sent.files))


def _brought(file: UserFile, path: Path) -> Status:
    """A fight file is rebuilt from its export, so that no stranger's database is kept, and is tried out first."""
    with TemporaryDirectory() as scratch:
        try:
            with reading_export():
                if file.data.startswith(SQLITE_MARK):
                    (trial := Path(scratch, "sent")).write_bytes(file.data)
                    tried = FightFile(trial)
                else:
                    tried = FightFile.from_export(Path(scratch, "imported"), file)
                tried.status().data()
                tried.report().blocks()
                return FightFile.from_export(path, tried.export()).status()
        except RangecardError as error:
            error.file = file.name
            raise


def _stem(file: UserFile) -> str:
    return PurePosixPath(file.name.replace("\\", "/")).stem
