"""Each sheet in files/layouts is one of the characters in files/cast.toml, typed in some layout."""

import re
import tomllib
from pathlib import Path

import pytest

from rangecard.systems.d100.model.character import Character
from tests.systems.d100.readers.text.sheets import character, essentials

FILES = Path(__file__).with_name("files")
CAST = tomllib.loads((FILES / "cast.toml").read_text(encoding="utf-8"))
LAYOUTS = sorted((FILES / "layouts").iterdir())
# A sheet leaves out a part that it has none of these words for.
MENTIONS = {
    "skills": "dod[gj]e|intimidate|уклон",
    "armour": "armou?r(?! pen)|броня|location,ap|flak helmet",
    "grenades": "frag|krak|фраг|осколоч",
}


@pytest.mark.parametrize("path", LAYOUTS, ids=lambda path: path.name)
def test_a_sheet_reads_as_its_character(path):
    text = path.read_text(encoding="utf-8")
    expected = essentials(Character.read(CAST[path.name.partition("-")[0]]))
    left_out = {part: {} for part, words in MENTIONS.items() if not re.search(words, text, re.IGNORECASE)}
    assert essentials(character(text)) == expected | left_out
