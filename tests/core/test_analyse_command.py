"""`damcore analyse`: its words, a position from a game, and many positions."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from damcore import BLACK, WHITE, Board, Chances, Engine, Line, tables
from damcore._weights import SHIPPED
from damcore.engine.assessment import assess
from tests.cases import WOLDOUBY
from tests.cluster import dask_cluster  # noqa: F401
from tests.commands.running import posix_only, running

GAMES = """
[White "Ada"] [Black "Bo"] 1. 32-28 19-23 2. 28x19 14x23 *
[White "Cy"] [Black "Di"] 1. 33-28 18-22 2. 39-33 12-18 3. 44-39 *
[GameType "21"] 1. 11-15 23-19 2. 8-11 *
[FEN "W:WK46,K47:BK4"] 1. 46-41 4-9 2. 41-46 9-3 3. 46-37 3-8 4. 37-46 8-2 5. 46-32 2-7 *
[FEN "B:W32,33:B18,19,20"] 40... 20-25 41. 32-27 *
[FEN "W:W18,23,39:B30,38"] 1. 18-12 38-42 2. 31-26 *
"""


@pytest.fixture
def analyse(run_here):
    return lambda *arguments: run_here("damcore", "analyse", *arguments, "--hash", 1)


@pytest.fixture
def in_game(analyse, tmp_path):
    (tmp_path / "games.pdn").write_text(GAMES)
    return lambda options: analyse(tmp_path / "games.pdn", "--depth", 8, *options.split())


@pytest.mark.parametrize(
    ("score", "chances", "theory", "kind", "side", "has_number"),
    [
        (0.05, (0.2, 0.7, 0.1), None, "level", None, True),
        (0.19, (0.07, 0.93, 0.0), None, "drawish", None, True),
        (0.01, (0.02, 0.97, 0.01), None, "drawish", None, True),
        (-0.4, (0.0, 0.6, 0.4), None, "better", BLACK, True),
        (2.0, (0.97, 0.03, 0.0), None, "winning", WHITE, True),
        (36.06, (0.999, 0.001, 0.0), None, "winning", WHITE, False),
        (-36.06, (0.0, 0.001, 0.999), "loss", "table_win", BLACK, False),
        (0.0, (0.01, 0.98, 0.01), "win", "won_in_theory", WHITE, False),
    ],
)
def test_the_words_follow_the_chances(score, chances, theory, kind, side, has_number):
    found = assess(Board(), Line(score, None, [], Chances(*chances), theory=theory))
    assert (found.kind, found.side, found.men) == (kind, side, score if has_number else None)


@pytest.mark.parametrize(("options", "verdict"), [((), "draw"), (("--no-tables",), "probably a")])
def test_three_kings_against_one_are_not_better(analyse, options, verdict):
    assert f"Verdict:   {verdict}" in analyse("W:WK47,K48,K49:BK5", "--depth", 8, *options).stdout


def test_a_win_that_the_tables_know_is_no_estimate_in_men(analyse, tmp_path, monkeypatch):
    monkeypatch.setenv("DAMCORE_TABLES", str(tmp_path))
    # As W:W47,48,49,K50:B2 with five-piece tables, which have no distances but take long to build.
    monkeypatch.setattr("damcore.tables._material.MAX_PIECES_WITH_DISTANCES", 2)
    monkeypatch.setattr("damcore.tables._store.SHIPPED_PIECES", 0)
    tables.Build(material="KMvM").run(threads=1)
    arguments = ("W:W47,K50:B2", "--depth", 2)
    text = analyse(*arguments).stdout
    assert "Verdict:   White wins, by the endgame tables" in text
    assert not re.search(r" men|estimate|\+\d\d", text)
    assert json.loads(analyse(*arguments, "--json").stdout)["theory"] == "win"


@pytest.mark.parametrize("columns", [40, 64])
def test_the_line_has_move_numbers_and_is_wrapped(analyse, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    arguments = ("--moves", "32-28 19-23 28x19", "--depth", 12)
    verdict = analyse(*arguments).stdout.partition("Best move")[2]
    line = verdict.partition("Line:")[2]
    assert max(map(len, verdict.splitlines())) <= columns
    assert re.match(r" +2\.\.\. 1[34]x2[34] 3\. ", line)
    assert not re.search(r"\.$", line, re.MULTILINE)
    pv = json.loads(analyse(*arguments, "--json").stdout)["pv"]
    assert [word for word in line.split() if not word.endswith(".")] == pv


@pytest.mark.parametrize(
    ("options", "start", "variant", "moves", "played"),
    [
        ("--game 1", None, "international", "32-28 19-23 28x19 14x23", None),
        ("--game 1 --move 3", None, "international", "32-28 19-23 28x19 14x23", None),
        ("--game 2 --move 2", None, "international", "33-28 18-22", "39-33"),
        ("--game 2 --move 2...", None, "international", "33-28 18-22 39-33", "12-18"),
        ("--game 3 --move 2", None, "american", "11-15 23-19", "8-11"),
        ("--game 5 --move 41", "B:W32,33:B18,19,20", "international", "20-25", "32-27"),
    ],
)
def test_a_position_from_a_game(in_game, options, start, variant, moves, played):
    board = Board(start, variant)
    board.push_line(moves)
    finished = in_game(f"{options} --json")
    record = json.loads(finished.stdout)
    assert (finished.stderr, record["fen"]) == ("", board.fen())
    assert record.get("played", {}).get("move") == played


def test_a_game_has_its_history_and_its_own_draw_rules(in_game):
    assert json.loads(in_game("--game 4 --json").stdout)["outcome"]["reason"] == "five_moves"
    assert json.loads(in_game("--game 4 --json --draw-rules club").stdout)["outcome"] is None


def test_the_played_move_is_compared(in_game):
    record = json.loads(in_game("--game 2 --move 2... --json").stdout)
    assert record["best_move"] == "22-27"
    assert record["played"]["loss"] == pytest.approx(record["score"] - record["played"]["score"])
    assert record["played"]["loss"] > 1
    assert re.search(
        r"Played: +2\.\.\. 12-18, [\d.]+ men worse", in_game("--game 2 --move 2...").stdout
    )
    assert "2. 28x19, the best move" in in_game("--game 1 --move 2").stdout
    assert "Line:      41. " in in_game("--game 5 --move 41").stdout


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ("--game 9", 2, "no game 9.* 6"),
        ("--game 5 --move 3", 2, r"game 5: there is no move 3.* 40\.\.\. to 41\.\.\."),
        ("--game 1 --move two", 2, "not a move number"),
        ("--game 6", 2, "game 6.*31-26"),
        ("--game 6 --move 1", 0, "warning: .*31-26"),
        ("", 0, "more games"),
    ],
)
def test_what_is_not_there_is_named_with_what_is(in_game, options, status, message):
    finished = in_game(options)
    [line] = finished.stderr.splitlines()
    assert (finished.returncode, bool(finished.stdout)) == (status, not status)
    assert re.search(message, line)


def test_a_move_number_needs_a_game(analyse):
    assert "need a PDN file" in analyse(WOLDOUBY, "--move", 3).stderr


@pytest.fixture
def records(analyse, tmp_path):
    lines = ["startpos # slowest", "W:WK42:B22", "W:W55:B1", WOLDOUBY, "B:W50:B", "startpos"]
    (tmp_path / "fens").write_text("\n".join(lines))

    def records(*options):
        finished = analyse("--file", tmp_path / "fens", "--json", *options)
        assert (finished.returncode, "line 3" in finished.stderr) == (1, True)
        return [json.loads(line) | {"seconds": 0} for line in finished.stdout.splitlines()]

    return records


def test_jobs_give_the_same_results_in_the_same_order(records):
    alone = records("--nodes", 30_000, "--jobs", 1)
    assert alone[0] == alone[-1] | {"name": "slowest"}
    assert alone[0]["nodes"] == Engine(hash_mb=1).analyse(Board(), nodes=30_000).nodes
    assert records("--nodes", 30_000, "--jobs", 2) == alone


def test_so_does_a_cluster_without_our_files(records, dask_cluster, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.chdir(tmp_path)
    shutil.copy(SHIPPED / "international.weights", "own.weights")
    options = ("--depth", 6, "--weights", "own.weights")
    assert records(*options, "--scheduler", dask_cluster.address) == records(*options, "--jobs", 1)


def test_a_time_limit_gets_all_cores_and_a_depth_limit_one(analyse, monkeypatch):
    monkeypatch.setattr("damcore.engine.resources.usable_cores", lambda: 3)
    for limits, threads in [(("--time", 0.01), 3), (("--time", 9, "--depth", 2), 1)]:
        assert json.loads(analyse(*limits, "--json").stdout)["threads"] == threads


def test_the_best_analysis_is_kept_only_when_asked(analyse, tmp_path):
    def record(*options):
        finished = analyse(WOLDOUBY, "--games", tmp_path / "games", "--json", *options)
        return json.loads(finished.stdout)

    record("--depth", 9)
    assert not (tmp_path / "games").exists()
    deep = record("--depth", 7, "--multipv", 2, "--keep")
    again = record("--depth", 2, "--keep")
    assert again.pop("kept")["engine"]
    assert again == deep | {"lines": deep["lines"][:1]}
    assert record("--depth", 2)["depth"] == 2
    assert "kept" not in record("--depth", 8, "--keep")
    text = analyse(WOLDOUBY, "--games", tmp_path / "games", "--depth", 1, "--keep").stdout
    assert re.search(r"Kept: +depth 8, [\d,]+ nodes, by damcore \d.*\ndepth ", text, re.DOTALL)
    assert analyse("--keep", "--only", "32-28").returncode == 2


def test_jobs_keep_their_results_too(records, tmp_path):
    options = ("--keep", "--games", tmp_path / "games", "--jobs")
    deep, again = records("--depth", 6, *options, 1), records("--depth", 1, *options, 2)
    assert [each["pv"] for each in again] == [each["pv"] for each in deep]
    assert (again[0]["depth"], "kept" in again[0]) == (6, True)


def test_a_plain_analysis_imports_nothing_slow():
    script = (
        "import atexit, sys; atexit.register(lambda: print(*sys.modules)); "
        "from damcore_cli.draughts import main; main()"
    )
    output = subprocess.check_output([sys.executable, "-c", script, "analyse", "--depth", "1"])
    imported = set(output.decode().split())
    assert "damcore.engine" in imported
    assert not imported & {"damcore.games", "damcore.pdn", "damcore._movetext", "numpy", "psutil"}


@posix_only
def test_a_pipe_is_answered_line_by_line(program):
    with running(program("damcore"), "analyse", "--file", "-", "--depth", 1, "--json") as process:
        for _ in range(2):
            print(WOLDOUBY, file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["fen"] == WOLDOUBY
