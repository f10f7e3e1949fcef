"""The ground that an attack covers: a blast's circle, a spray's cone, the arc of suppressing fire, and scatter."""

import math
from fractions import Fraction
from typing import NamedTuple

from rangecard.core.numerals import Exact
from rangecard.dice import Chance, certain, dice, shared
from rangecard.systems.d100 import say
from rangecard.systems.d100.model.exchange import Action, Exchange, Place
from rangecard.systems.d100.model.names import CHARACTERISTICS
from rangecard.systems.d100.model.outcome import Landing, Outcome
from rangecard.systems.d100.model.settings import Rules
from rangecard.systems.d100.model.weapon import Firing
from rangecard.systems.d100.rules.conditions import AGAINST, NO_FIGURE
from rangecard.systems.d100.rules.declaration import Declaration
from rangecard.systems.d100.rules.tests import characteristic_test
from rangecard.systems.notes import Notes

SCATTER = say("scatter", "scatter")
DIRECTION = say("direction", "direction")
SMOKE = say("smoke_rounds", "rounds of smoke")
PINNING = say("pinning", "pinning")
NO_CROWD = say("crowd_idle", "Only suppressing fire is shared among others in the arc, so they are left out.")
STRAY_BLASTS = say("stray_blasts", "A blast that falls on someone else in the arc harms only that one.")

# Square roots and angles are floats, so a distance is judged to the millimetre and an angle to a thousandth.
_PLACES = 3


class Circle(NamedTuple):
    centre: Place
    radius: int

    def covers(self, place: Place) -> bool:
        return self.way_out(place) >= 0

    def way_out(self, place: Place) -> float:
        """How far one who stands there must move to leave it."""
        centre = self.centre
        return self.radius - round(math.hypot(place.beyond - centre.beyond, place.right - centre.right), _PLACES)


class Cone(NamedTuple):
    """It opens from the attacker, through the point that is aimed at, which is `range` metres away."""

    range: Exact
    length: Exact | None
    degrees: int

    def covers(self, place: Place) -> bool:
        ahead = float(self.range) + place.beyond
        is_near = self.length is None or round(math.hypot(ahead, place.right), _PLACES) <= self.length
        angle = round(abs(math.degrees(math.atan2(place.right, ahead))), _PLACES)
        return is_near and angle <= self.degrees / 2 and not place.is_attackers

    def way_out(self, place: Place) -> float:
        """How far one who stands there must move, to the side or past its end, taken as from its middle."""
        ahead = self.range + place.beyond
        measured = math.hypot(ahead, place.right) if place.right else ahead
        range = measured if place.from_attacker is None else place.from_attacker
        sideways = round(min(range, 10**6) * self._spread, _PLACES)
        return sideways if self.length is None else float(min(sideways, self.length - range))

    def too_wide_from(self, move: int) -> Fraction:
        """The range beyond which a move to the side no longer leaves it, to the centimetre."""
        return Fraction(round(move / self._spread * 100), 100)

    @property
    def _spread(self) -> float:
        return math.sin(math.radians(self.degrees / 2))


Area = Circle | Cone


def spray_cone(declared: Declaration, rules: Rules) -> Cone | None:
    return Cone(declared.metres, declared.reach, rules.qualities.spray.arc) if declared.firing.spray else None


def area_of(firing: Firing, cone: Cone | None, centre: Place) -> Area | None:
    """What an attack that comes down at `centre` covers, if it is a spray or a blast."""
    return cone or (None if firing.radius is None else Circle(centre, firing.radius))


def caught_in_spray(agility: int | None, rules: Rules) -> Chance[bool]:
    test = characteristic_test(agility, 0, AGAINST["spray"], rules, by_target=True)
    return test.map(lambda degrees: degrees is None or degrees < 0)


def scatter(firing: Firing, on_target: bool, skill_bonus: int, rules: Rules) -> Chance[Landing | None]:
    """Where a miss, or an indirect hit, comes down. `None` is on the very spot."""

    def off_by(metres: int) -> Chance[Landing | None]:
        if not metres:
            return certain(None)
        return dice(1, len(rules.directions), DIRECTION).map(lambda face: Landing(metres, rules.directions[face - 1]))

    if on_target:
        return dice(1, 10, SCATTER).map(lambda face: max(0, face - skill_bonus)).then(off_by)
    missed_by = dice(firing.indirect, 10, SCATTER) if firing.indirect else dice(1, rules.damage.scatter_die, SCATTER)
    return missed_by.then(off_by)


@shared
def smoke(rules: Rules) -> Chance[Outcome]:
    return rules.qualities.smoke.rounds.chance(SMOKE).map(lambda rounds: Outcome(smoke=max(0, rounds)))


class Suppression(NamedTuple):
    """Suppressing fire: its hits fall at random on the defender and the `crowd`, who all test against pinning."""

    crowd: int
    pinning: int
    despite_a_jam: bool = False
    """Overwatch pins its one target whatever comes of the shot."""


def suppression_of(exchange: Exchange, firing: Firing, rules: Rules, notes: Notes) -> Suppression | None:
    crowd = exchange.situation.crowd
    suppresses = exchange.action.suppresses and not firing.spray
    if crowd and not suppresses:
        notes.remark(NO_CROWD())
    if not (suppresses or exchange.action.overwatch):
        return None
    body = exchange.defender.body
    if body.willpower is None and not (body.never_pinned or exchange.situation.at_a_spot):
        notes.remark(NO_FIGURE(figure=CHARACTERISTICS("WP"), cause=PINNING))
    if not suppresses:
        return Suppression(0, rules.overwatch["pinning"], despite_a_jam=True)
    if crowd and firing.radius:
        notes.remark(STRAY_BLASTS())
    return Suppression(crowd, rules.modes[exchange.action.mode].pinning)


def suppressed_arc(action: Action, declared: Declaration, rules: Rules) -> Cone:
    return Cone(declared.metres, declared.farthest, rules.modes[action.mode].arc)
