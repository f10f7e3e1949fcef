"""`rangecard rules SYSTEM`."""

import tomllib
from typing import Any

from rangecard.api.shots import rules_file
from rangecard.cli import flags, say
from rangecard.cli.parsing import Argument, Command
from rangecard.cli.printing import Output, write
from rangecard.core.document import Findings
from rangecard.systems.registry import all_systems

HELP = say.label("Print a system's rules file, ready to edit into house rules.")
SYSTEM = Argument(
    "system", flags.WITH_CHOICES(help=say.label("The system."), choices=tuple(all_systems())), choices=all_systems()
)
NAME = Argument("name", say.label("A built-in set other than the standard one."), required=False)


def _run(system: str, name: str | None, **given: Any) -> None:
    output = Output.taken_from(given)
    text = rules_file(system, name)
    if output.format == "json":
        output.show(Findings(tomllib.loads(text), ()))
    else:
        write(text)


COMMAND = Command("rules", HELP, [SYSTEM, NAME, flags.JSON, flags.LANG], _run)
