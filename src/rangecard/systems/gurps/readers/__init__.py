"""The game's own character files."""
