"""What the rules work on: settings, weapons, ships and their states, and the exchange between two ships."""
