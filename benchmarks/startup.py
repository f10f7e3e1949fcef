"""`rangecard odds` for one shot, as a whole command, beside the import of the libraries that it stands on."""

import sys

from benchmarks.timing import print_table, rangecard, whole_commands

LIBRARIES = "import pydantic, flint, rich.console, click"
SHOTS = {
    "gurps": "--skill 14 --acc 5 --aim 1 --range 50yd --shots 3 --rcl 2 --damage '5d pi' --dr 4 --hp 11 --ht 11",
    "space": "--skill 60 --range 1500m --class M4 --target-class M3 --projectile-speed 700 --damage 4d6x100",
    "ground": "--skill 4 --models 10 --shots 2 --strength 4 --ap 5 --toughness 4 --save 3+",
    "d100": "--skill 40 --range 60m --weapon-range 100m --damage '1d10+3 I' --armour 4 --toughness-bonus 3",
}


def main() -> None:
    commands = [rangecard(f"odds {system} {shot}") for system, shot in SHOTS.items()]
    imports, *shots = whole_commands([[sys.executable, "-c", LIBRARIES], *commands], runs=11)
    rows = [
        [f"`rangecard odds {system}`", run.milliseconds, run.milliseconds / imports.milliseconds, run.megabytes]
        for system, run in zip(SHOTS, shots, strict=True)
    ]
    baseline = [f"`{LIBRARIES}`", imports.milliseconds, 1.0, imports.megabytes]
    print_table(["Command", "ms", "Times the imports", "Peak MB"], [baseline, *rows])


if __name__ == "__main__":
    main()
