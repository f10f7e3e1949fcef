"""The full answer for a long GURPS burst, and for two blows, beside the start-up time of `rangecard table`."""

from functools import partial

import rangecard
from benchmarks import timing

BURST = {"range": "2m", "shots": 100, "rcl": 1, "location": "random", "damage": "5d pi"}
TARGET = {"dr": 2, "hp": 12, "ht": 11, "dodge": 9}
RAPID_FIRE, BEST_ROLL = 7, 3
BURSTS = {hits: {"skill": hits - 1 + BEST_ROLL - RAPID_FIRE, **BURST, **TARGET} for hits in (10, 38, 100)}
DOUBLE = {"melee": True, "skill": 15, "all_out": "double", "damage": "2d+1 cut", "parry": 11, **TARGET}


def flags(shot: dict[str, object]) -> str:
    return " ".join(f"--{name.replace('_', '-')}" + f" '{value}'" * (value is not True) for name, value in shot.items())


def main() -> None:
    lines = ["table 8m", *(f"odds gurps {flags(shot)}" for shot in (DOUBLE, *BURSTS.values()))]
    table, double, *commands = timing.whole_commands([timing.rangecard(line) for line in lines])

    def row(name: str, engine: object, run: timing.Run) -> list[object]:
        return [name, engine, run.milliseconds, run.milliseconds / table.milliseconds, run.megabytes]

    rows = [row("`rangecard table 8m`", "", table)]
    milliseconds, _ = timing.cold(partial(rangecard.odds, "gurps", **DOUBLE))
    rows.append(row("All-Out Attack (Double) against parry and dodge, through to death", milliseconds, double))
    for (hits, shot), run in zip(BURSTS.items(), commands, strict=True):
        milliseconds, answer = timing.cold(partial(rangecard.odds, "gurps", **shot))
        if max(answer.hits) != hits:
            raise AssertionError(f"the burst can land {max(answer.hits)} hits, and not {hits}")
        rows.append(row(f"100 shots at random locations, up to {hits} hits", milliseconds, run))
    timing.print_table(["GURPS", "Engine, cold (ms)", "Command (ms)", "Times `table`", "Peak (MB)"], rows)


if __name__ == "__main__":
    main()
