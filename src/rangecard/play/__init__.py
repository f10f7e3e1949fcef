"""A fight as pure functions: a state, orders and dice give a new state and what happened."""

from rangecard.core.messages import Phrasebook

say = Phrasebook(__name__)
