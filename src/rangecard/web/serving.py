"""Listens, says where, and serves until Ctrl-C."""

import errno
import io
import logging
import os
import socket
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import ip_address

import psutil
import segno
import uvicorn

from rangecard.core.errors import Quoted, Unavailable
from rangecard.core.messages import word
from rangecard.web import say
from rangecard.web.app import create_app
from rangecard.web.settings import Settings

SERVING = say("serving", "rangecard is at {address}")
ALSO_AT = say("also_at", "Also at {address}")
GAME_MASTER_LINK = say("game_master_link", "The game master's link, to keep to yourself: {link}")
FIGHTS_FOLDER = say("fights_folder", "Fights are kept in {folder}")
ONLY_HERE = say("only_here", "Only this computer can reach it. For phones on the same network, add --host 0.0.0.0")
HOW_TO_STOP = say("how_to_stop", "Press Ctrl-C to stop.")
PORT_IN_USE = say("port_in_use", "Another program is using port {port}. Choose another, or 0 for any that is free.")
CANNOT_LISTEN = say("cannot_listen", "The server cannot listen on {host}, port {port}: {reason}.")
NOT_A_FOLDER = say("not_a_folder", "“{value}” is a file. Name a folder.")


def serve(settings: Settings, language: str) -> None:
    if settings.data.exists() and not settings.data.is_dir():
        raise Unavailable(NOT_A_FOLDER(value=Quoted(settings.data)), field="data")
    with listen(settings) as listener:
        server = server_for(settings)
        lines = announcement(settings, listener.getsockname()[1])
        print("\n".join(word(line, language) for line in lines), flush=True)
        # A request that is cut short by Ctrl-C is no fault.
        logging.getLogger("uvicorn.error").addFilter(lambda _: not server.should_exit)
        with suppress(KeyboardInterrupt):
            server.run([listener])


def server_for(settings: Settings) -> uvicorn.Server:
    """It keeps no log of requests, so no link can end up in one."""
    config = uvicorn.Config(
        create_app(settings),
        log_level="warning",
        access_log=False,
        server_header=False,
        proxy_headers=False,
        ws="none",
        timeout_graceful_shutdown=1,
    )
    return uvicorn.Server(config)


def listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    # asyncio sends without delay only on a socket that names its protocol. On any other, each reply waits 40 ms.
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name == "posix":  # On Windows the same option would let two servers share a port.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((settings.host, settings.port))
        listener.listen(2048)
    except (OSError, TypeError) as error:  # A name that cannot be encoded is a TypeError.
        listener.close()
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise Unavailable(PORT_IN_USE(port=settings.port), field="port") from None
        reason = getattr(error, "strerror", None) or str(error)
        raise Unavailable(CANNOT_LISTEN(host=Quoted(settings.host), port=settings.port, reason=reason)) from None
    return listener


def announcement(settings: Settings, port: int) -> Iterator[object]:
    first, *others = addresses(settings, port)
    yield SERVING(address=first)
    yield from (ALSO_AT(address=address) for address in others)
    yield _qr_code(first) if settings.on_network or settings.public_url else ONLY_HERE
    yield GAME_MASTER_LINK(link=settings.game_master_link(first))
    yield FIGHTS_FOLDER(folder=str(settings.data.resolve()))
    yield HOW_TO_STOP


def addresses(settings: Settings, port: int) -> list[str]:
    """Where the server can be reached, starting with the best one to give to players."""
    hosts = {"0.0.0.0": _own_addresses(socket.AF_INET), "::": _own_addresses(socket.AF_INET6)}
    names = list(hosts.get(settings.host, ())) or [settings.host]
    direct = [f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}" for name in names]
    return [settings.public_url, *direct] if settings.public_url else direct


def _own_addresses(family: socket.AddressFamily) -> Iterator[str]:
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    cards = [each for name, own in psutil.net_if_addrs().items() if name in running for each in own]
    found = [ip_address(each.address) for each in cards if each.family == family]
    # A home's Wi-Fi is nearly always 192.168.x.x. Other private ranges are more often a VPN or a container.
    found.sort(key=lambda address: (address.is_loopback, not str(address).startswith("192.168.")))
    yield from (str(address) for address in found if not address.is_link_local)


def _qr_code(address: str) -> str:
    drawing = io.StringIO()
    segno.make(address, micro=False).terminal(drawing, compact=True, border=2)
    return "\n" + drawing.getvalue()
