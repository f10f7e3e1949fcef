"""Writes down the names that users rely on, in tests/released_names/.

python tools/snapshot.py           add the new names that are documented, and refuse if a released one is gone
python tools/snapshot.py --force   also drop those that are gone, which breaks somebody's script or file
"""

import argparse
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.released_names import KINDS, present, released, samples, snapshot_of, unrecorded


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--force", action="store_true")
    force = parser.parse_args(arguments).force
    samples.keep_those_missing()
    before, now = {kind: released(kind) for kind in KINDS}, {kind: present(kind) for kind in KINDS}
    gone = [name for kind in KINDS for name in sorted(before[kind] - now[kind])]
    if gone and not force:
        sys.exit("\n".join(["Nothing was written, as these released names are gone:", *gone]))
    for kind in KINDS:
        names = (before[kind] & now[kind]) | unrecorded(kind, now[kind])
        snapshot_of(kind).write_bytes("".join(f"{name}\n" for name in sorted(names)).encode())
        print(f"{kind}: {len(names)} names, {len(names - before[kind])} new, {len(before[kind] - names)} dropped")


if __name__ == "__main__":
    main(sys.argv[1:])
