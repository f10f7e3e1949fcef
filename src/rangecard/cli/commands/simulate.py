"""`rangecard simulate ROSTER`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from rangecard.analysis.battle.options import PLAYING, Sampling
from rangecard.cli import flags, say
from rangecard.cli.language import worded
from rangecard.cli.parsing import Argument, Command
from rangecard.cli.printing import Output

HELP = say.label("Play a whole battle many times: who wins, at what cost, and how soon.")
ROSTER = Argument("roster", say.label("The roster file; - reads standard input."))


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


def _run(roster: str, **given: Any) -> None:
    from rangecard.api.simulations import simulate

    output = Output.taken_from(given)
    with progress_bar() as progress:
        answer = simulate(roster, progress=progress, **given)
    output.show(answer)
    if answer.sample.interrupted:
        raise KeyboardInterrupt


COMMAND = Command("simulate", HELP, [ROSTER, *flags.form_flags(Sampling), flags.RULES, *flags.output_flags()], _run)
