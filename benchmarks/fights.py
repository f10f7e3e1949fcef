"""What a command costs in a fight of 200 units, at round 5 and at round 500. Playing the rounds takes some minutes."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import print_table, rangecard, whole_commands
from rangecard import FightFile

UNITS = 200
COMMANDS = {"status": "", "order": "'Blue 7' --at 'Red 8' --move evade", "resolve": ""}


def roster() -> dict:
    """Every ship fires in every round, and none is ever destroyed."""
    weapon = {"name": "PAC", "projectile_speed": 703, "range": "9 km", "damage": "2d6x10"}
    figures = {"class": "M3", "skill": 60, "top_speed": 150, "shield": 10**6, "hull": 19000, "weapon": [weapon]}
    ships = [
        {"name": f"{side} {n}", "side": side, "position": [x, 10 * n], "order": {"at": f"{enemy} {n}"}, **figures}
        for side, enemy, x in (("Blue", "Red", 0), ("Red", "Blue", 1500))
        for n in range(1, UNITS // 2 + 1)
    ]
    return {"system": "space", "unit": ships}


def main(last_round: int = 500) -> None:
    with TemporaryDirectory() as folder:
        early, late = Path(folder, "early.fight"), Path(folder, "late.fight")
        fight = FightFile.new(late, roster())
        for round in range(1, last_round):
            if round == 5:
                shutil.copy(late, early)
            fight.resolve()
        size = late.stat().st_size / 2**20
        rows = []
        for name, flags in COMMANDS.items():
            lines = [f"fight {name} '{path.as_posix()}' {flags}" for path in (early, late)]
            first, last = whole_commands([rangecard(line) for line in lines], runs=5)
            ratio = last.milliseconds / first.milliseconds
            rows.append([f"`{name}`", first.milliseconds, last.milliseconds, ratio, last.megabytes])
    print_table(["Command", "Round 5, ms", f"Round {last_round}, ms", "Ratio", "MB"], rows)
    print(f"The file at round {last_round} is {size:.0f} MB.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
