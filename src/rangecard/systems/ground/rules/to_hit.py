"""The roll to hit. Its lines add up to the roll needed, so whatever helps the attacker is taken off."""

from typing import NamedTuple

from rangecard.core.modifiers import Sum
from rangecard.dice import Chance, Needs, certain, dice, shared
from rangecard.systems.ground import say
from rangecard.systems.ground.model.exchange import Attacker
from rangecard.systems.ground.model.outcome import Outcome
from rangecard.systems.ground.model.settings import Rules
from rangecard.systems.ground.rules.shooting import Battery
from rangecard.systems.notes import Notes
from rangecard.systems.phrases import TO_HIT

BASE = say("base", "Base")
SKILL = say("skill", "Skill, BS {skill}")
CREW = say("crew", "Crew's skill, BS {skill}")
SKILL_AS_ROLL = say("skill_as_roll", "Skill, {skill}")
CREW_AS_ROLL = say("crew_as_roll", "Crew's skill, {skill}")
STOOD_STILL = say("stood_still", "Did not move")
BEST_ROLL = say("best_roll", "A roll under {roll} always misses")
SIX_HITS = say("six_hits", "A 6 always hits")
SNAP_SHOT = say("snap_shot", "Snap shots hit only on {roll}+")
NO_ROLL = say("no_roll", "Automatic hits, as if on 1+")
REROLL = say("reroll", "re-roll to hit")
MISSES = say("misses", "miss")
BONUS_UNUSED = say("bonus_unused", "Hits with no roll take no bonus.")

_MISSED = certain(Outcome()).note(lambda _: MISSES())


class HitRoll(NamedTuple):
    sum: Sum
    second_roll: int | None = None
    """What a miss needs when it is rolled again."""


def hit_roll(battery: Battery, attacker: Attacker, rules: Rules, notes: Notes) -> HitRoll:
    skill, bonuses, to_hit = battery.skill, attacker.bonus + battery.weapon.bonus, rules.to_hit
    if battery.scores or skill is None:
        if bonuses:
            notes.remark(BONUS_UNUSED())
        return HitRoll(Sum().plus(NO_ROLL, 1))
    by_crew = battery.weapon.skill is None and attacker.crew is not None
    if skill.is_roll:
        total = Sum().plus((CREW_AS_ROLL if by_crew else SKILL_AS_ROLL)(skill=skill), skill.value)
    else:
        total = Sum().plus(BASE, to_hit.base)
        total = total.plus((CREW if by_crew else SKILL)(skill=skill), -skill.value, even_zero=True)
    total = total.plus(STOOD_STILL, -to_hit.standing_still if attacker.move == "stand" else 0)
    for bonus in bonuses:
        total = total.plus(bonus.label, -bonus.value, even_zero=True)
    if battery.snap:
        total = total.plus(SNAP_SHOT(roll=to_hit.snap_shot), to_hit.snap_shot - total.total, even_zero=True)
    total = total.becomes(BEST_ROLL(roll=to_hit.best_roll), max(total.total, to_hit.best_roll))
    if to_hit.six_always_hits:
        total = total.becomes(SIX_HITS, min(total.total, 6))

    # No die is rolled a third time, so a shot with both re-rolls takes the better.
    second_rolls = [total.whole] if "twin_linked" in battery.qualities else []
    if to_hit.high_skill_reroll and not skill.is_roll and not battery.snap:
        second_rolls.append(max(to_hit.high_skill_reroll - skill.value, to_hit.best_roll))
    return HitRoll(total, min((roll for roll in second_rolls if roll <= 6), default=None))


@shared
def one_shot(needs: int, second_roll: int | None, on_a_hit: Chance[Outcome]) -> Chance[Outcome]:
    after_a_miss = _MISSED
    if second_roll is not None:
        after_a_miss = dice(1, 6, REROLL, needs=Needs(second_roll, or_more=True)).then(
            lambda face: on_a_hit if face >= second_roll else _MISSED
        )
    return dice(1, 6, TO_HIT, needs=Needs(needs, or_more=True)).then(
        lambda face: on_a_hit if face >= needs else after_a_miss
    )
