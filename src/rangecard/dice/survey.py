"""What a chance over records can set, found without adding anything up."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from rangecard.dice import chance as c
from rangecard.dice.chance import Chance
from rangecard.dice.tally import Tally
from rangecard.dice.weighing import bare, lowest_faces, remembered, swapped, unswapped, weigh
from rangecard.dice.weights import Deferred


class Survey(NamedTuple):
    fields: frozenset[str]
    """The fields that some outcome sets."""
    items: frozenset[tuple[str, Any]]
    """Each item that some outcome puts in an `in_order` field, with the field's name."""


def survey(chance: Chance[Any]) -> Survey:
    node = bare(chance)
    return remembered(node, survey, lambda: _survey(node))


def record_type(chance: Chance[Any]) -> type:
    for piece in _pieces(bare(chance)):
        return type(piece) if isinstance(piece, Tally) else record_type(piece)
    raise TypeError("only a chance over Tally records has fields")


def check_adds(record: Survey, adds: frozenset[str]) -> None:
    """A rule that set a field it had not declared would make the odds silently differ from the roll."""
    if not record.fields <= adds:
        raise TypeError(f"a rule set {sorted(record.fields - adds)}, which its `adds` does not name")


def _survey(node: Chance[Any]) -> Survey:
    fields = set(node.adds) if isinstance(node, c.Followed | c.InOrder) else set()
    items: set[tuple[str, Any]] = set()
    for piece in _pieces(node):
        if isinstance(piece, Tally):
            for name, value in vars(piece).items():
                if value:
                    fields.add(name)
                    if isinstance(value, tuple):
                        items.update((name, item) for item in value)
        else:
            inner = survey(piece)
            fields |= inner.fields
            items |= inner.items
    return Survey(frozenset(fields), frozenset(items))


def _pieces(node: Chance[Any]) -> Iterator[Tally | Chance[Any]]:
    """The records and smaller chances that a chance's outcomes are made of."""
    if isinstance(node, c.Followed | c.InOrder):
        yield node.source
    elif isinstance(node, c.LowestSwapped):
        for candidate in dict.fromkeys(node.candidates):
            yield unswapped(candidate, 0)
            low = (face for face in lowest_faces(candidate) if face is not None and face < node.replacement)
            yield from (swapped(candidate, face, node.replacement) for face in low)
    else:
        for outcome in weigh(node).of:
            if type(outcome) is Deferred:
                yield from [outcome.start] if isinstance(outcome.start, Tally) else []
                yield from (one for one, _ in outcome.tries)
            elif isinstance(outcome, Tally):
                yield outcome
