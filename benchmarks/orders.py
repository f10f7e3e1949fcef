"""Fifty players who give their orders to one fight at the same moment, over HTTP on loopback: is any lost?"""

import http.client
import json
import os
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from benchmarks.timing import print_table, rangecard
from rangecard import FightFile

PLAYERS = 50
BURSTS = 5


class Caller(NamedTuple):
    port: int
    token: str

    def ask(self, route: str, body: dict[str, Any] | None = None) -> Any:
        with closing(http.client.HTTPConnection("127.0.0.1", self.port)) as connection:
            method, data = ("GET", None) if body is None else ("POST", json.dumps(body))
            connection.request(method, f"/api/fights{route}", data, {"Authorization": f"Bearer {self.token}"})
            response = connection.getresponse()
            answer = json.loads(response.read())
        if response.status != 200:
            raise RuntimeError(f"{route}: {answer}")
        return answer


@contextmanager
def game_master(data: str) -> Iterator[Caller]:
    command, english = [*rangecard("serve --port 0 --data"), data], os.environ | {"RANGECARD_LANG": "en"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=english) as server:
        try:
            link = urlsplit(next(line for line in server.stdout if "/fights#" in line).split()[-1])
            yield Caller(link.port, link.fragment)
        finally:
            server.terminate()


def roster() -> dict[str, Any]:
    gun = {"name": "Gun", "projectile_speed": 900, "range": 3000, "damage": "3d6x10"}
    ship = {"class": "M4", "skill": 60, "top_speed": 100, "hull": 5000, "weapon": [gun]}
    units = [{"name": f"Ship {n}", "side": f"Side {n}", "position": [20 * n, 0], **ship} for n in range(PLAYERS)]
    return {"system": "space", "unit": units}


def seated(master: Caller) -> list[Caller]:
    """Starts the fight, and gives each player a link."""
    master.ask("", {"name": "melee", "roster": roster()})
    links = (master.ask("/melee/links", {"side": f"Side {n}"}) for n in range(PLAYERS))
    return [master._replace(token=link["token"]) for link in links]


def target(player: int, burst: int) -> str:
    """It differs from burst to burst, so an order that was lost cannot pass for the last one."""
    return f"Ship {(player + burst) % PLAYERS}"


def give_orders(players: list[Caller], burst: int, at_once: int) -> tuple[float, list[float]]:
    """The time for them all, and each player's wait for their odds, in milliseconds."""
    together = threading.Barrier(at_once)

    def order(n: int) -> float:
        together.wait()
        start = time.perf_counter()
        players[n].ask("/melee/order", {"unit": f"Ship {n}", "order": {"at": target(n, burst)}})
        return (time.perf_counter() - start) * 1000

    start = time.perf_counter()
    with ThreadPoolExecutor(at_once) as pool:
        waits = list(pool.map(order, range(PLAYERS)))
    return (time.perf_counter() - start) * 1000, waits


def lost(file: FightFile, burst: int) -> int:
    return sum(unit["order"] != {"at": [target(n, burst)]} for n, unit in enumerate(file.status().units))


def main() -> None:
    rows = []
    with tempfile.TemporaryDirectory() as data, game_master(data) as master:
        players = seated(master)
        file, bursts = FightFile(Path(data, "melee.fight")), iter(range(1, PLAYERS))
        give_orders(players, next(bursts), PLAYERS)  # Every worker has started by the end of this.
        for title, at_once in (("One after another", 1), ("All at once", PLAYERS)):
            wholes, waits, missing = [], [], 0
            for burst in (next(bursts) for _ in range(BURSTS)):
                whole, each = give_orders(players, burst, at_once)
                wholes.append(whole)
                waits += each
                missing += lost(file, burst)
            rows.append([title, len(waits), missing, statistics.median(wholes), statistics.median(waits), max(waits)])
    print_table([f"{PLAYERS} players", "Orders", "Lost", "All 50, ms", "Median wait, ms", "Longest wait, ms"], rows)


if __name__ == "__main__":
    main()
