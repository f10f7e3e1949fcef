"""Duels that can be worked by hand."""

from math import comb

import pytest

from rangecard import odds
from tests.analysis.duel.rosters import figures, ganger, ship, ships, squad, two

STEADY = {"play": {"speed_falls_with_hull": False}}


def exactly(*values):
    return pytest.approx(values, abs=1e-12)


def test_even_ships_that_die_to_one_hit():
    assert figures(ships(ship(50))) == exactly(1 / 3, 1 / 3, 1 / 3, 0, 4 / 3)


def test_sixty_against_forty():
    assert figures(ships(ship(60), {"skill": 40})) == exactly(9 / 19, 4 / 19, 6 / 19, 0, 25 / 19)


def test_ships_that_cannot_hit_are_a_stalemate():
    assert figures(ships(ship(0))) == (0, 0, 0, 1, None)


def test_a_certain_win_is_exactly_certain():
    assert figures(ships(ship(70, hull=9, damage="1d3"), {"weapon": []}))[:4] == (1, 0, 0, 0)


def test_a_shield_that_recharges_faster_than_it_is_hit_is_a_closed_cycle():
    assert figures(ships(ship(50, damage="1d3", shield=5, recharge=3))) == (0, 0, 0, 1, None)


def test_a_recharging_shield_is_a_linear_system():
    # Hits of 3 at even odds on a shield of 4 that regains 1. The rounds left, by the shield at a round's start:
    # E4 = 1 + E2/2 + E4/2, E3 = 1 + E1/2 + E4/2, E2 = 1 + E3/2, E1 = 1 + E2/2. So E2 = 18/5 and E4 = 28/5.
    roster = ships(ship(50, damage=3), {"weapon": [], "shield": 4, "recharge": 1})
    assert figures(roster) == exactly(1, 0, 0, 0, 28 / 5)


def test_a_cycle_that_is_hardly_ever_left():
    # Only two hits running get through, and each is 1%: (1 + p) / p^2 rounds.
    roster = ships(ship(1, damage=3), {"weapon": [], "shield": 3, "recharge": 2})
    assert figures(roster) == pytest.approx((1, 0, 0, 0, 10_100), rel=1e-12)


def test_a_cycle_can_lead_into_a_closed_one():
    # Ada's shield starts low and regains 3 a round. Bo's 3 gets through only in the first round, at 50%.
    roster = ships(ship(0, shield=6, recharge=3, state={"shield": 2}), ship(50, damage=3) | {"state": {}})
    assert figures(roster) == exactly(0, 1 / 2, 0, 1 / 2, 1)


def test_speed_falls_with_the_hull_from_the_next_round():
    # After one hit Bo flies at 75 m/s, which is +10 to Ada: 1/0.5 rounds for the first hit and 1/0.6 for the second.
    roster = ships(ship(50), {"hull": 2, "weapon": []})
    assert figures(roster) == exactly(1, 0, 0, 0, 2 + 5 / 3)
    assert figures(roster, rules=STEADY) == exactly(1, 0, 0, 0, 4)


def test_a_duel_that_may_or_may_not_end_gives_the_rounds_of_those_that_do():
    slowed = {
        "speed_bands": [
            {"to": -1, "accuracy": -100},
            {"from": 0, "to": 0, "accuracy": 0},
            {"from": 1, "accuracy": -100},
        ]
    }
    # Level speeds: 50% each. One hit apart: nobody can hit. Both hit: level again, at half hull.
    # So a third of duels reach half hull together, after 4/3 rounds, and end as the even duel does 4/3 later.
    assert figures(ships(ship(50, hull=2)), rules=slowed) == exactly(1 / 9, 1 / 9, 1 / 9, 2 / 3, 8 / 3)


def test_a_long_duel_is_a_race_of_two_negative_binomials():
    hits = 120

    def ends_in(round, chance):
        return comb(round - 1, hits - 1) * chance**hits * (1 - chance) ** (round - hits)

    first, second = ([ends_in(round, chance) for round in range(hits, 600)] for chance in (0.6, 0.55))
    wins = sum(chance * sum(second[round + 1 :]) for round, chance in enumerate(first))
    both = sum(mine * theirs for mine, theirs in zip(first, second, strict=True))
    found = figures(ships(ship(60, hull=hits), {"skill": 55}), rules=STEADY)
    assert found[:4] == exactly(wins, 1 - wins - both, both, 0)


def test_standing_orders_are_followed_and_fire_at_the_enemy():
    # Ada's evasion takes 5 off both ships' shots.
    roster = ships(ship(55))
    roster["unit"][0]["order"] = {"move": "evade", "keep": "300 m", "toward": "Bo"}
    assert figures(roster) == exactly(1 / 3, 1 / 3, 1 / 3, 0, 4 / 3)
    assert figures(roster, ignore_orders=True)[2] == pytest.approx(0.55**2 / (1 - 0.45**2))


def test_the_side_that_goes_first_has_the_better_of_it():
    # A lone model wounds on half its hits, so kills with chance p a turn. The first wins p / (1 - (1 - p)^2).
    roster = two("ground", "12 in", squad(1, save="6+", weapon=["Gun: 24in S4 AP6 Assault 1"], skill=3))
    p = float(odds("ground", skill=3, range="12 in", strength=4, toughness=4).chance["lands"]) / 2
    assert figures(roster) == exactly(1 / (2 - p), (1 - p) / (2 - p), 0, 0, 1 / (1 - (1 - p) ** 2))
    assert figures(roster, "Bo", "Ada")[:2] == exactly((1 - p) / (2 - p), 1 / (2 - p))


def test_initiative_is_a_chance_and_a_tie_goes_to_the_first_in_the_roster():
    def given(first, second):
        return two("d100", "20 m", ganger(state={"initiative": first}), {"state": {"initiative": second}})

    leading, following = figures(given(2, 1))[0], figures(given(1, 2))[0]
    assert leading > 0.5
    assert following == pytest.approx(1 - leading)
    assert figures(two("d100", "20 m", ganger()))[0] == pytest.approx(0.55 * leading + 0.45 * following, abs=1e-12)
