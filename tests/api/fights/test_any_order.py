"""A game master, two players and a second process act on one fight in any order."""

import json
import multiprocessing
import re
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

import rangecard
from rangecard import GAME_MASTER, FightFile, RangecardError, Viewer, verify
from rangecard.api.fights.seat import GameMasterSeat, Seat
from tests.support.parties import NAMES, UNITS, party

units = st.sampled_from(list(NAMES))
callers = st.sampled_from(["game master", "player", "other process"])
MADE_BY_THE_TARGET = re.compile(r"(^|/)(dodge|save)$")
MADE_BY_THE_ATTACKER = re.compile(r"(^|/)(to_hit|damage|to_wound)$")


def send(path, side, command, arguments, keywords):
    """The answer's JSON, or `None` for a refusal. Any other error fails the test."""
    seat = GameMasterSeat(FightFile(path)) if side is None else Seat(FightFile(path), Viewer(side))
    try:
        return rangecard.to_json(getattr(seat, command)(*arguments, **keywords))
    except RangecardError as error:
        assert "damaged" not in error.message.id  # noqa: PT017
        return None


class Table(RuleBasedStateMachine):
    def __init__(self, system, other_process):
        super().__init__()
        self.system, self.other_process = system, other_process
        self.folder = TemporaryDirectory()
        self.numbers = count(1)
        self.marks = {}
        """Each acknowledged order, word and adjustment carries a text of its own. For an order, its unit."""
        self.named_by_undo = ""
        self.commitments = set()
        self.typed = Counter()
        self.prompts = []
        self.checked = 0

    def teardown(self):
        self.folder.cleanup()

    @initialize(dice=st.sampled_from(["computer", "real", "players"]), asks=st.booleans(), seed=st.integers(0, 99))
    def start(self, dice, asks, seed):
        self.file = FightFile.new(Path(self.folder.name, "a.fight"), party(self.system), seed=seed)
        self.file.use_dice(dice)
        for name in NAMES if asks else ():
            self.call("player", name, "order", name, defence="ask")

    def call(self, caller, unit, command, *arguments, **keywords):
        job = (self.file.path, NAMES[unit] if caller == "player" else None, command, arguments, keywords)
        return self.other_process.submit(send, *job).result() if caller == "other process" else send(*job)

    def status(self):
        return rangecard.to_json(self.file.status())

    def marked(self, answer, mark, unit=None):
        if answer is not None:
            self.marks[mark] = unit

    def an_order(self, other, how):
        mark = f"mark{next(self.numbers)}x"
        ways = {"fire": {"at": other}, "hold": {"hold": True}, "move": {"toward": other}}
        throw = {"at": other, "weapon": "frag" if self.system == "d100" else "#2"}
        return mark, ways.get(how, throw) | {"bonus": f"{mark}=+1"}

    hows = st.sampled_from(["fire", "fire", "throw", "hold", "move"])

    @rule(caller=callers, unit=units, other=units, how=hows)
    def order(self, caller, unit, other, how):
        mark, order = self.an_order(other, how)
        self.marked(self.call(caller, unit, "order", unit, order), mark, unit)

    @rule(unit=units, other=units, command=st.sampled_from(["resolve", "add_word"]))
    def order_at_the_same_moment(self, unit, other, command):
        word = f"word{next(self.numbers)}x"
        arguments = (word,) if command == "add_word" else ()
        theirs = self.other_process.submit(send, self.file.path, None, command, arguments, {})
        self.order("player", unit, other, "fire")
        answer = theirs.result()
        self.marked(answer if arguments else None, word)

    @rule(caller=callers, other=units, how=st.none() | hows)
    def act(self, caller, other, how):
        if due := self.status()["next"]:
            mark, order = self.an_order(other, how)
            answer = self.call(caller, due[0], "act", due[0], how and order)
            self.marked(answer if how else None, mark, due[0])

    @rule(caller=st.sampled_from(["game master", "other process"]))
    def resolve(self, caller):
        self.call(caller, "Ash", "resolve")

    @rule(caller=callers, choice=st.integers(0, 2))
    def answer(self, caller, choice):
        if asked := self.status()["asked"]:
            self.call(caller, asked["defender"], "defend", asked["defender"], asked["answers"][choice])

    @rule(caller=callers, rolls=st.sampled_from([1, 2, 60]), dice=st.randoms(use_true_random=False))
    def type_rolls(self, caller, rolls, dice):
        for _ in range(rolls):
            if not (roll := (status := self.status())["awaited_roll"]):
                return
            number, sides = map(int, roll["dice"].split("d"))
            faces = [dice.randint(1, sides) for _ in range(number)]
            self.prompts.append(roll["id"])
            if self.call(caller, roll["whose"], "type_roll", " ".join(map(str, faces)), roll["id"]) is None:
                assert (caller, status["dice_in_use"]) == ("player", "real")
                return
            purpose = re.fullmatch(rf"{roll['whose']}, (.*) \(\d+d\d+.*", roll["label"])[1]
            self.typed[status["round"], roll["whose"], purpose, tuple(faces)] += 1

    @rule(place=st.integers(0, 99))
    def type_into_a_stale_form(self, place):
        awaited = self.status()["awaited_roll"]
        if stale := [id for id in self.prompts if not awaited or id != awaited["id"]]:
            before = self.file.revision()
            assert self.call("game master", "Ash", "type_roll", "3", stale[place % len(stale)]) is None
            assert self.file.revision() == before

    @rule(which=st.sampled_from(["last", "all", "1"]))
    def take_back(self, which):
        self.call("game master", "Ash", "take_back", which)

    @rule(dice=st.sampled_from(["computer", "real", "players"]))
    def use_dice(self, dice):
        self.file.use_dice(dice)

    @rule(
        unit=units, change=st.sampled_from([{"left": "flee"}, {"left": "none"}, {"secret": "all"}, {"secret": "none"}])
    )
    def adjust(self, unit, change):
        mark = f"reason{next(self.numbers)}x"
        self.marked(self.call("game master", unit, "adjust", unit, change, reason=mark), mark)

    @rule(unit=units)
    def word(self, unit):
        mark = f"word{next(self.numbers)}x"
        self.marked(self.call("player", unit, "add_word", f"@{mark}"), mark)

    @rule(rounds_back=st.sampled_from([None, None, 0, 1]), redoes=st.booleans())
    def undo(self, rounds_back, redoes):
        before, was = self.file.export(), self.status()
        round = None if rounds_back is None else was["round"] - rounds_back or 1
        foreseen = self.call("game master", "Ash", "undo", round=round, dry_run=True)
        assert self.file.export() == before
        done = self.call("other process", "Ash", "undo", was["revision"], round=round)
        assert (done and done["taken_back"]) == (foreseen and foreseen["taken_back"])
        if done and redoes and not was["awaited_roll"]:
            self.file.redo()
            after = self.status()
            assert self.file.export()["state"] == before["state"]
            assert {**after, "revision": 0, "can_redo": 0, "remark": 0} == {
                **was,
                "revision": 0,
                "can_redo": 0,
                "remark": 0,
            }
        elif done:
            self.named_by_undo += " ".join(done["taken_back"])

    @rule()
    def redo(self):
        self.call("game master", "Ash", "redo")

    @invariant()
    def no_acknowledged_command_is_lost(self):
        """It is in the log. And it stands, is kept, was named as it went, or gave way to the unit's later order."""
        export, status = self.file.export(), self.status()
        undone = {
            entry[step]["number"]: step for entry in export["log"] for step in entry.keys() & {"undoes", "redoes"}
        }
        standing = [entry["records"] for entry in export["log"] if undone.get(entry["number"]) != "undoes"]
        accounted = json.dumps([standing, status["kept_orders"], status["words"], self.named_by_undo])
        self.named_by_undo += json.dumps(status["lapsed_orders"])
        logged = json.dumps(export["log"])
        latest = {unit: mark for mark, unit in self.marks.items()}
        for mark, unit in self.marks.items():
            assert mark in logged
            if not mark.startswith("reason") and (unit is None or latest[unit] == mark):
                assert mark in accounted + self.named_by_undo + json.dumps(export["rounds"])

    @invariant()
    def every_export_verifies(self):
        self.commitments.add(self.file.status().commitment)
        for players in (False, True):
            assert verify(self.file.export(players=players), self.commitments).verdict.difference is None
        for viewer in (GAME_MASTER, Viewer("Blue"), Viewer()):
            assert rangecard.to_text(self.file.report(viewer=viewer))
            assert rangecard.to_text(self.file.status(viewer=viewer))

    @invariant()
    def each_typed_die_went_to_its_roll(self):
        status = self.status()
        for round in range(1, status["round"] + 1):
            for event in rangecard.to_json(self.file.report(round, viewer=GAME_MASTER))["events"]:
                attacker, target = event.get("by") or event.get("unit"), event.get("at") or event.get("unit")
                purposes = [step.partition(": ")[0] for step in event.get("steps", ()) if step.endswith(", typed")]
                for purpose, die in zip(purposes, (die for die in event.get("dice", ()) if die["typed"]), strict=True):
                    rollers = {attacker, target}
                    rollers &= {target} if MADE_BY_THE_TARGET.search(die["path"]) else rollers
                    rollers &= {attacker} if MADE_BY_THE_ATTACKER.search(die["path"]) else rollers
                    assert any(self.typed[round, whose, purpose, tuple(die["faces"])] for whose in rollers)

    @invariant()
    def the_computer_rolls_nothing_while_dice_are_real(self):
        """The setting changes in a step of its own, so what it is now is what it was for this step's commands."""
        log = self.file.export()["log"]
        if self.checked and self.status()["dice_in_use"] != "computer":
            records = (record for entry in log[self.checked :] for record in entry["records"])
            assert all(die["typed"] for record in records for die in record["private"].get("dice", ()))
        self.checked = len(log)


@pytest.fixture(scope="module")
def other_process():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        yield pool


@pytest.mark.parametrize("system", UNITS)
def test_nothing_is_lost_rerolled_or_misplaced(system, other_process):
    run_state_machine_as_test(
        lambda: Table(system, other_process), settings=settings(max_examples=5, stateful_step_count=25)
    )
