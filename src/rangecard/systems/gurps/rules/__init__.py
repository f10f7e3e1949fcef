"""The rules of an attack. `attack.py` puts them together, and they read in this order:

1. `success`: success rolls, margins and criticals.
2. `size_table`: the Size and Speed/Range Table, and light.
3. `ranged`: rate of fire, Rcl, 1/2D and Max, shotguns, Malf.
4. `hit_location`: what is aimed at, random locations, cover.
5. `to_hit`: the effective skill, the attack roll and the number of hits.
6. `defence`: the dodge.
7. `criticals`: the critical hit tables.
8. `armour`: the DR at the place that is hit.
9. `damage`: from the damage roll to what penetrates.
10. `injury`: wounding, crippling, shock, major wounds and knockdown.
11. `explosions`: blasts and fragments.
12. `hits`: steps 7 to 11 for each hit that lands, with follow-up and linked damage.
13. `conditions`: reeling, death checks and unconsciousness, from the injury of all the hits.

`traits` holds the traits that change these steps. The tables are in `data/rules.toml`.

A function that takes `notes` runs once, as an attack is set up, and records its remarks and readings there.
What it returns is a small frozen value, which is all that the dice rolled later depend on.
"""
