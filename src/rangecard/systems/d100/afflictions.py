"""The qualities that leave a target stunned, burning, held or poisoned, and the tests that it gets against them."""

from collections.abc import Callable

from rangecard.core.messages import Message, Phrase
from rangecard.dice import Chance, certain, joint
from rangecard.systems.d100 import say
from rangecard.systems.d100.degrees import d100_test, modified
from rangecard.systems.d100.piece import Piece
from rangecard.systems.d100.records import NOTHING, UNHARMED, Body, Harm

AGAINST = say.terms(
    "against",
    {
        "concussive": "Toughness against Concussive",
        "flame": "Agility against Flame",
        "hallucinogenic": "Toughness against Hallucinogenic",
        "shocking": "Toughness against Shocking",
        "snare": "Agility against Snare",
        "toxic": "Toughness against Toxic",
        "spray": "Agility against Spray",
        "pinning": "Willpower against pinning",
        "death": "Toughness against death",
    },
)
TEST_DUE = say("test_due", "Due, and not rolled: {test}, at {modifier:+}.")
STUNNED = say("stunned_for", "Stunned for {count} round.", "Stunned for {count} rounds.")
HALLUCINATES = say("hallucinates_for", "Hallucinates for {count} round.", "Hallucinates for {count} rounds.")
TOLD = say.terms(
    "afflicted",
    {
        "fatigue": "Gains Fatigue.",
        "prone": "Knocked prone.",
        "burning": "Catches fire.",
        "snared": "Held, and helpless until it breaks free.",
        "poisoned": "Must test against Toxic at the end of its turn.",
        "crippled": "Crippled: takes damage whenever it uses more than a half action.",
        "pinned": "Pinned.",
    },
)


def told(harm: Harm) -> list[Message]:
    rounds = [(STUNNED, harm.stunned), (HALLUCINATES, harm.hallucinating)]
    lasting = [phrase(count=count) for phrase, count in rounds if count]
    return lasting + [phrase() for field, phrase in TOLD.items() if getattr(harm, field)]


def resisted(test: Chance[int], on_failure: Callable[[int], Harm]) -> Chance[Harm]:
    """`on_failure` is given the degrees of failure."""
    return test.map(lambda degrees: UNHARMED if degrees > 0 else on_failure(-degrees)).note(told)


def due(test: Phrase, modifier: int) -> Chance[Harm]:
    return NOTHING.note(lambda _: TEST_DUE(test=test, modifier=modifier))


class Affliction(Piece):
    @property
    def penalty(self) -> int:
        return self.rules.qualities.test_step * self.rating

    def test(self, score: int | None, modifier: int, on_failure: Callable[[int], Harm]) -> Chance[Harm]:
        purpose = AGAINST[self.quality.id]
        if score is None:
            return due(purpose, modifier)
        test = d100_test(modified(score, modifier, self.rules), purpose, self.rules, by_target=True)
        return resisted(test, on_failure)


class Concussive(Affliction):
    tests = "toughness"
    causes = ("stunned", "prone")

    def after_hit(self, damage: int, body: Body) -> Chance[Harm]:
        test = self.test(body.toughness, self.penalty, lambda failure: Harm(stunned=failure))
        if body.strength_bonus is None or damage <= body.strength_bonus:
            return test
        return joint(Harm.__add__, test, certain(Harm(prone=True)).note(told))


class Crippling(Affliction):
    needs_rating = True
    causes = ("crippled",)

    def after_hit(self, damage: int, body: Body) -> Chance[Harm]:
        return certain(Harm(crippled=True)).note(told) if damage else NOTHING


class Flame(Affliction):
    tests = "agility"
    causes = ("burning",)

    def after_hit(self, damage: int, body: Body) -> Chance[Harm]:
        return self.test(body.agility, 0, lambda _: Harm(burning=True))


class Hallucinogenic(Affliction):
    tests = "toughness"
    causes = ("hallucinating",)

    def after_hit(self, damage: int, body: Body) -> Chance[Harm]:
        modifier = self.penalty + self.rules.qualities.hallucinogenic.sealed * body.sealed
        return self.test(body.toughness, modifier, lambda failure: Harm(hallucinating=1 + failure))


class Shocking(Affliction):
    tests = "toughness"
    causes = ("stunned",)

    def after_hit(self, damage: int, body: Body) -> Chance[Harm]:
        if not damage:
            return NOTHING
        return self.test(body.toughness, 0, lambda failure: Harm(fatigue=1, stunned=(failure + 1) // 2))


class Snare(Affliction):
    tests = "agility"
    causes = ("snared",)

    def after_hit(self, damage: int, body: Body) -> Chance[Harm]:
        return self.test(body.agility, self.penalty, lambda _: Harm(snared=True))


class Toxic(Affliction):
    """Its test comes at the end of the target's turn, so only a fight rolls it."""

    causes = ("poisoned",)

    def after_hit(self, damage: int, body: Body) -> Chance[Harm]:
        return certain(Harm(poisoned=True)).note(told) if damage else NOTHING


AFFLICTIONS: dict[str, type[Piece]] = {
    "concussive": Concussive,
    "crippling": Crippling,
    "flame": Flame,
    "hallucinogenic": Hallucinogenic,
    "shocking": Shocking,
    "snare": Snare,
    "toxic": Toxic,
}
