"""Makes and refreshes the virtual environments behind ./run and ./test, with nothing but Python and pip."""

import os
import sys
import zlib

ROOT = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))


def prepare(name: str) -> str:
    """The folder of programs in the environment `name`, which is installed first if its pins have changed."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what tells the user of an older Python
        sys.exit("rangecard needs Python 3.11 or later.")
    home = os.path.join(ROOT, ".venv", name)
    pins = os.path.join(ROOT, "requirements", f"{name}.txt")
    wanted = f"{ROOT} {checksum(pins)} {checksum(os.path.join(ROOT, 'pyproject.toml'))}"
    if not is_current(home, wanted):
        try:
            install(home, pins, wanted)
        except OSError as error:
            sys.exit(f"Cannot set up {home}: {error}")
        except KeyboardInterrupt:
            sys.exit("Set-up was interrupted. Run the command again to finish it.")
    return programs(home)


def programs(home: str) -> str:
    return os.path.join(home, "Scripts" if os.name == "nt" else "bin")


def python_in(folder: str) -> str:
    return os.path.join(folder, "python.exe" if os.name == "nt" else "python")


def checksum(path: str) -> int:
    with open(path, "rb") as file:
        return zlib.crc32(file.read())


def is_current(home: str, wanted: str) -> bool:
    try:
        with open(os.path.join(home, "installed"), encoding="utf-8") as stamp:
            return stamp.read() == wanted and os.path.exists(python_in(programs(home)))
    except OSError:
        return False


def install(home: str, pins: str, wanted: str) -> None:
    import contextlib
    import importlib.util
    import sqlite3
    import subprocess
    import venv

    os.makedirs(os.path.dirname(home), exist_ok=True)
    # SQLite's is the one file lock in the standard library that works everywhere and dies with its process.
    with contextlib.closing(sqlite3.connect(f"{home}.lock", timeout=3600)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        if is_current(home, wanted):
            return
        print("Installing pinned packages into .venv; this happens once.", file=sys.stderr)
        python = python_in(programs(home))
        # Debian's Python has no ensurepip unless python3-venv is installed; its own pip can fill the environment.
        own_pip = importlib.util.find_spec("ensurepip") is not None
        if not os.path.exists(python) or subprocess.call([python, "-c", "import flit_core"], stderr=subprocess.DEVNULL):
            venv.create(home, with_pip=own_pip, clear=True, symlinks=os.name != "nt")
        pip = [python, "-m", "pip"] if own_pip else [sys.executable, "-m", "pip", "--python", python]
        for packages in (["--requirement", pins], ["--no-build-isolation", "--editable", ROOT]):
            command = [*pip, "install", "--quiet", "--disable-pip-version-check", "--no-deps", *packages]
            if subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr):
                sys.exit("pip could not install the pinned packages; its message is above.")
        with open(os.path.join(home, "installed"), "w", encoding="utf-8") as stamp:
            stamp.write(wanted)
