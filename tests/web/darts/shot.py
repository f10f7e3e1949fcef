from typing import Annotated

from rangecard.core.measures import Length
from rangecard.core.readers import choice, length, many, whole
from rangecard.systems.attack import Bonuses, Shot
from tests.web.darts import flag, say

TROUBLES = say.terms("trouble", {"noise": "noise", "beer": "beer"})


class Throw(Shot):
    skill: Annotated[int, whole(1, 20), flag("Skill", "How good the thrower is.")]
    range: Annotated[Length, length("m"), flag("Range", "How far away the board is.")]
    trouble: Annotated[tuple[str, ...], many(choice(TROUBLES)), flag("Troubles", "Each takes off 1.")] = ()
    bonus: Bonuses = ()


SHOT = Throw
