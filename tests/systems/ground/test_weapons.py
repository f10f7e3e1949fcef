import pytest

from rangecard import RangecardError
from rangecard.systems.ground.model.weapon import read_weapon, write_weapon

LINES = {
    "9x Rifle: 24in S4 AP5 Rapid Fire": {
        "count": 9,
        "name": "Rifle",
        "range": "24 in",
        "strength": 4,
        "ap": 5,
        "type": "rapid_fire",
    },
    'Heavy bolter 36" s5 Heavy3 x2': {
        "name": "Heavy bolter",
        "range": "36 in",
        "strength": 5,
        "type": "heavy",
        "shots": 3,
        "count": 2,
    },
    "Melta gun S8, Assault 1 Melta": {
        "name": "Melta gun",
        "strength": 8,
        "type": "assault",
        "shots": 1,
        "quality": ["Melta"],
    },
    "Twin-linked autocannon S7": {"name": "Twin-linked autocannon", "strength": 7},
    "Heavy 2 S7": {"type": "heavy", "shots": 2, "strength": 7},
    "S4 Rapid-fire Twin-linked": {"strength": 4, "type": "rapid_fire", "quality": ["Twin-linked"]},
    "2х Лазган: Ｓ３ BS4+ 3 shots": {"count": 2, "name": "Лазган", "strength": 3, "skill": "4+", "shots": 3},
    "S3 Salvo 2/4, Shred": {"strength": 3, "shots": 2, "quality": ["Salvo 2/4", "Shred"]},
    "S5 4 hits": {"strength": 5, "hits": 4},
}


@pytest.mark.parametrize(("line", "values"), LINES.items())
def test_a_line_is_read_and_written_back(line, values):
    weapon = read_weapon(line)
    assert weapon.written() == values
    assert read_weapon(write_weapon(weapon)) == weapon


@pytest.mark.parametrize("line", ["rifle", "S4 S5", "S4 24", "S4 AP-2", "S4 AP7", "S4 Heavy 2 3 shots", "S0", "S4/5"])
def test_a_line_is_never_guessed_at(line):
    with pytest.raises(RangecardError):
        read_weapon(line)


def test_what_a_line_cannot_hold_is_written_as_a_table():
    table = {"strength": 4, "bonus": ["Scope=+1"]}
    assert write_weapon(read_weapon(table)) == table
