"""The GUI's side of the protocols, as plain as can be."""

import json
import os
import queue
import re
import shlex
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

from damcore.play import Settings
from damcore.protocols._controller import _RunningGo

PATIENCE = 60
START = "W" + "b" * 20 + "e" * 10 + "w" * 20
# White wins in three plies, and only with 39-33.
SHORT_WIN = "W:W18,23,39:B30,38"
QUICK = Settings(hash=1, book=False)


class Conversation:
    """Lines to and from a dialect that runs on a thread, over real pipes."""

    def __init__(self, dialect, settings=QUICK):
        commands, self._input = (open(end, m, buffering=0) for end, m in _pipe())  # noqa: SIM115
        replies, output = (open(end, mode) for end, mode in _pipe())  # noqa: SIM115
        self._lines = queue.SimpleQueue()
        self._errors = []

        def serve():
            with commands, output, open(commands.fileno(), "rb", closefd=False) as buffered:
                try:
                    dialect(output, settings).serve(buffered)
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
        self._lines.put(None)  # for whoever asks again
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
def dxp_listener(damcore, *options, **how):
    """`damcore dxp` on a free port: yields the process and the port."""
    with subprocess.Popen(
        [damcore, "dxp", "--port", "0", "--hash", "1", *options],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        **how,
    ) as process:
        try:
            greeting = next(line for line in process.stderr if "games are added" not in line)
            yield process, int(re.fullmatch(r"listening on 127\.0\.0\.1:(\d+)\n", greeting)[1])
        finally:
            process.kill()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def watch_answers(monkeypatch):
    """A queue that tells, as each search ends, whether its answer is being held back."""
    is_held, release = queue.SimpleQueue(), _RunningGo._release

    def watched(thought, line):
        is_held.put(not thought._may_answer.is_set())
        release(thought, line)

    monkeypatch.setattr(_RunningGo, "_release", watched)
    return is_held


class Scripted:
    """The command of `scripted_engine.py`, and what that has heard."""

    def __init__(self, folder, **script):
        self._file = folder / "heard"
        program = Path(__file__).with_name("scripted_engine.py")
        self.command = [sys.executable, "-S", str(program), json.dumps(script), str(self._file)]
        self.description = f"hub:{shlex.join(self.command)}"

    def heard(self):
        return [line for line in self._lines() if line != "ping" and not line.startswith("pid ")]

    def pids(self):
        return [int(line[4:]) for line in self._lines() if line.startswith("pid ")]

    def _lines(self):
        return self._file.read_text().splitlines() if self._file.exists() else []


def wait_for(condition):
    """For what sends no signal, such as a file that appears. Only a failing test waits long."""
    deadline = time.monotonic() + 5 * PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
