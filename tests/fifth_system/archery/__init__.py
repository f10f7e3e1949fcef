"""Archery, a small game that only the tests know: a d10 for each arrow, and haste spoils the aim."""

from rangecard.core.forms import Flags
from rangecard.core.messages import Phrasebook
from rangecard.systems.registry import System

say = Phrasebook(__name__)
flag = Flags(say)

SYSTEM = System("archery", say("title", "Archery"), __name__)
