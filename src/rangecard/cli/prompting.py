"""`--dice ask`: prompts for each roll as it is needed. Prompts go to standard error, to keep the answer clean."""

import sys

from rangecard.cli import say
from rangecard.cli.language import language
from rangecard.core.errors import Malformed
from rangecard.core.messages import Message
from rangecard.dice import AskedDice, DiceSource, Draw
from rangecard.render.layout import safe_text

PROMPT = say("prompt", "Roll for {draw}:")
PROMPT_OR_TOTAL = say("prompt_or_total", "Roll for {draw}, and type the faces or their total:")
NO_ANSWER = say("no_answer", "The input ended before the roll for {draw}.")


def asked_or_typed(dice: str | None) -> str | DiceSource | None:
    return AskedDice(_ask) if dice is not None and dice.strip().lower() == "ask" else dice


def _ask(draw: Draw, problem: Message | None) -> str:
    if problem:
        tell(problem)
    return prompted(draw.label, total_will_do=draw.number > 1 and draw.total_will_do)


def tell(message: Message, end: str = "\n") -> None:
    print(safe_text(message, language()), end=end, file=sys.stderr, flush=True)


def prompted(roll: object, *, total_will_do: bool) -> str:
    tell((PROMPT_OR_TOTAL if total_will_do else PROMPT)(draw=roll), end=" ")
    if not (answer := sys.stdin.readline()):
        print(file=sys.stderr)
        raise Malformed(NO_ANSWER(draw=roll), field="dice")
    return answer
