"""Runs the command line inside the test's own process."""

import io
import json
import shlex
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from rangecard.cli.main import run

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"


class Done(NamedTuple):
    status: int
    out: str
    err: str


def rangecard(line, *more, stdin=""):
    """`line` is split as a shell would; `more` are passed as they are, so paths need no quoting."""
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", newline="", write_through=True) for _ in range(2))
    data = stdin if isinstance(stdin, bytes) else stdin.encode()
    with redirect_stdout(out), redirect_stderr(err), patch("sys.stdin", io.TextIOWrapper(io.BytesIO(data), "utf-8")):
        status = run([*shlex.split(line), *map(str, more)])
    return Done(status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


def printed(line, *more, **options):
    done = rangecard(line, *more, **options)
    assert done.status == 0, done.err
    return done.out


def answer(line, *more, **options):
    return json.loads(printed(line, *more, "--json", **options))


def refusal(line, *more, **options):
    """The one line that bad input is answered with."""
    done = rangecard(line, *more, **options)
    assert (done.status, done.out) == (2, ""), done
    assert done.err.count("\n") == 1, done.err
    return done.err
