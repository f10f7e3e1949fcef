"""The names that users rely on, a line each. A module here gathers one kind, and its .txt file holds the released."""

from importlib import import_module
from pathlib import Path

from tests.released_names.documented import is_documented, manual

KINDS = ("commands", "answers", "routes", "library", "formats")
FOLDER = Path(__file__).parent


def snapshot_of(kind):
    return FOLDER / f"{kind}.txt"


def released(kind):
    file = snapshot_of(kind)
    return set(file.read_text(encoding="utf-8").splitlines()) if file.exists() else set()


def present(kind):
    return set(import_module(f"{__name__}.{kind}").names())


def unrecorded(kind, names):
    """Those of these names that are documented and not yet in the snapshot. Any other new one is free to change."""
    recorded = released(kind)
    return {name for name in names - recorded if is_documented(kind, name, recorded, manual())}
