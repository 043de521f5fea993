"""No command gives a traceback for a standard stream that is closed, or that nobody reads."""

import os
import subprocess
import sys
from importlib import import_module
from pkgutil import iter_modules

import pytest

HAND = ("--hand", "JH 9H AH 7H AS TS 8C 7D", "--declarer", "S", "--leader", "S", "--seat", "S")
QUICK = ("--time", "0.01")
# A short run of each, from standard input if it can read that.
COMMANDS = {
    "damcore analyse": ("--file", "-", "--depth", "1"),
    "damcore bench": ("--depth", "1"),
    "damcore hub": (),
    "damcore match": ("depth=1", "depth=1", "--games", "2", "--jobs", "1"),
    "damcore moves": (),
    "damcore pdn": ("-", "-o", "-"),
    "damcore perft": ("1",),
    "damcore puzzles": ("-", "--json"),
    "damcore review": ("-", "--depth", "1", "-o", "-"),
    "damcore tables": ("--help",),
    "damcore uci": (),
    "klaberjass advise": (
        "--hand",
        "JH 9H 7H AS TS 8C 7D QD KD",
        "--turned",
        "AH",
        "--leader",
        "S",
        *QUICK,
    ),
    "klaberjass match": ("random", "random", "--pairs", "2"),
    "klaberjass play": ("--level", "random"),
    "klaverjas advise": (*HAND, *QUICK),
    "klaverjas bench": ("--deals", "1"),
    "klaverjas match": ("random", "random", "--pairs", "2"),
    "klaverjas play": ("--level", "random"),
    "klaverjas review": ("-",),
    "klaverjas solve": ("-",),
}
RUN_FOR_LONG = {"damcore dxp", "damcore play", "damcore train"}
PACKAGES = {"damcore": "draughts", "klaberjass": "klaberjass", "klaverjas": "klaverjas"}
ALL = {
    f"{name} {module.name}"
    for name, package in PACKAGES.items()
    for module in iter_modules(import_module(f"damcore_cli.{package}").__path__)
    if not module.name.startswith("_")
}
needs_a_shell = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")


@pytest.fixture
def redirected(program):
    def run(redirection, name, *arguments, stdin=""):
        shell = ["sh", "-c", f'exec "$@" {redirection}', "sh", program(name)]
        return subprocess.run(
            [*shell, *arguments], input=stdin, capture_output=True, text=True, timeout=300
        )

    return run


@needs_a_shell
@pytest.mark.parametrize("command", sorted(ALL - RUN_FOR_LONG))
def test_closed_input_and_output(redirected, command):
    finished = redirected("<&- >&-", *command.split(), *COMMANDS.get(command, ()))
    assert "Traceback" not in finished.stderr
    is_refused = finished.returncode == 2 and "standard input" in finished.stderr
    assert finished.returncode == 0 or is_refused or command not in COMMANDS, finished.stderr


@needs_a_shell
def test_files_are_written_without_output_and_errors(redirected, tmp_path):
    games, output = '1. 32-28 *\n[White "B"] 1. 32-23 *', tmp_path / "out.pdn"
    finished = redirected(">&- 2>&-", "damcore", "pdn", "-", "-o", output, stdin=games)
    assert finished.returncode == 1
    assert "1. 32-28" in output.read_text()


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_disk_is_one_line(redirected):
    finished = redirected(">/dev/full", "damcore", "moves")
    assert (finished.returncode, finished.stderr.count("\n")) == (2, 1)
    assert "No space left" in finished.stderr


@pytest.mark.parametrize(
    ("stream", "arguments", "status"),
    [
        ("stdout", ["moves"], 141),
        ("stdout", ["pdn", "-", "-o", "-"], 141),
        ("stderr", ["moves", "no position"], 2),
    ],
)
def test_a_pipe_that_nobody_reads(program, stream, arguments, status):
    reading, writing = os.pipe()
    os.close(reading)
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, stream: writing}
    finished = subprocess.run([program("damcore"), *arguments], input=b"1. 32-28 *", **streams)
    os.close(writing)
    assert finished.returncode == status
    assert b"Error" not in (finished.stderr or finished.stdout or b"")
