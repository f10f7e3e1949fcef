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
    compare("status", rangecard.to_json(fight.status()), then["status"])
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
