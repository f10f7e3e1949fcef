"""What follows from the game master's changes, and what a player is told and not told."""

import pytest

from rangecard import GAME_MASTER, FightFile, Forbidden, Malformed, Viewer, find_system, to_json, to_text, verify
from rangecard.play.sides import sides_by_key
from tests.support.command_line import printed
from tests.support.parties import NAMES, UNITS, fighter, party
from tests.support.ships import CANNON


def unit(fight, name):
    return next(each for each in to_json(fight.status())["units"] if each["name"] == name)


def test_a_player_is_shown_no_odds_that_rest_on_a_secret_shield(start):
    gun = {"weapon": [CANNON | {"damage": 4000}]}
    fight = start("space", Ash=gun, Cedar={"shield": 9000, "hull": 3000, "secret": ["shield"]})
    seen = fight.order("Ash", viewer=Viewer("Blue"), at="Cedar")
    assert "Destroyed" not in to_text(seen)
    assert "odds that depend on them are not shown" in to_text(seen)
    assert "destroyed" in to_json(seen)["shots"][0]["withheld"]
    assert to_json(fight.order("Ash", at="Cedar"))["shots"][0]["odds"]["chance"]["destroyed"]["value"] == 0


@pytest.mark.parametrize(("system", "secret"), [(it, name) for it in UNITS for name in find_system(it).play.secrets])
def test_each_number_that_a_player_is_shown_is_the_game_masters(start, system, secret):
    wounded = {
        "space": {"shield": 30, "hull": 20},
        "ground": {"wounds": 2, "state": {"models": 1}},
        "gurps": {"dr": 2, "sm": 1, "state": {"hp": 3}},
        "d100": {"armour": 3, "sealed": True, "fate": 1, "state": {"damage": 38}},
    }
    fight = start(system, Cedar={"secret": [secret], **wounded[system]})
    seen, true = (to_json(fight.order("Ash", viewer=it, at="Cedar"))["shots"] for it in (Viewer("Blue"), GAME_MASTER))
    assert len(seen) == len(true) or [shot["odds"] for shot in seen] == [None]
    for shown, whole in zip(seen, true, strict=False):
        numbers = {
            key: value for key, value in (shown["odds"] or {}).items() if key == "target" or "mean" in str(value)
        }
        assert numbers.items() <= whole["odds"].items()
        for key, value in shown["odds"]["shot"].items() if shown["odds"] else ():
            assert value in (None, whole["odds"]["shot"].get(key)), key
        assert not shown["odds"] or shown["odds"]["chance"].items() <= whole["odds"]["chance"].items()


def test_more_hp_than_a_unit_has_is_set_with_a_warning_once(start):
    fight = start("gurps", Ash={"hp": 12})
    assert "Ash: The HP left, 24, are more than the full 12." in printed(
        "fight adjust --reason x", fight.path, "Ash", "hp=24"
    )
    assert unit(fight, "Ash")["hp"] == 24
    assert to_json(fight.adjust("Ash", {"posture": "prone"}, reason="x"))["warnings"] == []


def test_injury_comes_off_hp(start):
    fight = start("gurps")
    fight.adjust("Ash", {"injury": 7}, reason="a fall")
    assert unit(fight, "Ash")["hp"] == 13
    assert verify(fight.export()).ok


@pytest.mark.parametrize(
    ("system", "change"), [("gurps", {"basic_speed": 7.25}), ("d100", {"characteristics.Ag": 150})]
)
def test_a_unit_that_becomes_quicker_moves_up_the_order_of_play(start, system, change):
    fight = start(system)
    fight.adjust("Dale", change, reason="a drug")
    assert "Order of play: Dale, Ash, Birch, Cedar." in to_text(fight.status())
    assert verify(fight.export()).ok


def test_d100_rounds_run_out_under_any_name(start):
    fight = start("d100")
    fight.adjust("Ash", {"weapon.1.name": "Hellgun"}, reason="renamed")
    fight.adjust("Ash", {"ammo.HELLGUN": 1}, reason="nearly empty")
    fight.act("Ash", dice="90")
    assert unit(fight, "Ash")["ammo"] == {"Hellgun": 0, "frag": 9}
    with pytest.raises(Forbidden):
        fight.order("Ash", at="Cedar")


def test_a_d100_grenade_that_is_added_can_be_thrown(start):
    fight = start("d100", Ash={"grenades": {}})
    fight.adjust("Ash", {"grenades.krak": 1}, reason="found")
    assert "Ash → Cedar" in to_text(fight.act("Ash", at="Cedar", weapon="krak"))
    assert unit(fight, "Ash")["ammo"]["krak"] == 0


def test_a_side_in_another_case_is_the_same_side_and_a_slip_gets_a_warning(tmp_path):
    roster = party("space")
    roster["unit"][1]["side"] = "blue "
    fight = FightFile.new(tmp_path / "a.fight", roster)
    joined = fight.join({"system": "space", "unit": [fighter("Elm", "RED", 3)]})
    assert "The side “RED” is taken to be “Red”." in to_text(joined)
    assert fight.adjust("Elm", {"side": "blue"}, reason="turncoat").fight.sides() == ["Blue", "Red"]
    assert "“Bleu” is a side of its own, and so an enemy of “Blue”" in to_text(
        fight.adjust("Elm", {"side": "Bleu"}, reason="a slip")
    )


@pytest.mark.parametrize(
    ("changes", "now"),
    [
        ([(None, "side.blue", "Azure")], {"Blue": "Azure", "Red": "Red"}),
        ([("Ash", "side", "Azure"), ("Birch", "side", "azure")], {"Blue": "Azure", "Red": "Red"}),
        ([(None, "side.Blue", "Sky"), (None, "side.Sky", "Sea")], {"Blue": "Sea", "Red": "Red"}),
        (
            [(None, "side.Blue", "X"), (None, "side.Red", "Blue"), (None, "side.X", "Red")],
            {"Blue": "Red", "Red": "Blue"},
        ),
        ([(None, "side.Blue", "Sky"), ("Dale", "side", "Blue")], {"Blue": "Sky", "Red": "Red", "Blue+": "Blue"}),
        ([("Ash", "side", "Red"), ("Birch", "side", "Red")], {"Red": "Red"}),
    ],
    ids=["at once", "unit by unit", "twice", "swapped", "old name reused", "desertion is no renaming"],
)
def test_a_sides_key_follows_its_renaming(start, changes, now):
    fight = start("space")
    for name, key, value in changes:
        fight.adjust(name, {key: value}, reason="x")
    assert sides_by_key(fight.status().fight) == now
    assert verify(fight.export()).ok


def test_a_side_cannot_be_renamed_into_another(start):
    with pytest.raises(Malformed, match="Another side is called “Red”"):
        start("space").adjust(None, {"side.Blue": "red"}, reason="x")


def test_a_unit_with_no_dodge_is_told_that_it_will_not_be_asked(start):
    fight = start("gurps", Cedar={"basic_speed": None})
    assert "will not be asked" in to_text(fight.defend("Cedar", "ask"))
    report = fight.act("Ash")
    assert "Cedar: is not asked for a defence. Cedar has no Dodge" in to_text(report)
    assert report.data()["asked"] is None
    assert verify(fight.export(players=True)).ok


@pytest.mark.parametrize(("system", "weapon"), [("d100", "frag"), ("gurps", "Grenade")])
@pytest.mark.parametrize("dodges", [False, True])
def test_a_unit_that_is_caught_in_a_blast_is_asked(start, system, weapon, dodges):
    asking = {name: {"order": {"defence": "ask" if name == "Dale" else "none"}} for name in NAMES}
    fight = start(system, **asking)
    fight.use_dice("real")
    if system == "gurps":
        fight.adjust("Ash", {"weapon": 1}, reason="in hand")
    fight.act("Ash", at="Cedar", weapon=weapon)
    dodgers = []
    while fight.status().data()["next"] == ["Ash"]:
        if roll := to_json(fight.status())["awaited_roll"]:
            dodgers += [roll["whose"]] * ("dodge" in roll["label"])
            fight.type_roll(" ".join("3" * int(roll["dice"].partition("d")[0])))
        else:
            assert (fight.status().data()["asked"]["defender"], dodgers) == ("Dale", [])
            fight.defend("Dale", {"d100": "dodge", "gurps": "dodge_and_drop"}[system] if dodges else "none")
            dodgers.append("asked")
        assert verify(fight.export(players=True)).ok
    assert dodgers == ["asked", "Dale"][: 1 + dodges]
