"""The fight file: an SQLite log of commands, each round's secret, and the checking of both."""

from rangecard.core.messages import Phrasebook

say = Phrasebook(__name__)
