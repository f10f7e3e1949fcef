import sys
import tempfile
from pathlib import Path

import atheris

from fuzz.targets import TARGETS

SECONDS_AN_INPUT = 10


def main() -> None:
    program, *arguments = sys.argv
    if not arguments or arguments[0] not in TARGETS:
        sys.exit(f"Name a target: {', '.join(TARGETS)}.")
    with atheris.instrument_imports(include=["rangecard"]):
        target = TARGETS[arguments[0]]()
        # Much of rangecard is imported on first use, and only what is imported here guides the search.
        for seed in target.seeds:
            target.check(seed)
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(target.seeds):
            Path(corpus, str(number)).write_bytes(seed)
        is_replay = any(not argument.startswith("-") for argument in arguments[1:])
        options = [f"-timeout={SECONDS_AN_INPUT}", f"-max_len={target.longest}", *arguments[1:]]
        atheris.Setup([program, *options, *([] if is_replay else [corpus])], target.check)
        atheris.Fuzz()


main()
