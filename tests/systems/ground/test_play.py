"""Fights, played in memory with dice that each test chooses."""

from fractions import Fraction

import pytest

from rangecard import Forbidden, Malformed
from rangecard.core.points import read_point
from rangecard.dice import SeededDice, TypedDice, roll
from rangecard.play.events import Fired
from rangecard.play.orders import checked
from rangecard.play.roster import read_roster
from rangecard.play.rounds import play_round
from rangecard.play.secrecy import GAME_MASTER, Viewer, redacted
from rangecard.systems.ground import SYSTEM
from rangecard.systems.turns import Between, Fighter
from tests.support.both_routes import assert_both_routes_agree
from tests.support.hidden_figures import assert_kept


class Dice:
    def __init__(self, *faces):
        self.source = TypedDice(faces)

    def roll(self, chance, round, who, slot, target):
        return roll(chance, self.source)


class Seeded:
    def roll(self, chance, round, who, slot, target):
        return roll(chance, SeededDice(f"{round}/{who.id}/{slot}"))


def squad(name="Squad", x=0, **more):
    figures = {"models": 3, "skill": 3, "toughness": 3, "weapon": ["Rifle: 24in S3"]}
    return {"name": name, "side": name, "position": [x, 0], **figures, **more}


def tank(name="Tank", x=20, **more):
    figures = {"crew": 3, "armour": 10, "move": 8, "weapon": ["Stubber: 36in S3", "Cannon: 36in S10"]}
    return {"name": name, "side": name, "position": [x, 0], **figures, **more}


def gunner(**more):
    """It hits on 3+, and always penetrates."""
    return squad("Gunner", **{"models": 1, "weapon": ["Lance: 48in S10"], "order": {"at": "Tank"}} | more)


def fight_of(*units, rules=None):
    return read_roster({"system": "ground", "unit": list(units)}, rules).played(Dice())


def played(fight, *faces):
    dice = Dice(*faces)
    fight, events = play_round(fight, dice)
    assert not dice.source.unused
    return fight, [event for event in events if isinstance(event, Fired)]


def x_of(fight, name):
    return fight.named(name).position.distance(read_point([0, 0]))


def foreseen(fight, name, viewer=GAME_MASTER, **order):
    return checked(fight, fight.named(name), order, viewer).shots


@pytest.mark.parametrize(
    ("unit", "move", "rules", "reaches"),
    [
        (squad(), "walk", None, 5),
        (squad(), "run", None, 10),
        (squad(move=7), "walk", None, 5),
        (squad(move=7), "run", {"movement": {"infantry_profile": True}}, 12),
        (squad(), "walk", {"movement": {"walk": 4}}, 4),
        (tank(x=0), "walk", None, 8),
        (tank(x=0, move=None), "walk", None, 12),
        (tank(x=0, move=None), "walk", {"movement": {"vehicle": 6}}, 6),
        (tank(x=0, type="bunker"), "walk", None, 0),
    ],
)
def test_how_far_a_unit_goes(unit, move, rules, reaches):
    fight = fight_of(squad("Mark", 50), unit | {"order": {"move": "stand"}}, rules=rules)
    me = fight.named(unit["name"])
    fight = fight.having(me._replace(order=fight.play.order.read({"move": move, "toward": "Mark"})))
    assert x_of(played(fight)[0], unit["name"]) == reaches


def test_a_run_of_six_and_a_die():
    fight = fight_of(squad(order={"move": "run", "toward": "Tank"}), tank(), rules="5e")
    assert x_of(played(fight, 2)[0], "Squad") == 8


@pytest.mark.parametrize(
    ("order", "needs"),
    [({}, 3), ({"move": "walk"}, 4), ({"toward": "Tank"}, 4), ({"keep": 18}, 4), ({"keep": 20}, 3)],
)
def test_the_bonus_is_for_a_unit_that_really_did_not_move(order, needs):
    fight = fight_of(squad(order={"at": "Tank", **order}), tank())
    assert foreseen(fight, "Squad", at="Tank", **order)[0].attack.target == needs
    assert played(fight, 1, 1, 1)[1][0].attack.target == needs


@pytest.mark.parametrize(
    ("name", "order", "told"),
    [
        ("Squad", {"move": "run", "at": "Tank"}, "run"),
        ("Squad", {"move": "stand", "toward": "Tank"}, "stands still"),
        ("Squad", {"toward": "Tank", "distance": 6}, "further"),
        ("Squad", {"weapon": "rifle"}, "no target"),
        ("Squad", {"weapon": "4x rifle", "at": "Tank"}, "only 3"),
        ("Tank", {"move": "run"}, "does not run"),
    ],
)
def test_an_order_is_checked(name, order, told):
    with pytest.raises((Forbidden, Malformed), match=told):
        foreseen(fight_of(squad(), tank()), name, **order)


@pytest.mark.parametrize(("simultaneous", "shots_back"), [(False, 1), (True, 3)])
def test_the_fallen_fire_back_only_when_fire_is_simultaneous(simultaneous, shots_back):
    units = squad("A", order={"at": "B"}), squad("B", 10, order={"at": "A"})
    fight, _ = played(
        fight_of(*units, rules={"play": {"simultaneous": simultaneous}}), 3, 4, 3, 4, 1, *[1] * shots_back
    )
    assert fight.named("B").state.models == 1


@pytest.mark.parametrize(
    ("kind", "faces", "explosions"),
    [
        ("tank", (3, 1, 6, 1, 3, 1), [True, False]),
        ("skimmer", (3, 1, 5, 3, 1, 6, 1), [False, True]),
    ],
)
def test_under_simultaneous_fire_a_vehicle_explodes_once(kind, faces, explosions):
    units = gunner(), gunner() | {"name": "Loader"}, tank(type=kind)
    fight, fired = played(fight_of(*units, rules={"play": {"simultaneous": True}}), *faces)
    assert [shot.rolled.outcome.explodes for shot in fired] == explosions
    assert fight.named("Tank").state.fate == "explodes"


def test_a_weapon_keeps_its_dice_whatever_else_is_ordered():
    def throws(at, weapon):
        guns = ["Left: 48in S10 Heavy 9", "Right: 48in S10 Heavy 9"]
        units = tank("Me", 0, weapon=guns, order={"at": at, "weapon": weapon}), tank("A", 20), tank("B", 40)
        _, events = play_round(fight_of(*units), Seeded())
        fired = [event for event in events if isinstance(event, Fired)]
        return [(shot.slot, die.draw.address, die.throw.faces) for shot in fired for die in shot.rolled.dice]

    both = throws(["A", "B"], ["Left", "Right"])
    assert sorted(throws(["B", "A"], ["Right", "Left"])) == sorted(both)
    assert set(throws(["B"], ["Right"])) < set(both)
    assert len({throw[:2] for throw in both}) == len(both)


def test_wounds_carry_over():
    fight = fight_of(gunner(), squad("Tank", 10, wounds=2, models=2))
    states = []
    while not fight.is_over:
        fight, _ = played(fight, 3, 2)
        states.append((fight.named("Tank").state.models, fight.named("Tank").state.wounded))
    assert states == [(2, 1), (1, 0), (1, 1), (0, 0)]


def test_the_special_weapon_is_lost_last_and_can_fire_elsewhere():
    armed = squad(models=5, weapon=["Rifle: 24in S3", "1x Lance: 24in S9"], state={"models": 3})
    fight = fight_of(armed, tank(), squad("Foe", 10))
    shots = foreseen(fight, "Squad", weapon=["rifle", "lance"], at=["Foe", "Tank"])
    hits = [shot.attack.odds(shot.attack.amounts[0]).mean() for shot in shots]
    assert hits == [Fraction(4, 3), Fraction(2, 3)]


@pytest.mark.parametrize("simultaneous", [False, True])
@pytest.mark.parametrize(("face", "moves"), [(1, 8), (3, 0)])
def test_shaken_and_stunned_last_for_one_turn(face, moves, simultaneous):
    units = gunner(), tank(order={"at": "Gunner", "weapon": "stubber", "away": "Gunner"})
    fight = fight_of(*units, rules={"play": {"simultaneous": simultaneous}})
    fight, fired = played(fight, 3, 1, face, *[1] * simultaneous)
    start = 20
    if simultaneous:
        start = 28
        fight, fired = played(fight, 1)
    assert (len(fired), x_of(fight, "Tank")) == (1, start + moves)
    fight = fight.having(fight.named("Gunner")._replace(position=fight.named("Tank").position))
    assert len(played(fight, 1, 1)[1]) == 2


def test_a_shaken_crew_fires_snap_shots_in_7e():
    fight = fight_of(gunner(), tank(hull_points=3, order={"at": "Gunner"}), rules="7e")
    fight, fired = played(fight, 4, 1, 1, 5, 5)
    assert (fired[1].attack.target, fight.named("Tank").state.hull_points) == (6, 2)


@pytest.mark.parametrize(("lost", "left"), [("strongest", "Stubber"), ("first", "Cannon"), ("last", "Stubber")])
def test_a_destroyed_weapon_fires_no_more(lost, left):
    fight = fight_of(gunner(), tank(order={"at": "Gunner"}), rules={"play": {"weapon_lost": lost}})
    assert played(fight, 3, 1, 4, 1)[1][1].weapon == left


def test_damage_builds_up_from_round_to_round():
    fight = fight_of(gunner(), tank())
    seen = []
    while not fight.is_over:
        fight, _ = played(fight, 3, 1, 5)
        state = fight.named("Tank").state
        seen.append(state.fate or (state.immobilised, state.weapons_lost))
    assert seen == [(True, 0), (True, 1), (True, 2), "wrecked"]


def test_an_immobilised_vehicle_stays_put_and_gets_the_bonus():
    fight = fight_of(gunner(), tank(order={"at": "Gunner", "toward": "Gunner"}))
    fight, fired = played(fight, 3, 1, 5, 1, 1)
    assert (x_of(fight, "Tank"), fired[1].attack.target) == (20, 3)


def test_an_explosion_hits_each_model_in_its_radius():
    fight = fight_of(gunner(), tank(), squad("Near", 23), squad("Far", 24))
    fight, _ = played(fight, 3, 1, 6, 3, 4, 4, 3)
    assert [fight.named(name).state.models for name in ("Near", "Far")] == [1, 3]


@pytest.mark.parametrize(("order", "hits"), [({}, 2), ({"hits": 5}, 5)])
def test_a_blast_scores_the_orders_hits_or_the_settings(order, hits):
    rules = {"extends": "7e", "play": {"blast_hits": 2}}
    fight = fight_of(gunner(weapon=["Mortar: 48in S4, Blast"]), tank(), rules=rules)
    attack = foreseen(fight, "Gunner", at="Tank", **order)[0].attack
    assert attack.odds(attack.amounts[0]).mean() == hits


@pytest.mark.parametrize("target", [tank(hull_points=3), squad("Tank", 10, wounds=2, save="3+")])
@pytest.mark.parametrize("secret", list(SYSTEM.play.secrets))
def test_a_player_can_order_fire_at_a_secret(target, secret):
    viewer = Viewer("Gunner")
    fight = redacted(fight_of(gunner(), target | {"secret": [secret]}, rules="7e"), viewer)
    attack = foreseen(fight, "Gunner", viewer, at="Tank")[0].attack
    assert attack.chance(attack.questions[0]) == Fraction(1, 2)
    assert (len(attack.questions) == 2) == (secret == "armour")
    facts = {fact.id for fact in fight.play.status(fight.named("Tank").fighter, fight.rules)}
    assert bool(facts & {"wounded", "hull_points"}) == (secret != "wounds")


@pytest.mark.parametrize(("range", "move"), [(12, None), (17, "walk"), (18, "run")])
def test_the_tactic_closes_until_a_weapon_that_can_harm_is_in_range(range, move):
    fight = fight_of(squad(weapon=["Rifle: 24in S3", "1x Lance: 12in S8"]), tank())
    fighters = fight.named("Squad").fighter, fight.named("Tank").fighter
    assert fight.play.tactic(*fighters, Between(range, range), fight.rules).get("move") == move


def test_cover_that_the_rules_lack_is_refused():
    with pytest.raises(Malformed, match="hedge"):
        fight_of(squad(state={"cover": "hedge"}), tank())


def test_a_unit_needs_a_toughness_or_armour():
    with pytest.raises(Malformed, match="toughness or an armour"):
        fight_of(squad(toughness=None), tank())


@pytest.mark.parametrize("rules", ["forum", "5e", "7e"])
def test_the_example_plays(rules):
    fight = read_roster(SYSTEM.example, rules).played(Seeded())
    for _ in range(20):
        fight, _ = play_round(fight, Seeded())
    assert sum(bool(each.out) for each in fight.combatants.values()) >= 2


@pytest.mark.parametrize("rules", ["forum", "7e"])
@pytest.mark.parametrize(
    ("hiding", "secret", "change"),
    [
        (tank(), "skill", {"crew": 1}),
        (squad(x=20), "skill", {"skill": 1}),
        (tank(hull_points=4), "weapons", {"weapon": ["Stubber: 36in S3"]}),
        (squad(x=20, wounds=2), "weapons", {"weapon": ["Stubber: 36in S5"]}),
        (tank(), "armour", {"armour": 13}),
        (squad(x=20), "armour", {"toughness": 9}),
        (squad(x=20), "armour", {"save": "2+"}),
        (squad(x=20), "wounds", {"wounds": 3}),
        (squad(x=20, toughness=6, wounds=2), "wounds", {"state": {"wounded": 1}}),
    ],
)
def test_a_secret_names_all_that_gives_it_away(hiding, secret, change, rules):
    assert_kept(
        "ground", rules, squad("Gunner", models=1, weapon=["Lance: 48in S9 Heavy 4"]), hiding, secret, [{}, change]
    )


def test_secret_hull_points_name_all_that_gives_them_away():
    changes = [{"hull_points": 1}, {"hull_points": 4}]
    assert_kept("ground", "7e", gunner(weapon=["Lance: 48in S9 Heavy 4"]), tank(), "wounds", changes)


@pytest.mark.parametrize(
    ("unit", "state", "told"),
    [
        (squad(wounds=2), {"models": 3, "wounded": 1}, []),
        (squad(), {"models": 4}, ["more_than_it_has"]),
        (squad(wounds=2), {"wounded": 2}, ["too_wounded"]),
        (squad(), {"hull_points": 2}, ["not_its_kind"]),
        (tank(hull_points=3), {"hull_points": 3, "weapons_lost": 2}, []),
        (tank(hull_points=3), {"hull_points": 4, "weapons_lost": 3}, ["more_than_it_has"] * 2),
        (tank(), {"models": 2}, ["not_its_kind"]),
        (tank(weapon=[{"name": "Frag", "mode_of": "Launcher"}]), {}, ["mode_of_nothing"]),
    ],
)
def test_a_state_that_the_unit_cannot_have_is_doubted(unit, state, told):
    fight = fight_of(unit, squad("Foe"), rules="7e")
    me = fight.named(unit["name"])
    doubts = fight.play.doubts(Fighter(me.unit, me.state.but(**state)), fight.rules)
    assert [doubt.phrase.id for doubt in doubts] == told


def refitted(rules, before, after):
    fight = fight_of(before, squad(), rules=rules)
    me, unit = fight.named("Tank"), fight_of(after, squad()).named("Tank").unit
    state = fight.play.adjusted(me.fighter, Fighter(unit, me.state), fight.rules)
    return fight.having(me._replace(unit=unit, state=fight.play.state.read(state.written())))


@pytest.mark.parametrize("lost", ["strongest", "last"])
@pytest.mark.parametrize(
    ("weapons", "fires"),
    [
        (["Stubber: 36in S3", "Big gun: 36in S10"], "Stubber"),
        (["Stubber: 36in S3", "Cannon: 36in S2"], "Stubber"),
        (["Stubber: 36in S3", "Cannon: 36in S10", "Doom: 36in S20"], "Stubber, Doom"),
        (["Cannon: 36in S10", "Stubber: 36in S3"], "Stubber"),
        (["Stubber: 36in S3"], "Stubber"),
    ],
)
def test_the_destroyed_weapon_stays_the_destroyed_one(weapons, fires, lost):
    fight = refitted({"play": {"weapon_lost": lost}}, tank(state={"weapons_lost": 1}), tank(weapon=weapons))
    assert foreseen(fight, "Tank", at="Squad")[0].strike.weapon == fires


@pytest.mark.parametrize(("rules", "left"), [("7e", 3), ("forum", None)])
def test_hull_points_given_late_start_full(rules, left):
    assert refitted(rules, tank(), tank(hull_points=3)).named("Tank").state.hull_points == left


@pytest.mark.parametrize("rules", ["forum", "5e", "7e", {"extends": "7e", "play": {"simultaneous": True}}])
def test_a_fights_exchange_and_its_stored_shot_are_the_same_attack(rules):
    assert_both_routes_agree(SYSTEM.example, rules, rounds=3)


@pytest.mark.parametrize(
    ("gun", "armour", "harms"),
    [
        ("S7", 14, False),
        ("S7, Lance", 14, True),
        ("S5, Lance", 14, False),
        ("S4, Melta", 16, True),
        ("S4, Melta", 17, False),
        ("S4, Rending", 13, True),
        ("S4, Rending", 14, False),
        ("S4, Armourbane, Rending", 22, True),
    ],
)
def test_the_tactic_knows_what_each_special_rule_can_harm(gun, armour, harms):
    """A pistol that can harm anything is out of range, so the squad stays only if its long gun will do."""
    armed = squad(weapon=[f"Long gun: 36in {gun}", "1x Pistol: 6in S30"])
    fight = fight_of(armed, tank(armour=armour), rules="7e")
    fighters = fight.named("Squad").fighter, fight.named("Tank").fighter
    assert fight.play.tactic(*fighters, Between(18, 18), fight.rules).get("move") == (None if harms else "run")
