"""A fight: what an order does in a turn, what lasts from turn to turn, and what a simple player would do."""
