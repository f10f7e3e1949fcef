"""Space fights through the system protocol and `play/`, in memory."""

import pytest

from rangecard.core.errors import RangecardError
from rangecard.play.events import Fired, Told
from rangecard.play.orders import checked
from rangecard.play.rounds import play_round
from rangecard.play.secrecy import GAME_MASTER
from tests.support.ships import CANNON, Faces, in_memory, ordered, ship


def targets(events):
    return [event.attack.target for event in events if isinstance(event, Fired)]


def told(events):
    return [event.message.id for event in events if isinstance(event, Told)]


def gap(fight):
    return fight.between(fight.named("Kestrel"), fight.named("Anvil")).straight


def test_two_rounds():
    start = in_memory(ship("Kestrel", "Blue", 0), ship("Anvil", "Red", 1500, shield=40, recharge=10))
    fight = ordered(ordered(start, "Kestrel", at="Anvil", move="evade"), "Anvil", at="Kestrel")

    fight, events = play_round(fight, Faces("55,56"))
    assert targets(events) == [55, 55]
    anvil = fight.named("Anvil").state
    assert (fight.round, anvil.shield, anvil.hull, anvil.speed) == (2, 10, 340, 85)

    # The orders stand. Anvil is now 15 m/s the slower.
    fight, events = play_round(fight, Faces("60,50"))
    assert targets(events) == [60, 50]
    assert told(events) == ["repeats", "repeats"]
    assert (fight.named("Kestrel").state.hull, fight.named("Anvil").state.hull) == (300, 250)
    assert start.named("Anvil").state.hull == 400


def test_fire_is_simultaneous_so_two_ships_can_destroy_each_other():
    fight = in_memory(ship("Kestrel", "Blue", 0, hull=100), ship("Anvil", "Red", 1500, hull=100))
    fight, _ = play_round(ordered(ordered(fight, "Kestrel", at="Anvil"), "Anvil", at="Kestrel"), Faces("1,1"))
    assert (fight.is_over, fight.sides_left()) == (True, [])


def test_two_volleys_share_one_shield():
    fight = in_memory(ship("Kestrel", "Blue", 0, weapon=[CANNON, CANNON]), ship("Anvil", "Red", 1500, shield=150))
    fight, _ = play_round(ordered(fight, "Kestrel", at="Anvil"), Faces("1,1"))
    assert fight.named("Anvil").state.hull == 350


def test_an_order_that_has_become_impossible_is_reported_and_the_ship_still_flies():
    fight = in_memory(ship("Kestrel", "Blue", 0), ship("Anvil", "Red", 1500, hull=100), ship("Tongs", "Red", 9000))
    fight, _ = play_round(ordered(fight, "Kestrel", at="Anvil", move="evade"), Faces("1"))
    fight, events = play_round(fight, Faces())
    assert "cannot_fire_weapon" in told(events)
    assert fight.named("Kestrel").state.move == "evade"


@pytest.mark.parametrize("has_map", [True, False])
@pytest.mark.parametrize(
    ("kestrel", "anvil", "range"),
    [
        ({"toward": "Anvil"}, {}, 1000),
        ({"toward": "Anvil", "speed": 20}, {"away": "Kestrel"}, 1900),
        ({"away": "Anvil", "distance": "0.1 km"}, {"toward": "Kestrel", "speed": 999}, 1100),
        ({"toward": "Anvil", "keep": 1200}, {}, 1200),
        ({"toward": "Anvil", "keep": 1200}, {"toward": "Kestrel"}, 1200),
        ({"toward": "Anvil", "keep": 800}, {"toward": "Kestrel", "keep": 800}, 800),
    ],
)
def test_ships_move_five_seconds_at_their_speed(has_map, kestrel, anvil, range):
    fight = in_memory() if has_map else in_memory(ship("Kestrel", "Blue"), ship("Anvil", "Red"), range="1.5 km")
    fight, _ = play_round(ordered(ordered(fight, "Kestrel", **kestrel), "Anvil", **anvil), Faces())
    assert gap(fight) == range


def test_two_ships_that_charge_each_other_meet_and_do_not_pass():
    fight = in_memory(ship("Kestrel", "Blue", 0, top_speed=300), ship("Anvil", "Red", 400))
    fight, _ = play_round(ordered(ordered(fight, "Kestrel", toward="Anvil"), "Anvil", toward="Kestrel"), Faces())
    assert [each.position.coordinates[0] for each in fight.active()] == [300, 300]


@pytest.mark.parametrize("has_map", [True, False])
@pytest.mark.parametrize(("speed", "range"), [(200, 0), (100, 100), (50, 350)])
def test_a_chase_is_won_by_the_faster_ship(has_map, speed, range):
    kestrel, anvil = (0, 100) if has_map else (None, None)
    scene = {} if has_map else {"range": 100}
    fight = in_memory(ship("Kestrel", "Blue", kestrel, top_speed=speed), ship("Anvil", "Red", anvil), **scene)
    fight, _ = play_round(ordered(ordered(fight, "Kestrel", toward="Anvil"), "Anvil", away="Kestrel"), Faces())
    assert gap(fight) == range


def test_a_ship_that_flees_is_shot_at_once_more_and_one_that_surrenders_is_not():
    fight = ordered(in_memory(), "Kestrel", at="Anvil")
    fled, events = play_round(ordered(fight, "Anvil", leave="flee"), Faces("99"))
    assert (fled.sides_left(), targets(events)) == (["Blue"], [60])
    surrendered, events = play_round(ordered(fight, "Anvil", leave="surrender"), Faces())
    assert (fled.named("Anvil").order, surrendered.named("Anvil").order) == (None, None)
    assert (surrendered.sides_left(), targets(events)) == (["Blue"], [])


def test_an_order_is_foreseen_against_each_way_that_the_enemy_may_fly():
    fight = in_memory()
    shots = checked(fight, fight.named("Kestrel"), {"at": "anv"}, GAME_MASTER).shots
    assert [shot.attack.target for shot in shots] == [60, 55, 50]


@pytest.mark.parametrize(
    ("order", "problem"),
    [
        ({"at": "Kestrel"}, "own target"),
        ({"at": "Anvl"}, "Did you mean “Anvil”"),
        ({"at": "Far"}, "beyond the weapon's range"),
        ({"at": "Anvil", "weapon": "Laser"}, "Choose from: Cannon"),
        ({"at": "Anvil", "weapon": ["Cannon", "Cannon"]}, "only once"),
        ({"weapon": "Cannon"}, "no target"),
        ({"to": "501,0"}, "501 m is further than Kestrel can move with this order, which is 500 m"),
        ({"toward": "Anvil", "distance": 501}, "further"),
        ({"toward": "Anvil", "away": "Far"}, "one way"),
        ({"to": "1,000, 250"}, "not a position"),
        ({"keep": 500}, "whom"),
        ({"toward": "Anvil", "speed": 0}, "cannot move"),
    ],
)
def test_an_order_is_checked_when_it_is_given(order, problem):
    fight = in_memory(ship("Kestrel", "Blue", 0), ship("Anvil", "Red", 1500), ship("Far", "Red", 2001))
    with pytest.raises(RangecardError, match=problem):
        checked(fight, fight.named("Kestrel"), order, GAME_MASTER)


@pytest.mark.parametrize(
    ("ships", "scene", "problem"),
    [
        ([ship("A", "x", 0), ship("a", "y", 1)], {}, "unit.2.name: Another unit"),
        ([ship("A", "x", 0), ship("B", "y")], {}, "unit.2.position"),
        ([ship("A", "x", 0), ship("B", "y", 1)], {"range": 100}, "stored ranges"),
        ([ship("A", "x"), ship("B", "y")], {}, "how far A is from B"),
        ([ship("A", "x", 0, **{"class": "TL"})], {}, "unit.1.class"),
        ([ship("A", "x", 0, secret=["hul"])], {}, "Did you mean “hull”"),
        ([ship("A", "x", 0, order={"at": "B"})], {}, "unit.1.order.at"),
        ([ship("A", "x", 0, copies=1001)], {}, "limit"),
        ([ship("A", "x", 0)], {"terain": "gas"}, "Did you mean “terrain”"),
        ([ship("A", "x", 0)], {"terrain": "soup"}, "terrain: “soup”"),
        ([{"sheet": "secret.toml"}], {}, "was not sent"),
        ([ship("A", "x", 0)], {"rules": "secret.toml"}, "was not sent"),
    ],
)
def test_a_roster_that_cannot_be_used(ships, scene, problem):
    with pytest.raises(RangecardError, match=problem):
        in_memory(*ships, **scene)


def test_a_roster_may_give_copies_a_starting_state_and_ranges_of_their_own():
    ships = [ship("Drone", "Blue", copies=2, state={"hull": 100}), ship("Anvil", "Red")]
    fight = in_memory(*ships, range=800, ranges=[{"between": ["Drone 2", "Anvil"], "range": "1 km"}])
    anvil = fight.named("Anvil")
    assert [(each.name, each.state.hull, fight.between(each, anvil).straight) for each in fight.active()] == [
        ("Drone 1", 100, 800),
        ("Drone 2", 100, 1000),
        ("Anvil", 400, 0),
    ]
