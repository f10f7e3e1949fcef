"""Makes a character's weapons from their profiles."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from rangecard.core import limits
from rangecard.core.errors import Quoted
from rangecard.systems.d100.model.character import Weapon
from rangecard.systems.d100.model.names import DAMAGE_TYPES
from rangecard.systems.d100.model.settings import Rules
from rangecard.systems.d100.readers.text import say
from rangecard.systems.d100.readers.text.corrections import CORRECTED, is_correction
from rangecard.systems.d100.readers.text.fields import MODES, Piece
from rangecard.systems.d100.readers.text.page import Page
from rangecard.systems.d100.readers.text.profiles import Profile
from rangecard.systems.d100.readers.text.values import CONFLICT, SPENT

NO_NAME = say("no_weapon_name", "A weapon has no name, so it is called “{name}”.")
AS_GRENADE = say("as_grenade", "“{text}” was read as the grenade of the rules. Number carried: {number}.")
COUNT_NOT_KEPT = say("count_not_kept", "{weapon} is listed once, and its count of {number} is not used.")

_LISTED = ("qualities", "sights", "notes")
_AS_WRITTEN = ("class", "range", "strength_range", "pen", "reload", "craftsmanship")
_MODE_MARKS = str.maketrans("xXхХсС", "----SS")


def weapons_of(page: Page, profiles: Sequence[Profile], grenades: dict[str, int], rules: Rules) -> list[Weapon]:
    """A grenade of the rules whose profile was only copied out is added to `grenades` instead."""
    limits.LIST_LENGTH.check(len(profiles))
    weapons: list[Weapon] = []
    places: dict[str, int] = {}
    for number, profile in enumerate(profiles, 1):
        weapon, count = _weapon(page, profile, number), _count(page, profile)
        if kind := _grenade(page, profile, weapon, rules):
            grenades[kind] = grenades.get(kind, 1) if count is None else count
            page.note(AS_GRENADE(text=Quoted(weapon.name), number=grenades[kind]), page[profile.start])
            continue
        if "count" in profile.figures and count != 1:
            page.note(COUNT_NOT_KEPT(weapon=Quoted(weapon.name), number=count), page[profile.start])
        place = places.setdefault(weapon.name.lower(), len(weapons))
        if place < len(weapons) and is_correction(page, profile.start, profile.start + 1):
            weapons[place] = _corrected(page, weapons[place], weapon, profile)
        else:
            weapons.append(weapon)
    return weapons


def _corrected(page: Page, first: Weapon, later: Weapon, profile: Profile) -> Weapon:
    """`sorry, lasgun damage is 1d10+4` changes one figure, and is no second lasgun."""
    if first.damage and later.damage and not later.damage.type:
        later = later.but(damage=replace(later.damage, type=first.damage.type))
    old, new = first.written(), later.written() | {"name": first.name}
    for key, value in new.items():
        if old.get(key, value) != value:
            page.note(
                CORRECTED(label=Quoted(first.name), first=Quoted(old[key]), used=Quoted(value)), page[profile.start]
            )
    return Weapon.read(old | new)


def _weapon(page: Page, profile: Profile, number: int) -> Weapon:
    name = profile.name.value.strip(" -:")[: limits.VALUE_LENGTH.most].strip() if profile.name else ""
    if not name:
        name = f"#{number}"
        page.note(NO_NAME(name=name), page[profile.start])
    values: dict[str, Any] = {"name": name}
    for key, value, place, _ in _written(page, profile, Quoted(name)):
        if page.accepts(Weapon, {key: value}, value, place):
            values[key] = [*values.get(key, ()), value] if key in _LISTED else value
    return Weapon.read(values)


def _written(page: Page, profile: Profile, name: Quoted) -> Iterator[Piece]:
    """Each figure with the key and the value that a roster would have."""
    figures = profile.figures
    yield from (figures[key]._replace(field=key) for key in _AS_WRITTEN if key in figures)
    modes = [figures[mode] for mode in MODES if mode in figures]
    if rate := figures.get("rate") or next(iter(modes), None):
        by_mode = "/".join(figures[mode].value if mode in figures else "-" for mode in MODES)
        value = rate.value.translate(_MODE_MARKS) if "rate" in figures else by_mode
        yield from [rate._replace(field="rof", value=value)] if value.strip("-/\\0 ") else []
    if damage := figures.get("damage"):
        dice, _, type = damage.value.partition(" ")
        other = figures["type"].value if "type" in figures else type
        if type and other != type:
            page.note(CONFLICT(label=name, used=DAMAGE_TYPES(type), other=DAMAGE_TYPES(other)), page[damage.start])
        yield damage._replace(value=f"{dice} {type or other}".strip())
    if (clip := figures.get("clip")) and clip.value != "0":
        left, *_, most = sorted(clip.value.split("/") * 2, key=float)
        if left != most:
            page.note(SPENT(label=name, left=left, most=most), page[clip.start])
        yield clip._replace(field="clip", value=most)
    if weight := figures.get("weight"):
        yield weight._replace(field="weight", value=f"{weight.value} kg")
    listed = [piece for piece in profile.pieces if piece.field in _LISTED]
    limits.LIST_LENGTH.check(len(listed))
    yield from listed


def _count(page: Page, profile: Profile) -> int | None:
    if count := profile.figures.get("count"):
        return int(float(count.value))
    words = page.tokens[profile.name.start : profile.name.stop] if profile.name else ()
    return next((int(word.text) for word in words if word.text.isdecimal()), None)


def _grenade(page: Page, profile: Profile, weapon: Weapon, rules: Rules) -> str | None:
    words = page.tokens[profile.name.start : profile.name.stop] if profile.name else ()
    if any(
        word.kind == "word" and word.senses.keys().isdisjoint(("grenade", "grenade_word", "unit")) for word in words
    ):
        return None
    kind = next((word.senses["grenade"] for word in words if "grenade" in word.senses), "")
    rule = rules.grenades.get(kind)
    is_copy = rule and (weapon.damage, weapon.pen or 0) == (rule.damage, rule.pen)
    return kind if rule and is_copy and set(weapon.qualities) <= set(rule.qualities) else None
