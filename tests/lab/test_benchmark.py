import csv
import json
import re
import shlex
import sys
from pathlib import Path

import pytest

from damcore import Board
from damcore.lab import benchmark
from damcore.lab.benchmark._runs import median_run, run_of, summary_of
from damcore.lab.positions import read_position
from damcore.protocols._hub_session import Progress
from tests.commands.running import ended_by, posix_only, read_until, running

FAULTY = Path(__file__).with_name("faulty_engine.py")
SCRIPTED = Path(__file__).parents[1] / "protocols" / "scripted_engine.py"
PUZZLE = read_position("startpos; bm 32-28")


def searched(*reports):
    """A run in which each depth had this move, nodes and seconds."""
    told = [
        Progress(seconds, Board().parse_move(move), depth, nodes, 0.0)
        for depth, (move, nodes, seconds) in enumerate(reports, start=1)
    ]
    return run_of("damcore", 1, PUZZLE, [*told, told[-1]])


@pytest.fixture
def positions(tmp_path):
    path = tmp_path / "positions.txt"
    path.write_text('W:W31-50:B1-20 # =start\nW:W55:B1\nW:WK10:BK5; bm 10-46; id "$x^$"\nB:W50:B\n')
    return path


def test_a_position_is_solved_once_the_move_stays_right():
    run = searched(("32-28", 10, 1.0), ("31-26", 30, 2.0), ("32-28", 60, 3.0), ("32-28", 90, 4.0))
    assert (run.solved, run.solved_nodes, run.solved_seconds) == (True, 60, 3.0)
    assert [at.branching for at in run.depths] == [None, 3, 2, 1.5]
    assert searched(("32-28", 10, 1.0), ("31-26", 30, 2.0)).solved is False


def test_repeats_give_the_median_and_the_spread():
    repeats = [searched((move, 9, s)) for move, s in [("32-28", 5.0), ("31-26", 1), ("32-28", 2)]]
    run = median_run(repeats)
    assert (run.seconds, run.spread, run.depths[0].spread) == (2, (1, 5), (1, 5))
    assert run.solved_seconds == 5  # the repeat that failed counts as the slowest


def test_the_speed_up_is_to_the_greatest_common_depth():
    alone = [searched(("32-28", 1, 1.0), ("32-28", 2, 8.0)), searched(("32-28", 1, 2.0))]
    helped = [searched(("32-28", 1, 1.0), ("32-28", 2, 1.0)), searched(*[("32-28", 1, 1.0)] * 2)]
    assert summary_of(helped, alone).speed_up == pytest.approx(4)


def test_the_shipped_shots_are_level_and_have_a_key():
    shots = benchmark.shots()
    assert len({shot.board.fen() for shot in shots}) == len(shots) >= 60
    assert all(len(shot.best_moves) == 1 and not shot.board.must_capture for shot in shots)


def test_own_positions_with_bad_lines_and_every_output(run_here, program, positions, tmp_path):
    table, plot = tmp_path / "out.csv", tmp_path / "out.svg"
    table.write_text("my own figures")
    finished = run_here(
        *("damcore", "bench", "--positions", positions, "--depth", 4, "--threads", "1,2"),
        *("--repeat", 2, "--against", shlex.join([program("damcore"), "hub"])),
        *("--csv", table, "--plot", plot, "--json"),
    )
    assert finished.returncode == 1
    assert "line 2: bad FEN" in finished.stderr
    assert "line 4: the game is over" in finished.stderr
    runs = json.loads(finished.stdout)["runs"]
    assert [each["threads"] for each in runs] == [1, 1, 2, 2] * 2
    assert [each["solved"] for each in runs] == [None, True] * 4
    assert [at["depth"] for at in runs[0]["depths"]] == [1, 2, 3, 4]
    assert runs[4]["depths"][-1]["move"] == runs[0]["depths"][-1]["move"]
    rows = list(csv.DictReader(table.read_text().splitlines()))
    assert len(rows) == sum(len(each["depths"]) for each in runs)
    assert rows[0]["name"] == "'=start"
    assert (tmp_path / "out.csv.bak").read_text() == "my own figures"
    assert "<svg" in plot.read_text()


@pytest.mark.parametrize("fault", ["crash", "hang", "illegal", "mute"])
def test_an_engine_that_fails_is_named_and_our_results_are_kept(run_here, fault):
    other = shlex.join([sys.executable, str(FAULTY), fault])
    finished = run_here("damcore", "bench", "--depth", 2, "--against", other, "--timeout", 1)
    assert finished.returncode == 1
    assert fault in finished.stderr
    assert finished.stdout.count("branching") == len(benchmark.standard_positions())


def scripted(tmp_path, **script):
    return shlex.join(
        [sys.executable, "-S", str(SCRIPTED), json.dumps(script), str(tmp_path / "heard")]
    )


def test_an_engine_that_reports_nothing_is_timed_by_our_clock(run_here, tmp_path):
    """As Scan 2.0, in Hub 1, at a small depth."""
    (tmp_path / "one").write_text("startpos; bm 32-28\n")
    other = scripted(tmp_path, hub=["name Quiet 2.0", "wait"], analyse=["move 32-28"])
    options = ["--positions", tmp_path / "one", "--against", other, "--csv", tmp_path / "out.csv"]
    printed = run_here("damcore", "bench", "--depth", 8, *options).stdout
    assert re.search(r"\n +8 +- +\d\.\d{4} +- +32-28\nit played 32-28 after \d\.\d{4} s", printed)
    assert "by our clock, and reported no depth, nodes or score\nsolved after 0." in printed
    assert "; nodes not reported; solved 1 of 1" in printed
    assert "0.0 M" not in printed
    row = list(csv.DictReader((tmp_path / "out.csv").read_text().splitlines()))[-1]
    assert (row["depth"], row["nodes"], row["score"], row["move"]) == ("8", "", "", "32-28")
    assert float(row["seconds"]) > 0


@pytest.mark.parametrize(
    ("infos", "depths", "nodes", "unreported"),
    [
        ([], [], None, ("depth", "nodes", "score")),
        (["depth=3 score=0.1 pv=32-28", "depth=4"], [(3, None, 0.1, "32-28")], None, ("nodes",)),
        (["depth=3 nodes=50", "nodes=70"], [(3, 50, None, None)], 70, ("score",)),
        (["nodes=70 score=0 pv=31-26"], [], 70, ("depth",)),
    ],
)
def test_only_what_an_engine_reported_is_shown(tmp_path, infos, depths, nodes, unreported):
    other = scripted(tmp_path, go=[*(f"info {info}" for info in infos), "done move=32-28"])
    measured = benchmark.Benchmark([PUZZLE], depth=5, time=60, against=[other], repeat=2, hash_mb=1)
    ((ours, theirs),) = measured.run()
    assert [(at.depth, at.nodes, at.score, at.move) for at in theirs.depths] == depths
    assert (theirs.nodes, theirs.unreported, ours.unreported) == (nodes, unreported, ())
    assert (theirs.solved, theirs.solved_nodes) == (True, None)
    summary = measured.summaries[1]
    assert (summary.nodes, summary.nodes_per_second is None) == (nodes, nodes is None)
    assert (summary.median_solved_nodes, summary.median_solved_seconds > 0) == (None, True)
    benchmark.write_csv([theirs], tmp_path / "out.csv")
    assert len((tmp_path / "out.csv").read_text().splitlines()) == 2


def test_the_speed_counts_only_the_time_up_to_the_last_report_of_nodes():
    move = Board().parse_move("32-28")
    run = run_of("other", 1, PUZZLE, [Progress(0.5, move, 9, 1000, 0.0), Progress(2.0, move)])
    assert (run.seconds, summary_of([run], None).nodes_per_second) == (2, 2000)


@posix_only
def test_ctrl_c_keeps_what_is_measured(program, tmp_path):
    (tmp_path / "two").write_text("W:WK10:BK5\nstartpos\n")
    options = ["--positions", tmp_path / "two", "--time", 600, "--csv", tmp_path / "out.csv"]
    with running(program("damcore"), "bench", *options) as process:
        read_until(process, "branching")
        status, rest = ended_by(process, "SIGINT")
    assert (status, "searched" in rest) == (130, True)
    assert "W:WK10:BK5" in (tmp_path / "out.csv").read_text()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--threads 1,x", "--threads"),
        ("--threads ,", "--threads"),
        ("--repeat 9999", "repeat"),
        ("--plot out.doc", ".png"),
        ("--csv missing/out.csv", "missing"),
        ("--against no-such-engine", "no-such-engine"),
        ("--variant american", "--positions"),
        ("--positions positions.txt --csv positions.txt", "input file"),
    ],
)
def test_bad_options_are_refused_before_any_search(
    run_here, positions, monkeypatch, options, cause
):
    monkeypatch.chdir(positions.parent)
    finished = run_here("damcore", "bench", *options.split())
    assert (finished.returncode, finished.stdout, finished.stderr.count("\n")) == (2, "", 1)
    assert cause in finished.stderr


def test_the_dutch_table_has_dutch_numbers(run_here):
    printed = run_here("damcore", "bench", "--depth", 6, "--lang", "nl").stdout
    assert re.search(r"(?m)^ +6 +\d+\.\d{3} +\d+,\d{4} +[+-]\d+,\d\d +\d+,\d\d ", printed)
