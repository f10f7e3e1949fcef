"""Each arrow hits on a d10 at or under the target, and then rolls its damage."""

from dataclasses import dataclass

from rangecard.core.bands import band_for
from rangecard.core.modifiers import Sum
from rangecard.dice import Chance, Expression, Tally, certain, dice, shared, summed
from rangecard.systems import phrases
from rangecard.systems.attack import Amount, Attack, Fact, Question
from tests.fifth_system.archery import say
from tests.fifth_system.archery.rules import Rules
from tests.fifth_system.archery.shot import Volley

SKILL = say("skill", "Skill")
RANGE = say("range", "Range {range}")
HASTE = say("haste", "Haste")
ARROW = say("arrow", "arrow")
DOWN = say("down", "Down")


@dataclass(frozen=True)
class Wounds(Tally):
    hits: int = summed()
    damage: int = summed()


def attack(shot: Volley, rules: Rules) -> Attack:
    total = (
        Sum()
        .plus(SKILL, shot.skill)
        .plus(RANGE(range=shot.range), band_for(shot.range.metres, rules.range_bands).modifier)
        .plus(HASTE, rules.haste * (shot.arrows - 1))
        .with_bonuses(shot.bonus)
    )
    questions = [
        Question("hit", phrases.CHANCE_TO_HIT, "hits"),
        Question("lands", phrases.CHANCE_TO_LAND, "hits", shown=False),
    ]
    amounts = [Amount("hits", phrases.HITS, "hits")]
    if shot.damage:
        amounts.append(Amount("damage", phrases.DAMAGE, "damage"))
    if shot.damage and shot.target_health:
        questions.append(Question("down", DOWN, "damage", above=shot.target_health - 1))
    return Attack(
        sum=total,
        to_roll=phrases.ROLL_UNDER(dice="1d10", target=total.whole),
        outcome=arrow(total.whole, shot.damage).times(shot.arrows, ARROW, start=Wounds()),
        questions=tuple(questions),
        amounts=tuple(amounts),
        result=lambda wounds: [
            Fact("hits", phrases.HITS, wounds.hits),
            Fact("damage", phrases.DAMAGE, wounds.damage if shot.damage else None, shown=bool(shot.damage)),
        ],
    )


@shared
def arrow(target: int, damage: Expression | None) -> Chance[Wounds]:
    amount = damage.chance(phrases.DAMAGE_ROLL) if damage else certain(0)
    hit = amount.map(lambda rolled: Wounds(hits=1, damage=max(0, rolled)))
    return dice(1, 10, phrases.TO_HIT).then(lambda face: hit if face <= target else certain(Wounds()))
