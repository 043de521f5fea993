import copy
import pickle
from xml.etree import ElementTree

import pytest

import damcore
from damcore import Board, IllegalMoveError
from tests.cases import records


@pytest.mark.parametrize("case", records("game_ends.jsonl"), ids=lambda case: case["reason"])
def test_games_end_on_their_last_move_and_not_before(case):
    board = Board(case["fen"], case["variant"], case["draw_rules"])
    for move in case["moves"].split():
        assert board.outcome() is None
        board.push(move)
    lost = "0-2" if board.turn == damcore.WHITE else "2-0"
    assert board.outcome() == (lost if case["reason"] == "no_moves" else "1-1", case["reason"])


def test_one_king_each_is_no_draw_while_a_side_wins_by_force():
    assert Board("W:WK10:BK5").outcome() is None
    assert Board("W:WK47:BK5").outcome().reason == "one_king_each"
    assert Board("W:WK47:BK5", draw_rules="fmjd").outcome() is None


def test_a_draw_is_reported_but_not_enforced():
    board = Board("W:WK47,36:BK5,15")
    board.push_line("47-42 5-10 42-47 10-5 " * 2)
    assert board.outcome().reason == "repetition"
    board.push("36-31")
    assert board.outcome() is None


def test_the_count_in_a_lidraughts_fen_goes_on():
    board = Board("W:WK47,36:BK5,15:H49:F80")
    board.push("47-42")
    assert board.outcome().reason == "twenty_five_moves"


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_boards_and_moves_copy_with_their_history(clone):
    board = Board("W:WK47,36:BK5,15:H46", draw_rules="fmjd")
    board.push_line("47-42 5-10 42-47")
    twin = clone(board)
    assert (twin, twin.move_stack) == (board, board.move_stack)
    move = clone(twin.push("10-14"))
    assert (str(move), hash(move)) == ("10-14", hash(board.parse_move("10-14")))
    assert twin.outcome().reason == "twenty_five_moves"
    assert (board.ply, board.outcome()) == (3, None)
    assert twin != board


def test_a_move_from_another_position_is_checked():
    move = Board().parse_move("32-28")
    assert Board("W:W32:B1").push(move) == move
    with pytest.raises(IllegalMoveError, match="compulsory"):
        Board("W:W32:B27").push(move)


def test_moves_cannot_be_forged():
    with pytest.raises(TypeError):
        damcore.Move()
    restore, (variant, state, packed) = Board().legal_moves[0].__reduce__()
    with pytest.raises(ValueError, match="not legal"):
        restore(variant, state, packed + 9)
    with pytest.raises(ValueError, match="not a position"):
        restore(variant, (2**64 - 1, 0, 0, 0), packed)


def test_a_board_draws_itself():
    board = Board("W:WK1,46:B6,K50")
    rows = str(board).splitlines()
    assert (rows[0], rows[-1]) == (" 1    W   .   .   .   .   5", "46  w   .   .   .   B    50")
    image = ElementTree.fromstring(board._repr_svg_())
    assert len(image.findall("{*}circle")) == 4


@pytest.mark.parametrize("options", [{"variant": "russian"}, {"draw_rules": "none"}])
def test_unknown_rules_are_refused(options):
    with pytest.raises(ValueError, match=r"unknown .* choose"):
        Board(**options)
