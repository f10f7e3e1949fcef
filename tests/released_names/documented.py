"""Tells a name that users can look up from one that merely happens to be public."""

import re
from functools import cache

from tests.support.command_line import ROOT

_CODE = re.compile(r"^```.*?^```$|`[^`\n]+`", re.MULTILINE | re.DOTALL)
_WORD = re.compile(r"[^\W\d]\w*")
_NOTATION = re.compile(
    r" (takes any further \w+|needs only \(.*\)|as argument \d+|is a|takes|gives|query|path|header|[A-Z]+$)(?!\w)"
)
# Each of these is listed by --help, by the HTTP API's description, or by `rangecard rules`.
_LISTED = {"commands": re.compile(".*"), "routes": re.compile(r"\w+ /api/\S*"), "formats": re.compile(r"\w+ rules .*")}


@cache
def manual():
    """Every word that the README and docs/ set as code."""
    pages = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]
    code = (each for page in pages for each in _CODE.findall(page.read_text(encoding="utf-8")))
    return frozenset(word for each in code for word in _WORD.findall(each))


def is_documented(kind, name, recorded, words):
    """Whether `words` hold all that the name adds to the longest recorded name that it starts with."""
    if kind in _LISTED and _LISTED[kind].fullmatch(name):
        return True
    starts = (name[: joint.start()] for joint in re.finditer(r"[.\[( ]", name))
    known = max((start for start in starts if start in recorded), key=len, default="")
    added = re.sub(r"^[A-Z]+ /\S*(?= )", "", name.removeprefix(known))
    return words.issuperset(_WORD.findall(_NOTATION.sub(" ", added)))
