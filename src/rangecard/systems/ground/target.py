"""What a volley's hits meet. `wounding` and `penetration` each supply one kind of target."""

from collections.abc import Iterator, Sequence

from rangecard.core.messages import Message
from rangecard.dice import Chance, certain
from rangecard.systems import phrases
from rangecard.systems.attack import Amount, Fact, Question
from rangecard.systems.ground import say
from rangecard.systems.ground.firing import Battery
from rangecard.systems.ground.volley import Volley

HITS = say("shot_hits", "hit")

BARE_HIT = certain(Volley(hits=1)).note(lambda _: HITS())


class Target:
    """A target of which nothing is known: there are hits, and nothing more."""

    def on_a_hit(self, battery: Battery) -> Chance[Volley]:
        return BARE_HIT

    def needs(self, battery: Battery) -> Iterator[Message]:
        """What a hit by this weapon must roll next, step by step."""
        yield from ()

    def suffers(self, volley: Chance[Volley], firing: Sequence[Battery]) -> Chance[Volley]:
        """The volley, with whatever builds up from hit to hit."""
        return volley

    def questions(self) -> Iterator[Question]:
        yield from ()

    def amounts(self) -> Iterator[Amount]:
        yield from ()

    def facts(self, record: Volley) -> Iterator[Fact]:
        yield Fact("damage", phrases.DAMAGE, None, shown=False)

    def remarks(self) -> Iterator[Message]:
        yield from ()

    def readings(self) -> Iterator[str]:
        yield from ()
