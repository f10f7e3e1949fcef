"""Dark Heresy, 2nd edition: shots, melee and psychic powers on a d100."""

from rangecard.core.forms import Flags
from rangecard.core.messages import Phrasebook
from rangecard.systems.registry import System

say = Phrasebook(__name__)
flag = Flags(say)

SYSTEM = System("d100", say("title", "Dark Heresy d100"), __name__, in_rooms=True)
