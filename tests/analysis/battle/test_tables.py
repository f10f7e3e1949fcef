"""From the same random numbers, the tables give the very battle that the plain turn gives."""

from itertools import cycle

import pytest

from rangecard.analysis.battle import memory, playing, tables
from rangecard.analysis.battle.field import drawn_up, unplayed
from rangecard.analysis.battle.memory import Scales
from rangecard.analysis.battle.playing import Battle, Battlefield
from rangecard.analysis.battle.states import Answers
from rangecard.analysis.battle.tables import Shelf
from rangecard.core.memo import Scratch
from rangecard.play.roster import read_roster
from rangecard.play.rounds import next_up, take_turn
from rangecard.play.turn import Turn
from rangecard.systems.registry import all_systems
from tests.analysis.battle.rosters import BY_TACTICS, GUNMAN, ODD, PISTOL, UNDER_ORDERS, sides, told
from tests.analysis.battle.test_whole_fights import Dice

EXAMPLES = {f"{name}, example": system.example for name, system in all_systems().items()}
ROSTERS = BY_TACTICS | UNDER_ORDERS | ODD | EXAMPLES


def battle(roster, **more):
    return Battle(drawn_up(read_roster(roster)), "s", 25, **more)


def endings(battle, numbers=range(8), **more):
    return list(map(Battlefield(battle, **more).played, numbers))


@pytest.mark.parametrize("name", ROSTERS)
def test_each_battle_ends_as_it_does_by_the_plain_turn(name):
    field = Battlefield(battle(ROSTERS[name]))
    quick = list(map(field.played, range(8)))
    assert not field.plainly
    assert quick == endings(battle(ROSTERS[name]), plainly=True)
    assert len({repr(each) for each in quick}) > 2


@pytest.mark.parametrize("name", ["space", "ground", "gurps", "d100"])
def test_so_does_one_at_a_fixed_range(name):
    held = battle(BY_TACTICS[f"{name}, no map"] | {"range": 9}, holds_range=True)
    assert endings(held, range(4)) == endings(held, range(4), plainly=True)


@pytest.mark.parametrize("name", ["space, no map", "ground", "gurps, melee", "d100, orders"])
def test_what_the_tables_hold_changes_no_battle(name, monkeypatch):
    forwards = endings(battle(ROSTERS[name]))
    assert endings(battle(ROSTERS[name]), reversed(range(8)))[::-1] == forwards
    monkeypatch.setattr(playing, "_STRETCH", 1)
    monkeypatch.setattr(playing, "_SECONDS_BETWEEN_WEIGHINGS", -1)
    monkeypatch.setattr(tables.gc, "collect", lambda: thrown_away.append(1))
    thrown_away = []
    assert endings(battle(ROSTERS[name]), range(2), shelf=Shelf(Scales(-1e9))) == forwards[:2]
    assert thrown_away


@pytest.mark.parametrize("name", ["space", "ground, no map", "gurps", "gurps, melee", "d100, orders"])
def test_nor_does_lightening_them_in_every_round(name, monkeypatch):
    whole = endings(battle(ROSTERS[name]), range(4))
    monkeypatch.setattr(playing, "_SECONDS_BETWEEN_WEIGHINGS", -1)
    monkeypatch.setattr(playing, "_STRETCH", 1)
    # Marked and cut back; marked higher, and cut back to the first mark; cut back past every mark.
    weights, kept, cut = cycle([70, 101, 0, 90, 101, 95, 0, *[101] * 6, 0]), [], Scratch.cut_back
    monkeypatch.setattr(Battlefield, "weight", lambda field: next(weights))
    monkeypatch.setattr(Scratch, "cut_back", lambda it, level: cut(it, level) or kept.append(any(map(len, it))))
    assert endings(battle(ROSTERS[name]), range(4), shelf=Shelf(Scales(100))) == whole
    assert set(kept) == {True, False}


def test_tables_that_are_cut_back_again_and_again_are_thrown_away_in_the_end(monkeypatch):
    """The objects never grow here, so only the gaps that the cuts leave can fill the memory."""
    monkeypatch.setattr(memory.sys, "getallocatedblocks", lambda: 0)
    field = Battlefield(battle(ROSTERS["gurps"]), shelf=Shelf(Scales(0.001)))
    field.played(0)
    table, too_heavy = field.shelf.tables.sampler.scratch.blank(), []
    for _ in range(1000):
        table.update(dict.fromkeys(range(100)))
        too_heavy.append(field._is_too_heavy())
    assert too_heavy[-1]
    assert not any(too_heavy[:10])
    lost = field.scales.megabytes()
    field.shelf.empty()
    assert 0 < field.scales.megabytes() < lost / 2


@pytest.mark.parametrize("name", ["gurps", "d100"])
def test_lightened_tables_are_filled_again_without_the_rules(name, monkeypatch):
    field = Battlefield(battle(ROSTERS[name]))
    first = field.score(range(8))
    for scratch in field._scratches():
        scratch.wipe()
    monkeypatch.setattr(Answers, "_asked", None)
    assert field.score(range(8)) == first


def edited(roster):
    """With another unit like its last, and with its first in a state that no battle has begun in."""
    last = roster["unit"][-1]
    yield roster
    yield roster | {"unit": [*roster["unit"], last | {"name": "Another"}]}
    fight = read_roster(roster).played(dice := Dice("edited"))
    yield unplayed(take_turn(fight, [each.id for each in next_up(fight)], dice).fight)


@pytest.mark.parametrize("name", ["space", "ground, no map", "gurps", "gurps, melee", "d100, orders"])
def test_battles_that_share_tables_end_as_each_does_alone(name):
    battles = [battle(it) if isinstance(it, dict) else Battle(it, "s", 25) for it in edited(ROSTERS[name])]
    shelf = Shelf()
    fields = [Battlefield(each, shelf=shelf) for each in battles]
    in_turn = [[field.played(number) for field in fields] for number in range(4)]
    assert list(map(list, zip(*in_turn, strict=True))) == [endings(each, range(4)) for each in battles]


def test_one_shelf_serves_any_setting_and_asks_nothing_twice_in_the_same(monkeypatch):
    shelf, near, other = Shelf(), battle(ROSTERS["gurps"]), battle(ROSTERS["d100"])
    fields = [Battlefield(each, shelf=shelf) for each in (near, other, battle(ROSTERS["gurps"], holds_range=True))]
    for field in (*fields, *fields):
        assert [field.played(0)] == endings(field.battle, range(1))
    first = endings(near, shelf=shelf)
    monkeypatch.setattr(Answers, "_asked", None)
    assert endings(battle(ROSTERS["gurps"]), shelf=shelf) == first


def test_counts_spare_most_askings_of_the_rules_and_change_no_battle(monkeypatch):
    tough = GUNMAN | {"hp": 40, "weapon": [PISTOL | {"shots": "60(2)"}]}
    played, asked = battle(sides("gurps", [tough], [tough], 6)), []
    play = type(played.fight.play)
    monkeypatch.setattr(play, "plan", lambda *given, plan=play.plan: asked.append(1) or plan(*given))
    with_counts, askings = endings(played, range(30)), len(asked)
    monkeypatch.setattr(play, "counts", ())
    assert endings(played, range(30)) == with_counts
    assert len(asked) - askings > 3 * askings


@pytest.mark.parametrize(("name", "counts"), [("space", ("hull", "shield", "move")), ("ground", ("models", "wounded"))])
def test_any_attribute_may_be_called_a_count(name, counts, monkeypatch):
    played = battle(ROSTERS[name])
    monkeypatch.setattr(type(played.fight.play), "counts", counts)
    assert endings(played) == endings(played, plainly=True)


@pytest.mark.parametrize(
    ("name", "view"),
    [
        ("space", "range_view"),
        ("ground", "range_view"),
        ("gurps", "wound_view"),
        ("d100", "tactic_view"),
        ("gurps, no map", "strike_range_view"),
        ("d100, a brawl", "company_view"),
    ],
)
def test_a_view_that_leaves_too_much_out_would_be_noticed(name, view, monkeypatch):
    played = battle(ROSTERS[name])
    monkeypatch.setattr(type(played.fight.play), view, lambda *given: "all alike")
    assert endings(played) != endings(played, plainly=True)


@pytest.mark.parametrize("name", [*BY_TACTICS, "gurps, in a line"])
def test_no_strike_of_the_tactics_nor_any_that_it_leads_to_needs_the_plain_turn(name, monkeypatch):
    field, fired = Battlefield(battle(ROSTERS[name])), []
    monkeypatch.setattr(Turn, "_fire", lambda *given, **more: fired.append(given))
    assert field.score(range(8)).out
    assert not fired


def test_a_system_that_keeps_a_name_and_does_not_say_so_is_played_plainly(monkeypatch):
    played = battle(sides("gurps", [told(GUNMAN, aim=1, as_needed=True)] * 2, [GUNMAN] * 2, 9))
    declared = endings(played)
    monkeypatch.setattr(type(played.fight.play), "naming", ())
    assert endings(played) == declared


def test_a_system_that_does_not_list_all_its_effect_fields_loses_none(monkeypatch):
    played = battle(BY_TACTICS["d100"])
    declared = endings(played)
    monkeypatch.setattr(type(played.fight.play), "effect_fields", ())
    assert endings(played) == declared


@pytest.mark.parametrize("name", ["gurps, orders", "gurps, watching", "d100, overwatch and fire", "ground, orders"])
def test_a_fight_in_mid_round_goes_on_alike_by_both(name):
    fight = read_roster(ROSTERS[name]).played(dice := Dice(name))
    while len(fight.done) < 2:
        fight = take_turn(fight, [each.id for each in next_up(fight)], dice).fight
    from_here = Battle(unplayed(fight), "s", 25)
    assert endings(from_here, range(4)) == endings(from_here, range(4), plainly=True)
