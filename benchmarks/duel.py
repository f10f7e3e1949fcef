"""A duel with simultaneous fire, beside icepool on the same rules. icepool takes minutes: `--quick` leaves it out."""

import sys
import tempfile
from pathlib import Path

import icepool
import tomli_w

from benchmarks.timing import cold, print_table, rangecard, whole_commands
from rangecard import duel

SKILLS = {"Ada": 60, "Bo": 50}
TOP_SPEED = 150


def roster(hull: int) -> dict:
    ship = {"top_speed": TOP_SPEED, "hull": hull, "weapon": [{"name": "Gun", "damage": "1d6+2"}]}
    units = [{"name": name, "skill": skill, **ship} for name, skill in SKILLS.items()]
    return {"system": "space", "range": "1500 m", "unit": units}


def in_rangecard(hull: int) -> float:
    answer = duel(roster(hull))
    assert answer.sample is None, "the duel was simulated"
    return answer.chances.wins["Ada"].value


def in_icepool(hull: int) -> float:
    """Speed falls with the hull, and each 50 m/s of lead, or part of it, is 5 points of accuracy up to 15."""

    def volley(skill: int, mine: int, theirs: int) -> icepool.Die:
        lead = TOP_SPEED * mine // hull - TOP_SPEED * theirs // hull
        bonus = 5 * sum(abs(lead) > edge for edge in (0, 50, 100)) * (1 if lead > 0 else -1)
        return (icepool.d100 <= skill + bonus).if_else(icepool.d6 + 2, 0).simplify()

    def round(ada: int, bo: int) -> object:
        if not (ada and bo):
            return ada, bo
        fire = volley(SKILLS["Ada"], ada, bo), volley(SKILLS["Bo"], bo, ada)
        return icepool.map(lambda at_bo, at_ada: (max(0, ada - at_ada), max(0, bo - at_bo)), *fire)

    ends = icepool.Die([(hull, hull)]).map(round, star=True, repeat="inf")
    return float(ends.map(lambda ada, bo: ada > 0, star=True).probability(True))


def main() -> None:
    milliseconds, won = cold(lambda: in_rangecard(30), runs=9)
    if "--quick" in sys.argv:
        print_table(["Duel", "rangecard, ms"], [["30 points a side", milliseconds]])
    else:
        peer, expected = cold(lambda: in_icepool(30), runs=1)
        assert abs(won - expected) < 1e-9, (won, expected)
        row = ["30 points a side", milliseconds, peer, peer / milliseconds]
        print_table(["Duel", "rangecard, ms", "icepool, ms", "Times faster"], [row])

    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for hull in (30, 200, 2000):
            (file := Path(folder, f"{hull}.toml")).write_text(tomli_w.dumps(roster(hull)), encoding="utf-8")
            (run,) = whole_commands([[*rangecard("duel"), str(file)]], runs=1 if hull > 200 else 3)
            rows.append([f"{hull:,}", cold(lambda hull=hull: in_rangecard(hull), runs=1)[0], *run])
    print_table(["Points a side", "Duel, ms", "Whole command, ms", "Peak MB"], rows)


if __name__ == "__main__":
    main()
