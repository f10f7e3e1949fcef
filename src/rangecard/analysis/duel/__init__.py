"""Two units that fire until one is out, worked out from their states.

`steps` reads what the rules do to each unit, `tables` tabulates a round of `Play.steps`, and `sweep` adds it up.
"""

from rangecard.core.messages import Phrasebook

say = Phrasebook(__name__)
