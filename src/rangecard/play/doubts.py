"""Warnings about a change to a fight that is allowed, and is probably a slip."""

from collections.abc import Iterator

from rangecard.core.messages import Message
from rangecard.play import say
from rangecard.play.fight import Combatant, Fight
from rangecard.play.sides import side_doubts
from rangecard.systems.turns import ASK

ABOUT_UNIT = say("doubt_about_unit", "{unit}: {doubt}")
NEVER_ASKED = say("never_asked", "It will not be asked for a defence. {reason}")


def doubts(before: Fight, after: Fight) -> Iterator[Message]:
    """Only those that the change has brought about, so that a figure which is meant is not questioned for ever."""
    yield from side_doubts(before, after)
    for id, me in after.combatants.items():
        if (was := before.combatants.get(id)) is not me:
            known = set(_about(before, was)) if was else set()
            yield from (ABOUT_UNIT(unit=me.name, doubt=doubt) for doubt in _about(after, me) if doubt not in known)


def never_asked(fight: Fight, me: Combatant) -> Iterator[Message]:
    if me.defence == ASK and (reason := fight.play.lacks_defence(me.fighter, fight.rules)):
        yield NEVER_ASKED(reason=reason)


def _about(fight: Fight, me: Combatant) -> list[Message]:
    return [*fight.play.doubts(me.fighter, fight.rules), *never_asked(fight, me)]
