"""Whole fights: a random roster, and commands that follow from how the fight stands."""

from types import ModuleType
from typing import Any

from tools.compare.calls import EVERYBODY, Call, call, file
from tools.compare.cases.picking import BONUS, ON, Picker
from tools.compare.cases.questions import house_rules
from tools.compare.cases.recorder import Recorder

NAMES = ["Ash", "Birch", "Cedar", "Дуб", "楓", "Old Elm"]
NEWCOMERS = ["Fir", "Gorse", "Hazel"]
SIDES = ["Blue", "Red", "Green"]
WORDS = ["luck", "for the win", "удачи", "がんばれ", "42", "fortune", "steady now", "@Mira good luck"]
POSTS = [
    "{me}: fire at {enemy}",
    "{me}: fire at {enemy}, toward {enemy}",
    "{me}: огонь по {enemy}",
    "{me}: {enemy}を攻撃",
    "{me}: hold fire, away from {enemy}",
    "{me}: fire at {enemy}, bonus Decoy=-1",
]


class Table:
    """A game master and the players, giving commands at random."""

    def __init__(self, game: ModuleType, pick: Picker, recorder: Recorder) -> None:
        self.game = game
        self.pick = pick
        self.recorder = recorder
        self.has_map = pick.chance(0.65)
        self.has_secrets = pick.chance(0.35)
        self.profiles: dict[str, dict[str, Any]] = {}
        self.status: dict[str, Any] = {}

    def start(self) -> bool:
        seed = self.pick.randrange(10**6)
        self.status = self.recorder.ask_until(self.pick, lambda: call("fight.new", self._roster(), seed=seed)) or {}
        return bool(self.status)

    def play(self, commands: int) -> None:
        weights = {self._order: 22, self._post: 3, self._resolve: 22, self._adjust: 10, self._look: 6, self._undo: 4}
        weights |= {self._word: 2, self._join: 1, self._leave: 0.5, self._import: 0.5}
        weights |= {self._act: 20, self._defend: 3} if self.game.DEFENCES else {}
        for _ in range(commands):
            if self.status["over"] and self.pick.chance(0.5):
                return
            if self.status["over"]:
                command = self.pick.choice([self._join, self._undo])
            elif self.status["asked"] and self.pick.chance(0.85):
                command = self._defend
            else:
                command = self.pick.choices(list(weights), list(weights.values()))[0]
            self.recorder.ask_until(self.pick, command)
            self.status = self.recorder.caller.answer(call("fight.status"))

    def finish(self) -> None:
        self.recorder.ask(call("fight.status"))
        self.recorder.ask(call("fight.report", viewer=None))
        self.recorder.ask(call("fight.verify"))
        self.recorder.ask(call("fight.verify", players=True))

    def _roster(self) -> dict[str, Any]:
        pick = self.pick
        names = pick.sample(NAMES, pick.randint(2, 5))
        sides = SIDES[: pick.one([2, 2, 2, 3])]
        units = [self._unit(name, sides[place % len(sides)]) for place, name in enumerate(names)]
        charging = pick.chance(0.15)
        for unit in units:
            enemy = pick.choice([other["name"] for other in units if other["side"] != unit["side"]])
            if pick.chance(0.8):
                unit["order"] = {"at": enemy} | self.game.attack(pick, unit)
            if charging and "order" in unit:
                unit["order"]["toward"] = enemy
            if self.game.DEFENCES and pick.chance(0.4):
                unit["order"] = unit.get("order", {}) | {"defence": pick.one([*self.game.DEFENCES, "ask"])}
        roster = {"system": self.game.NAME, "unit": units} | pick.some(0.3, self.game.SCENE)
        if not self.has_map:
            roster["range"] = pick.one(self.game.RANGES)
            roster |= pick.some(0.5, {"ranges": [[{"between": names[:2], "range": pick.one(self.game.RANGES)}]]})
        return roster | house_rules(self.game, pick)

    def _unit(self, name: str, side: str) -> dict[str, Any]:
        unit = self.profiles[name] = self.game.unit(self.pick, name, small=True) | {"side": side}
        if self.has_map:
            unit["position"] = self._position()
        if self.has_secrets and self.pick.chance(0.5):
            unit["secret"] = self.pick.one([True, *([secret] for secret in self.game.SECRETS)])
        if state := self.pick.some(0.03, self.game.STATE):
            unit["state"] = state
        return unit

    def _position(self) -> list[int]:
        width = self.game.FIELD
        return [self.pick.randint(0, width), self.pick.randint(0, width // 2), self.pick.one([0] * 7 + [width // 5])]

    def _somebody(self, names: list[str] | None = None) -> tuple[dict[str, Any], dict[str, Any]]:
        """A unit, of these names if any are given, and most often an enemy of it."""
        units = self.status["units"]
        standing = [unit for unit in units if not unit["out"]] or units
        me = self.pick.choice([unit for unit in units if unit["name"] in (names or ())] or standing)
        enemies = [unit for unit in standing if unit["side"] != me["side"]]
        return me, self.pick.choice(enemies if enemies and self.pick.chance(0.95) else units)

    def _orders(self, me: dict[str, Any], enemy: dict[str, Any]) -> dict[str, Any]:
        pick, game = self.pick, self.game
        profile, name = self.profiles[me["name"].removesuffix(" II")], enemy["name"]
        if pick.chance(0.75):
            order = {"at": name} | game.attack(pick, profile) | pick.some(0.08, {"bonus": BONUS})
            if game.SPLITS_FIRE and len(weapons := game.weapon_names(profile)) > 1 and pick.chance(0.3):
                order |= {"at": [name, self._somebody([me["name"]])[1]["name"]], "weapon": weapons[:2]}
        else:
            order = game.other_order(pick, profile, name) | pick.some(0.1, {"hold": ON, "leave": ["flee", "surrender"]})
        ways = [{"toward": name}, {"away": name}, {"toward": name, "keep": pick.one(game.RANGES)}]
        ways += [{"toward": name, "distance": pick.one([1, 2, game.FIELD // 10])}]
        if me["position"]:
            ways += [{"to": [round(axis) + pick.randint(-2, 2) for axis in me["position"][:2]]}]
        return order | (pick.choice(ways) if pick.chance(0.35) else {})

    def _viewer(self, key: str = "viewer") -> dict[str, Any]:
        sides = sorted({unit["side"] for unit in self.status["units"]})
        return self.pick.some(0.6, {key: [None, None, EVERYBODY, *sides]})

    def _with_dice(self, asked: Call) -> Call:
        return self.recorder.typed(self.pick, asked) if self.pick.chance(0.2) else asked

    def _order(self) -> Call:
        me, enemy = self._somebody()
        return call("fight.order", me["name"], **self._orders(me, enemy), **self.pick.some(0.4, {"viewer": me["side"]}))

    def _post(self) -> Call:
        pairs = [self._somebody() for _ in range(2)]
        lines = [self.pick.one(POSTS + self.game.POSTS).format(me=me["name"], enemy=it["name"]) for me, it in pairs]
        return call("fight.post_orders", "\n".join(lines))

    def _resolve(self) -> Call:
        which = self.pick.some(0.3, {"round": self.status["round"]})
        if self.status["pace"] == "by_side":
            which |= self.pick.some(0.3, {"side": self._somebody(self.status["next"])[0]["side"]})
        return self._with_dice(call("fight.resolve", **which, **self._viewer()))

    def _act(self) -> Call:
        holding = [unit["name"] for unit in self.status["units"] if unit["holding"]]
        me, enemy = self._somebody(self.status["next"] + holding)
        order = self._orders(me, enemy) if self.pick.chance(0.8) else {}
        return self._with_dice(call("fight.act", me["name"], **order, **self._viewer("shown_to")))

    def _defend(self) -> Call:
        if asked := self.status["asked"]:
            answer = self.pick.one(self.game.DEFENCES)
            return self._with_dice(call("fight.defend", asked["defender"], answer, **self._viewer("shown_to")))
        return call("fight.defend", self._somebody()[0]["name"], self.pick.one([*self.game.DEFENCES, "ask", "ask"]))

    def _adjust(self) -> Call:
        pick, game = self.pick, self.game
        me, enemy = self._somebody()
        if pick.chance(0.1):
            scene = game.SCENE | ({} if self.has_map else {"range": game.RANGES})
            return call("fight.adjust", None, pick.some(0.7, scene), reason="weather")
        place = {"position": [self._position()]} if self.has_map else {f"range.{enemy['name']}": game.RANGES}
        place |= {"name": me["name"].removesuffix(" II") + " II", "side": SIDES, "initiative": range(1, 15)}
        place |= {"secret": ["all", "none", *game.SECRETS]} if self.has_secrets else {}
        table = pick.choices([game.STATE, game.CHANGES, place], [5, 3, 2])[0]
        keys = pick.sample(list(table), pick.randint(1, 2))
        return call("fight.adjust", me["name"], pick.each({key: table[key] for key in keys}), reason="a ruling")

    def _look(self) -> Call:
        report = call("fight.report", self.pick.randint(0, self.status["round"]), **self._viewer())
        export = call("fight.export", players=self.pick.chance(0.5))
        return self.pick.choices([call("fight.status", **self._viewer()), report, export], [4, 4, 1])[0]

    def _undo(self) -> Call:
        return call("fight.undo")

    def _word(self) -> Call:
        return call("fight.add_word", self.pick.one(WORDS))

    def _join(self) -> Call:
        unit = self._unit(self.pick.one(NEWCOMERS), self.pick.one(SIDES))
        return call("fight.join", {"system": self.game.NAME, "unit": [unit]})

    def _leave(self) -> Call:
        return call("fight.leave", self._somebody()[0]["name"], how=self.pick.one(["flee", "surrender", "removed"]))

    def _import(self) -> Call:
        return call("fight.from_export")


def fights(game: ModuleType, pick: Picker, recorder: Recorder) -> None:
    table = Table(game, pick, recorder)
    if table.start():
        table.play(pick.randint(12, 30))
        table.finish()


def stored(game: ModuleType, pick: Picker, recorder: Recorder) -> None:
    """The release plays the first part. The case opens its file or its export, checks them, and plays on."""
    table = Table(game, pick, recorder)
    if not table.start():
        return
    commitments = [table.status["commitment"]]
    table.play(pick.randint(8, 24))
    whole, for_players = (recorder.caller.answer(call("fight.export", players=each)) for each in (False, True))
    recorder.calls.clear()
    recorder.answers.clear()
    if pick.chance(0.75):
        recorder.ask(call("fight.open", file("released.fight", recorder.caller.path.read_bytes())))
    else:
        recorder.ask(call("fight.from_export", whole))
    recorder.ask(call("verify", for_players, commitments))
    recorder.ask(call("fight.verify"))
    recorder.ask(call("fight.report", viewer=None))
    table.play(pick.randint(4, 10))
    table.finish()


MAKERS = {"fights": fights, "stored": stored}
