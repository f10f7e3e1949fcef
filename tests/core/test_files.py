"""Files as people save them."""

import errno

import pytest

from rangecard.core.decoding import decode
from rangecard.core.errors import Ambiguous, Malformed, OverLimit, Unavailable
from rangecard.core.files import UserFile, save
from rangecard.core.forms import MISSING_KEY
from rangecard.core.spelling import pick
from rangecard.core.toml_files import toml_of


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *(
            ('name = "Сокол 鷹"\n', name)
            for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
        ),
        ('name = "Сокол"\n', "windows-1251"),
        ("Имя: Ёж\nНС 43, СИЛ 31\n", "windows-1251"),
        ('name = "はやぶさ"\n', "cp932"),
        ("名前: 山田太郎\nBS 40\n", "cp932"),
        ('name = "Fálki “Röd”"\n', "windows-1252"),
        ("BS – 40\n", "windows-1252"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(text, encoding, line_end):
    assert decode(text.replace("\n", line_end).encode(encoding)).text == text


def test_a_stray_nul_is_no_sign_of_utf16():
    assert decode(b"Kay\0\nBS 40 WS 30\n") == ("Kay\nBS 40 WS 30\n", "utf-8")


def test_a_picture_is_not_text():
    with pytest.raises(Malformed):
        decode(b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x00\x01\x00\x00\x00\x01\x08\x06\x00\x00\x00")


def parsed(text):
    with toml_of(UserFile.of_text("file.toml", text)) as contents:
        return contents


def test_a_word_processors_marks_are_mended_only_where_they_break_the_file():
    text = 'a = “Kestrel”\nb\u00a0=\u00a0−5\nc = 1,5\nd = TRUE\ne = "Anvil “the Old” – II"\n'
    assert parsed(text) == {"a": "Kestrel", "b": -5, "c": "1,5", "d": True, "e": "Anvil “the Old” – II"}


def test_a_line_that_is_not_toml_is_named():
    with pytest.raises(Malformed, match=r"file\.toml, line 2: “My patrol”"):
        parsed("\nMy patrol\na = 1\n")


def test_an_error_about_a_key_is_given_its_line():
    text = "[[unit]]\nskill = 1\n[[unit]]\nname = 'x'\nSkill = 2\n"
    with pytest.raises(Malformed) as raised, toml_of(UserFile.of_text("file.toml", text)):
        raise Malformed(MISSING_KEY, field="unit.2.skill")
    assert raised.value.line == 5


@pytest.mark.parametrize(
    "text",
    ["a = " + "[" * 200 + "]" * 200, "a = " + "[" * 100_000, "#" * 1_100_000, "a." * 50_000 + "a = 1"],
    ids=range(4),
)
def test_files_too_deep_or_too_large_are_refused(text):
    with pytest.raises(OverLimit):
        parsed(text)


def test_a_missing_file_suggests_its_neighbour(tmp_path):
    (tmp_path / "patrol.toml").touch()
    with pytest.raises(Unavailable, match=r"Did you mean “patrol\.toml”"):
        UserFile.open(tmp_path / "patrl.toml")


def test_a_full_disk_leaves_the_old_file(tmp_path):
    def half_written():
        yield b"ne"
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "card.csv").write_text("old")
    with pytest.raises(Unavailable, match="No space"):
        save(tmp_path / "card.csv", half_written())
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_name_is_picked_by_any_clear_part():
    names = ["Long laz", "Laz", "Autogun", "Autogun"]
    assert [pick(text, names, str) for text in ("laz", "LONG", "laz long", "#3")] == [
        "Laz",
        "Long laz",
        "Long laz",
        "Autogun",
    ]
    with pytest.raises(Ambiguous, match="#3 Autogun, #4 Autogun"):
        pick("auto", names, str)
