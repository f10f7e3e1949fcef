"""The critical tables, and how their results build up on a vehicle."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from rangecard.core.messages import LANGUAGES, Message
from rangecard.core.spelling import fold
from rangecard.dice import Chance, certain, dice, shared
from rangecard.systems.ground import say
from rangecard.systems.ground.rules import Rules
from rangecard.systems.ground.terms import RESULTS, VEHICLES
from rangecard.systems.ground.volley import Story

TABLE_ROLL = say("critical", "critical table")
BLAST_ROLL = say("blast_radius", "radius of the explosion")
ON_TABLE = say("on_table", "{total} on the table for a {vehicle}: {result}")
ON_TABLE_MODIFIED = say("on_table_modified", "{face} {modifier:+} = {total} on the table for a {vehicle}: {result}")
COUNTS_AS = say("counts_as", "that counts as: {result}")
COSTS_HULL_POINT = say("costs_hull_point", "it is immobilised already, and loses another hull point")
HULL_LEFT = say("hull_left", "hull points left: {points}")
WRECK_ALREADY = say("wreck_already", "it is wrecked already")


class Blow(NamedTuple):
    """A glancing or penetrating hit that was not saved."""

    modifier: int | None
    """What is added to its roll on the table; `None` if it has no roll."""


class Damage(NamedTuple):
    """How a vehicle stands."""

    weapons: int
    immobilised: bool = False
    hull: int | None = None
    """`None` where hull points are not counted."""
    crew: str = "ready"
    fate: str | None = None
    """`wrecked` or `explodes`."""
    blast: int = 0
    story: Story = Story()


@shared
def type_in(text: str, rules: Rules) -> str | None:
    """The type of vehicle that a text like `Vehicle (Skimmer, Open-topped)` names."""
    order = rules.criticals.match_order
    folded = fold(text)
    for kind in (*(own for own in rules.vehicles if own not in order), *order):
        names = [VEHICLES[kind].text(language) for language in LANGUAGES] if kind in VEHICLES else []
        words = map(fold, (kind, *names, *rules.vehicles[kind].words))
        if any(re.search(rf"(?<!\w){re.escape(word)}(?!\w)", folded) for word in words):
            return kind
    return None


def suffer(damage: Damage, result: str, rules: Rules) -> Damage:
    """The vehicle after one result. A weapon or a drive that is lost already passes the result to the other."""
    if damage.fate and (result != "explodes" or damage.fate == result):
        return damage
    if result == "immobilised" and damage.immobilised:
        if rules.criticals.immobilised_again == "hull_point":
            return lose_hull_point(damage)
        result = "weapon_destroyed"
    if result == "weapon_destroyed" and not damage.weapons:
        result = "wrecked" if damage.immobilised else "immobilised"
    story = damage.story.told(result)
    match result:
        case "shaken" | "stunned":
            return damage._replace(crew="stunned" if damage.crew == "stunned" else result, story=story)
        case "weapon_destroyed":
            return damage._replace(weapons=damage.weapons - 1, story=story)
        case "immobilised":
            return damage._replace(immobilised=True, story=story)
        case "wrecked" | "explodes":
            return Damage(0, hull=None if damage.hull is None else 0, fate=result, story=story)
    return damage._replace(story=story)


def lose_hull_point(damage: Damage) -> Damage:
    if damage.hull is None or damage.fate:
        return damage
    if damage.hull == 1:
        return Damage(0, hull=0, fate="wrecked", story=damage.story.told("wrecked"))
    return damage._replace(hull=damage.hull - 1)


def struck(damage: Damage, blow: Blow, kind: str, rules: Rules) -> Chance[Damage]:
    if damage.fate == "explodes" or (damage.fate and not rules.criticals.wreck_can_explode):
        return certain(damage).note(lambda _: WRECK_ALREADY())
    dented = certain(lose_hull_point(damage))
    if damage.hull:
        dented = dented.note(lambda now: HULL_LEFT(points=now.hull))
    modifier = blow.modifier
    if modifier is None:
        return dented
    return dented.then(lambda now: dice(1, 6, TABLE_ROLL).then(partial(_looked_up, now, modifier, kind, rules)))


def _looked_up(before: Damage, modifier: int, kind: str, rules: Rules, face: int) -> Chance[Damage]:
    table = rules.vehicles[kind].table
    result = table[min(max(face + modifier, 1), len(table)) - 1]
    after = suffer(before, result, rules)

    def told() -> Iterator[Message]:
        phrase = ON_TABLE_MODIFIED if modifier else ON_TABLE
        yield phrase(
            face=face, modifier=modifier, total=face + modifier, vehicle=VEHICLES(kind), result=RESULTS[result]
        )
        if before.fate and result != "explodes":
            yield WRECK_ALREADY()
        elif after.hull != before.hull and result == "immobilised":
            yield COSTS_HULL_POINT()
        elif (counted := after.story.results[len(before.story.results) :]) and counted[0] != result:
            yield COUNTS_AS(result=RESULTS[counted[0]])

    noted = certain(after).note(lambda _: list(told()))
    if result != "explodes":
        return noted
    return noted.then(lambda _: rules.explosion.radius.chance(BLAST_ROLL).map(lambda far: after._replace(blast=far)))
