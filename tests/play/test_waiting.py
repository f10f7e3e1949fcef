"""The dice of a turn that was held."""

import pytest

from rangecard.dice import Rolled, sample
from rangecard.play.events import Fired
from rangecard.play.roster import read_roster
from rangecard.play.rounds import take_turn
from tests.analysis.duel.rosters import ganger, gunman, two

WAITING = {"gurps": (gunman(99), {"manoeuvre": "wait"}), "d100": (ganger(99), {"action": ("delay",)})}
ADA, BO = 1, 2


class Dice:
    """Every shot misses, and none jams."""

    def roll(self, chance, round, who, slot, target):
        return Rolled(sample(chance, lambda: 0.7), ())


def acted(fight, unit, **order):
    ordered = fight.combatants[unit]._replace(order=fight.play.order.of(**order), ordered=True)
    after, events = take_turn(fight.having(ordered), [unit], Dice())
    return after, [event.slot for event in events if isinstance(event, Fired)]


def begun(system):
    unit, wait = WAITING[system]
    roster = two(system, "5 m", unit | {"state": {"initiative": 1}}, {"state": {"initiative": 2}})
    return read_roster(roster).played(Dice()), wait


@pytest.mark.parametrize("system", WAITING)
def test_waiting_is_no_reroll(system):
    fight, wait = begun(system)
    waiting, _ = acted(fight, BO, **wait)
    assert acted(waiting, BO, at=("Ada",))[1] == acted(fight, BO, at=("Ada",))[1] == ["1"]


@pytest.mark.parametrize("system", WAITING)
def test_a_turn_held_into_the_next_round_has_dice_apart_from_that_rounds_own(system):
    fight, wait = begun(system)
    next_round, _ = acted(acted(fight, BO)[0], ADA, **wait)
    fired, held = acted(next_round, ADA, at=("Bo",))
    assert (held, acted(acted(fired, BO)[0], ADA, at=("Bo",))[1]) == (["held/1"], ["1"])
