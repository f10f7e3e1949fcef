"""Ground volleys and a large army file as whole commands, beside `rangecard table 8m`."""

import shlex
import tempfile
from pathlib import Path

from benchmarks.timing import print_table, rangecard, whole_commands

_CATALOGUE_BYTES = 4 * 2**20
_ENTRY = """
<selectionEntry id="e{n}" name="Squad {n}" hidden="false" collective="false" type="unit">
  <profiles>
    <profile id="u{n}" name="Trooper {n}" typeName="Unit"><characteristics>
      <characteristic name="Unit Type">Infantry</characteristic><characteristic name="BS">4</characteristic>
      <characteristic name="T">4</characteristic><characteristic name="W">1</characteristic>
      <characteristic name="Save">3+</characteristic>
    </characteristics></profile>
    <profile id="w{n}" name="Rifle {n}" typeName="Weapon"><characteristics>
      <characteristic name="Range">24"</characteristic><characteristic name="Strength">4</characteristic>
      <characteristic name="AP">5</characteristic><characteristic name="Type">Rapid Fire, Pinning</characteristic>
    </characteristics></profile>
  </profiles>
  <constraints>{constraints}</constraints>
  <costs><cost name="pts" typeId="points" value="10"/></costs>
</selectionEntry>"""
_CONSTRAINT = '<constraint field="selections" scope="parent" value="1" percentValue="false" shared="true" type="max"/>'


def at_a_squad(times: int, rules: str) -> str:
    guns = (f"{40 * times}x 24in S4 AP5 Rapid Fire", f"{10 * times}x 36in S5 AP4 Heavy 3", f"{10 * times}x 48in S9 AP2")
    target = f"--toughness 4 --save 3+/5++ --wounds 2 --target-models {10 * times}"
    return _volley(guns, target, rules)


def at_a_vehicle(times: int, rules: str) -> str:
    guns = (f"{9 * times}x 48in S7 AP4 Heavy 2", f"{8 * times}x 48in S9 AP2", f"{4 * times}x 24in S8 AP1, Melta")
    return _volley(guns, "--armour 12 --hull-points 4 --target-weapons 3", rules)


def catalogue(size: int) -> str:
    entries = size // len(_ENTRY.format(n=1000, constraints=_CONSTRAINT * 12)) + 10
    body = "".join(_ENTRY.format(n=n, constraints=_CONSTRAINT * 12) for n in range(entries))
    return f'<catalogue xmlns="http://www.battlescribe.net/schema/catalogueSchema">{body}</catalogue>'


def _volley(guns: tuple[str, ...], target: str, rules: str) -> str:
    flags = " ".join(f"--gun '{gun}'" for gun in guns)
    return f"odds ground --rules {rules} --skill 4 --range 12 {flags} {target}"


def command_lines(folder: Path) -> dict[str, str]:
    """The catalogue that one of them reads is written into `folder`."""
    lines = {"`table 8m`": "table 8m"}
    for rules in ("forum", "7e"):
        for times in (1, 10):
            lines[f"{120 * times:,} mixed shots at a squad, {rules}"] = at_a_squad(times, rules)
            lines[f"{30 * times} mixed shots at a vehicle, {rules}"] = at_a_vehicle(times, rules)
    file = folder / "large.cat"
    megabytes = file.write_text(catalogue(_CATALOGUE_BYTES), encoding="utf-8") / 2**20
    return lines | {f"`sheet --json` of a {megabytes:.1f} MB catalogue": f"sheet {shlex.quote(str(file))} --json"}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        lines = command_lines(Path(folder))
        runs = whole_commands([rangecard(line) for line in lines.values()], runs=5)
    rows = [
        (name, run.milliseconds, run.milliseconds / runs[0].milliseconds, run.megabytes)
        for name, run in zip(lines, runs, strict=True)
    ]
    print_table(("Command", "ms", "Times `table 8m`", "MB"), rows)


if __name__ == "__main__":
    main()
