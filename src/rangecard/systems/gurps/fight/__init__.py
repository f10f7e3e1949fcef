"""A fight: what each step of a turn does to one character."""
