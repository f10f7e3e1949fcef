"""`rangecard demo`."""

from typing import Any

from rangecard.cli import flags, say
from rangecard.cli.parsing import Argument, Command
from rangecard.cli.printing import Output
from rangecard.systems.registry import all_systems

HELP = say.label("Play an example fight through, with no input.")
SYSTEM = Argument("system", say.label("Whose example to play."), required=False, choices=all_systems())


def _run(**given: Any) -> None:
    from rangecard.api.fights.demo import demo

    output = Output.taken_from(given)
    output.show(demo(**flags.given(given)))


COMMAND = Command("demo", HELP, [SYSTEM, flags.SEED, *flags.output_flags()], _run)
