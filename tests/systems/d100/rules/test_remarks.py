"""What is given and cannot bear on an attack is said to be left out, and only then."""

import pytest

import rangecard

GUN = {"skill": 40, "range": 10, "weapon_range": 20, "rof": "S/3/-", "damage": "1d10 I", "toughness_bonus": 3}
SPRAY = GUN | {"quality": "Spray", "agility": 30}
BURST = GUN | {"mode": "semi"}
CASES = [
    (SPRAY, {"aim": "full"}, "no roll to hit"),
    (SPRAY, {"bonus": 10}, "no roll to hit"),
    (SPRAY, {"fate": "reroll"}, "no roll to hit"),
    (SPRAY, {"mode": "semi"}, "each target once"),
    (SPRAY, {"cover": "sandbags"}, "goes round cover"),
    (GUN, {"covered": "head"}, "no cover"),
    (GUN, {"target_fate": True}, "keeps its fate point"),
    (GUN, {"damage_taken": 4}, "Wounds are not given"),
    (GUN, {"other": "2m left"}, "catches others"),
    (GUN, {"crowd": 2}, "Only suppressing fire"),
    ({"skill": 40, "range": 10, "weapon_range": 20}, {"armour": 4}, "damage is not given"),
    (BURST, {"cover": "planks"}, "land together"),
    (BURST, {"quality": "Corrosive"}, "land together"),
    (GUN | {"mode": "suppress_semi", "crowd": 2, "willpower": 30}, {"quality": "Blast (2)"}, "harms only that one"),
]


def answer(shot):
    return rangecard.to_json(rangecard.odds("d100", **shot))


@pytest.mark.parametrize(("shot", "more", "words"), CASES)
def test_the_answer_says_what_it_left_out(shot, more, words):
    assert answer(shot)["remarks"] == []
    assert words in str(answer(shot | more)["remarks"])


def test_a_sight_that_does_not_help_is_a_line_of_nought():
    last = answer(BURST | {"sight": "red_dot"})["modifiers"][-1]
    assert (last["id"], last["value"]) == ("sight", 0)
