"""What a blast, a spray or a stray round does to someone other than the target."""

from rangecard.dice import Chance, certain, shared, sum_of
from rangecard.systems.d100 import say
from rangecard.systems.d100.afflictions import AGAINST, TEST_DUE, due, resisted
from rangecard.systems.d100.criticals import fury_told
from rangecard.systems.d100.damage import after_note, damage_roll, wounded
from rangecard.systems.d100.degrees import d100_test, modified
from rangecard.systems.d100.hits import any_location
from rangecard.systems.d100.names import LOCATIONS
from rangecard.systems.d100.records import NOTHING, UNHARMED, Blow, Burst, Harm, Victim
from rangecard.systems.d100.rules import Rules

OTHER = say("other", "other")
HITS_AT = say("hits_at", "{count} hit: {locations}.", "{count} hits: {locations}.")

Caught = tuple[tuple[int, Victim], ...]
"""Those in an area, each with its number."""


def in_the_spray(agility: int | None, rules: Rules) -> Chance[bool]:
    if agility is None:
        return certain(True).note(lambda _: TEST_DUE(test=AGAINST["spray"], modifier=0))
    return d100_test(agility, AGAINST["spray"], rules, by_target=True).map(lambda degrees: degrees < 0)


@shared
def pinning(willpower: int | None, modifier: int, rules: Rules) -> Chance[Harm]:
    if willpower is None:
        return due(AGAINST["pinning"], modifier)
    test = d100_test(modified(willpower, modifier, rules), AGAINST["pinning"], rules, by_target=True)
    return resisted(test, lambda _: Harm(pinned=True))


@shared
def caught_by(burst: Burst, victim: Victim) -> Chance[Harm]:
    """The damage is rolled once for all, and each victim has its own location, armour and Toughness."""
    blow, rules = burst.blow, burst.blow.rules

    def hit(location: str) -> Chance[Harm]:
        harm = wounded(blow, burst.total, burst.fury, victim.spot(location, blow), victim.body)
        placed = harm.map(Harm(hits=1, locations=(location,)).__add__).note(lambda it: fury_told(it, blow.type, rules))
        return after_note(HITS_AT(count=1, locations=LOCATIONS(location)), placed)

    if blow.spray:
        return in_the_spray(victim.body.agility, rules).then(lambda caught: hit("body") if caught else NOTHING)
    return (
        any_location(rules).then(hit)
        if blow.harmful
        else wounded(blow, 0, False, victim.spot("body", blow), victim.body).map(Harm(hits=1).__add__)
    )


def struck_by(blow: Blow, victim: Victim) -> Chance[Harm]:
    """A hit with a damage roll of its own."""
    return damage_roll(blow).then(lambda roll: caught_by(Burst(blow, roll.total, roll.fury), victim))


@shared
def others_caught(burst: Burst, others: Caught) -> Chance[Harm]:
    return sum_of((_as_other(number, caught_by(burst, victim)) for number, victim in others), UNHARMED)


def _as_other(number: int, harm: Chance[Harm]) -> Chance[Harm]:
    def kept(own: Harm) -> Harm:
        return Harm(others_hit=own.hits, others_damage=own.damage, others=((number, own.damage),) * own.hits)

    return harm.map(kept).at(OTHER, number)
