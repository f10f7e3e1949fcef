from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rangecard.core.errors import Malformed, OverLimit, RangecardError
from rangecard.core.measures import Length, read_length, read_speed
from rangecard.core.numbers import read_number, read_whole
from rangecard.core.numerals import decimal_text, exact_text, percent_text
from rangecard.core.points import read_point


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("1,5", Fraction(3, 2)),
        ("1,500", 1500),
        ("0,500", Fraction(1, 2)),
        ("1.500", Fraction(3, 2)),
        ("1.500,5", Fraction(3001, 2)),
        ("1.500.000", 1_500_000),
        ("1,500.5", Fraction(3001, 2)),
        ("1\u00a0500,25", Fraction(6001, 4)),
        ("1234,567", Fraction(1234567, 1000)),
        (".5", Fraction(1, 2)),
        ("−３", -3),
        ("1½", Fraction(3, 2)),
        ("1万", 10_000),
        ("1万5000", 15_000),
        ("1.5万", 15_000),
        ("2億3千万", 230_000_000),
        (0.1, Fraction(1, 10)),
    ],
)
def test_numbers_as_people_type_them(written, value):
    assert read_number(written) == value


@pytest.mark.parametrize(
    "written", ["", "1,5,5", "1 5", "1/0", "1e9", "nan", "万", "1万20000", "--1", True, float("inf")]
)
def test_what_is_not_a_number(written):
    with pytest.raises(Malformed):
        read_number(written)


def test_a_fraction_is_not_rounded_to_a_whole_number():
    with pytest.raises(Malformed, match="whole"):
        read_whole("3.5")


@pytest.mark.parametrize(
    ("written", "metres"),
    [
        ("8", 8),
        ("8M", 8),
        ("１０ｍ", 10),
        ("1,5 км", 1500),
        ("300 метров", 300),
        ("1万km", 10**7),
        ("50センチ", Fraction(1, 2)),
        ("3㎞", 3000),
        ("10 yds.", Fraction("9.144")),
        ("1/2 mile", Fraction("804.672")),
        ("12 дюймов", Fraction("0.3048")),
        ("12”", Fraction("0.3048")),
        ("5'10\"", Fraction("1.778")),
        ("3フィート", Fraction("0.9144")),
    ],
)
def test_lengths(written, metres):
    assert read_length(written).metres == metres


@pytest.mark.parametrize(
    ("written", "metres_a_second"),
    [
        ("30", 30),
        ("30m/s", 30),
        ("30 м/с", 30),
        ("90 км/ч", 25),
        ("90 километров в час", 25),
        ("90 km per hour", 25),
        ("時速90キロ", 25),
        ("秒速1000メートル", 1000),
        ("1000メートル/毎秒", 1000),
        ("60mph", Fraction("26.8224")),
    ],
)
def test_speeds(written, metres_a_second):
    assert read_speed(written).per_second.metres == metres_a_second


def test_a_mile_is_1760_paces_and_a_kilometre_1000():
    assert (read_length("1mi").paces, read_length("1km").paces) == (1760, 1000)


def test_an_unknown_unit_is_named_with_a_near_miss():
    with pytest.raises(Malformed, match=r"“metrs”.*Did you mean “met"):
        read_length("8 metrs")


def test_a_speed_is_not_a_length():
    with pytest.raises(Malformed):
        read_length("30 m/s")


def test_a_very_long_value_is_refused_at_once():
    with pytest.raises(OverLimit):
        read_length("9" * 5000)


@given(st.fractions(0, 10**6, max_denominator=10**4), st.sampled_from(["mm", "m", "km", "in", "yd", "mi"]))
def test_a_length_reads_back_as_it_is_written(amount, unit):
    assert read_length(str(Length(amount, unit))) == Length(amount, unit)


@given(st.text("0123456789.,/ -万千mkyd'\"秒速時", max_size=12))
def test_any_text_gives_a_speed_or_a_clear_error(text):
    try:
        assert read_speed(str(read_speed(text))) == read_speed(text)
    except RangecardError as error:
        assert error.text()  # noqa: PT017


def test_exact_numbers_of_any_length_are_written():
    assert exact_text(Fraction(1, 10**5000)) == "1/1" + "0" * 5000


def test_only_the_certain_is_100_percent():
    assert [percent_text(p) for p in (0, Fraction(1, 10**9), Fraction(3, 8), 1 - Fraction(1, 10**9), 1)] == [
        "0%",
        "<0.01%",
        "37.5%",
        ">99.99%",
        "100%",
    ]
    assert decimal_text(Fraction(-1, 8)) == "-0.125"


def test_a_distance_is_rounded_up_so_that_it_stays_beyond_an_edge():
    origin = read_point([0, 0])
    assert origin.distance(read_point("600, 800")) == 1000
    assert origin.distance(read_point([1000, 0.01])) == Fraction("1000.01")
