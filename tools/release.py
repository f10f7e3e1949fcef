"""The last release, unpacked from git, for measuring this checkout against."""

import io
import os
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

COMMIT = "f1f4f70"
ROOT = Path(__file__).resolve().parents[1]


def cache() -> Path:
    """A folder outside the checkout, which every checkout on the machine shares. It is safe to delete."""
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "rangecard-release", COMMIT)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def unpacked() -> Path:
    """The top folder of the release's files."""
    folder = cache() / "files"
    if not folder.is_dir():
        archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, capture_output=True, check=False)
        if archive.returncode:
            sys.exit(f"This needs git's history as far back as {COMMIT}: {archive.stderr.decode().strip()}")
        with TemporaryDirectory(dir=cache()) as partial, tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(Path(partial, "files"), filter="data")
            if not folder.is_dir():
                Path(partial, "files").rename(folder)
    return folder


def environment(checkout: Path) -> dict[str, str]:
    """Variables under which Python takes `rangecard` from that checkout, and the tools from this one."""
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    return inherited | {"PYTHONPATH": os.pathsep.join([str(checkout / "src"), str(ROOT)]), "RANGECARD_LANG": "en"}
