"""`rangecard serve`: what it prints, what it refuses, and how it stops."""

import os
import re
import signal
import socket
import subprocess
import sys

import httpx
import pytest

from rangecard.core.messages import word
from rangecard.web.serving import announcement
from rangecard.web.settings import Settings, read_public_url
from tests.support.command_line import refusal
from tests.support.processes import workers_of


def announced(**settings):
    return "\n".join(word(line) for line in announcement(Settings(token="SECRET", **settings), 8123))


@pytest.mark.skipif(os.name != "posix", reason="Ctrl-C cannot be sent to one process on Windows")
@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 0), (signal.SIGTERM, -signal.SIGTERM)])
def test_it_serves_on_loopback_logs_no_token_and_stops_with_its_workers(tmp_path, stop, status):
    command = [sys.executable, "-m", "rangecard", "serve", "--port", "0", "--data", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        try:
            opening = "".join(server.stdout.readline() for _ in range(5))
            address, token = re.search(r"(http://127\.0\.0\.1:\d+)/fights#([\w-]{32})\n", opening).groups()
            with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
                client.headers["Authorization"] = f"Bearer {token}"
                assert client.post("/api/dice", json={"expression": "3d6"}).json()["mean"]["exact"] == "21/2"
                assert client.get(f"/{token}").status_code == 404
            workers = workers_of(server)
            server.send_signal(stop)
            assert (server.communicate(timeout=60)[0], server.returncode) == ("", status)
            assert workers
            assert not any(worker.is_running() for worker in workers)
        finally:
            server.kill()


def test_a_qr_code_is_shown_only_where_a_phone_could_connect():
    assert "█" not in announced()
    assert "█" in announced(host="0.0.0.0")
    assert "0.0.0.0" not in announced(host="0.0.0.0")
    assert "https://dice.example/fights#SECRET" in announced(public_url="https://dice.example")


def test_each_start_has_a_new_token():
    assert Settings().token != Settings().token
    assert not Settings().is_game_master(None)
    assert not Settings().is_game_master("ключ")


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("HTTPS://Dice.Example:443/", "https://dice.example"),
        ("https://dice.example:8443", "https://dice.example:8443"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
    ],
)
def test_a_public_address_is_read_as_a_browser_writes_it(typed, read):
    assert read_public_url(typed) == read


@pytest.mark.parametrize(
    ("flags", "named"),
    [
        ("--port 70000", "--port"),
        ("--port web", "--port"),
        ("--public-url dice.example", "--public-url"),
        ("--public-url https://dice.example/games", "--public-url"),
    ],
)
def test_bad_flags_are_named(flags, named):
    assert named in refusal(f"serve {flags}")


def test_a_port_in_use_and_a_file_for_a_folder_are_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Another program" in refusal("serve --port", taken.getsockname()[1])
    (tmp_path / "file").touch()
    assert "--data" in refusal("serve --port 0 --data", tmp_path / "file")


def test_a_guessable_token_is_refused(monkeypatch):
    monkeypatch.setenv("RANGECARD_TOKEN", "letmein")
    assert "RANGECARD_TOKEN" in refusal("serve --port 0")
