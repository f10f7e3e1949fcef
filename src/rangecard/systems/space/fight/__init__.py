"""A fight between ships.

`turn` has the steps of a round, `actions` what an order does, `rulings` what the game master calls for, and `tactics`
a simple pilot.
"""
