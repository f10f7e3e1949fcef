"""First Aid and rest."""

from typing import NamedTuple

from rangecard.core.bands import band_for
from rangecard.core.messages import Message
from rangecard.core.modifiers import Bonus, Sum
from rangecard.dice import Chance, certain
from rangecard.systems.gurps import say
from rangecard.systems.gurps.model.outcome import Outcome
from rangecard.systems.gurps.model.settings import Rules
from rangecard.systems.gurps.rules.success import Result, success_roll

FIRST_AID = say("first_aid", "First Aid")
HEALING = say("healing_roll", "healing")
REST = say("rest", "HT, for a day's rest")
DAY = say("day", "day")
TAKES = say("aid_takes", "At TL{tl} it takes {minutes} minutes.")
HEALS = say("heals", "HP regained: {hp}.")
BOTCHED = say("aid_botched", "The patient loses {hp} HP.")


class FirstAid(NamedTuple):
    skill: int
    tl: int
    hp: int | None
    lost: int | None
    """The patient's full HP and its injury, where they are known."""
    bonus: tuple[Bonus, ...] = ()
    refusal: Message | None = None

    @property
    def total(self) -> Sum:
        return Sum().plus(FIRST_AID, self.skill, even_zero=True).with_bonuses(self.bonus)

    def time(self, rules: Rules) -> Message:
        return TAKES(tl=self.tl, minutes=band_for(self.tl, rules.healing.first_aid).minutes)


def regained(points: int, hp: int | None, lost: int | None, rules: Rules) -> int:
    """A large body heals in proportion, and none past its full HP."""
    points *= max(1, (hp or 0) // rules.healing.hp_a_multiple)
    return points if lost is None else min(points, lost)


def first_aid(aid: FirstAid, rules: Rules) -> Chance[Outcome]:
    """A success heals its dice, which include the bandage's point. A failure leaves only that point."""
    table, dice = rules.healing, band_for(aid.tl, rules.healing.first_aid).hp

    def healed(points: int, succeeded: bool) -> Outcome:
        gain = regained(max(table.bandage, points), aid.hp, aid.lost, rules)
        return Outcome(hit=succeeded, hits=int(succeeded), healed=gain)

    def treated(result: Result) -> Chance[Outcome]:
        if not result.succeeded:
            return certain(Outcome(critical_miss=True, injury=table.botched) if result.critical else healed(0, False))
        points = certain(dice.most) if result.critical else dice.chance(HEALING)
        return points.map(lambda points: healed(points, True))

    outcome = success_roll(aid.total.whole, FIRST_AID, rules).then(treated)
    return outcome.note(lambda it: BOTCHED(hp=it.injury) if it.injury else HEALS(hp=it.healed))


def rest(days: int, ht: int, hp: int | None, lost: int | None, rules: Rules) -> Chance[int]:
    """Each day heals a point on an HT roll."""
    good_days = success_roll(ht, REST, rules).map(lambda result: int(result.succeeded)).times(days, DAY)
    return good_days.map(lambda days: regained(days, hp, lost, rules)).note(lambda gain: HEALS(hp=gain))
