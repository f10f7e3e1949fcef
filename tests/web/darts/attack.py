from dataclasses import dataclass

from rangecard.core.modifiers import Sum
from rangecard.dice import Tally, dice, summed
from rangecard.systems import phrases
from rangecard.systems.attack import Amount, Attack, Fact, Question
from tests.web.darts import say
from tests.web.darts.shot import TROUBLES

SKILL = say("skill", "Skill")
RANGE = say("range", "Range")


@dataclass(frozen=True)
class Dart(Tally):
    hits: int = summed()


def attack(shot, rules):
    total = Sum().plus(SKILL, shot.skill + 5).plus(RANGE, rules.per_metre * int(shot.range.metres))
    for trouble in shot.trouble:
        total = total.plus(TROUBLES[trouble], -1)
    total = total.with_bonuses(shot.bonus)
    return Attack(
        sum=total,
        to_roll=phrases.ROLL_UNDER(dice="1d20", target=total.whole),
        outcome=dice(1, 20, phrases.TO_HIT).map(lambda face: Dart(int(face <= total.whole))),
        questions=(
            Question("hit", phrases.CHANCE_TO_HIT, "hits"),
            Question("lands", phrases.HITS, "hits", shown=False),
        ),
        amounts=(Amount("hits", phrases.HITS, "hits"),),
        result=lambda dart: [Fact("hits", phrases.HITS, dart.hits)],
    )
