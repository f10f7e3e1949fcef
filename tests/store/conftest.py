import pytest

from rangecard import FightFile
from tests.support.ships import CANNON, roster, ship

DICE_CANNON = CANNON | {"damage": "10d20"}


@pytest.fixture
def fight(tmp_path):
    """Three ships with standing orders, and hulls that last for many rounds."""
    ships = [
        ship("Kestrel", "Blue", 0, hull=9000, weapon=[DICE_CANNON], order={"at": "Anvil"}),
        ship("Сокол", "Blue", 100, hull=9000, weapon=[DICE_CANNON], order={"at": "Anvil"}),
        ship("Anvil", "Red", 1500, hull=9000, skill=150, weapon=[DICE_CANNON], order={"at": "Kestrel"}),
    ]
    return FightFile.new(tmp_path / "patrol.fight", roster(*ships))
