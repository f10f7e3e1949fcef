"""Compares this checkout's answers with the release's, and ends with status 1 on a difference that is not listed.

python -m tools.compare                               every system and kind
python -m tools.compare --system gurps --kind fights  part of that
python -m tools.compare --recorded                    the slice that ./test runs, which needs no git history
python -m tools.compare --case d100/fights/1/7        one case: its calls, and every difference
"""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterator

from tools.compare import recordings
from tools.compare.cases import KINDS, SYSTEMS
from tools.compare.corrections import CORRECTIONS
from tools.compare.differences import Case, Difference, findings

SHOWN = 3


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--system", action="append", choices=SYSTEMS)
    parser.add_argument("--kind", action="append", choices=KINDS)
    parser.add_argument("--count", type=int, help="cases of each kind in each system; each kind has its own default")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--case", metavar="NAME")
    parser.add_argument("--json", action="store_true", help="with --case, print both answers in full")
    parser.add_argument("--recorded", action="store_true")
    parser.add_argument("--record", action="store_true", help="write the slice again, after a change to cases/")
    asked = parser.parse_args(arguments)
    if asked.record:
        sizes = [(system, kind, KINDS[kind].in_slice) for system in SYSTEMS for kind in KINDS]
        recordings.write_slice(case for *batch, count in sizes for case in recordings.cases(*batch, "slice", count))
        return 0
    if asked.case:
        recorded = [case for case in recordings.read(recordings.SLICE) if case.name == asked.case]
        return show((recorded or recordings.answered([asked.case]))[0], in_full=asked.json)
    explained: Counter[str] = Counter()
    differing = sum(compare(title, cases, explained) for title, cases in chosen(asked))
    for sentence, count in explained.items():
        print(f"Listed, in {count} cases: {sentence}")
    print(f"{differing} cases differ in a way that is not listed." if differing else "No unlisted difference.")
    return 1 if differing else 0


def chosen(asked: argparse.Namespace) -> Iterator[tuple[str, list[Case]]]:
    recorded = recordings.read(recordings.SLICE) if asked.recorded else []
    for system in asked.system or SYSTEMS:
        for kind in asked.kind or KINDS:
            if asked.recorded:
                cases = [case for case in recorded if case.name.startswith(f"{system}/{kind}/")]
            else:
                cases = recordings.cases(system, kind, asked.seed, asked.count or KINDS[kind].usual)
            yield f"{system} {kind}", cases


def compare(title: str, cases: list[Case], explained: Counter[str]) -> int:
    """Prints a line for these cases, and the first few that differ. Gives the number that do."""
    differing: list[list[Difference]] = []
    for case in cases:
        found = list(findings(case, CORRECTIONS))
        explained.update({correction.sentence for _, correction in found if correction})
        if unlisted := [difference for difference, correction in found if not correction]:
            differing.append(unlisted)
    answers = [answer for case in cases for answer in case.answers]
    refusals = sum("refused" in answer for answer in answers)
    print(f"{title}: {len(cases)} cases, {len(answers)} answers, {refusals} refusals, {len(differing)} differ")
    alike: dict[str, list[list[Difference]]] = {}
    for unlisted in differing:
        alike.setdefault(".".join("*" if s.isdigit() else s for s in unlisted[0].path.split(".")), []).append(unlisted)
    for path, group in alike.items():
        unlisted = min(group, key=lambda each: (len(each[0].calls), len(str(each[0].call))))
        print(f"  {len(group)} first at {path}, such as: python -m tools.compare --case {unlisted[0].case}")
        print(f"    {str(unlisted[0].call)[:600]}", *(f"    {each}" for each in unlisted[:SHOWN]), sep="\n")
    sys.stdout.flush()
    return len(differing)


def show(case: Case, *, in_full: bool) -> int:
    found = list(findings(case, CORRECTIONS))
    print(*(found[-1].difference.calls if found else case.calls), sep="\n")
    for difference, correction in found:
        print(f"  call {len(difference.calls)}, {difference}{' (listed)' if correction else ''}")
    if found and in_full:
        last = found[-1].difference
        print(json.dumps({"released": last.released_answer, "now": last.answer}, ensure_ascii=False, indent=1))
    return 0 if all(correction for _, correction in found) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
