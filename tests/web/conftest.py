"""One server and one browser for all the tests of the pages."""

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import launch
from tests.web.running import running

PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """`server.url`, and `server.settings` with its `token` and its `data` folder."""
    with running(tmp_path_factory.mktemp("fights")) as started:
        yield started


@pytest.fixture
def client(server):
    with httpx.Client(base_url=server.url, timeout=60, trust_env=False) as opened:
        yield opened


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        yield chromium
        chromium.close()


@pytest.fixture
def visit(server, browser):
    """Opens a path or a link as a new person would. Keywords are Playwright's: `locale`, `viewport`, `color_scheme`.

    The test fails if a script throws, the content security policy is broken, or a page asks another site for anything.
    """
    contexts, faults = [], []

    def opened(path, **options):
        context = browser.new_context(base_url=server.url, **{"locale": "en-GB", **options})
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda sent: server.url in sent.url or faults.append(sent.url))
        page.goto(path)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []
