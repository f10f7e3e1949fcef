"""Ranges with a minimum, and with no limit."""

from fractions import Fraction

import pytest

import rangecard
from rangecard import Forbidden, Malformed, to_text
from rangecard.systems.ground.model.weapon import read_weapon, write_weapon
from rangecard.systems.ground.readers.battlescribe.profiles import Profile, weapon_of
from tests.systems.ground.test_play import fight_of, foreseen, squad, tank

WRITTEN = [
    ("12-48", "12-48 in"),
    ('24"-360"', "24-360 in"),
    ('12" - 960"', "12-960 in"),
    ('12-48"', "12-48 in"),
    ("12–48 in", "12-48 in"),
    ("30-120cm", "30-120 cm"),
    ("6in-4ft", "6 in-4 ft"),
    ('0"-18"', "18 in"),
    ("Unlimited", "unlimited"),
    ("Infinite", "unlimited"),
    ("48-Unlimited", "48 in-unlimited"),
]


def profile(range, strength="5"):
    values = (("Range", range), ("Strength", strength), ("AP", "-"), ("Type", "Heavy 1"))
    return weapon_of(Profile("Mortar", "weapon", values, 1))


def mean_hits(weapon_range, range, **more):
    return rangecard.odds("ground", skill=3, weapon_range=weapon_range, range=range, **more).hits.mean()


@pytest.mark.parametrize(("written", "read"), WRITTEN)
def test_a_range_is_the_same_in_a_line_a_table_and_a_catalogue(written, read):
    line = read_weapon(f"Mortar: {written} S5 Heavy 1")
    table = read_weapon({"name": "Mortar", "range": written, "strength": 5, "type": "heavy"})
    assert line == table == profile(written) == read_weapon(line.written())
    assert line.written()["range"] == read
    assert write_weapon(line) == f"Mortar: {read.replace(' ', '')} S5 Heavy"


@pytest.mark.parametrize("name", ["Mk 1-2", "Infinite"])
def test_a_name_is_not_taken_for_a_second_range(name):
    assert read_weapon(f"{name} 24in S4") == read_weapon(f"{name}: 24in S4")


@pytest.mark.parametrize("written", ["48-12", "12-12", "12-", "12-far", "-12", "12-24-36"])
def test_a_range_that_makes_no_sense_is_refused_or_kept_as_text(written):
    with pytest.raises(Malformed, match="range"):
        read_weapon({"range": written})
    assert profile(written).unread == (f'Range = "{written}"',)


@pytest.mark.parametrize(
    ("weapon_range", "range", "fires"),
    [
        *[("12-48", range, fires) for range, fires in ((11.9, False), (12, True), (48, True), (48.1, False))],
        *[("48-unlimited", range, fires) for range, fires in ((47, False), (48, True), (9000, True))],
        *[("unlimited", range, True) for range in (0, 9000)],
    ],
)
def test_a_weapon_fires_from_its_minimum_to_its_maximum(weapon_range, range, fires):
    assert mean_hits(weapon_range, range) == (Fraction(2, 3) if fires else 0)


@pytest.mark.parametrize(("weapon_range", "range", "shots"), [("6-24", 12, 2), ("6-24", 13, 1), ("unlimited", 900, 2)])
def test_half_range_is_half_the_maximum(weapon_range, range, shots):
    assert mean_hits(weapon_range, range, type="rapid fire") == shots * Fraction(2, 3)


@pytest.mark.parametrize(("range", "strength"), [(18, 6), (19, 8), (42, 8), (900, 10)])
def test_bands_may_be_written_with_their_minimums(range, strength):
    beamer = profile('Up to 18" / 18-42 / 42-Unlimited', "6/8/10")
    assert f"S{strength} against" in to_text(rangecard.odds("ground", skill=3, gun=[beamer], range=range, toughness=9))


def test_bands_must_meet():
    with pytest.raises(Malformed, match="further"):
        read_weapon({"range": 18, "further": ["24-42 S8"]})


@pytest.mark.parametrize(
    ("weapon_range", "rows"),
    [
        ("12-48", [("under 12 in", False), ("up to 48 in", True), ("over 48 in", False)]),
        ("48-unlimited", [("under 48 in", False), ("from 48 in", True)]),
        ("unlimited", [("any range", True)]),
    ],
)
def test_a_card_has_a_row_for_each_stretch(weapon_range, rows):
    card = rangecard.card("ground", skill=3, weapon_range=weapon_range).card
    assert [(row.key.label(not place).text(), row.entries[0].allowed) for place, row in enumerate(card.rows)] == rows


def test_a_card_sweeps_such_ranges_only_when_they_are_listed():
    card = rangecard.card("ground", skill=3, range=6, sweep="weapon_range=24,12-48,unlimited").card
    assert [row.entries[0].allowed for row in card.rows] == [True, False, True]
    with pytest.raises(Malformed):
        rangecard.card("ground", skill=3, range=6, sweep="weapon_range=12-48..60")


def test_advice_backs_off_to_the_minimum():
    assert "back off to 12 in" in to_text(rangecard.advise("ground", skill=3, weapon_range="12-48", range=8))


def test_an_order_is_refused_inside_the_minimum_unless_the_unit_backs_off():
    fight = fight_of(squad(weapon=["Mortar: 24-48 S9"]), tank())
    with pytest.raises(Forbidden, match="minimum range of 24 in"):
        foreseen(fight, "Squad", at="Tank")
    assert foreseen(fight, "Squad", at="Tank", away="Tank")[0].attack.forbidden is None
