"""A small fight that is played with typed dice. Each turn's dice must all be asked for, and no others."""

import pytest

import rangecard
from rangecard.core.errors import RangecardError

AUTOGUN = {"name": "Autogun", "range": 100, "rof": "S/3/10", "damage": "1d10+3 I", "clip": 12, "reload": "full"}
PISTOL = {"name": "Pistol", "range": 30, "damage": "1d10 I", "clip": 6, "reload": "half"}
SCORES = {"BS": 40, "S": 30, "T": 30, "Ag": 40, "WP": 40}


class Table:
    """Ann shoots first, at Bob, who is 20 m away. Nobody dodges unless a test says so."""

    def __init__(self, folder, *others, rules=None, bob=None, **ann):
        units = [
            {"name": "Ann", "side": "A", "position": [0, 0], "fate": 1, "weapon": [AUTOGUN, PISTOL]} | ann,
            {"name": "Bob", "side": "B", "position": [20, 0], "fate": 1, "weapon": [AUTOGUN]} | (bob or {}),
            *({"name": name, "side": "B", "position": place} | dict(*more) for name, place, *more in others),
        ]
        roster = {"system": "d100", "unit": [{"characteristics": SCORES, "wounds": 20} | unit for unit in units]}
        self.fight = rangecard.FightFile.new(folder / "test.fight", roster, rules=rules, seed=1)
        self.names = [unit["name"] for unit in units]
        for place, name in enumerate(self.names):
            self.fight.adjust(name, {"initiative": 50 - place, "defence": "none"}, reason="set-up")

    def act(self, name, *dice, **order):
        report = rangecard.to_json(self.fight.act(name, dice=dice or None, **order))
        assert "unused_dice" not in report
        return report

    def round(self, *dice, **order):
        """Ann acts, and the others hold their fire."""
        report = self.act("Ann", *dice, **order)
        for name in self.names[1:]:
            self.act(name, hold=True)
        return report

    def set(self, name, **changes):
        self.fight.adjust(name, changes, reason="test")

    def target(self, name="Ann", **order):
        return rangecard.to_json(self.fight.order(name, **order))["shots"][0]["odds"]["target"]

    def refuses(self, words, name="Ann", **order):
        with pytest.raises(RangecardError, match=words):
            self.fight.order(name, **order)

    def __getitem__(self, name):
        return next(unit for unit in rangecard.to_json(self.fight.status())["units"] if unit["name"] == name)
