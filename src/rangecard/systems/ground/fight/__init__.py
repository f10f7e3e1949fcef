"""A ground fight.

`turn` has the steps of a turn, `actions` what an order does, `rulings` and `adjusting` what the game master does, and
`tactics` a simple player.
"""
