"""The forum game's ground combat, on six-sided dice."""

from rangecard.core.forms import Flags
from rangecard.core.messages import Phrasebook
from rangecard.systems.registry import System

say = Phrasebook(__name__)
flag = Flags(say)

SYSTEM = System("ground", say("title", "Ground combat"), __name__, standard_rules="forum", in_rooms=True)
