"""Fights kept in a file: the commands, and their answers."""

from rangecard.core.messages import Phrasebook

say = Phrasebook(__name__)
