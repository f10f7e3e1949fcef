"""Lays out `--help`. Rich does the wrapping, as it knows how wide Japanese is."""

from collections.abc import Mapping, Sequence
from io import StringIO
from shutil import get_terminal_size

from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text


def help_text(usage: str, about: str, sections: Mapping[str, Sequence[tuple[str, str]]]) -> str:
    page = StringIO()
    console = Console(file=page, width=min(110, max(50, get_terminal_size().columns)), color_system=None)
    console.print(Text(f"{usage}\n\n{about}"))
    name_width = max(cell_len(name) for rows in sections.values() for name, _ in rows)
    for title, rows in sections.items():
        if rows:
            table = Table.grid(padding=(0, 2))
            table.add_column(width=name_width + 2, no_wrap=True)
            table.add_column(overflow="fold")
            for name, explanation in rows:
                table.add_row(Text(f"  {name}"), Text(explanation))
            console.print(Text(f"\n{title}:"), table)
    return "\n".join(line.rstrip() for line in page.getvalue().splitlines()) + "\n"
