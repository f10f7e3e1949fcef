"""What is kept under a weapon's name follows the weapon, whatever the game master types or changes."""

import pytest

from rangecard.core.errors import RangecardError
from rangecard.systems.d100 import SYSTEM
from rangecard.systems.turns import Fighter

PLAY, RULES = SYSTEM.play, SYSTEM.rulebook.standard.values
GUN = {"name": "Autogun", "range": 100, "damage": "1d10+3 I", "clip": 12}
PISTOL = {"name": "Stub pistol", "range": 30, "damage": "1d10 I", "clip": 6}
ANN = {"name": "Ann", "characteristics": {"BS": 40}, "fate": 1, "wounds": 9, "weapon": [GUN, PISTOL]}
ANN |= {"grenades": {"frag": 2}}
WORN = {"ammo": {"Autogun": 5, "Stub pistol": 1, "frag": 1}, "jammed": ["Autogun"], "cooling": {"Autogun": 1}}
WORN |= {"ready": "Autogun", "reloading": 1, "aim": "half"}


def ann(state=WORN, **unit):
    return Fighter(SYSTEM.units.model.read(ANN | unit), PLAY.state.read(state))


def typed(**state):
    return PLAY.adjusted(ann(), ann(WORN | state), RULES)


def rearmed(**unit):
    return PLAY.adjusted(ann(), ann(**unit), RULES)


@pytest.mark.parametrize(
    ("ammo", "left"),
    [
        ("AUTOGUN 3", (3, 1, 1)),
        (WORN["ammo"] | {"pistol": 4}, (5, 4, 1)),
        (WORN["ammo"] | {"Осколочная": 0}, (5, 1, 0)),
        ({"Stub pistol": 1, "frag": 1}, (12, 1, 1)),
    ],
)
def test_rounds_go_to_the_weapon_that_is_meant(ammo, left):
    assert typed(ammo=ammo).ammo == dict(zip(WORN["ammo"], left, strict=True))


def test_every_name_is_read_as_an_orders_weapon_is():
    state = typed(ready="pistol", jammed=["autogun", "AUTO"], cooling="stub 2")
    assert (state.ready, state.jammed, state.cooling) == ("Stub pistol", ("Autogun",), {"Stub pistol": 2})
    assert (state.reloading, typed(ready="autogun").reloading) == (0, 1)


@pytest.mark.parametrize(
    "state", [{"ammo": "Autogum 3"}, {"cooling": "Autogum 1"}, {"ready": "Autogum"}, {"jammed": "Autogum"}]
)
def test_a_name_that_fits_no_weapon_is_refused(state):
    with pytest.raises(RangecardError, match="Did you mean “Autogun”"):
        typed(**state)


def test_a_renamed_weapon_keeps_everything():
    state = rearmed(weapon=[GUN | {"name": "Betsy"}, PISTOL])
    assert state.ammo == {"Betsy": 5, "Stub pistol": 1, "frag": 1}
    assert (state.ready, state.jammed, state.cooling, state.reloading) == ("Betsy", ("Betsy",), {"Betsy": 1}, 1)


def test_a_weapon_that_is_taken_away_leaves_nothing_behind():
    state = rearmed(weapon=[PISTOL])
    assert state.ammo == {"Stub pistol": 1, "frag": 1}
    assert (state.ready, state.jammed, state.cooling, state.reloading, state.aim) == (None, (), {}, 0, "none")


def test_like_weapons_are_told_apart_by_their_places():
    twins = ann(weapon=[GUN, PISTOL, GUN])
    state = PLAY.adjusted(ann(), twins, RULES)
    assert (state.ready, state.ammo) == ("#1", {"#1": 5, "Stub pistol": 1, "#3": 12, "frag": 1})
    renamed = ann(weapon=[GUN | {"name": "Old"}, PISTOL, GUN])
    state = PLAY.adjusted(Fighter(twins.unit, state), Fighter(renamed.unit, state), RULES)
    assert (state.ammo["Old"], state.ammo["Autogun"]) == (5, 12)


@pytest.mark.parametrize(("rounds", "clip", "left"), [(5, 30, 5), (5, 3, 3), (12, 30, 30), (5, None, None)])
def test_a_new_clip(rounds, clip, left):
    state = WORN | {"ammo": {"Autogun": rounds}}
    after = ann(state, weapon=[{key: value for key, value in (GUN | {"clip": clip}).items() if value}])
    assert PLAY.adjusted(ann(state), after, RULES).ammo.get("Autogun") == left


def test_added_grenades_can_be_thrown_and_thrown_ones_stay_thrown():
    after = ann(grenades={"frag": 3, "krak": 1})
    state = PLAY.adjusted(ann(), after, RULES)
    assert (state.ammo["frag"], state.ammo["krak"]) == (2, 1)
    assert PLAY.plan(Fighter(after.unit, state), PLAY.order.read({"at": "Bob", "weapon": "krak"}), RULES).strikes


@pytest.mark.parametrize(
    ("named", "weapons", "then"),
    [
        ("auto", [GUN | {"name": "Betsy"}, PISTOL], "Betsy"),
        ("#2", [PISTOL], "Stub pistol"),
        ("#1", [PISTOL], "Autogun"),
    ],
)
def test_a_standing_order_goes_on_meaning_its_weapon(named, weapons, then):
    order = PLAY.order.read({"at": "Bob", "weapon": named})
    assert PLAY.adjusted_order(order, ann().unit, ann(weapon=weapons).unit, RULES).weapon == (then,)


def test_a_stored_state_with_a_lost_name_can_still_be_adjusted_and_gets_its_count_back():
    stored = {"ammo": {"Lasgun": 4, "stub pistol": 2}}
    state = PLAY.adjusted(ann(stored), ann(stored | {"prone": True}), RULES)
    assert state.ammo == {"Autogun": 12, "Stub pistol": 2, "frag": 2, "Lasgun": 4}


@pytest.mark.parametrize(
    ("state", "doubted"),
    [
        ({"fate": 1, "damage": 18}, []),
        ({"ammo": WORN["ammo"] | {"Autogun": 13}}, ["doubt_clip"]),
        ({"ammo": {"autogun": 5, "Stub pistol": 1, "frag": 1}}, ["doubt_uncounted", "doubt_weapon"]),
        ({"ready": "Lasgun"}, ["doubt_weapon"]),
        ({"fate": 2}, ["doubt_fate"]),
        ({"armour_lost": {"head": 1}}, ["doubt_armour"]),
        ({"damage": 19}, ["doubt_alive"]),
    ],
)
def test_doubts(state, doubted):
    assert [doubt.id for doubt in PLAY.doubts(ann(WORN | state), RULES)] == doubted
