"""Who may ask, how much they may send, and that no request reaches a file on the server."""

import mimetypes

import httpx
import pytest

from rangecard.core import limits
from rangecard.systems.registry import find_system
from rangecard.web.app import create_app
from rangecard.web.settings import Settings
from tests.web.running import run_apart

SHOT = {"skill": 60, "range": "1km", "unit": "Kestrel"}


def called(app, path, **headers):
    """Calls the app in this process, with no socket: a Host or an Origin is only a word in a header."""
    transport = httpx.ASGITransport(app, raise_app_exceptions=False)
    request = httpx.Request("GET", f"http://localhost{path}", headers=headers)

    async def call():
        response = await transport.handle_async_request(request)
        await response.aread()
        return response

    return run_apart(call())


def asker(**settings):
    app = create_app(Settings(**settings))
    return lambda host, **headers: called(app, "/api/health", host=host, **headers).status_code


def test_on_loopback_only_loopback_names_are_answered():
    status = asker()
    assert {status(host) for host in ("localhost:8000", "127.0.0.1:8000", "[::1]:8000", "LOCALHOST")} == {200}
    strangers = ("other.example", "localhost.other.example", "other.example@localhost", "192.0.2.7:8000", "[", "")
    assert {status(host) for host in strangers} == {403}


def test_on_a_network_bare_addresses_are_answered_and_other_names_are_not():
    status = asker(host="0.0.0.0")
    assert (status("192.0.2.7:8000"), status("other.example:8000")) == (200, 403)


def test_only_its_own_pages_may_call():
    status = asker()
    assert status("localhost:8000", origin="http://localhost:8000") == 200
    others = ("http://other.example", "http://localhost:9000", "null", "")
    assert {status("localhost:8000", origin=origin) for origin in others} == {403}


def test_a_proxy_may_keep_the_public_name_or_replace_it():
    status = asker(public_url="https://dice.example")
    assert {status(host, origin="https://dice.example") for host in ("dice.example", "127.0.0.1:8000")} == {200}
    assert status("dice.example", origin="https://other.example") == 403
    assert status("dice.example", origin="http://dice.example") == 403


def test_a_fault_shows_no_traceback_and_keeps_the_headers():
    app = create_app()
    app.add_api_route("/api/broken", lambda: 1 / 0)
    response = called(app, "/api/broken")
    assert (response.status_code, response.json()["error"]["kind"]) == (500, "fault")
    assert "ZeroDivision" not in response.text
    assert "content-security-policy" in response.headers


@pytest.mark.parametrize("path", ["/gurps", "/api/health", "/static/page.js", "/nothing"])
def test_every_reply_has_the_strict_headers(client, path):
    headers = client.get(path).headers
    assert "default-src 'none'" in headers["content-security-policy"]
    assert "unsafe" not in headers["content-security-policy"]
    assert (headers["referrer-policy"], headers["x-content-type-options"]) == ("no-referrer", "nosniff")


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_over_the_limit_is_refused(client, chunked):
    chunks = [b" " * 2**20] * (limits.REQUEST_BYTES.most // 2**20 + 1)
    response = client.post("/api/dice", content=iter(chunks) if chunked else b"".join(chunks))
    assert (response.status_code, response.json()["error"]["kind"]) == (413, "over_limit")


@pytest.fixture
def on_the_server(tmp_path):
    """A roster and a rules file that would give an answer, if a request could name them."""
    (tmp_path / "wing.toml").write_bytes(find_system("space").example.read_bytes())
    (tmp_path / "rules.toml").write_text("[movement]\nnormal = 7\n")
    return tmp_path


@pytest.mark.parametrize("verb", ["odds", "roll", "card", "advise", "figures"])
@pytest.mark.parametrize("key", ["sheet", "SHEET", "target_sheet", "Target-Sheet", " target sheet_"])
def test_a_path_is_not_a_sheet(client, on_the_server, verb, key):
    response = client.post(f"/api/{verb}/space", json=SHOT | {key: str(on_the_server / "wing.toml")})
    assert response.json()["error"]["id"] == "not_an_upload"


@pytest.mark.parametrize("key", ["rules", "Rules", "rules_"])
def test_a_path_is_not_rules(client, on_the_server, key):
    path = str(on_the_server / "rules.toml")
    roster = {"name": "wing.toml", "text": (on_the_server / "wing.toml").read_text(encoding="utf-8")}
    for rules in (path, {"extends": path}, "-"):
        for route, body in (("odds/space", {"skill": 60, "range": 9}), ("sheet", {"file": roster})):
            assert client.post(f"/api/{route}", json=body | {key: rules}).json()["error"]["id"] == "not_one_of"
    assert client.get("/api/rules/space", params={"name": path}).json()["error"]["id"] == "not_one_of"


@pytest.mark.parametrize("route", ["gurps/table", "gurps/check", "dice", "sheet", "card/space"])
@pytest.mark.parametrize("key", ["sheet", "file", "shot", "plot"])
def test_no_other_key_takes_a_path(client, on_the_server, route, key):
    response = client.post(f"/api/{route}", json={key: str(on_the_server / "wing.toml")})
    assert response.json()["error"]["id"] in ("unknown_key", "not_an_upload")


def test_a_roster_cannot_point_at_a_file(client, on_the_server):
    for name in ("wing.toml", (on_the_server / "wing.toml").as_posix()):
        text = f'system = "space"\n[[unit]]\nsheet = "{name}"\nprofile = "Kestrel"\n'
        file = {"name": str(on_the_server / "sent.toml"), "text": text}
        assert client.post("/api/sheet", json={"file": file}).json()["error"]["id"] == "file_not_sent"


def test_a_script_is_sent_as_one_whatever_the_machine_calls_it():
    mimetypes.add_type("text/plain", ".js")
    assert called(create_app(), "/static/page.js").headers["content-type"].startswith("text/javascript")


def test_only_the_static_folder_is_served(client):
    assert client.get("/static/%2e%2e/settings.py").status_code == 404
