"""What the analysis claims is true, comes with its line, and says how sure it is."""

import json
import random

import pytest

from damcore import Board, Engine
from tests import reference
from tests.commands.running import ended_by, posix_only, read_until, running
from tests.core.test_search import forced_result

QUICK_WIN = "W:W17,21,22,33,38,47,48:B7,9,20,26,28,37,42"
LONG_WIN = "W:W10,11,18,21,32,41,48:B8,9,24,37,39,40,43"


def analyse(board, **limits):
    return Engine(hash_mb=8).analyse(board, **limits)


def assert_whole(board, line):
    end = board.copy()
    for move in line.pv:
        assert not end.is_game_over()
        end.push(move)
    assert len(line.pv) == abs(line.plies_to_win)
    assert end.outcome().winner == (board.turn if line.plies_to_win > 0 else board.turn.opponent)


@pytest.mark.parametrize("fen", [QUICK_WIN, LONG_WIN])
def test_threads_reach_the_same_verdict(fen):
    alone = analyse(Board(fen), nodes=50_000_000)
    together = Engine(threads=3, hash_mb=8).analyse(Board(fen), nodes=50_000_000)
    assert (together.proof, together.plies_to_win) == ("exact", alone.plies_to_win)
    assert_whole(Board(fen), together)


def test_the_search_goes_on_to_the_quickest_win():
    board, told = Board(QUICK_WIN), []
    found = analyse(board, nodes=5_000_000, on_depth=told.append)
    assert (str(found.best_move), found.plies_to_win, found.proof) == ("17-11", 17, "exact")
    for claim in told:
        if claim.plies_to_win:
            assert claim.proof == "upper_bound" or claim.plies_to_win == 17
            assert_whole(board, claim)


@pytest.mark.parametrize("fen", [QUICK_WIN, LONG_WIN])
def test_a_verdict_has_its_whole_line_wherever_the_search_stops(fen):
    found = [analyse(Board(fen), nodes=nodes) for nodes in (20_000, 100_000, 300_000, 1e6, 6e6)]
    assert any(each.proof for each in found)
    for each in found:
        assert len(each.pv) > 3
        if each.proof:
            assert_whole(Board(fen), each)


@pytest.mark.parametrize(
    ("variant", "tables"), [*((name, 0) for name in reference.SIZES), ("international", 4)]
)
def test_claims_agree_with_plain_minimax(variant, tables):
    rng, engine, exact = random.Random(5), Engine(hash_mb=1, table_pieces=tables), 0
    for _ in range(250):
        board = reference.random_board(rng, rng.randint(2, 6), 0.2, variant)
        if board.is_game_over():
            continue
        found = engine.analyse(board, nodes=rng.choice([200, 20_000]), multipv=rng.randint(1, 3))
        for line in found.lines:
            is_table_draw = (line.proof, line.score, line.chances.draw) == ("tables", 0, 1)
            assert (line.proof is None or is_table_draw) == (line.plies_to_win is None)
            if line.plies_to_win:
                assert_whole(board, line)
        if found.proof in ("exact", "tables") and 0 < abs(found.plies_to_win or 0) <= 5:
            assert forced_result(board, abs(found.plies_to_win)) == found.plies_to_win
            exact += 1
    assert exact > 20


def test_an_unchecked_distance_reads_as_at_most(run):
    arguments = ("damcore", "analyse", "W:W27,28,32,37,41:B5,9", "--nodes", 300_000)
    record = json.loads(run(*arguments, "--json").stdout)
    assert record["proof"] == record["lines"][0]["proof"] == "upper_bound"
    assert (
        f"White wins by force in at most {record['plies_to_win']} plies" in run(*arguments).stdout
    )


def test_an_estimate_is_never_called_certain(run):
    text = run("damcore", "analyse", "W:W31-50:B1-5", "--depth", 3).stdout
    assert "an estimate" in text
    assert "wins >99%" in text


def test_only_these_moves(run):
    options = ("--only", "35-30, 31 - 26", "--multipv", 5, "--depth", 4)
    record = json.loads(run("damcore", "analyse", *options, "--json").stdout)
    assert {line["pv"][0] for line in record["lines"]} == {"35-30", "31-26"}
    assert record["selective_depth"] >= 4
    for moves, cause in [("32-23", "--only: 32-23 is illegal"), (" ", "needs a move")]:
        refused = run("damcore", "analyse", "--only", moves)
        assert (refused.returncode, refused.stdout, cause in refused.stderr) == (2, "", True)


@pytest.mark.parametrize("fen", ["startpos", "W:WK42:B22", "B:W50:B", "W:WK47:BK5"])
def test_all_the_output_is_dutch(run, fen):
    english, dutch = (
        run("damcore", "analyse", fen, "--depth", 8, "--lang", lang).stdout for lang in ("en", "nl")
    )
    words = {word for word in english.split() if word.strip(":,").isalpha() and len(word) > 3}
    assert "aan zet" in dutch
    assert words & set(dutch.split()) <= {"score"}


@posix_only
def test_infinite_goes_on_until_ctrl_c(program):
    with running(program("damcore"), "analyse", "--infinite") as process:
        read_until(process, "   12 ")
        status, rest = ended_by(process, "SIGINT")
    assert (status, "Best move:" in rest) == (130, True)
