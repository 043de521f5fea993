"""A command that runs until a test ends it."""

import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


@contextmanager
def running(*command, **options):
    """With its errors among its output. It hears signals even if the tests run under `nohup`."""

    def hear_signals():
        for number in (signal.SIGINT, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)

    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    options = streams | {"encoding": "utf-8", "preexec_fn": hear_signals} | options
    with subprocess.Popen(list(map(str, command)), **options) as process:
        try:
            yield process
        finally:
            process.kill()


def read_until(process, text):
    assert any(text in line for line in process.stdout)


def wait_until(process, condition):
    while not condition():
        assert process.poll() is None, process.stdout.read()
        time.sleep(0.005)


def ended_by(process, name):
    """The exit status, and the rest of the output. Its input stays open."""
    process.send_signal(getattr(signal, name))
    rest = process.stdout.read()
    assert "Traceback" not in rest, rest
    return process.wait(), rest
