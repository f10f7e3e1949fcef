"""A whole battle, played many times by the fight's own rules."""

from rangecard.core.messages import Phrasebook

say = Phrasebook(__name__)
