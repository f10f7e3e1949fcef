import tomllib
from pathlib import Path

import pytest

import rangecard
from rangecard.systems.d100.model.character import Character
from tests.support.command_line import answer
from tests.systems.d100.readers.text.sheets import FIGURES, character, read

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


@pytest.mark.parametrize(
    ("later", "skill"),
    [
        ("oops, BS 45", 45),
        ("BS should be 45", 45),
        ("BS 45, not 40", 45),
        ("ошибся, НС 45", 45),
        ("sorry, BS 45\nmy bad, BS 47", 47),
        ("sorry, BS 45\nno, actually BS 40", 40),
        ("sorry, it is not BS 45", 40),
        ("I want BS 45 next", 40),
        ("actually BS +10 with the sight", 40),
    ],
)
def test_only_a_correction_replaces_a_figure(later, skill):
    assert character(f"Name: Kay\nWS 30 BS 40\n{later}").score("BS") == skill


@pytest.mark.parametrize("written", ["42 (37 + 5)", "42 = 37 + 5", "42 (25 base + 12 + 5)", "37 + 5 = 42", "37 + 5"])
def test_the_working_beside_a_total_is_not_added_to_it(written):
    assert character(f"Name: Kay\nBS {written}").score("BS") == 42


@pytest.mark.parametrize(
    "block",
    [
        "  WS   BS    S    T   AG  INT  PER   WP  FEL\n [29] [37] [31] [38] [33] [48] [36] [32] [30]",
        "РП  СТ  СЛ  ВН  ЛВ  ИН  ВС  СВ  ОБ\n29  37  31  38  33  48  36  32  30",
        "бб 29\nдб 37\nсл 31\nвн 38\nлв 33\nин 48\nвс 36\nсв 32\nоб 30",
        ",WS,BS,S,T,Ag,Int,Per,WP,Fel\nRolled,29,27,31,33,33,48,36,32,30\nBought,,10,,5,,,,,\n"
        "Score,29,37,31,38,33,48,36,32,30\nBonus,2,3,3,3,3,4,3,3,3",
    ],
    ids=["boxes", "Russian initials", "small letters", "a row that is not known"],
)
def test_a_profile_is_read_whole(block):
    kay = character(f"Name: Kay\n{block}")
    scores = map(kay.score, ("WS", "BS", "S", "T", "AG", "INT", "PER", "WP", "FEL"))
    assert list(scores) == [29, 37, 31, 38, 33, 48, 36, 32, 30]


def test_a_row_that_holds_the_toughness_bonus_is_no_armour():
    kay = character("Name: Kay\nBS 40\n\tHead\tBody\nArmour\t2\t5\nincl. TB\t6\t9")
    assert (kay.armour["head"], kay.armour["body"]) == (2, 5)


def test_each_row_of_a_table_goes_to_the_character_over_its_column():
    rows = "Number\t1\t2\nWS\t30\t40\nBS\t31\t41\nS\t32\t42\nT\t33\t43\nAP Body\t5\t3\nSkills\tDodge\tParry"
    found = [(it.name, it.armour["body"], *it.written()["skills"]) for it in read(f"\tAnn\tBob\n{rows}").units]
    assert found == [("Ann", 5, "Dodge"), ("Bob", 3, "Parry")]


def test_a_long_story_after_the_gear_is_no_list_of_gear():
    story = "She kept the old rifle oiled and counted every one of her rounds by the lamp each night.\n" * 1100
    assert character(f"Name: Kay\nBS 40\nGear\nRope\n{story}").gear == ("Rope",)


def test_xml_with_a_character_at_its_root_is_not_taken_for_another_programs():
    text = "<character><name>Kay</name><ws>31</ws><bs>40</bs><ag>33</ag><wounds>9</wounds></character>"
    (unit,) = rangecard.sheet(rangecard.UserFile.of_text("kay.xml", text)).units
    assert (unit.name, unit.score("BS"), unit.wounds) == ("Kay", 40, 9)


@pytest.mark.parametrize(("asked", "target"), [("Concealment", 43), ("silent move", 43), ("drive surface", 33)])
def test_an_older_skill_is_tested_by_its_own_name(asked, target):
    sheet = "Name: Kay\nWS 30 BS 40 Ag 33 Wounds 9\nSkills: Concealment +10, Drive (Surface)"
    assert answer(f"d100 test '{asked}' --sheet -", stdin=sheet)["target"] == target


@pytest.mark.parametrize(("covers", "ranks"), [(True, [2, 2, 3, 3, 1]), (False, [1, 2, 1, 3, 1])])
def test_a_rank_covers_the_unranked_names_before_it_unless_the_rules_say_not(covers, ranks):
    skills = "Skills: Common Lore (Imperium, Navy II), Forbidden Lore (Warp, Xenos III, Heresy)"
    unit = character(f"Ilse\n{FIGURES}\n{skills}", {"readings": {"rank_covers_earlier": covers}})
    names = ("Imperium", "Navy", "Warp", "Xenos", "Heresy")
    assert {skill.specialisation: skill.rank for skill in unit.skills} == dict(zip(names, ranks, strict=True))
