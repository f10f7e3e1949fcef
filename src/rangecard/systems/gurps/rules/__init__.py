"""The rules of an attack. `attack.py` puts a shot together, and `melee_turn.py` blows. They read in this order:

1. `success`: success rolls, margins and criticals.
2. `size_table`: the Size and Speed/Range Table, and light.
3. `ranged`: rate of fire, Rcl, 1/2D and Max, shotguns, spraying, Malf.
4. `hit_location`: what is aimed at, random locations, cover.
5. `to_hit`: a shot's effective skill, the attack roll and the number of hits. `melee`: a blow's skill and damage.
6. `defence_scores`, `defence` and `defence_roll`: the active defences.
7. `criticals` and `critical_misses`: their tables.
8. `armour`: the DR at the place that is hit.
9. `damage`: from the damage roll to what penetrates.
10. `injury`: wounding, crippling, shock, major wounds, knockdown and knockback.
11. `explosions` and `scatter`: blasts, fragments, and where a miss comes down.
12. `hits`: steps 7 to 11 for each hit that lands, with follow-up and linked damage.
13. `conditions`: reeling, death checks and unconsciousness, from the injury of all the hits.
14. `healing`: First Aid and rest.

`traits` holds the traits that change these steps. The tables are in `data/rules.toml`. The modules for melee and
scatter are imported where they are first needed, so that a plain shot starts quickly.

A function that takes `notes` runs once, as an attack is set up, and records its remarks and readings there.
What it returns is a small frozen value, which is all that the dice rolled later depend on.
"""
