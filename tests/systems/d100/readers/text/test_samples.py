"""Sheets that other people typed."""

import json

from tests.support.command_line import answer
from tests.systems.d100.readers.text.sheets import read


def as_listed(weapon):
    rof, damage = weapon.rof, weapon.damage
    return {
        "name": weapon.name,
        "range": weapon.range and weapon.range.amount,
        "rof": rof and {"single": rof.single, "semi": rof.semi, "full": rof.full},
        "damage": damage and damage.notation,
        "type": damage and damage.type,
        "pen": weapon.pen,
        "clip": weapon.clip,
        "qualities": [str(quality) for quality in weapon.qualities],
    }


def test_every_sample_reads_as_its_list_says(shared):
    folder = shared / "samples" / "sheets"
    for name, expected in json.loads((folder / "EXPECTED.json").read_text(encoding="utf-8")).items():
        sheet = read((folder / name).read_bytes())
        (unit,) = sheet.units
        assert sheet.about["encoding"] == expected["encoding"], name
        assert (unit.name, unit.wounds, unit.grenades) == (expected["name"], expected["wounds"], expected["grenades"])
        assert unit.characteristics == {id.upper(): value for id, value in expected["characteristics"].items()}, name
        assert [as_listed(weapon) for weapon in unit.weapon] == expected["weapons"], name


def test_the_forum_sheet_is_read_to_the_last_word(shared):
    sheet = read((shared / "sources" / "character-sheet.txt").read_bytes())
    (unit,) = sheet.units
    assert list(unit.characteristics.values()) == [33, 34, 35, 32, 43, 53, 44, 46, 33, 45]
    assert (unit.wounds, unit.fate, unit.psy_rating, unit.armour) == (10, 2, 3, None)
    assert len(unit.skills) == 17
    ranks = {skill.text(): skill.rank for skill in unit.skills}
    assert {name: rank for name, rank in ranks.items() if rank > 1} == {
        "Medicae": 2,
        "Tech-Use (Demolitions)": 3,
        "Trade (Chymist)": 3,
    }
    assert {"Common Lore (All)", "Forbidden Lore (The Warp)", "Linguistics (High Gothic)", "Psyniscience"} < set(ranks)
    rifle, home_made, autogun = unit.weapon
    assert [list(as_listed(gun).values())[3:] for gun in (rifle, autogun)] == [
        ["1d10+3", "E", 1, 40, ["Accurate", "Felling (4)", "Reliable", "LCU"]],
        ["1d10+3", "I", 0, 30, []],
    ]
    assert [(gun.range.amount, str(gun.rof)) for gun in unit.weapon] == [(150, "S/-/-"), (20, "None"), (100, "S/3/10")]
    assert (home_made.damage, home_made.weight, len(home_made.notes)) == (None, "10 kg", 2)
    assert unit.grenades == {"fire bomb": 3, "stun": 1, "frag": 2, "smoke": 2, "hallucinogen": 3}
    said = [notice.message.id for notice in sheet.warnings]
    assert (said.count("slip"), said.count("not_understood")) == (3, 0)
    assert {"no_damage", "unknown_quality", "assumed_armour", "assumed_class", "assumed_reload"} < set(said)


def test_a_sheet_is_read_from_standard_input(shared):
    sheet = answer("sheet -", stdin=(shared / "samples" / "sheets" / "07-cp1251-crlf.txt").read_bytes())
    assert (sheet["system"], sheet["encoding"], sheet["units"][0]["wounds"]) == ("d100", "windows-1251", 15)
