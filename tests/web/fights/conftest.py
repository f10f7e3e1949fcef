from itertools import count

import pytest

from tests.web.fights.table import Table

_NUMBERS = count(1)


@pytest.fixture
def name():
    """A name that no other test's fight has."""
    return f"fight {next(_NUMBERS)}"


@pytest.fixture
def start(server, client):
    """Starts a fight from the keys of POST /api/fights, and gives the game master's place at it."""

    def started(**keys):
        table = Table(client, f"table {next(_NUMBERS)}", server.settings.token, server.settings.data)
        made = client.post("/api/fights", json={"name": table.name, **keys}, headers=table.headers)
        assert made.status_code == 200, made.text
        return table

    return started
