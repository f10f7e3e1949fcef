"""A step that is added to `Play.steps`, or moved there, is taken by fights, orders, duels and simulations alike."""

import pytest

from rangecard.analysis.battle.field import drawn_up
from rangecard.api.simulations import simulate
from rangecard.dice import TypedDice, certain, dice, roll
from rangecard.play.orders import checked
from rangecard.play.roster import read_roster
from rangecard.play.rounds import play_round
from rangecard.play.secrecy import GAME_MASTER
from rangecard.systems.space import SYSTEM
from rangecard.systems.turns import Step, Upkeep
from tests.analysis.duel.rosters import figures, ship, ships

BEFORE, AFTER = 0, 1
SURE_SHOTS = ships(ship(100, order={"at": "Bo"}), {"order": {"at": "Ada"}})


class Dice:
    def __init__(self, *faces):
        self.source = TypedDice(faces)

    def roll(self, chance, *_):
        return roll(chance, self.source)


def bos_reactor_fails_on_a_one(fighter, rules):
    state = fighter.state
    if fighter.unit.name != "Bo":
        return certain(state)
    return dice(1, 2).map(lambda face: state.but(hull=0) if face == 1 else state)


def add_step(monkeypatch, rule, place):
    steps = list(SYSTEM.play.steps(SYSTEM.rulebook.standard.values))
    steps.insert(steps.index(Step.STRIKE) + place, Upkeep("added", rule))
    monkeypatch.setattr(type(SYSTEM.play), "steps", lambda self, rules: steps)


@pytest.mark.parametrize(("place", "ada_wins"), [(BEFORE, 1 / 2), (AFTER, 0)])
def test_duels_and_simulations_take_the_step(place, ada_wins, monkeypatch):
    add_step(monkeypatch, bos_reactor_fails_on_a_one, place)
    assert figures(SURE_SHOTS) == pytest.approx((ada_wins, 0, 1 - ada_wins, 0, 1), abs=1e-12)
    simulated = simulate(SURE_SHOTS, battles=400, seed="1", cores=1)
    assert simulated.wins["Ada"].value == pytest.approx(ada_wins, abs=0.1)


@pytest.mark.parametrize(("place", "faces", "hulls"), [(BEFORE, [1], [1, 0]), (AFTER, [50, 50], [0, 0])])
def test_a_fight_takes_the_step(place, faces, hulls, monkeypatch):
    add_step(monkeypatch, bos_reactor_fails_on_a_one, place)
    fight, _ = play_round(drawn_up(read_roster(SURE_SHOTS, None)), thrown := Dice(*faces))
    assert ([each.state.hull for each in fight.combatants.values()], thrown.source.unused) == (hulls, ())


@pytest.mark.parametrize(("place", "accuracy"), [(BEFORE, 90), (AFTER, 100)])
def test_an_orders_odds_take_the_steps_before_its_strikes(place, accuracy, monkeypatch):
    add_step(monkeypatch, lambda fighter, rules: certain(fighter.state.but(move="emergency")), place)
    fight = drawn_up(read_roster(SURE_SHOTS, None))
    assert checked(fight, fight.named("Ada"), {"at": "Bo"}, GAME_MASTER).shots[0].attack.target == accuracy
