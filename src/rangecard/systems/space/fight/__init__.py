"""A fight between ships: `turn` has the steps of a round, and `actions` what an order does."""
