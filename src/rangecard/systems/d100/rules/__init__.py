"""The rules of Dark Heresy. `attack` puts them together, in the rulebook's order:

1. `tests`, `skills`: the d100 test, degrees of success, fate points, and what a character tests against;
2. `ranged`: rate of fire, ammunition and range;
3. `to_hit`: the modifiers, the attack roll, and jams;
4. `hit_location`: where each hit lands;
5. `defence`: the dodge;
6. `damage`: a hit's dice, and the die swap;
7. `injury`: armour, cover, Toughness and Righteous Fury;
8. `critical_damage`: critical levels, and death;
9. `conditions`: stunned, on fire, snared, pinned and the rest;
10. `area`, `bystanders`: blasts, sprays, scatter and suppressing fire, and what they do to others.

`qualities` has the weapon qualities. Each is a `traits.Trait`, which names the steps that it changes.
"""
