"""Odds and roll read the same description, so rolling every result must give the odds."""

import pickle
import random
from dataclasses import dataclass
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rangecard.core.errors import OverLimit
from rangecard.dice import (
    Candidate,
    SeededDice,
    SparseTally,
    Tally,
    TypedDice,
    any_hit,
    certain,
    dice,
    faces,
    fold,
    forget,
    in_order,
    joint,
    joint_odds,
    odds,
    roll,
    sample,
    shared,
    sum_of,
    summed,
    swap_lowest,
    worst,
)
from tests.support.every_roll import every_roll, field_of


@dataclass(frozen=True)
class Harm(Tally):
    hits: int = summed()
    injury: int = summed()
    major: bool = any_hit()
    level: int = worst()
    blows: tuple = in_order()
    down: bool = any_hit()
    dead: bool = any_hit()
    scar: int = summed()


FIELDS = ("hits", "injury", "major", "level", "down", "dead", "scar")


def harm(amount):
    return Harm(hits=1, injury=amount, major=amount > 2, level=amount // 2, blows=(amount,), down=amount == 1)


HIT = dice(1, 3).map(harm)
GRAZE = dice(1, 2).map(lambda face: harm(face - 1))


def checks(total):
    return dice(1, 3).at("check").map(lambda face: Harm(down=face < total - 2, dead=face < total - 3))


def step(state, blow):
    """Order matters: a heavy blow doubles what came before."""
    return dice(1, 2).map(lambda face: min(7, state * 2 + face) if blow > 2 else min(7, state + blow))


def ordered(volley):
    finish = lambda state: Harm(dead=state == 7, scar=state)  # noqa: E731
    return volley.applied_in_order("blows", start=0, step=step, finish=finish, adds=("dead", "scar"))


def worst_blow(blows):
    return dice(1, 2).at("scar").map(lambda face: Harm(scar=max(blows[face - 1 :], default=0), hits=face - 1))


def candidate(count):
    def outcome(fallen, replacement):
        total = sum(fallen) if replacement is None else sum(fallen[1:]) + replacement
        return dice(1, 2).at("fury").map(lambda face: harm(total + face)) if 3 in fallen else certain(harm(total))

    return Candidate(faces(count, 3), lambda fallen: min(fallen, default=None), outcome)


ONE, TWO, NONE = candidate(1), candidate(2), candidate(0)
BURST = HIT.times(dice(1, 3).map(lambda face: face - 1), start=Harm())
MIXED = dice(1, 3).then(lambda n: sum_of([GRAZE.at("first"), HIT.times(n - 1, start=Harm(), first=2)], Harm(level=1)))
SWAPS = dice(1, 4).then(lambda n: swap_lowest([ONE, TWO, NONE, ONE][: 5 - n], n, Harm(hits=1)))
RECORDS = {
    "one hit": HIT,
    "no hits": HIT.times(0, start=Harm()),
    "burst": BURST,
    "critical first": MIXED,
    "two bursts": sum_of([BURST.at(1), certain(harm(3)), GRAZE.times(2, start=harm(1)).at(2)], Harm()),
    "bursts of bursts": BURST.times(2, "shell", start=Harm()),
    "swaps": SWAPS,
}
RECORDS |= {
    f"{name}, {after}": rule(volley)
    for name, volley in RECORDS.items()
    for after, rule in {
        "checks": lambda v: v.followed_by(checks, total="injury", up_to=7, adds=("down", "dead")),
        "in order": ordered,
        "all at once": lambda v: v.followed_by_items(worst_blow, items="blows", adds=("scar", "hits")),
    }.items()
}
RECORDS["checks twice"] = RECORDS["burst, checks"].times(2, "turn", start=Harm())
RECORDS["bleeding"] = BURST.followed_by(lambda n: certain(Harm(injury=n)), total="injury", up_to=4, adds=["injury"])


@pytest.mark.parametrize("name", RECORDS)
def test_each_field_has_the_odds_that_rolling_gives(name):
    rolled = every_roll(RECORDS[name])
    for field in FIELDS:
        assert dict(odds(RECORDS[name], field)) == field_of(rolled, field), field


@pytest.mark.parametrize("name", RECORDS)
def test_whole_records_and_pairs_of_fields_too(name):
    rolled = every_roll(RECORDS[name])
    assert dict(odds(RECORDS[name])) == rolled
    pairs = joint_odds(RECORDS[name], "major", "dead")
    assert pairs.chance(lambda r: r.major and r.dead) == sum(p for r, p in rolled.items() if r.major and r.dead)


@pytest.mark.parametrize("name", ["burst", "two bursts", "bursts of bursts", "swaps"])
def test_states_are_followed_only_if_some_outcome_can_pass_the_threshold(name):
    most = max(record.injury for record in every_roll(RECORDS[name]))

    def death(over, step):
        finish = lambda injury: Harm(dead=injury > over)  # noqa: E731
        return RECORDS[name].applied_in_order(
            "blows", start=0, step=step, finish=finish, adds=["dead"], only_above=("injury", over)
        )

    reachable = death(most - 1, lambda injury, blow: certain(min(most, injury + blow)))
    assert odds(reachable, "dead").above(0) == odds(RECORDS[name], "injury").above(most - 1) > 0
    unreachable = death(most, lambda *_: pytest.fail("a state was followed"))
    assert odds(unreachable, "dead").above(0) == joint_odds(unreachable, "dead", "hits").chance(lambda r: r.dead) == 0


class Sparse(SparseTally):
    injury: int = summed()
    level: int = worst()
    blows: tuple = in_order()
    dead: bool = any_hit()


def test_a_sparse_record_adds_and_compares_as_a_plain_one_does():
    total = Sparse(injury=2, level=3, blows=("a",)) + Sparse() + Sparse(injury=1, level=1, blows=("b",), dead=False)
    assert (total.injury, total.level, total.blows, total.dead) == (3, 3, ("a", "b"), False)
    assert len({total, Sparse(blows=("a", "b"), level=3, injury=3), pickle.loads(pickle.dumps(total))}) == 1
    assert total.only(["dead"]) == Sparse(injury=0) != total
    with pytest.raises(TypeError, match="scar"):
        Sparse(scar=0)


def numbers(depth):
    plain = st.builds(
        lambda n, s, k: dice(n, s, keep=k), st.integers(0, 3), st.integers(1, 3), st.sampled_from([None, 1, -1, 2])
    )
    if not depth:
        return plain
    inner = numbers(depth - 1)
    return st.one_of(
        st.builds(
            lambda c, a, b: c.map(lambda n: a * n + b), inner, st.sampled_from([-1, 1, 10**6]), st.integers(-3, 3)
        ),
        st.builds(lambda c, a, b: c.at(0).then(lambda n: (a if n % 2 else b).at(1)), plain, inner, inner),
        st.builds(lambda a, b, s: sum_of([a.at(1), b.at(2)], s), inner, plain, st.integers(-2, 2)),
        st.builds(lambda a, b: joint(max, a.at(1), b.at(2)), inner, plain),
        st.builds(lambda a, n: a.times(n.at(0).map(lambda k: abs(k) % 3)), plain, inner),
        st.builds(lambda a: fold(0, (1, 2), lambda state, k: a.map(lambda n: (state + n * k) % 4)), plain),
    )


@given(numbers(2))
def test_any_chance_over_numbers_has_the_odds_that_rolling_gives(chance):
    rolled, exact = every_roll(chance), odds(chance)
    assert dict(exact) == rolled
    assert sum(exact.values()) == 1
    assert exact.mean() == sum(outcome * p for outcome, p in rolled.items())
    assert exact.above(2) == sum(p for outcome, p in rolled.items() if outcome > 2)


def test_a_sample_follows_the_odds():
    uniform = random.Random(1).random
    dead = sum(sample(RECORDS["swaps, in order"], uniform).dead for _ in range(4000))
    assert dead / 4000 == pytest.approx(float(odds(RECORDS["swaps, in order"], "dead").above(0)), abs=0.03)


def test_the_earliest_of_the_lowest_dice_is_swapped():
    swapped = swap_lowest([ONE, ONE, ONE], 3, Harm())
    assert roll(swapped, TypedDice("2,1,1")).outcome.blows == (2, 3, 1)


def test_each_draw_has_a_path():
    assert [die.draw.address for die in roll(BURST, TypedDice("3,1,2")).dice] == ["roll", "hit/1/roll", "hit/2/roll"]


def test_drawing_a_path_twice_is_an_error():
    with pytest.raises(RuntimeError, match="twice"):
        roll(sum_of([dice(1, 6), dice(1, 6)]), SeededDice(1))


def test_odds_never_ask_for_notes():
    assert odds(dice(1, 2).note(lambda face: 1 / 0).times(2))[3] == Fraction(1, 2)


def test_a_rule_may_set_only_the_fields_that_it_declares():
    with pytest.raises(TypeError, match="dead"):
        odds(BURST.followed_by(checks, total="injury", up_to=7, adds=["down"]), "down")


def test_a_misspelt_field_is_not_a_chance_of_zero():
    with pytest.raises(KeyError):
        odds(BURST, "injurry")


def test_odds_too_large_are_refused_before_the_work():
    with pytest.raises(OverLimit):
        odds(dice(100, 100).times(2000))


def test_a_shared_rule_gives_one_object_until_it_is_forgotten():
    rule = shared(lambda sides: dice(1, sides))
    first = rule(6)
    assert rule(6) is first
    forget()
    assert rule(6) is not first
