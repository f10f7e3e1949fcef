"""`rangecard advise SYSTEM`."""

from typing import Any

from rangecard.cli import flags, say
from rangecard.cli.language import language
from rangecard.cli.parsing import Command, Option
from rangecard.cli.printing import Output, write
from rangecard.systems.registry import System

HELP = say.label("Which shot to take: every legal option, ranked for a goal.")
ADVICE = say.label("Advice")
GOAL = say.label(
    "What to rank for: hit, damage, down, or defend for the target's best defence. Default: damage, or else hit."
)
PER = say.label("Rank by what each turn yields, or by the one attack: turn or attack. Default: turn.")
KEEP = say.label("The name of a flag to leave as it is, such as location. Give as many as you need.")
TOP = say.label("How many of the best options to show. JSON and CSV hold them all.")


def _for(system: System) -> Command:
    def run(**given: Any) -> None:
        from rangecard.api.advice import advise
        from rangecard.api.exports import to_csv

        output = Output.taken_from(given)
        answer = advise(system.name, **flags.shot_values(given))
        if output.format == "csv":
            write(to_csv(answer, language()))
        else:
            output.show(answer)

    own = [
        Option("goal", GOAL, "GOAL", group=ADVICE, choices=["hit", "damage", "down", "defend"]),
        Option("per", PER, "PERIOD", group=ADVICE, choices=["turn", "attack"]),
        Option("keep", KEEP, "FLAG", group=ADVICE, many=True, choices=[field.name for field in system.shot.fields()]),
        Option("top", TOP, "INTEGER", group=ADVICE),
    ]
    parameters = [*own, *flags.form_flags(system.shot), *flags.SHOT_FILES, *flags.output_flags("csv")]
    return Command(system.name, system.title, parameters, run)


COMMAND = flags.for_each_system("advise", HELP, _for)
