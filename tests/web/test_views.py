"""The few figures that a page keeps in view."""

import pytest

import rangecard
from rangecard.web.api.views import view_of

CLOSE = {"skill": 12, "range": "2 yd"}


def figures(answer):
    return {figure["label"]: figure["value"] for figure in view_of(answer, "en")["figures"]}


@pytest.mark.parametrize(
    ("shot", "ids"),
    [
        ({}, ["hit"]),
        ({"dodge": 9}, ["hit", "lands"]),
        ({"dodge": 9, "damage": "2d pi", "hp": 10, "ht": 10}, ["hit", "unconscious"]),
    ],
)
def test_odds_show_the_chance_to_hit_and_the_one_that_matters_next(shot, ids):
    odds = rangecard.odds("gurps", **CLOSE, **shot)
    labels = {question.id: question.label.text() for question in odds.attack.questions}
    shown = figures(odds)
    assert list(shown) == [labels[id] for id in ids] + ["Injury, on average"] * ("damage" in shot)
    assert shown["Hit"] == "74.07%"  # 160 rolls of the 216 are 12 or less.


def test_a_roll_shows_its_hits_and_damage():
    assert figures(rangecard.roll("gurps", **CLOSE, damage="2d pi", dice="3,3,4,4,5")) == {"Hits": "1", "Injury": "9"}


def test_a_look_up_shows_what_it_found_and_not_what_was_typed():
    found = rangecard.command("gurps", "table", measure="8 m")
    assert figures(found) == {"Counts as": "10 m", "Size modifier": "+4", "Speed/range": "-4"}
