"""The release's answers: made by its own process, and kept on disk so that it need answer only once."""

import hashlib
import json
import lzma
import os
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from tools import release
from tools.compare.calls import Call
from tools.compare.differences import Case
from tools.compare.values import promised

FOLDER = Path(__file__).parent
SLICE = release.ROOT / "tests" / "tools" / "files" / "released-answers.jsonl.xz"


def cases(system: str, kind: str, seed: str, count: int) -> list[Case]:
    """The first `count` cases of that seed. The release answers those that are not in the cache yet."""
    path = release.cache() / _generators_hash() / f"{system}-{kind}-{seed}.jsonl.xz"
    known = read(path) if path.exists() else []
    if len(known) < count:
        names = [f"{system}/{kind}/{seed}/{number}" for number in range(len(known) + 1, count + 1)]
        known += answered(names)
        _write(path, known, preset=2)
    return known[:count]


def answered(names: list[str]) -> list[Case]:
    files = release.unpacked()
    done = subprocess.run(
        [sys.executable, "-P", "-m", "tools.compare.cases", str(files)],
        input="\n".join(names).encode(),
        stdout=subprocess.PIPE,
        env=release.environment(files),
        check=True,
    )
    return [_case(line) for line in done.stdout.splitlines()]


def read(path: Path) -> list[Case]:
    return [_case(line) for line in lzma.decompress(path.read_bytes()).splitlines()]


def write_slice(chosen: Iterable[Case]) -> None:
    """What is not compared is left out, to keep the file small."""
    _write(SLICE, [case._replace(answers=promised(case.answers)) for case in chosen], preset=9 | lzma.PRESET_EXTREME)


def _write(path: Path, written: list[Case], preset: int) -> None:
    lines = "\n".join(json.dumps(case, separators=(",", ":")) for case in written)
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(f".{os.getpid()}")
    partial.write_bytes(lzma.compress(lines.encode(), preset=preset))
    partial.replace(path)


def _case(line: bytes) -> Case:
    name, calls, answers = json.loads(line)
    return Case(name, [Call(*each) for each in calls], answers)


def _generators_hash() -> str:
    """Of all that decides what a case is. How many there are does not."""
    sources = [FOLDER / "calls.py", *sorted((FOLDER / "cases").glob("[a-z]*.py"))]
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:12]
