"""Undo and redo, and what becomes of the orders that an undo takes out of the log."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import ValidationError

from rangecard.api.fights import say
from rangecard.api.fights.pending import WORD, given_line
from rangecard.api.fights.report import THE_SCENE
from rangecard.core.errors import Forbidden, RangecardError
from rangecard.core.messages import Message
from rangecard.core.spelling import unknown
from rangecard.play.actions import Action, ordering
from rangecard.play.fight import Fight
from rangecard.play.orders import checked, commanded, read_order
from rangecard.play.saving import Saved
from rangecard.play.secrecy import Viewer, redacted
from rangecard.store.desk import Given, Roll, Undo
from rangecard.store.draft import Draft
from rangecard.store.ledger import Ledger
from rangecard.store.records import Entry, plays_turns
from rangecard.store.tables import Damaged
from rangecard.store.wording import in_every_language, thawed

NOTHING_TO_UNDO = say("nothing_to_undo", "There is nothing to undo: the fight stands as it began.")
NOT_PLAYED = say("round_not_played", "No turn of round {round} stands, so there is nothing of it to undo.")
NOTHING_TO_REDO = say("nothing_to_redo", "There is nothing to redo. An undo can be redone only until the next command.")

AN_ORDER = say("named_order", "the order “{order}”")
RESOLVING = say("named_resolving", "the resolving of round {round}")
TURN_OF = say("named_turn", "the turn of {units} in round {round}")
ANSWER_OF = say("named_answer", "the answer of {units}, and the turn that it finished")
ADJUSTMENT = say("named_adjustment", "the change to {units}: {changes}")
RULING = say("named_ruling", "“{ruling}”")
JOINING = say("named_joining", "the joining of {units}")
FROZEN_WORD = say("named_frozen_word", "the adding of {word}, which stays in the dice key, as dice were rolled with it")
WAITING = say("named_waiting", "the command that was waiting for a roll; the rolls typed for it are kept")


class Step(NamedTuple):
    """A command that an undo takes back, with the state before it."""

    entry: Entry
    before: Saved
    keeps: bool
    """Whether its orders and words are given again."""


@dataclass(frozen=True)
class Undoing:
    """What an undo takes back. With no steps, it only stops a command that waits for a roll."""

    command: str
    steps: list[Step]
    taken_back: list[Message]
    kept: list[Given]
    lost: list[Given]


def planned(ledger: Ledger, round: int | None) -> Undoing:
    """With a round, it goes back to just before that round's first turn, and keeps the orders given since."""
    waiting = ledger.desk.waiting
    if waiting and round is None:
        return Undoing(waiting.playing.logged_as, [], [WAITING()], [], [])
    steps = list(_last_command(ledger) if round is None else _back_to(ledger, round))
    kept, lost = (
        [given for step in reversed(steps) if step.keeps == keeps for given in _given_in(step)]
        for keeps in (True, False)
    )
    latest = {(it.round, it.unit, it.order is None, place if it.word else 0): it for place, it in enumerate(kept)}
    told = [name for step in steps for name in _named(step, ledger)]
    orders_lost = [given for given in lost if given.word is None]
    return Undoing(
        steps[-1].entry["command"], steps, [WAITING()] * bool(waiting) + told, [*latest.values()], orders_lost
    )


def undo(ledger: Ledger, undoing: Undoing) -> None:
    desk = ledger.desk
    desk.waiting = None
    if not undoing.steps:
        return
    was = Undo(entries=[], gave_again=False, rolls=desk.rolls, kept=desk.kept, lapsed=desk.lapsed)
    for entry, _, keeps in undoing.steps:
        about = {"kept": True} if keeps and _only_gives(entry) else {"units": _units_in(entry, ledger.fight)}
        was.entries.append(ledger.undo(entry["number"], **about)["number"])
    real = desk.dice != "computer"
    rolls = [*(roll for step in reversed(undoing.steps) for roll in _rolls_of(step.entry)), *desk.rolls]
    desk.rolls = [roll.model_copy(update={"undone": real}) for roll in rolls if real or ledger.fight.asked]
    desk.kept, desk.lapsed = [*undoing.kept, *desk.kept], [*desk.lapsed, *undoing.lost]
    was.gave_again = give_kept(ledger, afresh=False)
    desk.undos = [*desk.undos, was]


def redo(ledger: Ledger) -> tuple[str, list[Message]]:
    """Brings back what the last undo took, just as it was. It gives the command, and names for all that is back."""
    desk = ledger.desk
    if not desk.undos:
        raise Forbidden(NOTHING_TO_REDO)
    *desk.undos, last = desk.undos
    if last.gave_again:
        ledger.undo(next(ledger.standing())[0]["number"], kept=True)
    steps = []
    for number in reversed(last.entries):
        before = ledger.state
        steps.append(Step(ledger.redo(number), before, keeps=False))
    desk.rolls, desk.kept, desk.lapsed, desk.waiting = last.rolls, last.kept, last.lapsed, None
    return steps[0].entry["command"], [name for step in steps for name in _named(step, ledger)]


def give_kept(ledger: Ledger, *, afresh: bool) -> bool:
    """Gives the kept orders and words whose round is open, as one command, and says if there were any.

    If the round has opened `afresh`, things may have gone another way, so each order is checked again.
    """
    desk, round = ledger.desk, ledger.fight.round
    due, desk.kept = [it for it in desk.kept if it.round <= round], [it for it in desk.kept if it.round > round]
    if not due:
        return False
    draft = Draft(ledger, "order")
    for given in due:
        try:
            for action in _actions_for(given, draft.fight, afresh):
                if action.kind != "word" or ledger.round(round).words is None:
                    draft.add(action)
        except RangecardError as error:
            lapsed = given.model_copy(update={"round": round, "problem": in_every_language(error.problem)["in"]})
            desk.lapsed = [*desk.lapsed, lapsed]
    return draft.store(gives_again=True) is not None


def forget_lapsed(ledger: Ledger, entry: Entry, before: Saved) -> None:
    """A player is told until the unit has another order for that round, or the round is over."""
    fight, desk = ledger.fight, ledger.desk
    if desk.lapsed:
        given = {(it.round, it.unit, it.order is None) for it in _given_in(Step(entry, before, keeps=False))}
        still = (it for it in desk.lapsed if it.round >= fight.round)
        desk.lapsed = [it for it in still if (it.round, it.unit, it.order is None) not in given]


def _last_command(ledger: Ledger) -> Iterator[Step]:
    """Orders that were given again by themselves are nobody's last command, so the undo reaches past them."""
    for entry, before in ledger.standing():
        yield Step(entry, before, keeps := bool(entry.get("gives_again")))
        if not keeps:
            return
    raise Forbidden(NOTHING_TO_UNDO)


def _back_to(ledger: Ledger, round: int) -> Iterator[Step]:
    if (first := ledger.first_played(round)) is None:
        raise Forbidden(NOT_PLAYED(round=round), field="round")
    for entry, before in ledger.standing():
        yield Step(entry, before, keeps=True)
        if entry["number"] == first:
            return


def _given_in(step: Step) -> Iterator[Given]:
    """An order that a unit is given after its turn is for the next round. A roster's orders go with its units."""
    entry, done = step.entry, () if plays_turns(step.entry) else step.before["fight"]["done"]
    for record in entry["records"] if entry["command"] != "join" else ():
        if record["kind"] == "word":
            yield Given(round=entry["round"], word=record["public"]["word"])
        elif record["kind"] == "order":
            id, order, defence = record["public"]["unit"], record["private"]["order"], record["private"]["defence"]
            name, side = step.before[f"profile/{id}"]["name"], step.before[f"unit/{id}"]["side"]
            round = entry["round"] + (order is not None and id in done)
            yield Given(round=round, unit=id, name=name, side=side, order=order, defence=defence)


def _actions_for(given: Given, fight: Fight, afresh: bool) -> list[Action]:
    if given.unit is None:
        return [Action("word", {"word": given.word}, {})]
    me = fight.combatants.get(given.unit)
    # A unit that joined and was undone may have left its number to another.
    if me is None or me.name != given.name:
        raise unknown(given.name, (each.name for each in fight.combatants.values()))
    if given.order is None:
        return ordering(me.id, None, given.defence)
    if not afresh:
        return ordering(me.id, read_order(fight, me, given.order), None)
    if me.ordered:  # It has been given a newer one.
        return []
    known = redacted(fight, player := Viewer(me.side))
    return ordering(me.id, checked(known, commanded(known, me.name, player), given.order, player).order, None)


def _named(step: Step, ledger: Ledger) -> Iterator[Message]:
    entry, fight = step.entry, ledger.fight
    first, units = entry["records"][0], tuple(_units_in(entry, fight))
    match entry["command"]:
        case "resolve" if first["kind"] == "turn" and "commitment" not in entry:
            yield TURN_OF(units=units, round=entry["round"])
        case "resolve":
            yield RESOLVING(round=entry["round"])
        case "act":
            yield ANSWER_OF(units=units) if first["kind"] == "answer" else TURN_OF(units=units, round=entry["round"])
        case "adjust":
            changes = tuple(f"{key}={value}" for key, value in first["private"]["changes"])
            yield ADJUSTMENT(units=units or THE_SCENE, changes=changes)
        case "hit" | "heal" | "test" | "roll":
            yield RULING(ruling=thawed(entry["records"][1]["public"]["text"]))
        case "join":
            yield JOINING(units=units)
    for given in () if step.keeps else _given_in(step):
        if given.word is None:
            yield AN_ORDER(order=given_line(given, fight))
        else:
            frozen = ledger.round(given.round).words is not None
            yield FROZEN_WORD(word=WORD(word=given.word)) if frozen else WORD(word=given.word)


def _units_in(entry: Entry, fight: Fight) -> list[str]:
    """Those whom a command was given to."""
    ids: list[int] = []
    for record in entry["records"]:
        if record["kind"] in ("turn", "order", "answer", "adjust", "join", "hit", "heal", "test", "roll"):
            ids += record["public"].get("units") or [record["public"]["unit"]]
    return [fight.combatants[id].name for id in dict.fromkeys(ids) if id in fight.combatants]


def _only_gives(entry: Entry) -> bool:
    return entry["command"] in ("order", "word")


def _rolls_of(entry: Entry) -> list[Roll]:
    try:
        return [Roll.model_validate(roll) for roll in entry.get("rolls", ())]
    except (ValidationError, TypeError):
        raise Damaged from None
