"""The GUI's side of the protocols, as plain as can be."""

import os
import queue
import re
import socket
import subprocess
import threading
from contextlib import contextmanager

from damcore.play._settings import Settings

PATIENCE = 60
START = "W" + "b" * 20 + "e" * 10 + "w" * 20
# White wins in three plies, and only with 39-33.
SHORT_WIN = "W:W18,23,39:B30,38"


class Conversation:
    """Lines to and from a dialect that runs on a thread, over real pipes."""

    def __init__(self, dialect):
        commands, self._input = (open(end, m, buffering=0) for end, m in _pipe())  # noqa: SIM115
        replies, output = (open(end, mode) for end, mode in _pipe())  # noqa: SIM115
        self._lines = queue.SimpleQueue()
        self._errors = []

        def serve():
            with commands, output, open(commands.fileno(), "rb", closefd=False) as buffered:
                try:
                    dialect(output, Settings(hash=1, book=False)).serve(buffered)
                except Exception as error:
                    self._errors.append(error)

        def read():
            with replies:
                for line in replies:
                    if line.strip():
                        self._lines.put(line.decode("ascii").rstrip("\n"))
            self._lines.put(None)

        for work in (serve, read):
            threading.Thread(target=work, daemon=True).start()

    def send(self, *lines):
        for line in lines:
            self._input.write((line if isinstance(line, bytes) else line.encode()) + b"\n")

    def until(self, word):
        """The lines up to and including the first that starts with the word (None: the end)."""
        lines = []
        while (line := self._lines.get(timeout=PATIENCE)) is not None:
            lines.append(line)
            if word and line.startswith(word):
                return lines
        assert not self._errors
        assert word is None, f"the engine ended before {word}: {lines}"
        return lines

    def finish(self):
        """End the input, and return what was still to be read."""
        if self._input.closed:
            return []
        self._input.close()
        return self.until(None)


def _pipe():
    return zip(os.pipe(), ("rb", "wb"), strict=True)


class DxpPeer:
    def __init__(self, connection):
        self.connection = connection
        connection.settimeout(PATIENCE)

    def send(self, *messages):
        self.connection.sendall("".join(f"{message}\0" for message in messages).encode("latin-1"))

    def receive(self):
        message = b""
        while (byte := self.connection.recv(1)) != b"\0":
            assert byte, "the connection was closed"
            message += byte
        return message.decode("ascii")


@contextmanager
def dxp_listener(damcore, *options):
    """`damcore dxp` on a free port: yields the process and the port."""
    with subprocess.Popen(
        [damcore, "dxp", "--port", "0", "--hash", "1", *options],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            greeting = process.stderr.readline()
            yield process, int(re.fullmatch(r"listening on 127\.0\.0\.1:(\d+)\n", greeting)[1])
        finally:
            process.kill()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]
