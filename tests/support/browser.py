"""Finds a Chromium for the tests of the pages, or installs one. It never gives up by skipping them."""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

SETTING = "RANGECARD_CHROMIUM"
NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]


def launch(playwright):
    return playwright.chromium.launch(executable_path=found(playwright) or installed(playwright), args=QUIET)


def found(playwright):
    if chosen := os.environ.get(SETTING):
        return chosen
    downloaded = playwright.chromium.executable_path
    return next(filter(None, map(shutil.which, NAMES)), downloaded if Path(downloaded).exists() else None)


def installed(playwright):
    with one_at_a_time():
        for commands in installers():
            if not found(playwright):
                environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
                all(subprocess.call(command, env=environment) == 0 for command in commands)
    if not (path := found(playwright)):
        raise RuntimeError(f"Chromium could not be installed. Install it, or set {SETTING} to its program.")
    return path


def installers():
    if shutil.which("apt-get") and os.geteuid() == 0:
        packages = ["chromium", "fonts-noto-cjk"]
        yield [["apt-get", "update"], ["apt-get", "install", "--yes", "--no-install-recommends", *packages]]
    yield [[sys.executable, "-m", "playwright", "install", "chromium", "--no-shell"]]


@contextmanager
def one_at_a_time():
    """Test processes that run side by side would otherwise all install it at once. SQLite locks on every platform."""
    lock = sqlite3.connect(Path(tempfile.gettempdir(), "rangecard-chromium.lock"), timeout=1800)
    try:
        lock.execute("BEGIN EXCLUSIVE")
        yield
    finally:
        lock.close()
