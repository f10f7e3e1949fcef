"""A real GURPS card beside icepool on the same rules, and advice as a whole command beside `rangecard table`.

The cells hold mean injury. rangecard finds a mean without the burst's distribution, which icepool has to work out.
"""

from benchmarks import gurps_in_icepool as peer
from benchmarks.problems import ARMOURS, SKILLS
from benchmarks.timing import cold, print_table, rangecard, whole_commands
from rangecard import advise, card

BURST = {"range": 2, "shots": peer.SHOTS, "rcl": peer.RECOIL, "damage": f"{peer.DICE}d pi", "hp": peer.HP}
RIFLEMAN = {"skill": 14, "acc": 5, "rof": 12, "rcl": 2, "damage": "5d pi", "weapon_range": "500/3200", "range": 50}
TARGET = {"dr": 4, "hp": 11, "ht": 11, "dodge": 8}
FLAGS = " ".join(f"--{name.replace('_', '-')} '{value}'" for name, value in (RIFLEMAN | TARGET).items())
ADVICE = f"advise gurps {FLAGS} --goal down"


def mean_injuries(skills=SKILLS, armours=ARMOURS):
    rows = card("gurps", sweep={"skill": skills, "dr": armours}, show="damage", location="random", **BURST)["rows"]
    return [[cell["damage"]["mean"] for cell in row["cells"]] for row in rows]


def a_card():
    own, means = cold(mean_injuries, runs=5)
    rows = [["rangecard", own, 1.0]]
    for name, sharing in (("icepool, cell by cell", False), ("icepool, with sums shared between cells by hand", True)):
        theirs, their_means = cold(lambda sharing=sharing: peer.card(SKILLS, ARMOURS, sharing=sharing), runs=1)
        if their_means != means:
            raise SystemExit(f"rangecard and {name} disagree.")
        rows.append([name, theirs, theirs / own])
    print_table([f"GURPS card, {len(SKILLS)} skills by {len(ARMOURS)} armours", "ms", "Times rangecard"], rows)


def advice():
    table, advised = whole_commands([rangecard("table 8m"), rangecard(ADVICE)])
    options = len(advise("gurps", **RIFLEMAN, **TARGET)["options"])
    runs = {"`rangecard table 8m`": table, f"`rangecard advise gurps`, {options} options": advised}
    rows = [
        [name, run.milliseconds, run.milliseconds / table.milliseconds, run.megabytes] for name, run in runs.items()
    ]
    print_table(["Command", "ms", "Times the table", "Peak MB"], rows)


def main() -> None:
    a_card()
    advice()


if __name__ == "__main__":
    main()
