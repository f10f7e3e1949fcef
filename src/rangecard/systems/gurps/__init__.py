"""GURPS, 4th edition: ranged attacks, melee, and the Size and Speed/Range Table."""

from rangecard.core.forms import Flags
from rangecard.core.messages import Phrasebook
from rangecard.systems.registry import System

say = Phrasebook(__name__)
flag = Flags(say)

SYSTEM = System("gurps", say("title", "GURPS"), __name__, shortcuts=("table",), in_rooms=True)
