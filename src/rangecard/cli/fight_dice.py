"""`--dice` on a command that plays turns."""

from collections.abc import Callable

from rangecard.api.fights.fight_file import FightFile
from rangecard.api.fights.ordering import OrderAnswer
from rangecard.api.fights.report import Report
from rangecard.api.footnotes import DiceGiven
from rangecard.cli import say
from rangecard.cli.prompting import asked_or_typed, prompted, tell
from rangecard.core.errors import Forbidden, Malformed
from rangecard.dice import AskedDice
from rangecard.play.secrecy import Viewer

HOW_TO_TYPE = say(
    "how_to_type", "Now roll: {draw}. Then type it with `fight dice FILE FACES`, or `fight dice FILE ask`."
)


def with_dice(
    fight: FightFile, dice: str | None, shown_to: Viewer, play: Callable[[DiceGiven], Report | OrderAnswer]
) -> Report | OrderAnswer:
    """In a fight with real dice, each answer to a prompt is stored at once, and nobody waits for the typing."""
    given = asked_or_typed(dice)
    asks = isinstance(given, AskedDice) and fight.status().pending.dice != "computer"
    answer = play(None if asks else given)
    # The answer may be for the players' eyes. The prompt is for the game master's.
    while isinstance(answer, Report) and answer.pending.awaited and (roll := fight.status().pending.awaited):
        if not asks:
            tell(HOW_TO_TYPE(draw=roll["label"]))
            break
        faces = prompted(roll["label"], total_will_do=roll["total_will_do"])
        try:
            answer = fight.type_roll(faces, roll=roll["id"], shown_to=shown_to)
        except (Malformed, Forbidden) as error:
            if error.file:
                raise
            tell(error.problem)
            answer = fight.report(viewer=shown_to)
    return answer
