import random

import numpy as np
import pytest

from damcore import BLACK, VARIANTS, Board, Engine, arrays
from tests import reference


def random_boards(variant, count):
    rng = random.Random(3)
    return [reference.random_board(rng, rng.randint(2, 24), 0.3, variant) for _ in range(count)]


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("turned", [False, True])
def test_the_planes_hold_the_pieces(variant, turned):
    boards = random_boards(variant, 100)
    expected = np.zeros((100, 4, VARIANTS[variant].size ** 2 // 2), np.uint8)
    for planes, board in zip(expected, boards, strict=True):
        for square, piece in board.piece_map().items():
            index = -square if turned and board.turn == BLACK else square - 1
            planes[2 * piece.king + (piece.color != board.turn), index] = 1
    encoded = arrays.encode(iter(boards * 30), turned=turned)
    assert encoded.dtype == np.uint8
    assert np.array_equal(encoded, np.tile(expected, (30, 1, 1)))


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("weights", [None, "simple"])
def test_scores_are_those_of_the_engine(variant, weights):
    boards, engine = random_boards(variant, 50), Engine(hash_mb=1, weights=weights)
    assert list(arrays.evaluate(boards, weights=weights)) == list(map(engine.evaluate, boards))


def test_a_score_is_in_men_for_the_side_to_move():
    ahead, behind = arrays.evaluate([Board("W:W31-50:B1-19"), Board("B:W31-50:B1-19")])
    assert 0.4 < ahead < 1.6
    assert 0.4 < -behind < 1.6


def test_no_boards():
    assert (arrays.encode([]).shape, arrays.evaluate([]).shape) == ((0, 4, 50), (0,))


@pytest.mark.parametrize(
    ("boards", "cause"),
    [
        (Board(), "expected a list"),
        ([Board(), "W:W31:B1"], "item 1: expected a damcore.Board"),
        ([Board(), Board(variant="american")], "item 1 is of another variant"),
    ],
)
def test_what_is_not_a_list_of_boards(boards, cause):
    for function in (arrays.encode, arrays.evaluate):
        with pytest.raises(ValueError, match=cause):
            function(boards)
