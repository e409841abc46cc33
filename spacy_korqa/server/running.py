"""The socket, and uvicorn on it."""

import asyncio
import ipaddress
import os
import socket
import sys
from typing import Any

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol

from .limits import Limits

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")
_SECONDS_TO_FINISH = 10


def listen(host: str, port: int) -> socket.socket:
    if not host:  # which a socket takes for every address
        raise ValueError("--host is empty. Give an address, such as 127.0.0.1.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        address = socket.getaddrinfo(host, port, family, socket.SOCK_STREAM)[0][4]
        listener = socket.create_server(address, family=family)
    except OSError as error:
        cause = (
            error.strerror if isinstance(error, socket.gaierror) else os.strerror(error.errno or 0)
        )
        raise OSError(f"Cannot listen on {host}, port {port}: {cause}.") from None
    # asyncio leaves this unset on such a socket, and every reply would wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    address, port = listener.getsockname()[:2]
    return f"http://{_in_url(address)}:{port}"


def host_names(address: str, *, given: str, allowed: list[str]) -> list[str]:
    """A web page can point its own name at loopback, so only loopback's names are answered there.

    On another address, the server cannot know its names unless it is told.
    """
    if not allowed and not ipaddress.ip_address(address).is_loopback:
        return ["*"]
    return [*LOOPBACK_NAMES, *map(_in_url, (address, given, *allowed))]


def configure(app: ASGIApp, limits: Limits) -> uvicorn.Config:
    class Protocol(_ImpatientProtocol):
        patience = limits.upload_seconds

    return uvicorn.Config(
        app,
        http=Protocol,
        ws="none",
        access_log=False,  # A URL may hold a user's text.
        log_level="warning",
        server_header=False,
        proxy_headers=False,
        limit_concurrency=limits.connections,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
    )


def run(app: ASGIApp, listener: socket.socket, limits: Limits) -> None:
    # By default, busy threads keep the event loop and the networks waiting for 5 ms at each step.
    sys.setswitchinterval(0.001)
    uvicorn.Server(configure(app, limits)).run([listener])


class _ImpatientProtocol(H11Protocol):
    """uvicorn waits for ever for a request's headers, and for the rest of a refused body."""

    patience: float

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._timer = self.loop.call_later(self.patience, self._check, None)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def _check(self, finished_before: Any) -> None:
        finished = self.cycle if self.cycle and self.cycle.response_complete else None
        if self.cycle is finished_before:
            self.transport.abort()
        else:
            self._timer = self.loop.call_later(self.patience, self._check, finished)


def _in_url(host: str) -> str:
    return f"[{host}]" if host.count(":") > 1 and not host.startswith("[") else host
