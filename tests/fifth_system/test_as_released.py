"""Archery stands for the systems that others wrote for the release, so it is never edited to suit the protocol."""

from hashlib import sha256
from pathlib import Path

FOLDER = Path(__file__).with_name("archery")


def test_archery_is_byte_for_byte_as_released():
    lines = FOLDER.with_suffix(".sha256").read_text(encoding="utf-8").splitlines()
    released = {name: digest for digest, name in map(str.split, lines)}
    files = (path for path in FOLDER.iterdir() if path.name != "__pycache__" and not path.name.startswith("."))
    assert {path.name: path.is_file() and sha256(path.read_bytes()).hexdigest() for path in files} == released
