"""A card says what `odds` says, and its rows fall where the answer changes."""

from fractions import Fraction
from itertools import pairwise

import pytest

import rangecard
from rangecard.api.cards import card
from rangecard.systems.registry import all_systems
from tests.analysis.shots import SHOTS, SWEEPS, roster
from tests.support.command_line import answer, printed, refusal

HAIR = Fraction(1, 1000)


def as_a_cell(odds, figures):
    """What `odds` gives for a card's figures."""
    data, cell = odds.data(), {}
    for figure in figures:
        id = figure["id"]
        if figure["kind"] == "chance" and id in data["chance"]:
            cell.setdefault("chance", {})[id] = data["chance"][id]
        elif figure["kind"] == "mean" and id in data:
            cell[id] = {"mean": data[id]["mean"]}
        elif figure["kind"] == "target" and not odds.forbidden:
            cell[id] = data[id]
    return cell | {"forbidden": bool(odds.forbidden)}


def plain(cell):
    return cell | {"forbidden": bool(cell["forbidden"])}


def ends(span):
    """The nearest and the farthest range that a row holds, or ranges a hair inside an edge that it does not hold."""
    low = Fraction(str(span["from"])) if "from" in span else Fraction(str(span["above"])) + HAIR
    if "below" in span:
        return low, Fraction(str(span["below"])) - HAIR
    return low, Fraction(str(span["to"])) if "to" in span else low * 10


def test_every_system_is_covered():
    assert set(SWEEPS) == {system for system, _ in SHOTS} == set(all_systems())


@pytest.mark.parametrize(("system", "shot"), SHOTS)
def test_the_answer_is_that_of_odds_throughout_a_row_and_changes_with_the_next(system, shot):
    data = card(system, **shot).data()
    assert len(data["rows"]) > 1
    for row in data["rows"]:
        low, high = ends(row["span"])
        for distance in (low, (2 * low + high) / 3, (low + 4 * high) / 5, high):
            odds = rangecard.odds(system, **shot | {"range": f"{distance} {row['span']['unit']}"})
            assert plain(row["cells"][0]) == as_a_cell(odds, data["figures"]), (row["span"], distance)
    for near, far in pairwise(data["rows"]):
        assert plain(near["cells"][0]) != plain(far["cells"][0])
        assert ends(far["span"])[0] - ends(near["span"])[1] == HAIR
    assert data["rows"][-1]["cells"][0]["forbidden"]


@pytest.mark.parametrize("system", SWEEPS)
def test_each_cell_of_two_sweeps_is_that_of_odds(system):
    shot = next(shot for name, shot in SHOTS if name == system)
    data = card(system, sweep=SWEEPS[system], show="target,hit,lands,hits,damage,down", **shot).data()
    rows, columns = (sweep["name"] for sweep in data["sweeps"])
    assert len(data["rows"]) > 1 < len(data["columns"])
    for row in data["rows"]:
        for column, cell in zip(data["columns"], row["cells"], strict=True):
            odds = rangecard.odds(system, **shot | {rows: row["value"], columns: column["value"]})
            assert plain(cell) == as_a_cell(odds, data["figures"])


@pytest.mark.parametrize("system", SWEEPS)
def test_each_weapon_of_a_sheet_has_the_cells_of_odds(system):
    files, weapons = roster(system)
    data = card(system, **files).data()
    assert [column["weapon"] for column in data["columns"]][: len(weapons)] == weapons
    for row in data["rows"]:
        for weapon, cell in zip(weapons, row["cells"], strict=False):
            odds = rangecard.odds(system, **files, weapon=weapon, range=row["value"])
            assert plain(cell) == as_a_cell(odds, data["figures"])


def test_an_edge_goes_with_the_side_that_the_rules_give_it():
    rows = answer("card space --skill 50 --beam --weapon-range 5km")["rows"]
    assert [(row["label"], row["cells"][0].get("target")) for row in rows] == [
        ("up to 300 m", 65),
        ("up to 1000 m", 60),
        ("up to 2000 m", 55),
        ("under 4000 m", 50),
        ("up to 5000 m", 45),
        ("over 5000 m", None),
    ]


def test_a_value_that_a_sweep_overrides_is_not_dropped_silently():
    assert "in place of the value given: Range." in printed("card space --skill 50 --range 1km")


def test_bounds_cut_the_rows():
    rows = answer("card space --skill 50 --sweep range=500m..1.5km")["rows"]
    assert [row["label"] for row in rows] == ["500 m to 1000 m", "up to 1500 m"]


def test_a_card_with_no_reach_says_where_it_stops():
    assert "The card stops at 6000 m" in printed("card space --skill 50")


def test_named_weapons_come_in_the_order_given():
    files, weapons = roster("space")
    data = card("space", **files, weapon=weapons[::-1]).data()
    assert [column["weapon"] for column in data["columns"]] == weapons[::-1]


def test_a_squad_also_fires_everything_together():
    files, weapons = roster("ground")
    data = card("ground", **files, sweep="range=6in").data()
    together = data["rows"][0]["cells"][len(weapons)]
    assert plain(together) == as_a_cell(rangecard.odds("ground", **files, range="6in"), data["figures"])


def test_house_rules_are_reported():
    rules = {"readings": {"beam": 20}}
    assert card("space", skill=50, beam=True, rules=rules)["house_rules"]["changed_answer"]
    assert not card("space", skill=50, rules=rules)["house_rules"]["changed_answer"]


def test_a_figure_that_the_shot_lacks_is_refused():
    assert "--show: “damage” is not known. Choose from: target, hit" in refusal("card space --skill 50 --show damage")


def test_a_card_with_no_shot_anywhere_says_why():
    assert "beyond the weapon's range" in printed("card space --sweep skill=40,50 --range 2km --weapon-range 1km")


@pytest.mark.parametrize(("format", "opening"), [("bbcode", "[code]"), ("markdown", "```")])
def test_a_card_for_pasting(format, opening):
    assert f"{opening}\nRange " in printed(f"card space --skill 50 --format {format}")


def test_a_wide_card_is_cut_into_tables_that_fit_and_loses_no_column():
    lines = printed("card space --sweep skill=11..50").splitlines()
    assert max(map(len, lines)) <= 120
    heads = [word for line in lines if "→" in line for word in line.partition("→")[2].split()]
    assert heads == [str(skill) for skill in range(11, 51)]


def test_columns_that_make_no_difference_to_a_figure_are_shown_once():
    text = printed("card gurps --range 2 --damage '1d pi' --sweep skill=10,12 --sweep dr=0..4:2")
    assert [line.partition("→")[2].split() for line in text.splitlines() if "→" in line] == [
        ["0", "…", "4"],
        ["0", "2", "4"],
    ]
