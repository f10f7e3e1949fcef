"""`rangecard card SYSTEM`."""

from typing import Any

from rangecard.cli import flags, say
from rangecard.cli.language import language
from rangecard.cli.parsing import Command, Option
from rangecard.cli.plotting import Plot, plot_flag
from rangecard.cli.printing import Output, write
from rangecard.systems.registry import System

HELP = say.label("A range card: the odds at every range, or over any one or two flags.")
CARD = say.label("Card")
SWEEP = say.label(
    "A flag to vary, and its values: skill=6..25, dr=0..18:2, range=10m,50m, range=..500m, or a flag's name for all"
    " its choices. Give two for rows and columns. Default: range."
)
SHOW = say.label(
    "What the cells hold: target, hit, lands, hits, damage, down, or any other chance or mean in the JSON of odds."
)
PLOT = plot_flag(say.label("Also draw the card, as a .png, .svg or .pdf file."))


def _for(system: System) -> Command:
    def run(**given: Any) -> None:
        from rangecard.api.cards import card
        from rangecard.api.exports import to_csv

        output, plot = Output.taken_from(given), Plot.taken_from(given)
        answer = card(system.name, **flags.shot_values(given))
        if plot:
            plot.save(answer)
        if output.format == "csv":
            write(to_csv(answer, language()))
        else:
            output.show(answer)

    own = [
        Option("sweep", SWEEP, "SWEEP", group=CARD, many=True, choices=[field.name for field in system.shot.fields()]),
        Option(
            "show", SHOW, "FIGURE", group=CARD, many=True, choices=["target", "hit", "lands", "hits", "damage", "down"]
        ),
    ]
    parameters = [*own, *flags.form_flags(system.shot), *flags.SHOT_FILES, PLOT, *flags.output_flags("csv")]
    return Command(system.name, system.title, parameters, run)


COMMAND = flags.for_each_system("card", HELP, _for)
