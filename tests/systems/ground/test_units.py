import pytest

from rangecard import Malformed
from rangecard.systems.ground.model.unit import GroundUnit


@pytest.mark.parametrize(
    ("figures", "field"),
    [
        ({"toughness": 4, "armour": 12}, "armour"),
        ({"toughness": 4, "rear_armour": 10}, "rear_armour"),
        ({"toughness": 4, "crew": 3}, "crew"),
        ({"armour": 12, "models": 2}, "models"),
        ({"armour": 12, "wounds": 3}, "wounds"),
        ({"weapon": ["S4", {"name": "Gun", "ap": 9}]}, "weapon.2.ap"),
    ],
)
def test_a_unit_that_makes_no_sense_is_refused_at_its_field(figures, field):
    with pytest.raises(Malformed) as refused:
        GroundUnit.read({"name": "Odd", **figures})
    assert refused.value.field == field


def test_a_weapon_with_no_name_is_called_by_its_figures():
    assert GroundUnit.read({"name": "Squad", "weapon": ["2x 24in S4"]}).weapon[0].name == "24in S4"
