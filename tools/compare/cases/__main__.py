"""Reads cases' names from standard input, and prints each with its calls and answers as a line of JSON."""

import json
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import rangecard
from tools.compare.cases import fights, questions
from tools.compare.cases.picking import Picker
from tools.compare.cases.recorder import Recorder

MAKERS = questions.MAKERS | fights.MAKERS


def main(release: Path) -> None:
    if not Path(rangecard.__file__).is_relative_to(release):
        sys.exit(f"The release is in {release}, but Python found {rangecard.__file__}.")
    for name in sys.stdin.read().split():
        system, kind, _, number = name.split("/")
        with TemporaryDirectory() as folder:
            recorder = Recorder(Path(folder), release, int(number))
            MAKERS[kind](import_module(f"tools.compare.cases.{system}"), Picker(name), recorder)
        print(json.dumps([name, recorder.calls, recorder.answers]))


main(Path(sys.argv[1]))
