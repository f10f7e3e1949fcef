"""Rule cases as data. A case in a TOML file has a `name`, a command to `run`, and what should come of it:

expect    dotted JSON path -> value. A path may pick from a list by id: "modifiers.range.value".
absent    paths that must not be there
says      text that the terminal answer must hold
refused   text that the error must hold
rules     house rules to run it under
{here} in the command is the file's folder.
"""

import shlex
import tomllib

import pytest
import tomli_w

from tests.support.command_line import answer, printed, refusal


def cases_in(*files):
    """Parametrises a test with each `case` of the files."""
    cases = [(file, case) for file in files for case in tomllib.loads(file.read_text(encoding="utf-8"))["case"]]
    params = [pytest.param(case | {"here": file.parent}, id=f"{file.stem}: {case['name']}") for file, case in cases]
    return pytest.mark.parametrize("case", params)


def check(case, tmp_path):
    assert set(case) <= {"name", "run", "here", "rules", "expect", "absent", "says", "refused"}
    assert set(case) & {"expect", "absent", "says", "refused"}, "the case checks nothing"
    words = [word.replace("{here}", str(case["here"])) for word in shlex.split(case["run"])]
    if "rules" in case:
        (tmp_path / "house.toml").write_text(tomli_w.dumps(case["rules"]), encoding="utf-8")
        words += ["--rules", tmp_path / "house.toml"]
    if "refused" in case:
        assert case["refused"] in refusal("", *words)
        return
    found, text = answer("", *words), printed("", *words)
    for path, wanted in case.get("expect", {}).items():
        assert at(found, path) == (pytest.approx(wanted, abs=1e-5) if isinstance(wanted, float) else wanted), path
    for path in case.get("absent", []):
        with pytest.raises(LookupError):
            at(found, path)
    assert case.get("says", "") in text


def at(value, path):
    for key in path.split("."):
        if isinstance(value, list):
            value = value[int(key)] if key.lstrip("-").isdigit() else {item["id"]: item for item in value}[key]
        else:
            value = value[key]
    return value
