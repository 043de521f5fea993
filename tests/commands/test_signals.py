"""A request to end acts as Ctrl-C."""

import _thread
import os
import signal
import sys
import threading

import pytest

from damcore import protocols
from damcore.play import Settings
from damcore_cli.draughts._engine_settings import serve
from damcore_support.interrupts import ending_as_ctrl_c, uninterrupted
from tests.commands.running import ended_by, posix_only, read_until, running, wait_until


@posix_only
@pytest.mark.parametrize(
    ("command", "typed", "awaited", "status", "said"),
    [
        ("damcore analyse --time 600", "", "    6 ", 130, "Best move:"),
        ("damcore hub", "hub\nlevel infinite\ngo analyze\n", "depth=", 130, ""),
        ("damcore uci", "go infinite\n", "info depth", 130, ""),
        ("damcore dxp --listen 127.0.0.1:0", "", "listening", 130, ""),
        ("damcore play --no-browser --port 0", "", "Play at", 0, ""),
        ("klaverjas play --level random --new", "", "Your", 130, ""),
    ],
)
def test_sigterm(program, command, typed, awaited, status, said):
    name, *arguments = command.split()
    with running(program(name), *arguments) as process:
        print(typed, end="", file=process.stdin, flush=True)
        read_until(process, awaited)
        ending, rest = ended_by(process, "SIGTERM")
    assert ending == status
    assert said in rest


@posix_only
@pytest.mark.parametrize("protocol", ["hub", "uci"])
def test_a_signal_that_does_not_break_off_the_read_is_noticed(protocol, monkeypatch):
    """`interrupt_main` leaves what a signal just before the read leaves: a flag, and no more."""

    def interrupted_later(commands, output, settings):
        threading.Timer(0.1, _thread.interrupt_main).start()
        getattr(protocols, f"serve_{protocol}")(commands, output, settings)

    reading, writing = os.pipe()
    with open(reading) as stdin, open(writing, "w") as gui, open(os.devnull, "w") as stdout:
        monkeypatch.setattr(sys, "stdin", stdin)
        monkeypatch.setattr(sys, "stdout", stdout)
        giving_up = threading.Timer(20, gui.close)
        giving_up.start()
        with pytest.raises(KeyboardInterrupt):
            serve(interrupted_later, Settings(hash=1))
        giving_up.cancel()
        assert not gui.closed


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_no_partial_file_is_left(program, tmp_path, name):
    games, output = tmp_path / "games.pdn", tmp_path / "out.pdn"
    games.write_text('[White "A"]\n1. 32-28 19-23 *\n' * 200_000)
    output.write_text("older")
    with running(program("damcore"), "pdn", games, "-o", output) as process:
        wait_until(process, lambda: list(tmp_path.glob(".*.partial")))
        assert ended_by(process, name)[0] == 130
    assert set(tmp_path.iterdir()) == {games, output}
    assert output.read_text() == "older"


def test_a_request_that_comes_twice_counts_once():
    with ending_as_ctrl_c():
        with pytest.raises(KeyboardInterrupt):
            signal.raise_signal(signal.SIGTERM)
        assert not is_interrupted_by(signal.SIGTERM)
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL


@posix_only
def test_nohup_is_obeyed():
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    with ending_as_ctrl_c():
        is_interrupted = is_interrupted_by(signal.SIGHUP)
    signal.signal(signal.SIGHUP, before)
    assert not is_interrupted


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_request_to_end_waits_for_an_uninterrupted_step_and_raises_once(name):
    number, steps = getattr(signal, name), []
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)

    def work():
        with uninterrupted() as came:
            steps.extend([bool(came), is_interrupted_by(number), is_interrupted_by(number)])
            steps.append(bool(came))
        steps.append("went on")

    with ending_as_ctrl_c(), pytest.raises(KeyboardInterrupt):
        work()
    signal.signal(signal.SIGHUP, before)
    assert steps == [False, False, False, True]


def is_interrupted_by(number):
    try:
        signal.raise_signal(number)
    except KeyboardInterrupt:
        return True
    return False
