"""Cases that need no fight: shots, rolls, cards, advice, commands, sheets and duels."""

from types import ModuleType
from typing import Any

import tomli_w

from tools.compare.calls import Call, call, file
from tools.compare.cases.picking import ON, Picker
from tools.compare.cases.recorder import Recorder

DICE = ["3d6", "4d6kh3", "2d10+4", "1d100", "6dx2", "1к10+3", "2d6-1d4", "3d", "5d6kl2", "1d5*3", "12", "2d", "d20"]


def house_rules(game: ModuleType, pick: Picker) -> dict[str, Any]:
    rules = game.rules(pick) if pick.chance(0.45) else None
    return {"rules": rules} if rules else {}


def shot(game: ModuleType, pick: Picker, recorder: Recorder, *, small: bool = False) -> dict[str, Any]:
    """The keywords of one shot: typed, or from files with a few typed over them. A small one is quick to work out."""
    typed = game.shot(pick, small=small)
    if pick.chance(0.15):
        return typed | house_rules(game, pick) | pick.each(pick.choice(game.CORNERS))
    if pick.chance(0.8):
        return typed | house_rules(game, pick)
    if game.EXAMPLE and pick.chance(0.35):
        path = recorder.release / game.EXAMPLE
        sheet, chosen = file(path.name, path.read_bytes()), pick.one(game.FROM_EXAMPLE)
    else:
        units = [game.unit(pick, name, small=small) for name in ("Ash", "Elm")]
        sheet = _roster_file(game, units)
        chosen = {"unit": "Ash"} | pick.some(0.8, {"weapon": game.weapon_names(units[0]), "target_unit": "Elm"})
    overriding = {key: value for key, value in typed.items() if key == "range" or pick.chance(0.15)}
    return {"sheet": sheet} | overriding | chosen | house_rules(game, pick)


def shots(game: ModuleType, pick: Picker, recorder: Recorder) -> None:
    recorder.ask_until(
        pick,
        lambda: call("odds", game.NAME, **shot(game, pick, recorder)),
        lambda answer: not answer["forbidden"] or pick.chance(0.2),
    )


def rolls(game: ModuleType, pick: Picker, recorder: Recorder) -> None:
    def rolled() -> Call:
        return _thrown(pick, recorder, call("roll", game.NAME, **shot(game, pick, recorder)))

    recorder.ask_until(pick, rolled, lambda answer: answer["result"]["hits"] or pick.chance(0.4))


def cards(game: ModuleType, pick: Picker, recorder: Recorder) -> None:
    def card() -> Call:
        given = shot(game, pick, recorder, small=True)
        sweeps = pick.sample(game.SWEEPS, pick.one([0, 0, 1, 1, 2]))
        if not sweeps or pick.chance(0.2):
            given.pop("range", None)
        shown = pick.some(0.4, {"show": ["target,hit", "lands,hits", "damage", "down", "hit,damage,down"]})
        return call("card", game.NAME, **given, **shown, **({"sweep": sweeps} if sweeps else {}))

    recorder.ask_until(pick, card)


def advice(game: ModuleType, pick: Picker, recorder: Recorder) -> None:
    asked = {"goal": ["hit", "damage", "down"], "per": ["turn", "attack"], "top": [1, 3]}

    def advised() -> Call:
        given = shot(game, pick, recorder, small=True) | pick.some(0.4, asked) | pick.some(0.75, {"keep": game.KEPT})
        return call("advise", game.NAME, **given)

    recorder.ask_until(pick, advised)


def commands(game: ModuleType, pick: Picker, recorder: Recorder) -> None:
    """A system with no commands of its own has plain dice in their place."""

    def commanded() -> Call:
        if not game.COMMANDS:
            expression = pick.one(DICE) + pick.one(["", "", f"+{pick.one(DICE)}", f"-{pick.randint(1, 9)}"])
            return pick.one([call("dice_odds", expression), _thrown(pick, recorder, call("dice_roll", expression))])
        name, needed, optional = pick.one(game.COMMANDS)
        given = pick.each(needed) | pick.some(0.35, optional) | house_rules(game, pick)
        if "sheet" in given:
            path = recorder.release / given["sheet"]
            given["sheet"] = file(path.name, path.read_bytes())
        asked = call("command", game.NAME, name, **given)
        return _thrown(pick, recorder, asked) if name in ("check", "test") and pick.chance(0.5) else asked

    recorder.ask_until(pick, commanded)


def sheets(game: ModuleType, pick: Picker, recorder: Recorder) -> None:
    """Each of the release's sample files in turn, and then rosters of random units."""
    samples = [path for pattern in game.SAMPLES for path in sorted(recorder.release.glob(pattern))]
    if recorder.number <= len(samples):
        path = samples[recorder.number - 1]
        sheet = file(path.name, path.read_bytes())
    else:
        sheet = _roster_file(game, [game.unit(pick, name) for name in ("Ash", "Elm")])
    recorder.ask(call("sheet", sheet, **pick.some(0.7, {"system": game.NAME})))


def duels(game: ModuleType, pick: Picker, recorder: Recorder) -> None:
    def duel() -> Call:
        units = [game.duellist(pick, name) for name in ("Ash", "Elm")]
        for unit, enemy in zip(units, reversed(units), strict=True):
            if pick.chance(0.3):
                unit["order"] = {"at": enemy["name"]} | game.attack(pick, unit)
            if pick.chance(0.3):
                unit["state"] = pick.some(0.1, game.STATE)
        roster = {"system": game.NAME, "range": pick.one([*game.RANGES, 4 * game.FIELD]), "unit": units} | pick.some(
            0.3, game.SCENE
        )
        return call("duel", roster | house_rules(game, pick), battles=1, **pick.some(0.1, {"ignore_orders": ON}))

    recorder.ask_until(pick, duel, lambda answer: answer["method"] == "exact")


def _thrown(pick: Picker, recorder: Recorder, asked: Call) -> Call:
    """The call with typed dice or a seed."""
    if pick.chance(0.5) and "dice" in (typed := recorder.typed(pick, asked)).keywords:
        return typed
    return asked._replace(keywords=asked.keywords | {"seed": pick.randrange(10**6)})


def _roster_file(game: ModuleType, units: list[dict[str, Any]]) -> dict[str, str]:
    return file("units.toml", tomli_w.dumps({"system": game.NAME, "unit": units}).encode())


MAKERS = {maker.__name__: maker for maker in (shots, rolls, cards, advice, commands, sheets, duels)}
