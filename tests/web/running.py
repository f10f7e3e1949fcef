"""A real server on a free loopback port, in a thread of the test's own process."""

import asyncio
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

from axe_playwright_python.sync_playwright import Axe

from rangecard.web.serving import listen, server_for
from rangecard.web.settings import Settings


class Running(NamedTuple):
    url: str
    settings: Settings


@contextmanager
def running(data, **settings):
    chosen = Settings(data=data, port=0, **settings)
    server = server_for(chosen)
    with listen(chosen) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        while not server.started:
            assert thread.is_alive(), "the server did not start"
            time.sleep(0.01)
        try:
            yield Running(url, chosen)
        finally:
            server.should_exit = True
            thread.join()


def run_apart(coroutine):
    """Like `asyncio.run`, in another thread: Playwright keeps an event loop of its own in the main one."""
    with ThreadPoolExecutor() as thread:
        return thread.submit(asyncio.run, coroutine).result()


def serious_faults(page):
    """What axe finds on the page as it stands, of the two gravest kinds."""
    faults = Axe().run(page).response["violations"]
    grave = [fault for fault in faults if fault["impact"] in ("serious", "critical")]
    return [(fault["id"], [node["html"][:200] for node in fault["nodes"]]) for fault in grave]
