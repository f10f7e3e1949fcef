"""The phrasebook of the library's answers."""

from rangecard.core.messages import Phrasebook

say = Phrasebook("rangecard.api")
