"""Hits on a living target: strength against toughness, a save, and wounds taken one model at a time."""

from collections.abc import Iterator, Sequence

from rangecard.core.bands import band_for
from rangecard.core.errors import Malformed
from rangecard.core.messages import Message
from rangecard.dice import Chance, Needs, certain, dice, shared
from rangecard.systems.attack import Amount, Fact, Question
from rangecard.systems.ground import qualities, say
from rangecard.systems.ground.firing import Battery
from rangecard.systems.ground.rules import Rules
from rangecard.systems.ground.saves import Protection, protection
from rangecard.systems.ground.shot import GroundShot
from rangecard.systems.ground.target import BARE_HIT, Target
from rangecard.systems.ground.volley import Volley

TO_WOUND = say("to_wound", "to wound")
WOUND = say("wound", "wound")
WOUNDS_ON = say("wounds_on", "S{strength} against T{toughness} wounds on {roll}+")
CANNOT_WOUND = say("cannot_wound", "S{strength} cannot wound T{toughness}")
RENDS_ON = say("rends_on", "{roll}+ always wounds, at AP{ap} ({save})")
SLAYS = say("slays", "instant death")
NO_WOUND = say("no_wound", "hit, no wound")
WOUNDED = say("wounded", "hit and wound")
SLAIN = say("slain", "hit and wound: instant death")
ANY_WOUND = say("any_wound", "Wound")
ANY_KILL = say("any_kill", "A model lost")
WIPED_OUT = say("wiped_out", "Wiped out")
WOUNDS = say("wounds", "Unsaved wounds")
WOUNDS_LOST = say("wounds_lost", "Wounds lost")
SAVES_MADE = say("saves_made", "Saved")
MODELS_LOST = say("models_lost", "Models lost")
MODELS_LEFT = say("models_left", "Models left")
HURT = say("hurt", "Wounds lost by the next model")
TOO_WOUNDED = say("too_wounded", "A model with W{wounds} that has lost {lost} is gone already. Give a smaller number.")

_UNHARMED = certain(Volley(hits=1)).note(lambda _: NO_WOUND())
_ONE_WOUND, _ALL_WOUNDS = "wound", "instant_death"


class Squad(Target):
    def __init__(self, shot: GroundShot, toughness: int, firing: Sequence[Battery], rules: Rules) -> None:
        if shot.wounded >= shot.wounds:
            raise Malformed(TOO_WOUNDED(wounds=shot.wounds, lost=shot.wounded), field="wounded")
        self.rules = rules
        self.toughness = toughness
        self.models, self.wounds, self.wounded = shot.target_models, shot.wounds, shot.wounded
        self.protection = protection(shot.save, shot.cover, rules.saves.living, rules)
        self.eternal = "eternal_warrior" in qualities.applied(shot.target_quality, rules)
        self.left = None if self.models is None else self.models * self.wounds - self.wounded
        slaying = {self._slays(battery) for battery in firing}
        # Instant death takes what the model has left, and that depends on the wounds before it.
        self.in_order = True in slaying and (False in slaying or self.wounded > 0)

    def on_a_hit(self, battery: Battery) -> Chance[Volley]:
        weapon = battery.weapon
        if weapon.strength is None:
            return BARE_HIT
        needs = roll_to_wound(weapon.strength, self.toughness, self.rules)
        unsaved = _unsaved(self.wounds if self._slays(battery) else 1, self.in_order)
        return _wounding(needs, weapon.ap, battery.qualities.get("rending"), self.protection, unsaved, self.rules)

    def needs(self, battery: Battery) -> Iterator[Message]:
        weapon = battery.weapon
        if weapon.strength is None:
            return
        if roll := roll_to_wound(weapon.strength, self.toughness, self.rules):
            yield WOUNDS_ON(strength=weapon.strength, toughness=self.toughness, roll=roll)
            yield self.protection.told(weapon.ap)
        else:
            yield CANNOT_WOUND(strength=weapon.strength, toughness=self.toughness)
        if rends := battery.qualities.get("rending"):
            ap = _rending_ap(weapon.ap, self.rules)
            yield RENDS_ON(roll=rends, ap=ap, save=self.protection.told(ap))
        if self._slays(battery):
            yield SLAYS()

    def suffers(self, volley: Chance[Volley], firing: Sequence[Battery]) -> Chance[Volley]:
        if not self.in_order:
            return volley
        most = self._held(sum(battery.shots * (self.wounds if self._slays(battery) else 1) for battery in firing))

        def take(lost: int, harm: str) -> Chance[int]:
            cost = self.wounds - (self.wounded + lost) % self.wounds if harm == _ALL_WOUNDS else 1
            return certain(min(lost + cost, most))

        return volley.applied_in_order(
            "harm", start=0, step=take, finish=lambda lost: Volley(wounds_lost=lost), adds=["wounds_lost"], each=WOUND
        )

    def questions(self) -> Iterator[Question]:
        yield Question("wound", ANY_WOUND, "wounds")
        one_model = self.wounds - self.wounded
        yield Question("kill", ANY_KILL, "wounds_lost", one_model - 1, shown=self.wounds > 1 and self.models != 1)
        if self.left is not None:
            yield Question("destroyed", WIPED_OUT, "wounds_lost", self.left - 1)

    def amounts(self) -> Iterator[Amount]:
        yield Amount("wounds", WOUNDS, "wounds")
        yield Amount("damage", WOUNDS_LOST, "wounds_lost", self._held)
        yield Amount("models_lost", MODELS_LOST, "wounds_lost", self._models_lost)

    def facts(self, record: Volley) -> Iterator[Fact]:
        lost, models_lost = self._held(record.wounds_lost), self._models_lost(record.wounds_lost)
        hurt = (self.wounded + lost) % self.wounds
        yield Fact("saved", SAVES_MADE, record.saved, shown=record.saved > 0)
        yield Fact("wounds", WOUNDS, record.wounds)
        yield Fact("damage", WOUNDS_LOST, lost, shown=lost != record.wounds)
        yield Fact("models_lost", MODELS_LOST, models_lost)
        yield Fact("wounded", HURT, hurt, shown=hurt > 0)
        if self.models is not None:
            yield Fact("models_left", MODELS_LEFT, self.models - models_lost)
            yield Fact("destroyed", WIPED_OUT, lost == self.left, shown=lost == self.left)

    def _slays(self, battery: Battery) -> bool:
        times = self.rules.wounds.instant_death
        overwhelming = bool(times) and (battery.weapon.strength or 0) >= times * self.toughness
        return self.wounds > 1 and not self.eternal and (overwhelming or "instant_death" in battery.qualities)

    def _held(self, lost: int) -> int:
        return lost if self.left is None else min(lost, self.left)

    def _models_lost(self, lost: int) -> int:
        return (self.wounded + self._held(lost)) // self.wounds


@shared
def roll_to_wound(strength: int, toughness: int, rules: Rules) -> int | None:
    return band_for(strength - toughness, rules.wound_table).roll


@shared
def _unsaved(cost: int, in_order: bool) -> Chance[Volley]:
    if in_order:
        record = Volley(hits=1, wounds=1, harm=(_ALL_WOUNDS if cost > 1 else _ONE_WOUND,))
    else:
        record = Volley(hits=1, wounds=1, wounds_lost=cost)
    return certain(record).note(lambda _: SLAIN() if cost > 1 else WOUNDED())


@shared
def _wounding(
    needs: int | None, ap: int | None, rends: int | None, saves: Protection, unsaved: Chance[Volley], rules: Rules
) -> Chance[Volley]:
    if needs is None and rends is None:
        return _UNHARMED
    wound, rending_wound = saves.against(ap, unsaved), saves.against(_rending_ap(ap, rules), unsaved)

    def after(face: int) -> Chance[Volley]:
        if rends and face >= rends:
            return rending_wound
        return wound if needs and face >= needs else _UNHARMED

    return dice(1, 6, TO_WOUND, needs=Needs(min(filter(None, (needs, rends))), or_more=True)).then(after)


def _rending_ap(own: int | None, rules: Rules) -> int:
    return min(own or 6, rules.qualities.rending_ap)
