"""Games with errors in them."""

import random

from damcore import Board, Engine


def careless_game(seed, variant):
    """By the simple evaluation, so that it is the same whichever network is shipped."""
    rng, engine, board = (
        random.Random(seed),
        Engine(threads=1, hash_mb=1, weights="simple"),
        Board(None, variant),
    )
    while not board.is_game_over() and board.ply < 90:
        careful = engine.analyse(board, depth=2).best_move
        board.push(rng.choice(board.legal_moves) if rng.random() < 0.15 else careful)
    return board
