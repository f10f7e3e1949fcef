"""The game's things and how they are written: characters, weapons, states, orders, an attack and its outcome."""
