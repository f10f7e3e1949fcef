"""The command line with archery added: `python -m tests.fifth_system.archery odds archery --help`."""

import rangecard
from rangecard.__main__ import main
from tests.fifth_system.archery import SYSTEM

rangecard.register(SYSTEM)
main()
