"""Melee weapons, skills, traits, load and shields from the sample files."""

import pytest

from tests.support.command_line import ROOT, answer, printed

SAMPLES = ROOT.parent / "shared" / "samples" / "gcs"
pytestmark = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the shared samples are not beside the project")


def unit(name):
    return answer("sheet", SAMPLES / name)["units"][0]


def test_case_35_a_load_comes_off_the_dodge_that_is_rolled():
    falki = unit("v5-bow-falki.gcs")
    assert (falki["encumbrance"], falki["dodge"], falki["dodge_rolled"]) == (1, 9, 8)
    assert [weapon["name"] for weapon in falki["melee_weapons"]][3] == "Long Axe (Swung)"


def test_case_36_a_shield_counts_once():
    skeleton = unit("v4-longbow-skeleton.gcs")
    assert (skeleton["dodge"], skeleton["dodge_rolled"], skeleton["block"], skeleton["shield"]) == (12, 11, 10, 1)
    blow = "odds gurps --melee --skill 12 --defence block --target-sheet"
    assert "Block 11:" in printed(blow, SAMPLES / "v4-longbow-skeleton.gcs")


def test_the_dragon_sees_by_starlight():
    def target(light):
        return answer(f"odds gurps --range 10 --light {light} --sheet", SAMPLES / "v5-winged-dragon.gcs")["target"]

    assert target("starlight") == target("good") == 12


def test_a_blow_from_a_sheet():
    found = answer("odds gurps --melee --weapon 'long axe' --sheet", SAMPLES / "v5-bow-falki.gcs")
    assert (found["target"], found["shot"]["damage"], found["shot"]["reach"]) == (12, "2d+3 cut", "1,2*")
    assert answer("odds gurps --melee --weapon kick --sheet", SAMPLES / "v5-bow-falki.gcs")["target"] == 11


def test_a_vulnerability_from_a_sheet():
    blow = "roll gurps --melee --skill 12 --damage '4 cr' --defence none --dr 0 --ht 20 --dice =10,=3 --target-sheet"
    assert answer(blow, SAMPLES / "v4-longbow-skeleton.gcs")["result"]["damage"] == 8


def test_a_check_by_name():
    assert answer("gurps check --skill broadsword --sheet", SAMPLES / "v2-crossbow-rudolf.gcs")["target"] == 13
