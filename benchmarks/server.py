"""The server, on loopback: what a page weighs, a shot beside an empty request, and memory after many shots."""

import http.client
import json
import os
import random
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import count
from typing import Any
from urllib.parse import urljoin

import psutil

from benchmarks.timing import print_table, rangecard

Shot = Callable[[int], dict[str, Any]]

# No two requests are alike, so the server cannot have kept an answer.
TO_HIT: dict[str, Shot] = {
    "gurps": lambda n: {"skill": 8 + n % 17, "range": f"{5 + n}m", "acc": n % 5, "aim": n % 3},
    "d100": lambda n: {"skill": 20 + n % 60, "range": f"{5 + n}m", "weapon_range": f"{100 + n}m"},
    "ground": lambda n: {"skill": 1 + n % 5, "range": f"{1 + n / 100}in", "move": ("stand", "walk")[n % 2]},
    "space": lambda n: {"skill": 20 + n % 70, "range": f"{100 + n}m", "class": "M4", "target_class": "M3"},
}
# Each has a weapon, armour and target that no earlier one had, so it shares no sub-rule beyond the roll to hit.
WHOLE: dict[str, Shot] = {
    "gurps": lambda n: (
        {"skill": 14 + n % 7, "range": "10m", "shots": 10, "rcl": 2, "dodge": 8 + n % 3, "ht": 10 + n % 4}
        | {"damage": f"5d{n % 5 - 2:+} pi", "dr": n // 5 % 12, "hp": 9 + n // 60}
    ),
    "d100": lambda n: (
        {"skill": 45 + n % 30, "range": "20m", "weapon_range": "100m", "rof": "S/3/10", "mode": "full"}
        | {
            "damage": f"1d10+{2 + n % 5}",
            "armour": n // 5 % 6,
            "toughness_bonus": 3 + n // 30 % 2,
            "wounds": 9 + n // 60,
        }
    ),
    "ground": lambda n: (
        {"skill": 4, "shots": 10, "strength": 3 + n % 5, "toughness": 3 + n // 5 % 3, "save": f"{3 + n // 15 % 4}+"}
        | {"target_models": 5 + n // 60}
    ),
}
HEAVY = {"skill": 14, "range": "10m", "shots": 300, "rcl": 1, "damage": "6dx3 pi", "hp": 900, "sweep": ["dr=0..4000"]}

_THREADS = ThreadPoolExecutor(4)


class Client:
    """The standard library's client on a connection that stays open, which adds the least time of its own."""

    def __init__(self, port: int) -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", port)

    def ask(self, path: str, body: dict[str, Any] | None = None, status: int = 200) -> bytes:
        self.connection.request("GET" if body is None else "POST", path, body and json.dumps(body).encode())
        response = self.connection.getresponse()
        content = response.read()
        if response.status != status:
            raise RuntimeError(f"{path} {body}: {response.status} {content!r}")
        return content

    def milliseconds(self, path: str, body: dict[str, Any] | None = None) -> float:
        start = time.perf_counter()
        self.ask(path, body)
        return (time.perf_counter() - start) * 1000


@contextmanager
def serving() -> Iterator[tuple[int, psutil.Process]]:
    with tempfile.TemporaryDirectory() as data:
        command = [*rangecard("serve --port 0 --data"), data]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, env=os.environ | {"RANGECARD_LANG": "en"}
        ) as server:
            try:
                yield int(server.stdout.readline().rpartition(":")[2]), psutil.Process(server.pid)
            finally:
                server.terminate()


def page_weight(client: Client, path: str) -> int:
    """The page, with every script, style and picture that it loads, uncompressed."""
    sizes: dict[str, int] = {}
    waiting = [path]
    while waiting:
        if (address := waiting.pop()) not in sizes:
            content = client.ask(address)
            sizes[address] = len(content)
            links = re.findall(r'"(/static/[^"]+|\./[^"]+\.js)"', content.decode())
            waiting += [urljoin(address, link) for link in links]
    return sum(sizes.values())


def beside_empty(client: Client, system: str, shot: Shot, requests: int) -> list[float]:
    """Median times. The two kinds take turns, so that a busy moment slows both."""
    pairs = [
        (client.milliseconds("/api/health"), client.milliseconds(f"/api/odds/{system}", shot(n)))
        for n in range(requests)
    ]
    empty, odds = map(statistics.median, zip(*pairs, strict=True))
    return [empty, odds, odds / empty]


def beside_heavy(port: int, server: psutil.Process) -> list[object]:
    """Odds to hit while another request works until it is stopped."""
    heavy = _THREADS.submit(Client(port).ask, "/api/card/gurps", HEAVY, 422)
    client, times, peak = Client(port), [], 0.0
    for n in count(10_000):
        if heavy.done() and heavy.result():
            break
        times.append(client.milliseconds("/api/odds/gurps", TO_HIT["gurps"](n)))
        peak = max(peak, megabytes(server))
        time.sleep(0.05)
    return [len(times), statistics.median(times), max(times), peak]


def megabytes(server: psutil.Process) -> float:
    """The server and all its workers. Pages that they share are counted once for each."""
    total = 0
    for process in (server, *server.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 2**20


def memory(port: int, server: psutil.Process, marks: tuple[int, ...]) -> Iterator[list[object]]:
    """Four callers at once, so that every worker is in use. The peak is sampled 20 times a second."""
    done, peak = 0, 0.0

    def call(seed: int, shots: int) -> None:
        client, chance = Client(port), random.Random(seed)
        for _ in range(shots):
            system = chance.choice(list(WHOLE))
            client.ask(f"/api/odds/{system}?format=view", WHOLE[system](chance.randrange(2400)))

    for mark in marks:
        callers = [_THREADS.submit(call, mark + n, (mark - done) // 4) for n in range(4)]
        while not all(caller.done() for caller in callers):
            peak = max(peak, megabytes(server))
            time.sleep(0.05)
        for caller in callers:
            caller.result()
        done = mark
        yield [f"{mark:,}", now := megabytes(server), max(peak, now)]


def main() -> None:
    with serving() as (port, server):
        client = Client(port)
        weights = [(system, page_weight(client, f"/{system}?lang=ru") / 1000) for system in TO_HIT]
        print_table(["Page, in Russian", "KB"], weights)
        rows = [[f"{system}: odds to hit", *beside_empty(client, system, shot, 600)] for system, shot in TO_HIT.items()]
        rows += [[f"{system}: 10 shots", *beside_empty(client, system, shot, 120)] for system, shot in WHOLE.items()]
        print_table(["Request", "Empty, ms", "Odds, ms", "Times the empty one"], rows)
        print_table(
            ["Requests beside a heavy one", "Median, ms", "Slowest, ms", "MB at most"], [beside_heavy(port, server)]
        )
        print_table(["Whole attacks answered", "MB now", "MB at most"], list(memory(port, server, (100, 400, 1600))))


if __name__ == "__main__":
    main()
