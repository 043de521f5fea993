import random
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from damcore import Board, Engine
from damcore.draws import DRAW_RULES
from tests import reference
from tests.cases import WOLDOUBY, records

LONGEST_WINS = {
    case["fen"]: int(case["win_in_plies"]) for case in records("endgame_longest_wins.tsv")
}


def analyse(board, **limits):
    return Engine(hash_mb=4).analyse(board, **limits)


def forced_result(board, plies):
    """By bare alpha-beta under draws.py: plies to a win (positive) or loss (negative), or None."""

    def value(left, alpha, beta):
        if outcome := board.outcome():
            return {None: 0, board.turn: 1 + left}.get(outcome.winner, -1 - left)
        if not left:
            return 0
        for move in board.legal_moves:
            board.push(move)
            alpha = max(alpha, -value(left - 1, -beta, -alpha))
            board.pop()
            if alpha >= beta:
                break
        return alpha

    found = value(plies, -plies - 2, plies + 2)
    return (plies + 1 - abs(found)) * (1 if found > 0 else -1) if found else None


def test_finds_a_shot():
    board = Board()
    board.push_line("33-28 18-22 39-33")
    result = analyse(board, depth=8)
    assert str(result.best_move) == "22-27"
    assert result.score > 1.2
    assert result.chances.win > 0.7


@pytest.mark.parametrize("fen", [fen for fen, plies in LONGEST_WINS.items() if plies <= 9])
def test_distances_are_exact_and_the_line_ends_the_game(fen):
    board = Board(fen)
    result = analyse(board, depth=20)
    assert result.plies_to_win == len(result.pv) == LONGEST_WINS[fen]
    assert result.score == pytest.approx(100 - result.plies_to_win / 100)
    for move in result.pv:
        board.push(move)
    assert board.outcome().result == "2-0"


@pytest.mark.parametrize("fen", ["W:W23:B5,6", "W:W33:B2", "W:W40,44:B3", "W:W18:B5,K23"])
def test_long_distances_are_exact(fen):
    board = Board(fen)
    result = analyse(board, depth=60)
    assert result.plies_to_win == LONGEST_WINS[fen]
    board.push(result.best_move)
    assert analyse(board, depth=60).plies_to_win == 1 - LONGEST_WINS[fen]


@settings(max_examples=150)
@given(reference.randoms, st.sampled_from(DRAW_RULES), st.sampled_from(list(reference.SIZES)))
def test_search_and_draw_rules_agree(rng, draw_rules, variant):
    """Shortly before a game's end, the search proves exactly what minimax under draws.py proves."""
    board = reference.random_board(rng, rng.randint(2, 4), 0.8, variant, draw_rules)
    board = Board(f"{board.fen()}:H{rng.choice([0, 44, 74])}", variant, draw_rules)
    while not board.is_game_over():
        reference.play_randomly(board, rng, 1)
    for _ in range(min(board.ply, rng.randint(1, 4))):
        board.pop()
    if not board.is_game_over():
        claimed = analyse(board, depth=3).plies_to_win
        assert forced_result(board, 3) == (claimed if claimed and abs(claimed) <= 3 else None)


def test_no_win_is_claimed_that_a_count_cuts_off():
    engine = Engine(hash_mb=4)
    # One engine throughout, so that what it remembers of the position is put to the test as well.
    for played, plies in [(0, 7), (43, 7), (48, None), (0, 7)]:
        assert engine.analyse(Board(f"W:WK1,K7:BK50:H{played}"), depth=14).plies_to_win == plies


@pytest.mark.parametrize(("pieces", "most"), [(0, 0), (4, 0.15)])
def test_a_running_lone_king_count_cuts_off_a_win(pieces, most):
    """With tables a trace of the win is left, since the opponent may yet go wrong."""
    board, engine = Board("W:WK1,K7:BK50", draw_rules="fmjd"), Engine(table_pieces=pieces)
    assert engine.analyse(board, depth=14).plies_to_win == 7
    board.push_line("1-6 50-45 6-1 45-50")
    result = engine.analyse(board, depth=14)
    assert result.plies_to_win is None
    assert 0 <= result.score <= most


def test_the_loser_steers_for_a_repetition():
    board = Board("W:WK47,K48,K49,K50,36,45:BK2,6")
    board.push_line("47-42 2-8 42-47 8-2 47-42 2-8 42-47")
    result = analyse(board, depth=6)
    assert (str(result.best_move), result.score) == ("8-2", 0)


def test_finished_games():
    lost = analyse(Board("W:W46:B37,41"), depth=5)
    assert (lost.best_move, lost.pv, lost.score, lost.outcome.result) == (None, [], -100, "0-2")
    drawn = Board("W:WK47,K48,K49,K50,36,45:BK2,6:H50")
    assert analyse(drawn, depth=4).score == 0
    assert analyse(drawn, depth=4, play_on=True).score > 1


def test_several_lines_are_different_and_sorted():
    result = analyse(Board(WOLDOUBY), depth=9, multipv=4)
    scores = [line.score for line in result.lines]
    assert len({line.pv[0] for line in result.lines}) == 4
    assert scores == sorted(scores, reverse=True)
    assert (result.score, result.pv) == (scores[0], result.lines[0].pv)


@pytest.mark.parametrize("moves", [["35-30"], "35-30"])
def test_root_moves_narrow_the_choice(moves):
    assert str(analyse(Board(), depth=4, root_moves=moves).best_move) == "35-30"


def test_a_node_limit_is_kept_and_repeatable():
    engine = Engine(hash_mb=4)
    first = engine.analyse(Board(), nodes=50_000)
    engine.clear()
    second = engine.analyse(Board(), nodes=50_000)
    assert 50_000 <= first.nodes <= 50_050
    assert (first.nodes, first.lines) == (second.nodes, second.lines)


@pytest.mark.parametrize("threads", [1, 3])
def test_stop_from_another_thread(threads):
    engine, deep_enough = Engine(threads, hash_mb=4), threading.Event()
    with ThreadPoolExecutor() as pool:
        running = pool.submit(
            engine.analyse, Board(), time=600, on_depth=lambda a: a.depth == 8 and deep_enough.set()
        )
        assert deep_enough.wait(60)
        with pytest.raises(RuntimeError, match="still searching"):
            engine.start(Board())
        engine.stop()
        assert running.result(60).best_move in Board().legal_moves
    assert engine.analyse(Board(), depth=5).depth == 5


def test_engines_share_a_process():
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda _: analyse(Board(WOLDOUBY), depth=12), range(3)))
    assert len({(result.nodes, result.score) for result in results}) == 1


def test_an_error_in_the_listener_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        analyse(Board(), depth=50, on_depth=lambda _: 1 / 0)


def test_the_answer_is_that_of_the_thread_that_got_deepest():
    board, engine = Board(), Engine(threads=2, hash_mb=4)
    engine._set_game(board)
    searcher = engine._searcher
    searcher.set_limits(None, 200_000, 1, None)
    searcher.run(1)  # the helper takes all the nodes before the first thread has had a turn
    searcher.run(0)
    depth, _, _, [(score, _, line)] = searcher.report()
    assert depth >= 10
    assert abs(score) < 50
    assert len(line) >= 8
    for packed in line:
        board.push(next(move for move in board.legal_moves if move._packed == packed))


def test_many_threads_report_every_depth_up_to_the_one_asked_for():
    told = []
    result = Engine(threads=16, hash_mb=4).analyse(Board(), depth=13, on_depth=told.append)
    assert [each.depth for each in told] == list(range(1, 14))
    assert result.depth == 13


def test_any_position_gets_a_legal_line():
    rng, engine = random.Random(1), Engine(threads=2, hash_mb=1)
    for _ in range(200):
        variant = rng.choice(list(reference.SIZES))
        board = reference.random_board(rng, rng.randint(2, 32), rng.random(), variant)
        result = engine.analyse(board, nodes=3000, multipv=rng.randint(1, 3))
        assert result.best_move in (board.legal_moves or [None])
        assert sum(result.chances) == pytest.approx(1)
        for move in result.pv:
            board.push(move)


@pytest.mark.parametrize(
    "limits",
    [
        {"time": float("nan")},
        {"time": 0},
        {"time": "1"},
        {"depth": 0},
        {"nodes": -1},
        {"multipv": 0},
    ],
    ids=str,
)
def test_bad_limits(limits):
    with pytest.raises(ValueError, match=f"{next(iter(limits))} must be"):
        analyse(Board(), **limits)


@pytest.mark.parametrize("settings", [{"threads": 0}, {"hash_mb": 0}, {"hash_mb": 10**9}], ids=str)
def test_bad_settings(settings):
    with pytest.raises(ValueError, match=r"threads must|hash"):
        Engine(**settings)
