"""Plays a system's example roster through, with no input."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from rangecard.api.fights import say
from rangecard.api.fights.fight_file import FightFile
from rangecard.api.fights.report import Report
from rangecard.core.document import Block, Paragraph
from rangecard.play.fight import Fight
from rangecard.play.order_writing import order_line
from rangecard.systems.registry import all_systems, find_system

STOPPED = say("demo_stopped", "The demonstration stops here, with the fight still open.")
YOUR_TURN = say("demo_end", "To play this one yourself: rangecard fight new my.fight --example {system}")

_MOST_ROUNDS = 30


@dataclass(frozen=True)
class Demo:
    reports: Sequence[Report]

    def data(self) -> dict[str, Any]:
        return {"reports": [report.data() for report in self.reports]}

    def blocks(self) -> list[Block]:
        last = self.reports[-1]
        told = [block for report in self.reports[:-1] for block in report.story()]
        ending = [] if last.fight.is_over else [Paragraph(STOPPED, "aside")]
        return [*told, *last.body(), *ending, Paragraph(YOUR_TURN(system=last.fight.system.name), "strong")]


def demo(system: str | None = None, *, seed: str | int = "demo") -> Demo:
    """A whole fight, on the example's standing orders. A unit whose target falls turns on the nearest enemy."""
    game = find_system(system) if system else next(each for each in all_systems().values() if each.opens_demo)
    with TemporaryDirectory() as folder:
        file = FightFile.new(Path(folder, "demo.fight"), game.example, seed=seed)
        while not (fight := file.status().fight).is_over and fight.round <= _MOST_ROUNDS:
            if fight.asked:
                file.defend(fight.combatants[fight.asked.defender].name, fight.answers_offered[0])
                continue
            if orders := _new_orders(fight):
                file.post_orders(orders)
            file.resolve()
        return Demo([file.report(round) for round in range(fight.round)])


def _new_orders(fight: Fight) -> str:
    lines = []
    for me in fight.active():
        enemy = fight.nearest_enemy(me)
        if enemy and me.order and any(fight.aimed_at(name).out for name in me.order.at):
            aims = {"at": (enemy.name,), **({"toward": enemy.name} if me.order.toward else {})}
            lines.append(order_line(me.name, me.order.but(**aims)).text())
    return "\n".join(lines)
