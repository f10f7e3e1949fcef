"""A burst of piercing damage at a random location, with critical hits, written for icepool from the GURPS rules."""

from functools import cache
from typing import NamedTuple

import icepool

SHOTS, RAPID_FIRE_BONUS, RECOIL, DICE, HP = 10, 2, 2, 5, 11
PLACES = {3: "skull", 4: "skull", 5: "face", 15: "extremity", 16: "extremity"}
PLACES |= dict.fromkeys((6, 7, 8, 12, 13, 14), "limb")
MOST_INJURY = {"limb": HP // 2 + 1, "extremity": HP // 3 + 1}


class Critical(NamedTuple):
    times: int = 1
    maximum: bool = False
    dr: str = "full"
    eye: bool = False


ORDINARY = Critical()
EITHER = {15: Critical(maximum=True), 16: Critical(times=2), 17: Critical(dr="half"), 18: Critical(times=3)}
ON_THE_BODY = EITHER | {3: Critical(times=3), 4: Critical(dr="half"), 5: Critical(times=2), 6: Critical(maximum=True)}
ON_THE_HEAD = EITHER | {3: Critical(maximum=True, dr="none")}
ON_THE_HEAD |= dict.fromkeys((4, 5), Critical(dr="half, up")) | dict.fromkeys((6, 7), Critical(eye=True))


def injury(place, critical, rolled, armour):
    place = "eye" if critical.eye else place
    dr = armour + (2 if place == "skull" else 0)
    dr = {"full": dr, "half": dr // 2, "half, up": (dr + 1) // 2, "none": 0}[critical.dr]
    through = max(0, (DICE * 6 if critical.maximum else rolled) * critical.times - dr)
    return through * 4 if place in ("skull", "eye") else min(through, MOST_INJURY.get(place, through))


def one_hit(armour, critical):
    d6 = icepool.Die(range(1, 7))
    damage, roll = DICE @ d6, 3 @ d6

    def on(place):
        table = (ON_THE_HEAD if place in ("skull", "face") else ON_THE_BODY) if critical else {}
        results = roll.map(lambda total: table.get(total, ORDINARY))
        return icepool.map(lambda result, rolled: injury(place, result, rolled, armour), results, damage)

    return roll.map(lambda total: PLACES.get(total, "torso")).map(on).simplify()


def scored(roll, skill):
    """The number of hits, and whether the first is critical."""
    if roll > 16 or roll > max(4, skill):
        return 0, False
    return min(SHOTS, 1 + max(0, skill - roll) // RECOIL), roll <= min(6, max(4, skill - 10))


def card(skills, armours, *, sharing):
    """The mean injury of each cell. With `sharing`, cells of one armour use the same dice and the same sums of them."""
    kept = cache if sharing else lambda rule: rule

    @kept
    def bursts(armour):
        ordinary, first = one_hit(armour, False), one_hit(armour, True)
        return cache(lambda hits, critical: first + (hits - 1) @ ordinary if critical else hits @ ordinary)

    def cell(skill, armour):
        results = (3 @ icepool.Die(range(1, 7))).map(lambda roll: scored(roll, skill + RAPID_FIRE_BONUS))
        return results.map(bursts(armour), star=True).mean()

    return [[cell(skill, armour) for armour in armours] for skill in skills]
