"""The rules of ground combat, in the order that they are played.

1. `movement`: how far a unit walks, runs or drives.
2. `attack`: the sequence of a volley, whose steps follow.
3. `shooting`: range, and which weapons fire how many shots.
4. `to_hit`.
5. `wounds` against a living target, or `penetration` against an armour value. Either may allow one of the `saves`.
6. `criticals`: a vehicle's critical table.
7. `losses` and `armament`: the models and the weapons that a unit has left.
"""
