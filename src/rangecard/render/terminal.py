"""An answer in a terminal. Text goes to Rich as `Text`, so a name is never read as markup."""

from collections.abc import Iterable, Iterator
from functools import partial

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from rangecard.core.document import Bars, Block, Figures, Heading, Items, Paragraph, Table, Verbatim
from rangecard.render.layout import Row, Wording, bar_rows, figure_rows, safe_text, table_rows

_TONES = {"plain": "", "strong": "bold", "aside": "dim", "warning": "yellow"}
_ROWS = {"plain": "", "head": "bold", "rule": "dim", "total": "bold"}


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Rich would exit without a word."""
        raise BrokenPipeError


def show(blocks: Iterable[Block], language: str) -> None:
    console = _Console(highlight=False)
    wording = partial(safe_text, language=language)
    lines: list[Text] = []
    previous: Block | None = None
    for block in blocks:
        if own := list(_lines(block, wording, console)):
            lines += own if previous is None or _runs_on(previous, block) else [Text(), *own]
            previous = block
    console.print(Text("\n").join(lines), soft_wrap=True)


def _runs_on(previous: Block, block: Block) -> bool:
    if isinstance(previous, Heading):
        return isinstance(block, Paragraph) or (previous.level > 1 and not isinstance(block, Heading))
    return isinstance(previous, Paragraph) and isinstance(block, Paragraph) and previous.tone == block.tone


def _lines(block: Block, wording: Wording, console: Console) -> Iterator[Text]:
    match block:
        case Heading(text, level):
            yield Text(wording(text), "bold cyan" if level == 1 else "bold")
        case Paragraph(text, tone):
            yield from _wrapped(Text(wording(text), _TONES[tone]), "", console)
        case Items(items):
            for item in items:
                yield from _wrapped(Text(wording(item)), "  • ", console)
        case Figures(rows) if rows:
            yield from (_row(row, last_style="dim") for row in figure_rows(block, wording))
        case Table():
            yield from map(_row, table_rows(block, wording))
        case Bars(title):
            yield Text(wording(title), "bold")
            width = max(10, min(40, console.width - 30))
            yield from (_row(row, last_style="cyan") for row in bar_rows(block, wording, width))
        case Verbatim(lines):
            yield from (Text(wording(line)) for line in lines)


def _row(row: Row, last_style: str = "") -> Text:
    line = Text(f"  {row}", _ROWS[row.kind])
    if last_style and len(row.cells) > 2:
        line.stylize(last_style, len(line) - len(row.cells[-1].rstrip()))
    return line


def _wrapped(text: Text, bullet: str, console: Console) -> Iterator[Text]:
    """Output that goes to a file or a pipe keeps each sentence on one line."""
    lines = text.wrap(console, max(20, console.width - cell_len(bullet))) if console.is_terminal else [text]
    for place, line in enumerate(lines):
        line.rstrip()
        yield Text(" " * cell_len(bullet) if place else bullet) + line
