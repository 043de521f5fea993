import random

import pytest
from hypothesis import given, settings

import damcore
from damcore import Board
from tests import reference
from tests.cases import MANY_CAPTURES, records


@pytest.mark.parametrize(
    "case",
    [*records("legal_moves.jsonl"), *records("variant_moves.jsonl")],
    ids=lambda case: case["fen"][:30],
)
def test_reference_positions(case):
    board = Board(case["fen"], case["variant"])
    for text in case.get("played", "").split():
        board.push(board.parse_hub_move(text))
    assert sorted(move.hub() for move in board.legal_moves) == sorted(case["moves"])
    assert damcore.perft(board, 3) == case["perft3"]
    for move in board.legal_moves[::7]:
        assert board.parse_move(str(move)) == move
        assert board.parse_move(move.hub()) == board.parse_hub_move(move.hub()) == move


@pytest.mark.parametrize("case", records("perft.tsv"), ids=lambda case: case["name"])
def test_published_perft(case):
    board = Board(case["fen"], case["variant"])
    counts = [n for n in map(int, case["leaves_from_depth_1"].split()) if n < 10**7]
    assert [damcore.perft(board, depth) for depth in range(len(counts) + 1)] == [1, *counts]


def test_counting_in_batches_agrees_with_the_generator():
    """Perft counts its last ply in batches only from depth 3."""
    rng = random.Random(3)
    for _ in range(1500):
        board = reference.random_board(rng, rng.randint(3, 20), rng.random() / 2)
        leaves = 0
        for move in board.legal_moves:
            board.push(move)
            leaves += damcore.perft(board, 2)
            board.pop()
        assert damcore.perft(board, 3) == leaves, board.fen()


@settings(max_examples=400)
@given(reference.boards)
def test_moves_agree_with_the_plain_generator(board):
    moves = board.legal_moves
    found = [(move.from_square, move.to_square, move.captured) for move in moves]
    assert sorted(found) == sorted(reference.legal_moves(board))
    assert damcore.perft(board, 1) == len(moves)
    assert board.must_capture == any(move.captured for move in moves)
    for move in moves[:6]:
        expected = reference.pieces_after(board, move)
        board.push(move)
        assert board.piece_map() == expected
        board.pop()


@pytest.mark.parametrize("variant", list(damcore.VARIANTS)[2:])
def test_random_games_agree_with_the_plain_generator(variant):
    rng = random.Random(variant)
    starts = [Board(variant=variant)] + [
        reference.random_board(rng, rng.randint(4, 9), 0.4, variant) for _ in range(12)
    ]
    for board in starts:
        while board.ply < 70:
            moves = board.legal_moves
            found = [(move.from_square, move.to_square, move.captured) for move in moves]
            assert sorted(found) == sorted(reference.legal_moves(board)), board
            assert all(board.king_run(c) == reference.king_run(board, c) for c in damcore.Color)
            assert Board(board.fen(), variant) == board
            if not moves:
                break
            # Keep a king running, and out of harm's way, more often than chance would.
            run = board.king_run(board.turn)
            moves = [move for move in moves if run and move.from_square == run.square] or moves
            for move in rng.sample(moves, len(moves))[:4]:
                board.push(move)
                if not board.must_capture:
                    break
                board.pop()
            else:
                board.push(move)


@given(reference.boards)
def test_what_is_written_reads_back(board):
    assert Board(board.fen(), board.variant, board.draw_rules) == board
    for move in board.legal_moves[:12]:
        route = "x".join(map(str, (move.from_square, *move.path)))
        assert len(move.path) == max(1, len(move.captured))
        assert board.parse_move(str(move)) == board.parse_move(route) == move


@given(reference.boards, reference.randoms)
def test_pop_restores_everything(board, rng):
    def snapshot():
        return board.fen(), board.turn, board.legal_moves, board.outcome(), board.move_stack

    trail = []
    while board.legal_moves and board.ply < 40:
        trail.append((snapshot(), board.push(rng.choice(board.legal_moves))))
    for before, move in reversed(trail):
        assert board.pop() == move
        assert snapshot() == before
    with pytest.raises(IndexError):
        board.pop()


def test_more_captures_than_the_list_holds_at_first():
    board = Board(MANY_CAPTURES)
    assert len(set(board.legal_moves)) == 255
    result = damcore.Engine(threads=2, hash_mb=1).analyse(board, depth=3, multipv=300)
    assert {line.pv[0] for line in result.lines} == set(board.legal_moves)


@pytest.mark.parametrize("depth", [-1, 101, 2.5, "3", None])
def test_perft_refuses_a_bad_depth(depth):
    with pytest.raises(ValueError, match="depth must be a whole number"):
        damcore.perft(Board(), depth)
