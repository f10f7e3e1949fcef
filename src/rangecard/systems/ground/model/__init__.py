"""What the rules work on: settings, weapons, units and their states, an exchange and its outcome."""
