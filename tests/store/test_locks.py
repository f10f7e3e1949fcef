"""Closing any handle to a file drops the process's POSIX locks on it, so nothing may do that during a command."""

import multiprocessing
import os
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress

import pytest

import rangecard
from rangecard import FightFile, RangecardError, UserFile, verify
from rangecard.api.fights.folder import Folder
from rangecard.api.fights.seat import GameMasterSeat
from rangecard.core.files import save
from rangecard.store.database import transaction
from tests.support.ships import roster

TRY_TO_WRITE = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN IMMEDIATE')"
READERS = {
    "revision": lambda fight: fight.revision(),
    "verify": lambda fight: verify(fight.path),
    "export": lambda fight: list(fight.export_text()),
    "download": lambda fight: GameMasterSeat(fight).copy_file(fight.path.with_name("copy")),
    "polling": lambda fight: Folder(fight.path.parent).stamp("patrol"),
    "as an upload": lambda fight: UserFile.open(fight.path),
    "mistaken for a sheet": lambda fight: rangecard.sheet(fight.path),
    "mistaken for an export": lambda fight: FightFile.from_export(fight.path.with_name("copy"), fight.path),
    "mistaken for an output": lambda fight: save(fight.path, b""),
}


def is_locked(path):
    return (
        "locked"
        in subprocess.run([sys.executable, "-I", "-c", TRY_TO_WRITE, path], capture_output=True, text=True).stderr
    )


@pytest.mark.parametrize("reader", READERS)
def test_a_command_keeps_its_lock_while_the_same_process_reads_the_file(fight, reader):
    with transaction(fight.path, writes=True):
        with suppress(RangecardError):
            READERS[reader](fight)
        assert is_locked(fight.path)
    assert not is_locked(fight.path)


def write_while_polling(path, name):
    fight, done = FightFile(path), threading.Event()

    def poll():
        while not done.is_set():
            fight.revision()

    (poller := threading.Thread(target=poll)).start()
    try:
        return [fight.add_word(f"{name}{number}").words[-1] for number in range(25)]
    finally:
        done.set()
        poller.join()


def test_two_processes_that_write_and_poll_lose_nothing(fight):
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        first, second = pool.map(write_while_polling, [fight.path] * 2, "ab")
    assert len(first + second) == 50
    assert sorted(fight.status().words) == sorted(first + second)
    fight.check()
    assert verify(fight.path).ok


def refuse_links(*paths):
    raise PermissionError


@pytest.mark.parametrize("link", [None, refuse_links])
def test_a_fight_and_its_backup_are_made_where_there_are_no_links(tmp_path, monkeypatch, link):
    monkeypatch.setattr(os, "link", link) if link else monkeypatch.delattr(os, "link")
    FightFile.new(tmp_path / "a.fight", roster()).resolve()
    assert sorted(file.name for file in tmp_path.iterdir()) == ["a.fight", "a.fight.backup"]
    with pytest.raises(RangecardError, match="never overwrites"):
        FightFile.new(tmp_path / "a.fight", roster())
