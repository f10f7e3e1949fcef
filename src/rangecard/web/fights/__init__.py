"""Fights on the page and over HTTP. They are the files that the command line keeps, in the server's data folder.

`api`, `access` and `routes` run in the server. Whatever opens a fight runs in a worker, starting at `responding`.
"""

from rangecard.core.forms import Flags
from rangecard.core.messages import Phrasebook

say = Phrasebook(__name__)
flag = Flags(say)
