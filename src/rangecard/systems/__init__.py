"""The rule systems, one folder each, and what each must supply. Nothing outside this package knows a game."""
