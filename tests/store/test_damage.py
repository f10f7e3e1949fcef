"""A damaged fight is never played on, and its backup brings it back."""

import os
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from rangecard import FightFile, Forbidden, Malformed, RangecardError, Unavailable, to_text, verify
from rangecard.api.fights.folder import Folder
from rangecard.play.secrecy import GAME_MASTER
from rangecard.store import ledger
from rangecard.store.tables import Tables
from tests.support.command_line import printed, refusal
from tests.support.ships import roster

FIRST_RELEASE = Path(__file__).with_name("files") / "space-1.fight"


def query(path, statement, *values):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement, values).fetchall()


def flip(path, place, bit=0):
    data = bytearray(path.read_bytes())
    data[place] ^= 1 << bit
    path.write_bytes(data)


def cut_100_bytes(path):
    os.truncate(path, path.stat().st_size - 100)


def add_100_bytes(path):
    os.truncate(path, path.stat().st_size + 100)


def flip_a_bit_in_an_old_entry(path):
    ((entry,),) = query(path, "SELECT entry FROM log WHERE number = 2")
    flip(path, path.read_bytes().index(entry[20:40]))


def change_the_open_rounds_secret(path):
    ((number, secret),) = query(path, "SELECT number, secret FROM rounds WHERE NOT revealed")
    query(path, "UPDATE rounds SET secret = ? WHERE number = ?", f"{int(secret[0], 16) ^ 1:x}{secret[1:]}", number)


def change_a_past_rounds_secret(path):
    query(path, "UPDATE rounds SET secret = 'f' || secret WHERE number = 1")


def put_words_in_the_open_rounds_key(path):
    query(path, """UPDATE rounds SET words = '["fox"]' WHERE NOT revealed""")


def mark_a_command_as_undone(path):
    query(path, "UPDATE log SET stands = 0 WHERE number = 2")


def drop_a_command(path):
    query(path, "DELETE FROM log WHERE number = 2")


SPOILS = [
    cut_100_bytes,
    add_100_bytes,
    flip_a_bit_in_an_old_entry,
    change_the_open_rounds_secret,
    change_a_past_rounds_secret,
    put_words_in_the_open_rounds_key,
    mark_a_command_as_undone,
    drop_a_command,
]


@pytest.fixture
def played(fight):
    for _ in range(3):
        fight.order("Kestrel", at="Anvil", move="evade")
        fight.resolve()
    return fight


@pytest.mark.parametrize("spoil", SPOILS)
@pytest.mark.parametrize("first_release", [False, True])
def test_a_damaged_fight_is_not_played_on(played, spoil, first_release, tmp_path):
    path = Path(shutil.copy(FIRST_RELEASE, tmp_path)) if first_release else played.path
    spoil(path)
    before = path.read_bytes()
    for command in (["resolve", path], ["undo", path], ["word", path, "fox"]):
        assert "is damaged, and was left as it is" in refusal("fight", *command)
    assert ("fight restore" in refusal("fight resolve", path)) != first_release
    assert path.read_bytes() == before


def test_a_log_that_has_lost_its_last_command_is_noticed(played):
    played.order("Anvil", hold=True)
    query(played.path, "DELETE FROM log WHERE number = (SELECT max(number) FROM log)")
    assert "damaged" in refusal("fight status", played.path)


def test_a_flipped_bit_is_refused_or_changes_nothing(played, tmp_path):
    def outcome(path):
        (fight := FightFile(path)).resolve()
        return fight.export()["state"], fight.report().secret["key"], verify(fight.export()).ok

    sound, places, refused = outcome(shutil.copy(played.path, tmp_path / "sound")), random.Random(1), 0
    for attempt in range(40):
        path = Path(shutil.copy(played.path, tmp_path / str(attempt)))
        flip(path, places.randrange(path.stat().st_size), places.randrange(8))
        before = path.read_bytes()
        try:
            assert outcome(path) == sound
        except RangecardError:
            refused += 1
            assert path.read_bytes() == before
    assert refused


def test_in_a_large_file_a_command_reads_only_its_own_rows_and_now_and_then_all(played, monkeypatch):
    monkeypatch.setattr(ledger, "_BYTES_CHECKED_A_COMMAND", 4096)
    read, rows = [], Tables.rows
    monkeypatch.setattr(Tables, "rows", lambda *given: (read.append(row) or row for row in rows(*given)))

    def rows_read_by_a_round():
        counts = []
        for _ in range(3):
            read.clear()
            played.resolve(dice="100,100,100")
            counts.append(len(read))
        return min(counts)

    played.adjust("Anvil", {"skill": 50}, reason="so that it can miss")
    early = rows_read_by_a_round()
    for _ in range(30):
        played.order("Anvil", at="Kestrel")
    played.resolve(dice="100,100,100")
    assert rows_read_by_a_round() == early

    flip_a_bit_in_an_old_entry(played.path)
    with pytest.raises(Malformed, match="damaged"):  # noqa: PT012
        for _ in range(played.path.stat().st_size // 4096 + 5):
            played.order("Anvil", at="Kestrel")


def test_a_server_checks_all_of_a_file_when_it_first_opens_it(played):
    flip_a_bit_in_an_old_entry(played.path)
    assert played.status().round == 4
    for _ in range(2):
        with pytest.raises(Malformed, match="damaged"):
            Folder(played.path.parent).seat("patrol", GAME_MASTER)


def test_the_backup_is_the_fight_as_its_last_round_ended(played):
    played.undo()
    played.undo()
    played.redo()
    played.adjust("Anvil", {"hull": 8000}, reason="a ruling")
    played.resolve()
    ended = played.export()
    played.order("Anvil", hold=True)
    assert FightFile(f"{played.path}.backup").export() == ended


@pytest.mark.parametrize("spoil", [*SPOILS, lambda path: path.write_bytes(b""), Path.unlink])
def test_restore_goes_back_to_the_backup_and_keeps_the_damaged_file(played, spoil):
    ended, promised = played.export(), played.status().commitment
    spoil(played.path)
    damaged = played.path.read_bytes() if played.path.exists() else None
    told = printed("fight restore", played.path)
    assert played.export() == ended
    assert ("patrol.fight.damaged" in told) == (damaged is not None)
    assert damaged is None or Path(f"{played.path}.damaged").read_bytes() == damaged
    played.resolve()
    assert verify(played.export(players=True), promised).verdict.commitments == [4]


def test_restore_saves_the_commands_since_the_backup_if_they_can_be_read(played):
    played.order("Anvil", hold=True)
    played.use_dice("real")
    whole = played.export()
    flip_a_bit_in_an_old_entry(played.path)
    assert "with every command" in to_text(played.restore())
    assert played.export() == whole


def test_restore_says_when_later_commands_are_lost(played):
    ended = played.export()
    played.order("Anvil", hold=True)
    query(played.path, "UPDATE log SET round = 9 WHERE number = (SELECT max(number) FROM log)")
    assert "must be given again" in to_text(played.restore())
    assert played.export() == ended


def test_restore_leaves_a_sound_fight_alone_and_needs_a_backup(fight):
    with pytest.raises(Forbidden, match="not damaged"):
        fight.restore()
    cut_100_bytes(fight.path)
    with pytest.raises(Unavailable, match="no backup"):
        fight.restore()


def test_a_damaged_backup_is_made_again(played):
    cut_100_bytes(backup := Path(f"{played.path}.backup"))
    played.resolve()
    assert FightFile(backup).export() == played.export()


def test_another_fights_backup_is_neither_used_nor_lost(played):
    earlier = played.export()
    played.path.unlink()
    cut_100_bytes(FightFile.new(played.path, roster()).path)
    assert "no backup" in refusal("fight restore", played.path)
    assert FightFile(f"{played.path}.backup.old").export() == earlier


def test_an_older_copy_that_is_played_on_does_not_overwrite_the_later_backup(played, tmp_path):
    older = played.path.read_bytes()
    played.resolve()
    later = played.export()
    played.path.write_bytes(older)
    played.resolve()
    assert FightFile(f"{played.path}.backup").export() == played.export()
    assert FightFile(f"{played.path}.backup.old").export() == later


def test_a_backup_that_cannot_be_written_costs_no_command(fight):
    Path(f"{fight.path}.backup").mkdir()
    assert "stored, but the fight's backup was not" in to_text(fight.resolve())
    assert fight.status().round == 2


def test_restore_replaces_neither_a_newer_file_nor_another_fight(played, tmp_path):
    query(played.path, "PRAGMA user_version = 3")
    assert "Upgrade rangecard" in refusal("fight restore", played.path)
    shutil.copy(FightFile.new(tmp_path / "other.fight", roster()).path, played.path)
    query(played.path, "UPDATE rounds SET revealed = 1")
    assert "backup of another fight" in refusal("fight restore", played.path)


def test_a_fight_of_the_first_release_is_backed_up_at_its_first_change(tmp_path):
    fight = FightFile(shutil.copy(FIRST_RELEASE, tmp_path))
    fight.add_word("fox")
    assert FightFile(f"{fight.path}.backup").export() == fight.export()
