"""`rangecard odds SYSTEM`."""

from typing import Any

from rangecard.api import shots
from rangecard.cli import flags, say
from rangecard.cli.parsing import Command
from rangecard.cli.printing import Output
from rangecard.systems.registry import System

HELP = say.label("What to roll for one shot, line by line, and the exact odds.")


def _for(system: System) -> Command:
    def run(**given: Any) -> None:
        output = Output.taken_from(given)
        output.show(shots.odds(system.name, **flags.shot_values(given)))

    parameters = [*flags.form_flags(system.shot), *flags.SHOT_FILES, *flags.output_flags()]
    return Command(system.name, system.title, parameters, run)


COMMAND = flags.for_each_system("odds", HELP, _for)
