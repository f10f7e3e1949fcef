import pytest

import rangecard
from tests.support.command_line import answer, printed, refusal

SHOT = "space --skill 60 --range 1500m --move evade"


@pytest.fixture
def house(tmp_path):
    def write(text):
        (tmp_path / "house.toml").write_text(text, encoding="utf-8")
        return f"--rules={tmp_path / 'house.toml'}"

    return write


@pytest.mark.parametrize("system", rangecard.system_names())
def test_the_printed_rules_file_changes_nothing(system, house):
    text = printed("rules", system)
    assert text.startswith("#")
    ruleset = rangecard.find_system(system).rulebook.load(house(text).removeprefix("--rules="))
    assert ruleset.changes == ()


def test_an_answer_says_when_house_rules_changed_it(house):
    rules = house("[Movement]\nEvade = -7\n")
    assert answer(f"odds {SHOT}", rules)["target"] == 53
    assert "House rules (house.toml) changed this answer. They set: movement.evade." in printed(f"odds {SHOT}", rules)
    assert answer(f"roll {SHOT}", rules)["house_rules"]["changed_answer"]


def test_and_when_they_did_not(house):
    rules = house("movement.emergency = -20")
    assert not answer(f"roll {SHOT}", rules)["house_rules"]["changed_answer"]
    assert "did not change this answer" in printed(f"odds {SHOT}", rules)
    assert answer(f"odds {SHOT}")["house_rules"] is None


def test_real_dice_are_asked_for_once_under_house_rules(house):
    assert answer(f"roll {SHOT} --dice ask", house("movement.evade = -7"), stdin="53\n")["result"]["hits"] == 1


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("[readings]\nroundng = 'down'", "line 2, readings.roundng: There is no such key"),
        ("[readings]\nroundng = 'down'", "Did you mean “rounding”?"),
        ("\n[readings]\nrounding = 'up'", "line 3, readings.rounding: “up” is not known. Choose from: down, nearest."),
        ("movement = 5", "should be a table"),
        ("system = 'gurps'", "for “gurps”"),
        ("extends = '9e'", "9e"),
        ("range_bands = [{to = 300, accuracy = 1}, {from = 301, accuracy = 0}]", "gap after 300"),
        ("range_bands = [{to = 300, accuracy = 1}, {above = 200, accuracy = 0}]", "overlap"),
        ("range_bands = [{to = 300, accuracy = 1}, {from = 300, accuracy = 0}]", "overlap"),
        ("range_bands = [{below = 300, accuracy = 1}, {above = 300, accuracy = 0}]", "gap"),
        ("range_bands = [{to = 300, accuracy = 1}]", "no upper edge"),
        ("range_bands = [{from = 10, accuracy = 1}]", "No band covers 0"),
        ("range_bands = [{from = 10, to = 5, accuracy = 1}]", "holds nothing"),
        ("range_bands = []", "at least one band"),
        ("speed_bands = [{to = 0, accuracy = 1}, {from = 2, accuracy = 0}]", "gap after 0"),
    ],
)
def test_a_rules_file_that_cannot_be_used(text, problem, house):
    assert problem in refusal(f"odds {SHOT}", house(text))
