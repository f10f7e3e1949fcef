"""The server: an HTTP API, and the pages that use it. Every rule runs here in Python, and none in the browser."""

from rangecard.core.forms import Flags
from rangecard.core.messages import Phrasebook

say = Phrasebook(__name__)
flag = Flags(say)
