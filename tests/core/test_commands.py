import json
import os
import re
import signal
import subprocess
import sys

import pytest

from damcore import Board
from tests.cases import WOLDOUBY


@pytest.fixture
def records(run, run_here):
    def records(*arguments, **options):
        finished = (run if options else run_here)("damcore", *arguments, "--json", **options)
        assert (finished.returncode, finished.stderr) == (0, "")
        return [json.loads(line) for line in finished.stdout.splitlines()]

    return records


def test_moves(records):
    [record] = records("moves", "--moves", "32-28 19-23")
    assert record["moves"] == [{"move": "28x19", "from": 28, "to": 19, "captured": [23]}]
    assert record["outcome"] is None


def test_perft(records):
    [record] = records("perft", 5, "--variant", "american", "--divide")
    assert record["nodes"] == sum(record["divide"].values()) == 7361


def test_analyse_as_json(records):
    [record] = records("analyze", WOLDOUBY, "--depth", 6, "--multipv", 2)
    assert (record["fen"], record["depth"], len(record["lines"])) == (WOLDOUBY, 6, 2)
    assert record["best_move"] == record["pv"][0] == record["lines"][0]["pv"][0]
    assert record["plies_to_win"] is record["outcome"] is None


def test_analyse_shows_the_board_each_depth_and_the_verdict(run_here):
    text = run_here("damcore", "analyse", "W:WK42:B22").stdout
    assert text.startswith(str(Board("W:WK42:B22")))
    assert "M nodes/s" in text
    assert "White wins by force in 7 plies" in text


def test_a_finished_position_reports_its_outcome(run_here, records):
    [record] = records("analyse", "B:W50:B")
    assert (record["best_move"], record["outcome"]) == (
        None,
        {"result": "2-0", "reason": "no_moves"},
    )
    assert "Draw (1-1): one king each" in run_here("damcore", "analyse", "W:WK47:BK5").stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_bad_line_in_a_file_does_not_stop_the_rest(run_here, tmp_path, encoding):
    lines = ["W:W31–50:B1–20", "", "# één", "W:W55:B4", "W" * 100_000, WOLDOUBY]
    (tmp_path / "fens").write_bytes("\r\n".join(lines).encode(encoding))
    options = ("--depth", 2, "--jobs", 1, "--hash", 1, "--json")
    finished = run_here("damcore", "analyse", "--file", tmp_path / "fens", *options)
    fens = [json.loads(line)["fen"] for line in finished.stdout.splitlines()]
    bad_square, too_long = re.findall("error: .*", finished.stderr)
    assert (finished.returncode, fens) == (1, [Board().fen(), WOLDOUBY])
    assert "line 4: bad FEN 'W:W55:B4': no square 55" in bad_square
    assert "line 5: the line is longer" in too_long


def test_a_dash_is_standard_input(records):
    assert records("moves", "-", stdin=WOLDOUBY + "\n")[0]["fen"] == WOLDOUBY
    assert len(records("analyse", "--file", "-", "--depth", 1, stdin="startpos\n" * 2)) == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("analyse W:W4:B30", "would be a king"),
        ("analyse --moves 32-26", "not on one diagonal"),
        ("analyse --time nan", "--time"),
        ("analyse --threads 0", "--threads"),
        ("analyse --hash 99999999", "memory"),
        ("analyse --file missing.txt", "missing.txt"),
        ("analyse --weights missing.weights", "missing.weights"),
        ("perft 1000", "DEPTH"),
        ("dance", "No such command"),
    ],
)
def test_bad_input_gets_one_line(run_here, arguments, cause):
    finished = run_here("damcore", *arguments.split())
    [line] = finished.stderr.splitlines()
    assert (finished.returncode, finished.stdout) == (2, "")
    assert cause in line


def test_the_signature_is_the_same_on_every_build(records):
    [fastest] = records("bench", "--depth", 9)
    [portable] = records("bench", "--depth", 9, env=os.environ | {"DAMCORE_BUILD": "portable"})
    assert portable["build"] == "portable"
    assert fastest["nodes"] == portable["nodes"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX signal")
def test_ctrl_c_prints_the_best_line_so_far(program):
    with subprocess.Popen(
        [program("damcore"), "analyse", "--time", "600", "--threads", "2", "--hash", "1"],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        next(line for line in process.stdout if line.startswith("    6 "))
        process.send_signal(signal.SIGINT)
        rest = process.stdout.read()
    assert process.returncode == 130
    assert "Best move:" in rest
    assert "Traceback" not in rest


def test_the_signature(records):
    """A change that should not affect play leaves this alone; one that does needs a match."""
    assert records("bench")[0]["nodes"] == 3_054_628
