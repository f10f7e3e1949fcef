"""Dice that players can check: each round's secret, the commitment to it, and the key that it gives."""

from collections.abc import Sequence
from secrets import token_hex
from typing import Any

from rangecard.dice import Chance, KeyedDice, Rolled, roll
from rangecard.play.actions import INITIATIVE_SLOT
from rangecard.play.fight import Combatant
from rangecard.store.real_dice import RealDice, RealDiceAt
from rangecard.store.records import sha256


def new_secret(seed: str | None, round: int) -> str:
    """A practice fight's secrets follow from its seed."""
    return token_hex(32) if seed is None else sha256(f"{seed}/{round}")


def committed_text(fight_id: str, round: int, secret: str, head: str) -> str:
    """The commitment is this text's SHA-256. `head` is the hash of the rules and the log as the round opened."""
    return f"{fight_id}/{round}/{secret}/{head}"


def dice_key(secret: str, words: Sequence[str]) -> str:
    return "|".join([secret, *words])


def slot_address(fight_id: str, round: int, unit: int, slot: str) -> str:
    return f"{fight_id}/{round}/{unit}/{slot}"


def keyed_dice(fight_id: str, round: int, unit: int, slot: str, secret: str, words: Sequence[str]) -> KeyedDice:
    """Initiative is rolled as a unit joins, before the players have given their words."""
    key = dice_key(secret, () if slot == INITIATIVE_SLOT else words)
    return KeyedDice(key.encode(), slot_address(fight_id, round, unit, slot))


class RoundDice:
    """The dice of one command: from the round's key, unless real ones are typed."""

    def __init__(self, fight_id: str, secret: str, words: Sequence[str], real: RealDice | None = None) -> None:
        self.fight_id = fight_id
        self.secret = secret
        self.words = words
        self.real = real if real and real.in_play else None

    def roll(self, chance: Chance[Any], round: int, who: Combatant, slot: str, target: Combatant) -> Rolled[Any]:
        keyed = keyed_dice(self.fight_id, round, who.id, slot, self.secret, self.words)
        return roll(chance, RealDiceAt(self.real, round, who, slot, target, keyed) if self.real else keyed)
