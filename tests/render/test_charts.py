"""Pictures hold the answer's own numbers and words."""

import subprocess
import sys

import pytest
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.text import Text

import rangecard
from rangecard.api.cards import card
from rangecard.api.exports import to_chart
from tests.support.command_line import printed, refusal

NAMED = """
system = "space"
[[unit]]
name = "隼 Стриж"
skill = 50
top_speed = 100
hull = 10
weapon = [{ name = '$5 or $\\\\bad{', beam = true, range = 900 }, { name = "_光線 <b>", beam = true, range = 500 }]
"""


@pytest.fixture
def drawn(monkeypatch):
    """Draws an answer, and gives the figure that was saved."""
    figures, save = [], Figure.savefig
    monkeypatch.setattr(
        Figure, "savefig", lambda figure, *to, **how: (figures.append(figure), save(figure, *to, **how))
    )
    return lambda answer, lang="en": (to_chart(answer, "svg", lang), figures[-1])[1]


@pytest.mark.parametrize(("name", "start"), [("a.png", b"\x89PNG"), ("a.SVG", b"<?xml"), ("a.pdf", b"%PDF")])
def test_the_name_of_the_file_chooses_its_kind(tmp_path, name, start):
    assert "up to 300 m" in printed("card space --skill 50 --show hit --plot", tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(start)


def test_a_file_that_cannot_be_drawn_or_written(tmp_path):
    shot = "odds space --skill 50 --range 1km --plot"
    assert ".png, .svg, .pdf" in refusal(shot, tmp_path / "a.gif")
    assert "cannot be written" in refusal(shot, tmp_path / "absent" / "a.svg")
    assert "Inches" in refusal(
        "card space --range 1km --sweep skill=1..400 --sweep bonus=1..7 --plot", tmp_path / "a.png"
    )
    assert list(tmp_path.iterdir()) == []


def test_a_line_steps_at_the_edges_of_the_rows(drawn):
    (line,) = drawn(card("space", skill=50, beam=True, weapon_range=800, show="hit")).axes[0].lines
    assert line.get_xydata().tolist()[:5] == [[0, 0.65], [300, 0.65], [300, 0.6], [800, 0.6], [800, 0]]


def test_many_columns_are_a_shaded_table(drawn):
    (axes,) = drawn(card("space", sweep=["range=1km", "skill=10..70:10"], beam=True)).axes
    assert [text.get_text() for text in axes.texts] == ["20%", "30%", "40%", "50%", "60%", "70%", "80%"]


def test_choices_are_bars(drawn):
    (axes,) = drawn(card("space", sweep="move", skill=50, range=1000, beam=True, show="hit")).axes
    assert [bar.get_width() for bar in axes.patches] == [0.6, 0.55, 0.5]


def test_odds_draw_the_damage(drawn):
    bars, tail = drawn(rangecard.odds("space", skill=50, range=1000, beam=True, damage="1d3")).axes
    assert [bar.get_height() for bar in bars.patches] == pytest.approx([0.4, 0.2, 0.2, 0.2])
    assert list(tail.lines[0].get_ydata()[:4]) == pytest.approx([0.2, 0.4, 0.6, 1])


@pytest.mark.parametrize("more", [{"damage": "100d6x1000"}, {"weapon_range": 10}])
def test_any_distribution_has_few_enough_bars(drawn, more):
    bars, _ = drawn(rangecard.odds("space", skill=50, range=1000, **more)).axes
    assert 0 < len(bars.patches) <= 200


def test_names_stay_text_and_every_letter_has_a_glyph(drawn):
    figure = drawn(card("space", sheet=rangecard.UserFile.of_text("ships.toml", NAMED), show="hit"), "ja")
    legend = figure.axes[0].get_legend().get_texts()
    assert [text.get_text() for text in legend] == ["$5 or $\\\\bad{", "_光線 <b>"]
    assert not any(text.get_parse_math() for text in legend)
    for text in figure.findobj(lambda artist: isinstance(artist, Text) and artist.get_text()):
        fonts = [get_font(findfont(FontProperties(family=[family]))) for family in text.get_fontfamily()]
        assert all(any(font.get_char_index(ord(letter)) for font in fonts) for letter in text.get_text())


def test_matplotlib_is_imported_only_for_a_plot():
    program = (
        "import sys; from rangecard.cli.main import run\n"
        "for name in ('odds', 'card', 'advise'): assert run([name, 'space', '--skill=5', '--range=1']) == 0\n"
        "sys.exit(any(name in sys.modules for name in ('matplotlib', 'numpy')))"
    )
    subprocess.run([sys.executable, "-c", program], check=True, stdout=subprocess.DEVNULL)
