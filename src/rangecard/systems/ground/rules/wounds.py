"""Hits on a living target: strength against toughness, a save, and wounds taken one model at a time."""

from collections.abc import Sequence

from rangecard.core.bands import band_for
from rangecard.core.errors import Malformed
from rangecard.core.messages import Message
from rangecard.dice import Chance, Needs, certain, dice, shared
from rangecard.systems.ground import say
from rangecard.systems.ground.model import qualities
from rangecard.systems.ground.model.exchange import Squad
from rangecard.systems.ground.model.outcome import Outcome
from rangecard.systems.ground.model.settings import Rules
from rangecard.systems.ground.rules.saves import Protection
from rangecard.systems.ground.rules.shooting import Battery

TO_WOUND = say("to_wound", "to wound")
WOUND = say("wound", "wound")
WOUNDS_ON = say("wounds_on", "S{strength} against T{toughness} wounds on {roll}+")
CANNOT_WOUND = say("cannot_wound", "S{strength} cannot wound T{toughness}")
RENDS_ON = say("rends_on", "{roll}+ always wounds, at AP{ap} ({save})")
SLAYS = say("slays", "instant death")
NO_WOUND = say("no_wound", "hit, no wound")
WOUNDED = say("wounded", "hit and wound")
SLAIN = say("slain", "hit and wound: instant death")
TOO_WOUNDED = say("too_wounded", "A model with W{wounds} that has lost {lost} is gone already. Give a smaller number.")

_UNHARMED = certain(Outcome(hits=1)).note(lambda _: NO_WOUND())
_ONE_WOUND, _ALL_WOUNDS = "wound", "instant_death"


class Wounding:
    """What one volley's hits do to one squad."""

    def __init__(
        self, squad: Squad, toughness: int, saves: Protection, firing: Sequence[Battery], rules: Rules
    ) -> None:
        if squad.wounded >= squad.wounds:
            raise Malformed(TOO_WOUNDED(wounds=squad.wounds, lost=squad.wounded), field="wounded")
        self.squad, self._toughness, self._saves, self._firing, self._rules = squad, toughness, saves, firing, rules
        self.wounds_left = None if squad.models is None else squad.models * squad.wounds - squad.wounded
        slaying = {self._cost(battery) > 1 for battery in firing}
        # Instant death takes what the model has left, and that depends on the wounds before it.
        self._in_order = True in slaying and (False in slaying or squad.wounded > 0)

    def on_a_hit(self, battery: Battery, strength: int) -> tuple[Chance[Outcome], list[Message]]:
        """What follows one hit, and what each of its rolls needs."""
        ap, toughness, saves, rules = battery.weapon.ap, self._toughness, self._saves, self._rules
        if needs := _roll_to_wound(strength, toughness, rules):
            steps = [WOUNDS_ON(strength=strength, toughness=toughness, roll=needs), saves.told(ap)]
        else:
            steps = [CANNOT_WOUND(strength=strength, toughness=toughness)]
        rending_ap = min(ap or 6, rules.qualities.rending_ap)
        if rends := battery.qualities.get("rending"):
            steps.append(RENDS_ON(roll=rends, ap=rending_ap, save=saves.told(rending_ap)))
        if (cost := self._cost(battery)) > 1:
            steps.append(SLAYS())
        return _wounding(needs, ap, rends, rending_ap, saves, _unsaved(cost, self._in_order)), steps

    def on_a_sure_hit(self, battery: Battery) -> Chance[Outcome]:
        return self._saves.against(battery.weapon.ap, _unsaved(self._cost(battery), self._in_order))

    def built_up(self, hits: Chance[Outcome]) -> Chance[Outcome]:
        """Adds the wounds lost, where they depend on the order of the hits."""
        if not self._in_order:
            return hits
        wounds, wounded = self.squad.wounds, self.squad.wounded
        most = self.wounds_lost(sum(battery.shots * self._cost(battery) for battery in self._firing))

        def take(lost: int, injury: str) -> Chance[int]:
            cost = wounds - (wounded + lost) % wounds if injury == _ALL_WOUNDS else 1
            return certain(min(lost + cost, most))

        return hits.applied_in_order(
            "injuries",
            start=0,
            step=take,
            finish=lambda lost: Outcome(wounds_lost=lost),
            adds=["wounds_lost"],
            each=WOUND,
        )

    def wounds_lost(self, inflicted: int) -> int:
        """A squad loses no more wounds than it has."""
        return inflicted if self.wounds_left is None else min(inflicted, self.wounds_left)

    def casualties(self, inflicted: int) -> tuple[int, int]:
        return casualties(self.squad.models, self.squad.wounds, self.squad.wounded, inflicted)

    def _cost(self, battery: Battery) -> int:
        """The wounds that one unsaved wound takes from an unharmed model: one or, with instant death, all."""
        times = self._rules.wounds.instant_death
        overwhelming = bool(times) and (battery.weapon.strength or 0) >= times * self._toughness
        slays = overwhelming or "instant_death" in battery.qualities
        eternal = slays and "eternal_warrior" in qualities.applied(self.squad.quality, self._rules)
        return self.squad.wounds if slays and not eternal else 1


def casualties(models: int | None, wounds: int, wounded: int, inflicted: int) -> tuple[int, int]:
    """The models that are lost, and the wounds that the next one has then lost. Each is finished before the next."""
    fallen, wounded = divmod(wounded + inflicted, wounds)
    return (fallen, wounded) if models is None or fallen < models else (models, 0)


@shared
def _roll_to_wound(strength: int, toughness: int, rules: Rules) -> int | None:
    return band_for(strength - toughness, rules.wound_table).roll


@shared
def _unsaved(cost: int, in_order: bool) -> Chance[Outcome]:
    if in_order:
        record = Outcome(hits=1, wounds=1, injuries=(_ALL_WOUNDS if cost > 1 else _ONE_WOUND,))
    else:
        record = Outcome(hits=1, wounds=1, wounds_lost=cost)
    return certain(record).note(lambda _: SLAIN() if cost > 1 else WOUNDED())


@shared
def _wounding(
    needs: int | None, ap: int | None, rends: int | None, rending_ap: int, saves: Protection, unsaved: Chance[Outcome]
) -> Chance[Outcome]:
    if needs is None and rends is None:
        return _UNHARMED
    wound, rending_wound = saves.against(ap, unsaved), saves.against(rending_ap, unsaved)

    def after(face: int) -> Chance[Outcome]:
        if rends and face >= rends:
            return rending_wound
        return wound if needs and face >= needs else _UNHARMED

    return dice(1, 6, TO_WOUND, needs=Needs(min(filter(None, (needs, rends))), or_more=True)).then(after)
