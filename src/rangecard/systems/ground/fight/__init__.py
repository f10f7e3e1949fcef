"""A ground fight: `turn` has the steps of a turn, `actions` what an order does, and `tactics` a simple player."""
