import rangecard

AXE = {"name": "Axe", "skill": 14, "damage": "1d+4 cut", "reach": 1}
UNITS = [{"name": name, "side": name, "hp": 10, "basic_speed": 5, "melee": [AXE]} for name in ("Ann", "Bob")]


def test_a_duel_in_which_they_move_does_not_say_that_they_stay_or_have_no_shot():
    duel = rangecard.to_json(rangecard.duel({"system": "gurps", "range": 8, "unit": UNITS}, battles=10, cores=1))
    assert duel["remarks"] == []
    assert "the range is not held" in str(duel["tactics"][0])
    assert "Both stay" not in str(duel["tactics"])
