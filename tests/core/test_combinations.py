"""The search sees a win that starts several men down, and so does its victim."""

import pytest

from damcore import Board, Engine
from damcore.lab.benchmark import shots
from tests.core.test_verdicts import analyse

CHAMPIONSHIP = "B:W6,24,29,33,37,38,39,40,42,44,45,47,48,49:B1,2,4,8,9,10,12,13,14,15,22,25,26,36"
KEYS = {
    "W:W28,32,33,36,37,38,40,41,43,44,45,48,50:B3,8,11,12,13,15,18,19,20,21,24,25,26": "28-22",
    "W:W14,15,27,28,36,41,50:B5,24,26,34,39,42,43": "14-10",
}


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(("fen", "key"), KEYS.items())
def test_a_win_that_takes_more_than_offers_and_captures(fen, key, threads):
    engine = Engine(threads=threads, hash_mb=8, table_pieces=0)
    found = engine.analyse(Board(fen), nodes=100_000 if threads == 1 else 3_000_000)
    assert str(found.best_move) == key
    assert found.chances.win > 0.9


@pytest.mark.parametrize(("fen", "key"), KEYS.items())
def test_a_combination_stays_within_its_line_and_the_allowed_moves(fen, key):
    board = Board(fen)
    first, second = analyse(board, nodes=200_000, multipv=2).lines
    assert (str(first.pv[0]), str(second.pv[0]) == key) == (key, False)
    others = [move for move in board.legal_moves if str(move) != key]
    assert analyse(board, nodes=50_000, root_moves=others).best_move in others


def test_a_search_that_finds_a_combination_repeats():
    engine, board = Engine(hash_mb=8), Board(next(iter(KEYS)))
    first = engine.analyse(board, nodes=300_000)
    engine.clear()
    again = engine.analyse(board, nodes=300_000)
    assert (again.pv, again.score, again.nodes) == (first.pv, first.score, first.nodes)


def test_a_combination_of_four_sacrifices():
    found = analyse(Board(CHAMPIONSHIP), nodes=10_000)
    assert str(found.best_move) == "22-28"
    assert found.score > 0.5
    line = " ".join(map(str, analyse(Board(CHAMPIONSHIP), nodes=100_000).pv))
    assert line.startswith("22-28 33x22 12-17 22x11 2-7 11x2 8-12 2x19 14x41")


def test_the_victim_sees_it_coming():
    earlier = Board("W:W6,24,29,33,37,38,40,42,43,44,45,47,48,49:" + CHAMPIONSHIP.split(":")[2])
    assert analyse(earlier, nodes=100_000, root_moves=["43-39"]).score < -1


def test_every_shipped_shot_is_found():
    missed = [s.name for s in shots() if analyse(s.board, nodes=100_000).pv[0] not in s.best_moves]
    assert not missed


def test_the_hunts_of_many_lines_share_one_budget():
    board, plain = Board("W:WK46,K47,K48,31,33,35:BK3,K4,K5,16,18,20"), Engine(hash_mb=1)
    plain._hunts = False
    alone = plain.analyse(board, depth=5, multipv=12).nodes
    assert analyse(board, depth=5, multipv=12).nodes < 2 * alone
