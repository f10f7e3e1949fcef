"""What a simple player chooses. Against T3, BS3 hits on 3+ standing and on 4+ after a walk."""

import pytest

import rangecard
from rangecard.systems.turns import Between
from tests.systems.ground.test_play import fight_of, squad, tank

LAUNCHER = [
    {"name": "Frag", "range": 48, "strength": 4, "shots": 3},
    {"name": "Krak", "range": 48, "strength": 8, "mode_of": "Frag"},
]


def tactic(me, enemy, range, rules=None, height=0):
    fight = fight_of(me | {"name": "Me"}, enemy | {"name": "Enemy"}, rules=rules)
    fighters = fight.named("Me").fighter, fight.named("Enemy").fighter
    return fight.play.tactic(*fighters, Between(range, range, height), fight.rules)


@pytest.mark.parametrize(
    ("weapon", "range", "rules", "move", "keep"),
    [
        ("24in S3 Rapid Fire", 12, None, None, None),
        ("24in S3 Rapid Fire", 17, None, None, 11.5),
        ("24in S3 Rapid Fire", 18, None, None, None),
        ("24in S3 Rapid Fire", 17, {"to_hit": {"standing_still": 2}, "shooting": {"rapid_fire_shots": 1}}, None, None),
        ("24in S3", 29, None, "walk", 23.5),
        ("24in S3", 30, None, "run", 12),
        ("24in S3 Heavy 1", 29, "5e", "run", 12),
        ("12-48 S3", 8, None, "walk", 12.5),
        ("12-48 S3", 6, None, "run", 30),
        ("36in S3, Melta", 22, "7e", None, None),
        ("unlimited S3", 900, None, None, None),
    ],
)
def test_a_unit_goes_where_its_mean_damage_is_best(weapon, range, rules, move, keep):
    order = tactic(squad(weapon=[weapon]), squad(), range, rules)
    assert (order.get("move"), order.get("keep") and order["keep"].amount) == (move, keep)


def test_a_melta_closes_to_half_range_where_it_needs_the_second_die():
    order = tactic(squad(weapon=["36in S4, Melta"]), tank(armour=16), 30, "7e")
    assert (order["move"], order["keep"].amount) == ("run", 9)


def test_height_is_part_of_the_range_that_it_makes_for():
    assert tactic(squad(weapon=["13.5in S3"]), squad(), 15, height=5)["keep"].amount == 12


@pytest.mark.parametrize(("enemy", "named"), [(squad(), None), (tank(), ("#2",))])
def test_a_weapon_fires_in_its_best_mode(enemy, named):
    assert tactic(squad(weapon=LAUNCHER), enemy, 20).get("weapon") == named


def test_a_unit_that_can_do_no_harm_goes_by_its_chance_to_land():
    assert [tactic(squad(), tank(), range).get("move") for range in (24, 29)] == [None, "walk"]


def test_in_a_battle_a_mortar_backs_out_of_its_minimum_and_wins():
    units = [squad(weapon=["Mortar: 12-48 S9"]), squad("Mark", 3, weapon=[])]
    result = rangecard.simulate({"system": "ground", "unit": units}, battles=20, seed=1, cores=1)
    assert result.wins["Squad"].value == 1


def test_in_a_duel_a_unit_that_would_rather_be_nearer_keeps_its_bonus():
    def rounds(weapon):
        units = [squad(models=1, weapon=[weapon]), squad("Mark", 15, models=1, weapon=[])]
        return rangecard.to_json(rangecard.duel({"system": "ground", "unit": units}))["rounds"]["mean"]["value"]

    assert rounds("24in S3 Rapid Fire") == pytest.approx(3)
