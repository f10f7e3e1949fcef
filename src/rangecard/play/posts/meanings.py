"""Turns the ideas of an order into its flags, by the `[means]` table of the system's words."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from rangecard.core.claims import Claim, resolve
from rangecard.play.posts import parts
from rangecard.play.posts.cast import Cast
from rangecard.play.posts.parts import Doubt, Part, doubt
from rangecard.play.posts.vocabulary import Vocabulary

_ALWAYS_CONDITIONAL = ("defence", "then")
_READ_ELSEWHERE = ("toward", "away", "hold", "everything", "rest", "same", "retarget", "spare")


class Flags(NamedTuple):
    values: dict[str, Any]
    doubts: list[Doubt]
    optional: tuple[str, ...] = ()
    """The keys to leave out if the rules refuse the order: a vehicle that `races` does not run."""


class _Rule(NamedTuple):
    """What an idea means where the order has, or its own clause has, or the order lacks, some others."""

    beside: frozenset[str]
    in_clause: frozenset[str]
    without: frozenset[str]
    flags: str


def flags_of(given: Sequence[Part], cast: Cast) -> Flags:
    """Each part claims its flags. Two of one version that disagree are a doubt, and a correction's simply wins."""
    many = {field.name for field in cast.fight.play.order.fields() if field.reader.many}
    allowed = cast.vocabulary.settings.get("conditional", ())
    target = next((part.value for part in given if part.gives("at")), None)
    patients = {part.idea: part.value for part in given if part.kind == "care" and part.value}
    watches = any(part.idea == "overwatch" for part in given)
    claims: dict[int, tuple[Claim, Part]] = {}
    doubts: list[Doubt] = []
    optional: list[str] = []
    for part in given:
        if (flags := _flags_for(part, given, cast.vocabulary)) is None:
            doubts.append(doubt(parts.NO_COVER_ORDER if part.idea == "cover" else parts.NOT_UNDERSTOOD, part.words))
            continue
        is_a_deed = part.kind in ("attacks", "aims", "moves") and not part.is_negated
        if part.is_conditional and is_a_deed and not watches:
            doubts.append(doubt(parts.ON_A_CONDITION, part.words))
        for key, written in flags:
            stands_for = {"#": part.value, "@whom": part.value or patients.get(part.idea), "@at": target}
            value = written if part.kind == "flag" else stands_for.get(written, written)
            if part.kind != "flag" and isinstance(value, str) and value.endswith("?"):
                optional.append(key)
                value = value[:-1]
            if value is None:
                doubts.append(doubt(parts.NO_TARGET if written[0] == "@" else parts.NOT_UNDERSTOOD, part.words))
                continue
            if part.is_conditional and not (watches or key in _ALWAYS_CONDITIONAL or f"{key}={value}" in allowed):
                doubts.append(doubt(parts.ON_A_CONDITION, part.words))
            field = (key, len(claims) if key in ("at", "weapon") else value) if key in many else key
            value = int(value) if key == "shots" and part.kind != "flag" else value
            claim = Claim({field: True if value == "true" else value}, (), part.version)
            claims[id(claim)] = claim, part
    resolution = resolve(claim for claim, _ in claims.values())
    doubts += [doubt(parts.CONTRADICTS, claims[id(each.rival)][1].words) for each in resolution.doubts]
    values: dict[str, Any] = {}
    taken = resolution.values
    for name in dict.fromkeys(name for claim, _ in claims.values() for name in claim.values):
        if isinstance(name, tuple):
            values.setdefault(name[0], []).append(taken[name])
        else:
            values[str(name)] = taken[name]
    attacks = [it for it in given if not it.is_negated and (it.kind == "attacks" or it.gives("at"))]
    is_held = values.get("hold") and any(it.kind == "attacks" for it in attacks)
    is_idle = any(it.idea == "idle" and not it.is_negated for it in given)
    if is_held or (attacks and (is_idle or values.get("leave") == "surrender")):
        doubts.append(doubt(parts.CONTRADICTS, attacks[0].words or str(target)))
    ways = [it for it in given if it.gives(*parts.DIRECTIONS) and it.clause]
    if ways and (is_idle or values.get("leave")):
        doubts.append(doubt(parts.CONTRADICTS, ways[0].words))  # To flee from somebody may be only a move.
    return Flags(values, doubts, tuple(optional))


def _flags_for(part: Part, given: Sequence[Part], vocabulary: Vocabulary) -> list[tuple[str, Any]] | None:
    """`None` for an idea that means nothing in this system. One that is negated then simply is not done."""
    if part.kind == "flag":
        return [] if part.is_negated else [(part.idea, part.value)]
    if part.kind == "stray" or part.idea in _READ_ELSEWHERE:
        return []
    if part.idea in vocabulary.settings.get("named", ()):
        return [(part.idea, "#")]
    others = [it for it in given if not it.is_negated and it.kind != "stray" and it is not part]
    beside = _ideas_in(others) | ({"if"} if part.is_conditional else set())
    in_clause = _ideas_in([it for it in others if it.clause == part.clause])
    rules = _rules(vocabulary)
    for name in [f"not_{part.idea}"] if part.is_negated else [part.idea, part.kind]:
        fitting = (it for it in rules.get(name, ()) if it.beside <= beside and it.in_clause <= in_clause)
        if rule := next((it for it in fitting if it.without.isdisjoint(beside)), None):
            flags = (flag.partition("=") for flag in rule.flags.split())
            return None if rule.flags == "?" else [(key, value) for key, _, value in flags]
    return [] if part.is_negated else None


def _ideas_in(given: Sequence[Part]) -> set[str]:
    return {name for part in given for name in (part.idea, part.kind)}


@lru_cache(maxsize=16)
def _rules(vocabulary: Vocabulary) -> Mapping[str, list[_Rule]]:
    """For each idea, its rules, those with the most conditions first."""
    rules: dict[str, list[_Rule]] = {}
    for key, flags in sorted(vocabulary.means.items(), key=lambda rule: -len(rule[0].split())):
        idea, *conditions = key.split()
        beside, in_clause, without = (frozenset(it[1:] for it in conditions if it[0] == mark) for mark in "+&-")
        rules.setdefault(idea, []).append(_Rule(beside, in_clause, without, flags))
    return rules
