"""The dodge: a reaction that removes one hit for each degree of success."""

from typing import NamedTuple

from rangecard.dice import Chance, certain, shared
from rangecard.systems.d100 import say
from rangecard.systems.d100.model.exchange import Defence, Defender
from rangecard.systems.d100.model.outcome import UNHARMED, Outcome
from rangecard.systems.d100.model.settings import Rules
from rangecard.systems.d100.rules.tests import Roll, d100_test, modified, with_fate
from rangecard.systems.notes import Notes

DODGE = say("dodge", "dodge")
DODGED = say("dodged", "The dodge removes {count} hit.", "The dodge removes {count} hits.")
NO_WAY_OUT = say("no_way_out", "A half move would not get the target out of the area, so it cannot dodge.")
NO_REACTION = say("no_reaction", "A target that is unaware, stunned or helpless cannot dodge.")
KEEPS_FATE = say("fate_idle", "The target does not dodge, so it keeps its fate point.")
UNKNOWN_MOVE = say(
    "unknown_move", "The target's Agility is not given, so a half move is taken to get it out of the area."
)

_CANNOT_REACT = frozenset(("unaware", "stunned", "helpless"))


class DodgeTest(NamedTuple):
    target: int
    unnatural: int
    rerolls: bool
    half_move: int | None
    """How far it can get from an area attack, if that is known."""
    removes_first: bool
    """Whether the defender's first hits are removed, and not its last."""

    def can_leave(self, way_out: float) -> bool:
        """An area can be dodged only if a half move gets out of it."""
        return self.half_move is None or self.half_move >= way_out


class Dodged(NamedTuple):
    removed: int = 0
    cost: Outcome = UNHARMED
    """The reaction, and any fate point, that it took."""


_NO_DODGE = certain(Dodged())


def dodge_test(
    defender: Defender,
    defence: Defence,
    rules: Rules,
    notes: Notes,
    *,
    of_an_area: bool = False,
    order_matters: bool = False,
) -> DodgeTest | None:
    """The test that the defender makes if it is hit. `order_matters` where it can take several hits that injure."""
    if defence and not _CANNOT_REACT.isdisjoint(defender.conditions):
        notes.remark(NO_REACTION())
        defence = None
    if defence is None:
        if defender.spends_fate:
            notes.remark(KEEPS_FATE())
        return None
    body, half_move = defender.body, None
    if body.agility is not None:
        half_move = (body.agility // 10 + body.unnatural_agility) * rules.play.moves["half"]
    elif of_an_area:
        notes.remark(UNKNOWN_MOVE())
    target = modified(defence.skill, rules.tests.prone_dodge if "prone" in defender.conditions else 0, rules)
    removes_first = notes.reading(rules.readings, matters=order_matters).dodge_removes == "first"
    return DodgeTest(target, body.unnatural_agility, defender.spends_fate, half_move, removes_first)


@shared
def dodge(test: DodgeTest | None, hits: int, rules: Rules) -> Chance[Dodged]:
    """With no test, or no hit, nothing is rolled and nothing is spent."""
    if test is None or not hits:
        return _NO_DODGE
    plain = d100_test(test.target, DODGE, rules, test.unnatural, by_target=True).map(Roll)
    rolled = with_fate(plain, "reroll" if test.rerolls else None)
    result = rolled.map(lambda it: Dodged(max(0, min(it.degrees, hits)), Outcome(reacted=True, target_fate=it.fate)))
    return result.note(lambda it: DODGED(count=it.removed) if it.removed else None)
