"""Running the programs without paying for their imports each time.

This file is also a server that has imported them, and forks a process for each command.
"""

import gc
import importlib.metadata
import json
import os
import pkgutil
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

TIMEOUT = 300
MAX_MESSAGE = 1 << 17
READ_AT_START = ("PYTHON", "LANG", "LC_", "DAMCORE_BUILD")


def start_up_settings():
    return {name: value for name, value in os.environ.items() if name.startswith(READ_AT_START)}


class Forker:
    def __init__(self):
        self._settings = start_up_settings()
        self._channel, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        # Pipes, as each command will have: Python looks only once at what its streams are.
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [sys.executable, "-P", __file__, str(theirs.fileno())]
        with theirs:
            self._server = subprocess.Popen(command, pass_fds=[theirs.fileno()], **pipes)

    def suits(self, command):
        return start_up_settings() == self._settings and len(json.dumps(command)) < 10_000

    def run(self, command, stdin, cwd):
        """As `subprocess.run`, with text in UTF-8."""
        (their_in, our_in), (our_out, their_out), (our_err, their_err) = (os.pipe() for _ in "ioe")
        request = json.dumps([command, os.path.abspath(cwd), dict(os.environ)]).encode()
        socket.send_fds(self._channel, [request], [their_in, their_out, their_err])
        for end in (their_in, their_out, their_err):
            os.close(end)
        with ThreadPoolExecutor() as threads:
            outputs = threads.map(_read, (our_out, our_err))
            with suppress(BrokenPipeError), open(our_in, "w", encoding="utf-8") as pipe:
                pipe.write(stdin)
            return subprocess.CompletedProcess(command, int(self._channel.recv(16)), *outputs)

    def close(self):
        self._channel.close()
        assert self._server.communicate() == (b"", b"")


def _read(end):
    with open(end, encoding="utf-8") as pipe:
        return pipe.read()


def _serve(channel):
    """Returns in each forked process, with the program that it is to run."""
    scripts = importlib.metadata.distribution("damcore").entry_points
    programs = {script.name: script.load() for script in scripts}
    for module in pkgutil.walk_packages(sys.modules["damcore_cli"].__path__, "damcore_cli."):
        importlib.import_module(module.name)
    for name in ("damcore.coach", "damcore.pdn", "damcore.solver", "charset_normalizer", "numpy"):
        importlib.import_module(name)
    gc.freeze()
    while (message := socket.recv_fds(channel, MAX_MESSAGE, 3))[0]:
        request, streams = message[:2]
        if not (child := os.fork()):
            channel.close()
            for number, stream in enumerate(streams):
                os.dup2(stream, number)
                os.close(stream)
            sys.argv, folder, environment = json.loads(request)
            os.chdir(folder)
            os.environ.clear()
            os.environ.update(environment)
            signal.alarm(TIMEOUT)
            return programs[os.path.basename(sys.argv[0])]
        for stream in streams:
            os.close(stream)
        channel.send(b"%d" % os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
    sys.exit()


if __name__ == "__main__":
    _serve(socket.socket(fileno=int(sys.argv[1])))()
