import random

import pytest

from damcore import Board, Engine, tables
from tests import reference

LONGEST = "W:W21:B3,4"


@pytest.mark.parametrize("threads", [1, 2])
def test_a_win_is_announced_at_once_with_its_whole_line(threads):
    board = Board(LONGEST)
    result = Engine(threads, hash_mb=1).analyse(board, time=600)
    assert (result.plies_to_win, len(result.pv), result.depth) == (33, 33, 1)
    for move in result.pv:
        board.push(move)
    assert board.outcome().result == "2-0"


@pytest.mark.parametrize("limit", [0, 2])
def test_tables_can_be_ignored(limit):
    engine = Engine(hash_mb=1, table_pieces=limit)
    assert engine.analyse(Board(LONGEST), depth=4).plies_to_win is None


def test_the_tables_of_dammen_are_not_used_for_checkers(own_copy, nothing_shipped):
    board = Board("W:W21:B3,4", "american")
    with_tables, without = (Engine(1, 1, table_pieces=n).analyse(board, depth=8) for n in (5, 0))
    assert with_tables.lines == without.lines


@pytest.mark.parametrize("rules", ["club", "fmjd"])
def test_both_sides_play_perfectly(rules):
    rng, engine = random.Random(3), Engine(hash_mb=1)
    for _ in range(60):
        board = reference.random_board(rng, 3, 0.3, "international", rules)
        theory = tables.probe(board)
        while not board.is_game_over():
            board.push(engine.analyse(board, nodes=1).best_move)
        assert (board.outcome().winner is None) == (theory.result == "draw")
        assert theory.plies in (None, board.ply)


def test_every_line_has_the_score_of_its_move():
    board = Board("W:W23:B5,6")
    moves = tables.probe(board).moves
    for line in Engine(hash_mb=1).analyse(board, time=600, multipv=9).lines:
        assert abs(line.plies_to_win or 0) == (moves[line.pv[0]].plies or 0)


def test_the_search_reaches_the_tables_from_more_pieces():
    """Black must take, which leaves LONGEST."""
    assert Engine(hash_mb=1).analyse(Board("B:W10,21:B3,15"), depth=1).plies_to_win == -34


def test_a_win_that_a_lone_king_count_cuts_off_is_kept_but_not_announced():
    board = Board("W:WK1,K7:BK50", draw_rules="fmjd")
    board.push_line("1-6 50-45 6-1 45-50")
    result = Engine(hash_mb=1).analyse(board, depth=14)
    assert result.plies_to_win is None
    assert 0 < result.score < 0.15
    assert tables.probe(board).moves[result.best_move] == tables.Theory("win", 7)


def test_the_king_move_count_applies():
    engine = Engine(hash_mb=1)
    for played, plies in [(0, 7), (43, 7), (48, None), (0, 7)]:
        assert engine.analyse(Board(f"W:WK1,K7:BK50:H{played}"), depth=14).plies_to_win == plies


def test_a_move_of_a_man_saves_a_win_from_the_king_move_count():
    assert Engine(hash_mb=1).analyse(Board(f"{LONGEST}:H49"), depth=4).plies_to_win == 33


def test_the_search_claims_the_same_wins_with_and_without_tables():
    """Late in games, so that counts and repetitions are in play."""
    rng, seeing, blind = random.Random(4), Engine(hash_mb=1), Engine(hash_mb=1, table_pieces=0)
    wins = 0
    for _ in range(150):
        rules = rng.choice(["club", "fmjd"])
        fen = reference.random_board(rng, rng.randint(3, 4), 0.6).fen()
        board = Board(f"{fen}:H{rng.choice([0, 40, 46])}", draw_rules=rules)
        reference.play_randomly(board, rng, rng.randint(0, 8))
        if not board.is_game_over():
            claims = [e.analyse(board, depth=11).plies_to_win for e in (seeing, blind)]
            short = [claim if claim and abs(claim) <= 5 else None for claim in claims]
            assert short[0] == short[1], board
            wins += short[0] is not None
    assert wins > 20


@pytest.mark.parametrize("fen", ["W:WK46,K47:BK4", "W:WK47,K48,K49:BK5"])
def test_a_draw_from_the_tables_is_called_one(run_here, fen):
    board = Board(fen)
    result = Engine(hash_mb=1).analyse(board, depth=1)
    assert (result.proof, result.score, result.chances) == ("tables", 0, (0, 1, 0))
    text = run_here("damcore", "analyse", board.fen()).stdout
    assert "Verdict:   draw\nCertainty: known from the endgame tables" in text
    assert not list(tables.folder().iterdir())


def test_checkers_is_played_by_its_own_tables():
    board, engine = Board("B:WK32:BK1,K2", "american"), Engine(hash_mb=1)
    theory = tables.probe(board)
    assert (theory.result, engine.analyse(board, depth=1).proof) == ("win", "tables")
    while not board.is_game_over():
        board.push(engine.analyse(board, nodes=1).best_move)
    assert board.ply == theory.plies


def test_a_win_is_kept_when_a_table_on_its_way_is_missing(own_copy, nothing_shipped):
    board = Board(LONGEST)
    best = next(iter(tables.probe(board).moves))
    for path in own_copy.glob("*K*.table"):
        path.unlink()
    found = Engine(hash_mb=1).analyse(board, depth=4)
    assert (found.best_move, found.plies_to_win) == (best, 33)
    assert tables.build_command(board)
