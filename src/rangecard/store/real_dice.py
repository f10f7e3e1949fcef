"""Real dice in a fight. Each throw is kept under the roll that it was asked for, and can serve no other."""

from collections.abc import Iterable
from dataclasses import dataclass

from rangecard.dice import DiceSource, Draw, TypedDice
from rangecard.dice.sources import DiceNeeded, Throw
from rangecard.play.fight import Combatant
from rangecard.store.desk import Roll
from rangecard.store.records import canonical, sha256
from rangecard.store.wording import in_every_language


class RollAwaited(Exception):
    """The command cannot go on until this roll has been typed."""

    def __init__(self, roll: Roll) -> None:
        self.roll = roll


class RealDice:
    """The real dice of one command: first those typed earlier, then those `given` with it.

    For any other roll the command waits if the fight `uses_real_dice`, and otherwise the computer rolls.
    """

    def __init__(self, earlier: Iterable[Roll], given: DiceSource | None, *, uses_real_dice: bool) -> None:
        self.rolls = {roll.id: roll for roll in earlier}
        self.given = given
        self.uses_real_dice = uses_real_dice
        self.drawn: dict[tuple[int, str, str], Roll] = {}
        """The rolls that the command has drawn, by unit, slot and path."""

    @property
    def in_play(self) -> bool:
        return self.uses_real_dice or self.given is not None or bool(self.rolls)


@dataclass(frozen=True)
class RealDiceAt:
    """The source for one slot of one unit's turn."""

    real: RealDice
    round: int
    unit: Combatant
    slot: str
    target: Combatant
    computer: DiceSource

    def throw(self, draw: Draw) -> Throw:
        real, roller = self.real, self.target if draw.by_target and not self.target.is_a_spot else self.unit
        draw = draw._replace(whose=roller.name)
        id = sha256(canonical([self.round, self.unit.id, self.slot, draw.address, draw.notation, roller.id]))[:12]
        if id in real.rolls:
            throw = TypedDice(real.rolls[id].typed).throw(draw)
        elif (given := self._given(draw)) is not None:
            throw = given
        elif real.uses_real_dice:
            raise RollAwaited(self._roll(id, draw, roller))
        else:
            return self.computer.throw(draw)
        real.rolls[id] = real.drawn[self.unit.id, self.slot, draw.address] = self._roll(id, draw, roller, throw.written)
        return throw._replace(typed=True)

    def _given(self, draw: Draw) -> Throw | None:
        try:
            return self.real.given.throw(draw) if self.real.given is not None else None
        except DiceNeeded as needed:
            if self.real.uses_real_dice or (draw.may_be_due and needed.field == "dice"):
                return None
            raise

    def _roll(self, id: str, draw: Draw, roller: Combatant, typed: str = "") -> Roll:
        return Roll(
            id=id,
            round=self.round,
            whose=roller.id,
            unit=self.unit.id,
            target=self.target.id or self.unit.id,
            dice=draw.notation,
            total_will_do=draw.number > 1 and draw.total_will_do,
            needs=draw.needs.number if draw.needs else None,
            label=in_every_language(draw.label)["in"],
            label_without_needs=in_every_language(draw._replace(needs=None).label)["in"],
            typed=typed,
        )
