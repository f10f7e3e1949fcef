"""What one clause of a posted order means: `evasion`, `огонь по Anvil`, `3 shots`."""

import re
import tomllib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from rangecard.core.errors import Ambiguous, Malformed, Quoted, RangecardError
from rangecard.core.forms import Field
from rangecard.core.messages import LANGUAGES, Phrase
from rangecard.core.spelling import fold, nearest, normalise, pick, unknown
from rangecard.play import say
from rangecard.play.fight import Combatant, Fight
from rangecard.play.order_writing import CLAUSES, DEFENCE, DOES_NOTHING
from rangecard.play.orders import read_defence

NOT_UNDERSTOOD = say("clause_not_understood", "“{clause}” is not understood.")
TWO_MEANINGS = say(
    "clause_two_meanings", "“{clause}” could mean more than one thing. Put one of these before it: {labels}."
)

T = TypeVar("T")
Meaning = list[tuple[str, Any]]
"""Keys of an order, with their values."""

_NAMING = ("at", "toward", "away")
_WORD_BREAK = re.compile(r" |(?<=[をに])")


class ClauseReader:
    def __init__(self, fight: Fight, me: Combatant) -> None:
        self.fight = fight
        self.fields = {field.name: field for field in fight.play.order.fields()}
        self.armament = fight.system.units.armament(me.unit)

    def meaning(self, clause: str) -> Meaning:
        try:
            return self._alone(clause) or self._with_a_value(clause)
        except RangecardError:
            if meaning := self._choice_and_more(clause):
                return meaning
            raise

    def holds_a_name(self, clause: str) -> bool:
        try:
            return any(key in (*_NAMING, "weapon") for key, _ in self._with_a_value(clause.strip()))
        except RangecardError:
            return False

    def is_one_clause(self, text: str) -> bool:
        """For a text with what may be a break in it: a unit's name with a comma, or `Move and Attack`."""
        with suppress(RangecardError):
            if "," not in text and (self._alone(text) or self._choice_and_more(text)):
                return True
        return self.holds_a_name(text)

    def _alone(self, clause: str) -> Meaning:
        """A choice or a switch that needs no label. Its name counts for more than another choice's spelling."""
        key = fold(clause)
        if key in map(fold, _words()["hold"]) or _is_called(key, DOES_NOTHING):
            return [("hold", True)]
        by_name: Meaning = [
            ("defence", id) for id, name in (self.fight.play.defences or {}).items() if _is_called(key, name)
        ]
        by_spelling: Meaning = []
        for field in self.fields.values():
            if field.reader.kind == "switch" and key in map(fold, _labels(field)):
                by_name.append((field.name, True))
            elif choices := field.reader.choices:
                with suppress(RangecardError):
                    id = field.reader.read(clause)
                    id = id[0] if field.reader.many else id
                    (by_name if _is_called(key, choices[id]) else by_spelling).append((field.name, id))
        if len(meanings := by_name or by_spelling) > 1:
            labels = tuple(self.fields[name].flag.label if name in self.fields else DEFENCE for name, _ in meanings)
            raise Ambiguous(TWO_MEANINGS(clause=Quoted(clause), labels=labels))
        return meanings

    def _with_a_value(self, clause: str) -> Meaning:
        """If no reading holds, the error is that of the one which got furthest."""
        faults: list[tuple[int, RangecardError]] = []
        for reading in self._readings(clause):
            meaning: Meaning = []
            try:
                for key, written in reading:
                    meaning.append((key, self._value(key, written.strip())))
            except RangecardError as error:
                faults.append((len(meaning), error))
            else:
                return meaning
        if faults:
            raise max(faults, key=lambda fault: fault[0])[1]
        choices = (field.reader.choices for field in self.fields.values() if field.reader.choices)
        suggestion = nearest(clause, (name for terms in choices for name in terms.spellings()))
        raise Malformed(NOT_UNDERSTOOD(clause=Quoted(clause)), suggestion=suggestion)

    def _choice_and_more(self, clause: str) -> Meaning:
        """A choice run together with a unit: `aim at Voss`, `run toward Raiders`, `Vossを狙う`."""
        for gap in _WORD_BREAK.finditer(clause):
            first, second = clause[: gap.start()], clause[gap.end() :]
            for choice, rest in ((first, second), (second, first)):
                with suppress(RangecardError):
                    if not (chosen := self._alone(choice)) or chosen[0][0] == "hold":
                        continue
                    if self.holds_a_name(rest):
                        return chosen + self._with_a_value(rest)
                    if chosen[0][1] in _words()["aimed_choices"]:
                        return [*chosen, ("at", self._value("at", rest.strip()))]
        return []

    def _readings(self, clause: str) -> Iterator[list[tuple[str, str]]]:
        """Each way to split the clause into keys and values, the most specific first."""
        forms = [(name, form) for name in CLAUSES for form in _forms(name)]
        forms += [(name, f"{label} _") for name, field in self.fields.items() for label in _labels(field)]
        forms += [("defence", f"{label} _") for label in {"defense", *map(DEFENCE.text, LANGUAGES)}]
        if clause[:1].isdigit():
            counted = [
                (name, noun) for name, field in self.fields.items() if name not in CLAUSES for noun in _nouns(field)
            ]
            forms += [(name, f"_ {noun}") for name, noun in counted]
        for name, form in sorted(forms, key=lambda form: (-len(form[1]), form)):
            if found := _pattern(form).fullmatch(clause):
                yield [(name, found["value"])]
        together = _words()["together"]
        for form in (form.replace("{at}", at) for form in together["forms"] for at in _forms("at")):
            if found := _pattern(form).fullmatch(clause):
                yield [("at", found["value"]), ("weapon", found["weapon"])]
        for form in together["weapon_first"]:
            found = _pattern(form.replace("{at}", "_")).fullmatch(clause)
            if found and any(fold(found["weapon"]) in fold(name) for name in self.armament):
                yield [("at", found["value"]), ("weapon", found["weapon"])]

    def _value(self, key: str, written: str) -> Any:
        if key == "defence":
            return read_defence(self.fight, written)
        if key in _NAMING:
            return unit_called(self.fight, written).name
        if key == "weapon":
            name = _called(written, self.armament, str)
            return written if fold(written) in fold(name) or written.startswith("#") else name
        self.fields[key].reader.read(written)
        return written


def unit_called(fight: Fight, written: str) -> Combatant:
    return _called(written, list(fight.combatants.values()), lambda each: each.name)


def _called(written: str, things: Sequence[T], name_of: Callable[[T], str]) -> T:
    """A whole name, whole words of just one name, or a number like `#2`. `I` is no way to say Anvil."""
    words = re.compile(rf"(?<!\w){re.escape(fold(written))}(?!\w)")
    if written.startswith("#"):
        return pick(written, things, name_of)
    if fitting := [thing for thing in things if words.search(fold(name_of(thing)))]:
        return pick(written, fitting, name_of)
    # Russian declines names: по Соколу, к Цапле, из винтовки.
    if declined := [thing for thing in things if f" {_stems(written)} " in f" {_stems(name_of(thing))} "]:
        return pick(None, declined, name_of)
    raise unknown(written, map(name_of, things))


def _stems(text: str) -> str:
    endings = "|".join(_words()["russian_endings"])
    return " ".join(re.sub(f"(?<=[а-яё]{{3}})(?:{endings})$", "", word) for word in normalise(text).lower().split())


def _is_called(key: str, name: Phrase) -> bool:
    return any(key == fold(name.text(language)) for language in LANGUAGES)


def _labels(field: Field) -> set[str]:
    return {field.name.replace("_", " "), *map(field.flag.label.text, LANGUAGES)}


def _nouns(field: Field) -> set[str]:
    return _labels(field) | set(_words()["counted"].get(field.name, ()))


@cache
def _forms(name: str) -> tuple[str, ...]:
    own = (CLAUSES[name](value="_").text(language) for language in LANGUAGES)
    return tuple(sorted({*own, *_words()[name]}, key=lambda form: (-len(form), form)))


@cache
def _pattern(form: str) -> re.Pattern[str]:
    """Japanese needs no spaces, and a label may be followed by `:` or `=`."""
    gap = r"(?:\s*[:=]\s*|\s+|(?<![\x00-\u2fff])|(?![\x00-\u2fff]))"
    pattern = gap.join(map(re.escape, normalise(form).split())).replace("ё", "[её]")
    return re.compile(pattern.replace("_", "(?P<value>.+?)").replace(r"\{weapon\}", "(?P<weapon>.+?)"), re.IGNORECASE)


@cache
def _words() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("order_words.toml").read_text(encoding="utf-8"))
