"""The sides of a fight. A side has a name, which may change, and a key, which a player's link can hold on to."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from rangecard.core.errors import Malformed
from rangecard.core.messages import Message
from rangecard.core.spelling import fold, nearest
from rangecard.play import say
from rangecard.play.fight import Combatant, Fight

SIDE_TAKEN = say("side_taken", "Another side is called “{side}” already. To join two sides, change each unit's side.")
SAME_SIDE = say("same_side", "The side “{written}” is taken to be “{side}”.")
LIKE_A_SIDE = say("like_a_side", "“{side}” is a side of its own, and so an enemy of “{other}”. Is it a slip?")
NEW_SIDE = say("new_side", "“{side}” is a new side, and an enemy of all the others: {others}.")


_MOST_COMPARED = 20
"""A fight with more sides than this is a free-for-all."""


def side_key(renamed: Mapping[str, str], side: str) -> str:
    """A side's key is the name that it began with. If a renamed side has that key already, a `+` is added."""
    key = renamed.get(side, side)
    while side not in renamed and key in renamed.values():
        key += "+"
    return key


def sides_by_key(fight: Fight) -> dict[str, str]:
    """Each side's name by its key. A renamed side is listed even when it has no unit left."""
    return {side_key(fight.side_keys, side): side for side in (*fight.side_keys, *fight.sides())}


def spelled_as_before(written: str, sides: Iterable[str]) -> str:
    """The side that differs from it only in case or spacing, if there is one."""
    known = list(sides)
    return written if written in known else next((side for side in known if fold(side) == fold(written)), written)


def renamed_side(fight: Fight, old: str, new: str) -> Fight:
    others = [side for side in fight.sides() if side != old]
    if (taken := spelled_as_before(new, others)) in others:
        raise Malformed(SIDE_TAKEN(side=taken))
    members = (each._replace(side=new) for each in fight.combatants.values() if each.side == old)
    return _keeping_key(fight, old, new).having(*members)


def changed_side(fight: Fight, me: Combatant, written: str) -> Fight:
    """A side whose units have all gone, one by one, to a side of their own has only been renamed."""
    side = spelled_as_before(written, (each.side for each in fight.combatants.values() if each.id != me.id))
    if side == me.side:
        return fight
    after = fight.having(me._replace(side=side, former_side=me.side))
    moved_together = all(each.former_side == me.side for each in after.combatants.values() if each.side == side)
    return _keeping_key(after, me.side, side) if moved_together and me.side not in after.sides() else after


def side_doubts(before: Fight, after: Fight) -> Iterator[Message]:
    """Warnings about sides that have appeared, and may not have been meant."""
    old, sides = before.sides(), after.sides()
    if not max(2, len(old)) < len(sides) <= _MOST_COMPARED:
        return
    for place, side in enumerate(sides):
        if side in old:
            continue
        # Numbered sides, as in a free-for-all, look alike on purpose.
        earlier = [each for each in dict.fromkeys([*old, *sides[:place]]) if _letters(each) != _letters(side)]
        if other := nearest(side, earlier):
            yield LIKE_A_SIDE(side=side, other=other)
        elif old:
            yield NEW_SIDE(side=side, others=tuple(each for each in sides if each != side))


def _keeping_key(fight: Fight, old: str, new: str) -> Fight:
    others = {side: key for side, key in fight.side_keys.items() if side != old}
    return replace(fight, side_keys=others | {new: side_key(fight.side_keys, old)})


def _letters(side: str) -> list[str]:
    return [word for word in fold(side).split() if len(word) > 1 and not word.isdecimal()]
