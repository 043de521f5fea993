import random

import pytest

from damcore import Board, book

VARIANTS = ["international", "american"]


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_move_of_the_book_is_legal(variant):
    for fen, moves in book._shipped(variant).items():
        assert moves
        assert set(moves) <= set(map(str, Board(fen, variant).legal_moves))


@pytest.mark.parametrize("variant", VARIANTS)
def test_variety_widens_the_choice(variant):
    rng = random.Random(1)
    none, most = (
        {book.choose_move(Board(variant=variant), variety, rng) for _ in range(60)}
        for variety in (0, book.MAX_VARIETY)
    )
    assert len(none) == 1
    assert len(most) >= 4
    assert none < most


def test_a_seed_repeats_the_opening_and_the_book_ends():
    def opening(seed):
        board, rng = Board(), random.Random(seed)
        while move := book.choose_move(board, rng=rng):
            board.push(move)
        return tuple(board.move_stack)

    assert opening(3) == opening(3)
    assert len({opening(seed) for seed in range(10)}) > 1
    assert all(2 <= len(opening(seed)) <= 40 for seed in range(10))


@pytest.mark.parametrize("variety", [-1, 21, 0.5, "4"])
def test_bad_variety(variety):
    with pytest.raises(ValueError, match="variety must be"):
        book.choose_move(Board(), variety)
