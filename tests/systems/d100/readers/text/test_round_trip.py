import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rangecard.systems.d100.model.character import Character
from tests.systems.d100.readers.text.sheets import character, essentials
from tests.systems.d100.readers.text.writing import FIGURES, LAYOUTS, Writing

# Some of the names hold words that are also labels, classes or qualities.
PEOPLE = ["Ilse Korrow", "Will Strong", "Brother Ash-Tarn", "Вера Лихолетова", "Oren van der Mark", "Kestrel (Nine)"]
GUNS = ["Lasgun", "Bolt Pistol", "Heavy Stubber", "Storm Bolter", "Hot-shot Las", "Widowmaker", "M36 Carbine", "Обрез"]
QUALITIES = ["Reliable", "Accurate", "Felling (4)", "Tearing", "Twin-Linked", "Razor Sharp", "Melta", "Proven (3)"]
SCORES = ["WS", "BS", "S", "T", "AG", "INT", "PER", "WP", "FEL", "INF"]

bursts = st.just("-") | st.integers(2, 12)
weapons = st.fixed_dictionaries(
    {
        "name": st.sampled_from(GUNS),
        "range": st.integers(5, 400),
        "rof": st.tuples(st.sampled_from("S-"), bursts, bursts)
        .map(lambda modes: "/".join(map(str, modes)))
        .filter(lambda rate: rate != "-/-/-"),
        "damage": st.builds("{}d10{:+} {}".format, st.integers(1, 5), st.integers(-2, 15), st.sampled_from("EIRX")),
        "pen": st.integers(0, 15),
        "clip": st.integers(1, 250),
        "qualities": st.lists(st.sampled_from(QUALITIES), max_size=2, unique=True),
    }
)
characters = st.fixed_dictionaries(
    {
        "name": st.sampled_from(PEOPLE),
        "characteristics": st.lists(st.integers(10, 99), min_size=10, max_size=10).map(
            lambda scores: dict(zip(SCORES, scores, strict=True))
        ),
        "wounds": st.integers(1, 40),
        "fate": st.integers(0, 5),
        "weapon": st.lists(weapons, min_size=1, max_size=3),
    }
)


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout.__name__)
@settings(max_examples=12)
@given(characters, st.sampled_from(list(FIGURES)), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_a_character_written_in_any_layout_reads_back_the_same(layout, unit, words, encoding):
    text = "\n".join(layout(Writing(unit, words)))
    assert essentials(character(text.encode(encoding))) == essentials(Character.read(unit)), text
