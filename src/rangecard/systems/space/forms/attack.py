"""The attack of a flat shot."""

from rangecard.systems.attack import Attack
from rangecard.systems.space.forms.shot import SpaceShot
from rangecard.systems.space.model.settings import Rules
from rangecard.systems.space.report.attack import attack_of


def attack(shot: SpaceShot, rules: Rules) -> Attack:
    return attack_of(shot.exchange(), rules)
