"""Which of the numbers after a label is the figure. It is known only if all the others are accounted for."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from rangecard.core.claims import Span
from rangecard.core.numerals import Exact
from rangecard.systems.reading.page import Page

IsUsual = Callable[[str, Exact], bool]

_LABEL = (
    r"{figure|bonus}|{skill}\t?\+|(?![Ww]|{part|later|filler|of|and|rank|times}){word}[:=\t(]{0,2}#"
    r"|(?!{part|later}){word}:|D{type}|[LR]"
)
_STRETCH = (
    r"(?:[(\[{](?:[^()\[\]{}\n]|\([^()\n]{0,9}\)){0,40}[)\]}]|,(?=(?:w|{part|later|filler}){0,2}\+?#)"
    r"|\n\n?(?=(?:[+=A]#[^\n]{0,9}|(?:[-+=A#/\t]|\([^()\n]{1,9}\)){1,9})\n)(?![^\n]{0,90}{figure|skill|filler})"
    rf"|(?<=\+#)\0\0|(?!{_LABEL})[^\n;.,\0H)]){{1,40}}"
)
"""What follows a value up to the next label or the end of its sentence, with any lines that only carry on a sum."""
_LATER_PARTS = r"(?:[\t\0H,;:+#-]|(?!{figure}){word}){0,30}?{part}:?[-+]?#(?:[\t,;]{part}:?[-+]?#)*"
"""A figure that is given in parts goes on past one that is not known: `Base: 37, Origin: +3, Total: 40`."""
_OF_SOMETHING_ELSE = (
    r"(?<![-+=/A])#(?:R|{distance|mass|grenade|section|aside|field})|(?<={times})#(?![-+=])|\+#%?{condition}"
)
"""An amount with its unit, a multiplier, or a bonus for some case."""
_FOR_A_CASE = r"(?<=[-+])#%?{condition|bonus}"
_ALONE = r"(?<=[(\[])#[)\]]"
_PRICE = 50
"""Experience is spent in multiples of this."""


class Pair(NamedTuple):
    id: str
    label: Span
    value: Span
    strength: int = 0
    more: tuple[Span, ...] = ()
    """Other numbers that may be the label's: the rest of its stretch of text, or of its column."""
    is_unsure: bool = False
    """Whether a number on the label's other side has as good a claim."""

    @property
    def span(self) -> Span:
        return Span(min(self.label, self.value).start, max(self.label, self.value).end)

    @property
    def whole(self) -> Span:
        return Span(self.span.start, max([self.span.end, *(it.end for it in self.more)]))


class Term(NamedTuple):
    """One of the numbers beside a label."""

    value: Exact
    place: int
    part: str | None = None
    after: str = ""
    """The symbol before it."""
    in_brackets: bool = False

    @property
    def is_signed(self) -> bool:
        return self.after in ("+", "-")


def with_stretch(page: Page, pair: Pair, claimed: set[int]) -> Pair:
    """The pair, with the numbers that follow it before any that another label has `claimed`."""
    start = pair.value.end
    if pair.value < pair.label or not (found := page.at(f"{_STRETCH}|(?=\t)", start)):
        return pair
    stops = (at for at in range(*found.span()) if at in claimed and page.depth[at] <= page.depth[start])
    numbers = page.has(r"^(?s:.*)(?:#|\+D)(?:[^(\[\n]{0,3}[)\]}])?", (start, next(stops, found.end())))
    more = [Span(*numbers.span())] if numbers else []
    if page.meanings(pair.span, "part") and (later := page.at(_LATER_PARTS, max([pair.value, *more]).end)):
        more.append(Span(*later.span()))
    return pair._replace(more=(*pair.more, *more))


def terms_in(page: Page, pair: Pair) -> list[Term]:
    code, start = page.code, pair.value.start
    if code[slice(*pair.value)] == "##":
        return [Term(10 * page.number(start) + page.number(start + 1), start)]
    terms, depth = list[Term](), 0
    part = next(iter(page.meanings(pair.label, "part")), None) if code[pair.label.end - 1] != ")" else None
    for place in chain(range(*pair.value), *(range(*span) for span in pair.more)):
        symbol = code[place]
        depth += (symbol in "([{") - (symbol in ")]}")
        part = page.means(place, "part") or (page.means(place, "bonus") and "bonus") or part
        part = part or (page.means(place + 1, "part") if page.at(r"#{part}[)\]]", place) else None)
        if symbol == "#" and not (terms and _is_foreign(page, place)):
            terms.append(Term(page.number(place), place, part, code[place - 1], depth > 0))
        if symbol in "#)],":
            part = None
    return terms


def _is_foreign(page: Page, place: int) -> bool:
    is_a_price = page.number(place) > _PRICE and not page.number(place) % _PRICE and page.code[place - 1] not in "=/A#"
    return is_a_price or bool(page.at(_OF_SOMETHING_ELSE, place - (page.code[place - 1] == "+")))


def proven(page: Page, pair: Pair, terms: Sequence[Term], is_usual: IsUsual) -> Exact | None:
    """The total, if a word or `=` names it or the others add up to it, and nothing after it could undo that."""
    own = [term for term in terms if not term.in_brackets]
    for total in _totals(page, terms, own):
        rest = [it for it in own if it.place > total.place and not it.part and not page.at(_FOR_A_CASE, it.place)]
        if not any(it.is_signed or (it.value != total.value and is_usual(pair.id, it.value)) for it in rest):
            return total.value
    is_first = len(terms) > 2 and not terms[1].is_signed and terms[0].value == _sum(terms[1:])
    return terms[0].value if is_first else None


def _totals(page: Page, terms: Sequence[Term], own: Sequence[Term]) -> Iterator[Term]:
    yield from (term for term in terms if term.part == "total")
    yield from (it for it in reversed(own) if it.after in ("=", "A") and page.has("[#D]", (it.place - 9, it.place)))
    for listed in terms, own:
        for end, term in reversed(list(enumerate(listed))):
            can_be = not term.is_signed and (not term.in_brackets or page.at(_ALONE, term.place))
            # A sum that leaves out the first number needs a sign to show it, as `3/6/9/18` adds up too.
            starts = (at for at in range(end - 1) if not at or listed[at + 1].is_signed)
            if can_be and any(_sum(listed[start:end]) == term.value for start in starts):
                yield term


def _sum(terms: Sequence[Term]) -> Exact:
    return terms[0].value + sum(-term.value if term.after == "-" else term.value for term in terms[1:])


def unrivalled(page: Page, pair: Pair, terms: Sequence[Term], is_usual: IsUsual) -> Exact | None:
    """The first number, if none of the others could change it or be the figure instead."""
    first = next((term for term in terms if not term.in_brackets), terms[0])

    def is_rival(term: Term) -> bool:
        if term.is_signed or term.value == first.value:
            return term.is_signed and not term.in_brackets
        # Brackets hold an earlier value, a doubled one, or one that words explain: `50 (45 with a helmet)`.
        if term.in_brackets:
            is_later = page.at(_ALONE, term.place) and first.value < term.value != 2 * first.value
            return bool(is_later or page.has("{later}", pair.whole)) and is_usual(pair.id, term.value)
        # After a word or a break, a number of quite another size is something else's.
        is_apart = page.has(r"[,\n]|(?!{of|later|part|filler}){word}", (first.place, term.place)) and not term.part
        return not is_apart or first.value < 2 * term.value < 4 * first.value

    return None if any(is_rival(term) for term in terms if term is not first) else first.value
