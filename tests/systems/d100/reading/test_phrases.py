import tomllib
from pathlib import Path

import pytest

from rangecard.systems.d100.character import Character
from tests.systems.d100.reading.sheets import character, read

PHRASES = tomllib.loads((Path(__file__).parent / "files" / "phrases.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize(("text", "expected"), PHRASES.items(), ids=range(len(PHRASES)))
def test_a_phrase_gives_its_figures_and_no_others(text, expected):
    start = {"name": "Kay", "characteristics": {"BS": 40}}
    assert character(f"Name: Kay\nBS 40\n{text}").written() == Character.read(start | expected).written()


@pytest.mark.parametrize(
    "text",
    [
        "Ann\nWS 30 BS 31 S 32 T 33 Ag 34\nWounds 10\n\nBob\nWS 40 BS 41 S 42 T 43 Ag 44\nWounds 11",
        "Name,WS,BS,S,T,Ag,Wounds\nAnn,30,31,32,33,34,10\nBob,40,41,42,43,44,11",
        "\tAnn\tBob\nWS\t30\t40\nBS\t31\t41\nS\t32\t42\nT\t33\t43\nAg\t34\t44\nWounds\t10\t11",
    ],
    ids=["stat blocks", "rows", "columns"],
)
def test_a_text_may_hold_several_characters(text):
    found = [(unit.name, unit.score("BS"), unit.wounds) for unit in read(text).units]
    assert found == [("Ann", 31, 10), ("Bob", 41, 11)]
