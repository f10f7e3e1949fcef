"""Fight files as each format version wrote them. They are never written again: every later release must open them.

Beside each is the JSON of its status and reports, as that release gave them.
"""

import json
import shutil
from pathlib import Path

import pytest

import rangecard
from rangecard import GAME_MASTER, FightFile
from rangecard.store.replay import compare
from rangecard.store.tables import FORMAT_VERSION

FILES = sorted(Path(__file__).with_name("files").glob("*.fight"))


@pytest.fixture(params=FILES, ids=lambda file: file.stem)
def stored(request, tmp_path):
    then = json.loads(request.param.with_suffix(".json").read_text(encoding="utf-8"))
    return FightFile(shutil.copy(request.param, tmp_path)), then


def test_there_is_a_file_for_each_system_in_the_present_format():
    assert {f"{system}-{FORMAT_VERSION}" for system in rangecard.system_names()} <= {file.stem for file in FILES}


def test_it_opens_whole(stored):
    fight, then = stored
    status = rangecard.to_json(fight.status())
    # Each rule that is added after a fight was stored joins this list.
    assert set(then["status"].pop("dated_rules", ())) <= set(status["dated_rules"])
    compare("status", status, then["status"])
    for round, events in enumerate(then["events"]):
        compare(f"round {round}", rangecard.to_json(fight.report(round, viewer=GAME_MASTER))["events"], events)


def test_it_plays_on_and_undoes_to_its_start(stored):
    fight, then = stored
    assert fight.resolve().events
    for _ in range(then["standing_commands"]):
        status = fight.undo()
    assert status.round == 1
    with pytest.raises(rangecard.Forbidden, match="nothing to undo"):
        fight.undo()


def test_its_export_verifies_and_imports(stored, tmp_path):
    fight, then = stored
    assert rangecard.verify(fight.export(players=True), then["commitments"]).ok
    assert FightFile.from_export(tmp_path / "copy.fight", fight.export()).export() == fight.export()


def test_reading_it_or_a_refused_command_changes_no_byte(stored):
    fight, _ = stored
    before = Path(fight.path).read_bytes()
    assert fight.status().data() and fight.report().blocks() and list(fight.export_text())  # noqa: PT018
    with pytest.raises(rangecard.RangecardError):
        fight.order("Nobody", hold=True)
    assert Path(fight.path).read_bytes() == before


def test_its_first_change_leaves_its_log_as_it_was_and_it_still_verifies(stored):
    fight, then = stored
    before = fight.export()["log"]
    fight.resolve()
    assert (fight.export()["version"], fight.export()["log"][: len(before)]) == (FORMAT_VERSION, before)
    fight.check()
    for players in (False, True):
        assert rangecard.verify(fight.export(players=players), then["commitments"]).ok
