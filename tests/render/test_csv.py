"""In a spreadsheet, numbers are numbers and names are text."""

import csv
import io
from fractions import Fraction

import pytest

from rangecard.core.document import Table
from rangecard.render.to_csv import csv_text
from tests.support.command_line import printed


def cells(text, **dialect):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff")), **dialect))


@pytest.mark.parametrize(
    "name", ["=1+1", "+SUM(A1)", "-2+3", "@A1", " =1+1", "\t=1+1", "＝1+1", "007", "3/4", "1-2", "1e5", "TRUE", "'45"]
)
def test_a_name_that_looks_like_something_else_is_marked_as_text(name):
    assert cells(csv_text(Table([name], []))) == [["'" + name.replace("\t", " ")]]


@pytest.mark.parametrize("name", ["Rifle, 7.62mm", 'The "Anvil"', "9mm", "Лазган", "小銃", "a; b"])
def test_any_other_name_comes_back_as_it_was(name):
    assert cells(csv_text(Table([name], [[name]]))) == [[name], [name]]


def test_no_formula_appears_where_semicolons_part_the_cells():
    text = csv_text(Table(["x", "a;=1+1"], [[1, 'b;"=2']]))
    assert not [cell for row in cells(text, delimiter=";") for cell in row if cell.startswith("=")]


def test_numbers_are_bare_in_every_language():
    assert csv_text(Table(["n"] * 4, [[-3, Fraction(3, 8), None, True]]), "ru").splitlines()[1] == "-3,0.375,,TRUE"


def test_only_text_that_needs_it_starts_with_the_mark_that_excel_looks_for():
    assert csv_text(Table(["Лазган"], [])).startswith("\ufeff")
    assert csv_text(Table(["Lasgun"], [])).startswith('"')


def test_a_card_by_range():
    assert cells(printed("card space --skill 50 --beam --weapon-range 800m --format csv")) == [
        ["From, m", "From is included", "To, m", "To is included", "To roll", "Hit"],
        ["0", "FALSE", "300", "TRUE", "65", "0.65"],
        ["300", "FALSE", "800", "TRUE", "60", "0.6"],
        ["800", "FALSE", "", "FALSE", "", "0"],
    ]


def test_a_card_of_two_sweeps():
    assert cells(
        printed("card space --range 1km --beam --sweep skill=40,50 --sweep move=normal,evade --format csv")
    ) == [
        ["Skill", "Movement normal movement: Hit", "Movement evasion: Hit"],
        ["40", "0.5", "0.45"],
        ["50", "0.6", "0.55"],
    ]


def test_advice_holds_every_option():
    _, *rows = cells(printed("advise space --skill 50 --range 1km --beam --top 1 --format csv"))
    assert [row[:4] for row in rows] == [
        ["1", "normal movement", "60", "0.6"],
        ["2", "evasion", "55", "0.55"],
        ["3", "emergency evasion", "50", "0.5"],
    ]
