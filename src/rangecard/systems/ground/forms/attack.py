"""The attack of a flat shot."""

from rangecard.systems.attack import Attack
from rangecard.systems.ground.forms.shot import GroundShot
from rangecard.systems.ground.model.settings import Rules
from rangecard.systems.ground.report.attack import attack_of


def attack(shot: GroundShot, rules: Rules) -> Attack:
    return attack_of(shot.exchange(), rules)
