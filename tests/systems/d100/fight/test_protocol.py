"""What the rules tell a fight besides the result: whose dice, who can be asked, what a secret spares, and BCDice."""

from itertools import product

import pytest

import rangecard
from rangecard.dice import TypedDice, roll
from rangecard.systems.d100 import SYSTEM
from rangecard.systems.turns import Between, Bystander, Engagement, Fighter, Tells

PLAY, RULES = SYSTEM.play, SYSTEM.rulebook.standard.values
GUN = {"name": "Gun", "range": 30, "rof": "S/2/-", "damage": "1d10 I"}
SCORES = {"BS": 40, "S": 30, "T": 30, "Ag": 20, "WP": 40}


def fighter(state=None, **more):
    unit = SYSTEM.units.model.read({"name": "Bob", "characteristics": SCORES, "wounds": 3, "fate": 1} | more)
    return Fighter(unit, PLAY.state.read(PLAY.fresh(unit, RULES).written() | (state or {})))


def engaged(qualities, target, others=(), defence="dodge", **order):
    shooter = fighter(weapon=[GUN | {"qualities": qualities}])
    order = PLAY.order.read({"at": "Bob"} | order)
    (strike,) = PLAY.plan(shooter, order, RULES).strikes
    return Engagement(strike, order, shooter, target, Between(6, 6), PLAY.scene.of(), defence, lambda: others)


def attack_in(engagement):
    return SYSTEM.attack(PLAY.shot(engagement, RULES), RULES)


@pytest.mark.parametrize(
    ("qualities", "order", "dice", "asked"),
    [
        (
            ["Concussive (1)", "Flame"],
            {"mode": "suppress_semi", "bonus": 10},
            "40,90,90,9,5,5,5",
            [(40, False), (0, True), (0, True), (None, False), (20, True), (20, True), (30, True)],
        ),
        (["Spray"], {}, "90,90,90,2", [(20, True), (0, True), (0, True), (None, False)]),
    ],
)
def test_each_die_says_who_rolls_it_and_what_it_needs(qualities, order, dice, asked):
    attack = attack_in(engaged(qualities, fighter(wounds=30), defence="fate", **order))
    draws = [die.draw for die in roll(attack.outcome, TypedDice(dice)).dice]
    assert [(draw.needs and draw.needs.number, draw.by_target) for draw in draws] == asked


def test_the_test_against_death_is_the_victims():
    shot = SYSTEM.shot.read({"skill": 40, "range": 9, "damage": "21 R", "toughness": 35, "wounds": 10})
    last = roll(SYSTEM.attack(shot, RULES).outcome, TypedDice("44,20")).dice[-1].draw
    assert (last.address, last.needs.number, last.by_target) == ("hit/1/against.death", 35, True)


@pytest.mark.parametrize(
    ("metres", "figures", "escapes"),
    [
        (3, {}, True),
        (1, {}, False),
        (5, {}, False),
        (3, {"state": {"reacted": True}}, False),
        (4, {"characteristics": {}}, False),
    ],
)
def test_one_in_a_blast_has_a_choice_if_it_can_dodge_out(metres, figures, escapes):
    other = Bystander(fighter(**figures), Between(metres, metres), Between(6 + metres, 6 + metres))
    engagement = engaged(["Blast (4)"], fighter(wounds=30), [other], "none")
    effect = roll(attack_in(engagement).outcome, TypedDice("55,7")).outcome
    assert PLAY.can_escape(effect, engagement, other, RULES) is escapes


def test_a_unit_with_no_agility_has_no_defence():
    assert PLAY.lacks_defence(fighter(), RULES) is None
    assert "Agility" in PLAY.lacks_defence(fighter(characteristics={}), RULES).text()


OTHER_FIGURES = {
    "characteristics": {"characteristics": dict.fromkeys(SCORES, 55)},
    "wounds": {"wounds": 9},
    "armour": {"armour": 4, "sealed": True},
    "fate": {"fate": 0},
}
ATTACKS = [
    (["Blast (2)", "Overheats", "Flame", "Snare (1)"], {}),
    (["Spray", "Hallucinogenic (1)", "Toxic (1)"], {}),
    (["Shocking"], {"mode": "suppress_semi"}),
]


def figures_of(attack):
    return {it.id: attack.chance(it) for it in attack.questions} | {
        it.id: attack.odds(it).mean() for it in attack.amounts
    }


@pytest.mark.parametrize("name", [name for name, secret in PLAY.secrets.items() if Tells.HARM in secret.tells])
def test_what_a_secret_spares_does_not_depend_on_it(name):
    changed = set()
    for qualities, order in ATTACKS:
        targets = (fighter(), fighter(**OTHER_FIGURES[name]))
        one, other = (figures_of(attack_in(engaged(qualities, it, defence="fate", **order))) for it in targets)
        changed |= {id for id in one if one[id] != other[id]}
    assert changed
    assert changed.isdisjoint(PLAY.secrets[name].spares)


@pytest.mark.parametrize(
    ("more", "reading"),
    list(
        product([{"skill": 125}, {"skill": 0, "bonus": -20}, {}, {"skill": 90, "quality": "Overheats"}], ["jam", "hit"])
    ),
)
def test_bcdice_succeeds_as_often_as_the_attack_hits(more, reading):
    shot = {"skill": 34, "range": 60, "weapon_range": 100} | more
    answer = rangecard.odds("d100", rules={"readings": {"jam_on_success": reading}}, **shot)
    data = rangecard.to_json(answer)
    assert data["bcdice"] == f"1D100<={answer.chance['hit'] * 100}"
    assert bool(data["bcdice_omits"]) == bool(more)


@pytest.mark.parametrize(("more", "words"), [({"fate": "reroll"}, "reroll"), ({"quality": "Spray"}, "no roll to hit")])
def test_bcdice_says_what_it_leaves_out(more, words):
    assert words in str(rangecard.to_json(rangecard.odds("d100", skill=34, range=9, **more))["bcdice_omits"])
