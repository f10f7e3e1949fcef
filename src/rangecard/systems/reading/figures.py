"""Pairs labels with their numbers, and weighs each pair by its company: a whole block beats a figure in a sentence."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from rangecard.core.claims import Span
from rangecard.systems.reading import say
from rangecard.systems.reading.page import BLOCK, CORRECTION, FOR_EACH_FIGURE, IN_A_BLOCK, Page, Reading
from rangecard.systems.reading.working import IsUsual, Pair, terms_in, with_stretch

UNMATCHED = say(
    "unmatched_row",
    "The numbers under these labels do not match them one for one, and were left out. Write a dash in each gap.",
)

JOINER = r"(?:[:=?.\t-]{0,4}\n{0,2}\t?|{filler}{1,3}w?\n?)"
"""What may stand between a label and its value."""

_CHAIN = 60
"""So many labels of a chain are enough to show its direction."""
_STORY = 8
"""More unknown words than this before the first figure of a line are a story."""
_LISTS = ("skills", "talents", "traits", "powers", "aside")
_IN_A_NOTE = (
    r"^(?!{figure|section|name}){word}{1,4}(?:\([^()]*\))?:.*(?:w|{filler}).*(?:w|{filler})|{condition}{word}{1,3}[:,]"
)
_LABEL = r"(?:{part}\t?)?(?P<own>{figure})(?:(?:[(\[]|\t|/)(?P<again>{figure})[)\]]?)?"
_REMARK = r"(?:[(\[](?:[^#()\[\]\n]{1,5}|D)[)\]]|{part}(?![:=]?\t?[(\[]?#))?"
_NUMBER = r"(?:\([#D]\)|\(#{base}\)|\[#\]|\{#\}|(?!(?<=\n)#{price}\n)[#D]%?(?!:#))"
_VALUE = (
    rf"(?:{{part}}[:=]?[\t\n]?|(?<=\t)W:(?=#\t{{part}}:))?\+?(?:\(#\)(?=#))?{_NUMBER}"
    rf"(?:(?:[+=/A]|\t\+?|,?\t?{{part}}[:=]?\t?\+?|{{of}}){_NUMBER}|\t?[(\[](?:[^()\[\]\n]|\([^()\n]{{0,9}}\)){{1,40}}[)\]]){{0,8}}"
    r"(?:(?:[-+]#){0,8}=#){0,4}(?:(?<=#[)\]])#(?=\n))?"
)
_BEFORE = r"(?<![+#:-])(?<!#/|.{later})(?<!{part}[:\n])(?!(?<={word})(?<!{figure})#\n)[(\[]?#%?[)\]]?[\t\n]?\(?$"
_HEADER = (
    r"(?:(?!(?<=\n){figure}:\t?#(?:\n(?!#)|{word}))\(?{figure}\)?:?[\t\n/,]?|(?<={figure}){aside}{1,2}(?={figure}))"
    r"{2,40}(?:{aside}:?[\t\n]?){0,4}"
)
_SCORES = (
    r"\n?(?:(?<=\n)W{1,3}\t(?!.{0,80}\n{word}{1,3}\t))?"
    r"(?:(?:[-+#/,\t%*†]|{nothing}|\((?:{times}?#|{figure})\)|(?<=\n)(?:\[#\]\t?){3,12}){1,80}"
    r"(?:\n|(?=[H\0]|{figure|aside}:|(?<=\t){word}:))){1,16}"
)
_CELL = r"(?<!\()(?<!\({times})#|(?<!#)-+|-+(?!#)|{nothing}"


def paired(
    page: Page, labels: Sequence[tuple[str, Span]], value: str, is_usual: IsUsual, before: str = _BEFORE
) -> Iterator[Pair]:
    """A number between two labels could be either's, so a whole chain is read in the direction that fits better."""
    linked: list[tuple[Pair | None, Pair | None]] = []

    def fit(way: Sequence[Pair | None]) -> tuple[int, int]:
        """How many of its values are usual, and how many are on their label's line."""
        pairs = list(filter(None, way[:_CHAIN]))
        numbers = ((it.id, [page.number(at) for at in range(*it.value) if page.code[at] == "#"]) for it in pairs)
        usual = sum(any(is_usual(id, number) for number in own) for id, own in numbers)
        return usual, sum("\n" not in page.code[slice(*pair.span)] for pair in pairs)

    def chosen() -> Iterator[Pair]:
        ways = [way for way in zip(*linked, strict=True) if any(way)] or [()]
        if not ways[1:]:
            return filter(None, ways[0])
        fits, first = list(map(fit, ways)), linked[0][1]
        # Neither way is better and no word claims the number that is left over, or each is better in one respect.
        is_spare = first and not page.has(r"{word}[:=\t]?\Z", (first.value.start - 2, first.value.start))
        is_even = is_spare and fits[0] == fits[1]
        is_unsure = len(linked) > 2 and bool(is_even or (fits[0] < fits[1] and fits[0][1] > fits[1][1] + 1))
        return (pair._replace(is_unsure=is_unsure) for pair in ways[fits[0] < fits[1]] if pair)

    for id, label in labels:
        # A footnote's number touches its label: `HP8 11`.
        has_note = page.at("##(?!{word})", label.end) and page.is_joined(label.end) and page.number(label.end) < 20
        ahead = page.at(f"{JOINER}({value})", label.end + bool(has_note))
        has_own = page.at(r"\t?(?:[:=?]|{nothing})|\n?-+(?![-#w]|\n#|{filler})", label.end)
        behind = None if has_own else next(page.find(before, max(0, label.start - 8), label.start), None)
        last = linked[-1][0] if linked else None
        if not (behind and last and behind.start() < last.value.end):
            yield from chosen()
            linked = []
        after = ahead and Pair(id, label, Span(*ahead.span(1)))
        linked.append((after, behind and Pair(id, label, Span(*behind.span()))))
    yield from chosen()


def blocks_of(page: Page, is_usual: IsUsual) -> list[list[Pair]]:
    """The figures that can be believed, in groups that stand together, each with its strength."""
    covered: set[int] = set()
    in_rows = list(_under_headers(page, is_usual, covered))
    pairs = [it for it in paired(page, list(_labels(page, covered)), _VALUE, is_usual) if it.value.start not in covered]
    claimed = covered | {pair.span.start for pair in pairs}
    pairs = [with_stretch(page, pair, claimed) for pair in pairs]
    blocks, believed, repeats = [], set[str](), list[Span]()
    # Figures in brackets or in a story make runs of their own, and do not end the one that they stand in.
    ordered = sorted([*in_rows, *pairs], key=lambda pair: (_is_aside(page, pair), pair.label))
    for run in _runs(page, ordered):
        # The same few words again add nothing, unless they take back a correction or are in another row of a table.
        text = page.text(_start_of_row(page, run[0].label.start), run[-1].whole.end) if 0 < len(run) < 3 else ""
        if text in believed and not page.is_correction(run[0].label.start):
            repeats += (pair.span for pair in run)
            continue
        plain = (it for it in run if page.code[it.value.start] != "+" and not page.is_negative(it.value.start))
        size = len({pair.id for pair in plain if any(is_usual(pair.id, term.value) for term in terms_in(page, pair))})
        weighed = [pair._replace(strength=_strength(page, pair, size)) for pair in run]
        blocks.append([pair for pair in weighed if pair.strength])
        believed.update([text] if text and len(blocks[-1]) == len(run) else [])
    page.take(repeats)
    if any(len(block) > 2 and not page.depth[block[0].span.start] for block in blocks):
        blocks = [it for it in blocks if it and not page.depth[it[0].span.start]]  # Those in brackets are an ally's.
    main = {pair.id: page.text(*pair.value) for pair in max(blocks, key=len)}
    for block in (it for it in blocks if 2 < len(it) < min(BLOCK, len(main))):
        # One that changes several figures is a variant's, so it fills no gap in the main block.
        if sum(main.get(pair.id) not in (None, page.text(*pair.value)) for pair in block) > 1:
            block[:] = [pair for pair in block if pair.id in main]
    return sorted(filter(None, blocks), key=lambda block: block[0].label)


def claims_of(page: Page, block: Sequence[Pair], claim_of: Callable[[Pair], Reading | None]) -> Iterator[Reading]:
    """A block is written in one way. If a third of it is in doubt, so is each figure that was picked from several."""
    claims = [(pair, claim) for pair in block if (claim := claim_of(pair))]
    is_unsound = 3 * sum(claim.is_doubt for _, claim in claims) >= len(claims)
    for pair, claim in claims:
        is_doubtful = pair.is_unsure or (is_unsound and claim.is_guess)
        yield page.doubt(pair.id, pair.whole, pair.strength) if is_doubtful else claim


def _start_of_row(page: Page, place: int) -> int:
    return page.line(place).start if page.code[place - 1] == "\t" else place


def _is_aside(page: Page, pair: Pair) -> bool:
    before = Span(page.line(pair.label.start).start, pair.span.start)
    is_story = page.code.count("w", *before) > _STORY and not page.has("{figure}:?#", before)
    return page.depth[before.end] > 0 or is_story


def _labels(page: Page, covered: set[int]) -> Iterator[tuple[str, Span]]:
    place = 0
    while found := next(page.find(_LABEL, place), None):
        own = found.start("own")
        id = page.means(own, "figure") or ""
        is_repeated = found["again"] and page.means(found.start("again"), "figure") == id
        remark = page.at(_REMARK, found.end() if is_repeated else own + 1)
        remark = page.at(r"(?<=\n\(.)\)(?=#)", own + 1) or remark
        place = remark.end() if remark else own + 1
        if own not in covered and page.code[own - 1] != "~" and page.code[own + 1] != "~":
            # A word before a label is part of it only within one cell: `Max Wounds`.
            yield id, Span(found.start() if own - found.start() < 2 else own, place)


def _under_headers(page: Page, is_usual: IsUsual, covered: set[int]) -> Iterator[Pair]:
    """All the labels and then all the numbers, with no columns to go by. They must be equally many.

    Their tokens go into `covered` even if they are not, lest the last label be paired with the first number.
    """
    for header in page.find(_HEADER):
        places: dict[str, int] = {}
        for at in (at for at in range(*header.span()) if page.tokens[at].senses):
            places.setdefault(page.means(at, "figure") or str(at), at)
        if len(places) < 3 - ("/" in header[0]):
            continue
        above = page.has(rf"(?<=\n)(?:#[\t\n]?){{{len(places)}}}\n*$", (header.start() - 40, header.start()))
        is_unsure, scores = bool(above and above.start() not in covered), page.at(_SCORES, header.end())
        # The labels are captions under their numbers, if next to none follow them.
        if above and is_unsure and len(places) > BLOCK and not (scores and scores[0].count("#") > 2):
            scores, is_unsure = above, page.code[above.start() - 2] in "#-"
        if not scores:
            continue
        rows = [list(_cells(page, line.span())) for line in page.find(".+", *scores.span())]
        if sum(map(len, rows)) > 1:
            covered.update(range(*header.span()), range(*scores.span()))
        yield from (boxed := list(_in_boxes(page, places, rows)))
        # Of `8/12`, what is left and the whole, the whole counts. A `+4` has no column, and may change the one before.
        wholes = [it for it in rows[0] if not page.at(r"#/#|(?<=\+)#", it.start())]
        for row in [*rows, list(chain.from_iterable(rows)), wholes * (len(rows[0]) <= 2 * len(places))]:
            has_spare = len(row) > len(places) or (row and " " in page.text(*row[-1].span()))
            if has_spare and page.vocabulary.profile - places.keys():
                continue  # A spare dash may be under the last label, and a number under one that was lost.
            # With every dash at its end gone, a row may have a number too many, so each must be usual.
            share = 0.99 if len(row) > len(places) == sum(it[0] == "#" for it in row) else 0.5
            while len(row) > len(places) and row[-1][0] != "#":
                row = row[:-1]
            # An enemy's profile often has no Influence, which is last.
            if len(row) == len(places) or (len(row) == len(places) - 1 and list(places)[-1] == "INF"):
                cells = zip(places.items(), row, strict=False)
                found = [(id, at, it.start()) for (id, at), it in cells if it[0] == "#" and not id.isdigit()]
                if sum(is_usual(id, page.number(value)) for id, _, value in found) > share * len(found):
                    # Further rows as long may be advances, or the totals.
                    others = [dict(zip(places, it, strict=False)) for it in rows if it != row and len(it) == len(row)]
                    for pair in _with_bonuses(page, found):
                        more = tuple(Span(*it[pair.id].span()) for it in others)
                        yield pair._replace(more=more, is_unsure=is_unsure or bool(page.at(r"\+#", pair.value.end)))
                    break
        else:
            if not boxed and min(len(places), len(rows[0])) > BLOCK:
                page.note(UNMATCHED(), header.start())
                page.doubted.update(id for id in places if not id.isdigit())


def _cells(page: Page, row: tuple[int, int]) -> Iterator[re.Match[str]]:
    """Dashes with no space between them are one."""
    return (it for it in page.find(_CELL, *row) if not (page.at("--", it.start() - 1) and page.is_joined(it.start())))


def _in_boxes(page: Page, places: dict[str, int], rows: list[list[re.Match[str]]]) -> Iterator[Pair]:
    """A printed form has a box for each digit, and a copy of it has spaces between some of them."""
    for row in rows:
        digits = [(cell.start(), page.text(cell.start())) for cell in row]
        if len(row) > len(places) + 2 and sum(len(text) for _, text in digits) == 2 * len(places):
            for id, label in places.items():
                width = 1 if len(digits[0][1]) == 2 else 2
                if sum(len(text) for _, text in digits[:width]) != 2:
                    return
                yield Pair(id, Span(label, label + 1), Span(digits[0][0], digits[0][0] + width))
                del digits[:width]


def _with_bonuses(page: Page, found: Sequence[tuple[str, int, int]]) -> Iterator[Pair]:
    """A bonus in brackets is the tens of the figure that it belongs to, which may be before it or after."""

    def fitting(step: int) -> int:
        places = [(at, at + 2 * step) for _, _, at in found if at > 2 and page.at(r"\(#\)", at + 2 * step - 1)]
        return sum(page.number(at) // 10 == page.number(bonus) for at, bonus in places)

    step = -1 if fitting(-1) > fitting(1) else 1
    for id, label, at in found:
        width = 3 * bool(at > 2 and page.at(r"\(#\)", at + 2 * step - 1))
        yield Pair(id, Span(label, label + 1), Span(at - width, at + 1) if step < 0 else Span(at, at + 1 + width))


def _runs(page: Page, pairs: Sequence[Pair]) -> Iterator[list[Pair]]:
    """A run ends at a gap, and at the start of a line in which one of its figures comes again."""
    run: list[Pair] = []
    last = Span(0, 0)
    for pair in pairs:
        row, span = page.row(pair.label.start), pair.span
        is_apart = row - page.row(last.end) > 2 or page.depth[span.start] != page.depth[last.start]
        if run and (is_apart or pair.label < run[-1].label):
            yield run
            run = []
        elif again := [it for it in run if it.id == pair.id and not page.meanings(pair.label, "part")]:
            kept = [it for it in run if page.row(it.label.start) == row != page.row(again[-1].label.start)]
            yield run[: len(run) - len(kept)]
            run = kept
        run, last = [*run[-40:], pair], span
    yield run


def _strength(page: Page, pair: Pair, size: int) -> int:
    start, end = pair.span
    if size < BLOCK and (page.depth[start] or page.section[start] == "experience"):
        return 0
    if size < BLOCK and page.is_correction(start) and not page.at("{part}", end):
        return CORRECTION
    # A figure in a list or a note is some trait's, or somebody else's.
    if size < BLOCK and page.has(_IN_A_NOTE, (page.line(start).start, start)):
        return 0
    is_own_line = page.has(r"^{word}{0,2}{figure}[:=\t]?#[^w]*$|[(\[]?#?{part}?{figure}", page.line(start))
    if size < BLOCK and page.section[start] in _LISTS and not is_own_line and not page.has(r":|\t$", (start, end + 1)):
        return 0 if page.code[end] != "\n" or page.code[start - 1] not in ".#" else 20
    opens = bool(re.search(r"[\n\tH\0][(\[]?$|[#)][,;./]?$", page.free[max(0, start - 2) : start]))
    has_colon = ":" in page.code[start:end]
    runs_on = bool(page.at("w|{of|part|chatter}|(?!{filler}){condition}", end)) and not has_colon
    if size >= 3:
        is_inserted = page.at("w,", start - 2) and page.at(r",(?:w|{filler|and})|\.", end)
        is_told = not has_colon and (is_inserted or page.at("w|{filler|and}", start - 1))
        if (runs_on or is_told) and not opens:  # It is in a sentence, so even in a block any other figure beats it.
            line = page.code[slice(*page.line(start))]
            return 19 * (size >= BLOCK or not runs_on) * (line.count("w") <= line.count("#"))
        return IN_A_BLOCK + FOR_EACH_FIGURE * min(size, BLOCK) + 2 * opens * (not runs_on)
    is_listed = page.section[start] in _LISTS and not page.at(r"[\n\t,;]|{figure}", end)
    return 20 + FOR_EACH_FIGURE * size if (has_colon or (opens and not is_listed)) and not runs_on else 0
