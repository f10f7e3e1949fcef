"""A profile's free-text values as a unit's or a weapon's figures. What cannot be read is kept as text."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from rangecard.core import limits
from rangecard.core.errors import RangecardError
from rangecard.core.forms import Form, supplied
from rangecard.core.spelling import fold, normalise
from rangecard.systems.ground.model.notation import NONE
from rangecard.systems.ground.model.unit import GroundUnit
from rangecard.systems.ground.model.weapon import Weapon, read_type_text, read_weapon
from rangecard.systems.ground.readers.battlescribe.document import Element

_KINDS = (
    ("vehicle", ({"front"}, {"side"}, {"rear"})),
    ("unit", ({"t"}, {"w"}, {"save", "sv"})),
    ("weapon", ({"range"}, {"strength", "s", "str"}, {"ap"}, {"type"})),
)
_OF_ANY_UNIT = {"unit type": "type", "type": "type", "bs": "skill", "move": "move", "m": "move"}
_FIELDS = {
    "unit": _OF_ANY_UNIT | {"t": "toughness", "w": "wounds", "save": "save", "sv": "save"},
    "vehicle": _OF_ANY_UNIT | {"front": "armour", "side": "side_armour", "rear": "rear_armour", "hp": "hull_points"},
    "weapon": {"range": "range", "strength": "strength", "s": "strength", "str": "strength", "ap": "ap"},
}
_MAY_BE_A_DASH = ("move", "skill", "hull_points")
_LONGEST_NAME = limits.VALUE_LENGTH.most - 10


@dataclass(frozen=True)
class Profile:
    name: str
    kind: str
    """`unit`, `vehicle` or `weapon`."""
    characteristics: tuple[tuple[str, str], ...]
    line: int = field(compare=False)

    def data(self) -> dict[str, Any]:
        return {"name": self.name, "kind": self.kind, "characteristics": dict(self.characteristics)}


def profile_in(element: Element) -> Profile | None:
    """The kind is told from the characteristics, as older files do not name it. Other kinds are of no use here."""
    values = tuple((own["name"], _value(own)) for own in element.named("characteristic"))
    names = {name.casefold() for name, _ in values}
    kind = next((kind for kind, needed in _KINDS if all(spellings & names for spellings in needed)), None)
    return Profile(name_of(element), kind, values, element.line) if kind else None


def name_of(element: Element) -> str:
    return (element["customName"] or element["name"] or element["id"] or element.tag)[:_LONGEST_NAME]


def unit_of(profile: Profile, rules: Iterable[str] = ()) -> GroundUnit:
    values, unread = _read(GroundUnit, profile, dict(profile.characteristics))
    if profile.kind == "vehicle" and "armour" not in values:
        lost = ("side_armour", "rear_armour", "hull_points")
        unread += [_kept(name, value) for name, value in profile.characteristics if _field(profile, name) in lost]
        values = {key: value for key, value in values.items() if key not in lost}
    special = tuple(dict.fromkeys(rules))[: limits.LIST_LENGTH.most]
    return GroundUnit.of(name=profile.name, **values, **_if_any(quality=special, unread=tuple(dict.fromkeys(unread))))


def weapon_of(profile: Profile) -> Weapon:
    """A weapon with a range of `9" / 18" / 36"` has a profile for each part."""
    bands = next(value for name, value in profile.characteristics if name.casefold() == "range").count("/") + 1
    if bands > 1:
        try:
            weapons = [_weapon(profile, _band(profile, place, bands)) for place in range(bands)]
            if not any(weapon.unread for weapon in weapons):
                return _banded(weapons)
        except RangecardError:
            pass  # The parts do not make a weapon, so the whole values are kept as text below.
    return _weapon(profile, dict(profile.characteristics))


def _value(characteristic: Element) -> str:
    """In an attribute until version 2.00, and then in the text. One that is too long to read stays too long."""
    return (characteristic["value"] or " ".join(characteristic.text.split()))[: limits.VALUE_LENGTH.most + 1]


def _band(profile: Profile, place: int, bands: int) -> dict[str, str]:
    values = {}
    for name, value in profile.characteristics:
        parts = [part.strip() for part in value.split("/")]
        if len(parts) != bands:
            values[name] = value
        elif name.casefold() == "type" and place:
            values[name] = f"{parts[0]}, {parts[place]}"
        else:
            values[name] = parts[place]
    return values


def _banded(bands: list[Weapon]) -> Weapon:
    nearest, *others = bands
    further = [
        Weapon.write(
            range=band.range,
            strength=band.strength,
            ap=band.ap,
            quality=tuple(name for name in band.quality if name not in nearest.quality),
        )
        for band in others
    ]
    return read_weapon(nearest.written() | {"further": further})


def _weapon(profile: Profile, written: dict[str, str]) -> Weapon:
    type_name, range_name = (next(name for name in written if name.casefold() == key) for key in ("type", "range"))
    type_text, reach = written.pop(type_name), fold(written[range_name])
    try:
        typed, unread = vars(Weapon.read(read_type_text(normalise(type_text)))), []
        values = {key: typed[key] for key in ("type", "shots", "quality") if typed[key]}
    except RangecardError:
        values, unread = {}, [_kept(type_name, type_text)]
    if reach == "template":
        values["quality"] = (*values.get("quality", ()), written.pop(range_name))
    elif reach == "melee" or normalise(written[range_name]) in NONE:
        values["type"] = "melee"
        del written[range_name]
    figures, more = _read(Weapon, profile, written)
    return Weapon.of(name=profile.name, **values, **figures, **_if_any(unread=(*more, *unread)))


def _read(form: type[Form], profile: Profile, written: Mapping[str, str]) -> tuple[dict[str, Any], list[str]]:
    readers = {field.attribute: field.reader for field in form.fields()}
    values, unread = {}, []
    for name, value in written.items():
        key = _field(profile, name)
        if key is None or (key in _MAY_BE_A_DASH and normalise(value) in NONE):
            continue
        try:
            values[key] = readers[key].read(value)
        except RangecardError:
            unread.append(_kept(name, value))
        # A strength of +2 is added to its bearer's, and is not 2.
        if key in values and normalise(value).startswith("+"):
            del values[key]
            unread.append(_kept(name, value))
    return supplied(values), unread


def _field(profile: Profile, characteristic: str) -> str | None:
    return _FIELDS[profile.kind].get(characteristic.casefold())


def _kept(name: str, value: str) -> str:
    return f'{name} = "{value[:150]}"'


def _if_any(**lists: tuple[str, ...]) -> dict[str, Any]:
    return {key: values for key, values in lists.items() if values}
