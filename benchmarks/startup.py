"""`rangecard odds` for one shot, as a whole command, beside the import of the libraries that it stands on."""

import sys

from benchmarks.timing import print_table, rangecard, whole_commands

LIBRARIES = "import pydantic, flint, rich.console, click"
# Importing pydantic puts off most of its loading until the first model is declared.
ONE_MODEL = "class Model(pydantic.BaseModel): field: int"
SHOTS = {
    "gurps": "--skill 14 --acc 5 --aim 1 --range 50yd --shots 3 --rcl 2 --damage '5d pi' --dr 4 --hp 11 --ht 11",
    "space": "--skill 60 --range 1500m --class M4 --target-class M3 --projectile-speed 700 --damage 4d6x100",
    "ground": "--skill 4 --models 10 --shots 2 --strength 4 --ap 5 --toughness 4 --save 3+",
    "d100": "--skill 40 --range 60m --weapon-range 100m --damage '1d10+3 I' --armour 4 --toughness-bonus 3",
}


def main() -> None:
    commands = {
        f"`{LIBRARIES}`": [sys.executable, "-c", LIBRARIES],
        "the same, and a pydantic model of one field": [sys.executable, "-c", f"{LIBRARIES}\n{ONE_MODEL}"],
        **{f"`rangecard odds {system}`": rangecard(f"odds {system} {shot}") for system, shot in SHOTS.items()},
    }
    runs = whole_commands(list(commands.values()), runs=41)
    rows = [
        [name, run.milliseconds, run.milliseconds / runs[0].milliseconds, run.megabytes]
        for name, run in zip(commands, runs, strict=True)
    ]
    print_table(["Command", "ms", "Times the imports", "Peak MB"], rows)


if __name__ == "__main__":
    main()
