"""The bar that `simulate` and `duel` show while battles are played."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from rangecard.analysis.battle.options import PLAYING
from rangecard.cli.language import worded


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None] | None]:
    """On a terminal, a bar that appears when the first battle is done and is gone at the end."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    bar = Progress(console=Console(stderr=True), transient=True, refresh_per_second=4, redirect_stdout=False)
    task = bar.add_task(worded(PLAYING))

    def advance(done: int, battles: int) -> None:
        bar.update(task, completed=done, total=battles)
        if not bar.live.is_started:
            shown.enter_context(bar)

    with ExitStack() as shown:
        yield advance
