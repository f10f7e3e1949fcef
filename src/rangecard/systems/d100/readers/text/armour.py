"""Armour by location: `Head 2, Arms 4`, `Flak coat (Arms, Body) 3`, `4 all`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rangecard.systems.d100.readers.text import say
from rangecard.systems.d100.readers.text.page import JOINERS, Page

ALL_OVER = say("armour_all_over", "Armour {points} names no location, and was put on all of them.")
BEST_PIECE = say("armour_best_piece", "A location has armour {one} and also {other}. The higher is used.")

_EVERYWHERE = ("head", "body", "right_arm", "left_arm", "right_leg", "left_leg")


class _Run(NamedTuple):
    places: list[int]
    is_headed: bool


def read_armour(page: Page) -> dict[str, int]:
    armour: dict[str, int] = {}
    runs = list(_joined(page, list(_runs(page))))
    named = {page[place].means("location") for run in runs for place in run.places} - {None}
    for places, is_headed in runs:
        if is_headed or len(named) > 1:
            for number, labels in _paired(page, places):
                _wear(page, armour, number, labels)
    bare = [run.places[0] for run in runs if run.is_headed and len(run.places) == 1]
    bare = [place for place in bare if page[place].whole is not None]
    if bare and not armour:
        armour = dict.fromkeys(_EVERYWHERE, points := page[bare[0]].whole or 0)
        page.take(bare[0])
        if points:
            page.note(ALL_OVER(points=points), page[bare[0]])
    for place, token in enumerate(page.tokens if armour else ()):
        if _is_armour_word(page, place) and (page[place - 1].kind != "word" or token.section != "armour"):
            page.take(place)
    return armour


def _is_armour_word(page: Page, place: int) -> bool:
    token = page[place]
    # Elsewhere AP is a weapon's penetration, unless a location follows it.
    is_points = "points" in token.senses and (token.section == "armour" or bool(page[place + 2].surely("location")))
    return is_points or token.senses.get("section") == "armour"


def _runs(page: Page) -> Iterator[_Run]:
    """Locations and numbers with no other word between them."""
    places: list[int] = []
    headed = False
    place = 0
    while place < len(page):
        token = page[place]
        headed = headed or token.section == "armour"
        if token.surely("location") and (headed or token.senses["location"].count(" ") < 2):
            places.append(place)
        elif places and _is_hit_rolls(page, place):
            page.take(place, place + 3)
            place += 2
        elif token.whole is not None and token.whole < 100 and not page[place + 1].means("unit"):
            if token.spaced or page[place - 1].kind != "word" or places or _is_armour_word(page, place - 1):
                places.append(place)
        elif _is_armour_word(page, place):
            if places and not headed:
                places = places[-1:] if places[-1] == place - 1 and page[place + 1].kind != "number" else []
            headed = True
        elif token.kind not in ("mark", "gap") and not (token.is_small_word or token.surely("part")):
            yield from [_Run(places, headed)] if places else []
            places, headed = [], False
        place += 1


def _is_hit_rolls(page: Page, place: int) -> bool:
    """A printed form says which rolls hit each location: `Head (1-10)`."""
    is_span = page[place].kind == page[place + 2].kind == "number" and page[place + 1].text == "-"
    return is_span and not page[place + 1].spaced


def _joined(page: Page, runs: Sequence[_Run]) -> Iterator[_Run]:
    """Locations and their number may be a line or a few words apart."""
    held: _Run | None = None
    for run in runs:
        kinds = {page[place].kind for place in run.places}
        if held and len(kinds) == 1 and page[held.places[0]].kind not in kinds and run.places[0] - held.places[-1] < 9:
            yield _Run(held.places + run.places, held.is_headed or run.is_headed)
            held = None
            continue
        yield from [held] if held else []
        held = run if len(kinds) == 1 and (run.is_headed or kinds == {"word"}) else None
        yield from [] if held else [run]
    yield from [held] if held else []


def _paired(page: Page, places: Sequence[int]) -> Iterator[tuple[int, list[int]]]:
    number_first = page[places[0]].kind == "number" and page[places[-1]].kind == "word"
    labels: list[int] = []
    for place in reversed(places) if number_first else places:
        if page[place].kind == "word":
            labels.append(place)
        elif labels:
            yield place, labels
            labels = []


def _wear(page: Page, armour: dict[str, int], number: int, labels: Sequence[int]) -> None:
    points = page[number].whole or 0
    locations = [location for label in labels for location in page[label].senses["location"].split()]
    if others := {armour[location] for location in locations if location in armour} - {points}:
        page.note(BEST_PIECE(one=max(others), other=points), page[number])
    armour |= {location: max(points, armour.get(location, 0)) for location in locations}
    for place in (number, *labels):
        page.take(place)
    for place in range(labels[-1], min(number, labels[-1] + 16)):
        if page[place].surely("part"):
            page.take(place)
    if page[before := page.past(number - 1, JOINERS, -1)].means("points"):
        page.take(before)
