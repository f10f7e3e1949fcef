"""A stored fight for tests of the game master's rulings."""

import rangecard
from rangecard import FightFile


def stored(folder, system, *units, rules=None, name="rulings"):
    roster = {"system": system, "unit": list(units), **({"rules": rules} if rules else {})}
    return FightFile.new(folder / f"{name}.fight", roster, seed=1)


def state_of(file, name):
    return file.status().fight.named(name).state


def assert_verifies(file):
    """A round's dice are checked once its secret is published, so the round is played out first."""
    round = file.status().fight.round
    while (fight := file.status().fight).round == round and not fight.is_over:
        file.resolve()
    for players in (False, True):
        verdict = rangecard.verify(file.export(players=players)).data()
        assert verdict["ok"], verdict
