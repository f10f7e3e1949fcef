import csv
import io
import zipfile

import pytest

import rangecard
from rangecard import UserFile
from tests.support.command_line import ROOT, answer, printed, refusal

PATROL = ROOT / "examples" / "ground" / "marsh-patrol.ros"
TROOPER = {"BS": "3", "T": "3", "W": "1", "Save": "5+"}
TANK = {"BS": "3", "Front": "12", "Side": "11", "Rear": "10", "Type": "Vehicle (Tank)"}
RIFLE = {"Range": "24&quot;", "Strength": "3", "AP": "-", "Type": "Rapid Fire"}


def profile(name, values, in_attributes=False, more=""):
    form = '<characteristic name="{}"' + (' value="{}"/>' if in_attributes else ">{}</characteristic>")
    characteristics = "".join(form.format(*pair) for pair in values.items())
    return f'<profile id="{name}" name="{name}">{more}<characteristics>{characteristics}</characteristics></profile>'


def selection(name, kind, number, *inside):
    return f'<selection name="{name}" type="{kind}" number="{number}">{"".join(inside)}</selection>'


def document(*inside, root="catalogue"):
    return f'<{root} xmlns="http://www.battlescribe.net/schema/{root}Schema">{"".join(inside)}</{root}>'


def read(text, name="army.cat", **options):
    data = text if isinstance(text, bytes) else text.encode()
    return rangecard.sheet(UserFile(name, data), **options)


def warnings(sheet):
    return "\n".join(str(notice.message) for notice in sheet.warnings)


def zipped(**files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name.replace("_", "."), data)
    return packed.getvalue()


def test_a_roster_gives_model_counts_and_weapons():
    units = rangecard.sheet(PATROL).units
    assert [(unit.name, unit.models) for unit in units] == [
        ("Rifle Section", 8),
        ("Bog Ogres", 3),
        ("Heron Scout Walker", 1),
    ]
    assert [(gun.name, gun.count) for gun in units[2].weapon] == [("Long gun", 1), ("Stubber", 2), ("Harpoon", 1)]


@pytest.mark.parametrize(
    ("flags", "hits"),
    [
        # At 20 inches seven rifles fire once on 3+. At 10, a BS4 pistol, the lance and six rifles twice.
        ("--unit section --range 20", "14/3"),
        ("--unit section --range 10", "19/2"),
        ("--unit section --range 10 --weapon lance", "2/3"),
        ("--unit section --range 10 --weapon lance --weapon '2x rifle'", "10/3"),
        ("--unit section --range 20 --weapon rifle --models 3 --skill 2", "3/2"),
        ("--unit Corporal --range 10", "5/6"),
        ("--unit heron --range 10", "14/3"),
    ],
)
def test_shooter_and_weapons_are_chosen_by_name(flags, hits):
    assert answer(f"odds ground {flags} --sheet", PATROL)["hits"]["mean"]["exact"] == hits


def test_a_target_is_chosen_by_name_and_facing():
    line = "odds ground --unit section --weapon lance --target-unit heron --facing side --sheet"
    chance = answer(line, PATROL)["chance"]
    assert (chance["penetrate"]["exact"], chance["wrecked"]["exact"]) == ("4/9", "2/27")


def test_a_flag_supplies_what_could_not_be_read():
    line = "odds ground --unit heron --weapon harpoon --target-unit ogres --sheet"
    assert 'Strength = "X"' in printed(line, PATROL)
    assert "damage" not in answer(line, PATROL)
    assert answer(line, PATROL, "--strength", 5)["damage"]["mean"]["exact"] == "1/6"


def test_one_weapons_flag_is_not_spread_over_several():
    assert "--weapon" in refusal("odds ground --unit heron --strength 5 --sheet", PATROL)


def test_a_rosters_unit_has_no_other_units_weapons():
    assert "Marsh rifle" in refusal("odds ground --unit section --weapon stubber --sheet", PATROL)


def test_an_armoury_asks_which_weapon_is_meant():
    text = document(profile("Trooper", TROOPER), profile("Long rifle", RIFLE), profile("Short rifle", RIFLE))
    with pytest.raises(rangecard.Ambiguous, match="Long rifle, Short rifle"):
        rangecard.odds("ground", sheet=UserFile.of_text("a.cat", text), weapon="rifle")


@pytest.mark.parametrize("root", ["catalogue", "gameSystem"])
@pytest.mark.parametrize("in_attributes", [True, False])
def test_a_catalogues_weapons_are_an_armoury(root, in_attributes):
    text = document(profile("Trooper", TROOPER, in_attributes), profile("Rifle", RIFLE, in_attributes), root=root)
    file = UserFile.of_text("upload", text)
    assert rangecard.odds("ground", sheet=file, weapon="6x rif", models=6, range=12).hits.mean() == 8
    with pytest.raises(rangecard.Malformed, match="--weapon"):
        rangecard.odds("ground", sheet=file)


@pytest.mark.parametrize(
    ("name", "value"),
    [("Strength", "User"), ("Strength", "+2"), ("Strength", "x2"), ("Strength", ""), ("AP", "2/3"), ("Range", "Bomb")],
)
def test_a_value_that_cannot_be_used_is_kept_and_reported(name, value):
    sheet = read(document(profile("Odd gun", RIFLE | {name: value})))
    assert getattr(sheet.sheet.armoury[0], name.lower()) is None
    assert f'{name} = "{value}"' in warnings(sheet)


def test_a_weapon_with_three_ranges_has_three_profiles():
    beamer = {"Range": '9" / 18" / 36"', "Strength": "6 / 4 / 3", "AP": "1 / 3 / -", "Type": "Heavy 1"}
    file = UserFile.of_text("a.cat", document(profile("Trooper", TROOPER), profile("Beamer", beamer)))
    chances = [
        str(rangecard.odds("ground", sheet=file, weapon="beam", toughness=4, range=at).chance["wound"])
        for at in (9, 18, 36, 37)
    ]
    assert chances == ["5/9", "1/3", "2/9", "0"]


def test_modifiers_links_and_namesakes_are_reported():
    sheet = read(
        document(
            profile("Rifle", RIFLE, more='<modifiers><modifier type="set" field="s" value="4"/></modifiers>'),
            profile("Rifle", RIFLE | {"Strength": "5"}),
            '<infoLink type="profile" targetId="elsewhere"/>',
        )
    )
    assert [weapon.name for weapon in sheet.sheet.armoury] == ["Rifle", "Rifle (2)"]
    assert "modifiers" in warnings(sheet)
    assert "other files" in warnings(sheet)


def test_an_entrys_rules_follow_its_linked_profile():
    links = '<link linkType="profile" targetId="Hero"/><link linkType="rule" targetId="r"/>'
    sheet = read(document(f"<entry>{links}</entry>", profile("Hero", TROOPER), '<rule id="r" name="Eternal Warrior"/>'))
    assert sheet.units[0].quality == ("Eternal Warrior",)


def test_a_squadron_is_a_unit_for_each_vehicle():
    tanks = selection("Tank", "model", 2, profile("Tank", TANK), selection("Gun", "upgrade", 4, profile("Gun", RIFLE)))
    units = read(document(selection("Squadron", "unit", 1, tanks), root="roster")).units
    assert [(unit.name, unit.weapon[0].count) for unit in units] == [("Tank", 2), ("Tank (2)", 2)]


def test_a_launcher_fires_one_of_its_profiles():
    launcher = selection("Launcher", "upgrade", 1, profile("Frag", RIFLE), profile("Krak", RIFLE | {"Strength": "8"}))
    team = selection("Team", "model", 2, profile("Trooper", TROOPER), launcher)
    file = UserFile.of_text("a.ros", document(team, root="roster"))
    assert rangecard.odds("ground", sheet=file).setup.names["weapon"] == "Frag"
    assert rangecard.odds("ground", sheet=file, weapon="krak").setup.shot.strength == 8


@pytest.mark.parametrize("name", ["patrol.rosz", "upload"])
def test_a_zipped_file_reads_the_same(name):
    assert read(zipped(patrol_ros=PATROL.read_bytes()), name).units == rangecard.sheet(PATROL).units


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1251"])
def test_a_file_saved_in_another_encoding_reads_the_same(encoding):
    text = PATROL.read_text(encoding="utf-8").replace("Bog Ogres", "Болотные огры")
    assert read(text.encode(encoding), "upload").units[1].name == "Болотные огры"


BAD_FILES = {
    "entities": ('<!DOCTYPE catalogue [<!ENTITY a "aaaa">]><catalogue>&a;</catalogue>', "DOCTYPE"),
    "cut short": ("\n<catalogue>\n<profile", "line 3"),
    "empty": ("", "empty"),
    "other XML": ("<html/>", "html"),
    "no profiles": (document(), "no profile"),
    "deep": (document("<a>" * 200 + "</a>" * 200), "nesting"),
    "bad count": (document(selection("A", "model", "many", profile("A", TROOPER)), root="roster"), "many"),
    "two in a zip": (zipped(a_cat=document(), b_cat=document()), "holds 2"),
    "broken zip": (zipped(a_cat=document())[:40], "damaged"),
}


@pytest.mark.parametrize(("data", "told"), BAD_FILES.values(), ids=BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(data, told):
    with pytest.raises(rangecard.RangecardError, match=told):
        read(data)


def test_an_archive_that_is_too_large_is_refused_unopened(monkeypatch):
    data = zipped(a_cat=b" " * (17 * 2**20))
    monkeypatch.delattr(zipfile.ZipFile, "open")
    with pytest.raises(rangecard.OverLimit, match="unpacked"):
        read(data, "a.catz")


def test_an_archive_that_understates_its_size_is_refused():
    size = 2**20
    data = zipped(a_cat=b" " * size).replace(size.to_bytes(4, "little"), (100).to_bytes(4, "little"))
    with pytest.raises(rangecard.Malformed, match="damaged"):
        read(data, "a.catz")


def reads_back_equal(file):
    sheet = rangecard.sheet(file)
    return read(sheet.roster(), "copy.toml").units == sheet.units


def test_a_counted_weapon_keeps_its_count_in_a_larger_squad():
    file = UserFile.of_text("army.cat", document(profile("Trooper", TROOPER), profile("Rifle", RIFLE)))
    hits = [rangecard.odds("ground", sheet=file, weapon=name, models=6, range=20).hits for name in ("rif", "1x rif")]
    assert [each.mean() * 3 for each in hits] == [12, 2]


def test_a_catalogue_written_as_toml_says_that_its_armoury_is_left_out():
    assert "left out: 1" in read(document(profile("Trooper", TROOPER), profile("Rifle", RIFLE))).roster()
    assert "no unit" not in rangecard.sheet(PATROL).roster()


def test_units_written_as_toml_read_back_equal():
    assert reads_back_equal(PATROL)


def test_each_sample_reads_as_expected(shared):
    folder = shared / "samples" / "battlescribe"
    with (folder / "EXPECTED.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    sheets = {name: rangecard.sheet(folder / name) for name in {row["file"] for row in rows}}
    for row in rows:
        sheet, values = sheets[row["file"]].sheet, dict(pair.split("=") for pair in row["values"].split("; "))
        (found,) = [each for each in sheet.about["profiles"] if each["name"] == row["profile name"]]
        assert found["kind"] == row["kind"]
        assert values.items() <= found["characteristics"].items()
        if row["kind"] == "weapon":
            weapons = sheet.armoury or [weapon for unit in sheet.units for weapon in unit.weapon]
            (weapon,) = [each for each in weapons if each.name == row["profile name"]]
            strengths = " / ".join(str(band.strength or "X") for band in (weapon, *weapon.further))
            assert strengths == values["Strength"]
        else:
            unit = sheet.unit(row["profile name"])
            figures = (unit.skill, unit.toughness, unit.save, unit.armour, unit.rear_armour, unit.hull_points)
            wanted = [values.get(key, "") for key in ("BS", "T", "Save", "Front", "Rear", "HP")]
            assert [str(figure or "") for figure in figures] == wanted
    assert sheets["roster-2.03.ros"].units[0].models == 5
    assert all(reads_back_equal(folder / name) for name in sheets)
