"""What a server is started with."""

import hmac
import secrets
from dataclasses import dataclass, field
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from rangecard.core.errors import Malformed, Quoted
from rangecard.web import say

NOT_A_PUBLIC_URL = say(
    "not_a_public_url", "“{value}” is not the address of a site. Write it like https://dice.example.org, with no path."
)

_DEFAULT_PORTS = {"http": 80, "https": 443}


def new_token() -> str:
    return secrets.token_urlsafe(24)


@dataclass(frozen=True)
class Settings:
    data: Path = Path("fights")
    """The folder of fight files. It may not exist until the first fight is made."""
    host: str = "127.0.0.1"
    port: int = 8000
    public_url: str | None = None
    """Where a proxy offers the server, as `read_public_url` gives it."""
    token: str = field(default_factory=new_token, repr=False)
    """The secret in the game master's link."""

    @property
    def on_network(self) -> bool:
        return not is_loopback(self.host)

    def is_game_master(self, token: str | None) -> bool:
        return token is not None and hmac.compare_digest(token.encode(errors="replace"), self.token.encode())

    def game_master_link(self, address: str) -> str:
        """A browser sends nothing after the # to anyone, so the token stays out of every log."""
        return f"{address}/fights#{self.token}"


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def read_public_url(text: str) -> str:
    """The address as a browser writes it in an Origin header."""
    problem = Malformed(NOT_A_PUBLIC_URL(value=Quoted(text)), field="public_url")
    try:
        url = urlsplit(text.strip())
        name, port = (url.hostname or "").encode("idna").decode(), url.port
    except ValueError:
        raise problem from None
    if url.scheme not in _DEFAULT_PORTS or not name or url.path.strip("/") or url.query or url.fragment or url.username:
        raise problem
    host = f"[{name}]" if ":" in name else name
    return f"{url.scheme}://{host}" + ("" if port in (None, _DEFAULT_PORTS[url.scheme]) else f":{port}")
