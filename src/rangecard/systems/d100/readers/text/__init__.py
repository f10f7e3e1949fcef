"""Reads a character sheet that was typed as free text, in whatever layout.

The text is brought to one shape in steps: `markup` and `chat` remove what a forum or a messenger added, `rows` cuts
lines into cells, `tables` writes each table out as labels and values, and `tokens` finds the words of `spellings.toml`.
Then, in `building`, each part of a character takes the tokens that it understands. Whatever none took is reported.
"""

from rangecard.core.messages import Phrasebook

say = Phrasebook(__name__)
