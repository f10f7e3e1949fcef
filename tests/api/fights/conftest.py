from itertools import count

import pytest

from rangecard import FightFile
from tests.support.parties import party


@pytest.fixture
def start(tmp_path):
    """Starts the party of a system, with changes by unit."""
    numbers = count()
    return lambda system, seed="1", **changes: FightFile.new(
        tmp_path / f"{next(numbers)}.fight", party(system, **changes), seed=seed
    )
