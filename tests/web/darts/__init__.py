"""The least that a system can be: enough for odds, a roll and a card, and known to nothing outside the tests."""

from rangecard.core.forms import Flags
from rangecard.core.messages import Phrasebook
from rangecard.systems.registry import System

say = Phrasebook(__name__)
flag = Flags(say)

SYSTEM = System("darts", say("title", "Pub darts"), __name__)
