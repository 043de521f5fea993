"""A TCP connection that carries DXP messages."""

import re
import selectors
import socket
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, Self

from damcore_support.catalogue import _, cause_of
from damcore_support.checks import quoted

from ._messages import MAX_LENGTH, PORT, Chat, Message, Unreadable, read_message

LOOPBACK = "127.0.0.1"
# pydraughts loses a message that arrives together with the one before.
GAP_SECONDS = 0.3
STALLED_SECONDS = 10


class Disconnected(ConnectionError):
    """The other program has gone. No other OSError, such as a full disk, may be taken for that."""


class Address(NamedTuple):
    """Where a DXP program listens."""

    host: str
    port: int

    @classmethod
    def read(cls, text: str) -> Self:
        """From HOST:PORT, HOST or PORT. The default host is loopback."""
        text = text.strip().removeprefix("tcp://")
        found = re.fullmatch(r"(?:\[(.+)\]|([^\s:]*))(?::([0-9]{1,5}))?", text)
        if text.isdecimal():
            found = re.fullmatch(r"()()([0-9]{1,5})", text)
        if not found or int(found[3] or 0) > 65535:
            message = _("{text} is not an address: write HOST:PORT, HOST or PORT")
            raise ValueError(message.format(text=quoted(text)))
        return cls(found[1] or found[2] or LOOPBACK, int(found[3] or PORT))

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def listen(address: Address) -> socket.socket:
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    try:
        return socket.create_server(address, family=family)
    except OSError as error:
        message = _("cannot listen on {address}: {error}", address=address, error=cause_of(error))
        raise OSError(message) from None


def connect(address: Address, patience: float) -> "Link":
    """Keeps trying for a while, since the other program may still be starting."""
    deadline = time.monotonic() + patience
    while True:
        try:
            return Link(socket.create_connection(address, timeout=max(patience, 1)))
        except OSError as error:
            if not isinstance(error, ConnectionRefusedError) or time.monotonic() > deadline:
                message = _("cannot connect to {address}: {error}")
                message = message.format(address=address, error=cause_of(error))
                raise ConnectionError(message) from None
        time.sleep(0.1)


def accept(server: socket.socket, meanwhile: Callable[[], object] = lambda: None) -> "Link":
    """Waits until a program connects, or `meanwhile` raises."""
    server.settimeout(0.1)  # Windows also delivers Ctrl-C only between waits
    while True:
        with suppress(TimeoutError, ConnectionError):
            return Link(server.accept()[0])
        meanwhile()


class Link:
    """One thread sends and receives; any thread may `wake` it."""

    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection
        connection.settimeout(STALLED_SECONDS)
        with suppress(OSError):  # it may be gone already
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._bell, self._bell_pull = socket.socketpair()
        self._selector = selectors.DefaultSelector()
        self._selector.register(connection, selectors.EVENT_READ)
        self._selector.register(self._bell, selectors.EVENT_READ)
        self._partial = b""
        self._arrived: deque[bytes] = deque()
        self._quiet_until = 0.0

    def send(self, message: Message) -> None:
        time.sleep(max(self._quiet_until - time.monotonic(), 0))
        try:
            self._connection.sendall(message.text().encode("ascii") + b"\0")
        except OSError:
            raise Disconnected from None
        self._quiet_until = time.monotonic() + GAP_SECONDS

    def receive(self, deadline: float | None = None) -> Message | Unreadable | None:
        """None when woken, or past the `time.monotonic` deadline. Disconnected at the end."""
        while not self._arrived:
            left = 1 if deadline is None else deadline - time.monotonic()
            if left <= 0:
                return None
            # Windows delivers Ctrl-C only between waits.
            ready = [key.fileobj for key, _events in self._selector.select(min(left, 1))]
            if self._bell in ready:
                self._bell.recv(4096)
                return None
            if ready:
                self._read()
        message = read_message(self._arrived.popleft().decode("latin-1"))
        if not isinstance(message, Chat):  # the other side has evidently read our last message
            self._quiet_until = 0.0
        return message

    def wake(self) -> None:
        self._bell_pull.send(b"!")

    def close(self) -> None:
        for part in (self._selector, self._connection, self._bell, self._bell_pull):
            part.close()

    def _read(self) -> None:
        data = b""
        with suppress(OSError):
            data = self._connection.recv(4096)
        if not data:
            raise Disconnected
        *whole, rest = (self._partial + data).split(b"\0")
        self._arrived.extend(filter(bytes.strip, whole))
        # Of an oversized message, just enough is kept to refuse it.
        self._partial = rest[: 2 * MAX_LENGTH]
