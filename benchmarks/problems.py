"""Six odds problems, each written for rangecard, icepool and dyce as a user of that library would write it.

Every route works out the whole distribution, and answers with its exact mean.
"""

from fractions import Fraction

import dyce
import icepool

from rangecard.dice import dice, joint, odds, shared

SKILLS = range(6, 26)
ARMOURS = range(0, 20, 2)


def hits_scored(roll, skill, recoil, shots):
    """3d6 under skill, and one more hit for each `recoil` of margin."""
    if roll > 16 or roll > max(4, skill):
        return 0
    return min(shots, max(0, skill - roll) // recoil + 1)


def body_part(roll):
    if roll <= 4:
        return "skull"
    if roll in (15, 16):
        return "hand"
    return "limb" if 6 <= roll <= 8 or 12 <= roll <= 14 else "torso"


def injury(part, damage, armour):
    through = damage - armour - (2 if part == "skull" else 0)
    if through <= 0:
        return 0
    if part == "skull":
        return through * 4
    return through if part == "torso" else min(through, 6 if part == "limb" else 4)


def degrees(roll):
    return 10 - roll // 10 if roll < 94 else 0


def soaked(damage):
    return max(damage - 2, 0)


def unsaved(hit, wound, save):
    return 1 if hit >= 3 and wound >= 4 and save <= 2 else 0


class Rangecard:
    name = "rangecard"

    def many_dice(self):
        return odds(dice(300, 6)).mean()

    def burst(self, skill, recoil, shots, armour):
        return odds(self.one_hit(armour).times(self.hits(skill, recoil, shots))).mean()

    @shared
    def hits(self, skill, recoil, shots):
        return dice(3, 6).map(lambda roll: hits_scored(roll, skill, recoil, shots))

    @shared
    def one_hit(self, armour):
        return joint(lambda part, damage: injury(part, damage, armour), dice(3, 6).map(body_part), dice(5, 6))

    def full_auto(self):
        return odds(dice(3, 10, keep=2).map(soaked).times(dice(1, 100).map(degrees))).mean()

    def volley(self):
        d6 = dice(1, 6)
        return odds(joint(unsaved, d6, d6, d6).times(120)).mean()


class Icepool:
    """Its own `d6` would remember sums from one timed run to the next, so each problem makes its dice anew."""

    name = "icepool"

    def die(self, sides):
        return icepool.Die(range(1, sides + 1))

    def many_dice(self):
        return (300 @ self.die(6)).mean()

    def burst(self, skill, recoil, shots, armour):
        d6 = self.die(6)
        hits = (3 @ d6).map(lambda roll: hits_scored(roll, skill, recoil, shots))
        one_hit = icepool.map(lambda part, damage: injury(part, damage, armour), (3 @ d6).map(body_part), 5 @ d6)
        return (hits @ one_hit).mean()

    def full_auto(self):
        return (self.die(100).map(degrees) @ self.die(10).highest(3, 2).map(soaked)).mean()

    def volley(self):
        d6 = self.die(6)
        return (120 @ icepool.map(unsaved, d6, d6, d6)).mean()


class Dyce:
    name = "dyce"

    def many_dice(self):
        return self.mean(300 @ dyce.H(6))

    def burst(self, skill, recoil, shots, armour):
        d6 = dyce.H(6)
        hits = self.mapped(lambda roll: hits_scored(roll, skill, recoil, shots), 3 @ d6)
        one_hit = self.mapped(lambda part, damage: injury(part, damage, armour), self.mapped(body_part, 3 @ d6), 5 @ d6)
        return self.mean(self.repeated(one_hit, hits))

    def full_auto(self):
        best_two = (3 @ dyce.P(10)).at(-2, -1)
        return self.mean(self.repeated(self.mapped(soaked, best_two), self.mapped(degrees, dyce.H(100))))

    def volley(self):
        d6 = dyce.H(6)
        return self.mean(120 @ self.mapped(unsaved, d6, d6, d6))

    def mapped(self, rule, *sources):
        return dyce.expand(lambda *results: rule(*(result.outcome for result in results)), *sources)

    def repeated(self, one, counts):
        return dyce.expand(lambda count: count.outcome @ one if count.outcome else 0, counts)

    def mean(self, histogram):
        return Fraction(sum(outcome * ways for outcome, ways in histogram.items()), histogram.total)


CARD = "GURPS card, 20 skills by 10 armours"
PROBLEMS = {
    "300d6": lambda route: route.many_dice(),
    "GURPS burst of 10": lambda route: route.burst(16, 2, 10, 6),
    CARD: lambda route: [route.burst(skill, 2, 10, armour) for skill in SKILLS for armour in ARMOURS],
    "GURPS burst, up to 38 hits": lambda route: route.burst(40, 1, 100, 2),
    "d100 full auto": lambda route: route.full_auto(),
    "120 shots of hit, wound and save": lambda route: route.volley(),
}
