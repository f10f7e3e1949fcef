"""Writes each table out as labels and values, a record to a line, so that no recogniser needs to know of columns."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rangecard.systems.reading.formats import Line
from rangecard.systems.reading.vocabulary import Vocabulary

_ANY = "{figure|field|part|name|caption|section|aside|rank|rank_label|location|points|bonus}"
_LABEL = f"(?:{{word}}?{_ANY}|{_ANY}{{2}})(?:[(\\[/][^#D]{{1,3}}[)\\]]?|\\(#-#\\))?\\.?|\\+#%?"
_FIGURE = r"{figure}(?:[(\[]{figure}[)\]])?\.?"
_SCORE = r"[-+]*(?:\(#\))?(?:[(\[]?#%?[)\]]?(?:[/+=]#)*)?(?:\(.*\))?[*†]?|{nothing}|{times}#"
_NO_NAME = f"{_SCORE}|{{part|caption|section}}+"
_A_PART = f"{{part}}|(?!(?:{_NO_NAME})$).*"
_ONLY_A_LABEL = "(?!{type|action}){figure|field|name}"
_OPENS_A_ROW = "{word}?{figure|skill|field|part|section|aside|name|location}.*"
_NUMBERED = re.compile(r"[^\W\d]\d$|^\w{5,} #?\d$")
_TICK = "X|{yes}"
_RANK = r"{rank}|\+#%?"
_WIDEST = 60


class Cell(NamedTuple):
    text: str
    left: int
    right: int


class Row(NamedTuple):
    line: Line
    cells: list[Cell]
    width: int
    """The cells that its tabs or bars make, with the empty ones. 0 if spaces set its columns."""

    def between(self, left: int, right: int) -> "Row":
        cells = [Cell(it.text, it.left - left, it.right - left) for it in self.cells if left <= it.left < right]
        return Row(self.line, cells, right - left)

    def written(self, texts: Sequence[str] | None = None) -> Line:
        return self.line._replace(text="\t".join([cell.text for cell in self.cells] if texts is None else texts))


class _Written(NamedTuple):
    lines: list[Line]
    rows: int
    takes_row_above: bool


def row_of(line: Line) -> Row:
    text = line.text
    if "\t" not in text and "|" not in text:
        return Row(line, [Cell(it[0], *it.span()) for it in re.finditer(r"\S+(?: \S+)*", text)], 0)
    parts = re.split(r"[\t|]", re.sub(r"^\|(.*)\|$", r"\1", text.strip(" ")))
    cells = [Cell(it, at, at + 1) for at, part in enumerate(parts) for it in re.findall(r"\S+(?: \S+)*", part)]
    return Row(line, cells, len(parts))


class Tables:
    def __init__(self, lines: Sequence[Line], vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._is = lru_cache(maxsize=4096)(vocabulary.is_all)
        runs = groupby(map(row_of, lines), lambda row: bool(row.width and row.cells))
        self._rows = [row for is_grid, run in runs for row in (self._apart(list(run)) if is_grid else run)]

    def _apart(self, rows: list[Row]) -> list[Row]:
        """Tables that stand side by side, with an empty column between them, go one under the other."""
        filled = sorted({cell.left for row in rows for cell in row.cells})
        for edge in filled[2:-1] if len(rows) > 2 and len(filled) <= _WIDEST else ():
            firsts = [] if edge - 1 in filled else [it.text for row in rows for it in row.cells if it.left == edge]
            labels = [text for text in firsts if self._is(_OPENS_A_ROW, text)]
            figures = [text for text in labels if self._is(_FIGURE, text)]
            if 2 * len(labels) > len(firsts) > 2 and len(figures) == len(set(figures)):
                left, right = ([row.between(*ends) for row in rows] for ends in ((0, edge), (edge, filled[-1] + 1)))
                return [*left, rows[0].between(0, 0), *self._apart(right)]
        return rows

    def written_out(self) -> list[Line]:
        lines, place, above = list[Line](), 0, None
        while place < len(self._rows):
            if table := self._records_in_columns(place, above) or self._table(place, above):
                lines[len(lines) - table.takes_row_above :] = table.lines
                place, above = place + table.rows, None
            else:
                place, above = place + 1, self._rows[place]
                lines.append(above.written())
        return lines

    def _is_header(self, cells: Sequence[Cell]) -> bool:
        texts = [cell.text for cell in cells]
        if not 2 <= len(texts) <= _WIDEST or len(set(map(self._label, texts))) < 2:
            return False
        others = [text for text in texts if not self._is(_LABEL, self._label(text))]
        is_a_record = self._is("{skill|grenade}.*", texts[0]) > self._is(_LABEL, texts[0])
        if is_a_record or 2 * len(others) > len(texts) - 2 or any(re.search(r"[\d:]", text) for text in others):
            return False
        is_of_advances = self._is("{part}", texts[0]) and all(text.startswith("+") for text in texts[1:])
        return not is_of_advances and not all(self._is("{section}", text) for text in texts)

    def _label(self, text: str) -> str:
        """Without the number that tells one weapon's columns from the next one's: `range2`, `Weapon 2`."""
        is_numbered = _NUMBERED.search(text) and self._is(r"(?!{figure}){field}#|{section}\^?#", text)
        return text.rstrip("0123456789 #") if is_numbered else text.removesuffix(".")

    def _table(self, place: int, above: Row | None) -> _Written | None:
        """A table whose header is here."""
        header = self._rows[place]
        if not 2 <= len(header.cells) <= _WIDEST:
            return None
        stacked = above and self._stacked(above, header)
        header = stacked or self._split(header)
        if not self._is_header(header.cells):
            return None
        records: list[tuple[Row, list[tuple[str, str]]]] = []
        end = place + 1
        while end < len(self._rows) and (pairs := self._under(header, self._rows[end], bool(records))):
            records.append((self._rows[end], pairs))
            end += 1
            # A spreadsheet's table goes on after an empty row, if the next has the very same cells.
            lefts = [[cell.left for cell in row.cells] for row in self._rows[end - 1 : end + 2]]
            end += bool(header.width) and lefts[1:] == [[], lefts[0]] and not self._is_header(self._rows[end + 1].cells)
        # Captions may stand below their values, as on a paper form.
        over = self._under(header, above, False) if above and len(above.cells) == len(header.cells) else None
        if above and over and (not records or all(re.fullmatch(r"[1-9]\d", cell.text) for cell in above.cells)):
            return _Written(list(self._written(header, [(above, over)])), 1, True)
        return _Written(list(self._written(header, records)), end - place, bool(stacked)) if records else None

    def _split(self, row: Row) -> Row:
        """Short labels may have only one space between them."""
        cells = []
        for cell in row.cells:
            if not row.width and self._is("{figure}{2,}", cell.text):
                tokens = self._vocabulary.tokens(cell.text)
                cells += [Cell(cell.text[it.start : it.end], cell.left + it.start, cell.left + it.end) for it in tokens]
            else:
                cells.append(cell)
        return row._replace(cells=cells)

    def _stacked(self, upper: Row, lower: Row) -> Row | None:
        """A header whose long labels take two lines."""
        cells = list(lower.cells)
        for top in upper.cells:
            at = next((at for at, cell in enumerate(cells) if cell.left < top.right and top.left < cell.right), None)
            if at is None or not self._is("{figure}", text := f"{top.text} {cells[at].text}"):
                return None
            cells[at] = cells[at]._replace(text=text)
        return lower._replace(cells=cells) if upper.cells else None

    def _under(self, header: Row, row: Row, goes_on: bool) -> list[tuple[str, str]] | None:
        """Each cell after the label that it stands under, or nothing if the row is not of this table."""
        if not 0 < len(row.cells) <= _WIDEST or bool(row.width) != bool(header.width) or self._is_header(row.cells):
            return None
        labels = [cell.text for cell in header.cells]
        columns = {cell.left: cell.text for cell in header.cells}
        fits = row.width == header.width and all(cell.left in columns for cell in row.cells[1:])
        if row.width and (fits or len(row.cells) != len(labels)):
            # Cells may have been lost on the way, or tabs typed until the columns met.
            is_broken = 3 * len(row.cells) < 2 * len(labels) and self._is(_FIGURE, labels[1])
            if row.width != header.width and (is_broken or not all(cell.left in columns for cell in row.cells[1:])):
                return None
            labels = [columns.get(cell.left, "") for cell in row.cells]
        elif len(row.cells) != len(labels):
            nearest = [max(header.cells, key=lambda top: _overlap(top, cell)) for cell in row.cells]
            labels = [top.text * (_overlap(top, cell) > -2) for top, cell in zip(nearest, row.cells, strict=True)]
            if len(set(labels)) < len(labels) or not all(labels[1:]):
                return None
        pairs = [(label, cell.text) for label, cell in zip(labels, row.cells, strict=True)]
        if any(self._is(f"(?!{{field}}){_FIGURE}", label) and not self._is(_SCORE, text) for label, text in pairs):
            return None
        is_of_figures = not labels[0] and self._is(_FIGURE, labels[-1])
        if any(self._is(_FIGURE, text) and (is_of_figures or self._is("{part}", label)) for label, text in pairs):
            return None  # Labels and values in pairs have begun.
        is_carried_on = goes_on and row.cells[0].left > header.cells[0].right and self._is(_LABEL, labels[0])
        is_unticked = (
            row.width == header.width > 0 and "+" in header.cells[-1].text and self._is("{skill}.*", pairs[0][1])
        )
        is_lone = len(pairs) == 1 and not (is_carried_on or is_unticked)
        return None if is_lone or self._is("{word}{1,2}:.*", row.cells[0].text) else pairs

    def _written(self, header: Row, records: list[tuple[Row, list[tuple[str, str]]]]) -> Iterator[Line]:
        labels = [cell.text for cell in header.cells]
        if self._is("{word}?(?!{field}){section}", labels[0]):
            yield header.written([f"{labels[0]}:"])
        fields = [label for label in labels if self._is("(?!{section}){field}", label)]
        if len(fields) > 2 and self._is("{name}|{word}?{section}", labels[0]):
            yield header.written(fields)  # It gives the order for any later row that fits no columns.
        is_of_figures = 2 * sum(self._is(_FIGURE, label) for label in labels) > len(labels)
        if is_of_figures and 3 * sum(self._is(_NO_NAME, pairs[0][1]) for _, pairs in records) >= 2 * len(records):
            # Each row is one part of every figure, such as its base or its bonus.
            parts = [(f"{pairs[0][1]}: " * self._is(_A_PART, pairs[0][1]), dict(pairs)) for _, pairs in records]
            for label in labels:
                values = [part + values[label] for part, values in parts if label in values]
                yield records[0][0].written([f"{label}:", *values] if not self._is("{caption}", label) else [])
            return
        ticked = sum(self._is(_RANK, label) for label in labels) > 1
        is_plain = sum(self._is("{part}", label) for label in set(labels)) == 1
        for row, pairs in records:
            names = [pair for pair in pairs if self._is("{name|caption}|{word}?(?!{field|part}){section}", pair[0])]
            names.sort(key=lambda pair: self._is("{name}", pair[0]) and pair != pairs[0])
            pairs = sorted(pairs, key=lambda pair: pair not in names[:1] or not self._is(_LABEL, pairs[0][0]))
            if ticked and self._is("{skill}.*", pairs[0][1]):  # No unknown cell comes between a skill and its ticks.
                pairs[1:] = sorted(pairs[1:], key=lambda pair: self._is("[Ww]+", pair[1]))
            texts = [self._labelled(label, text, is_plain) for label, text in pairs]
            if is_of_figures and not self._is(_LABEL, pairs[0][0]) and pairs[0][0]:
                texts[0] = f"Name: {pairs[0][1]}"  # The first column is headed by what they are, such as `Creature`.
            is_untrained = ticked and not any(self._is(_TICK, text) for _, text in pairs)
            yield row.written([texts[0], *["[ ]"] * is_untrained, *filter(None, texts[1:])])
        yield header.written([])

    def _labelled(self, label: str, text: str, is_plain: bool) -> str:
        if self._is(_RANK, label) and self._is(f"{_TICK}|O|{{nothing}}|-", text):
            return label if self._is(_TICK, text) else ""
        is_number = self._is(_SCORE, text)
        if self._is("(?!{name|caption}){field}.*", label):
            return f"{self._label(label)}: {text}"
        if not label or self._is("{caption}", label) or self._is(_ONLY_A_LABEL, text) > self._is("{aside}", label):
            if self._is("(?!{figure}){type}", text):
                return f"{label}: {text}"
            return "" if is_number and label else text
        if self._is("{part}", label) and (not is_number or (is_plain and label.lower() in ("value", "значение"))):
            return text
        is_a_heading = self._is("{word}?{section}|{heading_word}", label)
        return text if is_a_heading and not is_number else f"{self._label(label)}: {text}"

    def _records_in_columns(self, place: int, above: Row | None) -> _Written | None:
        """Labels run down the first column, and each further one is a weapon or a character."""
        block: list[tuple[Row, list[Cell]]] = []
        for row in self._rows[place : place + _WIDEST]:
            goes_on = len(block) > 2 and 0 < row.width == block[0][0].width
            if not (found := self._label_and_values(row, goes_on)) or (not block and len(found) < 3):
                break
            block.append((row, found))
        if len(block) < 3:
            return None
        first = block[0][1]
        has_names = self._is("{word}?{name|section}", first[0].text)
        heads = first[1:] if has_names else above.cells[-(len(first) - 1) :] if above else []
        is_of_parts = sum(self._is("{part}", cell.text) for cell in heads) > 1
        is_of_lists = has_names and all(self._is("{section}", cells[0].text) for _, cells in block)
        heads = [cell for cell in heads if not self._is(f"{_LABEL}|{_SCORE}", cell.text)]
        if is_of_parts or is_of_lists or not 2 <= len(heads) <= _WIDEST:
            return None
        lines = []
        for number, head in enumerate(heads):
            lines.append(block[0][0].written([f"Name: {head.text}"]))
            for row, (label, *values) in block[has_names:]:
                is_by_place = row.width or len(values) < len(heads)
                own = [it for it in values if _overlap(head, it) > 0] if is_by_place else values[number:]
                lines += [row.written([f"{label.text}: {own[0].text}"])] if own else []
        return _Written(lines, len(block), not has_names)

    def _label_and_values(self, row: Row, goes_on: bool) -> list[Cell] | None:
        """A label that is typed again in each column counts once."""
        if len(row.cells) < 2:
            return None
        label, colon, _ = row.cells[0].text.partition(":")
        if not self._is("{word}.{0,3}" if goes_on else "{word}?{figure|field|name|section}", label):
            return None
        if colon and all(cell.text.startswith(f"{label}: ") for cell in row.cells):
            return [Cell(label, 0, 0), *(cell._replace(text=cell.text[len(label) + 2 :]) for cell in row.cells)]
        is_paired = any(":" in it.text or self._is(f"{_ONLY_A_LABEL}.?", it.text) for it in row.cells[1:])
        return None if is_paired else [row.cells[0]._replace(text=label), *row.cells[1:]]


def _overlap(one: Cell, other: Cell) -> int:
    return min(one.right, other.right) - max(one.left, other.left)
