"""A character's figures as its traits and its Fatigue leave them."""

from rangecard.dice import shared
from rangecard.systems.d100.model.character import Character
from rangecard.systems.d100.model.exchange import Defender, tired
from rangecard.systems.d100.model.scores import NONE, Scores
from rangecard.systems.d100.model.settings import Rules
from rangecard.systems.d100.rules.defence import half_move
from rangecard.systems.d100.rules.talent_lists import talents_in

_IN_ARMOUR = ("natural_armour", "machine")


def as_it_stands(unit: Character, fatigue: int, rules: Rules) -> Character:
    if unit.talents:
        unit = _with_traits(unit, rules) if rules.play.talents else unit.but(talents=())
    if not (fatigue and rules.play.fatigue and unit.characteristics):
        return unit
    scores = ((id, tired(score, unit.unnatural_in(id), fatigue)) for id, score in unit.characteristics.items())
    return unit.but(characteristics=Scores(scores))


def fatigue_threshold(unit: Character, rules: Rules) -> int | None:
    """Above it the character is unconscious, and above twice as much dead."""
    fresh = as_it_stands(unit, 0, rules)
    toughness, willpower = fresh.bonus_of("T"), fresh.bonus_of("WP")
    return None if toughness is None or willpower is None else toughness + willpower


def half_move_of(unit: Character, rules: Rules) -> int:
    bonus = unit.bonus_of("AG")
    return half_move(rules.play.agility_bonus if bonus is None else bonus, unit.size or "average", rules)


def defender_of(unit: Character, rules: Rules) -> Defender:
    """The character unhurt and in the open. Its Wounds and its armour, where they are given, hold its traits."""
    defender = unit.as_defender()
    if not (unit.talents and rules.readings.sheets_count_traits):
        return defender
    from rangecard.systems.d100.model.talents import read_talent

    held = (*(_IN_ARMOUR if unit.armour else ()), *(["sound_constitution"] if unit.wounds is not None else []))
    counted = tuple(text for text in unit.talents if read_talent(text).id in held)
    return defender._replace(talents=tuple(it for it in unit.talents if it not in counted), counted=counted)


@shared
def _with_traits(unit: Character, rules: Rules) -> Character:
    """With the Unnatural ratings and the size that only its list of traits gives."""
    for written in (talent.written for talent in talents_in(unit.talents, rules)):
        if written.id == "unnatural" and not unit.unnatural_in(which := written.of[0]) and unit.characteristics:
            unit = unit.but(
                unnatural=(unit.unnatural or NONE).but(which, written.unnatural_rating(unit.score(which) or 0))
            )
        elif written.id == "size" and unit.size == "average":
            unit = unit.but(size=written.size or "average")
    return unit
