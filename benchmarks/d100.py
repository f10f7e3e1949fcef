"""Whole d100 answers beside `rangecard table 8m`, which does next to nothing. The aim is at most 3 times."""

from benchmarks.timing import print_table, rangecard, whole_commands

_BURST = "odds d100 --skill 74 --range 40m --weapon-range 100m --rof S/3/10 --mode full --pen 4"
_STORM = f"{_BURST} --quality storm --quality tearing --toughness 35"
_TEN_HITS = f"{_STORM} --damage '1d10+5 X' --wounds 12"

COMMANDS = {
    "table 8m": "table 8m",
    "10 hits, Storm and Tearing, through to death": f"{_TEN_HITS} --armour 4",
    "the same with aim, armour by location and a dodge": f"{_TEN_HITS} --aim full --armour 'body 4, arms 2' --dodge 40",
    "the same with 2d10 against 40 Wounds": f"{_STORM} --armour 6 --dodge 40 --damage '2d10+2 R' --wounds 40",
    "a frag grenade among four": "odds d100 --skill 34 --range 12m --strength-bonus 3 --grenade frag --armour 4"
    " --toughness 35 --wounds 10 --other '2m left' --other '3m far' --other '4m right, armour 0'",
    "a Lightning Attack against a parry, through to death": "odds d100 --melee --skill 63 --strength-bonus 4"
    " --mode lightning --trait 'Lightning Attack' --trait 'Crushing Blow' --outnumber 3 --damage '1d10+2 R' --pen 2"
    " --quality tearing --parry 45 --armour 'body 4, arms 2' --toughness 35 --wounds 14",
}


def main() -> None:
    runs = whole_commands([rangecard(line) for line in COMMANDS.values()])
    rows = [
        (name, run.milliseconds, run.milliseconds / runs[0].milliseconds, run.megabytes)
        for name, run in zip(COMMANDS, runs, strict=True)
    ]
    print_table(["Command", "ms", "Times `table`", "MB"], rows)


if __name__ == "__main__":
    main()
