"""Blocks as HTML."""

import re
from fractions import Fraction

import pytest

from rangecard.core.document import Bars, Figures, Heading, Items, Paragraph, Table, Verbatim
from rangecard.render.to_html import html_of

NAME = '<script>"Tom" & Co'


@pytest.mark.parametrize(
    "block",
    [
        Heading(NAME),
        Paragraph(NAME),
        Items([NAME]),
        Figures([(NAME, NAME, NAME)], totalled=True),
        Table([NAME], [[NAME]]),
        Bars(NAME, [(NAME, 1.0)]),
        Verbatim([NAME]),
    ],
    ids=lambda block: type(block).__name__,
)
def test_a_name_stays_text_in_every_block(block):
    html = html_of([block], "en")
    assert "&lt;script&gt;&quot;Tom&quot; &amp; Co" in html
    assert "<script" not in html


def test_empty_blocks_leave_nothing():
    assert html_of([Items([]), Figures([]), Bars("", []), Verbatim([])], "en") == ""


def test_headings_start_at_the_level_that_the_page_has_reached():
    assert html_of([Heading("a"), Heading("b", level=2)], "en", top_level=3) == "<h3>a</h3>\n<h4>b</h4>"


def bars(*sixteenths):
    return html_of([Bars("", [(place, Fraction(each, 16)) for place, each in enumerate(sixteenths)])], "ru")


def test_bars_are_in_proportion_and_carry_their_figures():
    html = bars(8, 4, 2, 2)
    assert re.findall(r'<rect width="([\d.]+)%"', html) == ["100.0", "50.0", "25.0", "25.0"]
    assert "12,5%" in html


def test_a_bar_that_would_flatten_the_rest_is_drawn_broken_and_keeps_its_figure():
    html = bars(12, 2, 1, 1)
    assert html.count('class="broken"') == 1
    assert "75%" in html
    assert re.findall(r'"true"><rect width="([\d.]+)%"', html) == ["80.0", "40.0", "40.0"]
