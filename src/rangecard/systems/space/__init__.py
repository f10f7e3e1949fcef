"""The forum game's space combat, among the ships of X3."""

from rangecard.core.forms import Flags
from rangecard.core.messages import Phrasebook
from rangecard.systems.registry import System

say = Phrasebook(__name__)
flag = Flags(say)

SYSTEM = System("space", say("title", "Space combat"), __name__, opens_demo=True, in_rooms=True)
