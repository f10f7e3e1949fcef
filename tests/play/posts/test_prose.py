"""Posts in players' own words give the orders that the same flags give, and a doubtful one stores nothing."""

import shlex
import shutil

import pytest

from rangecard import FightFile
from rangecard.core.messages import LANGUAGES
from rangecard.core.spelling import pick
from tests.support.posts import CASES, roster_of


def rows(table):
    cases = [(system, row) for system in sorted(CASES) for row in CASES[system][table]]
    return pytest.mark.parametrize(("system", "row"), cases, ids=[f"{system} {row[1][:60]}" for system, row in cases])


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fresh")
    return {system: FightFile.new(folder / system, roster_of(cases), seed=1).path for system, cases in CASES.items()}


@pytest.fixture
def new_fight(fresh, system, tmp_path):
    return lambda name: FightFile(shutil.copy(fresh[system], tmp_path / name))


def flags_of(line):
    flags = {}
    for flag in f" {line}".split(" --")[1:]:
        key, *value = shlex.split(flag)
        if key in ("at", "weapon", "action", "bonus"):
            flags.setdefault(key, []).extend(value)
        else:
            flags[key.replace("-", "_")] = value[0] if value else True
    return flags


def orders_in(file):
    """Each unit's order and defence, with its weapons in full. Holding fire goes without saying."""
    fight, orders = file.status().fight, {}
    for me in fight.active():
        order = {key: value for key, value in (me.order.written() if me.order else {}).items() if key != "hold"}
        spellings = fight.system.units.spellings(me.unit)
        weapons = [spellings[pick(name, list(spellings), str)] for name in order.get("weapon", ())]
        pairs = dict(zip(weapons, order.get("at", ()), strict=False)) if len(order.get("at", ())) > 1 else None
        order |= {"weapon": sorted(weapons), "action": sorted(order.get("action", ())), "at": pairs or order.get("at")}
        if order.get("keep") and [order.get("toward")] == order["at"]:
            del order["toward"]
        orders[me.name] = (me.ordered, order, me.defence)
    return orders


@rows("orders")
def test_a_post_gives_the_order_that_its_flags_give(new_fight, row):
    author, text, *labels = row
    pasted, labelled = new_fight("pasted"), new_fight("labelled")
    posted = pasted.post_orders(text, author=author or None)
    for label in labels:
        unit, flags = (author, label) if author else label.split(": ", 1)
        labelled.order(unit, **flags_of(flags))
    assert [str(line.outcome) for line in posted.unread] == []
    assert orders_in(pasted) == orders_in(labelled)


@rows("questions")
def test_a_doubtful_post_is_a_question_and_each_guess_can_be_posted(new_fight, row):
    file = new_fight("asked")
    before = file.revision()
    posted = file.post_orders(row[1], author=row[0] or None)
    assert file.revision() == before
    assert posted.questions
    for guess in posted.questions[0].outcome.guesses[:1]:
        for language in LANGUAGES:
            (line,) = file.post_orders(guess.line.text(language)).lines
            assert line.outcome.line.text() == guess.line.text()


@rows("chatter")
def test_chatter_is_passed_over_quietly(new_fight, row):
    file = new_fight("chatter")
    before = file.revision()
    posted = file.post_orders(row[1], author=row[0] or None)
    assert ([str(line.outcome) for line in posted.lines], file.revision()) == ([], before)
    assert posted.passed_over or posted.quoted


@pytest.mark.parametrize(
    ("system", "author", "text", "word", "target"),
    [
        ("space", "Кречет", "Стрейф, огонь по Акуле", "Стрейф", "Белая Акула"),
        ("gurps", "Ada Marsh", "Shoot Rourke. Cinema.", "Cinema", "Rourke"),
    ],
)
def test_a_stray_word_is_named_and_the_order_is_stored(new_fight, author, text, word, target):
    file = new_fight("stray")
    posted = file.post_orders(text, author=author)
    (warning,) = posted.data()["lines"][0]["warnings"]
    assert warning.text().startswith(f"“{word}” is not understood, and was left out.")
    assert warning in posted.lines[0].outcome.summary()
    assert (posted.unread, file.status().fight.named(author).order.written()) == ([], {"at": [target]})
