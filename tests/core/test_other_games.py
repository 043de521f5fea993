"""The rules that set Frisian, Frysk, killer, breakthrough and antidraughts apart from dammen."""

import pickle
import random

import pytest

from damcore import WHITE, Board, Engine, IllegalMoveError, InvalidFenError, book, tables
from damcore.lab.match import Match
from damcore.solver import Solver
from tests import reference
from tests.core.test_variants import king_moves_until_drawn
from tests.core.test_verdicts import assert_whole

GAMES = ["frisian", "frysk", "killer", "breakthrough", "antidraughts"]


def moves_of(fen, variant="frisian"):
    return sorted(move.hub() for move in Board(fen, variant).legal_moves)


@pytest.mark.parametrize(
    ("fen", "moves"),
    [
        ("W:W50:BK49", ["50x48x49"]),  # the last square that can be captured
        ("W:WK1:B2", ["1x3x2", "1x4x2", "1x5x2"]),
        ("W:W36:B26", ["36x16x26"]),
        ("W:W24:B25", ["24-19", "24-20"]),  # 26 is in the next row
        ("W:W25:B26", ["25-20"]),
        ("W:W27:B26", ["27-21", "27-22"]),
        ("W:W11:B1", ["11-6", "11-7"]),  # nor does a column go round
    ],
)
def test_frisian_captures_along_the_edge_and_no_further(fen, moves):
    assert moves_of(fen) == moves


def test_a_capture_with_millions_of_routes():
    board = Board("W:WK36:B3,6,7,8,9,14,17,20,22,25,26,28,31,32,33,37,39,40,41,42", "frisian")
    assert len(board.legal_moves) == 3
    assert all(board.parse_move(str(move)) == move for move in board.legal_moves)
    with pytest.raises(IllegalMoveError):
        board.push("36-31")


def test_a_run_is_part_of_the_position():
    board = Board("W:WK50,46:B1", "frisian")
    board.push_line("50-44 1-6 44-40 6-11 40-35 11-16")
    assert (board.fen(), board.king_run(WHITE)) == ("W:WK35,46:B16:+0+335", (3, 35))
    fresh = Board("W:WK35,46:B16", "frisian")
    assert (board == fresh, board.key() == fresh.key()) == (False, False)
    for same in (Board(board.fen(), "frisian"), pickle.loads(pickle.dumps(board))):
        assert (same.key(), list(map(str, same.legal_moves))) == (board.key(), ["46-41"])
    board.push("46-41")
    assert board.king_run(WHITE) is None
    board.pop()
    assert board.king_run(WHITE) == (3, 35)
    assert pickle.loads(pickle.dumps(board.move_stack)) == board.move_stack


def test_a_position_with_another_run_is_no_repetition():
    board = Board("W:WK50,46:BK1", "frisian")
    board.push_line("50-45 1-6 45-50 6-1")
    assert board.fen() == "W:W46,K50:BK1:+0+250"
    # Kings that take turns never run out, and the set-up differs from its returns by its count.
    board = Board("W:WK50,K49,46:BK1", "frisian")
    cycle = "50-45 1-6 49-43 6-1 45-50 1-6 43-49 6-1 "
    board.push_line(2 * cycle)
    assert board.outcome() is None
    board.push("50-45")
    assert board.outcome().reason == "repetition"
    on_site = Board("W:WK50,K49,46:BK1", "frisian", "lidraughts")
    on_site.push_line(4 * cycle)
    assert on_site.outcome() is None


def test_a_side_whose_king_must_rest_and_whose_man_is_blocked_loses():
    assert Board("W:WK50,6:BK1:+0+350", "frisian").outcome() == ("0-2", "no_moves")


@pytest.mark.parametrize(
    ("text", "fen"),
    [
        ("W:WK28,46:BK3,1:H0:F9:+203+328", "W:WK28,46:B1,K3:+203+328"),
        ("w:wk28,46:bk3,1: +23 +0", "W:WK28,46:B1,K3:+203+0"),
        ("W:WK28,46:B1:+0+0", "W:WK28,46:B1"),
        ("W:WK28,46:B1:+0+2", "W:WK28,46:B1:+0+228"),
        ("W:WK28:B1:+0+328", "W:WK28:B1"),  # without a man there is no limit
        ("W:W46:B1:H0:F31:+0+228", "W:W46:B1"),  # as lidraughts has it once that king is taken
    ],
)
def test_counts_of_king_moves_are_read(text, fen):
    assert Board(text, "frisian").fen() == fen


@pytest.mark.parametrize(
    ("text", "variant", "reason"),
    [
        ("W:WK28,46:B1:+328+0", "frisian", "where Black has no king"),
        ("W:WK28,46:B1:+0+327", "frisian", "where White has no king"),
        ("W:WK28,46:B1:+0+428", "frisian", "no count of king moves"),
        ("W:WK28,46:B1:+0+128:+0+228", "frisian", "no count of king moves"),
        ("W:WK28,K29,46:B1:+0+2", "frisian", "needs the square"),
        ("W:WK28,46:B1:+0+328", "international", "the variant frisian"),
        ("W:WK28:BK1", "breakthrough", "both sides have a king"),
    ],
)
def test_impossible_positions_are_refused(text, variant, reason):
    with pytest.raises(InvalidFenError, match=reason):
        Board(text, variant)


@pytest.mark.parametrize(
    ("variant", "fen", "move", "rule", "words"),
    [
        ("frisian", "W:W28,50:B22,K44", "28x17", "greatest_worth", "takes 1 man, .*: 1 king"),
        ("frisian", "W:W28,50:B11,22,K44", "50x39", "greatest_worth", "takes 1 king, .*: 2 men"),
        ("frisian", "W:W28,K46:B23,36", "28x19", "king_first", "a king must capture"),
        ("frisian", "W:W28:B11,22", "28x17", "unfinished_capture", "must be completed"),
        ("frisian", "W:W28:B18", "28-22", "capture_compulsory", "28x8"),
        ("frisian", "W:WK35,46:B1:+0+335", "35-30", "three_king_moves", "three moves in a row"),
        ("frisian", "W:W28:B1", "28-18", "not_diagonal", "diagonal"),
        ("killer", "W:WK46:BK28", "46x5", "halt_behind_king", "just behind .*46x23"),
        ("breakthrough", "B:WK1:B20", "20-25", "game_over", "White has made the first king"),
    ],
)
def test_a_refusal_names_the_rule_of_the_game(variant, fen, move, rule, words):
    with pytest.raises(IllegalMoveError, match=words) as refusal:
        Board(fen, variant).push(move)
    assert refusal.value.rule == rule


@pytest.mark.parametrize("rules", ["club", "fmjd", "lidraughts"])
@pytest.mark.parametrize(
    ("fen", "drawn"),
    [("W:WK47,K50:BK3", (14, "seven_moves")), ("W:WK47:BK3", (4, "two_moves"))],
)
def test_frisian_endings_are_counted(fen, drawn, rules):
    assert king_moves_until_drawn(Board(fen, "frisian", rules)) == drawn


@pytest.mark.parametrize("variant", ["frisian", "antidraughts"])
def test_the_counts_of_dammen_do_not_run(variant):
    assert Board("W:WK47,K49,K50:BK3:H60", variant, "lidraughts").outcome() is None
    assert Board("W:WK47,50:BK3:H60", variant, "lidraughts").outcome() is None


@pytest.mark.parametrize(
    ("variant", "fen", "line", "text"),
    [
        ("breakthrough", "W:W6:B40", "6-1", "White wins (2-0): White has made the first king"),
        ("breakthrough", "W:W28:B22", "28x17", "White wins (2-0): Black has no legal move"),
        ("antidraughts", "W:W28:B22", "28x17", "Black wins (0-2): Black has no legal move"),
    ],
)
def test_the_end_of_a_game(variant, fen, line, text):
    board = Board(fen, variant)
    board.push_line(line)
    assert (str(pickle.loads(pickle.dumps(board.outcome()))), board.legal_moves) == (text, [])
    found = Engine(hash_mb=1).analyse(board, depth=1)
    assert (found.score, found.chances.win) == ((100, 1) if "Black wins" in text else (-100, 0))


def test_passing_over_the_far_row_wins_no_breakthrough():
    board = Board("W:W12:B8,9,45", "breakthrough")
    board.push("12x14")
    assert board.outcome() is None


@pytest.mark.parametrize("variant", GAMES)
def test_the_solver_proves_wins_and_their_alternatives(variant):
    rng, engine, solved = random.Random(2), Engine(hash_mb=1), 0
    while solved < 3:
        board = reference.random_board(rng, rng.randint(3, 5), 0.1, variant)
        if 2 < abs(engine.analyse(board, depth=7).plies_to_win or 0) <= 7:
            solution, solved = Solver(board, engine).run(0.05), solved + 1
            assert_whole(board, solution.best)
            for other in [*solution.alternatives, *solution.undecided]:
                assert other.ply % 2 == (solution.best.plies_to_win > 0)


@pytest.mark.parametrize("variant", GAMES)
def test_the_tables_and_book_of_dammen_are_left_alone(variant, tmp_path, monkeypatch):
    monkeypatch.setenv("DAMCORE_TABLES", str(tmp_path))
    tables.Build(2).run()
    engine, board = Engine(hash_mb=1), Board("W:W46:B1", variant)
    assert engine.analyse(Board(board.fen()), depth=2).proof == "tables"
    assert engine.analyse(board, depth=2).proof is None
    assert book.choose_move(Board(Board().fen(), variant)) is None
    assert tables.build_command(board) is None
    for use in (lambda: tables.probe(board), lambda: tables.Build(2, variant=variant)):
        with pytest.raises(ValueError, match="there are no endgame tables for"):
            use()


def test_the_arbiter_ends_a_game_that_the_rules_never_would():
    opening = Board("W:WK47,K49:BK2,K5", "frisian", "lidraughts")
    opening.push_line(24 * "47-42 5-10 42-47 10-5 ")
    rules = {"variant": "frisian", "draw_rules": "lidraughts"}
    match = Match({"hash": 1}, {"hash": 1}, games=2, depth=1, openings=[opening], **rules)
    assert {(g.result, g.reason, g.board.ply) for g in match.play(1)} == {
        ("1-1", "adjudication", 100)
    }
