"""`rangecard fight ...`."""

import sys
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import click

from rangecard.api.fights.fight_file import FightFile, roster_footnotes
from rangecard.api.fights.pending import DICE_IN_USE
from rangecard.cli import flags, say
from rangecard.cli.fight_dice import with_dice
from rangecard.cli.fight_flags import (
    FILE,
    REPORTING,
    SOME_UNIT,
    UNIT,
    VIEWERS,
    SystemCommand,
    adjustment_flags,
    blow_flags,
    order_flags,
    viewer_from,
)
from rangecard.cli.parsing import Argument, Command, Group, Option, Parameter
from rangecard.cli.printing import Output
from rangecard.core import limits
from rangecard.core.errors import Malformed, Quoted
from rangecard.core.files import UserFile, save
from rangecard.core.forms import GIVEN_TWICE
from rangecard.play.roster import read_roster
from rangecard.play.secrecy import EVERYBODY, GAME_MASTER
from rangecard.render.to_json import json_text
from rangecard.render.to_toml import toml_text
from rangecard.systems.registry import all_systems, find_system

HELP = say.label("Keep a fight in a file: orders, rounds, reports, undo, and dice that players can check.")
ONE_START = say("one_start", "Give one of --roster FILE, --example SYSTEM or --from EXPORT.")
UNIT_OR_TEXT = say("unit_or_text", "Name a unit and give its order as flags, or give --text alone.")
NO_ORDER = say("no_order", "No order is given. Use --hold to do nothing; `fight status` shows the orders that stand.")
LINES_UNREAD = say("lines_unread", "These lines were not used: {lines}. The others are stored.")
NOT_A_CHANGE = say("not_a_change", "“{value}” is not a change. Write one like hull=1500 or hull-=200.")
NEEDS_REASON = say("needs_reason", "Say why, for the log: --reason 'Rammed by Anvil'.")
ONE_DICE_JOB = say("one_dice_job", "Give only one of these: a roll's faces, --use, or --take-back.")
SURVIVORS_ALONE = say("survivors_alone", "--side goes with --survivors, and --players does not.")
NEEDS_ROSTER = say("needs_roster", "Give the roster of the units that join.")

ROSTER = Option("roster", say.label("The roster, a TOML file of units."), "FILE")
REASON = Option("reason", say.label("Why, for the log and the report."), "TEXT")


def _new(file: str, roster: str | None, example: str | None, rules: str | None, seed: str | None, **given: Any) -> None:
    output, export = Output.taken_from(given), given["from"]
    source = find_system(example).example if example else roster
    if sum(map(bool, (roster, example, export))) != 1 or (export and (rules or seed)):
        raise Malformed(ONE_START)
    if source is None:
        output.show(FightFile.from_export(file, export).status())
    else:
        read = read_roster(source, rules)
        output.show(FightFile.of_roster(file, read, seed).status().noting(roster_footnotes(read)))


def _order(file: str, unit: str | None, text: str | None, **given: Any) -> None:
    output, fight = Output.taken_from(given), FightFile(file)
    viewer, order = viewer_from(given, fight, GAME_MASTER), flags.given(given)
    if unit is not None and text is None:
        if not order:
            raise Malformed(NO_ORDER)
        output.show(fight.order(unit, viewer=viewer, **order))
        return
    if text is None or unit is not None or order:
        raise Malformed(UNIT_OR_TEXT)
    posted = fight.post_orders(_text_or_file(text), viewer=viewer)
    output.show(posted)
    if posted.unread:
        raise Malformed(LINES_UNREAD(lines=tuple(line.number for line in posted.unread)), field="text")


def _resolve(file: str, round: str | None, side: str | None, dice: str | None, **given: Any) -> None:
    output, fight = Output.taken_from(given), FightFile(file)
    viewer = viewer_from(given, fight, EVERYBODY)
    output.show(with_dice(fight, dice, viewer, lambda dice: fight.resolve(round, side=side, dice=dice, viewer=viewer)))


def _act(file: str, unit: str, dice: str | None, **given: Any) -> None:
    output, fight = Output.taken_from(given), FightFile(file)
    viewer, order = viewer_from(given, fight, EVERYBODY), flags.given(given)
    output.show(with_dice(fight, dice, viewer, lambda dice: fight.act(unit, dice=dice, shown_to=viewer, **order)))


def _defend(file: str, unit: str, answer: str, dice: str | None, **given: Any) -> None:
    output, fight = Output.taken_from(given), FightFile(file)
    viewer = viewer_from(given, fight, EVERYBODY)
    output.show(with_dice(fight, dice, viewer, lambda dice: fight.defend(unit, answer, dice=dice, shown_to=viewer)))


def _ruling(name: str, *arguments: str) -> Callable[..., None]:
    """`arguments` are passed to the fight's method of that name by place, and the other flags by name."""

    def run(file: str, dice: str | None, **given: Any) -> None:
        output, fight = Output.taken_from(given), FightFile(file)
        viewer = viewer_from(given, fight, EVERYBODY)
        rule = partial(getattr(fight, name), *[given.pop(each) for each in arguments], **flags.given(given))
        output.show(with_dice(fight, dice, viewer, lambda dice: rule(dice=dice, viewer=viewer)))

    return run


def _dice(file: str, faces: tuple[str, ...], use: str | None, roll: str | None, **given: Any) -> None:
    output, fight, take_back = Output.taken_from(given), FightFile(file), given["take_back"]
    viewer = viewer_from(given, fight, EVERYBODY if faces else GAME_MASTER)
    if sum(map(bool, (faces, use, take_back))) > 1 or (roll and not faces):
        raise Malformed(ONE_DICE_JOB)
    if faces:
        typed = " ".join(faces)
        if typed.lower() == "ask":
            output.show(with_dice(fight, typed, viewer, lambda _: fight.report(viewer=viewer)))
        else:
            output.show(with_dice(fight, None, viewer, lambda _: fight.type_roll(typed, roll=roll, shown_to=viewer)))
        return
    status = fight.use_dice(use) if use else fight.take_back(take_back) if take_back else fight.status()
    output.show(status if viewer == GAME_MASTER else fight.status(viewer=viewer))


def _status(file: str, **given: Any) -> None:
    output, fight = Output.taken_from(given), FightFile(file)
    output.show(fight.status(viewer=viewer_from(given, fight, GAME_MASTER)))


def _report(file: str, round: str | None, **given: Any) -> None:
    output, fight = Output.taken_from(given), FightFile(file)
    output.show(fight.report(round, viewer=viewer_from(given, fight, EVERYBODY)))


def _adjust(file: str, unit: str | None, changes: tuple[str, ...], reason: str | None, **given: Any) -> None:
    output = Output.taken_from(given)
    if unit is not None and "=" in unit:
        changes, unit = (unit, *changes), None
    values = flags.given(given)
    for change in (*changes, *values.pop("set", ())):
        key, equals, value = change.partition("=")
        if not equals or not key.strip():
            raise Malformed(NOT_A_CHANGE(value=Quoted(change)))
        if key.strip() in values:
            raise Malformed(GIVEN_TWICE, field=key.strip())
        values[key.strip()] = value.strip()
    if reason is None:
        raise Malformed(NEEDS_REASON, field="reason")
    output.show(FightFile(file).adjust(unit, values, reason=reason))


def _join(file: str, roster: str | None, **given: Any) -> None:
    output = Output.taken_from(given)
    if roster is None:
        raise Malformed(NEEDS_ROSTER, field="roster")
    output.show(FightFile(file).join(roster))


def _leave(file: str, unit: str, how: str | None, reason: str | None, **given: Any) -> None:
    Output.taken_from(given).show(FightFile(file).leave(unit, how=how or "removed", reason=reason))


def _word(file: str, words: tuple[str, ...], **given: Any) -> None:
    Output.taken_from(given).show(FightFile(file).add_word(" ".join(words)))


def _undo(file: str, round: str | None, **given: Any) -> None:
    Output.taken_from(given).show(FightFile(file).undo(round, dry_run=bool(given["dry_run"])))


def _redo(file: str, **given: Any) -> None:
    Output.taken_from(given).show(FightFile(file).redo())


def _restore(file: str, **given: Any) -> None:
    Output.taken_from(given).show(FightFile(file).restore())


def _export(file: str, players: bool | None, output: str | None, side: str | None, **given: Any) -> None:
    as_json = Output.taken_from(given).format == "json"
    if given["survivors"] and not players:
        roster = FightFile(file).survivors(side)
        pieces: Iterable[str] = [json_text(roster) + "\n" if as_json else toml_text(roster)]
    elif given["survivors"] or side:
        raise Malformed(SURVIVORS_ALONE)
    else:
        pieces = FightFile(file).export_text(players=bool(players))
    if output is None:
        sys.stdout.writelines(pieces)
    else:
        save(output, (text.encode(errors="replace") for text in pieces))


def _verify(file: str, commitment: tuple[str, ...] | None, commitments: tuple[str, ...] | None, **given: Any) -> None:
    from rangecard.api.fights.verdict import verify

    output = Output.taken_from(given)
    posts = [UserFile.open(name).decoded(limits.FILE_BYTES).text for name in commitments or ()]
    output.show(verification := verify(file, [*(commitment or ()), *posts]))
    if not verification.ok:
        raise click.exceptions.Exit(1)


def _text_or_file(text: str) -> str:
    """An order has a colon after the name; so does a Windows path, but with one letter before it and a slash after."""
    is_order = any(colon in text for colon in ":：") and text[1:3] not in (":\\", ":/")
    return text if is_order else UserFile.open(text, limits.TEXT_BYTES).decoded().text


def _built(name: str, help: object, run: Callable[..., None], parameters: Sequence[Parameter]) -> Command:
    own_flags = {"order": order_flags, "act": order_flags, "adjust": adjustment_flags, "hit": blow_flags}.get(name)
    return SystemCommand(name, help, parameters, run, own_flags) if own_flags else Command(name, help, parameters, run)


_OUTPUT = flags.output_flags()
_RULING = (REASON, flags.TYPED_DICE, *REPORTING)
_COMMANDS: dict[str, tuple[object, Callable[..., None], Sequence[Parameter]]] = {
    "new": (
        say.label("Start a fight. It never overwrites a file."),
        _new,
        [
            FILE,
            ROSTER,
            Option("example", say.label("Start from a system's example roster."), "SYSTEM", choices=all_systems()),
            Option("from", say.label("Make the fight from its export."), "FILE"),
            flags.RULES,
            Option("seed", say.label("Make a practice fight, whose dice follow from this word."), "SEED"),
            *_OUTPUT,
        ],
    ),
    "order": (
        say.label("Give a unit's order, which stands until it is changed, and see its odds."),
        _order,
        [
            FILE,
            SOME_UNIT,
            Option("text", say.label("Orders as players post them: a line, a file, or - for standard input."), "FILE"),
            *VIEWERS,
            *_OUTPUT,
        ],
    ),
    "resolve": (
        say.label("Play the round, or the next side's turn, and print the players' report."),
        _resolve,
        [
            FILE,
            Option("round", say.label("The round to resolve. With it, running twice resolves once."), "NUMBER"),
            Option("side", say.label("The side whose turn it is, where sides take turns."), "SIDE"),
            flags.TYPED_DICE,
            *REPORTING,
        ],
    ),
    "act": (
        say.label("Play one unit's turn at once, where units take turns."),
        _act,
        [FILE, UNIT, flags.TYPED_DICE, *REPORTING],
    ),
    "defend": (
        say.label("Answer the attack that a turn is waiting on, or set a unit's standing answer."),
        _defend,
        [FILE, UNIT, Argument("answer", say.label("How the unit defends.")), flags.TYPED_DICE, *REPORTING],
    ),
    "status": (say.label("Show every unit, and who has not yet given orders."), _status, [FILE, *REPORTING]),
    "report": (
        say.label("Print the players' report of a round, ready to post."),
        _report,
        [
            FILE,
            Option("round", say.label("Which round; 0 opens the fight. The latest, if not given."), "NUMBER"),
            *REPORTING,
        ],
    ),
    "adjust": (
        say.label("Change any figure or condition of a unit or, with no unit, of the scene."),
        _adjust,
        [
            FILE,
            SOME_UNIT,
            Argument(
                "changes",
                say.label("Such as hull=1500, hull-=200, weapon.1.damage=900 or secret=all."),
                required=False,
                many=True,
            ),
            Option("set", say.label("A change, given as a flag."), "KEY=VALUE", many=True),
            REASON,
            *_OUTPUT,
        ],
    ),
    "join": (say.label("Bring more units into the fight."), _join, [FILE, ROSTER, *_OUTPUT]),
    "leave": (
        say.label("Take a unit out of the fight at once."),
        _leave,
        [
            FILE,
            UNIT,
            Option(
                "how",
                say.label("How it goes: flee, surrender or removed."),
                "HOW",
                choices=["flee", "surrender", "removed"],
            ),
            REASON,
            *_OUTPUT,
        ],
    ),
    "word": (
        say.label("Add a player's own words to the open round's dice key."),
        _word,
        [FILE, Argument("words", say.label("Anything that the player posted."), many=True), *_OUTPUT],
    ),
    "hit": (
        say.label("Put a blow, a fall or a trap through a unit's armour, injury and all that follows."),
        _ruling("hit", "unit", "damage"),
        [FILE, UNIT, Argument("damage", say.label("Dice or a number, such as '1d+2 cut'.")), *_RULING],
    ),
    "heal": (
        say.label("Give a unit health back, up to what it has in full."),
        _ruling("heal", "unit", "amount"),
        [FILE, UNIT, Argument("amount", say.label("A number, or dice.")), *_RULING],
    ),
    "test": (
        say.label("Roll a skill or an attribute from a unit's sheet, with the fight's dice."),
        _ruling("test", "unit", "skill"),
        [
            FILE,
            UNIT,
            Argument("skill", say.label("The skill or attribute: any clear part of its name.")),
            Option("bonus", say.label("A modifier, with a name if you like: 'Darkness=-2'."), "BONUS", many=True),
            *_RULING,
        ],
    ),
    "roll": (
        say.label("Roll any dice with the fight's own, so that players can check them."),
        _ruling("roll", "expression"),
        [
            FILE,
            Argument("expression", say.label("The dice, such as 2d6+1.")),
            Option("unit", say.label("The unit that rolls, if it is not the game master."), "UNIT"),
            *_RULING,
        ],
    ),
    "dice": (
        say.label("Choose real dice for the fight, or type the roll that it is waiting for."),
        _dice,
        [
            FILE,
            Argument(
                "faces",
                say.label("The awaited roll's faces or their total; “ask” prompts for each roll that is left."),
                required=False,
                many=True,
            ),
            Option("roll", say.label("The awaited roll's id. With it, the faces can go to no other roll."), "ID"),
            Option(
                "use",
                say.label("Whose dice: computer, real, or players, which lets players type their own real dice."),
                "DICE",
                choices=list(DICE_IN_USE),
            ),
            Option("take_back", say.label("Forget a typed roll: last, all, or its number."), "WHICH"),
            *REPORTING,
        ],
    ),
    "undo": (
        say.label("Step back one command. The same shots get the same dice again."),
        _undo,
        [
            FILE,
            Option(
                "round",
                say.label("Go back to just before this round's first turn, and keep the orders given since."),
                "NUMBER",
            ),
            Option("dry_run", say.label("Only say what would be taken back.")),
            *_OUTPUT,
        ],
    ),
    "redo": (say.label("Bring back what the last undo took."), _redo, [FILE, *_OUTPUT]),
    "restore": (say.label("Put a damaged fight's backup in its place."), _restore, [FILE, *_OUTPUT]),
    "export": (
        say.label("Write the whole fight as JSON."),
        _export,
        [
            FILE,
            Option("players", say.label("Leave out all that the players may not know yet.")),
            Option("survivors", say.label("Write those who are left as a roster, with their wounds and ammunition.")),
            Option("side", say.label("With --survivors, only this side's."), "SIDE"),
            Option("output", say.label("Write to this file, and not to the screen."), "FILE"),
            flags.JSON,
            flags.LANG,
        ],
    ),
    "verify": (
        say.label("Replay an exported fight, and check it against the commitments that you saved."),
        _verify,
        [
            Argument("file", say.label("The export, or a fight file.")),
            Option("commitment", say.label("A commitment saved from an earlier post."), "TEXT", many=True),
            Option(
                "commitments",
                say.label("A text file of saved posts, which is searched for commitments."),
                "FILE",
                many=True,
            ),
            *_OUTPUT,
        ],
    ),
}

COMMAND = Group(
    "fight", HELP, lambda: {name: partial(_built, name, *row) for name, row in _COMMANDS.items()}, [flags.LANG]
)
