"""One caller at one fight, and the rosters that the tests play."""

from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import quote

import httpx


def ship(name, side, **more):
    gun = {"name": "Gun", "projectile_speed": 900, "range": 3000, "damage": 100}
    figures = {"class": "M4", "skill": 60, "top_speed": 100, "shield": 0, "hull": 5000, "weapon": [gun]}
    return {"name": name, "side": side, **figures, **more}


def ships(*units):
    return {"system": "space", "range": "500 m", "unit": list(units or (ship("Lark", "Blue"), ship("Crow", "Red")))}


def gunfight():
    """Quick goes first. Both are too sturdy to fall in a round or two."""
    pistol = {"name": "Pistol", "damage": "1d pi", "acc": 2, "range": "150/1500", "rof": 1, "shots": "30(3)"}
    figures = {"skill": 18, "hp": 90, "ht": 12, "dodge": 8, "weapon": [pistol]}
    units = [
        {"name": "Quick", "side": "Law", "basic_speed": 7, **figures},
        {"name": "Slow", "side": "Outlaws", "basic_speed": 5, **figures},
    ]
    return {"system": "gurps", "range": "2 yd", "unit": units}


def refused(response, status=422):
    assert response.status_code == status, response.text
    return response.json()["error"]


@dataclass(frozen=True)
class Table:
    client: httpx.Client
    name: str
    token: str | None
    folder: Path

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    @property
    def page(self):
        return f"/fights/{quote(self.name)}#{self.token}"

    @property
    def path(self):
        return self.folder / f"{self.name}.fight"

    def send(self, route="", body=None, method=None, **query):
        address = f"/api/fights/{quote(self.name)}/{route}".rstrip("/")
        method = method or ("GET" if body is None else "POST")
        return self.client.request(method, address, json=body, params=query, headers=self.headers)

    def ask(self, route="", body=None, **query):
        response = self.send(route, body, **query)
        assert response.status_code == 200, response.text
        return response.json()

    def unit(self, name):
        return next(unit for unit in self.ask()["units"] if unit["name"] == name)

    def holding(self, token):
        return replace(self, token=token)

    def player(self, side):
        return self.holding(self.ask("links", {"side": side})["token"])
