import dataclasses
import pickle
import random

import pytest
from hypothesis import given

from damcore import VARIANTS, Board, Engine
from tests import reference


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_a_definition_describes_its_board(variant):
    board = Board(variant=variant.name)
    assert board == Board(variant.start_fen, variant.name)
    assert board.turn == variant.first_to_move
    assert len(str(board).splitlines()) == variant.size
    assert pickle.loads(pickle.dumps(variant)) is variant
    with pytest.raises(dataclasses.FrozenInstanceError):
        variant.size = 12


def test_keys_never_change():
    assert Board().key() == 0x1622B2A682A2F440
    assert Board(variant="american").key() == 0x1FBC185201E060EE


def test_keys_tell_positions_apart_whatever_their_history():
    rng, fens = random.Random(1), {}
    for _ in range(300):
        board = Board(variant=rng.choice(list(VARIANTS)))
        while board.legal_moves and board.ply < 100:
            board.push(rng.choice(board.legal_moves))
            position = board.fen(), board.variant
            assert fens.setdefault(board.key(), position) == position
        assert board.key() == Board(*position).key()
    assert len(fens) == len(set(fens.values())) > 10_000


@given(reference.boards)
def test_is_legal(board):
    assert all(board.is_legal(move) and board.is_legal(str(move)) for move in board.legal_moves)
    assert not any(map(board.is_legal, ["1-1", "nonsense", "", "99-1", None]))


def test_is_legal_changes_nothing():
    board = Board()
    assert (board.is_legal("32-28"), board.is_legal("32-23"), board.ply) == (True, False, 0)


def king_moves_until_drawn(board):
    """Both sides shuffle their kings, without a capture or a repetition."""
    rng, seen, start = random.Random(1), set(), board.ply
    while not board.is_game_over():
        for move in rng.sample(board.legal_moves, len(board.legal_moves)):
            is_king = board.piece_at(move.from_square).king
            board.push(move)
            if is_king and not board.must_capture and board.key() not in seen:
                seen.add(board.key())
                break
            board.pop()
        else:
            pytest.fail(f"no quiet king move in {board.fen()}")
    return board.ply - start, board.outcome().reason


@pytest.mark.parametrize(
    ("counted", "fmjd", "lidraughts"),
    [
        (0, (32, "sixteen_moves"), (32, "sixteen_moves")),
        (20, (30, "twenty_five_moves"), (12, "sixteen_moves")),
    ],
)
def test_the_h_field_counts_for_the_running_count_on_lidraughts(counted, fmjd, lidraughts):
    fen = f"W:WK47,K49,K50:BK2:H{counted}"
    assert king_moves_until_drawn(Board(fen, draw_rules="fmjd")) == fmjd
    assert king_moves_until_drawn(Board(fen, draw_rules="lidraughts")) == lidraughts


def test_on_lidraughts_a_capture_starts_a_fresh_count_of_five():
    board = Board("B:WK47,K49,13:BK2:H29", draw_rules="lidraughts")
    board.push("2x30")
    assert king_moves_until_drawn(board) == (10, "five_moves")


def test_on_lidraughts_a_count_ends_with_its_material():
    board = Board("B:WK13,46,47:BK2:H31", draw_rules="lidraughts")
    board.push_line("2x30 47-42 30-25")
    assert board.outcome() is None
    assert Board("B:WK13,46,47:BK2:H32", draw_rules="lidraughts").is_game_over()


@pytest.mark.parametrize(("counted", "plies"), [(0, 7), (3, 7), (8, None)])
def test_the_search_counts_as_lidraughts_does(counted, plies):
    board = Board(f"W:WK1,K7:BK50:H{counted}", draw_rules="lidraughts")
    assert Engine(hash_mb=2).analyse(board, depth=14).plies_to_win == plies
