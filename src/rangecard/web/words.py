"""What the pages say. Templates know this module as `words`, and scripts know the `SPOKEN` phrases by id."""

from rangecard.web import say

TAGLINE = say.label("Ranged combat for tabletop games: what to roll and why, the exact odds, and the roll.")
SKIP = say.label("Skip to the content")
SECTIONS = say.label("Sections")
LANGUAGE = say.label("Language")
TABLES = say.label("Tables and dice")
FIGHTS = say.label("Fights")
UNOFFICIAL = say.label("An unofficial aid. Each game belongs to its owner.")
API_DESCRIPTION = say.label("HTTP API")
NEEDS_SCRIPTS = say.label("This page needs JavaScript.")
REFUSED = say.label("That did not work")
TO_START = say.label("Go to the calculator")
NOT_GIVEN = say.label("not given")

SPOKEN = (
    say("offline", "The server does not answer. Check that it is running, and try again."),
    say("copied", "Copied."),
    say("copy_by_hand", "This browser does not let the page copy. Copy the selected text yourself."),
    say("close", "Close"),
    say("file_too_large", "{name} is too large. The most is {most} MB."),
    say("file_unreadable", "{name} cannot be read."),
    say("list_entry", "{label}, number {number}"),
)
