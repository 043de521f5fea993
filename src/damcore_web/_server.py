"""Listening on the loopback address until Ctrl-C."""

import errno
import os
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import uvicorn

from damcore.games import Library
from damcore_support.catalogue import _

from ._app import create_app
from ._thinking import Thinker

LOOPBACK = "127.0.0.1"
SECONDS_TO_FINISH = 3


class _Server(uvicorn.Server):
    def __init__(self, games: Library, on_start: Callable[[], object]) -> None:
        self._thinker, self._on_start = Thinker(), on_start
        super().__init__(
            uvicorn.Config(
                create_app(self._thinker, games),
                log_level="error",
                lifespan="off",
                ws="none",
                proxy_headers=False,
                server_header=False,
                timeout_graceful_shutdown=SECONDS_TO_FINISH,
            )
        )

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_start()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._thinker.stop_all()
        await super().shutdown(sockets)


def serve(port: int, games: Path | None = None, announce: Callable[[str], object] = print) -> None:
    """Serve the page to this computer until Ctrl-C. Port 0 takes any free one.

    All games are kept in the folder `games` (default: in the user's data folder).
    `announce` gets the page's address once it can be opened.
    """
    with _listen(port) as listener, suppress(KeyboardInterrupt):
        address = _address(listener.getsockname()[1])
        _Server(Library(games), lambda: announce(address)).run([listener])


def _address(port: int) -> str:
    return f"http://{LOOPBACK}:{port}/"


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = _(
                "port {port} is in use: if damcore play is already running, open {address}; "
                "otherwise choose another port with --port"
            )
        else:
            message = _("cannot use port {port} ({cause}): choose another with --port")
        # Python adds the address to the system's own words.
        cause = OSError(error.errno, os.strerror(error.errno or 0))
        raise ValueError(message.format(port=port, cause=cause, address=_address(port))) from None
    # Connections inherit this. Without it each small answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
