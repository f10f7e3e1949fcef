from pathlib import Path

import pytest

import rangecard
from tests.support.cases import cases_in, check
from tests.support.command_line import answer, printed


@cases_in(*sorted(Path(__file__).with_name("cases").glob("*.toml")))
def test_case(case, tmp_path):
    check(case, tmp_path)


@pytest.mark.parametrize("name", ["forum", "5e", "7e"])
def test_a_printed_rules_file_works_as_house_rules_and_changes_nothing(name, tmp_path):
    (tmp_path / "copy.toml").write_text(rangecard.rules_file("ground", name), encoding="utf-8")
    found = answer("odds ground --skill 3 --rules", tmp_path / "copy.toml")
    assert (found["rules"], found["house_rules"]["settings"]) == (name, [])


def test_a_roll_tells_each_step():
    text = printed("roll ground --skill 4 --strength 9 --armour 12 --immobilised --dice 3,4,5")
    for step in ("9 + 4 = 13 against armour 12: it penetrates", "tank: Immobilised", "counts as: Weapon destroyed"):
        assert step in text
