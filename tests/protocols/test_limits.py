"""What the system refuses, lines without an end, and other programs' control characters."""

import _thread
import io
import subprocess
import sys

import pytest

from damcore import Board, Engine, IllegalMoveError
from damcore.protocols import HubEngine, _lines, serve_hub, serve_uci
from damcore.protocols.dxp._messages import read_message
from tests.protocols.clients import PATIENCE, QUICK, Scripted


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on the address space")
@pytest.mark.parametrize(
    ("command", "settings", "search", "answer"),
    [
        ("hub", "set-param name={} value={}\n", "level depth=2\ngo think\n", "done move="),
        ("uci", "setoption name {} value {}\n", "go depth 2\n", "bestmove 3"),
    ],
)
def test_threads_and_memory_that_cannot_be_had_cost_no_move(
    program, command, settings, search, answer
):
    import resource

    def restrict():
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30,) * 2)
        resource.setrlimit(resource.RLIMIT_STACK, (8 << 20,) * 2)

    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    arguments = [program("damcore"), command, "--hash", "1", "--table-pieces", "0"]
    with subprocess.Popen(arguments, text=True, bufsize=1, preexec_fn=restrict, **pipes) as engine:
        errors = []
        for setting in ("hash", 1024), ("threads", 256), ("book", "false"):
            engine.stdin.write(settings.format(*setting) + search)
            while not (line := engine.stdout.readline()).startswith(answer[:4]):
                assert line
                errors += [line] * ("error" in line)
            assert line.startswith(answer)
        assert (engine.communicate(timeout=PATIENCE)[1], engine.returncode) == ("", 0)
    assert len(errors) == 2
    assert "hash" in errors[0]
    assert "of 256 search threads" in errors[1]


@pytest.mark.parametrize("serve", [serve_hub, serve_uci])
def test_a_line_without_an_end_is_refused_and_ends_the_session(serve, monkeypatch):
    monkeypatch.setattr(_lines, "ENDLESS_LINE", 4 * _lines.MAX_LINE)
    replies = io.BytesIO()
    with pytest.raises(ValueError, match="a line has not ended"):
        serve(io.BytesIO(bytes(8 * _lines.MAX_LINE)), replies, QUICK)
    assert replies.getvalue().count(b"the line is longer than") == 1


def test_another_engine_cannot_pass_on_control_characters(tmp_path):
    hello = ['id name="A\x1b[2J\x9b"', "param name=b\x07 value=1", "wait"]
    with HubEngine(Scripted(tmp_path, hub=hello, go=["done move=\x1b[0m"]).command) as other:
        assert (other.identity, list(other.parameters)) == ("A?[2J?", ["b?"])
        with pytest.raises(IllegalMoveError) as refusal:
            other.analyse(Board(), depth=1)
    assert str(refusal.value).isprintable()
    assert read_message("Chello\x1b[2J").words == "hello?[2J"
    assert read_message("AB\x9bx\n0").name == "B?x?"


def test_a_search_waits_for_the_threads_of_the_last_one_to_end(monkeypatch):
    start, refusals = _thread.start_new_thread, [RuntimeError(), RuntimeError()]

    def start_at_last(*arguments):
        if refusals:
            raise refusals.pop()
        return start(*arguments)

    monkeypatch.setattr(_thread, "start_new_thread", start_at_last)
    assert Engine(hash_mb=1).analyse(Board(), depth=2).depth == 2
    assert not refusals
