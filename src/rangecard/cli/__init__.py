"""The command line: parse, call, print."""

from rangecard.core.messages import Phrasebook

say = Phrasebook(__name__)
