"""A fight builds its exchange from two units, and logs it as a flat shot. Both must give the same attack."""

from hypothesis import given
from hypothesis import strategies as st

from rangecard.dice import KeyedDice, roll
from rangecard.systems.gurps import SYSTEM
from rangecard.systems.gurps.fight.strikes import Firing
from rangecard.systems.gurps.model import terms
from rangecard.systems.turns import Between, Engagement, Fighter, Strike

PLAY = SYSTEM.play
RULES = [SYSTEM.rulebook.load({"readings": {"malfunctions": on}}).values for on in (False, True)]


def some(**choices):
    return st.fixed_dictionaries({}, optional={key: st.sampled_from(values) for key, values in choices.items()})


ON = [True]
WEAPONS = some(
    skill=[22],
    damage=["2d pi", "thr+2(2) imp", "2d cr ex [1d]", "2d burn"],
    acc=[3],
    range=["4/50", "3-30"],
    rof=["3x4", "8!", "2/6#"],
    rcl=["1/3"],
    bulk=[-4],
    min_st=["13B"],
    rated_st=[14],
    scope=[2],
    aids=[1],
    laser=ON,
    laser_range=[3],
    beam=ON,
    firearm=[False],
    resist=[-1],
    malf=[14],
    tl=[4],
    quality=["fine"],
    bonus=[2],
    skill_includes_st=ON,
)
UNITS = some(
    hp=[9],
    ht=[11],
    dodge=[8],
    basic_speed=[6],
    sm=[1],
    dr=[2],
    armour=["torso=5*"],
    flexible=ON,
    hardened=[1],
    shield=[2],
    encumbrance=[1],
    combat_reflexes=ON,
    pain_threshold=list(terms.PAINS),
    tolerance=list(terms.TOLERANCES),
    no_brain=ON,
    no_vitals=ON,
    male=[False],
    damage_reduction=[2],
    bonus=[1],
    dodge_includes_reeling=ON,
)
STATES = some(
    hp=[-8, 2, 12],
    stunned=ON,
    shock_now=[2],
    posture=list(terms.POSTURES),
    crippled_arm=ON,
    ammunition=[1, 30],
    aim=[1, 3],
    speed=[5],
    cover=["half"],
    covered=["leg"],
    half_covered=["torso"],
    cover_dr=[1],
    head_down=ON,
    unaware=ON,
    visibility=["located"],
    bad_footing=ON,
    distraction=["minor"],
    manoeuvre=["all_out_attack", "all_out_defence"],
)
ORDERS = some(
    manoeuvre=list(terms.ATTACKS),
    location=["random", "vitals", "leg", "skull"],
    mode=[1],
    slug=ON,
    braced=ON,
    off_hand=ON,
    close_combat=ON,
    in_the_way=[1],
    attacked_from=list(terms.FACINGS),
    bonus=[3],
)


@st.composite
def engagements(draw):
    def fighter(name):
        figures = {"name": name, "skill": 18, "st": 11, "weapon": [{"name": "Gun", **draw(WEAPONS)}], **draw(UNITS)}
        return Fighter(SYSTEM.units.model.read(figures), PLAY.state.read(draw(STATES)))

    return Engagement(
        Strike("Bob", "Gun", Firing(0, draw(st.integers(1, 3)))),
        PLAY.order.read(draw(ORDERS)),
        fighter("Ann"),
        fighter("Bob"),
        Between(5, draw(st.sampled_from([2, 5])), draw(st.integers(-3, 3))),
        PLAY.scene.read(draw(some(light=["torch"], darkness=[2]))),
        draw(st.sampled_from(list(terms.DEFENCES))),
    )


def seen_of(attack):
    rolls = [roll(attack.outcome, KeyedDice(bytes([seed]))) for seed in range(8)]
    dice = [rolled.dice for rolled in rolls]
    results = [attack.result(rolled.outcome) for rolled in rolls]
    said = attack.remarks, attack.readings, attack.forbidden, attack.bcdice_omits
    return attack.sum, attack.questions, attack.amounts, said, dice, results


@given(engagements(), st.sampled_from(RULES))
def test_the_logged_shot_gives_the_attack_that_was_made(engaged, rules):
    logged = SYSTEM.shot.read(PLAY.shot(engaged, rules).written())
    assert seen_of(SYSTEM.attack(logged, rules)) == seen_of(PLAY.attack(PLAY.exchange(engaged, rules), rules))


@given(engagements())
def test_equal_units_give_exchanges_that_are_one_key(engaged):
    def copy(fighter):
        return Fighter(SYSTEM.units.model.read(fighter.unit.written()), fighter.state)

    strike, order, between, scene = engaged.strike, engaged.order, engaged.between, engaged.scene
    again = Engagement(strike, order, copy(engaged.shooter), copy(engaged.target), between, scene, engaged.defence)
    assert len({PLAY.exchange(each, RULES[0]) for each in (engaged, again)}) == 1
