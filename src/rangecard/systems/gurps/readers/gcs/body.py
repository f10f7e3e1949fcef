"""The body table of a GURPS Character Sheet file, with the DR that it stores for each location."""

import re
from collections.abc import Iterator

from rangecard.core import limits
from rangecard.core.errors import Malformed, Quoted
from rangecard.core.readers import whole
from rangecard.dice import Expression, read_dice
from rangecard.systems.gurps import say
from rangecard.systems.gurps.model.body import DR, Armour, Body, Part, location_id
from rangecard.systems.gurps.model.damage_notation import type_named
from rangecard.systems.gurps.model.settings import Rules
from rangecard.systems.gurps.readers.gcs.rows import Json, Reading, table_at, text_of

OTHER_DR = say("gcs_other_dr", "DR {amount:+} against “{key}” names no damage type, and is not applied.")
UNKNOWN_PART = say("gcs_unknown_part", "The location “{name}” is wounded like the torso.")
GAPS = say("gcs_gaps", "The body table leaves some rolls out. They strike: {location}.")
NO_BODY = say("gcs_no_body", "The file has no body table, so the target is human and its DR is not known.")
NOT_ROLLS = say("gcs_not_rolls", "“{value}” is not a run of rolls.")

_ADDED_DR = whole(-100_000, 100_000)
_ROLL = whole(-1000, 1000)
_USUAL_ROLL = read_dice("3d6")


def body_in(sheet: Json, reading: Reading, rules: Rules) -> Body | None:
    body = _body(table_at(table_at(sheet, "settings"), "body_type", "hit_locations"), reading, rules, 1)
    if body is None:
        reading.warn(NO_BODY())
    elif body.has_gaps:
        reading.warn(GAPS(location=body.torso.label))
    return body


def _body(table: Json, reading: Reading, rules: Rules, depth: int) -> Body | None:
    limits.NESTING.check(depth)
    locations = reading.entries(table, "locations")
    limits.LIST_LENGTH.check(len(locations))
    parts = tuple(_part(location, reading, rules, depth) for location in locations)
    roll = reading.figure(table.get("roll"), _table_roll, text_of(table.get("name")) or "body", "roll")
    return Body.of(roll=roll or _USUAL_ROLL, parts=parts) if parts else None


def _part(location: Json, reading: Reading, rules: Rules, depth: int) -> Part:
    written = text_of(location.get("table_name") or location.get("choice_name"))
    id = location_id(text_of(location.get("id")).lower() or written or "torso")
    name = location_id(written) if written else id
    if id not in rules.locations:
        reading.warn(UNKNOWN_PART(name=written or id))
    calc, owner = table_at(location, "calc"), written or id
    stored = calc.get("dr")
    by_key = stored if isinstance(stored, dict) else {"all": stored}
    unstated = None if stored is None else 0
    dr = reading.figure(by_key.get("all", unstated), DR.read, owner, f"dr ({id})")
    return Part.of(
        id=id,
        name=None if name == id else name,
        penalty=reading.figure(location.get("hit_penalty"), whole(-100, 100).read, owner, "hit_penalty") or 0,
        rolls=reading.figure(calc.get("roll_range"), _rolls, owner, "roll_range") or (),
        dr=dr,
        armour=tuple(_typed_armour(by_key, dr or 0, owner, reading)),
        table=_body(table_at(location, "sub_table"), reading, rules, depth + 1),
    ).without_defaults()


def _typed_armour(by_key: Json, dr: int, owner: str, reading: Reading) -> Iterator[Armour]:
    """Each key but `all` adds to it."""
    for key, value in by_key.items():
        if key != "all" and (amount := reading.figure(value, _ADDED_DR.read, owner, f"dr ({text_of(key)})")):
            types = [type_named(name.strip()) for name in re.split(r"[/,&]| and ", key)]
            if None in types:
                reading.warn(OTHER_DR(amount=amount, key=text_of(key)))
            yield from (Armour(min(max(0, dr + amount), 100_000), against=type) for type in types if type)


def _rolls(value: object) -> tuple[int, ...]:
    if (text := text_of(value).replace("–", "-")) == "-":
        return ()
    if not (ends := re.fullmatch(r"([0-9]{1,3})(?:\s*-\s*([0-9]{1,3}))?", text)):
        raise Malformed(NOT_ROLLS(value=Quoted(text)))
    return tuple(range(int(ends[1]), int(ends[2] or ends[1]) + 1))


def _table_roll(value: object) -> Expression:
    roll = read_dice(value)
    _ROLL.read(roll.least)
    _ROLL.read(roll.most)
    return roll
