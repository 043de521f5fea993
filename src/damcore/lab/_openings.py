"""Openings for matches."""

import itertools
import random
from collections.abc import Iterator

from .._weights import SIMPLE
from ..board import Board
from ..engine import Engine

FIRST_LENGTH = 6  # plies
BALANCED = 0.3  # men
JUDGING_NODES = 4000
# So many useless attempts in a row mean that the openings of this length are running out.
PATIENCE = 60


def balanced_openings(variant: str, draw_rules: str, seed: int) -> Iterator[Board]:
    """Different, quiet and level positions a few random moves from the start, without end."""
    # Not the network, or a seed would give other openings after each training.
    chance, judge = random.Random(seed), Engine(hash_mb=1, weights=SIMPLE, table_pieces=0)
    start = Board(None, variant, draw_rules)
    seen: set[str] = set()
    for plies in itertools.count(FIRST_LENGTH):
        failures = 0
        while failures < PATIENCE:
            failures += 1
            board = _random_game(start, plies, chance)
            if _is_quiet_and_even(board) and board.fen() not in seen:
                seen.add(board.fen())
                judge.clear()
                if abs(judge.analyse(board, nodes=JUDGING_NODES).score) <= BALANCED:
                    failures = 0
                    yield board


def _random_game(start: Board, plies: int, chance: random.Random) -> Board:
    board = start.copy()
    while board.ply < plies and (moves := board.legal_moves):
        board.push(chance.choice(moves))
    return board


def _is_quiet_and_even(board: Board) -> bool:
    white, black, _, _ = board._state()
    return white.bit_count() == black.bit_count() and not board.must_capture
