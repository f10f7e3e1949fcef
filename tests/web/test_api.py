"""The HTTP API gives what the command line gives."""

import base64
import json
import re
import tomllib

import pytest

from rangecard.systems.registry import all_systems, find_system
from tests.support.command_line import ROOT, answer, printed

SYSTEMS = list(all_systems())
COMMANDS = [(system.name, name) for system in all_systems().values() for name in system.commands]
BURST = {"skill": 14, "range": "2m", "damage": "2d pi", "hp": 30}
ROSTER = find_system("space").example


def flags(values):
    pairs = [(key, one) for key, value in values.items() for one in (value if isinstance(value, list) else [value])]
    return [f"--{key.replace('_', '-')}" + ("" if one is True else f"={one}") for key, one in pairs]


def refused(response, status=422):
    assert response.status_code == status, response.text
    return response.json()["error"]


@pytest.mark.parametrize("verb", ["odds", "roll", "card", "advise"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_shot_has_the_json_of_the_command_line(client, system, verb):
    shot = dict(find_system(system).shot.example) | ({"seed": "x"} if verb == "roll" else {})
    assert client.post(f"/api/{verb}/{system}?lang=ru", json=shot).json() == answer(
        f"{verb} {system} --lang ru", *flags(shot)
    )


@pytest.mark.parametrize(("system", "name"), COMMANDS)
def test_a_command_has_the_json_of_the_command_line(client, system, name):
    command = find_system(system).commands[name]
    values = dict(command.form.example) | ({"seed": "x"} if command.rolls else {})
    arguments = [values[key] for key in command.arguments if key in values]
    named = flags({key: value for key, value in values.items() if key not in command.arguments})
    assert client.post(f"/api/{system}/{name}", json=values).json() == answer(f"{system} {name}", *arguments, *named)


@pytest.mark.parametrize("format", ["text", "bbcode", "markdown"])
def test_a_bot_gets_text_to_post(client, format):
    response = client.post(f"/api/odds/gurps?format={format}", json=BURST)
    assert response.headers["content-type"] == "text/plain; charset=utf-8"
    assert response.text + "\n" == printed(f"odds gurps --format {format}", *flags(BURST))


def test_a_card_comes_as_csv(client):
    text = client.post("/api/card/gurps?format=csv", json=BURST).text
    assert text.splitlines() == printed("card gurps --format csv", *flags(BURST)).splitlines()


def test_plain_dice(client):
    assert client.post("/api/dice", json={"expression": "2d6"}).json()["mean"]["exact"] == "7"
    assert client.post("/api/dice", json={"expression": "2d6+1", "dice": [3, 4]}).json()["result"] == {"total": 8}
    assert 2 <= client.post("/api/dice", json={"expression": "2d6", "roll": True}).json()["result"]["total"] <= 12


def test_real_dice_are_asked_for_roll_by_roll(client):
    def sent(*throws, **more):
        return client.post("/api/roll/gurps", json=BURST | {"throws": throws, **more})

    assert refused(sent())["needed"]["dice"] == "3d6"
    assert (refused(sent("10"))["kind"], refused(sent("10"))["needed"]["dice"]) == ("dice_needed", "2d6")
    assert sent("10", [4, 5]).json()["result"]["damage"] == 9
    assert refused(sent("3 3 4 4"))["id"] == "wrong_count"
    assert sent("16", "2 2").json()["unused_dice"] == ["2 2"]
    assert [die["typed"] for die in sent("10", roll_rest=True).json()["dice"]] == [True, False]
    assert refused(sent("10", seed=1))["id"] == "seed_and_dice"


def test_a_list_of_faces_that_runs_out_names_the_next_roll(client):
    error = refused(client.post("/api/roll/gurps", json=BURST | {"dice": "3,3,4"}))
    assert (error["field"], error["needed"]["number"]) == ("dice", 2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1251"])
def test_a_sheet_is_sent_as_bytes_in_any_encoding(client, encoding):
    data = ROSTER.read_text(encoding="utf-8").encode(encoding)
    file = {"name": "wing.toml", "base64": base64.b64encode(data).decode()}
    assert client.post("/api/sheet", json={"file": file}).json() == answer("sheet", ROSTER)
    shot = {"unit": "Стриж", "target_unit": "Anvil", "range": "900m"}
    assert client.post("/api/odds/space", json=shot | {"sheet": file}).json() == answer(
        "odds space --sheet", ROSTER, *flags(shot)
    )


def test_rules_come_as_a_name_a_file_or_settings(client):
    shot = {"skill": 60, "range": "1500m", "move": "evade"}
    for rules in ({"movement": {"evade": -30}}, {"name": "ours.toml", "text": "[movement]\nevade = -30"}):
        assert client.post("/api/odds/space", json=shot | {"rules": rules}).json()["target"] == 30
    assert client.post("/api/odds/ground", json={"skill": 4, "rules": "7E"}).json()["rules"] == "7e"


def test_a_fault_in_a_rules_file_names_its_line(client):
    rules = {"name": "ours.toml", "text": "[movement]\nevad = -30"}
    error = refused(client.post("/api/odds/space", json={"skill": 60, "range": "1km", "rules": rules}))
    assert (error["file"], error["line"]) == ("ours.toml", 2)


def test_the_rules_file_is_the_command_lines(client):
    text = client.get("/api/rules/ground?name=7e&format=toml").text
    assert text == printed("rules ground 7e")
    assert client.get("/api/rules/ground?name=7e").json() == tomllib.loads(text)


def test_systems_are_listed(client):
    systems = {system["name"]: system for system in client.get("/api/systems").json()["systems"]}
    assert (systems["ground"]["rules"][0], "table" in systems["gurps"]["commands"]) == ("forum", True)


@pytest.mark.parametrize(
    ("body", "id", "field"),
    [
        (b'{"skill": 14}', "missing", "range"),
        (b'{"skill": 14, "range": "far"}', "not_a_length", "range"),
        (b'{"skil": 14}', "unknown_key", "skil"),
        (b'{"": 14}', "unknown_key", ""),
        (b'{"skill": 14, "skill": 15}', "given_twice", "skill"),
        (b'{"skill": 14, "Skill": 15}', "given_twice", "skill"),
        (b'{"skill": NaN}', "not_json", None),
        (b'{"skill": ' + b"9" * 5000 + b"}", "not_json", None),
        (b"[1]", "not_json", None),
        (b"skill=14", "not_json", None),
        (b"\xff\xfe\xfd", "not_json", None),
        (b"[" * 100_000, "past_limit", None),
        (b'{"skill": ' + b"[" * 200 + b"]" * 200 + b"}", "past_limit", None),
        (b'{"sheet": {"base64": "*"}}', "not_base64", "sheet"),
        (b'{"sheet": {"text": "a", "base64": "YQ=="}}', "not_an_upload", "sheet"),
        (b'{"skill": 14, "range": "\\ud800"}', "not_a_length", "range"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_is_refused_by_field(client, body, id, field):
    error = refused(client.post("/api/odds/gurps", content=body))
    assert (error["id"], error["field"]) == (id, field)


@pytest.mark.parametrize(("query", "field"), [("format=pdf", "format"), ("lang=fr", "lang"), ("aim=3", "?aim")])
def test_nothing_in_the_address_is_dropped_unseen(client, query, field):
    assert refused(client.post(f"/api/odds/gurps?{query}", json=BURST))["field"] == field


def test_a_forbidden_shot_has_odds_and_no_roll(client):
    shot = {"skill": 60, "range": "3km", "weapon_range": "1km"}
    assert client.post("/api/odds/space", json=shot).json()["chance"]["hit"]["exact"] == "0"
    assert refused(client.post("/api/roll/space", json=shot))["kind"] == "forbidden"


def test_wrong_addresses_and_methods_have_the_same_shape(client):
    assert refused(client.post("/api/odds/chess", json={}), 404)["kind"] == "not_found"
    response = client.get("/api/odds/gurps")
    assert (refused(response, 405)["kind"], response.headers["allow"]) == ("wrong_method", "POST")


def test_a_refusal_is_in_the_callers_language(client):
    response = client.post("/api/dice", content=b"[]", headers={"Accept-Language": "ja"})
    assert "本文" in refused(response)["message"]


def part_of(whole, like):
    if isinstance(like, dict):
        return {key: part_of(whole[key], inner) for key, inner in like.items()}
    return [part_of(*pair) for pair in zip(whole, like, strict=True)] if isinstance(like, list) else whole


def test_the_manuals_requests_get_the_answers_that_it_shows(client):
    manual = (ROOT / "docs/http-api.md").read_text(encoding="utf-8")
    examples = re.findall(r"```http\nPOST (\S+)\n\n(.*)\n```\n```json\n(.*)\n```", manual)
    assert len(examples) == manual.count("```http") > 0
    for path, body, shown in examples:
        assert part_of(client.post(path, content=body).json(), json.loads(shown)) == json.loads(shown)
