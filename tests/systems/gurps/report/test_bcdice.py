"""The expected verdicts follow BCDice's own `GURPS.rb`."""

import pytest

import rangecard
from tests.support.command_line import answer


@pytest.mark.parametrize(
    ("shot", "omits"),
    [
        ({"skill": 12}, []),
        ({"skill": 7}, []),
        ({"skill": 17}, ["plain dice misjudge these rolls: 17."]),
        ({"skill": 5}, ["It misjudges these rolls: 15, 16."]),
        ({"skill": 5, "rules": {"readings": {"miss_by_ten": "critical"}}}, []),
        ({"skill": 3}, ["plain dice misjudge these rolls: 4.", "It misjudges these rolls: 13, 14, 15, 16."]),
        ({"skill": 16, "rules": {"success": {"always_fails": 16}}}, ["It misjudges these rolls: 16."]),
        ({"skill": 12, "malf": 14}, ["14 or more is a malfunction"]),
        ({"skill": 15, "location": "vitals"}, ["13 hits the torso"]),
        ({"skill": 19, "location": "vitals"}, []),
        ({"skill": 2}, ["do not allow"]),
    ],
    ids=str,
)
def test_bcdice_says_what_it_leaves_out(shot, omits):
    told = [message.text() for message in rangecard.odds("gurps", range=2, **shot).attack.bcdice_omits]
    assert len(told) == len(omits)
    assert all(part in text for part, text in zip(omits, told, strict=True))


def test_bcdice_agrees_on_a_sense_roll_that_is_missed_by_ten():
    assert answer("gurps check --skill 5")["bcdice_omits"] == []
    assert "17, 18" in answer("gurps check --skill 18")["bcdice_omits"][0]
