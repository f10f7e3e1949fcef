"""What the game is made of: characters, weapons, an exchange between two fighters, and its outcome."""
