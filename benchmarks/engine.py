"""The dice engine beside icepool and dyce, on six problems."""

import warnings
from statistics import geometric_mean

from benchmarks.problems import CARD, PROBLEMS, Dyce, Icepool, Rangecard
from benchmarks.timing import cold, print_table

RUNS = 5
SLOW = 1000
"""Milliseconds. A route that takes longer is run once."""


def best_time(problem, route):
    first, answer = cold(lambda: problem(route), runs=1)
    return first if first > SLOW else min(first, cold(lambda: problem(route), runs=RUNS - 1)[0]), answer


def main() -> None:
    routes = (Rangecard(), Icepool(), Dyce())
    times = {}
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", message=".*experimental")  # dyce says so of `expand`.
        for name, problem in PROBLEMS.items():
            times[name], (own, *others) = zip(*(best_time(problem, route) for route in routes), strict=True)
            if any(other != own for other in others):
                raise SystemExit(f"The routes disagree on {name}.")
    gains = {name: min(peers) / own for name, (own, *peers) in times.items()}
    columns = ["Problem", *(f"{route.name}, ms" for route in routes), "Times the faster peer"]
    print_table(columns, [[name, *times[name], gains[name]] for name in PROBLEMS])
    print(f"Geometric mean: {geometric_mean(gains.values()):.1f} times the faster peer.")
    print(f"The card: {times[CARD][1] / times[CARD][0]:.0f} times icepool.\n")


if __name__ == "__main__":
    main()
